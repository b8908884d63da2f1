// Votes, shuffles, matches and reductions within a warp.

__REDRTC_CXX unsigned __activemask() {
  unsigned __r;
  __asm__ volatile("activemask.b32 %0;" : "=r"(__r));
  return __r;
}

__REDRTC_CXX void __syncwarp(unsigned __mask = ~0u) {
  __asm__ volatile("bar.warp.sync %0;" : : "r"(__mask) : "memory");
}

#define __REDRTC_VOTE(R, name, instructions) \
  __REDRTC_CXX R name(unsigned __mask, int __predicate) { \
    R __r; \
    __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; " instructions " }" \
                     : "=r"(__r) \
                     : "r"(__predicate), "r"(__mask)); \
    return __r; \
  }
__REDRTC_VOTE(int, __all_sync, "vote.sync.all.pred p, p, %2; selp.s32 %0, 1, 0, p;")
__REDRTC_VOTE(int, __any_sync, "vote.sync.any.pred p, p, %2; selp.s32 %0, 1, 0, p;")
__REDRTC_VOTE(int, __uni_sync, "vote.sync.uni.pred p, p, %2; selp.s32 %0, 1, 0, p;")
__REDRTC_VOTE(unsigned, __ballot_sync, "vote.sync.ballot.b32 %0, p, %2;")

__REDRTC_C int __all(int __predicate) { return __all_sync(__activemask(), __predicate); }
__REDRTC_C int __any(int __predicate) { return __any_sync(__activemask(), __predicate); }
__REDRTC_C unsigned __ballot(int __predicate) { return __ballot_sync(__activemask(), __predicate); }
__REDRTC_CXX bool all(bool __predicate) { return __all(__predicate); }
__REDRTC_CXX bool any(bool __predicate) { return __any(__predicate); }
__REDRTC_CXX unsigned ballot(bool __predicate) { return __ballot(__predicate); }

#define __REDRTC_WARP_TYPES(each, ...) \
  each(int, __VA_ARGS__) each(unsigned, __VA_ARGS__) each(long, __VA_ARGS__) each(unsigned long, __VA_ARGS__) \
  each(long long, __VA_ARGS__) each(unsigned long long, __VA_ARGS__) each(float, __VA_ARGS__) each(double, __VA_ARGS__)

#if __CUDA_ARCH__ < 700
#define __REDRTC_UNMASKED_SHUFFLE(T, name, Lane) \
  __REDRTC_CXX T name(T __x, Lane __lane, int __width = 32) { \
    return name##_sync(__activemask(), __x, __lane, __width); \
  }
#else
#define __REDRTC_UNMASKED_SHUFFLE(T, name, Lane)
#endif

#define __REDRTC_SHUFFLE_OF(T, name, Lane, mode) \
  __REDRTC_CXX T name##_sync(unsigned __mask, T __x, Lane __lane, int __width = 32) { \
    return __redrtc::__shuffle_##mode(__mask, __x, __lane, __width); \
  } \
  __REDRTC_UNMASKED_SHUFFLE(T, name, Lane)

// `limit` is the lane of a segment that the source may not lie beyond.
#define __REDRTC_SHUFFLE(name, Lane, mode, limit) \
  namespace __redrtc { \
  __REDRTC_INLINE unsigned __shuffle_word_##mode(unsigned __mask, unsigned __x, int __lane, int __width) { \
    unsigned __r; \
    __asm__ volatile("shfl.sync." #mode ".b32 %0, %1, %2, %3, %4;" \
                     : "=r"(__r) \
                     : "r"(__x), "r"(__lane), "r"((32u - __width) << 8 | limit), "r"(__mask)); \
    return __r; \
  } \
  template <class _T> __REDRTC_INLINE _T __shuffle_##mode(unsigned __mask, _T __x, int __lane, int __width) { \
    typedef typename __bits<sizeof(_T)>::__type _Bits; \
    unsigned long long __in = __builtin_bit_cast(_Bits, __x); \
    unsigned long long __out = __shuffle_word_##mode(__mask, __in, __lane, __width); \
    if (sizeof(_T) == 8) \
      __out |= (unsigned long long)__shuffle_word_##mode(__mask, __in >> 32, __lane, __width) << 32; \
    return __builtin_bit_cast(_T, (_Bits)__out); \
  } \
  } \
  __REDRTC_WARP_TYPES(__REDRTC_SHUFFLE_OF, name, Lane, mode)
__REDRTC_SHUFFLE(__shfl, int, idx, 31)
__REDRTC_SHUFFLE(__shfl_up, unsigned, up, 0)
__REDRTC_SHUFFLE(__shfl_down, unsigned, down, 31)
__REDRTC_SHUFFLE(__shfl_xor, int, bfly, 31)

#define __REDRTC_MATCH_BITS(bits, T, constraint) \
  __REDRTC_C unsigned __match##bits##_any_sync(unsigned __mask, T __x) { \
    unsigned __r; \
    __asm__ volatile("match.any.sync.b" #bits " %0, %1, %2;" : "=r"(__r) : constraint(__x), "r"(__mask)); \
    return __r; \
  } \
  __REDRTC_C unsigned __match##bits##_all_sync(unsigned __mask, T __x, int *__same) { \
    unsigned __r; \
    __asm__ volatile("{ .reg .pred p; match.all.sync.b" #bits " %0|p, %2, %3; selp.s32 %1, 1, 0, p; }" \
                     : "=r"(__r), "=r"(*__same) \
                     : constraint(__x), "r"(__mask)); \
    return __r; \
  }
__REDRTC_MATCH_BITS(32, unsigned, "r")
__REDRTC_MATCH_BITS(64, unsigned long long, "l")

#define __REDRTC_MATCH_OF(T, ...) \
  __REDRTC_CXX unsigned __match_any_sync(unsigned __mask, T __x) { \
    unsigned long long __v = __builtin_bit_cast(__redrtc::__bits<sizeof(T)>::__type, __x); \
    return sizeof(T) == 4 ? __match32_any_sync(__mask, __v) : __match64_any_sync(__mask, __v); \
  } \
  __REDRTC_CXX unsigned __match_all_sync(unsigned __mask, T __x, int *__same) { \
    unsigned long long __v = __builtin_bit_cast(__redrtc::__bits<sizeof(T)>::__type, __x); \
    return sizeof(T) == 4 ? __match32_all_sync(__mask, __v, __same) : __match64_all_sync(__mask, __v, __same); \
  }
__REDRTC_WARP_TYPES(__REDRTC_MATCH_OF, )

#if __CUDA_ARCH__ >= 800
#define __REDRTC_REDUCE(T, operation, type) \
  __REDRTC_CXX T __reduce_##operation##_sync(unsigned __mask, T __x) { \
    T __r; \
    __asm__ volatile("redux.sync." #operation type " %0, %1, %2;" : "=r"(__r) : "r"(__x), "r"(__mask)); \
    return __r; \
  }
__REDRTC_REDUCE(int, add, ".s32") __REDRTC_REDUCE(unsigned, add, ".u32")
__REDRTC_REDUCE(int, min, ".s32") __REDRTC_REDUCE(unsigned, min, ".u32")
__REDRTC_REDUCE(int, max, ".s32") __REDRTC_REDUCE(unsigned, max, ".u32")
__REDRTC_REDUCE(unsigned, and, ".b32") __REDRTC_REDUCE(unsigned, or, ".b32") __REDRTC_REDUCE(unsigned, xor, ".b32")
#endif

#undef __REDRTC_VOTE
#undef __REDRTC_WARP_TYPES
#undef __REDRTC_UNMASKED_SHUFFLE
#undef __REDRTC_SHUFFLE_OF
#undef __REDRTC_SHUFFLE
#undef __REDRTC_MATCH_BITS
#undef __REDRTC_MATCH_OF
#undef __REDRTC_REDUCE
