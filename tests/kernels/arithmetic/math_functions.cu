// The overloads for both precisions. Each side may be off by CUDA's bound, which is at most 4 ulps here.
//@ buffer x f32 = 0.1 0.75 2.5 30
//@ buffer y f64 = 0.1 0.75 2.5 30
//@ buffer singles f32[sin cos tan exp log pow atan2 tanh cbrt erf][4]
//@ buffer doubles f64[sin cos tan exp log pow atan2 tanh cbrt erf][4]
//@ launch evaluate<float><<<1, 4>>>(x, singles)
//@ launch evaluate<double><<<1, 4>>>(y, doubles)
//@ expect singles ulps=4
//@ expect doubles ulps=4
template <class T> __global__ void evaluate(const T* in, T* out) {
    T x = in[threadIdx.x];
    T results[] = {sin(x), cos(x), tan(x), exp(x), log(x), pow(x, T(1.7)), atan2(x, T(-2)), tanh(x), cbrt(x), erf(x)};
    for (int row = 0; row < 10; row++) out[row * 4 + threadIdx.x] = results[row];
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= singles[sin]: 0.09983342 0.6816388 0.5984722 -0.9880316
//= singles[cos]: 0.9950042 0.7316889 -0.8011436 0.15425146
//= singles[tan]: 0.100334674 0.93159646 -0.74702233 -6.405331
//= singles[exp]: 1.105171 2.117 12.182494 1.0686474e13
//= singles[log]: -2.3025851 -0.28768206 0.91629076 3.4011974
//= singles[pow]: 0.019952621 0.6132028 4.7478614 324.41895
//= singles[atan2]: 3.0916343 2.782822 2.2455373 1.6373645
//= singles[tanh]: 0.099668 0.63514894 0.9866143 1
//= singles[cbrt]: 0.4641589 0.9085603 1.3572087 3.1072326
//= singles[erf]: 0.112462915 0.71115565 0.9995931 1
//= doubles[sin]: 0.09983341664682815 0.6816387600233341 0.5984721441039564 -0.9880316240928618
//= doubles[cos]: 0.9950041652780258 0.7316888688738209 -0.8011436155469337 0.15425144988758405
//= doubles[tan]: 0.10033467208545055 0.9315964599440725 -0.7470222972386603 -6.405331196646276
//= doubles[exp]: 1.1051709180756477 2.117000016612675 12.182493960703473 10686474581524.463
//= doubles[log]: -2.3025850929940455 -0.2876820724517809 0.9162907318741551 3.4011973816621555
//= doubles[pow]: 0.019952623149688802 0.61320282613276 4.747861205827336 324.41888925390435
//= doubles[atan2]: 3.09163425786785 2.782821983319221 2.245537269018449 1.6373644905707203
//= doubles[tanh]: 0.09966799462495582 0.6351489523872873 0.9866142981514303 1
//= doubles[cbrt]: 0.4641588833612779 0.9085602964160698 1.3572088082974534 3.107232505953859
//= doubles[erf]: 0.1124629160182849 0.7111556336535151 0.999593047982555 1
