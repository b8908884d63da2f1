// Each block counts in shared memory, then adds its counts to the result.
//@ buffer bytes u8[3000] = random(3)
//@ buffer bins u32[32] = 0
//@ launch histogram<<<3, 96>>>(bytes, i32:#bytes, bins)
//@ expect bins
__global__ void histogram(const unsigned char* bytes, int n, unsigned* bins) {
    __shared__ unsigned counts[32];
    if (threadIdx.x < 32) counts[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&counts[bytes[i] >> 3], 1);
    __syncthreads();
    if (threadIdx.x < 32) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= bins: 84 99 93 94 92 99 96 99 100 110 105 89 93 96 95 92 94 103 88 93 91 84 74 84 103 68 103 95 101 97 95 91
