//@ buffer a f32[1024] = random(1, -1, 1)
//@ buffer b f32[1024] = random(2, -1, 1)
//@ buffer c f32[1024]
//@ launch matmul<<<(2, 2, 1), (16, 16, 1)>>>(a, b, c, i32:32)
//@ expect c abs=1e-5
__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float left[16][16], right[16][16];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}
