// Conversions from integers in each rounding, and from their bits.
#include "rows.cuh"

//@ buffer convert_x i64 = edges
//@ buffer convert_single f32[int2float_rn int2float_rz int2float_ru int2float_rd uint2float_rn uint2float_rz
//@   uint2float_ru uint2float_rd ll2float_rn ll2float_rz ll2float_ru ll2float_rd ull2float_rn ull2float_rz ull2float_ru
//@   ull2float_rd int_as_float uint_as_float][#convert_x]
//@ buffer convert_wide f64[ll2double_rn ll2double_rz ll2double_ru ll2double_rd ull2double_rn ull2double_rz
//@   ull2double_ru ull2double_rd int2double_rn uint2double_rn longlong_as_double hiloint2double int2double uint2double
//@   ll2double ull2double float2double][#convert_x]
//@ launch convert<<<1, #convert_x>>>(convert_x, convert_single, convert_wide)
//@ expect convert_single nan
//@ expect convert_wide nan
__global__ void convert(const long long* xs, float* single_rows, double* wide_rows) {
    long long x = xs[column()];
    Rows<float> single(single_rows);
    single(__int2float_rn(x));
    single(__int2float_rz(x));
    single(__int2float_ru(x));
    single(__int2float_rd(x));
    single(__uint2float_rn(x));
    single(__uint2float_rz(x));
    single(__uint2float_ru(x));
    single(__uint2float_rd(x));
    single(__ll2float_rn(x));
    single(__ll2float_rz(x));
    single(__ll2float_ru(x));
    single(__ll2float_rd(x));
    single(__ull2float_rn(x));
    single(__ull2float_rz(x));
    single(__ull2float_ru(x));
    single(__ull2float_rd(x));
    single(__int_as_float(x));
    single(__uint_as_float(x));
    Rows<double> wide(wide_rows);
    wide(__ll2double_rn(x));
    wide(__ll2double_rz(x));
    wide(__ll2double_ru(x));
    wide(__ll2double_rd(x));
    wide(__ull2double_rn(x));
    wide(__ull2double_rz(x));
    wide(__ull2double_ru(x));
    wide(__ull2double_rd(x));
    wide(__int2double_rn(x));
    wide(__uint2double_rn(x));
    wide(__longlong_as_double(x));
    wide(__hiloint2double(x, x >> 32));
    wide(int2double(x));
    wide(uint2double(x));
    wide(ll2double(x));
    wide(ull2double(x, cudaRoundZero));
    wide(float2double(__ll2float_rn(x)));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= convert_single[int2float_rn]: 0 1 7 -1 0 -3 -1 -1698898200 2 63 64 65 0 1 1431655800 1698898200
//= convert_single[int2float_rz]: 0 1 7 -1 0 -3 -1 -1698898200 2 63 64 65 0 1 1431655700 1698898200
//= convert_single[int2float_ru]: 0 1 7 -1 0 -3 -1 -1698898200 2 63 64 65 0 1 1431655800 1698898300
//= convert_single[int2float_rd]: 0 1 7 -1 0 -3 -1 -1698898300 2 63 64 65 0 1 1431655700 1698898200
//= convert_single[uint2float_rn]: 0 1 7 4294967300 0 4294967300*2 2596069000 2 63 64 65 0 1 1431655800 1698898200
//= convert_single[uint2float_rz]: 0 1 7 4294967000 0 4294967000*2 2596068900 2 63 64 65 0 1 1431655700 1698898200
//= convert_single[uint2float_ru]: 0 1 7 4294967300 0 4294967300*2 2596069000 2 63 64 65 0 1 1431655800 1698898300
//= convert_single[uint2float_rd]: 0 1 7 4294967000 0 4294967000*2 2596068900 2 63 64 65 0 1 1431655700 1698898200
//= convert_single[ll2float_rn]: 0 1 7 9.223372e18 -9.223372e18 -3 -1 1.3117685e18 2 63 64 65 4294967300 -9.223372e18
//=   6.148915e18 -1.3117685e18
//= convert_single[ll2float_rz]: 0 1 7 9.2233715e18 -9.223372e18 -3 -1 1.3117684e18 2 63 64 65 4294967300 -9.2233715e18
//=   6.1489143e18 -1.3117684e18
//= convert_single[ll2float_ru]: 0 1 7 9.223372e18 -9.223372e18 -3 -1 1.3117685e18 2 63 64 65 4294967300 -9.2233715e18
//=   6.148915e18 -1.3117684e18
//= convert_single[ll2float_rd]: 0 1 7 9.2233715e18 -9.223372e18 -3 -1 1.3117684e18 2 63 64 65 4294967300 -9.223372e18
//=   6.1489143e18 -1.3117685e18
//= convert_single[ull2float_rn]: 0 1 7 9.223372e18*2 1.8446744e19*2 1.3117685e18 2 63 64 65 4294967300 9.223372e18
//=   6.148915e18 1.7134976e19
//= convert_single[ull2float_rz]: 0 1 7 9.2233715e18 9.223372e18 1.8446743e19*2 1.3117684e18 2 63 64 65 4294967300
//=   9.223372e18 6.1489143e18 1.7134975e19
//= convert_single[ull2float_ru]: 0 1 7 9.223372e18*2 1.8446744e19*2 1.3117685e18 2 63 64 65 4294967300 9.223373e18
//=   6.148915e18 1.7134976e19
//= convert_single[ull2float_rd]: 0 1 7 9.2233715e18 9.223372e18 1.8446743e19*2 1.3117684e18 2 63 64 65 4294967300
//=   9.223372e18 6.1489143e18 1.7134975e19
//= convert_single[int_as_float]: 0 1e-45 1e-44 nan 0 nan*2 -7.811519e-23 3e-45 8.8e-44 9e-44 9.1e-44 0 1e-45
//=   1.4660155e13 5.759193e22
//= convert_single[uint_as_float]: 0 1e-45 1e-44 nan 0 nan*2 -7.811519e-23 3e-45 8.8e-44 9e-44 9.1e-44 0 1e-45
//=   1.4660155e13 5.759193e22
//= convert_wide[ll2double_rn]: 0 1 7 9223372036854776000 -9223372036854776000 -3 -1 1311768467463790300 2 63 64 65
//=   4294967296 -9223372036854776000 6148914691236517000 -1311768467463790300
//= convert_wide[ll2double_rz]: 0 1 7 9223372036854775000 -9223372036854776000 -3 -1 1311768467463790000 2 63 64 65
//=   4294967296 -9223372036854775000 6148914691236517000 -1311768467463790000
//= convert_wide[ll2double_ru]: 0 1 7 9223372036854776000 -9223372036854776000 -3 -1 1311768467463790300 2 63 64 65
//=   4294967296 -9223372036854775000 6148914691236518000 -1311768467463790000
//= convert_wide[ll2double_rd]: 0 1 7 9223372036854775000 -9223372036854776000 -3 -1 1311768467463790000 2 63 64 65
//=   4294967296 -9223372036854776000 6148914691236517000 -1311768467463790300
//= convert_wide[ull2double_rn]: 0 1 7 9223372036854776000*2 18446744073709552000*2 1311768467463790300 2 63 64 65
//=   4294967296 9223372036854776000 6148914691236517000 17134975606245760000
//= convert_wide[ull2double_rz]: 0 1 7 9223372036854775000 9223372036854776000 18446744073709550000*2
//=   1311768467463790000 2 63 64 65 4294967296 9223372036854776000 6148914691236517000 17134975606245760000
//= convert_wide[ull2double_ru]: 0 1 7 9223372036854776000*2 18446744073709552000*2 1311768467463790300 2 63 64 65
//=   4294967296 9223372036854778000 6148914691236518000 17134975606245763000
//= convert_wide[ull2double_rd]: 0 1 7 9223372036854775000 9223372036854776000 18446744073709550000*2
//=   1311768467463790000 2 63 64 65 4294967296 9223372036854776000 6148914691236517000 17134975606245760000
//= convert_wide[int2double_rn]: 0 1 7 -1 0 -3 -1 -1698898186 2 63 64 65 0 1 1431655765 1698898185
//= convert_wide[uint2double_rn]: 0 1 7 4294967295 0 4294967293 4294967295 2596069110 2 63 64 65 0 1 1431655765
//=   1698898185
//= convert_wide[longlong_as_double]: 0 5e-324 3.5e-323 nan -0 nan*2 5.626349274901204e-221 1e-323 3.1e-322 3.16e-322
//=   3.2e-322 2.121995791e-314 -5e-324 1.1945305291614955e103 -7.81185016844443e220
//= convert_wide[hiloint2double]: 0 2.121995791e-314 1.4853970537e-313 nan 1.0609978955e-314 nan*2
//=   -6.957665724571433e-180 4.243991582e-314 1.33685734831e-312 1.35807730622e-312 1.379297264127e-312 5e-324
//=   3.1829936864e-314 1.1945305291614955e103 6.201275231512121e179
//= convert_wide[int2double]: 0 1 7 -1 0 -3 -1 -1698898186 2 63 64 65 0 1 1431655765 1698898185
//= convert_wide[uint2double]: 0 1 7 4294967295 0 4294967293 4294967295 2596069110 2 63 64 65 0 1 1431655765 1698898185
//= convert_wide[ll2double]: 0 1 7 9223372036854776000 -9223372036854776000 -3 -1 1311768467463790300 2 63 64 65
//=   4294967296 -9223372036854776000 6148914691236517000 -1311768467463790300
//= convert_wide[ull2double]: 0 1 7 9223372036854775000 9223372036854776000 18446744073709550000*2 1311768467463790000 2
//=   63 64 65 4294967296 9223372036854776000 6148914691236517000 17134975606245760000
//= convert_wide[float2double]: 0 1 7 9223372036854776000 -9223372036854776000 -3 -1 1311768499227459600 2 63 64 65
//=   4294967296 -9223372036854776000 6148914874488455000 -1311768499227459600
