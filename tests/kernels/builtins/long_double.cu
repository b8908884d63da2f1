// A long double is classified as a double is.
//@ buffer x f64 = 1 -0 inf -inf nan
//@ buffer out i32[finite infinite nan negative][5]
//@ launch classify<<<1, 5>>>(x, out)
//@ expect out = 1 1 0 0 0  0 0 1 1 0  0 0 0 0 1  0 1 0 1 0
#include "rows.cuh"

__global__ void classify(const double* xs, int* out_rows) {
    double x = xs[column()];
    Rows<int> out(out_rows);
    out(__finitel(x));
    out(__isinfl(x));
    out(__isnanl(x));
    out(__signbitl(x));
}
