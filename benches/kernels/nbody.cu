//@ buffer bodies f32[512] = random(1, 0, 1)
//@ buffer out f32[384]
//@ launch attract<<<2, 64>>>(bodies, out, i32:128)
//@ expect out abs=1e-3
__global__ void attract(const float4* bodies, float3* out, int n) {
    __shared__ float4 tile[64];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 own = bodies[i];
    float x = 0, y = 0, z = 0;
    for (int start = 0; start < n; start += 64) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
#pragma unroll 4
        for (int j = 0; j < 64; j++) {
            float dx = tile[j].x - own.x, dy = tile[j].y - own.y, dz = tile[j].z - own.z;
            float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f), pull = tile[j].w * inverse * inverse * inverse;
            x += dx * pull, y += dy * pull, z += dz * pull;
        }
        __syncthreads();
    }
    out[i] = make_float3(x, y, z);
}
