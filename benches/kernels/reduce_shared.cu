//@ buffer in f32[1000] = random(1, 0, 1)
//@ buffer out f32[2]
//@ launch reduce<<<2, 256, 1024>>>(in, out, u32:#in)
//@ expect out
__global__ void reduce(const float* in, float* out, unsigned n) {
    extern __shared__ float partial[];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
    partial[t] = (i < n ? in[i] : 0) + (i + blockDim.x < n ? in[i + blockDim.x] : 0);
    __syncthreads();
    for (unsigned step = blockDim.x / 2; step > 0; step >>= 1) {
        if (t < step) partial[t] += partial[t + step];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = partial[0];
}
