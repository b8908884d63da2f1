// Loads, stores, addresses, atomics and fences in each state space.
//@ options -arch=sm_90
//@ buffer in b32 = 0x80f1f2f3 2 3 4 5 6 7 8
//@ buffer out b32[32] = 0
//@ buffer scratch b32[64] = 0
//@ buffer words b32[16] = 100
//@ buffer longs b64[6] = 0x100000064
//@ buffer floats f32[4] = 0.5
//@ buffer sum f64[1] = 0.25
//@ buffer halves b16[12] = 0 0 0 0 0 0 0 0 0 0 0x4400 0x4400
//@ launch transfers<<<1, 1>>>(in, out, scratch)
//@ launch atomics<<<2, 48>>>(words, longs, floats, sum, halves)
//@ expect out
//@ expect words
//@ expect longs
//@ expect floats
//@ expect sum
//@ expect halves
__constant__ unsigned table[4] = {11, 12, 13, 14};

#define RUN(text) asm volatile("{ .reg .b32 a, b, c, d; .reg .b64 p, w; .reg .pred q; " text "}" \
                               :: "l"(in), "l"(out), "l"(slots), "l"(table), "l"(scratch) : "memory");

__global__ void transfers(const unsigned* in, unsigned* out, unsigned* scratch) {
    __shared__ __align__(16) unsigned slots[4];
    RUN("ld.global.nc.L2::128B.v4.u32 {a, b, c, d}, [%0]; st.global.cs.v4.u32 [%1], {d, c, b, a};")
    RUN("ld.s8 a, [%0+3]; ld.global.cv.u16 b, [%0+2]; st.wt.v2.b32 [%1+16], {a, b};")
    RUN("ld.global.cg.v2.u64 {p, w}, [%0+16]; st.cg.v2.u64 [%1+32], {w, p};")
    RUN("ld.acquire.gpu.u32 a, [%0+4]; st.release.sys.u8 [%1+25], a; ldu.global.u32 a, [%0]; st.volatile.u16 [%1+30], a;")
    RUN("cvta.to.shared.u64 p, %2; cvt.u32.u64 a, p; st.shared.u32 [a+4], 77; cvt.u64.u32 p, a; cvta.shared.u64 p, p;"
        "ld.u32 b, [p+4]; ld.relaxed.cta.shared::cta.u32 c, [a+4]; st.v2.u32 [%1+48], {b, c};")
    RUN("cvta.to.const.u64 p, %3; ld.const.u32 a, [p+8]; cvta.to.global.u64 p, %1; st.global.u32 [p+56], a;")
    RUN(".local .align 8 .b32 own[4]; st.local.u32 [own+8], 5; cvta.local.u64 p, own; ld.u32 a, [p+8];"
        "isspacep.local q, p; @q add.u32 a, a, 16; isspacep.global q, p; @q add.u32 a, a, 32; st.u32 [%1+60], a;")
    RUN("isspacep.shared q, %2; selp.u32 a, 1, 0, q; isspacep.global q, %0; selp.u32 b, 1, 0, q; st.v2.u32 [%1+64], {a, b};")
    RUN(".shared .align 4 .b32 box[2]; mov.u32 a, box; st.shared.u32 [a+4], 9; atom.shared.add.u32 b, [box+4], 3;"
        "atom.shared.exch.b32 c, [a+4], 1; st.v2.u32 [%1+72], {b, c};")
    RUN(".reg .v4 .b32 v; ld.v4.b32 v, [%0+16]; mov.b32 v.y, v.w; st.v4.b32 [%1+80], v;")
    RUN("prefetch.global.L2 [%0]; prefetchu.L1 [%0]; applypriority.global.L2::evict_normal [%4], 128;"
        "discard.global.L2 [%4], 128; createpolicy.fractional.L2::evict_last.b64 w, 1.0;"
        "ld.global.L2::cache_hint.u32 a, [%0+8], w; membar.gl; fence.sc.cta; fence.acq_rel.sys; st.u32 [%1+96], a;")
    RUN("atom.cas.b32 a, [%1+100], 0, 6; atom.acq_rel.sys.cas.b32 b, [%1+100], 0, 7; st.v2.u32 [%1+104], {a, b};"
        ".reg .b16 h; atom.cas.b16 h, [%1+114], 0, 0x1234;")
}

#define EACH(text) asm volatile("{ .reg .b32 a; .reg .b64 w; .reg .b16 h; .reg .f32 f; " text "}" \
                                :: "l"(words), "l"(longs), "l"(floats), "l"(sum), "l"(halves), "r"(i), "l"(wide) : "memory");

__global__ void atomics(unsigned* words, long long* longs, float* floats, double* sum, short* halves) {
    int i = threadIdx.x - 20;
    long long wide = i * 0x100000001ll;
    EACH("atom.add.s32 a, [%0], %5; red.global.min.s32 [%0+4], %5; red.min.u32 [%0+8], %5; red.max.s32 [%0+12], %5;")
    EACH("red.relaxed.gpu.max.u32 [%0+16], %5; atom.inc.u32 a, [%0+20], 9; atom.sys.dec.u32 a, [%0+24], 9;")
    EACH("red.and.b32 [%0+28], 0x3c; red.release.gpu.or.b32 [%0+32], %5; atom.xor.b32 a, [%0+36], %5;")
    EACH("red.add.u64 [%1], %6; atom.min.s64 w, [%1+8], %6; red.max.u64 [%1+16], %6; atom.exch.b64 w, [%1+24], 3;")
    EACH("cvt.rn.f32.s32 f, %5; red.add.f32 [%2], f; red.global.add.v2.f32 [%2+8], {f, f}; atom.add.f64 w, [%3], 1.5;")
    EACH("mov.b16 h, 0x3c00; atom.add.noftz.f16 h, [%4+2], h; mov.b32 a, 0x40000001; red.add.noftz.f16x2 [%4+4], a;")
    EACH("mov.b16 h, 1; red.add.noftz.bf16 [%4+8], h; mov.b32 a, 0x3f800001; atom.add.noftz.bf16x2 a, [%4+12], a;")
    EACH("cvt.rn.f16.s32 h, %5; red.global.max.noftz.v2.f16 [%4+20], {h, h};")
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= out: 4 3 2 0x80f1f2f3 0xffffff80 0x80f1 0x200 0xf2f30000 7 8 5 6 0x4d*2 0xd 0x15 1*2 9 0xc 5 8 7 8 3 6 0 6
//=   0x12340000 0*3
//= words: 0x1b4 0xffffffec 0 0x64 0xffffffff 5 4 0x24 0xffffffff 0x64*7
//= longs: 0x151000001b4 0xffffffebffffffec 0xfffffffeffffffff 3 0x100000064*2
//= floats: 336.5 0.5 336.5*2
//= sum: 144.25
//= halves: 0 0x5600 0x60 0x5a00 0x60 0 0x60 0x42c0 0*2 0x4ec0*2
