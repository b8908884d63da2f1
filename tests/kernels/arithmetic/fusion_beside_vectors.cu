// A product stays fused where a GPU could pack it with a neighbour. With x = 1 + 2^-12, x * x - 1 is 2^-11 + 2^-24
// if it is fused, and 2^-11 if not.
//@ buffer p f32 = 1.000244140625 1.000244140625 -1
//@ launch beside_rounded<<<1, 1>>>(p)
//@ expect p = 0.000488340854644775390625 0 -1
//@ buffer q f32 = 1.000244140625 0 1.000244140625 0 -1
//@ buffer sum f32[1]
//@ launch two_products<<<1, 1>>>(q, sum)
//@ expect sum = 0.000488340854644775390625
__global__ void beside_rounded(float* p) {
    float a = p[0], b = p[1], c = p[2];
    p[0] = a * b + c;
    p[1] = __fmul_rn(a, c) + b;
}

__global__ void two_products(float* __restrict__ q, float* __restrict__ sum) {
    *sum = (q[0] * q[2] + q[4]) + q[1] * q[3];
}
