//@ buffer in f32[1024] = random(1, -1, 1)
//@ buffer gain f32[512] = random(2, 1, 2)
//@ buffer bias f32[512] = random(3, -1, 1)
//@ buffer out f32[1024]
//@ launch layer_norm<<<2, 128>>>(in, gain, bias, out, i32:512)
//@ expect out abs=1e-5
#include "warp.cuh"

__device__ float block_sum(float value, float* partial) {
    for (int delta = 16; delta > 0; delta /= 2) value += SHUFFLE_DOWN(value, delta);
    __syncthreads();
    if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = value;
    __syncthreads();
    float sum = 0;
    for (int warp = 0; warp < blockDim.x / 32; warp++) sum += partial[warp];
    return sum;
}

__global__ void layer_norm(const float* in, const float* gain, const float* bias, float* out, int n) {
    __shared__ float partial[32];
    in += blockIdx.x * n, out += blockIdx.x * n;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) sum += in[i];
    float mean = block_sum(sum, partial) / n;
    for (int i = threadIdx.x; i < n; i += blockDim.x) squares += (in[i] - mean) * (in[i] - mean);
    float scale = rsqrtf(block_sum(squares, partial) / n + 1e-5f);
    for (int i = threadIdx.x; i < n; i += blockDim.x) out[i] = (in[i] - mean) * scale * gain[i] + bias[i];
}
