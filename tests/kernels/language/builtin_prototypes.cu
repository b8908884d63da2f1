// A prototype without a definition stands for the built-in function, whoever wrote it.
//@ options -I${CUDA_INCLUDE}
//@ options -I${CUDA_INCLUDE} -G
//@ buffer out i32[4] = 0
//@ buffer sum f64[1] = 0
//@ launch use<<<1, 32>>>(out, sum)
//@ expect out = 11 5 -7 1
//@ expect sum = 16
#include <sm_20_intrinsics.h>
#include <sm_60_atomic_functions.h>
#include <sm_61_intrinsics.h>

__device__ int __shfl_sync(unsigned, int, int, int);
__device__ int __ldg(const int*);

template <class T> __device__ T from_lane_five(T value) { return __shfl_sync(~0u, value, 5, 32); }

__global__ void use(int* out, double* sum) {
    double (*volatile add)(double*, double) = atomicAdd;
    add(sum, 0.5);
    int fifth = from_lane_five(int(threadIdx.x));
    if (threadIdx.x > 0) return;
    out[0] = __dp4a(0x01020304, 0x01010101, 1);
    out[1] = fifth;
    out[2] = __ldg(out + 2);
    out[3] = __isGlobal(out);
}

__device__ int __ldg(const int*) { return -7; }
