// A work-efficient exclusive scan, and an inclusive one from warp shuffles.
//@ buffer exclusive i32[256] = 3
//@ buffer inclusive i32[160] = 2
//@ launch tree_scan<<<1, 128>>>(exclusive)
//@ launch warp_scan<<<1, 160>>>(inclusive)
//@ expect exclusive = 0..768:3
//@ expect inclusive = 2..321:2
__global__ void tree_scan(int* data) {
    __shared__ int tree[256];
    int t = threadIdx.x;
    tree[t] = data[t], tree[t + 128] = data[t + 128];
    for (int stride = 1; stride < 256; stride *= 2) {
        __syncthreads();
        int right = (t + 1) * 2 * stride - 1;
        if (right < 256) tree[right] += tree[right - stride];
    }
    if (t == 0) tree[255] = 0;
    for (int stride = 128; stride > 0; stride /= 2) {
        __syncthreads();
        int right = (t + 1) * 2 * stride - 1;
        if (right < 256) {
            int left = tree[right - stride];
            tree[right - stride] = tree[right];
            tree[right] += left;
        }
    }
    __syncthreads();
    data[t] = tree[t], data[t + 128] = tree[t + 128];
}

__global__ void warp_scan(int* data) {
    __shared__ int totals[32];
    int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize, sum = data[threadIdx.x];
    for (int distance = 1; distance < warpSize; distance *= 2) {
        int before = __shfl_up_sync(~0u, sum, distance);
        if (lane >= distance) sum += before;
    }
    if (lane == warpSize - 1) totals[warp] = sum;
    __syncthreads();
    for (int earlier = 0; earlier < warp; earlier++) sum += totals[earlier];
    data[threadIdx.x] = sum;
}
