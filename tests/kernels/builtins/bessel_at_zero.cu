// The Bessel functions at zero, where NVIDIA's jn departs from the true values.
//@ options@amd
//@ buffer out f64[j jf y yf][4]
//@ launch at_zero<<<1, 4>>>(out, f32:0)
//@ expect out = 1 0 0 0  1 0 0 0  -inf*8
#include "rows.cuh"

__global__ void at_zero(double* out_rows, float zero) {
    Rows<double> out(out_rows);
    out(jn(column(), double(zero)));
    out(jnf(column(), zero));
    out(yn(column(), double(zero)));
    out(ynf(column(), zero));
}
