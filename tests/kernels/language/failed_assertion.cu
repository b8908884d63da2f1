//@ buffer out i32[64]
//@ launch check<<<1, 64>>>(out, i32:64)
//@ expect out = 0..64
//@ launch check<<<1, 64>>>(out, i32:63)
//@ aborts threadIdx.x < limit
__global__ void check(int* out, int limit) {
    assert(threadIdx.x < limit);
    out[threadIdx.x] = threadIdx.x;
}
