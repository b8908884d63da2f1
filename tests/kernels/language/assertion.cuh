__global__ void check(int* out, int limit) {
    assert(threadIdx.x < limit);
    out[threadIdx.x] = threadIdx.x;
}
