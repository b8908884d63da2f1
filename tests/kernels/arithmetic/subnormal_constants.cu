// Constants whose bits are the numbers of AMD's registers and inline constants.
//@ buffer x f32 = 0x7f000000 0x7e800000
//@ buffer out b32[4][2]
//@ launch products<<<1, 2>>>(x, out)
//@ expect out = 0x3f80019a 0x3f8000cd 0x3f8001e4 0x3f8000f2 0x3f80000a 0x3f800005 0x000000cf 0x000000ce
__global__ void products(const float* x, float* out) {
    float own = x[threadIdx.x];
    out[threadIdx.x] = fmaf(own, __uint_as_float(0xcd), 1.f);
    out[2 + threadIdx.x] = fmaf(own, __uint_as_float(0xf2), 1.f);
    out[4 + threadIdx.x] = fmaf(own, __uint_as_float(5), 1.f);
    out[6 + threadIdx.x] = fmaf(own * 0x1p-126f, __uint_as_float(threadIdx.x / 2 + 1), __uint_as_float(0xcd));
}
