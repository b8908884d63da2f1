// Fast math keeps NaN and infinity, flushes subnormals, and stays close to the true values.
//@ options --use_fast_math
//@ buffer special f32[4]
//@ buffer close f32[4]
//@ launch fast<<<1, 1>>>(special, close, f32:100, f32:nan, f32:-inf, f32:1e-40, f32:0.5)
//@ expect special = inf 1 100 0
//@ expect close abs=1e-6 = 0.47942554 1.6487213 -0.69314718 0.005
__global__ void fast(float* special, float* close, float hundred, float nan, float lowest, float subnormal, float half) {
    special[0] = expm1f(hundred);
    special[1] = isnan(nan);
    special[2] = fmaxf(lowest, hundred);
    special[3] = subnormal * hundred;
    close[0] = sinf(half), close[1] = expf(half), close[2] = logf(half), close[3] = half / hundred;
}
