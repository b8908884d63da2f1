// A table in device memory, whose entries the loader has to relocate.
//@ buffer out f32[6]
//@ launch dispatch<<<1, 6>>>(out, f32:8)
//@ expect out = 8 7 16 11 4 40
__device__ float add(float a, float b) { return a + b; }
__device__ float subtract(float a, float b) { return a - b; }
__device__ float multiply(float a, float b) { return a * b; }

__device__ float (*operations[])(float, float) = {add, subtract, multiply};

__global__ void dispatch(float* out, float left) { out[threadIdx.x] = operations[threadIdx.x % 3](left, threadIdx.x); }
