// Integer, carry and bit instructions.
//@ options -arch=sm_90
//@ buffer raw b64[124][1024]
//@ buffer digests b32[496]
//@ launch sweep<<<8, 128>>>(raw)
//@ launch digest<<<8, 64>>>(raw, digests, i32:#digests)
//@ expect digests
#include "sweep.cuh"

__global__ void sweep(u64* raw) {
    BEGIN_SWEEP
    ROW2(I16, I16, "add.s16")
    ROW2(I16, I16, "mul.hi.s16")
    ROW2(I16, I16, "min.u16")
    ROW2(I32, I32, "add.s32")
    ROW2(I32, I32, "add.sat.s32")
    ROW2(I32, I32, "sub.u32")
    ROW2(I32, I32, "sub.sat.s32")
    ROW2(I32, I32, "add.s16x2")
    ROW2(I32, I32, "mul.lo.s32")
    ROW2(I32, I32, "mul.hi.s32")
    ROW2(I32, I32, "mul.hi.u32")
    ROW2(I32, I32, "mul24.lo.s32")
    ROW2(I32, I32, "mul24.hi.s32")
    ROW2(I32, I32, "mul24.hi.u32")
    ROW2(I32, I32, "min.s32")
    ROW2(I32, I32, "max.u32")
    ROW2(I32, I32, "max.relu.s32")
    ROW2(I32, I32, "min.s16x2.relu")
    ROW2(I32, I32, "max.u16x2")
    ROW2(I64, I64, "sub.s64")
    ROW2(I64, I64, "mul.lo.u64")
    ROW2(I64, I64, "mul.hi.s64")
    ROW2(I64, I64, "mul.hi.u64")
    ROW2(I64, I64, "max.s64")
    ROW2(I64, I32, "mul.wide.s32")
    ROW2(I64, I32, "mul.wide.u32")
    ROW2(I32, I16, "mul.wide.s16")
    ROW3(I32, I32, "mad.lo.s32")
    ROW3(I32, I32, "mad.hi.u32")
    ROW3(I32, I32, "mad.hi.sat.s32")
    ROW3(I32, I32, "mad24.lo.u32")
    ROW3(I32, I32, "mad24.hi.sat.s32")
    ROW3(I32, I32, "sad.s32")
    ROW3(I32, I32, "sad.u32")
    ROW3(I32, I32, "dp4a.s32.u32")
    ROW3(I32, I32, "dp4a.u32.s32")
    ROW3(I32, I32, "dp2a.lo.s32.s32")
    ROW3(I32, I32, "dp2a.hi.u32.s32")
    ROW3(I64, I64, "mad.hi.s64")
    ROW3(I64, I64, "sad.s64")
    ROW1(I32, I32, "abs.s32")
    ROW1(I32, I32, "neg.s32")
    ROW1(I16, I16, "abs.s16")
    ROW(I64, I64, "mad.wide.s32 %0, %4, %5, %1;")
    ROW2(I32, I32, "div.s32")
    ROW2(I32, I32, "div.u32")
    ROW2(I32, I32, "rem.s32")
    ROW2(I32, I32, "rem.u32")
    ROW(I64, I64, ".reg .b64 b; or.b64 b, %2, 4; div.s64 %0, %1, b;")
    ROW(I64, I64, ".reg .b64 b; or.b64 b, %2, 4; rem.u64 %0, %1, b;")
    ROW(I32, I32, ".reg .b32 t; add.cc.u32 t, %1, %2; addc.u32 %0, %3, 0;")
    ROW(I32, I32, ".reg .b32 t; sub.cc.u32 t, %1, %2; subc.cc.u32 t, %3, %1; subc.u32 %0, t, 0;")
    ROW(I32, I32, ".reg .b32 t; sub.cc.u32 t, %1, %2; addc.u32 %0, 0, 0;")
    ROW(I32, I32, ".reg .b32 t; add.cc.u32 t, %1, %2; subc.u32 %0, 0, 0;")
    ROW(I32, I32, ".reg .b32 t; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.cc.s32 t, %1, %2, t; madc.lo.u32 %0, t, 3, %1;")
    ROW(I64, I64, ".reg .b64 t; add.cc.u64 t, %1, %2; madc.hi.cc.u64 t, %1, %3, t; addc.u64 %0, t, 0;")
    ROW2(I32, I32, "and.b32")
    ROW2(I32, I32, "or.b32")
    ROW2(I32, I32, "xor.b32")
    ROW2(I32, I32, "shl.b32")
    ROW2(I32, I32, "shr.u32")
    ROW2(I32, I32, "shr.s32")
    ROW2(I32, I32, "bmsk.clamp.b32")
    ROW2(I32, I32, "bmsk.wrap.b32")
    ROW2(I32, I32, "szext.clamp.s32")
    ROW2(I32, I32, "szext.wrap.s32")
    ROW2(I32, I32, "szext.clamp.u32")
    ROW1(I32, I32, "not.b32")
    ROW1(I32, I32, "cnot.b32")
    ROW1(I32, I32, "popc.b32")
    ROW1(I32, I32, "clz.b32")
    ROW1(I32, I32, "brev.b32")
    ROW1(I32, I32, "bfind.u32")
    ROW1(I32, I32, "bfind.s32")
    ROW1(I32, I32, "bfind.shiftamt.s32")
    ROW1(I32, I64, "popc.b64")
    ROW1(I32, I64, "clz.b64")
    ROW1(I32, I64, "bfind.s64")
    ROW1(I32, I64, "bfind.shiftamt.u64")
    ROW1(I64, I64, "brev.b64")
    ROW(I16, I16, "shl.b16 %0, %1, %4;")
    ROW(I16, I16, "shr.s16 %0, %1, %4;")
    ROW(I64, I64, "shl.b64 %0, %1, %4;")
    ROW(I64, I64, "shr.u64 %0, %1, %4;")
    ROW(I64, I64, "shr.s64 %0, %1, %4;")
    ROW(I64, I64, ".reg .b32 p, n; and.b32 p, %4, 255; and.b32 n, %5, 255; bfe.s64 %0, %1, p, n;")
    ROW(I64, I64, ".reg .b32 p, n; and.b32 p, %4, 255; and.b32 n, %5, 255; bfe.u64 %0, %1, p, n;")
    ROW(I64, I64, ".reg .b32 p, n; and.b32 p, %4, 255; and.b32 n, %5, 255; bfi.b64 %0, %1, %2, p, n;")
    ROW3(I32, I32, "shf.l.clamp.b32")
    ROW3(I32, I32, "shf.l.wrap.b32")
    ROW3(I32, I32, "shf.r.clamp.b32")
    ROW3(I32, I32, "shf.r.wrap.b32")
    ROW3(I32, I32, "bfe.u32")
    ROW3(I32, I32, "bfe.s32")
    ROW3(I32, I32, "prmt.b32")
    ROW3(I32, I32, "prmt.b32.f4e")
    ROW3(I32, I32, "prmt.b32.b4e")
    ROW3(I32, I32, "prmt.b32.rc8")
    ROW3(I32, I32, "prmt.b32.ecl")
    ROW3(I32, I32, "prmt.b32.ecr")
    ROW3(I32, I32, "prmt.b32.rc16")
    ROW(I32, I32, "bfi.b32 %0, 0x9abcdef1, %1, %2, %3;")
    ROW(I32, I32, "lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) ^ 0xaa;")
    ROW(I32, I32, "lop3.b32 %0, %1, %2, %3, 0x1b;")
    ROW(I32, I32, ".reg .b32 b, n; and.b32 b, %2, 31; bfe.s32 n, %3, 0, 4; fns.b32 %0, %1, b, n;")
    ROW2(I32, I32, "set.lt.u32.s32")
    ROW2(I32, I32, "set.hs.f32.u32")
    ROW3(I32, I32, "slct.b32.s32")
    ROW(I32, I64, ".reg .pred p, q, c; setp.ne.u32 c, %5, 7; setp.gt.xor.s64 p|q, %1, %2, !c; selp.b32 %0, 1, 2, p; @q add.s32 %0, %0, 4;")
    ROW1(I32, I32, "cvt.s32.s8")
    ROW1(I32, I32, "cvt.u8.s32")
    ROW1(I32, I32, "cvt.sat.s8.s32")
    ROW1(I32, I32, "cvt.sat.u16.s32")
    ROW1(I32, I32, "cvt.sat.s32.u32")
    ROW1(I32, I32, "cvt.sat.u32.s32")
    ROW1(I64, I32, "cvt.u64.s32")
    ROW1(I64, I32, "cvt.s64.u32")
    ROW1(I32, I64, "cvt.sat.s32.u64")
    ROW1(I32, I64, "cvt.sat.u32.s64")
    ROW1(I64, I64, "cvt.sat.s64.u64")
    ROW1(I64, I64, "cvt.sat.u64.s64")
    ROW2(I32, I32, "cvt.pack.sat.s16.s32")
    ROW3(I32, I32, "cvt.pack.sat.u8.s32.b32")
    ROW3(I32, I32, "cvt.pack.sat.s4.s32.b32")
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= digests: 0x2c86015f 0x4d9bcccc 0x874d3fbb 0xef48f154 0xee477cae 0x59f7826b 0x3203a0b1 0x35c31065 0x38bd9b0a
//=   0xaa706b6f 0xa926efd0 0x247a63ad 0x758dde59 0xd808f1f 0x7fc13007 0xeb2ab064 0x1cbf4d94 0x21bcf000 0x780802c6
//=   0xb5896583 0xe836d11a 0xf0e13b96 0x5aa21c42 0x8a303933 0x2b0673e0 0xa232964 0x1490addd 0x9018ff56 0xe3522b72
//=   0xcff65c61 0xdeb4d640 0xbc313de9 0x8e45999b 0xbfbb8db3 0xee24d22a 0x6e5f328d 0x5c817908 0x62c9eb52 0xed386173
//=   0x8248e823 0x5fadae5 0xc8b7da21 0x4a03037b 0x527fe6b8 0x21892f96 0x4964cf34 0xce7304cc 0xf667b9fb 0x1463ea5d
//=   0xd041737 0xfb5c985f 0x619591da 0x29117739 0x4535dd91 0x9de2fea8 0xbd754b5 0x36b631a1 0x93b643b8 0x54491309
//=   0xc7d39a18 0x9b0ef19f 0x8d7f060b 0x952ed439 0xab1e0012 0x8f5f9018 0xeab7925c 0x442e6a32 0xe423f284 0x13f81fee
//=   0x2da5cdf5 0xb7e293f9 0x8645f6c6 0xb6388c6 0x64591443 0xcc36f149 0x98bef29a 0xfc98131d 0x248f3d59 0xdde759f3
//=   0xa109df1b 0x60d0d10f 0x9d8e6742 0x470fd01e 0xfd7e8bdd 0x559b3e5f 0xe3e4f524 0xae121e95 0x7c25392b 0xfebada1b
//=   0x325f20dc 0xbcb6b67a 0x6a5bd3be 0xdf6bc11e 0xf8f7360a 0xe31be98c 0x9103b947 0x2a80eff0 0x9790e1d1 0x3661f9e2
//=   0xf6e95151 0x8b887978 0x7a6308fe 0x9d0351e3 0x8bb62e64 0xc5f3adca 0xfd29eb1f 0x4457630e 0x9ddea374 0x792f060d
//=   0x54ff5b72 0x8b338dd1 0xf3924f1e 0x285c2ebd 0xdb884d27 0x34ba3bcf 0x7a87bdb5 0x3e226e6c 0xdbf5b0c0 0xd08669b7
//=   0x9cb41a89 0x8f8aae16 0x33d4a2cc 0x9b1ee5d1 0x726d7cc7 0x20485c9c 0x68e41216 0xec6d4ce7 0x81951d18 0x13a84e71
//=   0xba766e1c 0x8e9e10b6 0x906033e1 0xbe680a20 0x8e7a01f 0x79673937 0xba4218b3 0x18cac531 0x923d013a 0x7a599bd4
//=   0x3c8f9ba4 0xd3e743cb 0x7c710dff 0xb4f5883e 0x9fa4011a 0xd3e743cb 0xadf6622d 0x2064878 0x5322e67b 0x42ab247d
//=   0xfe9905a9 0x8c0dcebb 0x3d390e95 0xe919ab3d 0x232e6a93 0x601e3662 0x355b6449 0x816af16a 0x54e295b7 0xb0ef2bae
//=   0xba9df4a9 0xe440b863 0xf26a0c15 0x1b6da863 0xf705b9f8 0x64f7c73e 0x9b265db4 0x76b72f63 0xd4597b27 0xe440b863
//=   0xf26a0c15 0xa2d23d5f 0x350a2746 0xcb6d4b9 0x907af02b 0x426f6deb 0xf29571c8 0x1cdf2d9f 0x63de0cb 0x4e23915b
//=   0x7052b570 0x82fa6cb1 0x895917df 0xf3b0b716 0x71161915 0x6dc4d8ed 0x9a1274d2 0xc8178292 0xcba0aca8 0x1de6785a
//=   0x88a344cb 0xcaaba563 0xa9067e26 0xc303eea 0x1edd7e27 0x7370a768 0x7013fe94 0xdc506a59 0x32ba040a 0x2b249521
//=   0xfdc4100c 0x631e1458 0x984b27ca 0xf5d08bfa 0x4ed42def 0xc78c1e65 0xc93d26e6 0xdd4b3d92 0xf1e1862f 0xc9f9a434
//=   0xd0d9ffda 0xb222ef98 0x86a1154d 0x421c3774 0xff7d804c 0xc1667a53 0x75cef3fd 0x86e84670 0x1f187343 0x155f084a
//=   0x4d077f53 0x49bd02e9 0x3086df3e 0xed94a4d2 0xfedae647 0x147bb172 0xa7aaa1bb 0x5d70998c 0x611148b1 0xc41a2909
//=   0x62eb4790 0x39d6400d 0x9431c542 0xf3cc4287 0x871f5c9c 0x77e2aaa6 0x9b8b4556 0x3eb4a7f2 0xf18a4018 0xae3428e9
//=   0x30d91434 0x33e2f4b3 0xe3fb3529 0x297deae5 0x2ac08181 0x33e2f4b3 0xe3fb3529 0x8a0a66b3 0xad02b3d6 0xb3bca1aa 0
//=   0xffd8b1a3 0x566e660a 0xeb12df95 0xcd0e2c51 0x3ac6be6e 0x536b8401 0x9630da50 0xc363c2bb 0x62398824 0xa5384460
//=   0xa2946ddc 0x8133c3ff 0x82ceaff0 0xc7ffe8c9 0x70e3af59 0x8abf046d 0xb93b1523 0x6b8a3144 0xce58e633 0xe4c5fe5f
//=   0x2d6b6a1 0x4e60ce78 0x5a1b4cda 0*2 0x9c143e1f 0x47280f02 0xa8154a3d 0xa12b866 0x89e18d7 0x3a3e7ffb 0x440151e5
//=   0x94fa2431 0xb25b47c 0x73ad8711 0x43265675 0x9806d9d3 0xc7a62fa2 0x976bd22e 0x20f7ff42 0xeeab92f 0xb0b47cc2
//=   0x976bd22e 0x20f7ff42 0xc57603af 0x7068b083 0x845ba699 0x440151e5 0x85c49638 0x5c4697f8 0x47280f02 0xa8154a3d
//=   0x122ff807 0x59175539 0xe6ff318 0x10ea693a 0x8e6b3467 0xa9528b4 0x976bd22e 0x20f7ff42 0x446b1d5c 0xe0b5412c
//=   0x790373f6 0x10ea693a 0x8e6b3467 0xa9528b4 0x13b20c9b 0xd5561a1a 0x8e600a15 0x239df768 0xe2c8b48e 0x42aeb816
//=   0x7c295472 0x8e3c8085 0x33e2f4b3 0xe3fb3529 0x9dcb369 0x22535c5a 0x7ce331b1 0xebd29949 0xc135c44c 0x9118cc01
//=   0x33e2f4b3 0xe3fb3529 0xd2f9b69d 0xbf44d329 0x33e2f4b3 0xe3fb3529 0xd2f9b69d 0xd9fbaf86 0xb525d794 0x866836fd
//=   0x3c024209 0xb0e09e3 0xc49cb16f 0x335a55f0 0xf74602d8 0xb043257c 0x20bbb4bc 0xeeae5392 0x91fe0ee6 0xa96fbc46
//=   0x3222ae6b 0x4af3b6f2 0xd9c97094 0x2ba2b09b 0x97f2fe8b 0x798def4a 0x37423ac2 0x8451e35f 0x9ca6f54 0xf277a250
//=   0x46eaa120 0x2087568 0x4709efa8 0xc49d059b 0xb3f30635 0xa9cec1f8 0xc49cb16f 0x335a55f0 0x83c6425f 0x9a0947bd
//=   0xd305015 0xe64cfe1c 0x7326b628 0x957ef367 0x5a8bcdc3 0x30c1f33a 0xdff51d04 0x8cc3375d 0x55d2dc07 0x5795ae9a
//=   0x6a9af100 0x2c7e7010 0xa89b96f4 0xae0904a2 0x3186cbf4 0x4d0fe6d2 0x2b72b34a 0xd7227515 0xeb4a80e9 0x89ebafbc
//=   0x76219dca 0xe5aeaf91 0xd812b4a1 0x71945e43 0xaee93050 0x6fba2184 0xd7ad4cbf 0x379674ca 0xd537f2a4 0xc982d9cb
//=   0xb4765d19 0x3c512c81 0x45a94030 0x7d617a3a 0xb85089fa 0xbb122903 0x717c00d1 0xdaf13e25 0xacf328c9 0x379acbb7
//=   0xe89ce974 0xaa3c9c6f 0x2c2e00bb 0xe9469080 0xde4b5825 0x74b55c57 0x1ae072cf 0xfb05d4dd 0x7fa64775 0x8077ccd
//=   0x65ce5d30 0x23e87696 0xd301cce6 0x4fdb3c3d 0x122dbed5 0x23ffde25 0x55a1432b 0x33315565 0x6b3f12a0 0x87a97a97
//=   0x5edf932a 0xaeb88110 0xbb5c4b38 0xcbabab58 0xe440b863 0x8f155e74 0xcc0c59b4 0x3aad8a2a 0xe440b863 0x4816add4
//=   0x5d7f9f57 0xa635a888 0xe440b863 0x3922e7b2 0x2cad2809 0x84c012ac 0xe440b863 0xf26a0c15 0x46ec3cec 0x3f4b8bee
//=   0xe440b863 0xf26a0c15 0x25ea6b6b 0xbe2ea612 0xe440b863 0xf26a0c15 0x823e6e68 0x7772ac19 0xe440b863 0xf26a0c15
//=   0xe780a109 0xb33d4aa2 0xe440b863 0xf26a0c15 0x6d500cfd 0x39dd8c55 0xe440b863 0xf26a0c15 0x2ab9de7a 0x5b65616f
//=   0xe440b863 0xf26a0c15 0xb5e12bb2 0x75b31d95 0xe440b863 0xf26a0c15 0x676e6532 0xa3edd680 0xe440b863 0xf26a0c15
//=   0x676e6532 0xe6aabde0 0xf842103a 0xa54d622 0x574d3220 0x7ca964bc 0xf5e2ce06 0xd0c6873 0xa15859b1 0x35d2a32
//=   0x728dea39 0x5e1c4a5a 0x302100e3 0xb7ea0874
