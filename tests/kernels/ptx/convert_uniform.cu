// A conversion to half of a computed value that is the same in all lanes, which LLVM would keep in a scalar register.
//@ buffer out f16[1]
//@ launch convert<<<1, 64>>>(out, f32:2, f32:0.5, i32:3)
//@ expect out = 3.5
__global__ void convert(unsigned short* out, float a, float b, int turns) {
    float sum = 0;
    for (int i = 0; i < turns; i++) sum = sum * a + b;
    if (threadIdx.x == 3) asm("cvt.rn.f16.f32 %0, %1;" : "=h"(*out) : "f"(sum));
}
