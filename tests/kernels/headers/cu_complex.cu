//@ options -I${CUDA_INCLUDE}
#include <cuComplex.h>

#include "numbers.cuh"

//@ buffer a f32 = 3 4  -1.5 0.25  0 -0  1e30 1e30  1e-30 -1e-30  inf 1  nan 2  0.1 0.7
//@ buffer b f32 = 1 -2  0 0  2 5  1e30 -2e30  3e-30 1e-30  2 3  1 1  -0.9 0.3
//@ buffer floats f32[sum product quotient fma conjugate abs][#a]
//@ buffer doubles f64[difference product quotient fma abs][#a]
//@ launch compute<<<1, #a/2>>>(a, b, floats, doubles)
//@ expect floats ulps=2
//@ expect doubles ulps=2
__global__ void compute(const cuComplex* as, const cuComplex* bs, cuComplex* floats, cuDoubleComplex* doubles) {
    cuComplex a = as[threadIdx.x], b = bs[threadIdx.x];
    Column<cuComplex> out(floats);
    out(cuCaddf(a, b), cuCmulf(a, b), cuCdivf(a, b), cuCfmaf(a, b, a), cuConjf(a), make_cuComplex(cuCabsf(a), 0));
    cuDoubleComplex c = cuComplexFloatToDouble(a), d = cuComplexFloatToDouble(b);
    Column<cuDoubleComplex> wide(doubles);
    wide(cuCsub(c, d), cuCmul(c, d), cuCdiv(c, d), cuCfma(c, d, c), make_cuDoubleComplex(cuCabs(c), 0));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= floats[sum]: 4 2 -1.5 0.25 2 5 2e30 -1e30 4e-30 0 inf 4 nan 3 -0.79999995 1
//= floats[product]: 11 -2 -0 0*3 inf*2 0*2 inf*2 nan*2 -0.3 -0.59999996
//= floats[quotient]: -1 2 nan*2 0 -0 -0.2 0.6 0.2 -0.4 inf -inf nan*2 0.13333334 -0.7333333
//= floats[fma]: 14 2 -1.5 0.25 0*2 inf -inf 1e-30 -1e-30 inf*2 nan*2 -0.2 0.100000046
//= floats[conjugate]: 3 -4 -1.5 -0.25 0*2 1e30 -1e30 1e-30*2 inf -1 nan -2 0.1 -0.7
//= floats[abs]: 5 0 1.5206906 0*3 1.4142135e30 0 1.4142136e-30 0 inf 0 nan 0 0.70710677 0
//= doubles[difference]: 2 6 -1.5 0.25 -2 -5 0 3.0000000451423987e30 -2.0000000063421537e-30*2 inf -2 nan 1
//=   0.9999999776482582 0.3999999761581421
//= doubles[product]: 11 -2 -0 0*3 3.000000090284798e60 -1.0000000300949327e60 4.000000025368615e-60
//=   -2.0000000126843074e-60 inf*2 nan*2 -0.3000000037252901 -0.5999999709427359
//= doubles[quotient]: -1.0000000000000002 2 nan*2 0 -0 -0.2 0.6000000000000001 0.2 -0.4 inf -inf nan*2
//=   0.1333333450886941 -0.7333333338300384
//= doubles[fma]: 14 2 -1.5 0.25 0*2 3.000000090284798e60 -1.0000000300949327e60 1.0000000031710769e-30
//=   -1.0000000031710769e-30 inf*2 nan*2 -0.200000002235174 0.1000000171363351
//= doubles[abs]: 5 0 1.5206906325745546 0*3 1.414213583653426e30 0 1.414213566857675e-30 0 inf 0 nan 0
//=   0.7071067695961643 0
