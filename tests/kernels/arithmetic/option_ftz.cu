// Flushing applies to the inputs and results of single-precision arithmetic, and not to copies or doubles.
//@ options@keep --ftz=false
//@ options@flush --ftz=true
//@ buffer singles f32[4]
//@ buffer doubles f64[1]
//@ launch tiny<<<1, 1>>>(singles, doubles, f32:0x00000004, f32:0x80800000, f64:0x4, f32:0.5)
//@ expect@keep singles = 0x00000002 0x80400000 0x00000004 1
//@ expect@flush singles = 0 -0 0x00000004 0
//@ expect doubles = 0x2
__global__ void tiny(float* singles, double* doubles, float subnormal, float normal, double wide, float half) {
    singles[0] = subnormal * half;
    singles[1] = normal * half;
    singles[2] = subnormal;
    singles[3] = subnormal > 0;
    doubles[0] = wide * half;
}
