//@ buffer data i32[512] = random(1, 0, 100)
//@ launch scan<<<2, 256>>>(data)
//@ expect data
__global__ void scan(int* data) {
    __shared__ int sums[256];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    sums[t] = data[i];
    for (int distance = 1; distance < blockDim.x; distance <<= 1) {
        __syncthreads();
        int earlier = t >= distance ? sums[t - distance] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    data[i] = sums[t];
}
