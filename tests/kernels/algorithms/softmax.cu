// expf is good to 2 ulps on each side; the sum and the division add a few more.
//@ buffer rows f32[2*32] = random(5, -4, 4)
//@ launch softmax<<<1, (32, 2)>>>(rows)
//@ expect rows ulps=8
__global__ void softmax(float* rows) {
    float& element = rows[threadIdx.y * 32 + threadIdx.x];
    float largest = element;
    for (int mask = 16; mask > 0; mask /= 2) largest = fmaxf(largest, __shfl_xor_sync(~0u, largest, mask));
    float weight = expf(element - largest), sum = weight;
    for (int mask = 16; mask > 0; mask /= 2) sum += __shfl_xor_sync(~0u, sum, mask);
    element = weight / sum;
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= rows: 0.0013727928 0.02556334 4.0026708e-4 1.3771324e-4 2.7981796e-4 0.0013067912 0.16520898 0.0037117926
//=   0.0018857281 0.007769669 0.0022853145 1.856897e-4 0.06780987 0.0023264901 0.1290414 0.11380706 0.0480153
//=   0.0024870834 2.1897943e-4 0.002373958 1.5592495e-4 0.1677414 2.6272383e-4 0.068574615 2.167484e-4 0.018609758
//=   0.11145748 1.6514806e-4 0.0024380826 0.05334742 5.478207e-4 2.9477358e-4 0.18880595 0.0017339498 0.17897175
//=   0.02199954 0.0014964334 0.002730041 2.0261295e-4 7.689276e-5 0.0052251494 0.011616887 0.0031541893 7.340815e-4
//=   0.0139195435 0.033694077 4.2586835e-4 0.19152649 2.3944474e-4 0.002076643 0.0033020598 1.2437663e-4 0.0016072149
//=   0.035778888 0.11273028 0.00221732 0.0018943907 0.017572943 0.08360772 6.975324e-4 0.07967309 9.4730605e-4
//=   0.0011411351 7.622913e-5
