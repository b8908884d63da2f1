// A warp has 32 lanes, also where a wave has 64.
//@ options
//@ options -G
//@ buffer out b32[ballot shuffle][64]
//@ launch warps<<<1, 64>>>(out)
//@ expect out[ballot] = 0*32 0xffffffff*32
//@ expect out[shuffle] = 31*32 63*32
__global__ void warps(unsigned* out) {
    out[threadIdx.x] = __ballot_sync(~0u, threadIdx.x >= 32);
    out[64 + threadIdx.x] = __shfl_sync(~0u, threadIdx.x, 31);
}
