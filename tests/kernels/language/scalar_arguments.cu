//@ buffer out f64[9]
//@ launch widen<<<1, 1>>>(i8:-1, u16:65535, u8:1, i64:-5000000000, u8:200, f32:1.5, i16:-2, f64:0.1, null, out)
//@ expect out = -1 65535 1 -5000000000 200 1.5 -2 0.1 1
//@ launch-packed widen<<<1, 1>>>(i8:1, u16:2, u8:0, i64:4, u8:5, f32:6, i16:7, f64:8, out, out)
//@ expect out = 1 2 0 4 5 6 7 8 0
__global__ void widen(signed char a, unsigned short b, bool c, long long d, unsigned char e, float f, short g, double h,
                      void* none, double* out) {
    out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = e, out[5] = f, out[6] = g, out[7] = h, out[8] = !none;
}
