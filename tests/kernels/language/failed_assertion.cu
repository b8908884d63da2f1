// HIP does not flush printed text after a trap, so only the abort is checked, and not its message.
//@ buffer out i32[64]
//@ launch check<<<1, 64>>>(out, i32:64)
//@ expect out = 0..64
//@ launch check<<<1, 64>>>(out, i32:63)
//@ aborts
__global__ void check(int* out, int limit) {
    assert(threadIdx.x < limit);
    out[threadIdx.x] = threadIdx.x;
}
