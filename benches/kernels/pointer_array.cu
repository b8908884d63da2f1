//@ buffer a f32[512] = random(1, -1, 1)
//@ buffer b f32[512] = random(2, -1, 1)
//@ buffer c f32[512] = random(3, -1, 1)
//@ buffer out f32[512]
//@ launch add_all<<<2, 256>>>({a b c null null null null null i32:3}, out)
//@ expect out
struct Inputs {
    const float* data[8];
    int count;
};

__global__ void add_all(Inputs inputs, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < inputs.count; k++) sum += inputs.data[k][i];
    out[i] = sum;
}
