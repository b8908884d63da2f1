//@ buffer a f64[2000] = random(1, 0, 1)
//@ buffer b f64[2000] = random(2, 0, 1)
//@ buffer total f64[1] = 0
//@ launch dot<<<2, 128>>>(a, b, total, i32:#a)
//@ expect total rel=1e-14
#include "warp.cuh"

__global__ void dot(const double* a, const double* b, double* total, int n) {
    double sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sum += a[i] * b[i];
    for (int mask = 16; mask > 0; mask /= 2) sum += SHUFFLE_XOR(sum, mask);
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}
