//@ options --device-int128
//@ buffer a i128 = 5 -170141183460469231731687303715884105727 0x123456789abcdef0123456789
//@ buffer b i128 = -3 18446744073709551617
//@ cross a b
//@ buffer out b128[sum product quotient remainder shifted from_double][#a]
//@ buffer reals f64[#a]
//@ launch compute<<<1, #a>>>(a, b, out, reals)
//@ expect out
//@ expect reals
__global__ void compute(const __int128* a, const __int128* b, unsigned __int128* out, double* reals) {
    int i = threadIdx.x, n = blockDim.x;
    unsigned __int128 bits = a[i];
    out[i] = bits + b[i];
    out[n + i] = bits * b[i];
    out[2 * n + i] = a[i] / b[i];
    out[3 * n + i] = a[i] % b[i];
    out[4 * n + i] = a[i] >> 25 * i;
    out[5 * n + i] = __int128(-1.5e30 * i);
    reals[i] = a[i];
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= out[sum]: 2 0x10000000000000006 0x7ffffffffffffffffffffffffffffffe 0x80000000000000010000000000000002
//=   0x123456789abcdef0123456786 0x12345678aabcdef012345678a
//= out[product]: 0xfffffffffffffffffffffffffffffff1 0x50000000000000005 0x7ffffffffffffffffffffffffffffffd
//=   0x80000000000000010000000000000001 0xfffffffc962fc962fc9632fc962fc965 0xabcdef02468acf12abcdef0123456789
//= out[quotient]: 0xffffffffffffffffffffffffffffffff 0 0x2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
//=   0xffffffffffffffff8000000000000001 0xffffffff9ee8dd7cc6bb5aff9ee8dd7d 0x123456789
//= out[remainder]: 2 5 0xffffffffffffffffffffffffffffffff 0xffffffffffffffff8000000000000000 0 0xabcdef0000000000
//= out[shifted]: 5 0 0xffffffffffffe0000000000000000000 0xfffffffffffffffffff0000000000000 0*2
//= out[from_double]: 0 0xffffffed113d14c79651000000000000 0xffffffda227a298f2ca2000000000000
//=   0xffffffc733b73e56c2f4000000000000 0xffffffb444f4531e5944000000000000 0xffffffa1563167e5ef94000000000000
//= reals: 5*2 -1.7014118346046923e38*2 9.014404268289631e28*2
