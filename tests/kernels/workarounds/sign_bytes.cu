// Bytes that a shift to the right fills: with the sign, or with zeros if another shift follows.
//@ options
//@ options -G
//@ buffer a b32 = 0x9e3779b9 0x80000000 0xffffffff 0xffffffff 0x7f 0x7fffff42
//@ buffer b b32 = 0x85ebca6b 0xffffffff 1 2 0xfe 0x8107
//@ buffer c b32 = 0xc2b2ae35 9 0 0xffffffff 1 0x1234
//@ buffer out b64[#a]
#include "cases.cuh"

//@ launch each<of_byte><<<1, #a>>>(a, b, c, out)
//@ expect out = 0x8500ca00 0xff00ff00 0 0 0 0x8100
__device__ u64 of_byte(u32 a, u32 b, u32 c) {
    u32 s = (signed char)(a * c);
    return ((s >> 8) & 0xff) | (b & 0xff00) | (s & 0xff0000) | (b & 0xff000000);
}

//@ launch each<of_shift><<<1, #a>>>(a, b, c, out)
//@ expect out = 0x85ffcaff 0xffffffff 0xff00ff 0xff00ff 0 0x8100
__device__ u64 of_shift(u32 a, u32 b, u32 c) {
    u32 s = (int)a >> 24;
    return (s >> 8 & 0xff) | (b & 0xff00) | (s & 0xff0000) | (b & 0xff000000);
}

//@ launch each<merged><<<1, #a>>>(a, b, c, out)
//@ expect out = 0xffffff9e 0xffffff80 0xffffffff 0xffffffff 0xfe0000 0x8107817f
__device__ u64 merged(u32 a, u32 b, u32 c) { return (u32)((int)a >> 24) | (b & 0xff00) | (b << 16); }

//@ launch each<in_dot_product><<<1, #a>>>(a, b, c, out)
//@ expect out = 0xc2b4421d 0x1fc0b 0xff 0x1fd 1 0x1234
__device__ u64 in_dot_product(u32 a, u32 b, u32 c) {
    u32 s = (int)a >> 24;
    return (s >> 8 & 255) * (b & 255) + (s >> 16 & 255) * (b >> 8 & 255) + (a & 255) * (b >> 24) + c;
}

//@ launch each<shifted_twice><<<1, #a>>>(a, b, c, out)
//@ expect out = 0x9e37 0x8000 0xffff 0xffff 0 0x7fff
__device__ u64 shifted_twice(u32 a, u32 b, u32 c) {
    union { u32 word; unsigned char bytes[4]; } s{a >> 16};
    return u32(s.bytes[1]) << 8 | s.bytes[0];
}

//@ launch each<shifted_twice_and_merged><<<1, #a>>>(a, b, c, out)
//@ expect out = 0x85009e37 0xff008000 0xffff 0xffff 0 0x7fff
__device__ u64 shifted_twice_and_merged(u32 a, u32 b, u32 c) {
    u32 s = a >> 16;
    return (s >> 8 << 8 | (s & 255)) | (b & 0xff000000);
}
