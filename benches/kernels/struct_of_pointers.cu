//@ buffer x f32[500] = random(1, -1, 1)
//@ buffer v f32[500] = random(2, -1, 1)
//@ buffer force f32[500] = random(3, -1, 1)
//@ buffer mass f32[500] = random(4, 1, 2)
//@ launch advance<<<2, 256>>>({x v force mass i32:#x}, f32:0.01)
//@ expect x abs=1e-6
//@ expect v abs=1e-6
struct Particles {
    float *x, *v;
    const float *force, *mass;
    int count;
};

__global__ void advance(Particles p, float dt) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= p.count) return;
    p.v[i] += p.force[i] / p.mass[i] * dt;
    p.x[i] += p.v[i] * dt;
}
