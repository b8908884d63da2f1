// The approximate quotient is within 2 ulps of the true one on each side. Doubles stay exact.
//@ options@precise --prec-div=true
//@ options@fast --prec-div=false
//@ buffer x f32[16] = random(7, -100, 100)
//@ buffer singles f32[16]
//@ buffer doubles f64[16]
//@ launch divide<<<1, 16>>>(x, singles, doubles)
//@ expect singles
//@ expect@fast singles ulps=4
//@ expect doubles
__global__ void divide(const float* x, float* singles, double* doubles) {
    int i = threadIdx.x;
    singles[i] = x[i] / x[15 - i];
    doubles[i] = double(x[i]) / x[15 - i];
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= singles: -2.281552 -1.3274769 1.0792524 0.19838852 -0.10341549 0.63204634 0.3689559 0.47006744 2.1273544 2.710351
//=   1.5821625 -9.669731 5.040614 0.9265673 -0.75330883 -0.43829814
//= doubles: -2.2815520107676757 -1.3274768131011558 1.0792524202456915 0.19838851654748121 -0.10341548915777703
//=   0.632046349470644 0.3689558987174159 0.4700674270228967 2.127354380483995 2.7103510296928524 1.5821624487468795
//=   -9.669731373356834 5.0406143329403115 0.9265672990312593 -0.7533088262866693 -0.4382981388460783
//= singles@fast: -2.281552 -1.3274769 1.0792525 0.19838852 -0.10341549 0.63204634 0.3689559 0.47006744 2.1273544
//=   2.710351 1.5821625 -9.669731 5.0406146 0.9265673 -0.75330883 -0.43829814
