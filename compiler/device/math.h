// What the math files share: ROCm's functions, and operations that take either float type.

#pragma once

// Declares both forms of one of ROCm's functions, and the overloaded `ocml_NAME`.
#define OCML(name) \
  extern "C" [[gnu::const]] float __ocml_##name##_f32(float); \
  extern "C" [[gnu::const]] double __ocml_##name##_f64(double); \
  inline float ocml_##name(float x) { return __ocml_##name##_f32(x); } \
  inline double ocml_##name(double x) { return __ocml_##name##_f64(x); }

// Exports a template's float and double forms under CUDA's names, given its result and parameters in terms of `T`.
#define EXPORT_PAIR(name, result, parameters, ...) \
  namespace as_float { \
  using T = float; \
  extern "C" result __redrtc_##name##f parameters { return __VA_ARGS__; } \
  } \
  namespace as_double { \
  using T = double; \
  extern "C" result __redrtc_##name parameters { return __VA_ARGS__; } \
  }

extern "C" bool __redrtc_flushes_denormals();

constexpr float infinity = __builtin_inff();
constexpr float not_a_number = __builtin_nanf("");

template <class T> inline T magnitude(T x) { return __builtin_elementwise_abs(x); }
template <class T> inline T with_sign(T x, T sign) { return __builtin_elementwise_copysign(x, sign); }
template <class T> inline T fused(T x, T y, T z) { return __builtin_elementwise_fma(x, y, z); }
inline float scale(float x, int exponent) { return __builtin_ldexpf(x, exponent); }
inline double scale(double x, int exponent) { return __builtin_ldexp(x, exponent); }

// As `frexp`, but the exponent of an infinity or a NaN is unspecified.
inline float split(float x, int *exponent) { return __builtin_frexpf(x, exponent); }
inline double split(double x, int *exponent) { return __builtin_frexp(x, exponent); }
