// Operations on the two halves or four bytes of a word, and the dynamic-programming (DPX) functions.

namespace __redrtc {

// A word's lanes, each widened to `int` so that no operation overflows.
template <class _Lane> struct __lanes {
  typedef _Lane __packed __attribute__((__ext_vector_type__(4 / sizeof(_Lane))));
  typedef int __wide __attribute__((__ext_vector_type__(4 / sizeof(_Lane))));

  static __REDRTC_INLINE __wide __split(unsigned __word) {
    return __builtin_convertvector(__builtin_bit_cast(__packed, __word), __wide);
  }
  static __REDRTC_INLINE unsigned __join(__wide __x) {
    return __builtin_bit_cast(unsigned, __builtin_convertvector(__x, __packed));
  }
  static __REDRTC_INLINE __wide __saturate(__wide __x) {
    const int __count = 1 << 8 * sizeof(_Lane), __lowest = _Lane(-1) < 0 ? -__count / 2 : 0;
    __x = __builtin_elementwise_max(__x, (__wide)__lowest);
    return __builtin_elementwise_min(__x, (__wide)(__lowest + __count - 1));
  }
};

} // namespace __redrtc

#define __REDRTC_LANEWISE(name, Lane, value) \
  __REDRTC_C unsigned name(unsigned __a, unsigned __b) { \
    typedef __redrtc::__lanes<Lane> _L; \
    _L::__wide __x = _L::__split(__a), __y = _L::__split(__b); \
    return _L::__join(value); \
  }

// A comparison of vectors gives -1 in the lanes where it holds.
#define __REDRTC_COMPARE(suffix, Lane, operation) \
  __REDRTC_LANEWISE(__vcmp##suffix, Lane, __x operation __y) \
  __REDRTC_LANEWISE(__vset##suffix, Lane, -(__x operation __y))

#define __REDRTC_EITHER_SIGN(suffix, Lane) \
  __REDRTC_LANEWISE(__vabsdiff##suffix, Lane, __builtin_elementwise_abs(__x - __y)) \
  __REDRTC_LANEWISE(__vmax##suffix, Lane, __builtin_elementwise_max(__x, __y)) \
  __REDRTC_LANEWISE(__vmin##suffix, Lane, __builtin_elementwise_min(__x, __y)) \
  __REDRTC_LANEWISE(__vavg##suffix, Lane, (__x + __y - (__x + __y >= 0)) >> 1) \
  __REDRTC_COMPARE(ge##suffix, Lane, >=) __REDRTC_COMPARE(gt##suffix, Lane, >) \
  __REDRTC_COMPARE(le##suffix, Lane, <=) __REDRTC_COMPARE(lt##suffix, Lane, <) \
  __REDRTC_C unsigned __vsad##suffix(unsigned __a, unsigned __b) { \
    typedef __redrtc::__lanes<Lane> _L; \
    return __builtin_reduce_add(__builtin_elementwise_abs(_L::__split(__a) - _L::__split(__b))); \
  }

#define __REDRTC_SIMD(count, Lane) \
  __REDRTC_EITHER_SIGN(s##count, signed Lane) __REDRTC_EITHER_SIGN(u##count, unsigned Lane) \
  __REDRTC_COMPARE(eq##count, unsigned Lane, ==) __REDRTC_COMPARE(ne##count, unsigned Lane, !=) \
  __REDRTC_LANEWISE(__vadd##count, unsigned Lane, __x + __y) \
  __REDRTC_LANEWISE(__vsub##count, unsigned Lane, __x - __y) \
  __REDRTC_LANEWISE(__vaddss##count, signed Lane, _L::__saturate(__x + __y)) \
  __REDRTC_LANEWISE(__vsubss##count, signed Lane, _L::__saturate(__x - __y)) \
  __REDRTC_LANEWISE(__vaddus##count, unsigned Lane, _L::__saturate(__x + __y)) \
  __REDRTC_LANEWISE(__vsubus##count, unsigned Lane, _L::__saturate(__x - __y)) \
  __REDRTC_LANEWISE(__vhaddu##count, unsigned Lane, (__x + __y) >> 1) \
  __REDRTC_C unsigned __vneg##count(unsigned __a) { return __vsub##count(0, __a); } \
  __REDRTC_C unsigned __vnegss##count(unsigned __a) { return __vsubss##count(0, __a); } \
  __REDRTC_C unsigned __vabs##count(unsigned __a) { return __vabsdiffs##count(__a, 0); } \
  __REDRTC_C unsigned __vabsss##count(unsigned __a) { return __vmaxs##count(__a, __vnegss##count(__a)); }
__REDRTC_SIMD(2, short)
__REDRTC_SIMD(4, char)

#define __REDRTC_WRAPPING_ADD(a, b) ((unsigned)(a) + (unsigned)(b))

#define __REDRTC_DPX(pick, type, T, choose, add) \
  __REDRTC_C T __vi##pick##3_##type(T __a, T __b, T __c) { return choose(choose(__a, __b), __c); } \
  __REDRTC_C T __viadd##pick##_##type(T __a, T __b, T __c) { return choose((T)add(__a, __b), __c); }

#define __REDRTC_DPX_RELU(pick, type, T, choose, greater) \
  __REDRTC_C T __vi##pick##_##type##_relu(T __a, T __b) { return greater(choose(__a, __b), 0); } \
  __REDRTC_C T __vi##pick##3_##type##_relu(T __a, T __b, T __c) { \
    return greater(__vi##pick##3_##type(__a, __b, __c), 0); \
  } \
  __REDRTC_C T __viadd##pick##_##type##_relu(T __a, T __b, T __c) { \
    return greater(__viadd##pick##_##type(__a, __b, __c), 0); \
  }

// These also say whether the first operand was chosen.
#define __REDRTC_DPX_CHOICE(pick, sign, T) \
  __REDRTC_C T __vib##pick##_##sign##32(T __a, T __b, bool *__first) { \
    T __r = __builtin_elementwise_##pick(__a, __b); \
    *__first = __r == __a; \
    return __r; \
  } \
  __REDRTC_C unsigned __vib##pick##_##sign##16x2(unsigned __a, unsigned __b, bool *__high, bool *__low) { \
    unsigned __r = __v##pick##sign##2(__a, __b); \
    *__high = (__r ^ __a) >> 16 == 0; \
    *__low = (__r ^ __a) << 16 == 0; \
    return __r; \
  }

#define __REDRTC_DPX_FAMILY(pick) \
  __REDRTC_DPX(pick, s32, int, __builtin_elementwise_##pick, __REDRTC_WRAPPING_ADD) \
  __REDRTC_DPX(pick, u32, unsigned, __builtin_elementwise_##pick, __REDRTC_WRAPPING_ADD) \
  __REDRTC_DPX(pick, s16x2, unsigned, __v##pick##s2, __vadd2) \
  __REDRTC_DPX(pick, u16x2, unsigned, __v##pick##u2, __vadd2) \
  __REDRTC_DPX_RELU(pick, s32, int, __builtin_elementwise_##pick, __builtin_elementwise_max) \
  __REDRTC_DPX_RELU(pick, s16x2, unsigned, __v##pick##s2, __vmaxs2) \
  __REDRTC_DPX_CHOICE(pick, s, int) __REDRTC_DPX_CHOICE(pick, u, unsigned)
__REDRTC_DPX_FAMILY(max)
__REDRTC_DPX_FAMILY(min)

#undef __REDRTC_LANEWISE
#undef __REDRTC_COMPARE
#undef __REDRTC_EITHER_SIGN
#undef __REDRTC_SIMD
#undef __REDRTC_WRAPPING_ADD
#undef __REDRTC_DPX
#undef __REDRTC_DPX_RELU
#undef __REDRTC_DPX_CHOICE
#undef __REDRTC_DPX_FAMILY
