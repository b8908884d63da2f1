// Keeps the multiples of three, in order, by counting the votes of earlier lanes.
//@ buffer in i32 = 0..96
//@ buffer out i32[33] = -1
//@ launch compact<<<1, 96>>>(in, out)
//@ expect out = 0..96:3 -1
__global__ void compact(const int* in, int* out) {
    __shared__ int counts[3];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, value = in[threadIdx.x];
    unsigned votes = __ballot_sync(~0u, value % 3 == 0);
    if (lane == 0) counts[warp] = __popc(votes);
    __syncthreads();
    int at = __popc(votes & ((1u << lane) - 1));
    for (int earlier = 0; earlier < warp; earlier++) at += counts[earlier];
    if (votes >> lane & 1) out[at] = value;
}
