//@ buffer starts i32 = 0..2056:8
//@ buffer columns i32[2048] = random(1, 0, 256)
//@ buffer values f32[2048] = random(2, -1, 1)
//@ buffer x f32[256] = random(3, -1, 1)
//@ buffer y f32[256]
//@ launch multiply<<<2, 128>>>(starts, columns, values, x, y, i32:256)
//@ expect y abs=1e-5
__global__ void multiply(const int* starts, const int* columns, const float* values, const float* x, float* y, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) return;
    float sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; k++) sum += values[k] * __ldg(&x[columns[k]]);
    y[row] = sum;
}
