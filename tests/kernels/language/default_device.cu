// Functions and variables without an execution space belong to the device.
//@ options -default-device
//@ options --device-as-default-execution-space -std=c++20
//@ buffer out i32[3]
//@ launch use<<<1, 3>>>(out)
//@ expect out = 102 203 304
const int table[] = {1, 2, 3};

struct Counter {
    int count;
    explicit Counter(int start) : count(start) {}
    int next() { return ++count; }
};

template <class T> T hundredfold(T value) { return value * 100; }

int look_up(int i) { return hundredfold(table[i]) + Counter(table[i]).next(); }

__global__ void use(int* out) { out[threadIdx.x] = look_up(threadIdx.x); }
