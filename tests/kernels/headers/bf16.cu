//@ options@plain -I${CUDA_INCLUDE}
//@ options@flushing -I${CUDA_INCLUDE} -ftz=true
#include <cuda_bf16.h>

using Real = __nv_bfloat16;
using Pair = __nv_bfloat162;
#define TO(type, mode) __##type##2bfloat16_##mode
#define FROM(type, mode) __bfloat162##type##_##mode
#include "sixteen_bit.cuh"

//@ buffer a bf16 = few_edges
//@ buffer b bf16 = few_edges
//@ cross a b
//@ buffer computed bf16[add sub mul div neg abs fma add_sat fma_relu min max_nan unfused add2 mul2 div2 fma2 mul2_sat
//@   max2 cmadd ltu2 isnan2][#a]
//@ buffer truths b32[flags ge2_mask][#a]
//@ launch arithmetic<<<1, #a>>>(a, b, computed, truths)
//@ expect computed nan
//@ expect truths

//@ buffer x bf16 = edges 100.5 -200.25 60000 random(1, -9, 9)*5
//@ buffer values bf16[trunc ceil floor rint sqrt rsqrt rcp log log2 log10 exp exp2 exp10 sin cos tanh tanh_approx
//@   rint2 sqrt2 log_2 exp_2 sin2][#x]
//@ launch functions<<<1, #x>>>(x, values)
//@ expect values ulps=1
//@ expect values[trunc ceil floor rint rint2]

//@ buffer floats f32 = edges 1.00390625 1.01171875 3.39e38 -5e-41
//@ buffer doubles f64 = edges 1.003906250000001 1.01171874999999 3.4e38 4.6e-41
//@ buffer integers i64 = edges 257 2049 2051 65519 65520 -32769 16842753 0x4040000000000001 random(2)*4
//@ buffer narrowed bf16[float float_rz float_rd float_ru double int int_rd uint_rz short_ru ll ull_ru][#floats]
//@ launch narrow<<<1, #floats>>>(floats, doubles, integers, narrowed)
//@ expect narrowed

//@ buffer widened f32[#x]
//@ buffer whole i64[int int_rn uint_ru short_rd ushort_rn ll_rd ull_rz char uchar bool][#x]
//@ launch widen<<<1, #x>>>(x, widened, whole)
//@ expect widened nan
//@ expect whole

//@ buffer lanes bf16 = 0..64
//@ buffer shuffled bf16[index up xor][64]
//@ buffer sums bf16[6] = 0
//@ launch exchange<<<1, 64>>>(lanes, shuffled, sums)
//@ expect shuffled
//@ expect sums = 32 64 192 -64 64 32

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= computed[add]: 0*2 1 -2.5 0.334 1.17e-38 3.39e38 inf -inf 0x7fff 0 -0 1 -2.5 0.334 1.17e-38 3.39e38 inf -inf 0x7fff
//=   1*2 2 -1.5 1.336 1 3.39e38 inf -inf 0x7fff -2.5*2 -1.5 -5 -2.17 -2.5 3.39e38 inf -inf 0x7fff 0.334*2 1.336 -2.17
//=   0.668 0.334 3.39e38 inf -inf 0x7fff 1.17e-38*2 1 -2.5 0.334 2.33e-38 3.39e38 inf -inf 0x7fff 3.39e38*6 inf*2 -inf
//=   0x7fff inf*8 0x7fff*2 -inf*7 0x7fff -inf 0x7fff*11
//= computed[sub]: 0*2 -1 2.5 -0.334 -1.17e-38 -3.39e38 -inf inf 0x7fff -0 0 -1 2.5 -0.334 -1.17e-38 -3.39e38 -inf inf
//=   0x7fff 1*2 0 3.5 0.664 1 -3.39e38 -inf inf 0x7fff -2.5*2 -3.5 0 -2.83 -2.5 -3.39e38 -inf inf 0x7fff 0.334*2 -0.664
//=   2.83 0 0.334 -3.39e38 -inf inf 0x7fff 1.17e-38*2 -1 2.5 -0.334 0 -3.39e38 -inf inf 0x7fff 3.39e38*6 0 -inf inf
//=   0x7fff inf*7 0x7fff inf 0x7fff -inf*8 0x7fff*12
//= computed[mul]: 0 -0 0 -0 0*3 0x7fff*3 -0 0 -0 0 -0*3 0x7fff*3 0 -0 1 -2.5 0.334 1.17e-38 3.39e38 inf -inf 0x7fff -0
//=   0 -2.5 6.25 -0.836 -2.92e-38 -inf*2 inf 0x7fff 0 -0 0.334 -0.836 0.1113 3.9e-39 1.13e38 inf -inf 0x7fff 0 -0
//=   1.17e-38 -2.92e-38 3.9e-39 0 3.95 inf -inf 0x7fff 0 -0 3.39e38 -inf 1.13e38 3.95 inf*2 -inf 0x7fff*3 inf -inf
//=   inf*4 -inf 0x7fff*3 -inf inf -inf*4 inf 0x7fff*11
//= computed[div]: 0x7fff*2 0 -0 0*4 -0 0x7fff*3 -0 0 -0*4 0 0x7fff inf -inf 1 -0.4 3 8.6e37 2.9e-39 0 -0 0x7fff -inf
//=   inf -2.5 1 -7.5 -2.14e38 -7.35e-39 -0 0 0x7fff inf -inf 0.334 -0.134 1 2.86e37 1e-39 0 -0 0x7fff inf -inf 1.17e-38
//=   -4.7e-39 3.49e-38 1 0*2 -0 0x7fff inf -inf 3.39e38 -1.356e38 inf*2 1 0 -0 0x7fff inf -inf inf -inf inf*3 0x7fff*3
//=   -inf inf -inf inf -inf*3 0x7fff*13
//= computed[neg]: -0*10 0*10 -1*10 2.5*10 -0.334*10 -1.17e-38*10 -3.39e38*10 -inf*10 inf*10 0x7fff*10
//= computed[abs]: 0*20 1*10 2.5*10 0.334*10 1.17e-38*10 3.39e38*10 inf*20 0x7fff*10
//= computed[fma]: 0x7fff*10 -inf*7 0x7fff*3 inf*8 0x7fff*2 3.39e38*6 -inf*2 inf 0x7fff 1.17e-38*2 0.334 -0.836 0.1113
//=   1.55e-38 1.13e38 inf -inf 0x7fff 0.334*6 4.28 inf -inf 0x7fff -2.5*2 3.39e38 -inf 1.13e38 1.45 inf*2 -inf 0x7fff*3
//=   inf -inf inf*4 -inf 0x7fff*3 -inf inf -inf*4 inf 0x7fff*11
//= computed[add_sat]: 0*2 1 0 0.334 1.17e-38 1*2 0*4 1 0 0.334 1.17e-38 1*2 0*2 1*3 0 1*4 0*8 1*2 0*2 0.334*2 1 0 0.668
//=   0.334 1*2 0*2 1.17e-38*2 1 0 0.334 2.33e-38 1*2 0*2 1*8 0*2 1*8 0*22
//= computed[fma_relu]: 0x7fff*10 0*7 0x7fff*3 inf*8 0x7fff*2 3.39e38*6 0*2 inf 0x7fff 1.17e-38*2 0.334 0 0.1113
//=   1.55e-38 1.13e38 inf 0 0x7fff 0.334*6 4.28 inf 0 0x7fff 0*2 3.39e38 0 1.13e38 1.45 inf*2 0 0x7fff*3 inf 0 inf*4 0
//=   0x7fff*3 0 inf 0*4 inf 0x7fff*11
//= computed[min]: 0 -0 0 -2.5 0*4 -inf 0 -0*3 -2.5 -0*4 -inf -0 0 -0 1 -2.5 0.334 1.17e-38 1*2 -inf 1 -2.5*8 -inf -2.5
//=   0 -0 0.334 -2.5 0.334 1.17e-38 0.334*2 -inf 0.334 0 -0 1.17e-38 -2.5 1.17e-38*4 -inf 1.17e-38 0 -0 1 -2.5 0.334
//=   1.17e-38 3.39e38*2 -inf 3.39e38 0 -0 1 -2.5 0.334 1.17e-38 3.39e38 inf -inf inf -inf*10 0 -0 1 -2.5 0.334 1.17e-38
//=   3.39e38 inf -inf 0x7fff
//= computed[max_nan]: 0*2 1 0 0.334 1.17e-38 3.39e38 inf 0 0x7fff 0 -0 1 -0 0.334 1.17e-38 3.39e38 inf -0 0x7fff 1*6
//=   3.39e38 inf 1 0x7fff 0 -0 1 -2.5 0.334 1.17e-38 3.39e38 inf -2.5 0x7fff 0.334*2 1 0.334*3 3.39e38 inf 0.334 0x7fff
//=   1.17e-38*2 1 1.17e-38 0.334 1.17e-38 3.39e38 inf 1.17e-38 0x7fff 3.39e38*7 inf 3.39e38 0x7fff inf*9 0x7fff 0 -0 1
//=   -2.5 0.334 1.17e-38 3.39e38 inf -inf 0x7fff*11
//= computed[unfused]: 0x7fff*10 -inf*7 0x7fff*3 inf*8 0x7fff*2 3.39e38*6 -inf*2 inf 0x7fff 1.17e-38*2 0.334 -0.836
//=   0.1113 1.55e-38 1.13e38 inf -inf 0x7fff 0.334*6 4.28 inf -inf 0x7fff -2.5*2 3.39e38 -inf 1.13e38 1.45 inf*2 -inf
//=   0x7fff*3 inf -inf inf*4 -inf 0x7fff*3 -inf inf -inf*4 inf 0x7fff*11
//= computed[add2]: 0 0x7fff 1 0x7fff 0.334 0x7fff 3.39e38 0x7fff -inf 0x7fff 0 -inf 1 -inf 0.334 -inf 3.39e38 0x7fff
//=   -inf 0x7fff 1 inf 2 inf 1.336 inf 3.39e38 inf -inf 0x7fff -2.5 3.39e38 -1.5 3.39e38 -2.17 3.39e38*2 inf -inf
//=   0x7fff 0.334 1.17e-38 1.336 -2.5 0.668 2.33e-38 3.39e38 inf -inf 0x7fff 1.17e-38 0.334 1 -2.17 0.334*2 3.39e38 inf
//=   -inf 0x7fff 3.39e38 -2.5 3.39e38 -5 3.39e38 -2.5 inf*2 -inf 0x7fff inf 1 inf -1.5 inf 1 inf*2 0x7fff*2 -inf -0
//=   -inf -2.5 -inf 1.17e-38 -inf inf -inf 0x7fff*2 0 0x7fff -2.5 0x7fff 1.17e-38 0x7fff inf 0x7fff*2
//= computed[mul2]: 0 0x7fff 0 0x7fff 0 0x7fff 0 0x7fff*3 -0 0x7fff -0 inf -0 -inf -0 -inf 0x7fff*2 0 0x7fff 1 -inf
//=   0.334 inf 3.39e38 inf -inf 0x7fff -0*2 -2.5 -inf -0.836 3.95 -inf inf*2 0x7fff 0 -0 0.334 -2.92e-38 0.1113 0
//=   1.13e38 inf -inf 0x7fff 0 -0 1.17e-38 -0.836 3.9e-39*2 3.95 inf -inf 0x7fff 0*2 3.39e38 6.25 1.13e38 -2.92e-38 inf
//=   -inf*2 0x7fff*2 -0 inf -2.5 inf 1.17e-38 inf*2 -inf 0x7fff*2 0 -inf 0 -inf -0 -inf 0x7fff inf 0x7fff*2 -0 0x7fff
//=   -0 0x7fff 0 0x7fff*4
//= computed[div2]: 0x7fff*2 0 0x7fff 0 0x7fff 0 0x7fff -0 0x7fff*2 0 -0 0 -0*3 0x7fff 0 0x7fff inf -0 1 -0 3 0 2.9e-39
//=   0x7fff -0 0x7fff -inf -0 -2.5 -7.35e-39 -7.5 0 -7.35e-39 inf 0 0x7fff inf -0 0.334 -2.14e38 1*2 1e-39 inf -0
//=   0x7fff inf -0 1.17e-38 -7.5 3.49e-38*2 0 inf -0 0x7fff inf 0 3.39e38 1 inf -4.7e-39 1 -inf -0 0x7fff inf -0 inf
//=   -2.5 inf 1.17e-38 inf*2 0x7fff*2 -inf 0x7fff -inf inf -inf*4 0x7fff*5 -inf 0x7fff inf 0x7fff inf 0x7fff*2
//= computed[fma2]: 0x7fff*10 -inf 0x7fff -inf inf -inf*4 0x7fff*2 inf 0x7fff inf -inf inf*4 0x7fff*2 3.39e38 -2.5
//=   3.39e38 -inf 3.39e38 1.45 -inf inf*2 0x7fff 1.17e-38 0.334*3 0.1113 0.334 1.13e38 inf -inf 0x7fff 0.334 1.17e-38
//=   0.334 -0.836 0.334 1.55e-38 4.28 inf -inf 0x7fff -2.5 3.39e38*3 1.13e38 3.39e38 inf -inf*2 0x7fff*2 inf*7 -inf
//=   0x7fff*2 -inf*6 0x7fff inf 0x7fff*11
//= computed[mul2_sat]: 0*13 1 0*8 1 0 0.334 1*3 0*7 1 0 1*2 0*3 0.334 0 0.1113 0 1*2 0*4 1.17e-38 0 3.9e-39*2 1*2 0*4
//=   1*3 0 1 0*5 1 0 1 1.17e-38 1*2 0*10 1 0*11
//= computed[max2]: 0 -0 1 -2.5 0.334 1.17e-38 3.39e38 inf 0 0x7fff 0 -0 1 -2.5 0.334 1.17e-38 3.39e38 inf -0 -inf 1 inf
//=   1 inf 1 inf 3.39e38 inf 1 inf 0 3.39e38 1 3.39e38 0.334 3.39e38*2 inf -2.5 3.39e38 0.334 1.17e-38 1 1.17e-38 0.334
//=   1.17e-38 3.39e38 inf 0.334 1.17e-38*2 0.334 1 0.334*3 3.39e38 inf 1.17e-38 0.334 3.39e38 -0 3.39e38 -2.5 3.39e38
//=   1.17e-38 3.39e38 inf 3.39e38 -2.5 inf 1 inf 1 inf 1 inf*3 1 0 -0 1 -0 0.334 1.17e-38 3.39e38 inf -inf -0 0*2 1 0
//=   0.334 1.17e-38 3.39e38 inf -inf 0
//= computed[cmadd]: 0x7fff*21 inf 0x7fff inf 0x7fff inf 0x7fff inf 0x7fff*2 3.39e38 -inf 0 -inf 2.26e38 -inf*2 0x7fff
//=   inf 0x7fff 1.17e-38 0.334*2 6.6 0.1113 0.334 1.13e38 inf 0x7fff*2 0.334 1.55e-38 0 6.25 0.223 1.55e-38 -1.13e38
//=   inf 0x7fff*2 -2.5 -inf 3.39e38 -inf 1.13e38 -inf inf 0x7fff -inf 0x7fff*2 inf*7 0x7fff*4 -inf 0x7fff -inf 0x7fff
//=   -inf 0x7fff*13
//= computed[ltu2]: 0 1*7 0 1 0*2 1 0 1 0 1 0*2 1 0 1 0 1 0 1*2 0*2 1*8 0*2 1 0 1*3 0*2 1 0*2 1 0 1*6 0*2 1 0*9 1 0 1 0
//=   1 0 1 0*3 1*2 0 1*3 0 1 0*2 1*2 0 1*3 0 1 0 1*2
//= computed[isnan2]: 0*9 1 0*9 1 0*9 1 0*9 1 0*9 1 0*9 1 0*9 1 0*9 1 0*9 1*2 0 1 0 1 0 1 0 1*2
//= truths[flags]: 0x4b40*2 0x3880 0x26c1 0x3880*4 0x26c1 0x2141 0x4b40*2 0x3880 0x26c1 0x3880*4 0x26c0 0x2141 0x26c0*2
//=   0x4b42 0x26c0*3 0x3882*2 0x26c0 0x2141 0x3882*3 0x4b42 0x3882*3 0x3880 0x26c0 0x2141 0x26c0*2 0x3880 0x26c0 0x4b40
//=   0x26c0 0x3880*2 0x26c0 0x2141 0x26c0*2 0x3880 0x26c0 0x3882 0x4b42 0x3880*2 0x26c0 0x2141 0x26c1*3 0x26c0 0x26c1*2
//=   0x4b40 0x3880 0x26c0 0x2141 0x26d0*6 0x26d1 0x4b50 0x26d0 0x2151 0x388a*2 0x3888 0x388a 0x3888*4 0x4b4a 0x2149
//=   0x2160*2 0x2161 0x2160 0x2161*4 0x2160 0x2161
//= truths[ge2_mask]: 0xffff*2 0 0xffff 0*4 0xffff 0 0xffffffff*2 0xffff0000 0xffffffff 0xffff0000*4 0xffffffff 0
//=   0xffff*6 0 0xffff0000 0xffff 0*4 0xffff 0*2 0xffff0000*2 0xffff 0 0xffff*2 0xffff0000 0xffff 0xffffffff*2
//=   0xffff0000*2 0xffff 0 0xffff*2 0xffff0000 0xffff 0xffff0000 0xffff 0xffff0000*2 0xffff 0 0xffffffff*7 0xffff0000
//=   0xffff 0 0xffff*2 0xffffffff 0xffff*3 0xffffffff*2 0xffff 0 0xffff0000*3 0 0xffff0000*4 0xffff 0 0xffff0000*3 0
//=   0xffff0000*4 0*2
//= values[sqrt]: 0 -0 1 nan 0.58 1.08e-19 1.84e19 inf nan*3 0.707 nan 1.23 1.414 1.734 10.06 0.996 1 11.4 9.6e-21 nan
//=   1.084e-19 nan 10 nan 245 1.09 2.11 2.92 nan*2
//= values[rsqrt]: inf -inf 1 nan 1.73 9.3e18 5.42e-20 0 nan*3 1.414 nan 0.816 0.707 0.58 0.0996 1 0.996 0.088 1.043e20
//=   nan 9.22e18 nan 0.0996 nan 0.0041 0.914 0.475 0.344 nan*2
//= values[rcp]: inf -inf 1 -0.4 3 8.6e37 2.9e-39 0 -0 nan -1 2 -2 0.668 0.5 0.334 0.0099 1.01 0.992 0.00775 inf -inf
//=   8.5e37 -2.9e-39 0.00995 -5e-3 1.67e-5 0.836 0.226 0.1177 -1*2
//= values[log]: -inf*2 0 nan -1.09 -87.5 88.5 inf nan*3 -0.69 nan 0.406 0.69 1.1 4.62 -0.0039 0.00778 4.88 -92 nan
//=   -87.5 nan 4.62 nan 11 0.179 1.49 2.14 nan*2
//= values[log2]: -inf*2 0 nan -1.586 -126 128 inf nan*3 -1 nan 0.586 1 1.586 6.66 -0.00565 0.0112 7 -133 nan -126 nan
//=   6.66 nan 15.9 0.258 2.16 3.1 nan*2
//= values[log10]: -inf*2 0 nan -0.477 -38 38.5 inf nan*3 -0.3 nan 0.176 0.3 0.477 2 -0.0017 0.00337 2.11 -40 nan -38
//=   nan 2 nan 4.78 0.0776 0.65 0.93 nan*2
//= values[exp]: 1*2 2.72 0.082 1.4 1 inf*2 0 nan 0.367 1.65 0.605 4.47 7.38 20.1 inf 2.7 2.73 inf 1*3 0 inf 0 inf 3.3
//=   84.5 4930 0.367*2
//= values[exp2]: 1*2 2 0.177 1.26 1 inf*2 0 nan 0.5 1.414 0.707 2.83 4 8 2.54e30 1.99 2.02 inf 1*3 0 1.79e30 0 inf 2.3
//=   21.6 362 0.5*2
//= values[exp10]: 1*2 10 0.00316 2.16 1 inf*2 0 nan 0.1 3.16 0.316 31.6 100 1e3 inf 9.94 10.2 inf 1*3 0 inf 0 inf 15.7
//=   27400 3.17e8 0.1*2
//= values[sin]: 0 -0 0.84 -0.598 0.328 1.17e-38 -0.99 nan*3 -0.84 0.479 -0.479 0.996 0.91 0.142 0.451 0.84 0.844 -0.193
//=   9e-41 -9e-41 1.18e-38 0.99 -0.031 0.875 0.111 0.93 -0.96 0.797 -0.84*2
//= values[cos]: 1*2 0.54 -0.8 0.945 1 0.162 nan*3 0.54 0.88*2 0.071 -0.416 -0.99 0.89 0.543 0.535 -0.98 1*3 0.162 1
//=   0.486 0.992 0.367 -0.271 -0.6 0.54*2
//= values[tanh]: 0 -0 0.76 -0.99 0.322 1.17e-38 1*2 -1 nan -0.76 0.463 -0.463 0.906 0.965 0.996 1 0.76 0.766 1 9e-41
//=   -9e-41 1.18e-38 -1 1 -1 1 0.832 1*2 -0.76*2
//= values[tanh_approx]: 0 -0 0.76 -0.99 0.322 1.17e-38 1*2 -1 nan -0.76 0.463 -0.463 0.906 0.965 0.996 1 0.76 0.766 1
//=   9e-41 -9e-41 1.18e-38 -1 1 -1 1 0.832 1*2 -0.76*2
//= values[sqrt2]: 0 -0 1 nan 0.58 1.08e-19 1.84e19 inf nan*3 0.707 nan 1.23 1.414 1.734 10.06 0.996 1 11.4 9.6e-21 nan
//=   1.084e-19 nan 10 nan 245 1.09 2.11 2.92 nan*2
//= values[log_2]: -inf*2 0 nan -1.09 -87.5 88.5 inf nan*3 -0.69 nan 0.406 0.69 1.1 4.62 -0.0039 0.00778 4.88 -92 nan
//=   -87.5 nan 4.62 nan 11 0.179 1.49 2.14 nan*2
//= values[exp_2]: 1*2 2.72 0.082 1.4 1 inf*2 0 nan 0.367 1.65 0.605 4.47 7.38 20.1 inf 2.7 2.73 inf 1*3 0 inf 0 inf 3.3
//=   84.5 4930 0.367*2
//= values[sin2]: 0 -0 0.84 -0.598 0.328 1.17e-38 -0.99 nan*3 -0.84 0.479 -0.479 0.996 0.91 0.142 0.451 0.84 0.844
//=   -0.193 9e-41 -9e-41 1.18e-38 0.99 -0.031 0.875 0.111 0.93 -0.96 0.797 -0.84*2
//= values[trunc]: 0 -0 1 -2 0*2 3.39e38 inf -inf 0x7fff -1 0 -0 1 2 3 101 0 1 129 0 -0 0 -3.39e38 100 -200 6e4 1 4 8
//=   -1*2
//= values[ceil]: 0 -0 1 -2 1*2 3.39e38 inf -inf 0x7fff -1 1 -0 2*2 3 101 1 2 129 1 -0 1 -3.39e38 101 -200 6e4 2 5 9
//=   -1*2
//= values[floor]: 0 -0 1 -3 0*2 3.39e38 inf -inf 0x7fff -1 0 -1 1 2 3 101 0 1 129 0 -1 0 -3.39e38 100 -200 6e4 1 4 8
//=   -1*2
//= values[rint]: 0 -0 1 -2 0*2 3.39e38 inf -inf 0x7fff -1 0 -0 2*2 3 101 1*2 129 0 -0 0 -3.39e38 100 -200 6e4 1 4 8
//=   -1*2
//= values[rint2]: 0 -0 1 -2 0*2 3.39e38 inf -inf 0x7fff -1 0 -0 2*2 3 101 1*2 129 0 -0 0 -3.39e38 100 -200 6e4 1 4 8
//=   -1*2
//= narrowed[float]: 0 -0 1 -2.5 0.334 1.18e-38 inf*2 -inf 0x7fff -1 0.5 -0.5 1.5 2 3 101 1*2 8.4e6 0 -0 1.18e-38 -inf 1
//=   1.016 3.39e38 -9e-41
//= narrowed[float_rz]: 0 -0 1 -2.5 0.332 1.17e-38 3.39e38 inf -inf 0x7fff -1 0.5 -0.5 1.5 2 3 100.5 0.996 1 8.4e6 0 -0
//=   1.18e-38 -3.39e38 1 1.01 3.39e38 -0
//= narrowed[float_rd]: 0 -0 1 -2.5 0.332 1.17e-38 3.39e38 inf -inf 0x7fff -1 0.5 -0.5 1.5 2 3 100.5 0.996 1 8.4e6 0
//=   -9e-41 1.18e-38 -inf 1 1.01 3.39e38 -9e-41
//= narrowed[float_ru]: 0 -0 1 -2.5 0.334 1.18e-38 inf*2 -inf 0x7fff -1 0.5 -0.5 1.5 2 3 101 1 1.01 8.45e6 9e-41 -0
//=   1.18e-38 -3.39e38 1.01 1.016 inf -0
//= narrowed[double]: 0 -0 1 -2.5 0.334 0 inf*2 -inf 0x7fff -1 0.5 -0.5 1.5 2 3 101 1*2 4.5e15 0 -0 0 -inf 1.01*2 inf
//=   9e-41
//= narrowed[int]: 0 1 7 -1 0 -3 -1 -1.7e9 2 63 64 65 0 1 1.434e9 1.7e9 256 2050*2 65500*2 -32800 1.69e7 1 2.01e8
//=   -1.57e6 2.08e9 -1.68e8
//= narrowed[int_rd]: 0 1 7 -1 0 -3 -1 -1.7e9 2 63 64 65 0 1 1.43e9 1.694e9 256 2050*2 65300*2 -33000 1.68e7 1 2e8
//=   -1.58e6 2.07e9 -1.68e8
//= narrowed[uint_rz]: 0 1 7 4.28e9 0 4.28e9*2 2.58e9 2 63 64 65 0 1 1.43e9 1.694e9 256 2050*2 65300*2 4.28e9 1.68e7 1
//=   2e8 4.28e9 2.07e9 4.13e9
//= narrowed[short_ru]: 0 1 7 -1 0 -3 -1 -8450 2 63 64 65 0 1 21900 8500 258 2060*2 -17 -16 32800 1*2 7780 -2450 -19700
//=   -6750
//= narrowed[ll]: 0 1 7 9.22e18 -9.22e18 -3 -1 1.315e18 2 63 64 65 4.3e9 -9.22e18 6.16e18 -1.315e18 256 2050*2 65500*2
//=   -32800 1.69e7 4.65e18 -4.61e18 -4.32e18 6.38e18 -4.83e18
//= narrowed[ull_ru]: 0 1 7 9.22e18*2 1.845e19*2 1.315e18 2 63 64 65 4.3e9 9.3e18 6.16e18 1.715e19 258 2060*2 65500*2
//=   1.845e19 1.69e7 4.65e18 1.38e19 1.41e19 6.4e18 1.37e19
//= widened: 0 -0 1 -2.5 0.33398438 1.1663108e-38 3.3895314e38 inf -inf nan -1 0.5 -0.5 1.5 2 3 101 0.99609375 1.0078125
//=   129 9.1835e-41 -9.1835e-41 1.1754944e-38 -3.3895314e38 100.5 -200 59904 1.1953125 4.4375 8.5 -1*2
//= whole[int]: 0*2 1 -2 0*2 2147483647*2 -2147483648 0 -1 0*2 1 2 3 101 0 1 129 0*3 -2147483648 100 -200 59904 1 4 8
//=   -1*2
//= whole[int_rn]: 0*2 1 -2 0*2 2147483647*2 -2147483648 0 -1 0*2 2*2 3 101 1*2 129 0*3 -2147483648 100 -200 59904 1 4 8
//=   -1*2
//= whole[uint_ru]: 0*2 1 0 1*2 4294967295*2 0*3 1 0 2*2 3 101 1 2 129 1 0 1 0 101 0 59904 2 5 9 0*2
//= whole[short_rd]: 0*2 1 -3 0*2 32767*2 -32768 0 -1 0 -1 1 2 3 101 0 1 129 0 -1 0 -32768 100 -200 32767 1 4 8 -1*2
//= whole[ushort_rn]: 0*2 1 0*3 65535*2 0*5 2*2 3 101 1*2 129 0*4 100 0 59904 1 4 8 0*2
//= whole[ll_rd]: 0*2 1 -3 0*2 9223372036854775807*2 -9223372036854775808*2 -1 0 -1 1 2 3 101 0 1 129 0 -1 0
//=   -9223372036854775808 100 -200 59904 1 4 8 -1*2
//= whole[ull_rz]: 0*2 1 0*3 -1*2 0 -9223372036854775808 0*3 1 2 3 101 0 1 129 0*4 100 0 59904 1 4 8 0*2
//= whole[char]: 0*2 1 -2 0*2 127*2 -128 0 -1 0*2 1 2 3 101 0 1 127 0*3 -128 100 -128 127 1 4 8 -1*2
//= whole[uchar]: 0*2 1 0*3 255*2 0*5 1 2 3 101 0 1 129 0*4 100 0 255 1 4 8 0*2
//= whole[bool]: 0*2 1*30
//= shuffled[index]: 3*8 11*8 19*8 27*8 35*8 43*8 51*8 59*8
//= shuffled[up]: 0 1 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 32 33 32 33 34 35
//=   36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61
//= shuffled[xor]: 17 -16 19 -18 21 -20 23 -22 25 -24 27 -26 29 -28 31 -30 1 -0 3 -2 5 -4 7 -6 9 -8 11 -10 13 -12 15 -14
//=   49 -48 51 -50 53 -52 55 -54 57 -56 59 -58 61 -60 63 -62 33 -32 35 -34 37 -36 39 -38 41 -40 43 -42 45 -44 47 -46
