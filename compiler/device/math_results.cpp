// Functions with a second result, which ROCm's library can only store in private memory.

#include "math.h"

#define PRIVATE __attribute__((address_space(5)))

#define SINE_AND_COSINE(name, exported, T, type) \
  extern "C" T __ocml_##name##_##type(T, PRIVATE T *); \
  extern "C" void __redrtc_##exported(T x, T *sine, T *cosine) { \
    T second; \
    *sine = __ocml_##name##_##type(x, (PRIVATE T *)&second); \
    *cosine = second; \
  }
SINE_AND_COSINE(sincos, sincosf, float, f32)
SINE_AND_COSINE(sincos, sincos, double, f64)
SINE_AND_COSINE(sincospi, sincospif, float, f32)
SINE_AND_COSINE(sincospi, sincospi, double, f64)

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
