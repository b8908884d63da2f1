// The arithmetic on float2 of compute capability 10.0, which gives what the scalar functions give.
//@ options@amd -arch=sm_100
#include "rows.cuh"

//@ buffer x f32 = random(1, -9, 9)*32
//@ buffer wrong i32[12][32]
//@ launch pairs<<<1, 32>>>(x, wrong)
//@ expect wrong = 0
__device__ bool differs(float2 pair, float x, float y) { return pair.x != x || pair.y != y; }

__global__ void pairs(const float* xs, int* wrong_rows) {
    float x = xs[column()], y = xs[column() ^ 1], z = xs[column() ^ 2];
    float2 a = {x, y}, b = {y, z}, c = {z, x};
    Rows<int> wrong(wrong_rows);
    wrong(differs(__fadd2_rn(a, b), __fadd_rn(x, y), __fadd_rn(y, z)));
    wrong(differs(__fadd2_rz(a, b), __fadd_rz(x, y), __fadd_rz(y, z)));
    wrong(differs(__fadd2_ru(a, b), __fadd_ru(x, y), __fadd_ru(y, z)));
    wrong(differs(__fadd2_rd(a, b), __fadd_rd(x, y), __fadd_rd(y, z)));
    wrong(differs(__fmul2_rn(a, b), __fmul_rn(x, y), __fmul_rn(y, z)));
    wrong(differs(__fmul2_rz(a, b), __fmul_rz(x, y), __fmul_rz(y, z)));
    wrong(differs(__fmul2_ru(a, b), __fmul_ru(x, y), __fmul_ru(y, z)));
    wrong(differs(__fmul2_rd(a, b), __fmul_rd(x, y), __fmul_rd(y, z)));
    wrong(differs(__ffma2_rn(a, b, c), __fmaf_rn(x, y, z), __fmaf_rn(y, z, x)));
    wrong(differs(__ffma2_rz(a, b, c), __fmaf_rz(x, y, z), __fmaf_rz(y, z, x)));
    wrong(differs(__ffma2_ru(a, b, c), __fmaf_ru(x, y, z), __fmaf_ru(y, z, x)));
    wrong(differs(__ffma2_rd(a, b, c), __fmaf_rd(x, y, z), __fmaf_rd(y, z, x)));
}
