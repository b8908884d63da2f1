// Each thread has one column of a buffer with named rows, and fills it from the top.

__device__ inline int column() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class T> struct Rows {
    T* next;
    __device__ Rows(T* buffer) : next(buffer + column()) {}
    __device__ void operator()(T value) {
        *next = value;
        next += gridDim.x * blockDim.x;
    }
};

// Neighbouring threads share a row between the C name of a float function and its C++ overload.
#define EITHER(c_name, overload, ...) (column() & 1 ? c_name(__VA_ARGS__) : overload(__VA_ARGS__))
