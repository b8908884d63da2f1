// Rows of different lengths, one of them empty, in compressed form.
//@ buffer starts i32 = 0 2 2 5 6
//@ buffer columns u16 = 0 3 0 1 2 3
//@ buffer values f64 = 1..7
//@ buffer x f64 = 1 10 100 1000
//@ buffer y f64[4]
//@ launch multiply<<<1, 4>>>(starts, columns, values, x, y)
//@ expect y = 2001 0 543 6000
__global__ void multiply(const int* starts, const unsigned short* columns, const double* values, const double* x,
                         double* y) {
    double sum = 0;
    for (int i = starts[threadIdx.x]; i < starts[threadIdx.x + 1]; i++) sum += values[i] * __ldg(&x[columns[i]]);
    y[threadIdx.x] = sum;
}
