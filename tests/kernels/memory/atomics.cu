// 128 threads in two blocks; each result is the same in any order.
//@ buffer ints i32 = 0 0 1000 -1000 -1 0 0
//@ buffer counters u32 = 0 0
//@ buffer wide u64 = 0
//@ buffer single f32 = 0
//@ buffer real f64 = 0
//@ launch update<<<2, 64>>>(ints, counters, wide, single, real)
//@ expect ints = 8128 -256 -5 122 -65536 255 128
//@ expect counters = 8 2
//@ expect wide = 549755813888
//@ expect single = 64
//@ expect real = 2032
__global__ void update(int* ints, unsigned* counters, unsigned long long* wide, float* single, double* real) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(ints, i);
    atomicSub(ints + 1, 2);
    atomicMin(ints + 2, i - 5);
    atomicMax(ints + 3, i - 5);
    atomicAnd(ints + 4, ~(1 << i % 16));
    atomicOr(ints + 5, 1 << i % 8);
    atomicXor(ints + 6, i + 1);
    atomicInc(counters, 9);
    atomicDec(counters + 1, 9);
    atomicAdd(wide, 1ull << 32);
    atomicAdd(single, 0.5f);
    atomicAdd(real, i * 0.25);
}
