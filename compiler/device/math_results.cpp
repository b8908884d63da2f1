// Functions with a second result, which ROCm's library can only store in private memory, and the signs of zeros,
// which it does not always keep.

#include "math.h"

#define PRIVATE __attribute__((address_space(5)))

OCML(sinpi) OCML(cospi) OCML(expm1) OCML(log1p) OCML(ncdfinv)

template <class T> static T with_zero(T result, T sign) { return result == 0 ? with_sign(T(0), sign) : result; }

EXPORT_PAIR(sinpi, T, (T x), with_zero(ocml_sinpi(x), x))
EXPORT_PAIR(cospi, T, (T x), with_zero(ocml_cospi(x), T(1)))
EXPORT_PAIR(expm1, T, (T x), with_zero(ocml_expm1(x), x))
EXPORT_PAIR(log1p, T, (T x), with_zero(ocml_log1p(x), x))
EXPORT_PAIR(normcdfinv, T, (T x), with_zero(ocml_ncdfinv(x), T(1)))

#define SINE_AND_COSINE(name, exported, T, type, reaches_zero) \
  extern "C" T __ocml_##name##_##type(T, PRIVATE T *); \
  extern "C" void __redrtc_##exported(T x, T *sine, T *cosine) { \
    T second; \
    T first = __ocml_##name##_##type(x, (PRIVATE T *)&second); \
    *sine = reaches_zero ? with_zero(first, x) : first; \
    *cosine = reaches_zero ? with_zero(second, T(1)) : second; \
  }
SINE_AND_COSINE(sincos, sincosf, float, f32, false)
SINE_AND_COSINE(sincos, sincos, double, f64, false)
SINE_AND_COSINE(sincospi, sincospif, float, f32, true)
SINE_AND_COSINE(sincospi, sincospi, double, f64, true)

// CUDA gives the quotient's sign and its three lowest bits.
#define REMAINDER_AND_QUOTIENT(exported, T, type) \
  extern "C" T __ocml_remquo_##type(T, T, PRIVATE int *); \
  extern "C" T __redrtc_##exported(T x, T y, int *quotient) { \
    int low_bits; \
    T remainder = __ocml_remquo_##type(x, y, (PRIVATE int *)&low_bits); \
    *quotient = low_bits % 8; \
    return remainder; \
  }
REMAINDER_AND_QUOTIENT(remquof, float, f32)
REMAINDER_AND_QUOTIENT(remquo, double, f64)
