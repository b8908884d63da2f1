// The votes without a mask, which NVIDIA only assembles below compute capability 7.0, act on the whole warp.
//@ options@amd
//@ buffer out i32[all any ballot old_all old_any old_ballot][64]
//@ launch unmasked<<<1, 64>>>(out)
//@ expect out[all] = 1*32 0*32
//@ expect out[any] = 0*32 1*32
//@ expect out[ballot] = -1*32 255*32
//@ expect out[old_all] = 1*32 0*32
//@ expect out[old_any] = 0*32 1*32
//@ expect out[old_ballot] = -1*32 255*32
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
}
