//! Conversions between number formats. Like Rust's casts, those to integers saturate and turn NaN into zero.

use super::operation::{Operation, Rounding, op1, op2, op3};
use crate::isa::float::{Float, TOWARD_ZERO, round};
use half::f16;

fn pack(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

fn signed_norm(value: f64) -> u16 {
    (value.clamp(-1.0, 1.0) * 32767.0).round_ties_even() as i16 as u16
}

fn unsigned_norm(value: f64) -> u16 {
    (value * 65535.0).round_ties_even() as u16
}

pub fn find(name: &str) -> Option<Operation> {
    if name == "pack_b32_f16" {
        return Some(op2(|low: f16, high: f16| pack(low.to_bits(), high.to_bits())));
    }
    Some(match name.strip_prefix("cvt_")? {
        "f32_f16" => op1(f16::to_f32),
        "f64_f32" => op1(|a: f32| f64::from(a)),
        "f16_f32" => op2(|a: f32, Rounding(direction)| round::<f16>(a.into(), direction)),
        "f32_f64" => op2(|a: f64, Rounding(direction)| round::<f32>(a, direction)),
        "f16_i16" => op1(|a: i16| f16::from_f32(a.into())),
        "f16_u16" => op1(|a: u16| f16::from_f32(a.into())),
        "f32_i32" => op1(|a: i32| a as f32),
        "f32_u32" => op1(|a: u32| a as f32),
        "f64_i32" => op1(|a: i32| f64::from(a)),
        "f64_u32" => op1(|a: u32| f64::from(a)),
        "f32_ubyte0" => op1(|a: u32| f32::from(a as u8)),
        "f32_ubyte1" => op1(|a: u32| f32::from((a >> 8) as u8)),
        "f32_ubyte2" => op1(|a: u32| f32::from((a >> 16) as u8)),
        "f32_ubyte3" => op1(|a: u32| f32::from((a >> 24) as u8)),
        "off_f32_i4" => op1(|a: i32| (a << 28 >> 28) as f32 / 16.0),
        "i16_f16" => op1(|a: f16| a.to_f32() as i16),
        "u16_f16" => op1(|a: f16| a.to_f32() as u16),
        "i32_f32" => op1(|a: f32| a as i32),
        "u32_f32" => op1(|a: f32| a as u32),
        "i32_f64" => op1(|a: f64| a as i32),
        "u32_f64" => op1(|a: f64| a as u32),
        "flr_i32_f32" | "floor_i32_f32" => op1(|a: f32| a.floor() as i32),
        "rpi_i32_f32" | "nearest_i32_f32" => op1(|a: f32| (a.wide() + 0.5).floor() as i32),
        "i32_i16" => op1(|a: i16| i32::from(a)),
        "u32_u16" => op1(|a: u16| u32::from(a)),
        "pkrtz_f16_f32" | "pk_rtz_f16_f32" => op2(|a: f32, b: f32| {
            pack(round::<f16>(a.into(), TOWARD_ZERO).to_bits(), round::<f16>(b.into(), TOWARD_ZERO).to_bits())
        }),
        "pk_u16_u32" => op2(|a: u32, b: u32| pack(a.min(0xffff) as u16, b.min(0xffff) as u16)),
        "pk_i16_i32" => op2(|a: i32, b: i32| pack(a.clamp(-0x8000, 0x7fff) as u16, b.clamp(-0x8000, 0x7fff) as u16)),
        "pk_u16_f32" => op2(|a: f32, b: f32| pack(a as u16, b as u16)),
        "pk_i16_f32" => op2(|a: f32, b: f32| pack(a as i16 as u16, b as i16 as u16)),
        "pknorm_i16_f32" | "pk_norm_i16_f32" => {
            op2(|a: f32, b: f32| pack(signed_norm(a.into()), signed_norm(b.into())))
        }
        "pknorm_u16_f32" | "pk_norm_u16_f32" => {
            op2(|a: f32, b: f32| pack(unsigned_norm(a.into()), unsigned_norm(b.into())))
        }
        "pk_u8_f32" => op3(|value: f32, index: u32, word: u32| {
            let shift = index % 4 * 8;
            word & !(0xff << shift) | u32::from(value.round_ties_even() as u8) << shift
        }),
        _ => return None,
    })
}
