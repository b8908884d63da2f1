//! The steps of an exactly rounded division, and of the reduction of a large angle.

use crate::isa::float::{Float, power_of_two, scale};

/// The power of two by which a division's operands are moved away from the ends of the range.
fn scaling<T: Float>() -> i32 {
    if size_of::<T>() == 8 { 128 } else { 64 }
}

/// `v_div_scale`: scales `value`, which is one of the other two, and says whether the quotient must be scaled back.
pub fn prescale<T: Float>(value: T, denominator: T, numerator: T) -> (T, bool) {
    let (above, below) = (numerator.wide(), denominator.wide());
    let is_tiny = |value: f64| value.abs() < power_of_two(1 - T::BIAS);
    let [up, down] = [scaling::<T>(), -scaling::<T>()].map(|by| T::nearest(value.wide() * power_of_two(by)));
    let only = |operand: f64, scaled: T| if value.wide() == operand { scaled } else { value };
    if above == 0.0 || below == 0.0 {
        return (T::nearest(f64::NAN), false);
    }
    if numerator.exponent_field() - denominator.exponent_field() >= (T::BIAS + 1) / 4 * 3 {
        return (only(below, up), true);
    }
    if is_tiny(below) {
        return (up, false);
    }
    match (is_tiny(below.recip()), is_tiny(above / below)) {
        (true, true) => (only(below, down), true),
        (true, false) => (down, false),
        (false, true) => (only(above, up), true),
        _ if numerator.exponent_field() <= T::FRACTION_BITS as i32 + 1 => (up, false),
        _ => (value, false),
    }
}

/// `v_div_fmas`: the last correction of the `quotient`, scaled back if need be and rounded only once.
pub fn fused_and_rescaled<T: Float>(remainder: T, reciprocal: T, quotient: T, rescale: bool) -> T {
    let sum = remainder.fused(reciprocal, quotient);
    if !rescale {
        return sum;
    }
    if quotient.exponent_field() > T::BIAS {
        return scale(sum, scaling::<T>());
    }
    // A denormal result is rounded a second time. If that is a tie, the first rounding's error decides it.
    let rounded = scale(sum, -scaling::<T>());
    let excess = sum.wide() - scale(rounded, scaling::<T>()).wide();
    let error = remainder.wide().mul_add(reciprocal.wide(), quotient.wide() - sum.wide());
    let is_tie = excess.abs() == power_of_two(scaling::<T>() - T::BIAS - T::FRACTION_BITS as i32);
    if is_tie && error != 0.0 && (error < 0.0) == (excess < 0.0) {
        return scale(T::nearest(sum.wide() + excess), -scaling::<T>());
    }
    rounded
}

/// `v_div_fixup`: replaces the quotient where an operand is special or the result is out of range.
pub fn fix_up<T: Float>(quotient: T, denominator: T, numerator: T) -> T {
    let (above, below) = (numerator.wide(), denominator.wide());
    if let Some(nan) = [numerator, denominator].into_iter().find(|operand| operand.not_a_number()) {
        return nan.quieted();
    }
    if (above == 0.0 && below == 0.0) || (above.is_infinite() && below.is_infinite()) {
        return T::with_bits(T::SIGN | T::INFINITY_BITS | T::QUIET);
    }
    let underflows = numerator.exponent_field() - denominator.exponent_field() < -T::BIAS - T::FRACTION_BITS as i32;
    let magnitude = if below == 0.0 || above.is_infinite() {
        T::INFINITY_BITS
    } else if below.is_infinite() || above == 0.0 || underflows {
        0
    } else {
        (quotient.bits() & !T::SIGN).min(T::INFINITY_BITS)
    };
    T::with_bits(magnitude | (numerator.bits() ^ denominator.bits()) & T::SIGN)
}

/// The first 1201 bits of 2/π after the binary point.
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9836e4e441529,
    0xfc2757d1f534ddc0,
    0xdb6295993c439041,
    0xfe5163abdebbc561,
    0xb7246e3a424dd2e0,
    0x06492eea09d1921c,
    0xfe1deb1cb129a73e,
    0xe88235f52ebb4484,
    0xe99c7026b45f7e41,
    0x3991d639835339f4,
    0x9c845f8bbdf9283b,
    0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f,
    0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08,
    0x56033046fc7b0000,
];

/// `v_trig_preop_f64`: 53 bits of 2/π, from the first that matter to the product with `angle`.
pub fn two_over_pi_segment(angle: f64, segment: u32) -> f64 {
    let exponent = angle.exponent_field();
    let start = (segment % 32 * 53) as i32 + (exponent - 1077).max(0);
    let word = |index: i32| u128::from(TWO_OVER_PI.get(index as usize).copied().unwrap_or(0));
    let bits = (word(start / 64) << 64 | word(start / 64 + 1)) << (start % 64) >> (128 - 53);
    scale(bits as f64, -53 - start + if exponent >= 1968 { 128 } else { 0 })
}
