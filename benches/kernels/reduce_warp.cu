//@ buffer in i32[2000] = random(1, -100, 100)
//@ buffer total i32[1] = 0
//@ launch reduce<<<2, 256>>>(in, total, i32:#in)
//@ expect total
#include "warp.cuh"

__global__ void reduce(const int* in, int* total, int n) {
    int sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sum += in[i];
    for (int delta = 16; delta > 0; delta /= 2) sum += SHUFFLE_DOWN(sum, delta);
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}
