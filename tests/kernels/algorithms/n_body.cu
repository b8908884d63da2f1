// One step for 24 bodies. A velocity is a sum of 24 terms below 1, each good to a few parts in 2^24.
//@ buffer bodies f32[24*4] = random(4, 0.1, 2)
//@ buffer velocities f32[24*3] = 0
//@ launch step<<<3, 8, 8*16>>>(bodies, velocities, f32:0.1)
//@ expect velocities abs=2e-6
__global__ void step(const float4* bodies, float3* velocities, float dt) {
    extern __shared__ float4 tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 self = bodies[i];
    float3 pull = make_float3(0, 0, 0);
    for (int block = 0; block < gridDim.x; block++) {
        tile[threadIdx.x] = bodies[block * blockDim.x + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < blockDim.x; j++) {
            float3 d = {tile[j].x - self.x, tile[j].y - self.y, tile[j].z - self.z};
            float inverse = rsqrtf(d.x * d.x + d.y * d.y + d.z * d.z + 0.25f);
            float strength = tile[j].w * inverse * inverse * inverse;
            pull.x += d.x * strength, pull.y += d.y * strength, pull.z += d.z * strength;
        }
        __syncthreads();
    }
    velocities[i].x += pull.x * dt, velocities[i].y += pull.y * dt, velocities[i].z += pull.z * dt;
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= velocities: 0.05239857 -0.8610544 -0.59837896 0.040348127 -0.065523066 -0.83520585 0.8637102 0.06264357 -0.121527016
//=   -0.5573977 -0.2815702 -0.5160742 -0.44227108 0.77081656 -0.22625792 0.289026 0.9200269 0.28457418 -0.49523196
//=   -0.708626 0.29305014 0.5906796 -0.41958138 -0.79971594 0.35877767 0.78584623 -0.5038033 -0.55802333 -0.8808651
//=   -0.44454384 -0.24460323 -0.28251013 0.5027973 0.7845693 0.11352103 -0.8053078 -0.91837245 0.115149 -0.17116871
//=   -0.21628813 0.5495505 0.06750645 -0.46639118 -0.041619375 0.4868701 -0.38586813 0.15437555 0.36744308 0.13038908
//=   0.40318307 0.6090128 -0.7888302 0.11175989 0.19885452 0.024841864 0.23690462 0.68671227 0.1757057 -0.3948218
//=   0.64019233 0.17278352 0.11379446 0.28649476 -0.5285676 0.7088126 0.23686616 0.6220673 0.13076983 0.5577137
//=   0.6971474 -0.6151208 0.3047326
