// By default these round correctly and keep subnormals.
//@ options
//@ options -G
//@ buffer a f32 = few_edges
//@ buffer b f32 = -0 3 1e-39 inf
//@ cross a b
//@ buffer out f32[sum product quotient root][#a]
//@ launch compute<<<1, #a>>>(a, b, out)
//@ expect out nan
__global__ void compute(const float* a, const float* b, float* out) {
    int i = threadIdx.x, n = blockDim.x;
    out[i] = a[i] + b[i], out[n + i] = a[i] * b[i], out[2 * n + i] = a[i] / b[i], out[3 * n + i] = sqrtf(a[i]);
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= out[sum]: 0 3 1e-39 inf -0 3 1e-39 inf 1 4 1 inf -2.5 0.5 -2.5 inf 0.33333334 3.3333333 0.33333334 inf 1.1754942e-38
//=   3 1.2754942e-38 inf 3.4028235e38*3 inf*5 -inf*3 nan*5
//= out[product]: -0 0*2 nan 0 -0*2 nan -0 3 1e-39 inf 0 -7.5 -2.5e-39 -inf -0 1 3.33334e-40 inf -0 3.5264825e-38 0 inf
//=   -0 inf 0.3402824 inf nan inf*3 nan -inf*3 nan*4
//= out[quotient]: nan 0*3 nan -0*3 -inf 0.33333334 inf 0 inf -0.8333333 -inf -0 -inf 0.11111111 3.3333327e38 0 -inf
//=   3.918314e-39 11.75494 0 -inf 1.1342745e38 inf 0 -inf inf*2 nan inf -inf*2 nan*5
//= out[root]: 0*4 -0*4 1*4 nan*4 0.57735026*4 1.0842021e-19*4 1.8446743e19*4 inf*4 nan*8
