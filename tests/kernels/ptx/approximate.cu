// The `.approx` functions, within PTX's error bounds and with its rules for subnormals.
//@ options -arch=sm_90
//@ options -arch=sm_90 -ftz=true
//@ buffer x f32 = 0 -0 1 -2.5 0.333 0.01 3 1e-39 -1e-40 -130 100 2e38 inf -inf nan 0.06
//@ buffer close f32[rcp rcp_ftz sqrt sqrt_ftz rsqrt rsqrt_ftz ex2 ex2_ftz div div_ftz div_full][16]
//@ buffer near f32[lg2 lg2_ftz sin cos][16]
//@ buffer coarse f32[tanh tanh_f16 ex2_f16 ex2_bf16 rcp_f64 rsqrt_f64][16]
//@ launch functions<<<1, 16>>>(x, close, near, coarse)
//@ expect close ulps=4
//@ expect near ulps=4 abs=2e-6
//@ expect coarse rel=1e-3
//@ expect coarse[ex2_bf16] rel=8e-3
#define ROW(out, text) asm("{" text "}" : "=f"(out[i]) : "f"(x[i]), "f"(x[(i * 3 + 2) % 16]), "f"(angle)); out += 16;

__global__ void functions(const float* x, float* close, float* near, float* coarse) {
    int i = threadIdx.x;
    float angle = (i - 8) * 0.375f;
    ROW(close, "rcp.approx.f32 %0, %1;")
    ROW(close, "rcp.approx.ftz.f32 %0, %1;")
    ROW(close, "sqrt.approx.f32 %0, %1;")
    ROW(close, "sqrt.approx.ftz.f32 %0, %1;")
    ROW(close, "rsqrt.approx.f32 %0, %1;")
    ROW(close, "rsqrt.approx.ftz.f32 %0, %1;")
    ROW(close, "ex2.approx.f32 %0, %1;")
    ROW(close, "ex2.approx.ftz.f32 %0, %1;")
    ROW(close, "div.approx.f32 %0, %2, %1;")
    ROW(close, "div.approx.ftz.f32 %0, %2, %1;")
    ROW(close, "div.full.f32 %0, %2, %1;")
    ROW(near, "lg2.approx.f32 %0, %1;")
    ROW(near, "lg2.approx.ftz.f32 %0, %1;")
    ROW(near, "sin.approx.f32 %0, %3;")
    ROW(near, "cos.approx.ftz.f32 %0, %3;")
    ROW(coarse, "tanh.approx.f32 %0, %1;")
    ROW(coarse, ".reg .b16 h; cvt.rn.f16.f32 h, %1; tanh.approx.f16 h, h; cvt.f32.f16 %0, h;")
    ROW(coarse, ".reg .b16 h; cvt.rn.f16.f32 h, %1; ex2.approx.f16 h, h; cvt.f32.f16 %0, h;")
    ROW(coarse, ".reg .b16 h; cvt.rn.bf16.f32 h, %1; ex2.approx.ftz.bf16 h, h; cvt.f32.bf16 %0, h;")
    ROW(coarse, ".reg .f64 d; cvt.f64.f32 d, %1; rcp.approx.ftz.f64 d, d; cvt.rn.f32.f64 %0, d;")
    ROW(coarse, ".reg .f64 d; cvt.f64.f32 d, %1; rsqrt.approx.f64 d, d; cvt.rn.f32.f64 %0, d;")
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= close[rcp]: inf -inf 1 -0.4 3.003003 100 0.33333334 inf -inf -0.0076923077 0.01 5e-39 0 -0 nan 16.666666
//= close[rcp_ftz]: inf -inf 1 -0.4 3.003003 100 0.33333334 inf -inf -0.0076923077 0.01 0*2 -0 nan 16.666666
//= close[sqrt]: 0 -0 1 nan 0.57706153 0.1 1.7320508 3.162278e-20 nan*2 10 1.4142135e19 inf nan*2 0.24494897
//= close[sqrt_ftz]: 0 -0 1 nan 0.57706153 0.1 1.7320508 0 -0 nan 10 1.4142135e19 inf nan*2 0.24494897
//= close[rsqrt]: inf -inf 1 nan 1.7329175 10 0.57735026 3.1622772e19 nan*2 0.1 7.071068e-20 0 nan*2 4.082483
//= close[rsqrt_ftz]: inf -inf 1 nan 1.7329175 10 0.57735026 inf -inf nan 0.1 7.071068e-20 0 nan*2 4.082483
//= close[ex2]: 1*2 2 0.17677668 1.25963 1.0069556 8 1*2 7.34684e-40 1.2676506e30 inf*2 0 nan 1.0424658
//= close[ex2_ftz]: 1*2 2 0.17677668 1.25963 1.0069556 8 1*2 0 1.2676506e30 inf*2 0 nan 1.0424658
//= close[div]: inf -inf -1e-40 -8e37 nan -0 0.111 1 -inf inf 0 -0 0*2 nan 0.99999994
//= close[div_ftz]: inf -inf -0 -8e37 nan -0 0.111 nan -inf inf 0 -0 0*2 nan 0.99999994
//= close[div_full]: inf -inf -1e-40 -8e37 nan -0 0.111 1 -inf inf 0 -1.25e-38 0*2 nan 0.99999994
//= near[lg2]: -inf*2 0 nan -1.5864058 -6.643856 1.5849625 -129.55519 nan*2 6.643856 127.23326 inf nan*2 -4.058893
//= near[lg2_ftz]: -inf*2 0 nan -1.5864058 -6.643856 1.5849625 -inf*2 nan 6.643856 127.23326 inf nan*2 -4.058893
//= near[sin]: -0.14111994 -0.49392036 -0.77807325 -0.9540857 -0.997495 -0.9022675 -0.68163866 -0.36627248 0 0.36627248
//=   0.68163866 0.9022675 0.997495 0.9540857 0.77807325 0.49392036
//= near[cos]: -0.98999244 -0.869507 -0.6281734 -0.2995333 0.07073706 0.43117654 0.7316888 0.93050754 1 0.93050754
//=   0.7316888 0.43117654 0.07073706 -0.2995333 -0.6281734 -0.869507
//= coarse[tanh]: 0 -0 0.761601 -0.98661524 0.3212152 0.009999681 0.9950551 1e-39 -1e-40 -1 1*3 -1 nan 0.059928037
//= coarse[tanh_f16]: 0 -0 0.76123047 -0.9863281 0.32104492 0.009994507 0.9946289 0 -0 -1 1*3 -1 nan 0.059906006
//= coarse[ex2_f16]: 1*2 2 0.17675781 1.2587891 1.0068359 8 1*2 0 inf*3 0 nan 1.0419922
//= coarse[rcp_f64]: inf -inf 1 -0.39999986 3.0030022 100 0.33333325 inf -inf -0.0076923072 0.009999998 4.999998e-39 0
//=   -0 nan 16.666672
//= coarse[rsqrt_f64]: inf -inf 1 nan 1.7329174 10 0.57735026 3.1622772e19 nan*2 0.1 7.071068e-20 0 nan*2 4.082483
//= coarse[ex2_bf16]: 1*2 2 0.17675781 1.2578125 1 8 1*2 0 1.2676506e30 inf*2 0 nan 1.0390625
