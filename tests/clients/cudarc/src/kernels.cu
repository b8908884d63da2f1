// The kernels of checks.rs.

extern "C" __global__ void scale_add(float *y, const float *x, float a, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += a * x[i];
}

struct Mixed {
    unsigned char tag;
    double weight;
    short offsets[3];
    size_t count;
};

extern "C" __global__ void unpack(char before, Mixed mixed, short after, double *out) {
    out[0] = before;
    out[1] = mixed.tag;
    out[2] = mixed.weight;
    for (int i = 0; i < 3; i++) out[3 + i] = mixed.offsets[i];
    out[6] = mixed.count;
    out[7] = after;
}

__constant__ int digits[4];
__device__ unsigned evaluations = 100;

extern "C" __global__ void from_digits(int *out) {
    int value = 0;
    for (int digit : digits) value = value * threadIdx.x + digit;
    out[threadIdx.x] = value;
    atomicAdd(&evaluations, 1);
}

extern "C" __global__ void __launch_bounds__(128) block_sums(int *sums, const int *in) {
    extern __shared__ int warp_sums[];
    int sum = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (int step = warpSize / 2; step; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x % warpSize == 0) warp_sums[threadIdx.x / warpSize] = sum;
    __syncthreads();
    if (threadIdx.x) return;
    for (int warp = 1; warp < blockDim.x / warpSize; warp++) sum += warp_sums[warp];
    sums[blockIdx.x] = sum;
}

extern "C" __global__ void greet(int number) {
    printf("kernel %d says %s\n", number, "hello");
}

extern "C" __global__ void insist(int number) {
    assert(number == 1);
}
