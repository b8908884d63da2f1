// Every atomic in each scope. A thread applies one to a cell of its own, in global or shared memory, and reports what
// it left there, or 99 if it did not return the old value.
//@ options -arch=sm_90
#include "rows.cuh"

template <class T> struct Cell {
    T start, *at;
    Rows<T> out;
    __device__ Cell(T* cells, T* out_rows) : start(cells[column()]), out(out_rows) {
        __shared__ T shared[32];
        at = column() & 1 ? &shared[column()] : &cells[column()];
        *at = start;
    }
    __device__ void operator()(T returned) {
        out(returned == start || start != start ? *at : T(99));
        *at = start;
    }
};

#define SCOPES(device, block, system, ...) \
    cell(column() % 3 == 0 ? device(cell.at, __VA_ARGS__) \
         : column() % 3 == 1 ? block(cell.at, __VA_ARGS__) : system(cell.at, __VA_ARGS__))

//@ buffer ints_cells i32 = few_edges 7 0 5 9
//@ buffer ints_x i32 = random(2)*4 1 3 0 2 7 0 9 5
//@ buffer ints_out i32[add sub exch min max and or xor cas][12]
//@ launch ints<<<1, 12>>>(ints_cells, ints_x, ints_out)
//@ expect ints_out
__global__ void ints(int* cells, const int* xs, int* out) {
    Cell<int> cell(cells, out);
    int x = xs[column()];
    SCOPES(atomicAdd, atomicAdd_block, atomicAdd_system, x);
    SCOPES(atomicSub, atomicSub_block, atomicSub_system, x);
    SCOPES(atomicExch, atomicExch_block, atomicExch_system, x);
    SCOPES(atomicMin, atomicMin_block, atomicMin_system, x);
    SCOPES(atomicMax, atomicMax_block, atomicMax_system, x);
    SCOPES(atomicAnd, atomicAnd_block, atomicAnd_system, x);
    SCOPES(atomicOr, atomicOr_block, atomicOr_system, x);
    SCOPES(atomicXor, atomicXor_block, atomicXor_system, x);
    SCOPES(atomicCAS, atomicCAS_block, atomicCAS_system, cell.start + column() / 6, x);
}

//@ buffer uints_cells u32 = few_edges 7 0 5 9
//@ buffer uints_x u32 = random(2)*4 1 3 0 2 7 0 9 5
//@ buffer uints_out u32[add sub exch min max and or xor cas inc dec][12]
//@ launch uints<<<1, 12>>>(uints_cells, uints_x, uints_out)
//@ expect uints_out
__global__ void uints(unsigned* cells, const unsigned* xs, unsigned* out) {
    Cell<unsigned> cell(cells, out);
    unsigned x = xs[column()];
    SCOPES(atomicAdd, atomicAdd_block, atomicAdd_system, x);
    SCOPES(atomicSub, atomicSub_block, atomicSub_system, x);
    SCOPES(atomicExch, atomicExch_block, atomicExch_system, x);
    SCOPES(atomicMin, atomicMin_block, atomicMin_system, x);
    SCOPES(atomicMax, atomicMax_block, atomicMax_system, x);
    SCOPES(atomicAnd, atomicAnd_block, atomicAnd_system, x);
    SCOPES(atomicOr, atomicOr_block, atomicOr_system, x);
    SCOPES(atomicXor, atomicXor_block, atomicXor_system, x);
    SCOPES(atomicCAS, atomicCAS_block, atomicCAS_system, cell.start + column() / 6, x);
    SCOPES(atomicInc, atomicInc_block, atomicInc_system, x);
    SCOPES(atomicDec, atomicDec_block, atomicDec_system, x);
}

//@ buffer longs_cells i64 = few_edges 7 0 5 9
//@ buffer longs_x i64 = random(2)*4 1 3 0 2 7 0 9 5
//@ buffer longs_out i64[min max and or xor][12]
//@ launch longs<<<1, 12>>>(longs_cells, longs_x, longs_out)
//@ expect longs_out
__global__ void longs(long long* cells, const long long* xs, long long* out) {
    Cell<long long> cell(cells, out);
    long long x = xs[column()];
    SCOPES(atomicMin, atomicMin_block, atomicMin_system, x);
    SCOPES(atomicMax, atomicMax_block, atomicMax_system, x);
    SCOPES(atomicAnd, atomicAnd_block, atomicAnd_system, x);
    SCOPES(atomicOr, atomicOr_block, atomicOr_system, x);
    SCOPES(atomicXor, atomicXor_block, atomicXor_system, x);
}

//@ buffer ulongs_cells u64 = few_edges 7 0 5 9
//@ buffer ulongs_x u64 = random(2)*4 1 3 0 2 7 0 9 5
//@ buffer ulongs_out u64[add exch min max and or xor cas][12]
//@ launch ulongs<<<1, 12>>>(ulongs_cells, ulongs_x, ulongs_out)
//@ expect ulongs_out
__global__ void ulongs(unsigned long long* cells, const unsigned long long* xs, unsigned long long* out) {
    Cell<unsigned long long> cell(cells, out);
    unsigned long long x = xs[column()];
    SCOPES(atomicAdd, atomicAdd_block, atomicAdd_system, x);
    SCOPES(atomicExch, atomicExch_block, atomicExch_system, x);
    SCOPES(atomicMin, atomicMin_block, atomicMin_system, x);
    SCOPES(atomicMax, atomicMax_block, atomicMax_system, x);
    SCOPES(atomicAnd, atomicAnd_block, atomicAnd_system, x);
    SCOPES(atomicOr, atomicOr_block, atomicOr_system, x);
    SCOPES(atomicXor, atomicXor_block, atomicXor_system, x);
    SCOPES(atomicCAS, atomicCAS_block, atomicCAS_system, cell.start + column() / 6, x);
}

//@ buffer floats_cells f32 = 0 -0 1 -2.5 inf inf nan 1e30 random(1, -9, 9)*4
//@ buffer floats_x f32 = -0 -0 -1 0.3 1 -inf 1 1 random(2, -9, 9)*4
//@ buffer floats_out f32[add exch][12]
//@ launch floats<<<1, 12>>>(floats_cells, floats_x, floats_out)
//@ expect floats_out nan
__global__ void floats(float* cells, const float* xs, float* out) {
    Cell<float> cell(cells, out);
    float x = xs[column()];
    SCOPES(atomicAdd, atomicAdd_block, atomicAdd_system, x);
    SCOPES(atomicExch, atomicExch_block, atomicExch_system, x);
}

//@ buffer doubles_cells f64 = 0 -0 1 -2.5 inf inf nan 1e30 random(1, -9, 9)*4
//@ buffer doubles_x f64 = -0 -0 -1 0.3 1 -inf 1 1 random(2, -9, 9)*4
//@ buffer doubles_out f64[add][12]
//@ launch doubles<<<1, 12>>>(doubles_cells, doubles_x, doubles_out)
//@ expect doubles_out nan
__global__ void doubles(double* cells, const double* xs, double* out) {
    Cell<double> cell(cells, out);
    double x = xs[column()];
    SCOPES(atomicAdd, atomicAdd_block, atomicAdd_system, x);
}

//@ buffer sums f32[8] = 0
//@ buffer halves u16 = 1 2 3 4
//@ launch contended<<<2, 64>>>(sums, halves)
//@ expect sums = 256 512 768 1024 256 -256 0 0
//@ expect halves = 1 130 3 4
__global__ void contended(float* sums, unsigned short* halves) {
    atomicAdd((float4*)sums, make_float4(1, 2, 3, 4));
    atomicAdd_system((float4*)sums, make_float4(1, 2, 3, 4));
    atomicAdd((float2*)sums + 2, make_float2(2, -2));
    unsigned short seen = 0, expected;
    do {
        expected = seen;
        seen = atomicCAS(halves + 1, expected, (unsigned short)(expected + 1));
    } while (seen != expected);
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= ints_out[add]: 201072194 -1575323 2076684986 1979966850 -2147483647 0 -1 -1698898184 14 0 14*2
//= ints_out[sub]: -201072194 1575325 -2076684972 -1979966852 2147483647 -6 -1 -1698898188 0*2 -4 4
//= ints_out[exch]: 201072194 -1575324 2076684979 -167516797 1 3 0 2 7 0 9 5
//= ints_out[min]: 0 -1575324 7 -167516797 -2147483648 -3 -1 -1698898186 7 0 5*2
//= ints_out[max]: 201072194 1 2076684979 2147483647 1 3 0 2 7 0 9*2
//= ints_out[and]: 0*2 3 1979966851 0 1 0 2 7 0 1*2
//= ints_out[or]: 201072194 -1575323 2076684983 -1 -2147483647 -1*2 -1698898186 7 0 13*2
//= ints_out[xor]: 201072194 -1575323 2076684980 -1979966852 -2147483647 -2 -1 -1698898188 0*2 12*2
//= ints_out[cas]: 201072194 -1575324 2076684979 -167516797 1 3 -1 -1698898186 7 0 5 9
//= uints_out[add]: 201072194 4293391973 2076684986 1979966850 2147483649 0 4294967295 2596069112 14 0 14*2
//= uints_out[sub]: 4093895102 1575325 2218282324 2315000444 2147483647 4294967290 4294967295 2596069108 0*2 4294967292
//=   4
//= uints_out[exch]: 201072194 4293391972 2076684979 4127450499 1 3 0 2 7 0 9 5
//= uints_out[min]: 0 1 7 2147483647 1 3 0 2 7 0 5*2
//= uints_out[max]: 201072194 4293391972 2076684979 4127450499 2147483648 4294967293 4294967295 2596069110 7 0 9*2
//= uints_out[and]: 0*2 3 1979966851 0 1 0 2 7 0 1*2
//= uints_out[or]: 201072194 4293391973 2076684983 4294967295 2147483649 4294967295*2 2596069110 7 0 13*2
//= uints_out[xor]: 201072194 4293391973 2076684980 2315000444 2147483649 4294967294 4294967295 2596069108 0*2 12*2
//= uints_out[cas]: 201072194 4293391972 2076684979 4127450499 1 3 4294967295 2596069110 7 0 5 9
//= uints_out[inc]: 1 2 8 2147483648 0*6 6 0
//= uints_out[dec]: 201072194 0 6 2147483646 1 3 0 2 6 0 4 5
//= longs_out[min]: -4627371582388691390 -4327252827158612380 7 -4812989353346996861 -9223372036854775808 -3 -1 2 7 0
//=   5*2
//= longs_out[max]: 0 1 6394052312532759219 9223372036854775807 1 3 0 1311768467463790326 7 0 9*2
//= longs_out[and]: 0*2 3 4410382683507778947 0 1 0 2 7 0 1*2
//= longs_out[or]: -4627371582388691390 -4327252827158612379 6394052312532759223 -1 -9223372036854775807 -1*2
//=   1311768467463790326 7 0 13*2
//= longs_out[xor]: -4627371582388691390 -4327252827158612379 6394052312532759220 -4410382683507778948
//=   -9223372036854775807 -2 -1 1311768467463790324 0*2 12*2
//= ulongs_out[add]: 13819372491320860226 14119491246550939237 6394052312532759226 4410382683507778946
//=   9223372036854775809 0 18446744073709551615 1311768467463790328 14 0 14*2
//= ulongs_out[exch]: 13819372491320860226 14119491246550939236 6394052312532759219 13633754720362554755 1 3 0 2 7 0 9 5
//= ulongs_out[min]: 0 1 7 9223372036854775807 1 3 0 2 7 0 5*2
//= ulongs_out[max]: 13819372491320860226 14119491246550939236 6394052312532759219 13633754720362554755
//=   9223372036854775808 18446744073709551613 18446744073709551615 1311768467463790326 7 0 9*2
//= ulongs_out[and]: 0*2 3 4410382683507778947 0 1 0 2 7 0 1*2
//= ulongs_out[or]: 13819372491320860226 14119491246550939237 6394052312532759223 18446744073709551615
//=   9223372036854775809 18446744073709551615*2 1311768467463790326 7 0 13*2
//= ulongs_out[xor]: 13819372491320860226 14119491246550939237 6394052312532759220 14036361390201772668
//=   9223372036854775809 18446744073709551614 18446744073709551615 1311768467463790324 0*2 12*2
//= ulongs_out[cas]: 13819372491320860226 14119491246550939236 6394052312532759219 13633754720362554755 1 3
//=   18446744073709551615 1311768467463790326 7 0 5 9
//= floats_out[add]: 0 -0 0 -2.2 inf nan*2 1e30 2.8395236 8.908766 10.199534 3.776011
//= floats_out[exch]: -0*2 -1 0.3 1 -inf 1*2 1.6414152 4.4846945 1.7214855 4.777545
//= doubles_out[add]: 0 -0 0 -2.2 inf nan*2 1e30 2.8395235686664844 8.908765940457464 10.199535029762428
//=   3.7760106825144284
