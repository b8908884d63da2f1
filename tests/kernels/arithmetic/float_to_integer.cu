// Casts saturate; NaN gives 0, or the sign bit alone for a 64-bit result or from a double.
//@ options
//@ options -G
//@ buffer x f32 = few_edges 3e9 -3e9 5e9 1e19 -1e19 2e19 -0.9
//@ buffer narrow b32[int unsigned int_of_double unsigned_of_double][#x]
//@ buffer wide b64[long unsigned_long long_of_double unsigned_long_of_double][#x]
//@ buffer y f64 = few_edges 3e9 -3e9 5e9 1e19 -1e19 2e19 -0.9
//@ launch convert<<<1, #x>>>(x, y, narrow, wide)
//@ expect narrow
//@ expect wide
__global__ void convert(const float* x, const double* y, unsigned* narrow, unsigned long long* wide) {
    int i = threadIdx.x, n = blockDim.x;
    narrow[i] = int(x[i]), narrow[n + i] = unsigned(x[i]);
    narrow[2 * n + i] = int(y[i]), narrow[3 * n + i] = unsigned(y[i]);
    wide[i] = (long long)x[i], wide[n + i] = (unsigned long long)x[i];
    wide[2 * n + i] = (long long)y[i], wide[3 * n + i] = (unsigned long long)y[i];
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= narrow[int]: 0*2 1 0xfffffffe 0*2 0x7fffffff*2 0x80000000 0 0x7fffffff 0x80000000 0x7fffffff*2 0x80000000 0x7fffffff
//=   0
//= narrow[unsigned]: 0*2 1 0*3 0xffffffff*2 0*2 0xb2d05e00 0 0xffffffff*2 0 0xffffffff 0
//= narrow[int_of_double]: 0*2 1 0xfffffffe 0*2 0x7fffffff*2 0x80000000*2 0x7fffffff 0x80000000 0x7fffffff*2 0x80000000
//=   0x7fffffff 0
//= narrow[unsigned_of_double]: 0*2 1 0*3 0xffffffff*2 0 0x80000000 0xb2d05e00 0 0xffffffff*2 0 0xffffffff 0
//= wide[long]: 0*2 1 0xfffffffffffffffe 0*2 0x7fffffffffffffff*2 0x8000000000000000*2 0xb2d05e00 0xffffffff4d2fa200
//=   0x12a05f200 0x7fffffffffffffff 0x8000000000000000 0x7fffffffffffffff 0
//= wide[unsigned_long]: 0*2 1 0*3 0xffffffffffffffff*2 0 0x8000000000000000 0xb2d05e00 0 0x12a05f200 0x8ac7230000000000
//=   0 0xffffffffffffffff 0
//= wide[long_of_double]: 0*2 1 0xfffffffffffffffe 0*2 0x7fffffffffffffff*2 0x8000000000000000*2 0xb2d05e00
//=   0xffffffff4d2fa200 0x12a05f200 0x7fffffffffffffff 0x8000000000000000 0x7fffffffffffffff 0
//= wide[unsigned_long_of_double]: 0*2 1 0*3 0xffffffffffffffff*2 0 0x8000000000000000 0xb2d05e00 0 0x12a05f200
//=   0x8ac7230489e80000 0 0xffffffffffffffff 0
