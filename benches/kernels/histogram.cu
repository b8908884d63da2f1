//@ buffer in f32[2048] = random(1, 0, 1)
//@ buffer bins u32[64] = 0
//@ launch histogram<<<2, 128>>>(in, bins, i32:#in)
//@ expect bins
__global__ void histogram(const float* in, unsigned* bins, int n) {
    __shared__ unsigned counts[64];
    if (threadIdx.x < 64) counts[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&counts[min((int)(in[i] * 64), 63)], 1u);
    __syncthreads();
    if (threadIdx.x < 64) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}
