// The votes and shuffles without a mask, which NVIDIA offers below compute capability 7.0, act on the whole warp.
//@ options@amd -arch=sm_60
//@ buffer out i32[all any ballot old_all old_any old_ballot shfl up down xor][64]
//@ launch unmasked<<<1, 64>>>(out)
//@ expect out[all] = 1*32 0*32
//@ expect out[any] = 0*32 1*32
//@ expect out[ballot] = -1*32 255*32
//@ expect out[old_all] = 1*32 0*32
//@ expect out[old_any] = 0*32 1*32
//@ expect out[old_ballot] = -1*32 255*32
//@ expect out[shfl] = 5*32 37*32
//@ expect out[up] = 0 0..31 32 32..63
//@ expect out[down] = 1..32 31 33..64 63
//@ expect out[xor] = 16..32 0..16 48..64 32..48
#include "rows.cuh"

__global__ void unmasked(int* out_rows) {
    int i = column();
    Rows<int> out(out_rows);
    out(__all(i < 40));
    out(__any(i == 40));
    out(__ballot(i < 40));
    out(all(i < 40));
    out(any(i == 40));
    out(ballot(i < 40));
    out(__shfl(i, 5));
    out(__shfl_up(i, 1));
    out(__shfl_down(i, 1));
    out(__shfl_xor(i, 16));
}
