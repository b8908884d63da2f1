// Special functions that ROCm's library lacks, or computes less accurately than CUDA promises.

#include "math.h"

OCML(j0) OCML(j1) OCML(y0) OCML(y1) OCML(i1) OCML(rsqrt) OCML(tgamma) OCML(erfinv) OCML(erfcx)

namespace {

// Climbs from orders 0 and 1, which is stable for Y, and for J while the order is below x.
double climb(int order, double x, double previous, double current) {
  for (int n = 1; n < order && __builtin_isfinite(current); ++n) {
    double next = fused(2.0 * n / x, current, -previous);
    previous = current;
    current = next;
  }
  return order == 0 ? previous : current;
}

// Miller's method: descends from an order where J is negligible, and scales the result to the known J0 or J1.
double descend(int order, double x, double j0, double j1) {
  double above = 0, current = 1, wanted = 0;
  for (long n = order + 16 + long(__builtin_sqrt(160.0 * order)); n > 0; --n) {
    double below = fused(2.0 * n / x, current, -above);
    wanted = n == order ? current : wanted;
    int excess = magnitude(below) > 0x1p300 ? -300 : 0;
    above = scale(current, excess);
    current = scale(below, excess);
    wanted = scale(wanted, excess);
  }
  return wanted * (magnitude(j0) > magnitude(j1) ? j0 / current : j1 / above);
}

double bessel_j(int order, double x) {
  if (order < 0 || __builtin_isnan(x))
    return not_a_number;
  double size = magnitude(x), j0 = __ocml_j0_f64(size), j1 = __ocml_j1_f64(size), result;
  if (order < 2 || size > order) {
    result = climb(order, size, j0, j1);
  } else if (size < 0x1p-30) {
    // The first term of the series is all that counts.
    result = 1;
    for (int n = 1; n <= order && result != 0; ++n)
      result *= size / (2.0 * n);
  } else {
    result = descend(order, size, j0, j1);
  }
  return order & 1 && __builtin_signbit(x) ? -result : result;
}

double bessel_y(int order, double x) {
  return order < 0 ? not_a_number : climb(order, x, __ocml_y0_f64(x), __ocml_y1_f64(x));
}

} // namespace

EXPORT_PAIR(jn, T, (int order, T x), bessel_j(order, x))
EXPORT_PAIR(yn, T, (int order, T x), bessel_y(order, x))

EXPORT_PAIR(cyl_bessel_i1, T, (T x), with_sign(ocml_i1(magnitude(x)), x))

extern "C" float __redrtc_tgammaf(float x) { return __ocml_tgamma_f64(x); }
extern "C" float __redrtc_erfinvf(float x) { return __ocml_erfinv_f64(x); }

// From 12 on, twelve terms of the asymptotic series are exact to the last bit.
extern "C" double __redrtc_erfcx(double x) {
  if (!(x >= 12))
    return __ocml_erfcx_f64(x);
  constexpr double reciprocal_root_of_pi = 0x1.20dd750429b6dp-1;
  double step = -0.5 / (x * x), tail = 0;
  for (int odd = 23; odd > 0; odd -= 2)
    tail = odd * step * (1 + tail);
  return fused(tail, reciprocal_root_of_pi, reciprocal_root_of_pi) / x;
}

// No float has a reciprocal root so near a rounding boundary that a double's error could cross it.
extern "C" float __redrtc_frsqrt_rn(float x) { return __ocml_rsqrt_f64(x); }
