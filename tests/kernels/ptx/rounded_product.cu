// A product keeps its own rounding and its sign of zero when it is converted to a half.
// The second pair's product is a tie of halves only after it is rounded to a float.
//@ buffer a f32 = 0 0x3f801001
//@ buffer b f32 = -2.5 0x3f7fffff
//@ buffer out b16[2]
//@ launch convert<<<1, 2>>>(a, b, out)
//@ expect out = 0x8000 0x3c00
__global__ void convert(const float* a, const float* b, unsigned short* out) {
    int i = threadIdx.x;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(out[i]) : "f"(a[i] * b[i]));
}
