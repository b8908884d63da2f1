// Exactly specified single and double precision instructions.
//@ options -arch=sm_90
//@ options -arch=sm_90 -ftz=true
//@ buffer raw b64[94][1024]
//@ buffer digests b32[376]
//@ launch sweep<<<8, 128>>>(raw)
//@ launch digest<<<6, 64>>>(raw, digests, i32:#digests)
//@ expect digests
#include "sweep.cuh"

__global__ void sweep(u64* raw) {
    BEGIN_SWEEP
    ROW2(F, F, "add.rn.f32")
    ROW2(F, F, "mul.rn.f32")
    ROW2(F, F, "div.rn.f32")
    ROW3(F, F, "fma.rn.f32")
    ROW1(F, F, "sqrt.rn.f32")
    ROW2(F, F, "add.rz.f32")
    ROW2(F, F, "mul.rz.f32")
    ROW2(F, F, "div.rz.f32")
    ROW3(F, F, "fma.rz.f32")
    ROW1(F, F, "sqrt.rz.f32")
    ROW2(F, F, "add.rm.f32")
    ROW2(F, F, "mul.rm.f32")
    ROW2(F, F, "div.rm.f32")
    ROW3(F, F, "fma.rm.f32")
    ROW1(F, F, "sqrt.rm.f32")
    ROW2(F, F, "add.rp.f32")
    ROW2(F, F, "mul.rp.f32")
    ROW2(F, F, "div.rp.f32")
    ROW3(F, F, "fma.rp.f32")
    ROW1(F, F, "sqrt.rp.f32")
    ROW2(F, F, "sub.rm.f32")
    ROW2(F, F, "min.f32")
    ROW2(F, F, "max.f32")
    ROW2(F, F, "copysign.f32")
    ROW1(F, F, "rcp.rn.f32")
    ROW1(F, F, "rcp.rp.f32")
    ROW1(F, F, "abs.f32")
    ROW1(F, F, "neg.f32")
    ROW3(F, F, "mad.rz.f32")
    ROW2(D, D, "add.rn.f64")
    ROW2(D, D, "mul.rn.f64")
    ROW2(D, D, "div.rn.f64")
    ROW3(D, D, "fma.rn.f64")
    ROW1(D, D, "sqrt.rn.f64")
    ROW2(D, D, "add.rz.f64")
    ROW2(D, D, "mul.rz.f64")
    ROW2(D, D, "div.rz.f64")
    ROW3(D, D, "fma.rz.f64")
    ROW1(D, D, "sqrt.rz.f64")
    ROW2(D, D, "add.rm.f64")
    ROW2(D, D, "mul.rm.f64")
    ROW2(D, D, "div.rm.f64")
    ROW3(D, D, "fma.rm.f64")
    ROW1(D, D, "sqrt.rm.f64")
    ROW2(D, D, "add.rp.f64")
    ROW2(D, D, "mul.rp.f64")
    ROW2(D, D, "div.rp.f64")
    ROW3(D, D, "fma.rp.f64")
    ROW1(D, D, "sqrt.rp.f64")
    ROW2(D, D, "sub.rm.f64")
    ROW2(D, D, "min.f64")
    ROW2(D, D, "max.f64")
    ROW2(D, D, "copysign.f64")
    ROW1(D, D, "rcp.rn.f64")
    ROW1(D, D, "rcp.rp.f64")
    ROW1(D, D, "abs.f64")
    ROW1(D, D, "neg.f64")
    ROW3(D, D, "mad.rz.f64")
    ROW2(F, F, "add.ftz.f32")
    ROW2(F, F, "sub.sat.f32")
    ROW2(F, F, "mul.ftz.f32")
    ROW2(F, F, "mul.rp.ftz.f32")
    ROW2(F, F, "div.rn.ftz.f32")
    ROW2(F, F, "min.ftz.f32")
    ROW3(F, F, "fma.rn.ftz.sat.f32")
    ROW3(F, F, "fma.rm.ftz.f32")
    ROW1(F, F, "sqrt.rn.ftz.f32")
    ROW1(F, F, "neg.ftz.f32")
    ROW2(I32, F, "max.NaN.f32")
    ROW2(I32, F, "min.xorsign.abs.f32")
    ROW3(I32, F, "slct.b32.f32")
    ROW3(I32, F, "slct.ftz.b32.f32")
    ROW2(I32, F, "set.eq.u32.f32")
    ROW2(I32, F, "set.ne.u32.f32")
    ROW2(I32, F, "set.lt.u32.f32")
    ROW2(I32, F, "set.le.u32.f32")
    ROW2(I32, F, "set.gt.u32.f32")
    ROW2(I32, F, "set.ge.u32.f32")
    ROW2(I32, F, "set.equ.u32.f32")
    ROW2(I32, F, "set.neu.u32.f32")
    ROW2(I32, F, "set.ltu.u32.f32")
    ROW2(I32, F, "set.leu.u32.f32")
    ROW2(I32, F, "set.gtu.u32.f32")
    ROW2(I32, F, "set.geu.u32.f32")
    ROW2(I32, F, "set.num.u32.f32")
    ROW2(I32, F, "set.nan.u32.f32")
    ROW2(I32, F, "set.lt.ftz.u32.f32")
    ROW2(I32, D, "set.leu.u32.f64")
    ROW(I32, F, ".reg .pred p; testp.finite.f32 p, %1; selp.u32 %0, 1, 0, p;")
    ROW(I32, F, ".reg .pred p; testp.infinite.f32 p, %1; selp.u32 %0, 1, 0, p;")
    ROW(I32, F, ".reg .pred p; testp.number.f32 p, %1; selp.u32 %0, 1, 0, p;")
    ROW(I32, F, ".reg .pred p; testp.notanumber.f32 p, %1; selp.u32 %0, 1, 0, p;")
    ROW(I32, F, ".reg .pred p; testp.normal.f32 p, %1; selp.u32 %0, 1, 0, p;")
    ROW(I32, F, ".reg .pred p; testp.subnormal.f32 p, %1; selp.u32 %0, 1, 0, p;")
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= digests: 0x101dd4c2 0x525015d4 0x2c3f320b 0x51cdaff4 0x226dbada 0xa4a6d00 0x221d633a 0xb2aa738f 0x2f21ced 0x64263b0a
//=   0xa6e0aa49 0xfcfc1e26 0xb10aa48a 0x853d1b29 0x5917e842 0xa244976f 0x8be255a 0xd3bf391c 0x45c64414 0x88d33d6b
//=   0x9e70fa3c 0x22f2ba94 0x9f132c71 0xa5bc7fc6 0x9454475b 0xe0165c5a 0x7fe6a0ff 0x552816dc 0x5d226ac9 0xcb21ab87
//=   0x8d07c145 0x4f5afe3c 0x98312b83 0x396f7e4c 0x6c121f37 0xff580191 0x188d0311 0xd3bf391c 0x11d67537 0x88d33d6b
//=   0x641cf35a 0x8c2511e8 0xa9207b3e 0x97fc6943 0x32076d96 0xc7e389f5 0x289fcd30 0xa15d3267 0xe591f545 0xb1467c6a
//=   0xdb15dc41 0xc0f7f206 0x8789b098 0x2366028 0x3b6ce7a5 0x6f0c231e 0x188d0311 0xd3bf391c 0x11d67537 0x88d33d6b
//=   0xaaabf0b5 0x9f303c08 0xa0b8f3cd 0xbe4855f4 0xd1843b 0x47fd7400 0xabad0dd1 0x30b2791f 0xa77fc575 0x6561a360
//=   0x1f6a166 0x1af2aad6 0xef4857f9 0xcf9d8159 0x62b9c93b 0xf36593aa 0x298b5425 0xe2de7b47 0xec76d525 0x6a504162
//=   0x56d0e006 0x4fd72bd0 0xe82f14b0 0xd5c1f139 0xbf84e6eb 0x5f9a171a 0xeb8456fd 0xc621608e 0x97f878b2 0x7fc9094a
//=   0x1f5df22a 0x5a632422 0x1c9647b 0x4e49a7a2 0x75684b66 0x7e99bc43 0x1d180937 0x14427ebf 0x334f6dc4 0xdef40229
//=   0x14266c1e 0xa97c0b3d 0xbd71d377 0xace246ea 0x59e2fce 0xa35b8db8 0x75202c69 0xbfd5bdd2 0x5f33f03a 0x3b89fcc4
//=   0xaca92f9d 0x2cf0b42a 0x98312b83 0x396f7e4c 0x6c121f37 0xff580191 0x2a9fcbe6 0x6f0896e9 0x1c9d5501 0xa5dd9266
//=   0xfd522fad 0x85b218d5 0x8b11bcef 0x50192247 0xc14643e8 0xb0740175 0x5d96018 0x6af58e80 0xbd1a2c60 0x2038652d
//=   0xa83806ab 0x8995831c 0xc5976764 0x8baaa785 0x310b4be0 0xd3908282 0x6f2006b4 0x7ee8296d 0x6bee45d3 0x8fce61d5
//=   0xbce1b8f4 0x9dd4916c 0xd1aba8d8 0xd6142a5e 0xf9fa147f 0x78cae42d 0x2262c6ce 0x47b3bce0 0xd29b2d4e 0x23a7e44e
//=   0xbadfd53f 0x8b4ec6a2 0xc5976764 0x245dc8fa 0x8f1ff28d 0xce8d469c 0xfc9ee466 0xeca6aa42 0xafa382f2 0x65ef59ac
//=   0x6d8e3e2f 0x9c256c55 0x47dfdd97 0xc50fc265 0xf699cc8a 0x80d32b61 0x46f6b4cd 0xb0bee8df 0x226b537b 0xeb4853f4
//=   0x2e5e4505 0xfacf66b1 0xc5976764 0x245dc8fa 0x8f1ff28d 0xce8d469c 0x7e53c3e6 0x6c1a91df 0x2876a4f6 0xefb168cb
//=   0xf3e1f9c1 0x48bac59c 0x4f51d05d 0x1e4691c6 0x1dc53165 0xa4bde26e 0xa8f815e 0xf9be341e 0xf49d7c2c 0xb3d0d86d
//=   0x34ae0139 0x33e231bf 0xdefb38e5 0x3cf88a9c 0xdd4c4884 0x435eda93 0x5d51ea69 0x5de83bc2 0x509eacd0 0x43d0b696
//=   0x8912fe2e 0xefe5dab8 0x8af80292 0xb16c27be 0x7e1e11f0 0x4865b1f1 0x6472f1ee 0x53cd915c 0x8781b9aa 0xa7f9afd5
//=   0x3c0c17d6 0xdf3b5e4b 0x30e2c852 0x78e0dd10 0x41eb4e79 0xaf4622ad 0x4fb68ca0 0xb583f469 0x77fd2216 0x1dcd95f8
//=   0x4b3b4c3 0x87965891 0xf56477b7 0x5b319a98 0x3e43b618 0xa6faefb6 0xc34abc13 0xe11f0274 0xd29b2d4e 0x23a7e44e
//=   0xbadfd53f 0x8b4ec6a2 0x5b3e9b8a 0x525015d4 0x2c3f320b 0x51cdaff4 0x2be9b33b 0xb5ce4c68 0xca487d8d 0x2edcc92a
//=   0xba5765f9 0xab9fd625 0x5773bdd4 0x8565aa9e 0x9a3e4f15 0xb70993e0 0xead934a 0xca4d7d0f 0x62153499 0x463b5289
//=   0x8f744f1a 0xfcfc1e26 0x99d1319b 0x50fcf443 0xb3270e9f 0x523d0d27 0xff66fccd 0x4fc48890 0x1dc2e114 0xc310b343
//=   0x4682bbd 0x8ab2b5a2 0x3dbec5c3 0xed57a944 0xf62f8482 0xd3bf391c 0x45c64414 0x88d33d6b 0x3335986f 0x3b89fcc4
//=   0xaca92f9d 0x2cf0b42a 0x2f03e6b3 0x8a29e8c1 0xfa9438b4 0xe0442d0f 0x743474cd 0xead15ca4 0xa0f28a0c 0xd0311007
//=   0xea760390 0x6cb61304 0xcea6e324 0xd250e695 0x5d0ee7d4 0xb75525d8 0xd08f0d3a 0x44133572 0xcff8102e 0xd283102c
//=   0x59c8fd0f 0x831ac514 0xb2f31e57 0xf42b1683 0xeb44e2a3 0x5a6473c6 0x352762f1 0x8148b455 0x42a3f4c1 0x63f839fe
//=   0x89c84124 0xdd137e2e 0xf6420b0f 0x62b0d634 0x3f3c466c 0x3092ac4d 0x4b4abdfb 0xc1ed05d0 0x3098de 0x75c48b4b
//=   0xd6575903 0xade09f4b 0x152aa365 0xec6eb391 0xbcd56f4d 0xd2205bde 0x604bffbb 0xc998ea23 0xe0fef482 0xf79a8b26
//=   0x81902cdf 0x741f054b 0xe68fb365 0x79dbd0e 0x86dd14fb 0xfcdb5dbb 0x765e3c69 0xaf25a334 0x47b62944 0x3412c58
//=   0x41ec47a7 0x5362a774 0x927eec11 0x694afa01 0x2c8c9118 0x4eb2886d 0x37db5bf7*3 0x56e792dd 0x61ec7648*3 0xbf7a08f8
//=   0x212fc51a 0x8148b455 0x42a3f4c1 0x63f839fe 0x98a98c25 0x8530b7d6 0x32d900a7 0x2b0a3390 0x3eb8375c*3 0xb1f81b2 0*3
//=   0x5a01b420 0x3eb8375c*3 0x51d0179b 0*3 0x5c1f6756 0x92051475 0x3eb8375c*2 0xb1f81b2 0x747e6e2d 0*3
