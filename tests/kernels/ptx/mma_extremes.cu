// mma where A, B and C each repeat one value: subnormals, overflow, infinity, NaN and the sign of zero.
//@ buffer singles f32[8]
//@ buffer halves f16[6]
//@ launch products<<<1, 64>>>(singles, halves)
//@ expect singles nan
//@ expect halves nan
__device__ void keep(unsigned*& out, unsigned value) {
    if (threadIdx.x == 63) *out = value;
    out++;
}

#define SINGLES(shape, type, a, b, c) \
    asm volatile("mma.sync.aligned." shape ".row.col.f32." type "." type ".f32 {%0, %1, %2, %3}, {%4, %4}, {%5}, " \
                 "{%6, %6, %6, %6};" : "=r"(d[0]), "=r"(d[1]), "=r"(d[2]), "=r"(d[3]) : "r"(a), "r"(b), "r"(c)); \
    keep(singles, d[0]);
#define HALVES(a, b, c) \
    asm volatile("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %2}, {%3}, {%4, %4};" \
                 : "=r"(d[0]), "=r"(d[1]) : "r"(a), "r"(b), "r"(c)); \
    keep(halves, d[0]);

__global__ void products(unsigned* singles, unsigned* halves) {
    unsigned d[4];
    SINGLES("m16n8k8", "bf16", 0x00010001, 0x3f803f80, 0)
    SINGLES("m16n8k8", "bf16", 0x7f007f00, 0x40004000, 0)
    SINGLES("m16n8k8", "bf16", 0x7f80ff80, 0x3f803f80, 0)
    SINGLES("m16n8k4", "tf32", 0x00002000, 0x3f800000, 0)
    SINGLES("m16n8k4", "tf32", 0x7f800001, 0x3f800000, 0)
    SINGLES("m16n8k4", "tf32", 0x7fc00000, 0x3f800000, 0)
    SINGLES("m16n8k8", "f16", 0, 0x3c003c00, 1)
    SINGLES("m16n8k8", "f16", 0x80008000, 0x3c003c00, 0x80000000)
    HALVES(0x00010001, 0x3c003c00, 0x80090001)
    HALVES(0x3c003c00, 0x36003600, 0x68016800)
    HALVES(0x80008000, 0x3c003c00, 0x00008000)
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= singles: 7.34684e-40 inf nan 4.5918e-41 inf nan 1e-45 0
//= halves: 5.4e-7 -6e-8 2052*2 0*2
