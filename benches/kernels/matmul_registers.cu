//@ buffer a f32[1024] = random(1, -1, 1)
//@ buffer b f32[1024] = random(2, -1, 1)
//@ buffer c f32[1024]
//@ launch matmul<4><<<1, (8, 8, 1)>>>(a, b, c, i32:32)
//@ expect c abs=1e-5
template <int N>
__global__ void __launch_bounds__(64) matmul(const float* __restrict__ a, const float* __restrict__ b, float* c, int n) {
    int row = (blockIdx.y * blockDim.y + threadIdx.y) * N, column = (blockIdx.x * blockDim.x + threadIdx.x) * N;
    float sums[N][N] = {};
    for (int k = 0; k < n; k++)
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++) sums[i][j] += a[(row + i) * n + k] * b[k * n + column + j];
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) c[(row + i) * n + column + j] = sums[i][j];
}
