// The approximate root is within 1 ulp of the true one on each side. Doubles stay exact.
//@ options@precise --prec-sqrt=true
//@ options@fast --prec-sqrt=false
//@ buffer x f32[16] = 0 -0 inf -1 1e-40 random(8, 0, 1000)
//@ buffer singles f32[16]
//@ buffer doubles f64[16]
//@ launch roots<<<1, 16>>>(x, singles, doubles)
//@ expect singles nan
//@ expect@fast singles ulps=2
//@ expect doubles nan
__global__ void roots(const float* x, float* singles, double* doubles) {
    singles[threadIdx.x] = sqrtf(x[threadIdx.x]);
    doubles[threadIdx.x] = sqrt(double(x[threadIdx.x]));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= singles: 0 -0 inf nan 9.999973e-21 24.869753 24.737585 26.249369 23.15412 7.988608 19.361525 30.889078 18.89236
//=   8.950714 20.899847 25.021484
//= doubles: 0 -0 inf nan 9.999973050521066e-21 24.869753490372094 24.73758517149941 26.24936871450733
//=   23.154120178706854 7.988608117166482 19.361524264018364 30.889077872865315 18.89236156978777 8.950713946460763
//=   20.899846623054138 25.02148490859905
//= singles@fast: 0 -0 inf nan 9.999973e-21 24.869753 24.737585 26.249369 23.15412 7.988608 19.361525 30.889078 18.89236
//=   8.950713 20.899847 25.021484
