// Arithmetic on float and conversions from it, in each rounding.
//@ options@plain
//@ options@flushing -ftz=true
#include "rows.cuh"

//@ buffer arithmetic_x f32 = few_edges 1 1 random(1, -9, 9)*8
//@ buffer arithmetic_y f32 = -0 -0 -1 3 3 0.3 2 inf 1 1 0 1e-30 random(2, -9, 9)*8
//@ buffer arithmetic_out f32[fadd_rn fadd_rz fadd_ru fadd_rd fsub_rn fsub_rz fsub_ru fsub_rd fmul_rn fmul_rz fmul_ru
//@   fmul_rd fdiv_rn fdiv_rz fdiv_ru fdiv_rd frcp_rn frcp_rz frcp_ru frcp_rd fsqrt_rn fsqrt_rz fsqrt_ru fsqrt_rd
//@   fmaf_rn fmaf_rz fmaf_ru fmaf_rd fmaf_ieee_rn fmaf_ieee_rz fmaf_ieee_ru fmaf_ieee_rd][#arithmetic_x]
//@ launch arithmetic<<<1, #arithmetic_x>>>(arithmetic_x, arithmetic_y, arithmetic_out)
//@ expect arithmetic_out nan
__global__ void arithmetic(const float* xs, const float* ys, float* out_rows) {
    float x = xs[column()];
    float y = ys[column()];
    Rows<float> out(out_rows);
    out(__fadd_rn(x, y));
    out(__fadd_rz(x, y));
    out(__fadd_ru(x, y));
    out(__fadd_rd(x, y));
    out(__fsub_rn(x, y));
    out(__fsub_rz(x, y));
    out(__fsub_ru(x, y));
    out(__fsub_rd(x, y));
    out(__fmul_rn(x, y));
    out(__fmul_rz(x, y));
    out(__fmul_ru(x, y));
    out(__fmul_rd(x, y));
    out(__fdiv_rn(x, y));
    out(__fdiv_rz(x, y));
    out(__fdiv_ru(x, y));
    out(__fdiv_rd(x, y));
    out(__frcp_rn(x));
    out(__frcp_rz(x));
    out(__frcp_ru(x));
    out(__frcp_rd(x));
    out(__fsqrt_rn(x));
    out(__fsqrt_rz(x));
    out(__fsqrt_ru(x));
    out(__fsqrt_rd(x));
    out(__fmaf_rn(x, y, x));
    out(__fmaf_rz(x, y, x));
    out(__fmaf_ru(x, y, x));
    out(__fmaf_rd(x, y, x));
    out(__fmaf_ieee_rn(x, y, x));
    out(__fmaf_ieee_rz(x, y, x));
    out(__fmaf_ieee_ru(x, y, x));
    out(__fmaf_ieee_rd(x, y, x));
}

//@ buffer convert_x f32 = few_edges 0.5 -0.5 1.5 2.5 3e9 -3e9 1e19 -1e-40
//@ buffer convert_word b32[float2int_rn float2int_rz float2int_ru float2int_rd float2uint_rn float2uint_rz
//@   float2uint_ru float2uint_rd float_as_int float_as_uint][#convert_x]
//@ buffer convert_wide b64[float2ll_rn float2ll_rz float2ll_ru float2ll_rd float2ull_rn float2ull_rz float2ull_ru
//@   float2ull_rd][#convert_x]
//@ launch convert<<<1, #convert_x>>>(convert_x, convert_word, convert_wide)
//@ expect convert_word
//@ expect convert_wide
__global__ void convert(const float* xs, unsigned* word_rows, unsigned long long* wide_rows) {
    float x = xs[column()];
    Rows<unsigned> word(word_rows);
    word(__float2int_rn(x));
    word(__float2int_rz(x));
    word(__float2int_ru(x));
    word(__float2int_rd(x));
    word(__float2uint_rn(x));
    word(__float2uint_rz(x));
    word(__float2uint_ru(x));
    word(__float2uint_rd(x));
    word(__float_as_int(x));
    word(__float_as_uint(x));
    Rows<unsigned long long> wide(wide_rows);
    wide(__float2ll_rn(x));
    wide(__float2ll_rz(x));
    wide(__float2ll_ru(x));
    wide(__float2ll_rd(x));
    wide(__float2ull_rn(x));
    wide(__float2ull_rz(x));
    wide(__float2ull_ru(x));
    wide(__float2ull_rd(x));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= arithmetic_out[fadd_rn]: 0 -0 0 0.5 3.3333333 0.3 3.4028235e38 inf -inf nan 1*2 2.8395236 8.908766 10.199534
//=   3.776011 -4.394639 1.9712999 10.866642 4.718781
//= arithmetic_out[fadd_rz]: 0 -0 0 0.5 3.3333333 0.3 3.4028235e38 inf -inf nan 1*2 2.8395236 8.908766 10.199534
//=   3.7760108 -4.394639 1.9712999 10.866641 4.7187805
//= arithmetic_out[fadd_ru]: 0 -0 0 0.5 3.3333335 0.30000004 inf*2 -inf nan 1 1.0000001 2.8395236 8.908767 10.199535
//=   3.776011 -4.394639 1.9712999 10.866642 4.718781
//= arithmetic_out[fadd_rd]: -0*3 0.5 3.3333333 0.3 3.4028235e38 inf -inf nan 1*2 2.8395236 8.908766 10.199534 3.7760108
//=   -4.394639 1.9712999 10.866641 4.7187805
//= arithmetic_out[fsub_rn]: 0*2 2 -5.5 -2.6666667 -0.3 3.4028235e38 nan -inf nan 1*2 -0.44330692 -0.060622692 6.7565637
//=   -5.779079 2.3881683 7.492898 2.7179112 -3.8883624
//= arithmetic_out[fsub_rz]: 0*2 2 -5.5 -2.6666665 -0.29999998 3.4028233e38 nan -inf nan 1 0.99999994 -0.44330692
//=   -0.060622692 6.7565637 -5.779079 2.3881683 7.492898 2.7179112 -3.8883624
//= arithmetic_out[fsub_ru]: 0*2 2 -5.5 -2.6666665 -0.29999998 3.4028235e38 nan -inf nan 1*2 -0.44330692 -0.060622692
//=   6.756564 -5.779079 2.3881683 7.4928985 2.7179112 -3.8883624
//= arithmetic_out[fsub_rd]: 0 -0 2 -5.5 -2.6666667 -0.3 3.4028233e38 nan -inf nan 1 0.99999994 -0.44330692 -0.060622692
//=   6.7565637 -5.7790794 2.3881683 7.492898 2.7179112 -3.8883626
//= arithmetic_out[fmul_rn]: -0 0 -1 -7.5 1 3.526482e-39 inf*2 -inf nan 0 1e-30 1.9665933 19.84061 14.594839 -4.7848744
//=   3.402376 -13.064375 27.674213 1.7868828
//= arithmetic_out[fmul_rz]: -0 0 -1 -7.5 1 3.526482e-39 3.4028235e38 inf -inf nan 0 1e-30 1.9665931 19.840609 14.594838
//=   -4.784874 3.402376 -13.064375 27.674213 1.7868826
//= arithmetic_out[fmul_ru]: -0 0 -1 -7.5 1.0000001 3.526484e-39 inf*2 -inf nan 0 1e-30 1.9665933 19.84061 14.594839
//=   -4.784874 3.4023762 -13.064375 27.674215 1.7868828
//= arithmetic_out[fmul_rd]: -0 0 -1 -7.5 1 3.526482e-39 3.4028235e38 inf -inf nan 0 1e-30 1.9665931 19.840609 14.594838
//=   -4.7848744 3.402376 -13.064376 27.674213 1.7868826
//= arithmetic_out[fdiv_rn]: nan*2 -1 -0.8333333 0.11111111 3.9183138e-38 1.7014117e38 nan -inf nan inf 1e30 0.72992396
//=   0.9864823 4.924845 -0.20963363 0.29581714 -1.7140323 1.667076 0.096480146
//= arithmetic_out[fdiv_rz]: nan*2 -1 -0.8333333 0.11111111 3.9183138e-38 1.7014117e38 nan -inf nan inf 9.9999994e29
//=   0.7299239 0.98648226 4.9248447 -0.20963362 0.29581714 -1.7140323 1.667076 0.096480146
//= arithmetic_out[fdiv_ru]: nan*2 -1 -0.8333333 0.11111112 3.918314e-38 1.7014117e38 nan -inf nan inf 1e30 0.72992396
//=   0.9864823 4.924845 -0.20963362 0.29581717 -1.7140323 1.6670761 0.09648015
//= arithmetic_out[fdiv_rd]: nan*2 -1 -0.8333334 0.11111111 3.9183138e-38 1.7014117e38 nan -inf nan inf 9.9999994e29
//=   0.7299239 0.98648226 4.9248447 -0.20963363 0.29581714 -1.7140324 1.667076 0.096480146
//= arithmetic_out[frcp_rn]: inf -inf 1 -0.4 3 8.50706e37 2.938736e-39 0 -0 nan 1*2 0.8346491 0.22603612 0.11795166
//=   -0.9984682 -0.9967751 0.21132271 0.14722605 2.4084244
//= arithmetic_out[frcp_rz]: inf -inf 1 -0.39999998 2.9999998 8.50706e37 2.938736e-39 0 -0 nan 1*2 0.834649 0.2260361
//=   0.11795166 -0.9984682 -0.9967751 0.21132271 0.14722604 2.4084241
//= arithmetic_out[frcp_ru]: inf -inf 1 -0.39999998 3 8.507061e37 2.938737e-39 0 -0 nan 1*2 0.8346491 0.22603612
//=   0.11795167 -0.9984682 -0.9967751 0.21132272 0.14722605 2.4084244
//= arithmetic_out[frcp_rd]: inf -inf 1 -0.4 2.9999998 8.50706e37 2.938736e-39 0 -0 nan 1*2 0.834649 0.2260361
//=   0.11795166 -0.9984683 -0.99677515 0.21132271 0.14722604 2.4084241
//= arithmetic_out[fsqrt_rn]: 0 -0 1 nan 0.57735026 1.0842021e-19 1.8446743e19 inf nan*2 1*2 1.0945814 2.1033478
//=   2.911709 nan*2 2.1753387 2.6061995 0.64436734
//= arithmetic_out[fsqrt_rz]: 0 -0 1 nan 0.57735026 1.08420204e-19 1.8446743e19 inf nan*2 1*2 1.0945812 2.1033475
//=   2.9117088 nan*2 2.1753387 2.6061995 0.6443673
//= arithmetic_out[fsqrt_ru]: 0 -0 1 nan 0.5773503 1.0842021e-19 1.8446744e19 inf nan*2 1*2 1.0945814 2.1033478 2.911709
//=   nan*2 2.175339 2.6061997 0.64436734
//= arithmetic_out[fsqrt_rd]: 0 -0 1 nan 0.57735026 1.08420204e-19 1.8446743e19 inf nan*2 1*2 1.0945812 2.1033475
//=   2.9117088 nan*2 2.1753387 2.6061995 0.6443673
//= arithmetic_out[fmaf_rn]: 0*3 -10 1.3333334 1.5281425e-38 inf*2 -inf nan 1*2 3.1647015 24.264683 23.072887 -5.7864084
//=   2.3991406 -8.332276 34.46649 2.202092
//= arithmetic_out[fmaf_rz]: 0*3 -10 1.3333334 1.5281425e-38 3.4028235e38 inf -inf nan 1*2 3.1647015 24.26468 23.072887
//=   -5.786408 2.3991406 -8.332275 34.466488 2.202092
//= arithmetic_out[fmaf_ru]: 0*3 -10 1.3333334 1.5281426e-38 inf*2 -inf nan 1 1.0000001 3.1647017 24.264683 23.07289
//=   -5.786408 2.3991408 -8.332275 34.46649 2.2020922
//= arithmetic_out[fmaf_rd]: -0*3 -10 1.3333334 1.5281425e-38 3.4028235e38 inf -inf nan 1*2 3.1647015 24.26468 23.072887
//=   -5.7864084 2.3991406 -8.332276 34.466488 2.202092
//= arithmetic_out[fmaf_ieee_rn]: 0*3 -10 1.3333334 1.5281425e-38 inf*2 -inf nan 1*2 3.1647015 24.264683 23.072887
//=   -5.7864084 2.3991406 -8.332276 34.46649 2.202092
//= arithmetic_out[fmaf_ieee_rz]: 0*3 -10 1.3333334 1.5281425e-38 3.4028235e38 inf -inf nan 1*2 3.1647015 24.26468
//=   23.072887 -5.786408 2.3991406 -8.332275 34.466488 2.202092
//= arithmetic_out[fmaf_ieee_ru]: 0*3 -10 1.3333334 1.5281426e-38 inf*2 -inf nan 1 1.0000001 3.1647017 24.264683
//=   23.07289 -5.786408 2.3991408 -8.332275 34.46649 2.2020922
//= arithmetic_out[fmaf_ieee_rd]: -0*3 -10 1.3333334 1.5281425e-38 3.4028235e38 inf -inf nan 1*2 3.1647015 24.26468
//=   23.072887 -5.7864084 2.3991406 -8.332276 34.466488 2.202092
//= convert_word[float2int_rn]: 0*2 1 0xfffffffe 0*2 0x7fffffff*2 0x80000000 0*3 2*2 0x7fffffff 0x80000000 0x7fffffff 0
//= convert_word[float2int_rz]: 0*2 1 0xfffffffe 0*2 0x7fffffff*2 0x80000000 0*3 1 2 0x7fffffff 0x80000000 0x7fffffff 0
//= convert_word[float2int_ru]: 0*2 1 0xfffffffe 1*2 0x7fffffff*2 0x80000000 0 1 0 2 3 0x7fffffff 0x80000000 0x7fffffff
//=   0
//= convert_word[float2int_rd]: 0*2 1 0xfffffffd 0*2 0x7fffffff*2 0x80000000 0*2 0xffffffff 1 2 0x7fffffff 0x80000000
//=   0x7fffffff 0xffffffff
//= convert_word[float2uint_rn]: 0*2 1 0*3 0xffffffff*2 0*4 2*2 0xb2d05e00 0 0xffffffff 0
//= convert_word[float2uint_rz]: 0*2 1 0*3 0xffffffff*2 0*4 1 2 0xb2d05e00 0 0xffffffff 0
//= convert_word[float2uint_ru]: 0*2 1 0 1*2 0xffffffff*2 0*2 1 0 2 3 0xb2d05e00 0 0xffffffff 0
//= convert_word[float2uint_rd]: 0*2 1 0*3 0xffffffff*2 0*4 1 2 0xb2d05e00 0 0xffffffff 0
//= convert_word[float_as_int]: 0 0x80000000 0x3f800000 0xc0200000 0x3eaaaaab 0x7fffff 0x7f7fffff 0x7f800000 0xff800000
//=   0x7fc00000 0x3f000000 0xbf000000 0x3fc00000 0x40200000 0x4f32d05e 0xcf32d05e 0x5f0ac723 0x800116c2
//= convert_word[float_as_uint]: 0 0x80000000 0x3f800000 0xc0200000 0x3eaaaaab 0x7fffff 0x7f7fffff 0x7f800000 0xff800000
//=   0x7fc00000 0x3f000000 0xbf000000 0x3fc00000 0x40200000 0x4f32d05e 0xcf32d05e 0x5f0ac723 0x800116c2
//= convert_wide[float2ll_rn]: 0*2 1 0xfffffffffffffffe 0*2 0x7fffffffffffffff*2 0x8000000000000000*2 0*2 2*2 0xb2d05e00
//=   0xffffffff4d2fa200 0x7fffffffffffffff 0
//= convert_wide[float2ll_rz]: 0*2 1 0xfffffffffffffffe 0*2 0x7fffffffffffffff*2 0x8000000000000000*2 0*2 1 2 0xb2d05e00
//=   0xffffffff4d2fa200 0x7fffffffffffffff 0
//= convert_wide[float2ll_ru]: 0*2 1 0xfffffffffffffffe 1*2 0x7fffffffffffffff*2 0x8000000000000000*2 1 0 2 3 0xb2d05e00
//=   0xffffffff4d2fa200 0x7fffffffffffffff 0
//= convert_wide[float2ll_rd]: 0*2 1 0xfffffffffffffffd 0*2 0x7fffffffffffffff*2 0x8000000000000000*2 0
//=   0xffffffffffffffff 1 2 0xb2d05e00 0xffffffff4d2fa200 0x7fffffffffffffff 0xffffffffffffffff
//= convert_wide[float2ull_rn]: 0*2 1 0*3 0xffffffffffffffff*2 0 0x8000000000000000 0*2 2*2 0xb2d05e00 0
//=   0x8ac7230000000000 0
//= convert_wide[float2ull_rz]: 0*2 1 0*3 0xffffffffffffffff*2 0 0x8000000000000000 0*2 1 2 0xb2d05e00 0
//=   0x8ac7230000000000 0
//= convert_wide[float2ull_ru]: 0*2 1 0 1*2 0xffffffffffffffff*2 0 0x8000000000000000 1 0 2 3 0xb2d05e00 0
//=   0x8ac7230000000000 0
//= convert_wide[float2ull_rd]: 0*2 1 0*3 0xffffffffffffffff*2 0 0x8000000000000000 0*2 1 2 0xb2d05e00 0
//=   0x8ac7230000000000 0
//= arithmetic_out[fadd_ru]@flushing: 0 -0 0 0.5 3.3333335 0.3 inf*2 -inf nan 1 1.0000001 2.8395236 8.908767 10.199535
//=   3.776011 -4.394639 1.9712999 10.866642 4.718781
//= arithmetic_out[fsub_rz]@flushing: 0*2 2 -5.5 -2.6666665 -0.3 3.4028233e38 nan -inf nan 1 0.99999994 -0.44330692
//=   -0.060622692 6.7565637 -5.779079 2.3881683 7.492898 2.7179112 -3.8883624
//= arithmetic_out[fsub_ru]@flushing: 0*2 2 -5.5 -2.6666665 -0.3 3.4028235e38 nan -inf nan 1*2 -0.44330692 -0.060622692
//=   6.756564 -5.779079 2.3881683 7.4928985 2.7179112 -3.8883624
//= arithmetic_out[fmul_rn]@flushing: -0 0 -1 -7.5 1 0 inf*2 -inf nan 0 1e-30 1.9665933 19.84061 14.594839 -4.7848744
//=   3.402376 -13.064375 27.674213 1.7868828
//= arithmetic_out[fmul_rz]@flushing: -0 0 -1 -7.5 1 0 3.4028235e38 inf -inf nan 0 1e-30 1.9665931 19.840609 14.594838
//=   -4.784874 3.402376 -13.064375 27.674213 1.7868826
//= arithmetic_out[fmul_ru]@flushing: -0 0 -1 -7.5 1.0000001 0 inf*2 -inf nan 0 1e-30 1.9665933 19.84061 14.594839
//=   -4.784874 3.4023762 -13.064375 27.674215 1.7868828
//= arithmetic_out[fmul_rd]@flushing: -0 0 -1 -7.5 1 0 3.4028235e38 inf -inf nan 0 1e-30 1.9665931 19.840609 14.594838
//=   -4.7848744 3.402376 -13.064376 27.674213 1.7868826
//= arithmetic_out[fdiv_rn]@flushing: nan*2 -1 -0.8333333 0.11111111 0 1.7014117e38 nan -inf nan inf 1e30 0.72992396
//=   0.9864823 4.924845 -0.20963363 0.29581714 -1.7140323 1.667076 0.096480146
//= arithmetic_out[fdiv_rz]@flushing: nan*2 -1 -0.8333333 0.11111111 0 1.7014117e38 nan -inf nan inf 9.9999994e29
//=   0.7299239 0.98648226 4.9248447 -0.20963362 0.29581714 -1.7140323 1.667076 0.096480146
//= arithmetic_out[fdiv_ru]@flushing: nan*2 -1 -0.8333333 0.11111112 0 1.7014117e38 nan -inf nan inf 1e30 0.72992396
//=   0.9864823 4.924845 -0.20963362 0.29581717 -1.7140323 1.6670761 0.09648015
//= arithmetic_out[fdiv_rd]@flushing: nan*2 -1 -0.8333334 0.11111111 0 1.7014117e38 nan -inf nan inf 9.9999994e29
//=   0.7299239 0.98648226 4.9248447 -0.20963363 0.29581714 -1.7140324 1.667076 0.096480146
//= arithmetic_out[frcp_rn]@flushing: inf -inf 1 -0.4 3 inf 0*2 -0 nan 1*2 0.8346491 0.22603612 0.11795166 -0.9984682
//=   -0.9967751 0.21132271 0.14722605 2.4084244
//= arithmetic_out[frcp_rz]@flushing: inf -inf 1 -0.39999998 2.9999998 inf 0*2 -0 nan 1*2 0.834649 0.2260361 0.11795166
//=   -0.9984682 -0.9967751 0.21132271 0.14722604 2.4084241
//= arithmetic_out[frcp_ru]@flushing: inf -inf 1 -0.39999998 3 inf 0*2 -0 nan 1*2 0.8346491 0.22603612 0.11795167
//=   -0.9984682 -0.9967751 0.21132272 0.14722605 2.4084244
//= arithmetic_out[frcp_rd]@flushing: inf -inf 1 -0.4 2.9999998 inf 0*2 -0 nan 1*2 0.834649 0.2260361 0.11795166
//=   -0.9984683 -0.99677515 0.21132271 0.14722604 2.4084241
//= arithmetic_out[fsqrt_rn]@flushing: 0 -0 1 nan 0.57735026 0 1.8446743e19 inf nan*2 1*2 1.0945814 2.1033478 2.911709
//=   nan*2 2.1753387 2.6061995 0.64436734
//= arithmetic_out[fsqrt_rz]@flushing: 0 -0 1 nan 0.57735026 0 1.8446743e19 inf nan*2 1*2 1.0945812 2.1033475 2.9117088
//=   nan*2 2.1753387 2.6061995 0.6443673
//= arithmetic_out[fsqrt_ru]@flushing: 0 -0 1 nan 0.5773503 0 1.8446744e19 inf nan*2 1*2 1.0945814 2.1033478 2.911709
//=   nan*2 2.175339 2.6061997 0.64436734
//= arithmetic_out[fsqrt_rd]@flushing: 0 -0 1 nan 0.57735026 0 1.8446743e19 inf nan*2 1*2 1.0945812 2.1033475 2.9117088
//=   nan*2 2.1753387 2.6061995 0.6443673
//= arithmetic_out[fmaf_rn]@flushing: 0*3 -10 1.3333334 0 inf*2 -inf nan 1*2 3.1647015 24.264683 23.072887 -5.7864084
//=   2.3991406 -8.332276 34.46649 2.202092
//= arithmetic_out[fmaf_rz]@flushing: 0*3 -10 1.3333334 0 3.4028235e38 inf -inf nan 1*2 3.1647015 24.26468 23.072887
//=   -5.786408 2.3991406 -8.332275 34.466488 2.202092
//= arithmetic_out[fmaf_ru]@flushing: 0*3 -10 1.3333334 0 inf*2 -inf nan 1 1.0000001 3.1647017 24.264683 23.07289
//=   -5.786408 2.3991408 -8.332275 34.46649 2.2020922
//= arithmetic_out[fmaf_rd]@flushing: -0*3 -10 1.3333334 0 3.4028235e38 inf -inf nan 1*2 3.1647015 24.26468 23.072887
//=   -5.7864084 2.3991406 -8.332276 34.466488 2.202092
//= convert_word[float2int_ru]@flushing: 0*2 1 0xfffffffe 1 0 0x7fffffff*2 0x80000000 0 1 0 2 3 0x7fffffff 0x80000000
//=   0x7fffffff 0
//= convert_word[float2int_rd]@flushing: 0*2 1 0xfffffffd 0*2 0x7fffffff*2 0x80000000 0*2 0xffffffff 1 2 0x7fffffff
//=   0x80000000 0x7fffffff 0
//= convert_word[float2uint_ru]@flushing: 0*2 1 0 1 0 0xffffffff*2 0*2 1 0 2 3 0xb2d05e00 0 0xffffffff 0
//= convert_wide[float2ll_ru]@flushing: 0*2 1 0xfffffffffffffffe 1 0 0x7fffffffffffffff*2 0x8000000000000000*2 1 0 2 3
//=   0xb2d05e00 0xffffffff4d2fa200 0x7fffffffffffffff 0
//= convert_wide[float2ll_rd]@flushing: 0*2 1 0xfffffffffffffffd 0*2 0x7fffffffffffffff*2 0x8000000000000000*2 0
//=   0xffffffffffffffff 1 2 0xb2d05e00 0xffffffff4d2fa200 0x7fffffffffffffff 0
//= convert_wide[float2ull_ru]@flushing: 0*2 1 0 1 0 0xffffffffffffffff*2 0 0x8000000000000000 1 0 2 3 0xb2d05e00 0
//=   0x8ac7230000000000 0
