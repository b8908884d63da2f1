// A program may define a built-in function itself, overload it, or take its address.
//@ buffer x f32 = 2 -3
//@ buffer out f32[9]
//@ launch own<<<1, 1>>>(x, out)
//@ expect out = 7 8 2 9 5 -3 3 4 3
__device__ double atomicAdd(double*, double) { return 7; }
template <class T> __device__ T max(T, T) { return 8; }
__device__ float sinf(float) { return 9; }
__device__ float floor(float x) { return floorf(x) + 3; }
extern "C" __device__ float fminf(float, float);
extern "C" __device__ int abs(int);

template <class Function> __device__ __noinline__ float apply(Function function, float x) { return function(x); }

__global__ void own(const float* x, float* out) {
    out[0] = atomicAdd((double*)out, 1.0);
    out[1] = max<int>(1, 2);
    out[2] = max(x[0], x[1]);
    out[3] = sinf(x[0]);
    out[4] = floor(x[0]);
    out[5] = fminf(x[0], x[1]);
    out[6] = apply(fabsf, x[1]);
    out[7] = apply(exp2f, x[0]);
    out[8] = abs(int(x[1]));
}
