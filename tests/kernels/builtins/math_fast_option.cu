// --use_fast_math takes the intrinsics, as powf of a negative number shows, and keeps NaN and infinity.
//@ options --use_fast_math
#include "rows.cuh"

//@ buffer fast_x f32 = 0 -0 1 1e-40 inf -inf nan 2 3 random(1, -3, 3)*15
//@ buffer fast_y f32 = 1 2 0 3e-40 2 inf 1 2e38 -inf random(2, -3, 3)*15
//@ buffer fast_out f32[sinf cosf tanf tanhf expf exp10f logf log2f log10f powf fdividef sine cosine sqrtf overload
//@   expm1f fmaxf isnan][#fast_x]
//@ launch fast<<<1, #fast_x>>>(fast_x, fast_y, fast_out)
//@ expect fast_out[sinf cosf sine cosine] abs=1e-5
//@ expect fast_out[tanf] rel=1e-4 abs=1e-6
//@ expect fast_out[tanhf] rel=5e-4
//@ expect fast_out[expf] ulps=8
//@ expect fast_out[exp10f] ulps=16
//@ expect fast_out[logf] ulps=3 abs=4e-7
//@ expect fast_out[log2f] ulps=2 abs=3e-7
//@ expect fast_out[log10f] ulps=3 abs=2e-7
//@ expect fast_out[powf overload] rel=1e-5
//@ expect fast_out[fdividef sqrtf expm1f] ulps=2
//@ expect fast_out[fmaxf isnan] nan
__global__ void fast(const float* xs, const float* ys, float* out_rows) {
    float x = xs[column()];
    float y = ys[column()];
    float sine, cosine;
    sincosf(x, &sine, &cosine);
    Rows<float> out(out_rows);
    out(sinf(x));
    out(cosf(x));
    out(tanf(x));
    out(tanhf(x));
    out(expf(x));
    out(exp10f(x));
    out(logf(x));
    out(log2f(x));
    out(log10f(x));
    out(powf(x, y));
    out(fdividef(x, y));
    out(sine);
    out(cosine);
    out(sqrtf(x));
    out(pow(x, 2.0f));
    out(expm1f(x * 100));
    out(fmaxf(x, y));
    out(isnan(x));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= fast_out[sinf]: 0 -0 0.8414709 0 nan*3 0.90929735 0.14111994 0.38883755 0.99538535 0.31036428 -0.32767764
//=   -0.32821345 0.9999785 0.7691438 0.1379615 -0.9599847 0.98139805 -0.54395807 0.59118074 -0.26709044 0.17949566
//=   -0.3748245
//= fast_out[cosf]: 1*2 0.54030234 1 nan*3 -0.41614676 -0.98999244 0.92130625 0.09595789 -0.9506176 0.9447895 0.94460356
//=   -0.006569824 -0.63907546 0.9904375 0.2800521 -0.19198388 0.8391123 0.80653894 0.9636714 0.9837587 0.92709565
//= fast_out[sine]: 0 -0 0.8414709 0 nan*3 0.90929735 0.14111994 0.38883755 0.99538535 0.31036428 -0.32767764
//=   -0.32821345 0.9999785 0.7691438 0.1379615 -0.9599847 0.98139805 -0.54395807 0.59118074 -0.26709044 0.17949566
//=   -0.3748245
//= fast_out[cosine]: 1*2 0.54030234 1 nan*3 -0.41614676 -0.98999244 0.92130625 0.09595789 -0.9506176 0.9447895
//=   0.94460356 -0.006569824 -0.63907546 0.9904375 0.2800521 -0.19198388 0.8391123 0.80653894 0.9636714 0.9837587
//=   0.92709565
//= fast_out[tanf]: 0 -0 1.5574075 0 nan*3 -2.18504 -0.14254649 0.4220503 10.373148 -0.326487 -0.34682605 -0.34746158
//=   -152.2078 -1.2035258 0.13929349 -3.427879 -5.1118774 -0.6482542 0.7329848 -0.27715924 0.18245906 -0.4042997
//= fast_out[tanhf]: 0 -0 0.761601 1e-40 1 -1 nan 0.9640293 0.9950551 0.3794102 0.9004741 0.9930042 -0.32197267
//=   -0.32248065 0.9181931 0.9786296 0.13752614 -0.8583192 0.9429441 -0.51912516 0.5597871 -0.26397315 0.17853943
//=   -0.36635688
//= fast_out[expf]: 1*2 2.7182817 1 inf 0 nan 7.389056 20.085535 1.4908843 4.3696833 16.878092 0.716165 0.715759
//=   4.8421865 9.622386 1.1484385 0.27611223 5.835615 0.5626222 1.8823524 0.76309514 1.1977849 0.68099004
//= fast_out[exp10f]: 1*2 10 1 inf 0 nan 99.99999 999.9999 2.5082421 29.832565 669.90985 0.46361265 0.46300766 37.78909
//=   183.69284 1.3753178 0.051647846 58.073727 0.26598248 4.2906413 0.53657126 1.515214 0.4128501
//= fast_out[logf]: -inf*2 0 -inf inf nan*2 0.6931472 1.0986123 -0.91786826 0.3884482 1.0388681 nan*2 0.45575657
//=   0.81717396 -1.9775848 nan 0.5675725 nan -0.45803982 nan -1.7121686 nan
//= fast_out[log2f]: -inf*2 0 -inf inf nan*2 1 1.5849625 -1.324204 0.5604123 1.4987698 nan*2 0.65751773 1.1789328
//=   -2.853052 nan 0.818834 nan -0.6608118 nan -2.4701371 nan
//= fast_out[log10f]: -inf*2 0 -inf inf nan*2 0.30103 0.47712126 -0.39862514 0.16870092 0.45117468 nan*2 0.19793257
//=   0.35489416 -0.85885423 nan 0.24649361 nan -0.19892418 nan -0.7435854 nan
//= fast_out[powf]: 0*2 1 nan inf nan*2 inf 0 0.60519713 1.7872721 1.8150846 nan*2 0.6574297 3.033817 0.05860749 nan
//=   2.1708775 nan 1.1863347 nan 3.6561818 nan
//= fast_out[overload]: 0*2 1 0 inf nan*2 4 9 0.15949598 2.1747124 7.986368 nan*2 2.4880846 5.1261144 0.019155417 nan
//=   3.1116247 nan 0.40008444 nan 0.03257086 nan
//= fast_out[fdividef]: 0 -0 inf nan inf nan*2 0 -0 0.729924 0.9864823 4.924845 -0.20963363 0.29581714 -1.7140324
//=   1.6670762 0.096480146 0.85903853 1.2916343 0.5971767 -1.6955754 -0.8076886 -0.23835026 -0.14822787
//= fast_out[sqrtf]: 0 -0 1 0 inf nan*2 1.4142135 1.7320508 0.6319568 1.2143683 1.6810759 nan*2 1.2559325 1.50469
//=   0.37202564 nan 1.328149 nan 0.79531264 nan 0.4248223 nan
//= fast_out[expm1f]: 0 -0 inf 0 inf -1 nan inf*2 2.2100088e17 inf*2 -1*2 inf*2 1025105.7 -1 inf -1 2.9518332e27 -1
//=   68847020 -1
//= fast_out[fmaxf]: 1 2 1 0 inf*2 1 2e38 3 0.5471384 1.4948981 2.8260164 1.5925149 -0.3344118 1.5773664 2.2640922
//=   1.4345239 -1.2869478 1.7639797 -0.575147 0.6325222 0.33474854 0.18047398 2.5920064
//= fast_out[isnan]: 0*6 1 0*17
