// The exact functions that take a float apart or put one together.
//@ options@plain
//@ options@flushing -ftz=true
#include "rows.cuh"

//@ buffer scaled_x f32 = -0 1 -2.5 0.3333333 inf nan
//@ buffer scaled_n i32 = 0 1 -3 7 -140 2147483647 -2147483648
//@ cross scaled_x scaled_n
//@ buffer scaled_out f32[ldexpf scalbnf scalblnf pow][#scaled_x]
//@ launch scaled<<<1, #scaled_x>>>(scaled_x, scaled_n, scaled_out)
//@ expect scaled_out[ldexpf scalbnf scalblnf] nan
//@ expect scaled_out[pow] ulps=4
__global__ void scaled(const float* xs, const int* ns, float* out_rows) {
    float x = xs[column()];
    int n = ns[column()];
    Rows<float> out(out_rows);
    out(EITHER(ldexpf, ldexp, x, n));
    out(EITHER(scalbnf, scalbn, x, n));
    out(EITHER(scalblnf, scalbln, x, n * 3L));
    out(pow(x, n));
}

//@ buffer parts_x f32 = edges 2.5 -7.25 1e10 -1e19 1e19 0.49999999
//@ buffer parts_out f32[frexpf modff whole abs fmaf][#parts_x]
//@ buffer parts_number i64[exponent ilogbf lrintf llrintf lroundf llroundf][#parts_x]
//@ buffer parts_flag i32[isnan isinf isfinite signbit][#parts_x]
//@ launch parts<<<1, #parts_x>>>(parts_x, parts_out, parts_number, parts_flag)
//@ expect parts_out nan
//@ expect parts_number
//@ expect parts_flag
__global__ void parts(const float* xs, float* out_rows, long long* number_rows, int* flag_rows) {
    float x = xs[column()];
    int exponent;
    float whole;
    Rows<float> out(out_rows);
    out(EITHER(frexpf, frexp, x, &exponent));
    out(EITHER(modff, modf, x, &whole));
    out(whole);
    out(abs(x));
    out(EITHER(fmaf, fma, x, x, -x));
    Rows<long long> number(number_rows);
    number(exponent);
    number(EITHER(ilogbf, ilogb, x));
    number(EITHER(lrintf, lrint, x));
    number(EITHER(llrintf, llrint, x));
    number(EITHER(lroundf, lround, x));
    number(EITHER(llroundf, llround, x));
    Rows<int> flag(flag_rows);
    flag(column() & 1 ? isnan(x) : __isnanf(x));
    flag(column() & 1 ? isinf(x) : __isinff(x));
    flag(column() & 1 ? isfinite(x) : __finitef(x));
    flag(column() & 1 ? signbit(x) : __signbitf(x));
}

//@ buffer tagged_n i32 = 0..6
//@ buffer tagged_out b32[nan][#tagged_n]
//@ launch tagged<<<1, #tagged_n>>>(tagged_n, tagged_out)
//@ expect tagged_out
__global__ void tagged(const int* ns, unsigned* out_rows) {
    int n = ns[column()];
    const char* tags[] = {"", "12", "0x1F", "017", "junk", "0xffffffffffffffff"};
    Rows<unsigned> out(out_rows);
    out(__float_as_uint(nanf(tags[n])));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= scaled_out[ldexpf]: -0*7 1 2 0.125 128 7.17e-43 inf 0 -2.5 -5 -0.3125 -320 -1.794e-42 -inf -0 0.3333333 0.6666666
//=   0.041666664 42.666664 2.4e-43 inf 0 inf*7 nan*7
//= scaled_out[scalbnf]: -0*7 1 2 0.125 128 7.17e-43 inf 0 -2.5 -5 -0.3125 -320 -1.794e-42 -inf -0 0.3333333 0.6666666
//=   0.041666664 42.666664 2.4e-43 inf 0 inf*7 nan*7
//= scaled_out[scalblnf]: -0*7 1 8 0.001953125 2097152 0 inf 0 -2.5 -20 -0.0048828125 -5242880 -0 -inf -0 0.3333333
//=   2.6666665 6.510416e-4 699050.6 0 inf 0 inf*7 nan*7
//= scaled_out[pow]: 1 -0 -inf -0 inf -0 inf 1*8 -2.5 -0.064 -610.35156 0 -inf 0 1 0.3333333 27.000006 4.572472e-4 inf 0
//=   inf 1 inf 0 inf 0 inf 0 1 nan*6
//= parts_out[frexpf]: 0 -0 0.5 -0.625 0.6666667 0.9999999 0.99999994 inf -inf nan -0.5 0.5 -0.5 0.75 0.5 0.75 0.7871094
//=   0.99999994 0.50000006*2 0.5 -0.5 0.5 -0.99999994 0.625 -0.90625 0.5820766 -0.5421011 0.5421011 0.5
//= parts_out[modff]: 0 -0 0 -0.5 0.33333334 1.1754942e-38 0*2 -0 nan -0 0.5 -0.5 0.5 0*2 0.75 0.99999994 1.1920929e-7 0
//=   1e-45 -1e-45 1.1754944e-38 -0 0.5 -0.25 0 -0 0 0.5
//= parts_out[whole]: 0 -0 1 -2 0*2 3.4028235e38 inf -inf nan -1 0 -0 1 2 3 100 0 1 8388609 0 -0 0 -3.4028235e38 2 -7
//=   1e10 -1e19 1e19 0
//= parts_out[abs]: 0*2 1 2.5 0.33333334 1.1754942e-38 3.4028235e38 inf*2 nan 1 0.5*2 1.5 2 3 100.75 0.99999994
//=   1.0000001 8388609 1e-45*2 1.1754944e-38 3.4028235e38 2.5 7.25 1e10 1e19*2 0.5
//= parts_out[fmaf]: 0*3 8.75 -0.22222222 -1.1754942e-38 inf nan inf nan 2 -0.25 0.75*2 2 6 10049.8125 -5.960464e-8
//=   1.192093e-7 7.036875e13 -1e-45 1e-45 -1.1754944e-38 inf 3.75 59.8125 1e20 1e38*2 -0.25
//= parts_number[exponent]: 0*2 1 2 -1 -126 128 0*3 1 0*2 1 2*2 7 0 1 24 -148*2 -125 128 2 3 34 64*2 0
//= parts_number[ilogbf]: -2147483648*2 0 1 -2 -127 127 2147483647*2 -2147483648 0 -1*2 0 1*2 6 -1 0 23 -149*2 -126 127
//=   1 2 33 63*2 -1
//= parts_number[lrintf]: 0*2 1 -2 0*2 9223372036854775807*2 -9223372036854775808*2 -1 0*2 2*2 3 101 1*2 8388609 0*3
//=   -9223372036854775808 2 -7 10000000000 -9223372036854775808 9223372036854775807 0
//= parts_number[llrintf]: 0*2 1 -2 0*2 9223372036854775807*2 -9223372036854775808*2 -1 0*2 2*2 3 101 1*2 8388609 0*3
//=   -9223372036854775808 2 -7 10000000000 -9223372036854775808 9223372036854775807 0
//= parts_number[lroundf]: 0*2 1 -3 0*2 9223372036854775807*2 -9223372036854775808*2 -1 1 -1 2*2 3 101 1*2 8388609 0*3
//=   -9223372036854775808 3 -7 10000000000 -9223372036854775808 9223372036854775807 1
//= parts_number[llroundf]: 0*2 1 -3 0*2 9223372036854775807*2 -9223372036854775808*2 -1 1 -1 2*2 3 101 1*2 8388609 0*3
//=   -9223372036854775808 3 -7 10000000000 -9223372036854775808 9223372036854775807 1
//= parts_flag[isnan]: 0*9 1 0*20
//= parts_flag[isinf]: 0*7 1*2 0*21
//= parts_flag[isfinite]: 1*7 0*3 1*20
//= parts_flag[signbit]: 0 1 0 1 0*4 1 0 1 0 1 0*8 1 0 1 0 1 0 1 0*2
//= tagged_out[nan]: 0x7fc00000 0x7fc0000c 0x7fc0001f 0x7fc0000f 0x7fc00000 0x7fffffff
//= scaled_out[ldexpf]@flushing: -0*7 1 2 0.125 128 0 inf 0 -2.5 -5 -0.3125 -320 -0 -inf -0 0.3333333 0.6666666
//=   0.041666664 42.666664 0 inf 0 inf*7 nan*7
//= scaled_out[scalbnf]@flushing: -0*7 1 2 0.125 128 0 inf 0 -2.5 -5 -0.3125 -320 -0 -inf -0 0.3333333 0.6666666
//=   0.041666664 42.666664 0 inf 0 inf*7 nan*7
//= parts_out[frexpf]@flushing: 0 -0 0.5 -0.625 0.6666667 0 0.99999994 inf -inf nan -0.5 0.5 -0.5 0.75 0.5 0.75
//=   0.7871094 0.99999994 0.50000006*2 0 -0 0.5 -0.99999994 0.625 -0.90625 0.5820766 -0.5421011 0.5421011 0.5
//= parts_out[modff]@flushing: 0 -0 0 -0.5 0.33333334 0*3 -0 nan -0 0.5 -0.5 0.5 0*2 0.75 0.99999994 1.1920929e-7 0*2 -0
//=   1.1754944e-38 -0 0.5 -0.25 0 -0 0 0.5
//= parts_out[abs]@flushing: 0*2 1 2.5 0.33333334 0 3.4028235e38 inf*2 nan 1 0.5*2 1.5 2 3 100.75 0.99999994 1.0000001
//=   8388609 0*2 1.1754944e-38 3.4028235e38 2.5 7.25 1e10 1e19*2 0.5
//= parts_out[fmaf]@flushing: 0*3 8.75 -0.22222222 0 inf nan inf nan 2 -0.25 0.75*2 2 6 10049.8125 -5.960464e-8
//=   1.192093e-7 7.036875e13 0*2 -1.1754944e-38 inf 3.75 59.8125 1e20 1e38*2 -0.25
//= parts_number[exponent]@flushing: 0*2 1 2 -1 0 128 0*3 1 0*2 1 2*2 7 0 1 24 0*2 -125 128 2 3 34 64*2 0
//= parts_number[ilogbf]@flushing: -2147483648*2 0 1 -2 -2147483648 127 2147483647*2 -2147483648 0 -1*2 0 1*2 6 -1 0 23
//=   -2147483648*2 -126 127 1 2 33 63*2 -1
