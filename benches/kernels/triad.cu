//@ buffer a f32[4096]
//@ buffer b f32[4096] = random(1, -1, 1)
//@ buffer c f32[4096] = random(2, -1, 1)
//@ launch triad<<<2, 128>>>(a, b, c, f32:3, u64:1024)
//@ expect a
__global__ void triad(float4* __restrict__ a, const float4* __restrict__ b, const float4* __restrict__ c, float s,
                      size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float4 p = b[i], q = c[i];
        a[i] = make_float4(p.x + s * q.x, p.y + s * q.y, p.z + s * q.z, p.w + s * q.w);
    }
}
