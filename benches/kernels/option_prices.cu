//@ buffer spot f32[256] = random(1, 5, 30)
//@ buffer strike f32[256] = random(2, 5, 30)
//@ buffer years f32[256] = random(3, 0.25, 10)
//@ buffer call f32[256]
//@ launch price<<<2, 128>>>(spot, strike, years, call, f32:0.02, f32:0.3)
//@ expect call abs=1e-4
__device__ float normal(float x) { return 0.5f + 0.5f * erff(x * 0.70710678f); }

__global__ void price(const float* spot, const float* strike, const float* years, float* call, float rate, float sigma) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float spread = sigma * sqrtf(years[i]);
    float d = (logf(spot[i] / strike[i]) + (rate + 0.5f * sigma * sigma) * years[i]) / spread;
    call[i] = spot[i] * normal(d) - strike[i] * expf(-rate * years[i]) * normal(d - spread);
}
