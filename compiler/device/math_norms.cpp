// Euclidean lengths and their reciprocals, free of overflow and within 1 ulp.

#include "math.h"

OCML(rsqrt)

namespace {

enum Want { length, reciprocal };

// The square of a float is exact in a double, and far from its limits.
[[gnu::always_inline]] float norm(Want want, int count, const float *values) {
  double sum = 0;
  bool infinite = false;
  for (int i = 0; i < count; ++i) {
    sum = fused<double>(values[i], values[i], sum);
    infinite |= __builtin_isinf(values[i]);
  }
  sum = infinite ? infinity : sum;
  return want == length ? __builtin_sqrt(sum) : __ocml_rsqrt_f64(sum);
}

[[gnu::always_inline]] double norm(Want want, int count, const double *values) {
  double largest = 0;
  for (int i = 0; i < count; ++i)
    largest = __builtin_elementwise_maximumnum(largest, magnitude(values[i]));
  if (largest == infinity)
    return want == length ? largest : 0;

  int exponent;
  split(largest, &exponent);
  // `error` gathers what each product and sum rounds away.
  double sum = 0, error = 0;
  for (int i = 0; i < count; ++i) {
    double x = scale(values[i], -exponent), square = x * x;
    double next = sum + square, added = next - sum;
    error += fused(x, x, -square) + ((sum - (next - added)) + (square - added));
    sum = next;
  }
  if (sum == 0)
    return want == length ? 0 : infinity;
  if (want == length)
    return scale(__builtin_sqrt(sum + error), exponent);

  // One Newton step, on a residual that is computed exactly.
  double root = __ocml_rsqrt_f64(sum), square = root * root;
  double residual = fused(-sum, square, 1.0) - fused(sum, fused(root, root, -square), error * square);
  return scale(fused(0.5 * root, residual, root), -exponent);
}

template <class T, class... Rest> T norm_of(Want want, T first, Rest... rest) {
  T values[] = {first, rest...};
  return norm(want, 1 + sizeof...(rest), values);
}

} // namespace

EXPORT_PAIR(rhypot, T, (T x, T y), norm_of(reciprocal, x, y))
EXPORT_PAIR(norm3d, T, (T x, T y, T z), norm_of(length, x, y, z))
EXPORT_PAIR(rnorm3d, T, (T x, T y, T z), norm_of(reciprocal, x, y, z))
EXPORT_PAIR(norm4d, T, (T x, T y, T z, T w), norm_of(length, x, y, z, w))
EXPORT_PAIR(rnorm4d, T, (T x, T y, T z, T w), norm_of(reciprocal, x, y, z, w))
EXPORT_PAIR(norm, T, (int count, const T *values), norm(length, count, values))
EXPORT_PAIR(rnorm, T, (int count, const T *values), norm(reciprocal, count, values))
