// Without launch bounds, 1024 threads must fit however many values each keeps alive. NVIDIA's GPU needs the bounds.
// The sums are those of the same integer arithmetic on the host.
//@ options -DBOUNDS=__launch_bounds__(1024)
//@ options@amd -DBOUNDS=
//@ buffer in u32 = 0..160000000:1000003
//@ buffer out b32[8] = 0
//@ launch mix<<<1, 1024>>>(in, out, i32:2)
//@ expect out = 0x609c8463 0x2f6d9e1f 0x153afd1d 0x10aabe1c 0x50333f 0x777193 0x15ff0149 0x169b22ec
__global__ void BOUNDS mix(const unsigned* in, unsigned* out, int rounds) {
    unsigned state[160], sum = 0;
#pragma unroll
    for (int i = 0; i < 160; i++) state[i] = in[i] + threadIdx.x;
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < 160; i++) state[i] = state[i] * 5 ^ state[(i + 37) % 160] >> 3;
    }
#pragma unroll
    for (int i = 0; i < 160; i++) sum += state[i];
    atomicAdd(&out[threadIdx.x / 128], sum);
}
