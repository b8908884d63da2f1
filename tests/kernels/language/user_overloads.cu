// A type that converts to float and to double, with an fma in its own namespace.
//@ buffer out f32[1]
//@ launch choose<<<1, 1>>>(out)
//@ expect out = 1010
namespace user {
struct Number {
    float value;
    __device__ operator float() const { return value; }
    __device__ operator double() const { return value; }
};

__device__ Number fma(Number a, Number b, Number c) { return {a.value * b.value + c.value + 1000}; }
}

__global__ void choose(float* out) { *out = fma(user::Number{2}, user::Number{3}, user::Number{4}).value; }
