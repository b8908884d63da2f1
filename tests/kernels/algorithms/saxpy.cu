// The last block is partly outside the arrays.
//@ buffer x f32 = 0..100
//@ buffer y f32[101] = 1
//@ launch saxpy<<<#x/64, 64>>>(i32:#x, f32:2, x, y)
//@ expect y = 1..200:2 1
extern "C" __global__ void saxpy(int n, float a, const float* x, float* y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}
