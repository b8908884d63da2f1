//@ options@plain -I${CUDA_INCLUDE}
//@ options@flushing -I${CUDA_INCLUDE} -ftz=true
#include <cuda_fp16.h>

using Real = __half;
using Pair = __half2;
#define TO(type, mode) __##type##2half_##mode
#define FROM(type, mode) __half2##type##_##mode
#include "sixteen_bit.cuh"

//@ buffer a f16 = few_edges
//@ buffer b f16 = few_edges
//@ cross a b
//@ buffer computed f16[add sub mul div neg abs fma add_sat fma_relu min max_nan unfused add2 mul2 div2 fma2 mul2_sat
//@   max2 cmadd ltu2 isnan2][#a]
//@ buffer truths b32[flags ge2_mask][#a]
//@ launch arithmetic<<<1, #a>>>(a, b, computed, truths)
//@ expect computed nan
//@ expect truths

//@ buffer x f16 = edges 100.5 -200.25 60000 random(1, -9, 9)*5
//@ buffer values f16[trunc ceil floor rint sqrt rsqrt rcp log log2 log10 exp exp2 exp10 sin cos tanh tanh_approx
//@   rint2 sqrt2 log_2 exp_2 sin2][#x]
//@ launch functions<<<1, #x>>>(x, values)
//@ expect values ulps=1
//@ expect values[trunc ceil floor rint rint2]

//@ buffer floats f32 = edges 1.00048828125 65519 65520 -3e-8
//@ buffer doubles f64 = edges 1.000488281250001 65519.99999999 65520 2.98023223876954e-8
//@ buffer integers i64 = edges 257 2049 2051 65519 65520 -32769 16842753 0x4040000000000001 random(2)*4
//@ buffer narrowed f16[float float_rz float_rd float_ru double int int_rd uint_rz short_ru ll ull_ru][#floats]
//@ launch narrow<<<1, #floats>>>(floats, doubles, integers, narrowed)
//@ expect narrowed
//@ expect narrowed[double] nan

//@ buffer widened f32[#x]
//@ buffer whole i64[int int_rn uint_ru short_rd ushort_rn ll_rd ull_rz char uchar bool][#x]
//@ launch widen<<<1, #x>>>(x, widened, whole)
//@ expect widened nan
//@ expect whole

//@ buffer lanes f16 = 0..64
//@ buffer shuffled f16[index up xor][64]
//@ buffer sums f16[6] = 0
//@ launch exchange<<<1, 64>>>(lanes, shuffled, sums)
//@ expect shuffled
//@ expect sums = 32 64 192 -64 64 32

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= computed[add]: 0*2 1 -2.5 0.3333 6.1e-5 65500 inf -inf 0x7fff 0 -0 1 -2.5 0.3333 6.1e-5 65500 inf -inf 0x7fff 1*2 2
//=   -1.5 1.333 1 65500 inf -inf 0x7fff -2.5*2 -1.5 -5 -2.166 -2.5 65500 inf -inf 0x7fff 0.3333*2 1.333 -2.166 0.6665
//=   0.3333 65500 inf -inf 0x7fff 6.1e-5*2 1 -2.5 0.3333 1.2195e-4 65500 inf -inf 0x7fff 65500*6 inf*2 -inf 0x7fff
//=   inf*8 0x7fff*2 -inf*7 0x7fff -inf 0x7fff*11
//= computed[sub]: 0*2 -1 2.5 -0.3333 -6.1e-5 -65500 -inf inf 0x7fff -0 0 -1 2.5 -0.3333 -6.1e-5 -65500 -inf inf 0x7fff
//=   1*2 0 3.5 0.667 1 -65500 -inf inf 0x7fff -2.5*2 -3.5 0 -2.834 -2.5 -65500 -inf inf 0x7fff 0.3333*2 -0.667 2.834 0
//=   0.3333 -65500 -inf inf 0x7fff 6.1e-5*2 -1 2.5 -0.3333 0 -65500 -inf inf 0x7fff 65500*6 0 -inf inf 0x7fff inf*7
//=   0x7fff inf 0x7fff -inf*8 0x7fff*12
//= computed[mul]: 0 -0 0 -0 0*3 0x7fff*3 -0 0 -0 0 -0*3 0x7fff*3 0 -0 1 -2.5 0.3333 6.1e-5 65500 inf -inf 0x7fff -0 0
//=   -2.5 6.25 -0.833 -1.525e-4 -inf*2 inf 0x7fff 0 -0 0.3333 -0.833 0.1111 2.03e-5 21820 inf -inf 0x7fff 0 -0 6.1e-5
//=   -1.525e-4 2.03e-5 0 3.994 inf -inf 0x7fff 0 -0 65500 -inf 21820 3.994 inf*2 -inf 0x7fff*3 inf -inf inf*4 -inf
//=   0x7fff*3 -inf inf -inf*4 inf 0x7fff*11
//= computed[div]: 0x7fff*2 0 -0 0*4 -0 0x7fff*3 -0 0 -0*4 0 0x7fff inf -inf 1 -0.4 3 16400 1.526e-5 0 -0 0x7fff -inf
//=   inf -2.5 1 -7.5 -41000 -3.815e-5 -0 0 0x7fff inf -inf 0.3333 -0.1333 1 5464 5.07e-6 0 -0 0x7fff inf -inf 6.1e-5
//=   -2.44e-5 1.83e-4 1 0*2 -0 0x7fff inf -inf 65500 -26200 inf*2 1 0 -0 0x7fff inf -inf inf -inf inf*3 0x7fff*3 -inf
//=   inf -inf inf -inf*3 0x7fff*13
//= computed[neg]: -0*10 0*10 -1*10 2.5*10 -0.3333*10 -6.1e-5*10 -65500*10 -inf*10 inf*10 0x7fff*10
//= computed[abs]: 0*20 1*10 2.5*10 0.3333*10 6.1e-5*10 65500*10 inf*20 0x7fff*10
//= computed[fma]: 0x7fff*10 -inf*7 0x7fff*3 inf*8 0x7fff*2 65500*6 -inf*2 inf 0x7fff 6.1e-5*2 0.3333 -0.833 0.11115
//=   8.13e-5 21820 inf -inf 0x7fff 0.3333*3 0.333 0.3333*2 4.33 inf -inf 0x7fff -2.5*2 65500 -inf 21820 1.494 inf*2
//=   -inf 0x7fff*3 inf -inf inf*4 -inf 0x7fff*3 -inf inf -inf*4 inf 0x7fff*11
//= computed[add_sat]: 0*2 1 0 0.3333 6.1e-5 1*2 0*4 1 0 0.3333 6.1e-5 1*2 0*2 1*3 0 1*4 0*8 1*2 0*2 0.3333*2 1 0 0.6665
//=   0.3333 1*2 0*2 6.1e-5*2 1 0 0.3333 1.2195e-4 1*2 0*2 1*8 0*2 1*8 0*22
//= computed[fma_relu]: 0x7fff*10 0*7 0x7fff*3 inf*8 0x7fff*2 65500*6 0*2 inf 0x7fff 6.1e-5*2 0.3333 0 0.11115 8.13e-5
//=   21820 inf 0 0x7fff 0.3333*3 0.333 0.3333*2 4.33 inf 0 0x7fff 0*2 65500 0 21820 1.494 inf*2 0 0x7fff*3 inf 0 inf*4
//=   0 0x7fff*3 0 inf 0*4 inf 0x7fff*11
//= computed[min]: 0 -0 0 -2.5 0*4 -inf 0 -0*3 -2.5 -0*4 -inf -0 0 -0 1 -2.5 0.3333 6.1e-5 1*2 -inf 1 -2.5*8 -inf -2.5 0
//=   -0 0.3333 -2.5 0.3333 6.1e-5 0.3333*2 -inf 0.3333 0 -0 6.1e-5 -2.5 6.1e-5*4 -inf 6.1e-5 0 -0 1 -2.5 0.3333 6.1e-5
//=   65500*2 -inf 65500 0 -0 1 -2.5 0.3333 6.1e-5 65500 inf -inf inf -inf*10 0 -0 1 -2.5 0.3333 6.1e-5 65500 inf -inf
//=   0x7fff
//= computed[max_nan]: 0*2 1 0 0.3333 6.1e-5 65500 inf 0 0x7fff 0 -0 1 -0 0.3333 6.1e-5 65500 inf -0 0x7fff 1*6 65500
//=   inf 1 0x7fff 0 -0 1 -2.5 0.3333 6.1e-5 65500 inf -2.5 0x7fff 0.3333*2 1 0.3333*3 65500 inf 0.3333 0x7fff 6.1e-5*2
//=   1 6.1e-5 0.3333 6.1e-5 65500 inf 6.1e-5 0x7fff 65500*7 inf 65500 0x7fff inf*9 0x7fff 0 -0 1 -2.5 0.3333 6.1e-5
//=   65500 inf -inf 0x7fff*11
//= computed[unfused]: 0x7fff*10 -inf*7 0x7fff*3 inf*8 0x7fff*2 65500*6 -inf*2 inf 0x7fff 6.1e-5*2 0.3333 -0.833 0.11115
//=   8.13e-5 21820 inf -inf 0x7fff 0.3333*3 0.333 0.3333*2 4.33 inf -inf 0x7fff -2.5*2 65500 -inf 21820 1.494 inf*2
//=   -inf 0x7fff*3 inf -inf inf*4 -inf 0x7fff*3 -inf inf -inf*4 inf 0x7fff*11
//= computed[add2]: 0 0x7fff 1 0x7fff 0.3333 0x7fff 65500 0x7fff -inf 0x7fff 0 -inf 1 -inf 0.3333 -inf 65500 0x7fff -inf
//=   0x7fff 1 inf 2 inf 1.333 inf 65500 inf -inf 0x7fff -2.5 65500 -1.5 65500 -2.166 65500*2 inf -inf 0x7fff 0.3333
//=   6.1e-5 1.333 -2.5 0.6665 1.2195e-4 65500 inf -inf 0x7fff 6.1e-5 0.3333 1 -2.166 0.3333*2 65500 inf -inf 0x7fff
//=   65500 -2.5 65500 -5 65500 -2.5 inf*2 -inf 0x7fff inf 1 inf -1.5 inf 1 inf*2 0x7fff*2 -inf -0 -inf -2.5 -inf 6.1e-5
//=   -inf inf -inf 0x7fff*2 0 0x7fff -2.5 0x7fff 6.1e-5 0x7fff inf 0x7fff*2
//= computed[mul2]: 0 0x7fff 0 0x7fff 0 0x7fff 0 0x7fff*3 -0 0x7fff -0 inf -0 -inf -0 -inf 0x7fff*2 0 0x7fff 1 -inf
//=   0.3333 inf 65500 inf -inf 0x7fff -0*2 -2.5 -inf -0.833 3.994 -inf inf*2 0x7fff 0 -0 0.3333 -1.525e-4 0.1111 0
//=   21820 inf -inf 0x7fff 0 -0 6.1e-5 -0.833 2.03e-5*2 3.994 inf -inf 0x7fff 0*2 65500 6.25 21820 -1.525e-4 inf -inf*2
//=   0x7fff*2 -0 inf -2.5 inf 6.1e-5 inf*2 -inf 0x7fff*2 0 -inf 0 -inf -0 -inf 0x7fff inf 0x7fff*2 -0 0x7fff -0 0x7fff
//=   0 0x7fff*4
//= computed[div2]: 0x7fff*2 0 0x7fff 0 0x7fff 0 0x7fff -0 0x7fff*2 0 -0 0 -0*3 0x7fff 0 0x7fff inf -0 1 -0 3 0 1.526e-5
//=   0x7fff -0 0x7fff -inf -0 -2.5 -3.815e-5 -7.5 0 -3.815e-5 inf 0 0x7fff inf -0 0.3333 -41000 1*2 5.07e-6 inf -0
//=   0x7fff inf -0 6.1e-5 -7.5 1.83e-4*2 0 inf -0 0x7fff inf 0 65500 1 inf -2.44e-5 1 -inf -0 0x7fff inf -0 inf -2.5
//=   inf 6.1e-5 inf*2 0x7fff*2 -inf 0x7fff -inf inf -inf*4 0x7fff*5 -inf 0x7fff inf 0x7fff inf 0x7fff*2
//= computed[fma2]: 0x7fff*10 -inf 0x7fff -inf inf -inf*4 0x7fff*2 inf 0x7fff inf -inf inf*4 0x7fff*2 65500 -2.5 65500
//=   -inf 65500 1.494 -inf inf*2 0x7fff 6.1e-5 0.3333*2 0.333 0.11115 0.3333 21820 inf -inf 0x7fff 0.3333 6.1e-5 0.3333
//=   -0.833 0.3333 8.13e-5 4.33 inf -inf 0x7fff -2.5 65500*3 21820 65500 inf -inf*2 0x7fff*2 inf*7 -inf 0x7fff*2 -inf*6
//=   0x7fff inf 0x7fff*11
//= computed[mul2_sat]: 0*13 1 0*8 1 0 0.3333 1*3 0*7 1 0 1*2 0*3 0.3333 0 0.1111 0 1*2 0*4 6.1e-5 0 2.03e-5*2 1*2 0*4
//=   1*3 0 1 0*5 1 0 1 6.1e-5 1*2 0*10 1 0*11
//= computed[max2]: 0 -0 1 -2.5 0.3333 6.1e-5 65500 inf 0 0x7fff 0 -0 1 -2.5 0.3333 6.1e-5 65500 inf -0 -inf 1 inf 1 inf
//=   1 inf 65500 inf 1 inf 0 65500 1 65500 0.3333 65500*2 inf -2.5 65500 0.3333 6.1e-5 1 6.1e-5 0.3333 6.1e-5 65500 inf
//=   0.3333 6.1e-5*2 0.3333 1 0.3333*3 65500 inf 6.1e-5 0.3333 65500 -0 65500 -2.5 65500 6.1e-5 65500 inf 65500 -2.5
//=   inf 1 inf 1 inf 1 inf*3 1 0 -0 1 -0 0.3333 6.1e-5 65500 inf -inf -0 0*2 1 0 0.3333 6.1e-5 65500 inf -inf 0
//= computed[cmadd]: 0x7fff*21 inf 0x7fff inf 0x7fff inf 0x7fff inf 0x7fff*2 65500 -inf 0 -inf 43680 -inf*2 0x7fff inf
//=   0x7fff 6.1e-5 0.3333*2 6.582 0.11115 0.3333 21820 inf 0x7fff*2 0.3333 8.13e-5 0 6.25 0.2222 8.13e-5 -21820 inf
//=   0x7fff*2 -2.5 -inf 65500 -inf 21820 -inf inf 0x7fff -inf 0x7fff*2 inf*7 0x7fff*4 -inf 0x7fff -inf 0x7fff -inf
//=   0x7fff*13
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
//= values[sqrt]: 0 -0 1 nan 0.577 0.00781 255.9 inf nan*3 0.707 nan 1.225 1.414 1.732 10.04 0.9995 1 32 2.441e-4 nan
//=   0.007812 nan 10.02 nan 245 1.095 2.104 2.912 nan*2
//= values[rsqrt]: inf -inf 1 nan 1.732 128.1 0.003906 0 nan*3 1.414 nan 0.8164 0.707 0.577 0.0996 1 0.9995 0.03123 4096
//=   nan 128 nan 0.09973 nan 0.00408 0.9136 0.4753 0.3435 nan*2
//= values[rcp]: inf -inf 1 -0.4 3 16400 1.526e-5 0 -0 nan -1 2 -2 0.6665 0.5 0.3333 0.009926 1.001 0.999 9.756e-4 inf
//=   -inf 16380 -1.526e-5 0.00995 -0.004993 1.67e-5 0.8345 0.226 0.118 -0.998 -0.997
//= values[log]: -inf*2 0 nan -1.099 -9.7 11.09 inf nan*3 -0.6934 nan 0.4055 0.6934 1.099 4.613 -4.883e-4 9.76e-4 6.934
//=   -16.64 nan -9.7 nan 4.61 nan 11 0.1809 1.487 2.137 nan*2
//= values[log2]: -inf*2 0 nan -1.585 -14 16 inf nan*3 -1 nan 0.585 1 1.585 6.656 -7.05e-4 0.001409 10 -24 nan -14 nan
//=   6.652 nan 15.875 0.261 2.146 3.084 nan*2
//= values[log10]: -inf*2 0 nan -0.4773 -4.215 4.816 inf nan*3 -0.301 nan 0.1761 0.301 0.477 2.004 -2.121e-4 4.24e-4
//=   3.01 -7.227 nan -4.215 nan 2.002 nan 4.777 0.07855 0.646 0.928 nan*2
//= values[exp]: 1*2 2.719 0.0821 1.3955 1 inf*2 0 nan 0.368 1.648 0.6064 4.48 7.39 20.08 inf 2.717 2.72 inf 1*3 0 inf 0
//=   inf 3.314 83.56 4800 0.3672 0.3667
//= values[exp2]: 1*2 2 0.1768 1.26 1 inf*2 0 nan 0.5 1.414 0.707 2.828 4 8 inf 1.999 2.002 inf 1*3 0 inf 0 inf 2.295
//=   21.5 356.2 0.4993 0.499
//= values[exp10]: 1*2 10 0.003162 2.154 1 inf*2 0 nan 0.1 3.162 0.3162 31.62 100 1e3 inf 9.99 10.02 inf 1*3 0 inf 0 inf
//=   15.78 26660 inf 0.09955 0.0993
//= values[sin]: 0 -0 0.8413 -0.5986 0.3271 6.1e-5 0.9756 nan*3 -0.8413 0.4795 -0.4795 0.9976 0.909 0.1411 0.2173 0.8413
//=   0.842 0.745 6e-8 -6e-8 6.104e-5 -0.9756 -0.03096 0.7256 0.9575 0.9316 -0.959 0.8125 -0.8423 -0.8433
//= values[cos]: 1*2 0.5405 -0.8013 0.945 1 -0.2206 nan*3 0.5405 0.8774*2 0.07074 -0.4163 -0.99 0.976 0.5405 0.5396
//=   0.667 1*3 -0.2206 0.9995 0.688 -0.2886 0.364 -0.2827 -0.583 0.5386 0.5376
//= values[tanh]: 0 -0 0.7617 -0.987 0.3215 6.1e-5 1*2 -1 nan -0.7617 0.4622 -0.4622 0.9053 0.964 0.995 1 0.761 0.762 1
//=   6e-8 -6e-8 6.104e-5 -1 1 -1 1 0.833 0.9995 1 -0.762 -0.7627
//= values[tanh_approx]: 0 -0 0.761 -0.9863 0.3213 6.1e-5 1*2 -1 nan -0.761 0.462 -0.462 0.905 0.964 0.9946 1 0.761
//=   0.7617 1 6e-8 -6e-8 6.104e-5 -1 1 -1 1 0.833 0.9995 1 -0.762 -0.7627
//= values[sqrt2]: 0 -0 1 nan 0.577 0.00781 255.9 inf nan*3 0.707 nan 1.225 1.414 1.732 10.04 0.9995 1 32 2.441e-4 nan
//=   0.007812 nan 10.02 nan 245 1.095 2.104 2.912 nan*2
//= values[log_2]: -inf*2 0 nan -1.099 -9.7 11.09 inf nan*3 -0.6934 nan 0.4055 0.6934 1.099 4.613 -4.883e-4 9.76e-4
//=   6.934 -16.64 nan -9.7 nan 4.61 nan 11 0.1809 1.487 2.137 nan*2
//= values[exp_2]: 1*2 2.719 0.0821 1.3955 1 inf*2 0 nan 0.368 1.648 0.6064 4.48 7.39 20.08 inf 2.717 2.72 inf 1*3 0 inf
//=   0 inf 3.314 83.56 4800 0.3672 0.3667
//= values[sin2]: 0 -0 0.8413 -0.5986 0.3271 6.1e-5 0.9756 nan*3 -0.8413 0.4795 -0.4795 0.9976 0.909 0.1411 0.2173
//=   0.8413 0.842 0.745 6e-8 -6e-8 6.104e-5 -0.9756 -0.03096 0.7256 0.9575 0.9316 -0.959 0.8125 -0.8423 -0.8433
//= values[trunc]: 0 -0 1 -2 0*2 65500 inf -inf 0x7fff -1 0 -0 1 2 3 100 0 1 1025 0 -0 0 -65500 100 -200 6e4 1 4 8 -1*2
//= values[ceil]: 0 -0 1 -2 1*2 65500 inf -inf 0x7fff -1 1 -0 2*2 3 101 1 2 1025 1 -0 1 -65500 101 -200 6e4 2 5 9 -1*2
//= values[floor]: 0 -0 1 -3 0*2 65500 inf -inf 0x7fff -1 0 -1 1 2 3 100 0 1 1025 0 -1 0 -65500 100 -201 6e4 1 4 8 -2*2
//= values[rint]: 0 -0 1 -2 0*2 65500 inf -inf 0x7fff -1 0 -0 2*2 3 101 1*2 1025 0 -0 0 -65500 100 -200 6e4 1 4 8 -1*2
//= values[rint2]: 0 -0 1 -2 0*2 65500 inf -inf 0x7fff -1 0 -0 2*2 3 101 1*2 1025 0 -0 0 -65500 100 -200 6e4 1 4 8 -1*2
//= narrowed[float]: 0 -0 1 -2.5 0.3333 0 inf*2 -inf 0x7fff -1 0.5 -0.5 1.5 2 3 100.75 1*2 inf 0 -0 0 -inf 1 65500 inf
//=   -6e-8
//= narrowed[float_rz]: 0 -0 1 -2.5 0.3333 0 65500 inf -inf 0x7fff -1 0.5 -0.5 1.5 2 3 100.75 0.9995 1 65500 0 -0 0
//=   -65500 1 65500*2 -0
//= narrowed[float_rd]: 0 -0 1 -2.5 0.3333 0 65500 inf -inf 0x7fff -1 0.5 -0.5 1.5 2 3 100.75 0.9995 1 65500 0 -6e-8 0
//=   -inf 1 65500*2 -6e-8
//= narrowed[float_ru]: 0 -0 1 -2.5 0.3335 6e-8 inf*2 -inf 0x7fff -1 0.5 -0.5 1.5 2 3 100.75 1 1.001 inf 6e-8 -0 6e-8
//=   -65500 1.001 inf*2 -0
//= narrowed[double]: 0 -0 1 -2.5 0.3333 0 inf*2 -inf nan -1 0.5 -0.5 1.5 2 3 100.75 1*2 inf 0 -0 0 -inf 1.001 65500 inf
//=   6e-8
//= narrowed[int]: 0 1 7 -1 0 -3 -1 -inf 2 63 64 65 0 1 inf*2 257 2048 2052 65500 inf -32770 inf 1 inf -inf inf -inf
//= narrowed[int_rd]: 0 1 7 -1 0 -3 -1 -inf 2 63 64 65 0 1 65500*2 257 2048 2050 65500*2 -32800 65500 1 65500 -inf 65500
//=   -inf
//= narrowed[uint_rz]: 0 1 7 65500 0 65500*3 2 63 64 65 0 1 65500*2 257 2048 2050 65500*4 1 65500*4
//= narrowed[short_ru]: 0 1 7 -1 0 -3 -1 -8456 2 63 64 65 0 1 21860 8460 257 2050 2052 -17 -16 32770 1*2 7748 -2460
//=   -19780 -6780
//= narrowed[ll]: 0 1 7 inf -inf -3 -1 inf 2 63 64 65 inf -inf inf -inf 257 2048 2052 65500 inf -32770 inf*2 -inf*2 inf
//=   -inf
//= narrowed[ull_ru]: 0 1 7 inf*5 2 63 64 65 inf*4 257 2050 2052 inf*9
//= widened: 0 -0 1 -2.5 0.33325195 6.097555e-5 65504 inf -inf nan -1 0.5 -0.5 1.5 2 3 100.75 0.9995117 1.0009766 1025
//=   5.9604645e-8 -5.9604645e-8 6.1035156e-5 -65504 100.5 -200.25 6e4 1.1982422 4.4257813 8.4765625 -1.0019531
//=   -1.0029297
//= whole[int]: 0*2 1 -2 0*2 65504 2147483647 -2147483648 0 -1 0*2 1 2 3 100 0 1 1025 0*3 -65504 100 -200 60000 1 4 8
//=   -1*2
//= whole[int_rn]: 0*2 1 -2 0*2 65504 2147483647 -2147483648 0 -1 0*2 2*2 3 101 1*2 1025 0*3 -65504 100 -200 60000 1 4 8
//=   -1*2
//= whole[uint_ru]: 0*2 1 0 1*2 65504 4294967295 0*3 1 0 2*2 3 101 1 2 1025 1 0 1 0 101 0 60000 2 5 9 0*2
//= whole[short_rd]: 0*2 1 -3 0*2 32767*2 -32768 0 -1 0 -1 1 2 3 100 0 1 1025 0 -1 0 -32768 100 -201 32767 1 4 8 -2*2
//= whole[ushort_rn]: 0*2 1 0*3 65504 65535 0*5 2*2 3 101 1*2 1025 0*4 100 0 60000 1 4 8 0*2
//= whole[ll_rd]: 0*2 1 -3 0*2 65504 9223372036854775807 -9223372036854775808*2 -1 0 -1 1 2 3 100 0 1 1025 0 -1 0 -65504
//=   100 -201 60000 1 4 8 -2*2
//= whole[ull_rz]: 0*2 1 0*3 65504 -1 0 -9223372036854775808 0*3 1 2 3 100 0 1 1025 0*4 100 0 60000 1 4 8 0*2
//= whole[char]: 0*2 1 -2 0*2 127*2 -128 0 -1 0*2 1 2 3 100 0 1 127 0*3 -128 100 -128 127 1 4 8 -1*2
//= whole[uchar]: 0*2 1 0*3 255*2 0*5 1 2 3 100 0 1 255 0*4 100 0 255 1 4 8 0*2
//= whole[bool]: 0*2 1*30
//= shuffled[index]: 3*8 11*8 19*8 27*8 35*8 43*8 51*8 59*8
//= shuffled[up]: 0 1 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 32 33 32 33 34 35
//=   36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61
//= shuffled[xor]: 17 -16 19 -18 21 -20 23 -22 25 -24 27 -26 29 -28 31 -30 1 -0 3 -2 5 -4 7 -6 9 -8 11 -10 13 -12 15 -14
//=   49 -48 51 -50 53 -52 55 -54 57 -56 59 -58 61 -60 63 -62 33 -32 35 -34 37 -36 39 -38 41 -40 43 -42 45 -44 47 -46
