// The host's values replace the initialiser, so the compiler must not fold it.
//@ global weights f32 = 1 10 100
//@ global tuning::offset i32 = 5
//@ buffer in f32 = 1..7
//@ buffer out f32[4]
//@ launch convolve<<<1, 4>>>(in, out)
//@ expect out = 326 1437 2548 3659
__constant__ float weights[3] = {7, 7, 7};
__constant__ short steps[] = {0, 1000, 2000, 3000};
namespace tuning {
__constant__ int offset;
}

__global__ void convolve(const float* in, float* out) {
    float sum = tuning::offset + steps[threadIdx.x];
    for (int i = 0; i < 3; i++) sum += weights[i] * in[threadIdx.x + i];
    out[threadIdx.x] = sum;
}
