// Arithmetic and conversions with a stated rounding, and reinterpretation of bits.

#define __REDRTC_ARITHMETIC(name, mode, rounding) \
  __REDRTC_C float __f##name##_##mode(float __x, float __y) { \
    float __r; \
    __REDRTC_FLUSHING_ASM(#name rounding, ".f32 %0, %1, %2;", "=f"(__r) : "f"(__x), "f"(__y)); \
    return __r; \
  } \
  __REDRTC_C double __d##name##_##mode(double __x, double __y) { \
    double __r; \
    __asm__(#name rounding ".f64 %0, %1, %2;" : "=d"(__r) : "d"(__x), "d"(__y)); \
    return __r; \
  }

#define __REDRTC_FUSED(mode, rounding) \
  __REDRTC_C float __fmaf_ieee_##mode(float __x, float __y, float __z) { \
    float __r; \
    __asm__("fma" rounding ".f32 %0, %1, %2, %3;" : "=f"(__r) : "f"(__x), "f"(__y), "f"(__z)); \
    return __r; \
  } \
  __REDRTC_C float __fmaf_##mode(float __x, float __y, float __z) { \
    float __r; \
    __REDRTC_FLUSHING_ASM("fma" rounding, ".f32 %0, %1, %2, %3;", "=f"(__r) : "f"(__x), "f"(__y), "f"(__z)); \
    return __r; \
  } \
  __REDRTC_C double __fma_##mode(double __x, double __y, double __z) { \
    double __r; \
    __asm__("fma" rounding ".f64 %0, %1, %2, %3;" : "=d"(__r) : "d"(__x), "d"(__y), "d"(__z)); \
    return __r; \
  }

#define __REDRTC_ONE_OPERAND(R, result, name, X, operand, instruction) \
  __REDRTC_C R name(X __x) { \
    R __r; \
    __asm__(instruction " %0, %1;" : "=" result(__r) : operand(__x)); \
    return __r; \
  }
#define __REDRTC_ONE_FLUSHED_OPERAND(R, result, name, X, operand, head, tail) \
  __REDRTC_C R name(X __x) { \
    R __r; \
    __REDRTC_FLUSHING_ASM(head, tail " %0, %1;", "=" result(__r) : operand(__x)); \
    return __r; \
  }

#define __REDRTC_ROOT(name, mode, rounding) \
  __REDRTC_ONE_FLUSHED_OPERAND(float, "f", __f##name##_##mode, float, "f", #name rounding, ".f32") \
  __REDRTC_ONE_OPERAND(double, "d", __d##name##_##mode, double, "d", #name rounding ".f64")

#define __REDRTC_CONVERT(name, T, constraint, type, mode, rounding) \
  __REDRTC_ONE_FLUSHED_OPERAND(T, constraint, __float2##name##_##mode, float, "f", \
                               "cvt" rounding "i", "." type ".f32") \
  __REDRTC_ONE_OPERAND(T, constraint, __double2##name##_##mode, double, "d", "cvt" rounding "i." type ".f64") \
  __REDRTC_ONE_OPERAND(float, "f", __##name##2float_##mode, T, constraint, "cvt" rounding ".f32." type)

#define __REDRTC_ROUNDING(mode, rounding) \
  __REDRTC_ARITHMETIC(add, mode, rounding) __REDRTC_ARITHMETIC(sub, mode, rounding) \
  __REDRTC_ARITHMETIC(mul, mode, rounding) __REDRTC_ARITHMETIC(div, mode, rounding) \
  __REDRTC_FUSED(mode, rounding) __REDRTC_ROOT(rcp, mode, rounding) __REDRTC_ROOT(sqrt, mode, rounding) \
  __REDRTC_CONVERT(int, int, "r", "s32", mode, rounding) \
  __REDRTC_CONVERT(uint, unsigned, "r", "u32", mode, rounding) \
  __REDRTC_CONVERT(ll, long long, "l", "s64", mode, rounding) \
  __REDRTC_CONVERT(ull, unsigned long long, "l", "u64", mode, rounding) \
  __REDRTC_ONE_OPERAND(double, "d", __ll2double_##mode, long long, "l", "cvt" rounding ".f64.s64") \
  __REDRTC_ONE_OPERAND(double, "d", __ull2double_##mode, unsigned long long, "l", "cvt" rounding ".f64.u64") \
  __REDRTC_ONE_FLUSHED_OPERAND(float, "f", __double2float_##mode, double, "d", "cvt" rounding, ".f32.f64")
__REDRTC_ROUNDING(rn, ".rn")
__REDRTC_ROUNDING(rz, ".rz")
__REDRTC_ROUNDING(ru, ".rp")
__REDRTC_ROUNDING(rd, ".rm")

__REDRTC_ONE_FLUSHED_OPERAND(float, "f", __saturatef, float, "f", "cvt", ".sat.f32.f32")
__REDRTC_C double __int2double_rn(int __x) { return __x; }
__REDRTC_C double __uint2double_rn(unsigned __x) { return __x; }

#if __CUDA_ARCH__ >= 1000
#define __REDRTC_PAIRWISE(mode) \
  __REDRTC_CXX float2 __fadd2_##mode(float2 __a, float2 __b) { \
    return make_float2(__fadd_##mode(__a.x, __b.x), __fadd_##mode(__a.y, __b.y)); \
  } \
  __REDRTC_CXX float2 __fmul2_##mode(float2 __a, float2 __b) { \
    return make_float2(__fmul_##mode(__a.x, __b.x), __fmul_##mode(__a.y, __b.y)); \
  } \
  __REDRTC_CXX float2 __ffma2_##mode(float2 __a, float2 __b, float2 __c) { \
    return make_float2(__fmaf_##mode(__a.x, __b.x, __c.x), __fmaf_##mode(__a.y, __b.y, __c.y)); \
  }
__REDRTC_PAIRWISE(rn) __REDRTC_PAIRWISE(rz) __REDRTC_PAIRWISE(ru) __REDRTC_PAIRWISE(rd)
#endif

__REDRTC_C int __float_as_int(float __x) { return __builtin_bit_cast(int, __x); }
__REDRTC_C unsigned __float_as_uint(float __x) { return __builtin_bit_cast(unsigned, __x); }
__REDRTC_C float __int_as_float(int __x) { return __builtin_bit_cast(float, __x); }
__REDRTC_C float __uint_as_float(unsigned __x) { return __builtin_bit_cast(float, __x); }
__REDRTC_C long long __double_as_longlong(double __x) { return __builtin_bit_cast(long long, __x); }
__REDRTC_C double __longlong_as_double(long long __x) { return __builtin_bit_cast(double, __x); }
__REDRTC_C int __double2hiint(double __x) { return __double_as_longlong(__x) >> 32; }
__REDRTC_C int __double2loint(double __x) { return __double_as_longlong(__x); }
__REDRTC_C double __hiloint2double(int __high, int __low) {
  return __longlong_as_double((unsigned long long)__high << 32 | (unsigned)__low);
}

// The older spellings, which take the rounding as an argument.
#define __REDRTC_IN_MODE(name, ...) \
  (__mode == cudaRoundNearest  ? __##name##_rn(__VA_ARGS__) \
   : __mode == cudaRoundZero   ? __##name##_rz(__VA_ARGS__) \
   : __mode == cudaRoundPosInf ? __##name##_ru(__VA_ARGS__) \
                               : __##name##_rd(__VA_ARGS__))
#define __REDRTC_ARITHMETIC_IN_MODE(name) \
  __REDRTC_CXX double name(double __x, double __y, cudaRoundMode __mode = cudaRoundNearest) { \
    return __REDRTC_IN_MODE(name, __x, __y); \
  }
#define __REDRTC_CONVERT_IN_MODE(R, name, X, usual) \
  __REDRTC_CXX R name(X __x, cudaRoundMode __mode = usual) { return __REDRTC_IN_MODE(name, __x); }
__REDRTC_ARITHMETIC_IN_MODE(dadd) __REDRTC_ARITHMETIC_IN_MODE(dsub) __REDRTC_ARITHMETIC_IN_MODE(dmul)
__REDRTC_CONVERT_IN_MODE(int, double2int, double, cudaRoundZero)
__REDRTC_CONVERT_IN_MODE(unsigned, double2uint, double, cudaRoundZero)
__REDRTC_CONVERT_IN_MODE(long long, double2ll, double, cudaRoundZero)
__REDRTC_CONVERT_IN_MODE(unsigned long long, double2ull, double, cudaRoundZero)
__REDRTC_CONVERT_IN_MODE(double, ll2double, long long, cudaRoundNearest)
__REDRTC_CONVERT_IN_MODE(double, ull2double, unsigned long long, cudaRoundNearest)
__REDRTC_CXX double int2double(int __x, cudaRoundMode = cudaRoundNearest) { return __x; }
__REDRTC_CXX double uint2double(unsigned __x, cudaRoundMode = cudaRoundNearest) { return __x; }
__REDRTC_CXX double float2double(float __x, cudaRoundMode = cudaRoundNearest) { return __x; }
__REDRTC_CXX double fma(double __x, double __y, double __z, cudaRoundMode __mode) {
  return __REDRTC_IN_MODE(fma, __x, __y, __z);
}

#undef __REDRTC_ARITHMETIC
#undef __REDRTC_FUSED
#undef __REDRTC_ONE_OPERAND
#undef __REDRTC_ONE_FLUSHED_OPERAND
#undef __REDRTC_ROOT
#undef __REDRTC_CONVERT
#undef __REDRTC_ROUNDING
#undef __REDRTC_PAIRWISE
#undef __REDRTC_IN_MODE
#undef __REDRTC_ARITHMETIC_IN_MODE
#undef __REDRTC_CONVERT_IN_MODE
