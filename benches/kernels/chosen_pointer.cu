//@ buffer a f32[512] = random(1, -1, 1)
//@ buffer b f32[512] = random(2, -1, 1)
//@ buffer c f32[512] = random(3, -1, 1)
//@ launch rotate<<<2, 256>>>(a, b, c, i32:4)
//@ expect c
__device__ __noinline__ void accumulate(float* to, const float* from) { *to += *from; }

__global__ void rotate(float* a, float* b, float* c, int step) {
    float* buffers[] = {a, b, c};
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    accumulate(buffers[(step + 1) % 3] + i, buffers[step % 3] + i);
}
