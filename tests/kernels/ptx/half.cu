// Half and bfloat16 arithmetic and comparison.
//@ options -arch=sm_90
//@ options -arch=sm_90 -ftz=true
//@ buffer raw b64[53][1024]
//@ buffer digests b32[212]
//@ launch sweep<<<8, 128>>>(raw)
//@ launch digest<<<#digests/64, 64>>>(raw, digests, i32:#digests)
//@ expect digests
#include "sweep.cuh"

__global__ void sweep(u64* raw) {
    BEGIN_SWEEP
    ROW2(H, H, "add.f16")
    ROW2(H, H, "sub.rn.f16")
    ROW2(H, H, "mul.f16")
    ROW3(H, H, "fma.rn.f16")
    ROW3(I16, H, "fma.rn.relu.f16")
    ROW1(H, H, "abs.f16")
    ROW1(H, H, "neg.f16")
    ROW2(I16, H, "min.f16")
    ROW2(I16, H, "max.NaN.f16")
    ROW2(I16, H, "max.xorsign.abs.f16")
    ROW2(I16, H, "set.ltu.f16.f16")
    ROW2(H2, H2, "add.f16x2")
    ROW2(H2, H2, "sub.rn.f16x2")
    ROW2(H2, H2, "mul.f16x2")
    ROW3(H2, H2, "fma.rn.f16x2")
    ROW3(I32, H2, "fma.rn.relu.f16x2")
    ROW1(H2, H2, "abs.f16x2")
    ROW1(H2, H2, "neg.f16x2")
    ROW2(I32, H2, "min.f16x2")
    ROW2(I32, H2, "max.NaN.f16x2")
    ROW2(I32, H2, "max.xorsign.abs.f16x2")
    ROW2(I32, H2, "set.ltu.f16x2.f16x2")
    ROW2(B, B, "add.bf16")
    ROW2(B, B, "sub.rn.bf16")
    ROW2(B, B, "mul.bf16")
    ROW3(B, B, "fma.rn.bf16")
    ROW3(I16, B, "fma.rn.relu.bf16")
    ROW1(B, B, "abs.bf16")
    ROW1(B, B, "neg.bf16")
    ROW2(I16, B, "min.bf16")
    ROW2(I16, B, "max.NaN.bf16")
    ROW2(I16, B, "max.xorsign.abs.bf16")
    ROW2(I16, B, "set.ltu.u16.bf16")
    ROW2(B2, B2, "add.bf16x2")
    ROW2(B2, B2, "sub.rn.bf16x2")
    ROW2(B2, B2, "mul.bf16x2")
    ROW3(B2, B2, "fma.rn.bf16x2")
    ROW3(I32, B2, "fma.rn.relu.bf16x2")
    ROW1(B2, B2, "abs.bf16x2")
    ROW1(B2, B2, "neg.bf16x2")
    ROW2(I32, B2, "min.bf16x2")
    ROW2(I32, B2, "max.NaN.bf16x2")
    ROW2(I32, B2, "max.xorsign.abs.bf16x2")
    ROW2(I32, B2, "set.ltu.bf16x2.bf16x2")
    ROW2(H, H, "add.ftz.f16")
    ROW2(H, H, "mul.sat.f16")
    ROW2(H, H, "min.ftz.f16")
    ROW3(H2, H2, "fma.rn.ftz.sat.f16x2")
    ROW2(I32, H2, "set.eq.ftz.u32.f16x2")
    ROW2(I16, F, "set.gt.bf16.f32")
    ROW(H2, H2, ".reg .b32 t; mul.f16x2 t, %1, %3; add.f16x2 %0, t, %2;")
    ROW(H, H, ".reg .b16 t; mul.rn.f16 t, %1, %2; add.rn.f16 %0, t, %3;")
    ROW(I32, B2, ".reg .pred p, q; setp.ge.bf16x2 p|q, %1, %2; selp.b32 %0, 1, 2, p; @!q add.s32 %0, %0, 4;")
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= digests: 0xa51d8100 0xa62cfc96 0x7bf94a4c 0x2f02b253 0x64891d92 0xccd83a3e 0x8c0f44ce 0x5b1382c8 0xabec36e6
//=   0xc69a387 0x23f90622 0x182fafe9 0x6a34c00d 0x4bb6f1d5 0xcb7df3f3 0xff30b968 0xf8e67782 0xe8099743 0x5c46e27
//=   0xe465a6ea 0xeb08d64f 0x8208d7ea 0x85d35e77 0xdea055c8 0xda6a22d1 0xc1362b96 0x8a09249d 0x9f17476b 0x9676523b
//=   0x841c053a 0x41bae590 0xb0d9323d 0xbe01ed79 0x3b144d0d 0x3f6c14fe 0x3d4ffc64 0x79de3955 0xab0ebec0 0x23d716e3
//=   0x5838c0da 0x1ebe95 0xc1f5a5e 0xe7ed4dc3 0x987704d3 0x7244a5ef 0x1bdaaeab 0xe425081f 0x94581ad6 0x4008857a
//=   0xc14f0793 0x579b04e2 0xac1fb8b2 0x1dc850f3 0x5089129a 0xd79d5111 0x507529d5 0xfd14af7f 0x6523aae3 0x9835a8f
//=   0x66a0e81c 0x1c6a88a6 0x8d2e1bae 0xa2b9619f 0x98c668af 0x7a3d6d02 0x6ceb8fd 0x94617f63 0xbfc29446 0xae97ff62
//=   0x87c461b1 0xbc72f00f 0x2324c0d5 0xcb5c8fed 0x78d27ca5 0x6757b944 0x363641b2 0xc8891895 0x643a3158 0x3b8b6922
//=   0xd293e56b 0x139a4872 0x8c011597 0x38803e11 0x575b2057 0x5855d621 0x4023ec0b 0x5c7fbe45 0x76b8108b 0xa1efb1f2
//=   0x546cc27f 0xe37349f6 0x1f51489 0x760a34a6 0xfda1d4cc 0x5fffc826 0xa46c3173 0xb8fb15 0x4672ba29 0x4c4f9960
//=   0xb8eb5850 0x4be8f45a 0x1311051e 0x3e72cb03 0x91f7faab 0xd66c5e17 0x5ef23c3a 0xe1fd70a4 0x3f322587 0xcbd8951b
//=   0x9a1cc146 0xb34c2545 0x8ff13a16 0xb9600518 0x54c594b1 0x6d01ad69 0x67c302b3 0xd4802cfd 0x5991783b 0x2f6722f8
//=   0x3a1f98e5 0xe8a9f083 0xb4ceba0f 0x112914ad 0xa267bac6 0x9820b12b 0xd2aae378 0xd7543861 0x3e23b4f8 0xc1d30981
//=   0xc2bb31c2 0x21a80f16 0x85dda69e 0x4fcad5fa 0xc08bea11 0x2781cd4f 0xe3340884 0x7815d9c6 0xe0f37fc6 0x2c49b4ed
//=   0xa3b6a421 0x462d0ad2 0x2fe5540f 0x62c418cb 0xc873116 0x68b03d37 0x7a343763 0x23e740d2 0xac6b13a2 0x751387bd
//=   0xc4106d99 0xa72397e5 0xb8da9c6e 0x913a8d84 0xa38b1397 0xf74e0005 0x20fd304f 0x95ef3a17 0x4d7520dc 0x8f9ac19d
//=   0x8e4957db 0xcf4035a3 0xfee80321 0x5094a2ce 0xf197108a 0x7db88b66 0xe808024f 0x81a6b798 0xb34cb070 0x461fbf65
//=   0x504bc69f 0xdba38f6a 0x502a3f59 0xfaa98f8c 0x1b91dce7 0x7b5d1749 0x8c4a38b8 0x148caac2 0x4f880ad 0x7bf94a4c
//=   0x2f02b253 0xda1f6ed1 0x7fc718ad 0xb5d4774a 0x7d4b5da3 0xc6618814 0x9283492d 0x326aa02a 0x40f2f477 0x1e9960a4
//=   0x87d3ddb0 0x8478cf90 0xa331ee5b 0x4766a112 0x946d7785 0xb3770038 0xe4496585 0x4d02b2b8 0xd134bd9a 0x77e2b198
//=   0x54dca02b 0x7f3adaa5 0x66cb0259 0xffb3beca 0xa2347c43 0xfdd20afa 0x836be223 0x1a030682 0x83010fb0 0x991eb28d
//=   0x841e84b8 0x30b6521c 0xf1c617f6
