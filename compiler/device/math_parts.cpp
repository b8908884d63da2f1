// Functions that take a number apart or put one together, with CUDA's results at the edges.

#include "math.h"

namespace {

template <class T> T mantissa_and_exponent(T x, int *exponent) {
  int finite_exponent;
  T mantissa = split(x, &finite_exponent);
  *exponent = __builtin_isfinite(x) ? finite_exponent : 0;
  return mantissa;
}

template <class T> int integer_logarithm(T x) {
  if (x == 0 || __builtin_isnan(x))
    return -__INT_MAX__ - 1;
  int exponent;
  split(x, &exponent);
  return __builtin_isinf(x) ? __INT_MAX__ : exponent - 1;
}

template <class T> T fraction_and_whole(T x, T *whole) {
  T truncated = __builtin_elementwise_trunc(x);
  *whole = truncated;
  return with_sign(__builtin_isinf(x) ? T(0) : x - truncated, x);
}

// Saturates, and takes a NaN for the lowest value.
template <class T> long to_long(T whole) {
  return whole >= T(0x1p63) ? __LONG_MAX__ : whole >= T(-0x1p63) ? long(whole) : -__LONG_MAX__ - 1;
}

int clamp_exponent(long exponent) { return exponent > 4096 ? 4096 : exponent < -4096 ? -4096 : exponent; }

// The tag as a C integer literal, or 0 if it is none.
unsigned long payload(const char *tag) {
  unsigned long value = 0;
  if (!tag)
    return 0;
  unsigned base = tag[0] != '0' ? 10 : (tag[1] | 32) == 'x' ? 16 : 8;
  for (tag += base == 16 ? 2 : 0; *tag; ++tag) {
    unsigned decimal = *tag - '0', letter = (*tag | 32) - 'a';
    unsigned digit = decimal < 10 ? decimal : letter < 6 ? letter + 10 : base;
    if (digit >= base)
      return 0;
    value = value * base + digit;
  }
  return value;
}

// By repeated squaring, so that a constant exponent costs a few products.
template <class T> T integer_power(T x, int exponent) {
  T result = 1;
  unsigned bits = exponent < 0 ? -unsigned(exponent) : exponent;
  for (int count = 32 - __builtin_clzg(bits, 32); count > 0; --count, bits >>= 1, x *= x)
    result = bits & 1 ? result * x : result;
  return exponent < 0 ? 1 / result : result;
}

} // namespace

EXPORT_PAIR(frexp, T, (T x, int *exponent), mantissa_and_exponent(x, exponent))
EXPORT_PAIR(ilogb, int, (T x), integer_logarithm(x))
EXPORT_PAIR(modf, T, (T x, T *whole), fraction_and_whole(x, whole))
EXPORT_PAIR(lrint, long, (T x), to_long(__builtin_elementwise_rint(x)))
EXPORT_PAIR(lround, long, (T x), to_long(__builtin_elementwise_round(x)))
EXPORT_PAIR(scalbln, T, (T x, long exponent), scale(x, clamp_exponent(exponent)))
EXPORT_PAIR(fdivide, T, (T x, T y), x / y)
EXPORT_PAIR(powi, T, (T x, int exponent), integer_power(x, exponent))

extern "C" {
[[gnu::const]] float __ocml_nextafter_f32(float, float);

// Under --ftz there is nothing between zero and the least normal number.
float __redrtc_nextafterf(float x, float y) {
  if (!__redrtc_flushes_denormals())
    return __ocml_nextafter_f32(x, y);
  x = __builtin_canonicalizef(x);
  y = __builtin_canonicalizef(y);
  return x == 0 && magnitude(y) > 0 ? with_sign(0x1p-126f, y) : __builtin_canonicalizef(__ocml_nextafter_f32(x, y));
}

int __redrtc_abs(int x) { return __builtin_elementwise_abs(x); }
long __redrtc_labs(long x) { return __builtin_elementwise_abs(x); }
float __redrtc_nanf(const char *tag) {
  return __builtin_bit_cast(float, unsigned(payload(tag)) << 10 >> 10 | 0x7fc00000);
}
double __redrtc_nan(const char *tag) { return __builtin_bit_cast(double, payload(tag) << 13 >> 13 | 0x7ff8ul << 48); }
}
