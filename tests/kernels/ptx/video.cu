// Video instructions.
//@ options -arch=sm_90
//@ buffer raw b64[55][1024]
//@ buffer digests b32[220]
//@ launch sweep<<<8, 128>>>(raw)
//@ launch digest<<<4, 64>>>(raw, digests, i32:#digests)
//@ expect digests
#include "sweep.cuh"

__global__ void sweep(u64* raw) {
    BEGIN_SWEEP
    ROW2(I32, I32, "vadd.s32.u32.s32.sat")
    ROW2(I32, I32, "vsub.u32.u32.u32.sat")
    ROW2(I32, I32, "vabsdiff.s32.s32.s32")
    ROW2(I32, I32, "vmin.s32.s32.u32")
    ROW2(I32, I32, "vmax.u32.s32.s32.sat")
    ROW2(I32, I32, "vshl.u32.u32.u32.clamp")
    ROW2(I32, I32, "vshl.s32.s32.u32.sat.wrap")
    ROW2(I32, I32, "vshr.s32.s32.u32.clamp")
    ROW2(I32, I32, "vshr.u32.u32.u32.wrap")
    ROW2(I32, I32, "vset.s32.u32.lt")
    ROW3(I32, I32, "vadd.s32.s32.s32.sat.add")
    ROW3(I32, I32, "vabsdiff.u32.u32.u32.add")
    ROW3(I32, I32, "vmin.s32.s32.s32.max")
    ROW3(I32, I32, "vmax.u32.u32.u32.min")
    ROW3(I32, I32, "vsub.s32.s32.s32.min")
    ROW3(I32, I32, "vset.u32.u32.ge.add")
    ROW3(I32, I32, "vmad.u32.u32.u32")
    ROW3(I32, I32, "vmad.s32.s32.s32.sat")
    ROW3(I32, I32, "vmad.u32.u32.u32.po.shr7")
    ROW3(I32, I32, "vmad.s32.s32.u32.sat.shr15")
    ROW(I32, I32, "vadd.s32.s32.u32 %0, %1.b2, %2.h1;")
    ROW(I32, I32, "vadd.u32.u32.u32 %0.b1, %1.b0, %2.b3, %3;")
    ROW(I32, I32, "vsub.s32.s32.s32 %0.h0, %1.h1, %2.h0, %3;")
    ROW(I32, I32, "vadd.u32.u32.u32.sat %0.b0, %1.b1, %2.b3, %3;")
    ROW(I32, I32, "vadd.u32.u32.u32.sat %0.b2, %1.b1, %2.b3, %3;")
    ROW(I32, I32, "vsub.u32.u32.u32.sat %0.h0, %1.h1, %2.h0, %3;")
    ROW(I32, I32, "vmad.s32.s32.s32.sat %0, -%1.h0, %2.b1, %3;")
    ROW(I32, I32, "vmad.s32.u32.u32 %0, %1.h0, %2.h1, -%3;")
    ROW3(I32, I32, "vadd2.u32.u32.u32")
    ROW3(I32, I32, "vadd2.s32.s32.s32.sat")
    ROW3(I32, I32, "vsub2.u32.u32.u32.sat")
    ROW3(I32, I32, "vsub2.s32.s32.u32.add")
    ROW3(I32, I32, "vavrg2.s32.s32.s32")
    ROW3(I32, I32, "vavrg2.u32.u32.u32")
    ROW3(I32, I32, "vabsdiff2.s32.s32.s32.sat")
    ROW3(I32, I32, "vabsdiff2.u32.u32.u32.add")
    ROW3(I32, I32, "vmin2.s32.s32.s32")
    ROW3(I32, I32, "vmax2.u32.u32.u32")
    ROW3(I32, I32, "vset2.s32.s32.le")
    ROW3(I32, I32, "vset2.u32.u32.ne.add")
    ROW3(I32, I32, "vadd4.u32.u32.u32")
    ROW3(I32, I32, "vadd4.s32.s32.s32.sat")
    ROW3(I32, I32, "vsub4.u32.u32.u32.sat")
    ROW3(I32, I32, "vsub4.s32.s32.u32.add")
    ROW3(I32, I32, "vavrg4.s32.s32.s32")
    ROW3(I32, I32, "vavrg4.u32.u32.u32")
    ROW3(I32, I32, "vabsdiff4.s32.s32.s32.sat")
    ROW3(I32, I32, "vabsdiff4.u32.u32.u32.add")
    ROW3(I32, I32, "vmin4.s32.s32.s32")
    ROW3(I32, I32, "vmax4.u32.u32.u32")
    ROW3(I32, I32, "vset4.s32.s32.le")
    ROW3(I32, I32, "vset4.u32.u32.ne.add")
    ROW(I32, I32, "vadd2.s32.s32.u32.sat %0.h1, %1.h02, %2.h31, %3;")
    ROW(I32, I32, "vmax4.s32.u32.s32 %0.b20, %1.b0145, %2.b7732, %3;")
    ROW(I32, I32, "vsub4.u32.u32.u32.add %0.b31, %1, %2.b0123, %3;")
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= digests: 0x1cbf4d94 0x21bcf000 0x38e68922 0xb1faab7a 0xe11ca0e8 0xf36041cd 0xa71b9b8b 0x3c932043 0xb4d59ce9
//=   0x7a32e0c8 0x26e3c86 0xc9054c59 0xa3459f45 0xaf4a92a2 0xda819716 0xc4232506 0x8f5f9018 0xeab7925c 0x442e6a32
//=   0xe423f284 0x3eb4a7f2 0xf18a4018 0xae3428e9 0x30d91434 0xfd7aea26 0x7158581b 0x4ef9125 0x6e22a8d4 0x33e2f4b3
//=   0xe3fb3529 0x8a0a66b3 0xad02b3d6 0x28313241 0x22399909 0xb40e7672 0xbbcb20ad 0x51e4b9f4 0x710e8885 0x7466c9cd
//=   0xe437db01 0xfb575637 0x905e3146 0xe25efd1a 0xcfce5780 0xbe680a20 0x8e7a01f 0x79673937 0xba4218b3 0x54bf9794
//=   0x4899d576 0xb2f9c577 0x8ea19c5a 0xe0071e0e 0x73a8daa8 0xc73014fb 0xb5e5e290 0x253d6ad0 0x5ebb2576 0x5af55896
//=   0x36896c46 0xabf47fbe 0xa0a0cf78 0xa10d0f5 0xad8bb04 0x792f060d 0x54ff5b72 0x8b338dd1 0xf3924f1e 0xbc100e0b
//=   0xf4e46eac 0xb956c50 0xcd622340 0x2e435f3 0x239790e2 0xd011866f 0xa4047e21 0x301b9cd9 0xbbe7b86f 0xd938bb4f
//=   0xf0614b68 0xde437f33*2 0xef217e78 0x9cf3e96a 0x8050e43f 0xd6c42521 0xf020aebc 0x5b4e22c4 0x97b466e 0x255e51a2
//=   0x4abfda04 0x3b8d65db 0x283d9771 0x3abc35f 0xfd48a4da 0x13e9e638 0x1750ef34 0xb4ea2a5f 0x45783747 0xbab06c3d
//=   0xdeec8b12 0x66d3189d 0x9372d8b5 0x91593aaa 0x86f69f4f 0x9be2f3a6 0x43a32a73 0xa94f99e6 0x25c45bbd 0xaf324764
//=   0x12da4ea5 0x2f690158 0xe3522b72 0xcff65c61 0xdeb4d640 0xbc313de9 0xa20cd4c2 0xd09bd178 0xb72a663e 0x807a5696
//=   0x937c1ea5 0x40a5b79d 0xdc3ac1d1 0xa9c106c0 0xde54af36 0xb3e837b4 0xf26eb4e9 0xcb82fa91 0x1535a676 0x9b6e840f
//=   0x2e5bdb48 0x88055dc5 0x95eb3c33 0xa7805639 0x24af835b 0x81c6b119 0x6ae232d8 0xe345b063 0x59e273dc 0xbbaa5ee2
//=   0x5e938b6d 0xe73047f6 0xdd6ffe34 0xb711d2d0 0xbc038ed1 0x16d11ab9 0xc35f8af2 0x2cc2f555 0xb6388c6 0x64591443
//=   0xcc36f149 0x98bef29a 0x912d92c2 0xb83ea682 0xe02e870e 0xe85e7adf 0x910af482 0x2cbc8b20 0xbce63a1c 0x6cb5e1ff
//=   0xc2077376 0x34cd3de 0x5f0484c0 0xe27ed859 0xc2077376 0xc7be8e53 0xe31486f4 0xe325ace4 0x28041036 0xb2d458a2
//=   0x93fdefc8 0x33ef0f22 0xe913231c 0xae328dc0 0x5f42f68b 0x33ed87c6 0x243548c2 0x6082d36c 0x1a32e93b 0x7ee833bc
//=   0xc608ad57 0x529700d3 0x3abfe8a2 0x2a29daee 0xb756ecfa 0xb30bebb2 0x88c78ea3 0xcaa7c7d1 0xb5e313e1 0x344f17df
//=   0x2bb24c59 0x4718a9c1 0xc8f9bb27 0x774b25a8 0xb0849389 0x99b53089 0xb42dae94 0x78641643 0x53089b11 0xc8614a21
//=   0x44a99a84 0xc065965d 0xe9d76879 0x795f1559 0x3f3692bf 0xa88ccd42 0x7c07752d 0xab0c0eb9 0xab856b25 0x982d956e
//=   0xc6b674a7 0xc33606f2 0xae6a8d32 0xd53a049c 0xce4f0920 0xa1a8a962 0x7c396f19 0x23c91d78 0x65f2ecec 0x62b1b192
