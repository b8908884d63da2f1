//@ buffer in u8[1024] = random(1)
//@ buffer out u8[1024]
//@ launch blur<<<(2, 2, 1), (16, 16, 1)>>>(in, out, i32:32, i32:32)
//@ expect out
__constant__ float weights[5] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};

__global__ void blur(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++)
            sum += weights[j + 2] * weights[i + 2] * in[min(max(y + j, 0), height - 1) * width + min(max(x + i, 0), width - 1)];
    out[y * width + x] = (unsigned char)(sum + 0.5f);
}
