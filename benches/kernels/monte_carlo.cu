//@ buffer hits u32[128]
//@ launch throw_darts<<<1, 128>>>(hits, u64:12345, i32:32)
//@ expect hits
__device__ float uniform(unsigned long long& state) {
    state = state * 6364136223846793005ull + 1;
    unsigned bits = (state ^ state >> 22) >> (22 + (state >> 61));
    return (bits >> 8) * (1.f / (1 << 24));
}

__global__ void throw_darts(unsigned* hits, unsigned long long seed, int darts) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, inside = 0;
    unsigned long long state = seed + i * 0x9e3779b97f4a7c15ull;
    for (int dart = 0; dart < darts; dart++) {
        float x = uniform(state), y = uniform(state);
        inside += x * x + y * y < 1;
    }
    hits[i] = inside;
}
