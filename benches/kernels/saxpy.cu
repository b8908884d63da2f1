//@ buffer x f32[1000] = random(1, -1, 1)
//@ buffer y f32[1000] = random(2, -1, 1)
//@ launch saxpy<<<4, 256>>>(f32:2.5, x, y, i32:#x)
//@ expect y
__global__ void saxpy(float a, const float* x, float* y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}
