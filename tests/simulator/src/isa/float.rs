//! The three floating-point formats behind one interface, and the rules that they share.
//!
//! Half and single precision are computed in double and rounded again, which is exact for sums, products, quotients
//! and roots.

use half::f16;

pub trait Float: Copy + Send + Sync + 'static {
    const FRACTION_BITS: u32;
    const EXPONENT_BITS: u32;
    const BIAS: i32 = (1 << (Self::EXPONENT_BITS - 1)) - 1;
    const SIGN: u64 = 1 << (Self::FRACTION_BITS + Self::EXPONENT_BITS);
    const QUIET: u64 = 1 << (Self::FRACTION_BITS - 1);
    const INFINITY_BITS: u64 = Self::SIGN - (1 << Self::FRACTION_BITS);

    fn bits(self) -> u64;
    fn with_bits(bits: u64) -> Self;
    fn wide(self) -> f64;
    /// Rounds to nearest, ties to even.
    fn nearest(value: f64) -> Self;
    fn fused(self, factor: Self, addend: Self) -> Self;

    fn exponent_field(self) -> i32 {
        ((self.bits() & !Self::SIGN) >> Self::FRACTION_BITS) as i32
    }

    fn negative(self) -> bool {
        self.bits() & Self::SIGN != 0
    }

    fn not_a_number(self) -> bool {
        self.bits() & !Self::SIGN > Self::INFINITY_BITS
    }

    fn signals(self) -> bool {
        self.not_a_number() && self.bits() & Self::QUIET == 0
    }

    fn quieted(self) -> Self {
        Self::with_bits(self.bits() | Self::QUIET)
    }
}

impl Float for f64 {
    const FRACTION_BITS: u32 = 52;
    const EXPONENT_BITS: u32 = 11;

    fn bits(self) -> u64 {
        self.to_bits()
    }
    fn with_bits(bits: u64) -> Self {
        f64::from_bits(bits)
    }
    fn wide(self) -> f64 {
        self
    }
    fn nearest(value: f64) -> Self {
        value
    }
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
}

impl Float for f32 {
    const FRACTION_BITS: u32 = 23;
    const EXPONENT_BITS: u32 = 8;

    fn bits(self) -> u64 {
        self.to_bits().into()
    }
    fn with_bits(bits: u64) -> Self {
        f32::from_bits(bits as u32)
    }
    fn wide(self) -> f64 {
        self.into()
    }
    fn nearest(value: f64) -> Self {
        value as f32
    }
    fn fused(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
}

impl Float for f16 {
    const FRACTION_BITS: u32 = 10;
    const EXPONENT_BITS: u32 = 5;

    fn bits(self) -> u64 {
        self.to_bits().into()
    }
    fn with_bits(bits: u64) -> Self {
        f16::from_bits(bits as u16)
    }
    fn wide(self) -> f64 {
        self.to_f32().into()
    }
    fn nearest(value: f64) -> Self {
        // `f16::from_f64` rounds twice. Rounding to odd first keeps the second rounding right.
        let single = value as f32;
        if !single.is_finite() || single.wide() == value {
            return f16::from_f32(single);
        }
        let truncated = single.to_bits() - u32::from(single.wide().abs() > value.abs());
        f16::from_f32(f32::from_bits(truncated | 1))
    }
    fn fused(self, factor: Self, addend: Self) -> Self {
        Self::nearest(self.wide() * factor.wide() + addend.wide())
    }
}

pub const TOWARD_ZERO: u32 = 3;

/// Rounds in one of the MODE register's four directions.
pub fn round<T: Float>(value: f64, direction: u32) -> T {
    let nearest = T::nearest(value);
    if direction == 0 || value.is_nan() || nearest.wide() == value {
        return nearest;
    }
    let went_outward = nearest.wide().abs() > value.abs();
    let wants_outward = direction == if value < 0.0 { 2 } else { 1 };
    T::with_bits(nearest.bits() + u64::from(wants_outward) - u64::from(went_outward))
}

/// The smaller or larger operand. A quiet NaN loses, a signalling one wins, and -0 is below +0.
fn extreme<T: Float>(a: T, b: T, larger: bool) -> T {
    if a.not_a_number() || b.not_a_number() {
        return match (a.signals(), b.signals()) {
            (true, _) => a.quieted(),
            (_, true) => b.quieted(),
            _ if a.not_a_number() => b,
            _ => a,
        };
    }
    let a_is_lower = a.wide() < b.wide() || (a.negative() && !b.negative());
    if a_is_lower == larger { b } else { a }
}

pub fn minimum<T: Float>(a: T, b: T) -> T {
    extreme(a, b, false)
}

pub fn maximum<T: Float>(a: T, b: T) -> T {
    extreme(a, b, true)
}

pub fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// Splits a finite, non-zero value into a fraction in [0.5, 1) and an exponent. Other values come back with 0.
pub fn split(value: f64) -> (f64, i32) {
    if value == 0.0 || !value.is_finite() {
        return (value, 0);
    }
    let (normal, bias) = if value.is_normal() { (value, 1022) } else { (value * power_of_two(64), 1022 + 64) };
    (f64::from_bits(normal.to_bits() & !f64::INFINITY_BITS | 1022 << 52), normal.exponent_field() - bias)
}

/// Multiplies by a power of two, rounding once.
pub fn scale<T: Float>(value: T, exponent: i32) -> T {
    let (fraction, own) = split(value.wide());
    let total = own.saturating_add(exponent).clamp(-2000, 2000);
    T::nearest(fraction * power_of_two(total / 2) * power_of_two(total - total / 2))
}

/// The bit of a `v_cmp_class` mask that stands for the value.
pub fn class<T: Float>(value: T) -> u32 {
    if value.not_a_number() {
        return u32::from(!value.signals());
    }
    let magnitude = match value.bits() & !T::SIGN {
        0 => 0,
        _ if value.exponent_field() == 0 => 1,
        bits if bits < T::INFINITY_BITS => 2,
        _ => 3,
    };
    if value.negative() { 5 - magnitude } else { 6 + magnitude }
}
