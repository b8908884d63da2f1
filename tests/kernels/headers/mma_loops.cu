// Products whose fragments live across loops and branches, against sums of single elements. All values are exact.
// Three warps leave one wave half empty, and four leave none. Each row counts its wrong elements.
//@ options -I${CUDA_INCLUDE}
//@ buffer wrong i32[steady tall wide brain bytes uneven guarded scaled per_lane tiles two_buffers doubles][1] = 0
//@ buffer source b16[8192] = 0x3c00
//@ launch run<half, float, 16, 16, row_major, row_major, STEADY><<<1, 96>>>(wrong, i32:3)
//@ launch run<half, float, 32, 8, col_major, col_major, STEADY><<<1, 96>>>(wrong+1, i32:3)
//@ launch run<half, half, 8, 32, row_major, col_major, STEADY><<<1, 96>>>(wrong+2, i32:2)
//@ launch run<__nv_bfloat16, float, 16, 16, col_major, row_major, STEADY><<<1, 96>>>(wrong+3, i32:0)
//@ launch run<signed char, int, 16, 16, row_major, col_major, STEADY><<<1, 96>>>(wrong+4, i32:3)
//@ launch run<half, float, 16, 16, row_major, col_major, UNEVEN><<<1, 96>>>(wrong+5, i32:3)
//@ launch run<half, float, 16, 16, row_major, col_major, GUARDED><<<1, 96>>>(wrong+6, i32:3)
//@ launch run<half, float, 16, 16, row_major, col_major, SCALED><<<1, 96>>>(wrong+7, i32:3)
//@ launch run<half, float, 16, 16, row_major, col_major, PER_LANE><<<1, 96>>>(wrong+8, i32:3)
//@ launch tiles<<<1, 96>>>(wrong+9, i32:3)
//@ launch run<half, float, 16, 16, row_major, row_major, STEADY><<<1, 128>>>(wrong, i32:3)
//@ launch run<half, float, 32, 8, col_major, col_major, STEADY><<<1, 128>>>(wrong+1, i32:3)
//@ launch run<half, half, 8, 32, row_major, col_major, STEADY><<<1, 128>>>(wrong+2, i32:2)
//@ launch run<__nv_bfloat16, float, 16, 16, col_major, row_major, STEADY><<<1, 128>>>(wrong+3, i32:0)
//@ launch run<signed char, int, 16, 16, row_major, col_major, STEADY><<<1, 128>>>(wrong+4, i32:3)
//@ launch run<half, float, 16, 16, row_major, col_major, SCALED><<<1, 128>>>(wrong+7, i32:3)
//@ launch run<half, float, 16, 16, row_major, col_major, PER_LANE><<<1, 128>>>(wrong+8, i32:3)
//@ launch tiles<<<1, 64>>>(wrong+9, i32:3)
//@ launch two_buffers<<<1, 96>>>(wrong+10, source, i32:3, i32:100)
//@ launch two_buffers<<<1, 128>>>(wrong+10, source, i32:3, i32:100)
//@ launch run<double, double, 8, 8, row_major, col_major, STEADY><<<1, 96>>>(wrong+11, i32:3)
//@ launch run<double, double, 8, 8, row_major, col_major, STEADY><<<1, 128>>>(wrong+11, i32:3)
//@ launch run<double, double, 8, 8, row_major, col_major, UNEVEN><<<1, 128>>>(wrong+11, i32:3)
//@ launch run<double, double, 8, 8, row_major, col_major, GUARDED><<<1, 128>>>(wrong+11, i32:3)
//@ launch run<double, double, 8, 8, row_major, col_major, PER_LANE><<<1, 128>>>(wrong+11, i32:3)
//@ expect wrong = 0
#include <cuda_bf16.h>
#include <mma.h>
using namespace nvcuda::wmma;

enum Flow { STEADY, UNEVEN, GUARDED, SCALED, PER_LANE };
constexpr int SIDE = 64;

__device__ int value(int i) { return int(i * 2654435761u >> 29) - 3; }
template <class Order> __device__ int at(int row, int column) { return row * SIDE + column; }
template <> __device__ int at<col_major>(int row, int column) { return column * SIDE + row; }

template <class T, class Sum, int M, int N, class OrderA, class OrderB, Flow FLOW> __global__ void run(int* wrong, int steps) {
    constexpr int K = sizeof(T) == 8 ? 4 : 16;
    __shared__ __align__(32) T data[SIDE * SIDE];
    __shared__ __align__(32) Sum out[4][M * N];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32, shift = warp % 2 * 32;
    for (int i = threadIdx.x; i < SIDE * SIDE; i += blockDim.x) data[i] = T(float(value(i)));
    __syncthreads();
    if (FLOW == UNEVEN) steps -= warp;
    fragment<accumulator, M, N, K, Sum> sums;
    fill_fragment(sums, Sum(2.f));
    for (int step = 0; step < steps; step++) {
        fragment<matrix_a, M, N, K, T, OrderA> a;
        fragment<matrix_b, M, N, K, T, OrderB> b;
        if (FLOW == GUARDED && step == warp) continue;
        load_matrix_sync(a, data + at<OrderA>(shift, step * K), SIDE);
        load_matrix_sync(b, data + at<OrderB>(step * K, 32 - shift), SIDE);
        mma_sync(sums, a, b, sums);
        if (FLOW == SCALED) for (auto& x : sums.x) x *= Sum(2.f);
        // The first four lanes hold rows 0 and 8.
        if (FLOW == PER_LANE && lane < 4 && step == 1) {
            asm volatile("" ::: "memory");
            fill_fragment(sums, Sum(0.f));
        }
    }
    store_matrix_sync(out[warp], sums, N, mem_row_major);
    __syncwarp();
    for (int i = lane; i < M * N; i += 32) {
        int sum = 2;
        for (int step = 0; step < steps; step++) {
            if (FLOW == GUARDED && step == warp) continue;
            for (int k = step * K; k < step * K + K; k++) sum += value(at<OrderA>(shift + i / N, k)) * value(at<OrderB>(k, 32 - shift + i % N));
            sum *= FLOW == SCALED ? 2 : FLOW != PER_LANE || i / N % 8 != 0 || step != 1;
        }
        if (float(out[warp][i]) != sum) atomicAdd(wrong, 1);
    }
}

// B is stored row by row and loaded a turn ahead. Of three products with one A, one finds no partner.
__global__ void tiles(int* wrong, int steps) {
    __shared__ __align__(16) half data[SIDE * SIDE];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int i = threadIdx.x; i < SIDE * SIDE; i += blockDim.x) data[i] = value(i);
    __syncthreads();
    auto row = [&](int row, int column) { return unsigned(__cvta_generic_to_shared(data + row * SIDE + column)); };
    unsigned a[4], b[3][2], next[3][2];
    float sums[3][4] = {};
    auto load_b = [&](int step) {
        for (int j = 0; j < 3; j++)
            asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                         : "=r"(next[j][0]), "=r"(next[j][1]) : "r"(row(step * 16 + lane % 16, (warp + j) * 8)));
    };
    load_b(0);
    for (int step = 0; step < steps; step++) {
        memcpy(b, next, sizeof b);
        load_b(step + 1);
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]) : "r"(row(warp * 16 + lane % 16, step * 16 + lane / 16 * 8)));
        for (int j = 0; j < 3; j++)
            asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                         : "+f"(sums[j][0]), "+f"(sums[j][1]), "+f"(sums[j][2]), "+f"(sums[j][3])
                         : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[j][0]), "r"(b[j][1]));
    }
#pragma unroll
    for (int i = 0; i < 12; i++) {
        int sum = 0, m = warp * 16 + lane / 4 + i % 4 / 2 * 8, n = (warp + i / 4) * 8 + lane % 4 * 2 + i % 2;
        for (int k = 0; k < steps * 16; k++) sum += value(m * SIDE + k) * value(k * SIDE + n);
        if (sums[i / 4][i % 4] != sum) atomicAdd(wrong, 1);
    }
}

// As CUTLASS does it: guards as bits of a word, and each warp's pointer moving between two buffers.
__global__ void two_buffers(int* wrong, const uint4* ones, int steps, int limit) {
    __shared__ uint4 buffers[2][2][128];
    int thread = threadIdx.x, warp = __shfl_sync(~0u, thread / 32, 0), lane = thread % 32;
    unsigned guards = (thread < limit && thread % 3) | (thread % 5 != 0) << 1, a[4], b[4];
    uint4 *written = buffers[0][0] + thread, *read = buffers[0][0] + warp * 32;
    float sums[4] = {};
    auto load = [&](unsigned (&x)[4], uint4* row) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3]) : "r"(unsigned(__cvta_generic_to_shared(row + lane))));
    };
#pragma nounroll
    for (int step = 0; step <= steps; step++) {
        for (int side = 0; side < 2; side++) {
            uint4 loaded{};
            if (guards & 1 << side) loaded = ones[side * 128 + thread];
            written[side * 128] = loaded;
        }
        __syncthreads();
        load(a, read), load(b, read + 128);
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        if (step % 2) written -= 256, read -= 256;
        else written += 256, read += 256;
        if (step == steps - 1) guards = 0;
    }
    for (int i = 0; i < 4; i++) {
        int sum = 0;
        for (int half = 0; half < 2; half++) {
            int of_a = warp * 32 + half * 16 + i / 2 * 8 + lane / 4, of_b = warp * 32 + half * 8 + lane % 4 * 2 + i % 2;
            sum += 8 * steps * (of_a < limit && of_a % 3 && of_b % 5);
        }
        if (sums[i] != sum) atomicAdd(wrong, 1);
    }
}
