// Tiles in shared memory, with sizes that are no multiple of the tile. Small integers keep every sum exact.
//@ buffer a i32[10*19] = random(1, -8, 8)
//@ buffer b i32[19*12] = random(2, -8, 8)
//@ buffer c f32[10*12]
//@ launch product<<<(2, 2), (8, 8)>>>(a, b, c, i32:10, i32:12, i32:19)
//@ expect c
constexpr int TILE = 8;

__global__ void product(const int* a, const int* b, float* c, int rows, int columns, int depth) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int start = 0; start < depth; start += TILE) {
        left[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0;
        right[y][x] = column < columns && start + y < depth ? b[(start + y) * columns + column] : 0;
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    if (row < rows && column < columns) c[row * columns + column] = sum;
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= c: -11 47 154 -47 -156 -16 52 60 7 -85 58 -97 33 -39 -131 141 210 32 -56 19 -56 117 9 204 197 -35 -47 -79 12 -179 19
//=   -67 -105 128 -9 -74 190 -66 36 -49 -31 -143 68 -85 -71 73 32 -56 -90 -78 155 207 5 128 -26 87 55 -185 60 -58 89
//=   -156 131 126 -25 65 -49 32 61 -64 26 -113 36 87 -4 101 71 76 3 35 84 -80 117 66 -26 -100 -55 -33 166 64 -120 112
//=   70 -16 73 130 -21 -108 -20 134 165 -18 -62 -103 -27 70 14 -40 44 90 -167 70 190 -10 44 120 -86 -76 -24 52
