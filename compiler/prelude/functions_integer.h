// Integer intrinsics.

__REDRTC_C int __popc(unsigned __x) { return __builtin_popcountg(__x); }
__REDRTC_C int __popcll(unsigned long long __x) { return __builtin_popcountg(__x); }
__REDRTC_C int __clz(int __x) { return __builtin_clzg((unsigned)__x, 32); }
__REDRTC_C int __clzll(long long __x) { return __builtin_clzg((unsigned long long)__x, 64); }
__REDRTC_C int __ffs(int __x) { return __builtin_ffs(__x); }
__REDRTC_C int __ffsll(long long __x) { return __builtin_ffsll(__x); }
__REDRTC_C unsigned __brev(unsigned __x) { return __builtin_bitreverse32(__x); }
__REDRTC_C unsigned long long __brevll(unsigned long long __x) { return __builtin_bitreverse64(__x); }
__REDRTC_CXX unsigned short __nv_bswap16(unsigned short __x) { return __builtin_bswap16(__x); }
__REDRTC_CXX unsigned __nv_bswap32(unsigned __x) { return __builtin_bswap32(__x); }
__REDRTC_CXX unsigned long long __nv_bswap64(unsigned long long __x) { return __builtin_bswap64(__x); }

__REDRTC_C int __hadd(int __x, int __y) { return (__x & __y) + ((__x ^ __y) >> 1); }
__REDRTC_C int __rhadd(int __x, int __y) { return (__x | __y) - ((__x ^ __y) >> 1); }
__REDRTC_C unsigned __uhadd(unsigned __x, unsigned __y) { return (__x & __y) + ((__x ^ __y) >> 1); }
__REDRTC_C unsigned __urhadd(unsigned __x, unsigned __y) { return (__x | __y) - ((__x ^ __y) >> 1); }

#define __REDRTC_PRODUCT(T, constraint, name, instruction) \
  __REDRTC_C T name(T __x, T __y) { \
    T __r; \
    __asm__(instruction " %0, %1, %2;" : "=" constraint(__r) : constraint(__x), constraint(__y)); \
    return __r; \
  }
__REDRTC_PRODUCT(int, "r", __mul24, "mul24.lo.s32")
__REDRTC_PRODUCT(unsigned, "r", __umul24, "mul24.lo.u32")
__REDRTC_PRODUCT(int, "r", __mulhi, "mul.hi.s32")
__REDRTC_PRODUCT(unsigned, "r", __umulhi, "mul.hi.u32")
__REDRTC_PRODUCT(long long, "l", __mul64hi, "mul.hi.s64")
__REDRTC_PRODUCT(unsigned long long, "l", __umul64hi, "mul.hi.u64")

#define __REDRTC_THREE_WORDS(linkage, R, name, X, Y, Z, instruction) \
  linkage R name(X __x, Y __y, Z __z) { \
    R __r; \
    __asm__(instruction " %0, %1, %2, %3;" \
            : "=r"(__r) \
            : "r"(__builtin_bit_cast(int, __x)), "r"(__builtin_bit_cast(int, __y)), "r"(__z)); \
    return __r; \
  }
__REDRTC_THREE_WORDS(__REDRTC_C, unsigned, __sad, int, int, unsigned, "sad.s32")
__REDRTC_THREE_WORDS(__REDRTC_C, unsigned, __usad, unsigned, unsigned, unsigned, "sad.u32")
__REDRTC_THREE_WORDS(__REDRTC_CXX, unsigned, __fns, unsigned, unsigned, int, "fns.b32")

#define __REDRTC_FUNNEL(name, form) \
  __REDRTC_THREE_WORDS(__REDRTC_CXX, unsigned, name, unsigned, unsigned, unsigned, "shf." form ".b32")
__REDRTC_FUNNEL(__funnelshift_l, "l.wrap")
__REDRTC_FUNNEL(__funnelshift_lc, "l.clamp")
__REDRTC_FUNNEL(__funnelshift_r, "r.wrap")
__REDRTC_FUNNEL(__funnelshift_rc, "r.clamp")

#define __REDRTC_DOT(name, Signed, Unsigned, instruction) \
  __REDRTC_THREE_WORDS(__REDRTC_CXX, int, name, int, int, int, instruction ".s32.s32") \
  __REDRTC_THREE_WORDS(__REDRTC_CXX, int, name, Signed, char4, int, instruction ".s32.s32") \
  __REDRTC_THREE_WORDS(__REDRTC_CXX, unsigned, name, unsigned, unsigned, unsigned, instruction ".u32.u32") \
  __REDRTC_THREE_WORDS(__REDRTC_CXX, unsigned, name, Unsigned, uchar4, unsigned, instruction ".u32.u32")
__REDRTC_DOT(__dp4a, char4, uchar4, "dp4a")
__REDRTC_DOT(__dp2a_lo, short2, ushort2, "dp2a.lo")
__REDRTC_DOT(__dp2a_hi, short2, ushort2, "dp2a.hi")

// The top bit of each selector, with which `prmt` spreads a sign, has no meaning here.
__REDRTC_C unsigned __byte_perm(unsigned __x, unsigned __y, unsigned __selector) {
  unsigned __r;
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(__r) : "r"(__x), "r"(__y), "r"(__selector & 0x7777));
  return __r;
}

#undef __REDRTC_PRODUCT
#undef __REDRTC_THREE_WORDS
#undef __REDRTC_FUNNEL
#undef __REDRTC_DOT
