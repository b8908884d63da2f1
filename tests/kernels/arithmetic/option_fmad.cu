// (1 + 2^-12)^2 - (1 + 2^-11) is 2^-24 when fused, and 0 when the product is rounded first.
//@ options@default
//@ options@on --fmad=true
//@ options@off --fmad=false
//@ buffer out f32[3]
//@ launch fuse<<<1, 1>>>(out, f32:0x3f800800, f32:0x3f800800, f32:0xbf801000)
//@ expect out = 0x33800000 0x33800000 0
//@ expect@off out = 0 0x33800000 0
__global__ void fuse(float* out, float a, float b, float c) {
    out[0] = a * a + c;
    out[1] = fmaf(a, b, c);
    out[2] = __fadd_rn(__fmul_rn(b, b), c);
}
