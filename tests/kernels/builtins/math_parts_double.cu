// The exact functions that take a double apart or put one together.
#include "rows.cuh"

//@ buffer scaled_x f64 = -0 1 -2.5 0.3333333 inf nan
//@ buffer scaled_n i32 = 0 1 -3 7 -1060 2147483647 -2147483648
//@ cross scaled_x scaled_n
//@ buffer scaled_out f64[ldexp scalbn scalbln pow][#scaled_x]
//@ launch scaled<<<1, #scaled_x>>>(scaled_x, scaled_n, scaled_out)
//@ expect scaled_out[ldexp scalbn scalbln] nan
//@ expect scaled_out[pow] ulps=4
__global__ void scaled(const double* xs, const int* ns, double* out_rows) {
    double x = xs[column()];
    int n = ns[column()];
    Rows<double> out(out_rows);
    out(ldexp(x, n));
    out(scalbn(x, n));
    out(scalbln(x, n * 3L));
    out(pow(x, n));
}

//@ buffer parts_x f64 = edges 2.5 -7.25 1e10 -1e19 1e19 0.49999999
//@ buffer parts_out f64[frexp modf whole abs fma][#parts_x]
//@ buffer parts_number i64[exponent ilogb lrint llrint lround llround][#parts_x]
//@ buffer parts_flag i32[isnan isinf isfinite signbit][#parts_x]
//@ launch parts<<<1, #parts_x>>>(parts_x, parts_out, parts_number, parts_flag)
//@ expect parts_out nan
//@ expect parts_number
//@ expect parts_flag
__global__ void parts(const double* xs, double* out_rows, long long* number_rows, int* flag_rows) {
    double x = xs[column()];
    int exponent;
    double whole;
    Rows<double> out(out_rows);
    out(frexp(x, &exponent));
    out(modf(x, &whole));
    out(whole);
    out(abs(x));
    out(fma(x, x, -x));
    Rows<long long> number(number_rows);
    number(exponent);
    number(ilogb(x));
    number(lrint(x));
    number(llrint(x));
    number(lround(x));
    number(llround(x));
    Rows<int> flag(flag_rows);
    flag(column() & 1 ? isnan(x) : __isnan(x));
    flag(column() & 1 ? isinf(x) : __isinf(x));
    flag(column() & 1 ? isfinite(x) : __finite(x));
    flag(column() & 1 ? signbit(x) : __signbit(x));
}

//@ buffer tagged_n i32 = 0..6
//@ buffer tagged_out b64[nan][#tagged_n]
//@ launch tagged<<<1, #tagged_n>>>(tagged_n, tagged_out)
//@ expect tagged_out
__global__ void tagged(const int* ns, unsigned long long* out_rows) {
    int n = ns[column()];
    const char* tags[] = {"", "12", "0x1F", "017", "junk", "0xffffffffffffffff"};
    Rows<unsigned long long> out(out_rows);
    out(__double_as_longlong(nan(tags[n])));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= scaled_out[ldexp]: -0*7 1 2 0.125 128 8.095e-320 inf 0 -2.5 -5 -0.3125 -320 -2.0237e-319 -inf -0 0.3333333 0.6666666
//=   0.0416666625 42.6666624 2.698e-320 inf 0 inf*7 nan*7
//= scaled_out[scalbn]: -0*7 1 2 0.125 128 8.095e-320 inf 0 -2.5 -5 -0.3125 -320 -2.0237e-319 -inf -0 0.3333333
//=   0.6666666 0.0416666625 42.6666624 2.698e-320 inf 0 inf*7 nan*7
//= scaled_out[scalbln]: -0*7 1 8 0.001953125 2097152 0 inf 0 -2.5 -20 -0.0048828125 -5242880 -0 -inf -0 0.3333333
//=   2.6666664 6.510416015625e-4 699050.5967616 0 inf 0 inf*7 nan*7
//= scaled_out[pow]: 1 -0 -inf -0 inf -0 inf 1*8 -2.5 -0.064 -610.3515625 0 -inf 0 1 0.3333333 27.00000810000162
//=   4.572470507545542e-4 inf 0 inf 1 inf 0 inf 0 inf 0 1 nan*6
//= parts_out[frexp]: 0 -0 0.5 -0.625 0.6666666666666666 0.9999999999999998 0.9999999999999999 inf -inf nan -0.5 0.5
//=   -0.5 0.75 0.5 0.75 0.787109375 0.9999999999999999 0.5000000000000001*2 0.5 -0.5 0.5 -0.9999999999999999 0.625
//=   -0.90625 0.5820766091346741 -0.5421010862427522 0.5421010862427522 0.99999998
//= parts_out[modf]: 0 -0 0 -0.5 0.3333333333333333 2.225073858507201e-308 0*2 -0 nan -0 0.5 -0.5 0.5 0*2 0.75
//=   0.9999999999999999 2.220446049250313e-16 0 5e-324 -5e-324 2.2250738585072014e-308 -0 0.5 -0.25 0 -0 0 0.49999999
//= parts_out[whole]: 0 -0 1 -2 0*2 1.7976931348623157e308 inf -inf nan -1 0 -0 1 2 3 100 0 1 4503599627370497 0 -0 0
//=   -1.7976931348623157e308 2 -7 1e10 -1e19 1e19 0
//= parts_out[abs]: 0*2 1 2.5 0.3333333333333333 2.225073858507201e-308 1.7976931348623157e308 inf*2 nan 1 0.5*2 1.5 2 3
//=   100.75 0.9999999999999999 1.0000000000000002 4503599627370497 5e-324*2 2.2250738585072014e-308
//=   1.7976931348623157e308 2.5 7.25 1e10 1e19*2 0.49999999
//= parts_out[fma]: 0*3 8.75 -0.2222222222222222 -2.225073858507201e-308 inf nan inf nan 2 -0.25 0.75*2 2 6 10049.8125
//=   -1.1102230246251564e-16 2.2204460492503136e-16 2.0282409603651675e31 -5e-324 5e-324 -2.2250738585072014e-308 inf
//=   3.75 59.8125 9.999999999e19 1e38*2 -0.2499999999999999
//= parts_number[exponent]: 0*2 1 2 -1 -1022 1024 0*3 1 0*2 1 2*2 7 0 1 53 -1073*2 -1021 1024 2 3 34 64*2 -1
//= parts_number[ilogb]: -2147483648*2 0 1 -2 -1023 1023 2147483647*2 -2147483648 0 -1*2 0 1*2 6 -1 0 52 -1074*2 -1022
//=   1023 1 2 33 63*2 -2
//= parts_number[lrint]: 0*2 1 -2 0*2 9223372036854775807*2 -9223372036854775808*2 -1 0*2 2*2 3 101 1*2 4503599627370497
//=   0*3 -9223372036854775808 2 -7 10000000000 -9223372036854775808 9223372036854775807 0
//= parts_number[llrint]: 0*2 1 -2 0*2 9223372036854775807*2 -9223372036854775808*2 -1 0*2 2*2 3 101 1*2
//=   4503599627370497 0*3 -9223372036854775808 2 -7 10000000000 -9223372036854775808 9223372036854775807 0
//= parts_number[lround]: 0*2 1 -3 0*2 9223372036854775807*2 -9223372036854775808*2 -1 1 -1 2*2 3 101 1*2
//=   4503599627370497 0*3 -9223372036854775808 3 -7 10000000000 -9223372036854775808 9223372036854775807 0
//= parts_number[llround]: 0*2 1 -3 0*2 9223372036854775807*2 -9223372036854775808*2 -1 1 -1 2*2 3 101 1*2
//=   4503599627370497 0*3 -9223372036854775808 3 -7 10000000000 -9223372036854775808 9223372036854775807 0
//= parts_flag[isnan]: 0*9 1 0*20
//= parts_flag[isinf]: 0*7 1*2 0*21
//= parts_flag[isfinite]: 1*7 0*3 1*20
//= parts_flag[signbit]: 0 1 0 1 0*4 1 0 1 0 1 0*8 1 0 1 0 1 0 1 0*2
//= tagged_out[nan]: 0x7ff8000000000000 0x7ff800000000000c 0x7ff800000000001f 0x7ff800000000000f 0x7ff8000000000000
//=   0x7fffffffffffffff
