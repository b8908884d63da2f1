// A product as libraries write it: ldmatrix feeds mma in a loop. Each of three warps takes its own number of turns.
//@ options
//@ options --use_fast_math
//@ options -G
//@ buffer out b16[96]
//@ launch tiled<<<1, (32, 3)>>>(out)
//@ expect out
#include "matrix.cuh"

__global__ void tiled(unsigned short* out) {
    __shared__ __align__(16) unsigned rows[96][8];
    unsigned warp = threadIdx.y, lane = threadIdx.x, first[8];
    F16.fill(rows[warp * 32 + lane], warp);
    F16.fill(first, 3);
    __syncthreads();
    float c[4];
    asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
                 "{0f00000000, 0f3f800000, %7, %7};"
                 : "=f"(c[0]), "=f"(c[1]), "=f"(c[2]), "=f"(c[3]) : "r"(first[0]), "r"(first[1]), "r"(first[2]), "f"(2.f));
    for (unsigned turn = 0; turn <= warp; turn++) {
        unsigned address = __cvta_generic_to_shared(rows[turn * 32 + lane]);
        asm volatile("{ .reg .b32 a<4>, b<2>;\n"
                     "ldmatrix.sync.aligned.x4.m8n8.shared.b16 {a0, a1, a2, a3}, [%4];\n"
                     "ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {b0, b1}, [%4 + 16];\n"
                     "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {a0, a1, a2, a3}, {b0, b1}, "
                     "{%0, %1, %2, %3}; }"
                     : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(address) : "memory");
    }
    unsigned bits[4];
    for (int i = 0; i < 4; i++) bits[i] = __float_as_uint(c[i]);
    out += warp * 32;
    report(out, bits, 4);
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= out: 0xfd60 0x57f1 0x3523 0xf136 0xb90d 0x9ddc 0xbfbb 0x5e9a 0xef87 0x8ba8 0x2e64 0x171 0xcfd2 0x4d32 0xe1fc 0xed33
//=   0x709 0xc1c2 0x6cf3 0xf1ca 0x761d 0xdad8 0xa5ff 0x1378 0xebf3 0x8280 0xb0a1 0x1e8b 0xc70e 0x8c38 0x5edc 0xef24
//=   0x8fa0 0xbce0 0x8e0e 0x29bc 0x496a 0xa410 0xf141 0xe893 0x40b4 0x4e4b 0xa8cb 0x85e1 0xfda4 0x910f 0xa953 0xcabf
//=   0x292a 0xead7 0xbf10 0x541f 0xf9f7 0x7468 0xd9a2 0x33ca 0xb4b6 0xc885 0x5d52 0xb393 0xd1c2 0xc344 0x53de 0x4505
//=   0x8755 0x45ac 0x5e0 0x9603 0x25af 0x6967 0xa8f2 0x3985 0xf4c2 0xbad3 0x7427 0x9152 0x7bcd 0x15f6 0x4f02 0xe715
//=   0x2822 0xbf9a 0xac4c 0xc444 0x15a3 0xf58 0xda34 0x476 0x4fc0 0x42df 0xca50 0xbe9d 0xac0c 0xd960 0xc0b7 0x5474
