// The built-in vector types have no operators, so this product is the complex one.
//@ buffer z f32 = 0 1
//@ launch square<<<1, 1>>>(z)
//@ expect z = -1 0
__device__ float2 operator*(float2 a, float2 b) { return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

__global__ void square(float2* z) { *z = *z * *z; }
