// Kernels for a 16-bit float type. The test defines Real, Pair, and TO and FROM, which name its conversions.
#include "numbers.cuh"

// Neighbouring threads look at different halves of a pair.
__device__ Real pick(Pair pair) { return threadIdx.x & 1 ? pair.y : pair.x; }

__global__ void arithmetic(const Real* as, const Real* bs, Real* rows, unsigned* truth_rows) {
    Real a = as[threadIdx.x], b = bs[threadIdx.x], c = as[blockDim.x - 1 - threadIdx.x];
    Pair p(a, b), q(b, c), r(c, a);
    Column<Real> out(rows);
    out(a + b, a - b, a * b, a / b, -a, __habs(a), __hfma(a, b, c), __hadd_sat(a, b), __hfma_relu(a, b, c));
    out(__hmin(a, b), __hmax_nan(a, b), __hadd_rn(__hmul_rn(a, b), c));
    out(pick(p + q), pick(p * q), pick(p / q), pick(__hfma2(p, q, r)), pick(__hmul2_sat(p, q)), pick(__hmax2(p, q)));
    out(pick(__hcmadd(p, q, r)), pick(__hltu2(p, q)), pick(__hisnan2(p)));
    Column<unsigned> truths(truth_rows);
    truths(flags(a == b, a != b, a < b, a <= b, a > b, a >= b, __hequ(a, b), __hne(a, b), __hgeu(a, b), __hisnan(a),
                 __hisinf(a) > 0, __hisinf(a) < 0, p == q, __hble2(p, q), __hbgtu2(p, q)));
    truths(__hge2_mask(p, q));
}

__global__ void functions(const Real* xs, Real* rows) {
    Real x = xs[threadIdx.x];
    Pair p(x, x);
    Column<Real> out(rows);
    out(htrunc(x), hceil(x), hfloor(x), hrint(x), hsqrt(x), hrsqrt(x), hrcp(x), hlog(x), hlog2(x), hlog10(x));
    out(hexp(x), hexp2(x), hexp10(x), hsin(x), hcos(x), htanh(x), htanh_approx(x));
    out(pick(h2rint(p)), pick(h2sqrt(p)), pick(h2log(p)), pick(h2exp(p)), pick(h2sin(p)));
}

__global__ void narrow(const float* floats, const double* doubles, const long long* integers, Real* rows) {
    float f = floats[threadIdx.x];
    long long n = integers[threadIdx.x];
    Column<Real> out(rows);
    out(Real(f), TO(float, rz)(f), TO(float, rd)(f), TO(float, ru)(f), Real(doubles[threadIdx.x]));
    out(Real(int(n)), TO(int, rd)(n), TO(uint, rz)(n), TO(short, ru)(n), Real(n), TO(ull, ru)(n));
}

__global__ void widen(const Real* xs, float* floats, long long* rows) {
    Real x = xs[threadIdx.x];
    floats[threadIdx.x] = x;
    Column<long long> out(rows);
    out(int(x), FROM(int, rn)(x), FROM(uint, ru)(x), FROM(short, rd)(x), FROM(ushort, rn)(x), FROM(ll, rd)(x));
    out(FROM(ull, rz)(x), (signed char)x, (unsigned char)x, bool(x));
}

// The sums are small whole numbers, so their order does not matter.
__global__ void exchange(const Real* xs, Real* rows, Real* sums) {
    __shared__ Real shared[2];
    int i = threadIdx.x;
    if (i < 2) shared[i] = Real(0);
    __syncthreads();
    Real x = __ldg(xs + i);
    Column<Real> out(rows);
    out(__shfl_sync(~0u, x, 3, 8), __shfl_up_sync(~0u, x, 2), pick(__shfl_xor_sync(~0u, Pair(x, -x), 17)));
    atomicAdd(sums + i % 2, Real(i % 2 + 1));
    atomicAdd(reinterpret_cast<Pair*>(sums + 2), Pair(Real(3), Real(-1)));
    atomicAdd(shared + i % 2, Real(2 - i % 2));
    __syncthreads();
    if (i < 2) __stcg(sums + 4 + i, shared[i]);
}
