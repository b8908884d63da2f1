// A little of everything that depends on the processor, so it is also compiled for each one: shuffles, votes,
// barriers, shared and constant memory, atomics, a call and math of both precisions.
//@ buffer rows f32 = 1..65 -64..0
//@ buffer norms f64[2]
//@ buffer totals f32[2] = 0
//@ launch statistics<<<2, 64>>>(rows, norms, totals)
//@ expect norms rel=1e-6 = 299.0652103
//@ expect totals = 64 4160
__constant__ float power = 2;

__device__ __noinline__ float warp_sum(float value) {
    for (int mask = 16; mask > 0; mask /= 2) value += __shfl_xor_sync(~0u, value, mask);
    return value;
}

__global__ void statistics(const float* rows, double* norms, float* totals) {
    __shared__ float sums[2];
    float value = rows[blockIdx.x * blockDim.x + threadIdx.x];
    float sum = warp_sum(powf(value, power));
    int positive = __popc(__ballot_sync(~0u, value > 0));
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum, atomicAdd(totals, positive);
    atomicAdd(totals + 1, fabsf(value));
    __syncthreads();
    if (threadIdx.x == 0) norms[blockIdx.x] = exp(log(double(sums[0]) + sums[1]) / power);
}
