// The device code of embedded.c.
__constant__ int factor = 1;
__device__ int total = 1000;

extern "C" __global__ void scale(int* values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = factor * i;
    atomicAdd(&total, values[i]);
}
