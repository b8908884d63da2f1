// Without launch bounds, 1024 threads must fit however many values each keeps alive. NVIDIA's GPU needs the bounds.
//@ options -DBOUNDS=__launch_bounds__(1024)
//@ options@amd -DBOUNDS=
//@ buffer in u32[160] = random(6)
//@ buffer out b32[8] = 0
//@ launch mix<<<1, 1024>>>(in, out, i32:2)
//@ expect out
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
