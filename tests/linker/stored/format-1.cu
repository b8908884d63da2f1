// The source of format-1.co and format-1.bc, which release 0.1.0 made for gfx1100. They are never made again.
__device__ float scale = 3;

extern "C" __global__ void kernel(float *values) {
  values[threadIdx.x] = scale * __shfl_xor_sync(~0u, values[threadIdx.x], 1) + sqrtf(16.0f * blockDim.x / 4);
}
