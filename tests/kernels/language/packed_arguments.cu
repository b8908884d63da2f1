// In one buffer, the first three arguments are at offsets 0, 16 and 64.
// An H200 refuses this buffer (error 701).
//@ options@amd --device-int128
//@ buffer out i128[3]
//@ launch-packed copy<<<1, 1>>>(i8:7, i128:-36893488147419103232, {align:64 i32:9}, out)
//@ expect out = 7 -36893488147419103232 9
//@ launch copy<<<1, 1>>>(i8:1, i128:2, {align:64 i32:3}, out)
//@ expect out = 1 2 3
struct alignas(64) Aligned {
    int value;
};

__global__ void copy(char small, __int128 wide, Aligned aligned, __int128* out) {
    out[0] = small, out[1] = wide, out[2] = aligned.value;
}
