// The block that finishes last adds the others' sums, which a fence has made visible.
//@ buffer in i32 = 0..384
//@ buffer partial i32[6] = 0
//@ buffer total i32[1]
//@ launch reduce<<<6, 64>>>(in, partial, total)
//@ expect total = 73536
__device__ unsigned finished;

__global__ void reduce(const int* in, volatile int* partial, int* total) {
    int sum = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0u, sum, distance);
    if (threadIdx.x % warpSize == 0) atomicAdd(const_cast<int*>(partial) + blockIdx.x, sum);
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0 && atomicInc(&finished, gridDim.x) == gridDim.x - 1) {
        *total = 0;
        for (int block = 0; block < gridDim.x; block++) *total += partial[block];
    }
}
