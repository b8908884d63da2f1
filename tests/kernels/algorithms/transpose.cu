//@ buffer in i16 = 0..60
//@ buffer out i16[60]
//@ launch transpose<<<(2, 3), (4, 4)>>>(in, out, i32:6, i32:10)
//@ expect out = 0..60:6 1..60:6 2..60:6 3..60:6 4..60:6 5..60:6
__global__ void transpose(const short* in, short* out, int width, int height) {
    __shared__ short tile[4][5];
    int x = blockIdx.x * 4 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
    if (x < width && y < height) tile[threadIdx.y][threadIdx.x] = in[y * width + x];
    __syncthreads();
    x = blockIdx.y * 4 + threadIdx.x, y = blockIdx.x * 4 + threadIdx.y;
    if (x < height && y < width) out[y * height + x] = tile[threadIdx.x][threadIdx.y];
}
