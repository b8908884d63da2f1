//@ buffer x f32 = -2.5 -0.25 0.5 1.5 2.75
//@ buffer out f32[floor ceil trunc round rint fmod][#x]
//@ launch round_all<<<1, #x>>>(x, out)
//@ expect out[floor] = -3 -1 0 1 2
//@ expect out[ceil] = -2 -0 1 2 3
//@ expect out[trunc] = -2 -0 0 1 2
//@ expect out[round] = -3 -0 1 2 3
//@ expect out[rint] = -2 -0 0 2 3
//@ expect out[fmod] = -1 -0.25 0.5 0 1.25
__global__ void round_all(const float* in, float* out) {
    float x = in[threadIdx.x];
    float results[] = {floorf(x), ceilf(x), truncf(x), roundf(x), rintf(x), fmodf(x, 1.5f)};
    for (int row = 0; row < 6; row++) out[row * blockDim.x + threadIdx.x] = results[row];
}
