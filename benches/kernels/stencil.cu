//@ buffer in f64[1024] = random(1, 1, 2)
//@ buffer out f64[1024] = 0
//@ launch heat<<<(2, 2, 1), (16, 16, 1)>>>(in, out, i32:32, i32:32, f64:0.1)
//@ expect out ulps=2
__global__ void heat(const double* in, double* out, int width, int height, double rate) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * width + x;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
    out[i] = in[i] + rate * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width] - 4 * in[i]);
}
