//@ buffer in f32[960] = random(1, -3, 3)
//@ buffer out f32[960]
//@ launch gelu<<<2, 128>>>({in i64:8 i64:10 i64:12 i64:1 i64:8 i64:80}, out, i64:#in)
//@ expect out abs=1e-6
struct View {
    const float* data;
    long long shape[3], strides[3];

    __device__ float operator[](long long index) const {
        long long offset = 0;
        for (int axis = 2; axis >= 0; axis--) {
            offset += index % shape[axis] * strides[axis];
            index /= shape[axis];
        }
        return data[offset];
    }
};

__global__ void gelu(View in, float* out, long long n) {
    for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float x = in[i];
        out[i] = 0.5f * x * (1 + tanhf(0.7978846f * (x + 0.044715f * x * x * x)));
    }
}
