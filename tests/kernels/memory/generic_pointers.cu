// One function reads global, shared, local and constant memory.
//@ options
//@ options -G
//@ buffer in i32 = 1 2
//@ buffer out i32[4]
//@ launch read_all<<<1, 4>>>(in, out)
//@ expect out = 3 30 304 3000
__constant__ int constants[2] = {1000, 2000};

__device__ __noinline__ int add_pair(const int* pair) { return pair[0] + pair[1]; }

__global__ void read_all(const int* in, int* out) {
    __shared__ int shared[2];
    int t = threadIdx.x, local[2] = {100 + t, 200 + t};
    if (t < 2) shared[t] = in[t] * 10;
    __syncthreads();
    const int* pairs[] = {in, shared, local, constants};
    out[t] = add_pair(pairs[t]);
}
