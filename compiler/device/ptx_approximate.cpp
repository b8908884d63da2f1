// PTX's `.approx` functions on f32. AMD's instructions for them always flush subnormals, which is what `.ftz` asks
// for; without it, operands and results are scaled into the normal range. Numbers are passed as their bits.

#include "ptx_rounding.h"

// x * 2^exponent, keeping subnormals whatever the kernel's mode.
static float scale(u32 x, int exponent) {
    if (!__redrtc_flushes_denormals()) return __builtin_ldexpf(as_f32(x), exponent);
    return as_f32(exponent == 0 ? x : narrow_to_f32(__builtin_ldexp(widen(x), exponent), Rounding::nearest));
}

static u32 scaled_bits(float x, int exponent) { return bits_of(scale(bits_of(x), exponent)); }

// The power of two that makes a subnormal operand normal.
static int lift(u32 x, bool ftz) { return !ftz && is_zero_or_subnormal(x) ? 32 : 0; }

PTX_FUNCTION u32 __redrtc_approx_rcp(u32 a, bool ftz) {
    int exponent = !ftz && __builtin_fabsf(as_f32(a)) > 0x1p126f ? -32 : lift(a, ftz);
    return scaled_bits(__builtin_amdgcn_rcpf(scale(a, exponent)), exponent);
}

extern "C" u32 __redrtc_mul_f32(u32 a, u32 b, Rounding rounding, bool ftz);

// As PTX specifies, a divisor above 2^126 has the reciprocal zero.
PTX_FUNCTION u32 __redrtc_approx_div(u32 a, u32 b, bool ftz) {
    int exponent = lift(b, ftz);
    float reciprocal = __builtin_amdgcn_rcpf(scale(b, exponent));
    return __redrtc_mul_f32(bits_of(scale(a, exponent)), bits_of(reciprocal), Rounding::nearest, ftz);
}

PTX_FUNCTION u32 __redrtc_approx_sqrt(u32 a, bool ftz) {
    int exponent = lift(a, ftz);
    return scaled_bits(__builtin_amdgcn_sqrtf(scale(a, exponent)), -exponent / 2);
}

PTX_FUNCTION u32 __redrtc_approx_rsqrt(u32 a, bool ftz) {
    int exponent = lift(a, ftz);
    return scaled_bits(__builtin_amdgcn_rsqf(scale(a, exponent)), exponent / 2);
}

PTX_FUNCTION u32 __redrtc_approx_lg2(u32 a, bool ftz) {
    int exponent = lift(a, ftz);
    return bits_of(__builtin_amdgcn_logf(scale(a, exponent)) - float(exponent));
}

PTX_FUNCTION u32 __redrtc_approx_ex2(u32 a, bool ftz) {
    bool is_tiny = !ftz && as_f32(a) < -126;
    return scaled_bits(__builtin_amdgcn_exp2f(is_tiny ? as_f32(a) + 64 : as_f32(a)), is_tiny ? -64 : 0);
}

// The hardware takes whole turns, and on some chips only a few hundred of them.
static float turns(u32 radians) {
    float turns = as_f32(radians) * 0.15915494f;
    return turns - __builtin_truncf(turns);
}

PTX_FUNCTION u32 __redrtc_approx_sin(u32 a, bool) {
    return is_zero_or_subnormal(a) ? a & f32_sign : bits_of(__builtin_amdgcn_sinf(turns(a)));
}

PTX_FUNCTION u32 __redrtc_approx_cos(u32 a, bool) { return bits_of(__builtin_amdgcn_cosf(turns(a))); }

PTX_FUNCTION u32 __redrtc_approx_tanh(u32 a, bool) {
    if (is_zero_or_subnormal(a)) return a;
    float x = __builtin_fabsf(as_f32(a));
    // Near zero the closed form cancels, and the series has converged.
    float series = x * __builtin_fmaf(x * x, -1.0f / 3, 1);
    float closed = 1 - 2 * __builtin_amdgcn_rcpf(__builtin_amdgcn_exp2f(x * 2.88539008f) + 1);
    return bits_of(x < 0.0625f ? series : closed) | (a & f32_sign);
}
