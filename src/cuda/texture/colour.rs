//! sRGB and border colours, rounded as an H200 rounds them.

use std::sync::LazyLock;

use super::format::Kind;

/// The bytes whose linear value is rounded the other way.
const ROUNDED_DOWN: [usize; 8] = [32, 65, 68, 70, 97, 249, 250, 251];
const ROUNDED_UP: [usize; 6] = [33, 66, 184, 186, 252, 253];

/// The linear value of each byte, as the upper half of a float.
pub(super) static SRGB: LazyLock<[u16; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        let x = byte as f64 / 255.0;
        let linear = if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) };
        let step = (linear.log2().floor() - 7.0).max(-14.0).exp2();
        let other_way = f64::from(ROUNDED_UP.contains(&byte)) - f64::from(ROUNDED_DOWN.contains(&byte));
        (((((linear / step).round() + other_way) * step) as f32).to_bits() >> 16) as u16
    })
});

/// What a kernel reads where the border has this value, which is first stored as an sRGB byte.
pub(super) fn through_srgb(value: f32) -> u32 {
    let encoded = if value < 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(2.4_f32.recip()) - 0.055 };
    u32::from(SRGB[usize::from((encoded * 255.0).round() as u8)]) << 16
}

/// The same for a channel of so many bits. For integers, the float's own bits are the value.
pub(super) fn through_format(value: f32, kind: Kind, bits: u32) -> u32 {
    let spare = 32 - bits;
    match kind {
        Kind::Unsigned => value.to_bits() << spare >> spare,
        Kind::Signed => (value.to_bits().cast_signed() << spare >> spare).cast_unsigned(),
        Kind::UnitUnsigned => normalised(value.clamp(0.0, 1.0), bits).to_bits(),
        Kind::UnitSigned => normalised(value.clamp(-1.0, 1.0), bits - 1).to_bits(),
        Kind::Half if value.is_finite() => {
            let steps =
                if value.abs() < 2_f32.powi(-14) { (value * 2_f32.powi(24)).trunc() / 2_f32.powi(24) } else { value };
            steps.clamp(-65504.0, 65504.0).to_bits() & !0x1fff
        }
        Kind::Half | Kind::Float => value.to_bits(),
    }
}

/// The value is cut to four more bits than the channel has, and then rounded with ties towards 0.
fn normalised(value: f32, bits: u32) -> f32 {
    let fixed = (value.abs() * (16 << bits) as f32) as i32;
    let steps = (fixed - (fixed >> bits) + 7) >> 4;
    (if value < 0.0 { -steps } else { steps }) as f32 / ((1 << bits) - 1) as f32
}
