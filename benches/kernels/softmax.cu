//@ buffer in f32[1600] = random(1, -4, 4)
//@ buffer out f32[1600]
//@ launch softmax<<<2, 128>>>(in, out, i32:200)
//@ expect out rel=1e-6
#include "warp.cuh"

__global__ void softmax(const float* in, float* out, int columns) {
    int lane = threadIdx.x % 32, row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    in += row * columns, out += row * columns;
    float most = -3.4e38f, sum = 0;
    for (int i = lane; i < columns; i += 32) most = fmaxf(most, in[i]);
    for (int mask = 16; mask > 0; mask /= 2) most = fmaxf(most, SHUFFLE_XOR(most, mask));
    for (int i = lane; i < columns; i += 32) sum += expf(in[i] - most);
    for (int mask = 16; mask > 0; mask /= 2) sum += SHUFFLE_XOR(sum, mask);
    for (int i = lane; i < columns; i += 32) out[i] = expf(in[i] - most) / sum;
}
