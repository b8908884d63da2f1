// Two passes of a tree reduction; 0 + 1 + ... + 999 = 499500.
//@ options
//@ options -G
//@ buffer in f32 = 0..1000
//@ buffer partial f32[4]
//@ buffer total f32[1]
//@ launch reduce<<<4, 128, 128*4>>>(in, partial, i32:#in)
//@ launch reduce<<<1, 4, 4*4>>>(partial, total, i32:4)
//@ expect total = 499500
__global__ void reduce(const float* in, float* out, int n) {
    extern __shared__ float sums[];
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sum += in[i];
    sums[threadIdx.x] = sum;
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}
