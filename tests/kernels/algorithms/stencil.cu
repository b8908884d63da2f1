// Two steps of heat flow with a halo in shared memory. The weights are powers of two, so the results are exact.
//@ buffer a f32[12*8] = 0*29 64 0*20 128 0*44 256
//@ buffer b f32[#a]
//@ launch diffuse<<<(3, 2), (4, 4)>>>(a, b, i32:12, i32:8)
//@ launch diffuse<<<(3, 2), (4, 4)>>>(b, a, i32:12, i32:8)
//@ expect a
__global__ void diffuse(const float* __restrict__ in, float* __restrict__ out, int width, int height) {
    __shared__ float tile[6][6];
    int left = blockIdx.x * 4 - 1, top = blockIdx.y * 4 - 1;
    for (int i = threadIdx.y * 4 + threadIdx.x; i < 36; i += 16) {
        int x = min(max(left + i % 6, 0), width - 1), y = min(max(top + i / 6, 0), height - 1);
        tile[i / 6][i % 6] = in[y * width + x];
    }
    __syncthreads();
    int x = threadIdx.x + 1, y = threadIdx.y + 1;
    float around = tile[y - 1][x] + tile[y + 1][x] + tile[y][x - 1] + tile[y][x + 1];
    out[(top + y) * width + left + x] = 0.5f * tile[y][x] + 0.125f * around;
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= a: 0*5 1 0*10 2 8 2 0*7 2 1 8 20 8 1 0*5 4 16 4 2 8 2 0*5 2 16 40 16 2 1 0*7 4 16 4 0*7 4 0*2 2 0*7 8 44 0*9 4 44
//=   152
