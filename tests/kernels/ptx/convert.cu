// Conversions to and from floating-point formats.
//@ options -arch=sm_90
//@ options -arch=sm_90 -ftz=true
//@ buffer raw b64[102][1024]
//@ buffer digests b32[408]
//@ launch sweep<<<8, 128>>>(raw)
//@ launch digest<<<7, 64>>>(raw, digests, i32:#digests)
//@ expect digests
#include "sweep.cuh"

__global__ void sweep(u64* raw) {
    BEGIN_SWEEP
    ROW1(I16, F, "cvt.rn.f16.f32")
    ROW1(I16, F, "cvt.rn.bf16.f32")
    ROW1(F, D, "cvt.rn.f32.f64")
    ROW1(H, D, "cvt.rn.f16.f64")
    ROW1(B, D, "cvt.rn.bf16.f64")
    ROW1(F, I32, "cvt.rn.f32.s32")
    ROW1(F, I64, "cvt.rn.f32.u64")
    ROW1(D, I64, "cvt.rn.f64.s64")
    ROW1(H, I32, "cvt.rn.f16.s32")
    ROW1(B, I64, "cvt.rn.bf16.s64")
    ROW1(I32, F, "cvt.rni.s32.f32")
    ROW1(I64, D, "cvt.rni.u64.f64")
    ROW1(F, F, "cvt.rni.f32.f32")
    ROW1(H, H, "cvt.rni.f16.f16")
    ROW1(I16, F, "cvt.rz.f16.f32")
    ROW1(I16, F, "cvt.rz.bf16.f32")
    ROW1(F, D, "cvt.rz.f32.f64")
    ROW1(H, D, "cvt.rz.f16.f64")
    ROW1(B, D, "cvt.rz.bf16.f64")
    ROW1(F, I32, "cvt.rz.f32.s32")
    ROW1(F, I64, "cvt.rz.f32.u64")
    ROW1(D, I64, "cvt.rz.f64.s64")
    ROW1(H, I32, "cvt.rz.f16.s32")
    ROW1(B, I64, "cvt.rz.bf16.s64")
    ROW1(I32, F, "cvt.rzi.s32.f32")
    ROW1(I64, D, "cvt.rzi.u64.f64")
    ROW1(F, F, "cvt.rzi.f32.f32")
    ROW1(H, H, "cvt.rzi.f16.f16")
    ROW1(I16, F, "cvt.rm.f16.f32")
    ROW1(I16, F, "cvt.rm.bf16.f32")
    ROW1(F, D, "cvt.rm.f32.f64")
    ROW1(H, D, "cvt.rm.f16.f64")
    ROW1(B, D, "cvt.rm.bf16.f64")
    ROW1(F, I32, "cvt.rm.f32.s32")
    ROW1(F, I64, "cvt.rm.f32.u64")
    ROW1(D, I64, "cvt.rm.f64.s64")
    ROW1(H, I32, "cvt.rm.f16.s32")
    ROW1(B, I64, "cvt.rm.bf16.s64")
    ROW1(I32, F, "cvt.rmi.s32.f32")
    ROW1(I64, D, "cvt.rmi.u64.f64")
    ROW1(F, F, "cvt.rmi.f32.f32")
    ROW1(H, H, "cvt.rmi.f16.f16")
    ROW1(I16, F, "cvt.rp.f16.f32")
    ROW1(I16, F, "cvt.rp.bf16.f32")
    ROW1(F, D, "cvt.rp.f32.f64")
    ROW1(H, D, "cvt.rp.f16.f64")
    ROW1(B, D, "cvt.rp.bf16.f64")
    ROW1(F, I32, "cvt.rp.f32.s32")
    ROW1(F, I64, "cvt.rp.f32.u64")
    ROW1(D, I64, "cvt.rp.f64.s64")
    ROW1(H, I32, "cvt.rp.f16.s32")
    ROW1(B, I64, "cvt.rp.bf16.s64")
    ROW1(I32, F, "cvt.rpi.s32.f32")
    ROW1(I64, D, "cvt.rpi.u64.f64")
    ROW1(F, F, "cvt.rpi.f32.f32")
    ROW1(H, H, "cvt.rpi.f16.f16")
    ROW1(I32, F, "cvt.rzi.u32.f32")
    ROW1(I32, F, "cvt.rpi.ftz.s32.f32")
    ROW1(I32, F, "cvt.rni.s8.f32")
    ROW1(I32, F, "cvt.rzi.sat.u8.f32")
    ROW1(I32, F, "cvt.sat.f32.f32")
    ROW1(I32, F, "cvt.rna.tf32.f32")
    ROW1(I32, F, "cvt.rn.tf32.f32")
    ROW1(I32, F, "cvt.rz.relu.tf32.f32")
    ROW1(I32, F, "cvt.rna.satfinite.tf32.f32")
    ROW1(I64, F, "cvt.rzi.s64.f32")
    ROW1(I64, F, "cvt.rmi.u64.f32")
    ROW1(I32, D, "cvt.rzi.s32.f64")
    ROW1(I32, D, "cvt.rni.u32.f64")
    ROW1(I16, D, "cvt.rzi.s16.f64")
    ROW1(I16, H, "cvt.rni.s16.f16")
    ROW1(I16, H, "cvt.rzi.u16.f16")
    ROW1(I64, H, "cvt.rzi.s64.f16")
    ROW1(I32, B, "cvt.rmi.s32.bf16")
    ROW1(F, H, "cvt.f32.f16")
    ROW1(D, H, "cvt.f64.f16")
    ROW1(F, B, "cvt.f32.bf16")
    ROW1(D, F, "cvt.f64.f32")
    ROW1(D, F, "cvt.ftz.f64.f32")
    ROW1(F, F, "cvt.ftz.f32.f32")
    ROW1(F, D, "cvt.rn.ftz.f32.f64")
    ROW1(D, D, "cvt.rni.f64.f64")
    ROW1(D, D, "cvt.sat.f64.f64")
    ROW1(B, B, "cvt.rpi.bf16.bf16")
    ROW1(B, H, "cvt.rn.bf16.f16")
    ROW1(H, B, "cvt.rn.f16.bf16")
    ROW1(D, I32, "cvt.rn.f64.u32")
    ROW1(H, I16, "cvt.rp.f16.u16")
    ROW1(H, I64, "cvt.rz.f16.u64")
    ROW1(I16, F, "cvt.rn.relu.f16.f32")
    ROW1(I16, F, "cvt.rn.satfinite.f16.f32")
    ROW1(I16, F, "cvt.rz.relu.satfinite.bf16.f32")
    ROW1(I16, F, "cvt.rn.sat.f16.f32")
    ROW2(I32, F, "cvt.rn.f16x2.f32")
    ROW2(I32, F, "cvt.rz.relu.bf16x2.f32")
    ROW2(I16, F, "cvt.rn.satfinite.e4m3x2.f32")
    ROW2(I16, F, "cvt.rn.satfinite.relu.e5m2x2.f32")
    ROW1(I16, H2, "cvt.rn.satfinite.relu.e4m3x2.f16x2")
    ROW1(I16, H2, "cvt.rn.satfinite.e5m2x2.f16x2")
    ROW1(I32, H, "cvt.rn.f16x2.e4m3x2")
    ROW1(I32, H, "cvt.rn.relu.f16x2.e4m3x2")
    ROW1(I32, H, "cvt.rn.f16x2.e5m2x2")
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= digests: 0x6d457d04 0x636da789 0xcdec33e2 0xbf79657d 0x2489f3ce 0xa58335ee 0xd2d2563 0x2444d0cb 0xc72775b7
//=   0xd7f013e8 0x6f07eadb 0xda8cb836 0x1946351e 0xe1ef3b73 0xd3c94e11 0xe474adbe 0xd5be5fab 0x6ee9f905 0x6b70cdf3
//=   0x4c705c6 0x37ff1eff 0xb9b6df9c 0x5e78413a 0x9c0db74e 0x37ff1eff 0xb9b6df9c 0xe74e1715 0xad5c35c0 0x409650ef
//=   0xe97c4ae1 0x3a553a23 0xc061eb8c 0xc8d18bba 0x2d72dff9 0x5bc8802c 0xf94da1fe 0xf642814f 0x2b3c32c5 0x1028b9e4
//=   0xf349a093 0 0x2740bc8d 0xa4445607 0x1780def1 0 0x5d95abdf 0xdcf1a185 0x989bd46d 0x4ed19bbe 0x8e5736b1 0x5ab8b9e6
//=   0x86b71d28 0x4a40c4c8 0xbaf60c39 0x7d2b60cb 0x69014311 0x6d457d04 0x3a519fcf 0x23d07310 0xbcc82b3d 0xacb7a011
//=   0x911956c7 0xe34222b 0x589e39df 0x5d2d119f 0x3eabff8f 0xee7df453 0x615a2bb2 0x1946351e 0xb91c4b65 0x57d327d9
//=   0xc3597566 0xe2420937 0x487164b7 0x4e9bf581 0x9a5b22d1 0x37ff1eff 0xb9b6df9c 0x48a03bdb 0x9c0db74e 0x37ff1eff
//=   0xb9b6df9c 0x90971d96 0x2cebd3f4 0x409650ef 0xe97c4ae1 0x3a553a23 0xb94b1893 0xc8d18bba 0x21fcdc96 0x50953c2c
//=   0x2e4a4bac 0xf642814f 0xc173215 0x9e7e6482 0x309e0494 0 0x2740bc8d 0xa0eededb 0x1780def1 0 0x9b5d915b 0xe3ce3156
//=   0x989bd46d 0x4ed19bbe 0x8e5736b1 0x9bff2b0f 0x86b71d28 0x4a40c4c8 0xea923ef4 0x3cfc27cf 0x69014311 0xad443793
//=   0x3ee14e87 0x23d07310 0x94466d51 0xb56cd29e 0x21855dd9 0xfecffe13 0xbe0c42c6 0xd1dd96eb 0x5f0576f 0x947cb572
//=   0x4952a852 0x7b132b43 0xf75c02b6 0x34b8b360 0xa7637741 0x9a367658 0x6cae647 0x8cf236dd 0x4c1da429 0x37ff1eff
//=   0xb9b6df9c 0x48a03bdb 0x144a7929 0x37ff1eff 0xb9b6df9c 0x90971d96 0x2cebd3f4 0x409650ef 0xe97c4ae1 0x3a553a23
//=   0x2e23ed32 0xc8d18bba 0x21fcdc96 0xbd22f548 0x3042506d 0xf642814f 0xc173215 0x9e7e6482 0xd0d3cd80 0x5ac9f8f2
//=   0x47c9c52e 0xb92477c6 0x1780def1 0 0x9b5d915b 0xe3ce3156 0x989bd46d 0x9af86fc7 0x6da88c8 0xff4ea614 0x86b71d28
//=   0x23dee3c 0x8fed329f 0x75e67454 0x69014311 0xe4814d33 0x1784e75b 0x6d333125 0x706bf84 0x8f5a1d64 0xa58335ee
//=   0xb14df7ef 0x55644387 0xf63949b1 0x9e5581e4 0x160bdf8d 0xb86e3176 0x6967a496 0xbf3e45f3 0xa15527ca 0x3ea920a2
//=   0xff42a48f 0x5b8504eb 0xb7e75f3 0x6f1aba02 0x37ff1eff 0xb9b6df9c 0xfbcec51 0x75238065 0x37ff1eff 0xb9b6df9c
//=   0x7273c570 0xad5c35c0 0x409650ef 0xe97c4ae1 0x3a553a23 0x40d87c0f 0xc8d18bba 0x2d72dff9 0xfa67ed5b 0xf07f97ea
//=   0xf642814f 0x2b3c32c5 0xa4b088f4 0xaadfd611 0x872dc99 0xe230d590 0x167a61a8 0x1780def1 0xd0358da7 0x26761151
//=   0xcfd37fc9 0x989bd46d 0xdb3ee14f 0xeefb882c 0x4bbc01e1 0x86b71d28 0x2046d14f 0x5e8ae953 0x4f5028b9 0x69014311 0
//=   0x265fa47b 0x84b7733b 0x8b56af19 0x9b5d915b 0xe230d590 0x167a61a8 0x1780def1 0 0x2740bc8d 0x766578d0 0xf20358bd 0
//=   0x265fa47b 0x32ea3dca 0x7dcd1b1d 0x4daba040 0x144fe7bf 0x996a49aa 0x8ddb2eda 0x68e8fe40 0x13cf5c89 0x3cedb33c
//=   0xf2f5fc7b 0x68e8fe40 0x13cf5c89 0xa5f4373d 0x7c77a0b2 0x54293258 0xd2037aa4 0xeff000a3 0x36c7b1d2 0x68e8fe40
//=   0x13cf5c89 0x3cedb33c 0x5983bd1e 0 0x746087c9 0xe17a8095 0x3a9254c9 0 0x265fa47b 0x84b7733b 0x8b1334e0 0
//=   0x134fa93e 0x9d171596 0x445b253f 0 0x5d95abdf 0xdcf1a185 0xa6824b34 0 0x6d602eee 0x8f94b7ae 0x5c2f1f8 0 0x5c1f6756
//=   0x9b7fd2cf 0x365cf6dc 0 0xc6eda17e 0xfabba97b 0x6b21e896 0 0xc6eda17e 0x45988151 0x6c357951 0xb9d312ad 0xa5eeb2ef
//=   0xa74fcb8f 0xc772ebcf 0x2a594ce 0xb1aa0afe 0xf6768ff5 0x58a6a21f 0x1561b8b7 0xc631387b 0xa085c29f 0x6de18c46
//=   0x5ca7d820 0x30860557 0xc54baefa 0x1da3843e 0x10b78f1f 0xf3e0457f 0x72823352 0x1ddb5cc0 0x3f556f73 0xf3e0457f
//=   0x72823352 0x1ddb5cc0 0xf1c14a7b 0xac54a5be 0xd51e898 0x86b71d28 0xb0a819c6 0xd7f013e8 0x6f07eadb 0xda8cb836
//=   0xc649b988 0x1e7a25fd 0xff8fa30c 0x41c94345 0xd7f4fab4 0xe44380f0 0x75108de0 0x4d809118 0x51a779cc 0xd545b02c
//=   0x89888927 0x7fd04465 0xbf5462a1 0x609772c9 0xebeda46b 0x205ce204 0x4a40c4c8 0xed6b1066 0xed379b89 0xd80774a9
//=   0x409650ef 0xe97c4ae1 0x470ee4f 0x3b84d996 0xc8d18bba 0x2d72dff9 0x1c84d754 0x10b617fe 0xc8d18bba 0x21fcdc96
//=   0x7bc32909 0x40447bbd 0 0xdbdd9693 0x8ebf5eeb 0x42ecf4e9 0x6d457d04 0x636da789 0x23d07310 0x5f33a1e9 0x245b708c
//=   0x55e7beff 0xcfd78b9e 0x7fc9689f 0 0xdbdd9693 0x236838a3 0xdf395757 0xf0451a8c 0xbd3c3717 0x75295450 0xd8e41c5c
//=   0x9c8c7fef 0x7adb8dd0 0x37433111 0xa931e845 0x2d9a927d 0xc8dfa82b 0x240925f9 0x9582f1d8 0x1843235e 0xbe39f69c
//=   0x2e7ab5df 0x9be46cf 0x7090500d 0x301c5190 0xfd7bc795 0xcd4f4731 0x54d08214 0x3e2accd6 0xcecc90db 0x6da61bff
//=   0x3fcd4de5 0x656c1f7c 0x7b9db7a6 0x3f355663 0x96c63fd0 0x87b35236 0x5f02fcc9 0x85ca7a88 0x769f6522 0xd92044fd
//=   0xd8b205ae 0x54a16f40
