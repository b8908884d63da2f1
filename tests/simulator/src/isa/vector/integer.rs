//! Integer arithmetic, logic and moves. Mnemonics come without gfx11's `_nc`.

use super::operation::{Input, Lane, Operation, Output, op1, op2, op3};
use crate::machine::wave::join;

pub fn find(name: &str) -> Option<Operation> {
    arithmetic(name).or_else(|| bitwise(name)).or_else(|| match name.rsplit_once('_')? {
        (stem, "i16") => ordering::<i16>(stem),
        (stem, "u16") => ordering::<u16>(stem),
        (stem, "i32") => ordering::<i32>(stem),
        (stem, "u32") => ordering::<u32>(stem),
        _ => None,
    })
}

/// The meanings under the `clamp` modifier.
pub fn find_saturating(name: &str) -> Option<Operation> {
    Some(match name {
        "add_u16" => op2(u16::saturating_add),
        "add_i16" => op2(i16::saturating_add),
        "add_u32" => op2(u32::saturating_add),
        "add_i32" => op2(i32::saturating_add),
        "sub_u16" => op2(u16::saturating_sub),
        "sub_i16" => op2(i16::saturating_sub),
        "sub_u32" => op2(u32::saturating_sub),
        "sub_i32" => op2(i32::saturating_sub),
        "subrev_u16" => op2(|a: u16, b: u16| b.saturating_sub(a)),
        "subrev_u32" => op2(|a: u32, b: u32| b.saturating_sub(a)),
        _ => return None,
    })
}

fn unsigned24(value: u32) -> u64 {
    (value & 0xff_ffff).into()
}

fn signed24(value: u32) -> i64 {
    ((value as i32) << 8 >> 8).into()
}

fn add_with_carry(a: u32, b: u32, carry: bool) -> (u32, bool) {
    let sum = a.wrapping_add(b).wrapping_add(carry.into());
    (sum, (sum < a) | (carry & (sum == a)))
}

fn subtract_with_borrow(a: u32, b: u32, borrow: bool) -> (u32, bool) {
    (a.wrapping_sub(b).wrapping_sub(borrow.into()), (a < b) | (borrow & (a == b)))
}

fn byte_differences(a: u32, b: u32) -> u32 {
    a.to_le_bytes().into_iter().zip(b.to_le_bytes()).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

fn arithmetic(name: &str) -> Option<Operation> {
    Some(match name {
        "add_u16" | "add_i16" => op2(u16::wrapping_add),
        "sub_u16" | "sub_i16" => op2(u16::wrapping_sub),
        "subrev_u16" => op2(|a: u16, b: u16| b.wrapping_sub(a)),
        "mul_lo_u16" => op2(u16::wrapping_mul),
        "mad_u16" | "mad_i16" | "mad_legacy_u16" | "mad_legacy_i16" => {
            op3(|a: u16, b: u16, c: u16| a.wrapping_mul(b).wrapping_add(c))
        }
        "add_u32" | "add_i32" => op2(u32::wrapping_add),
        "sub_u32" | "sub_i32" => op2(u32::wrapping_sub),
        "subrev_u32" => op2(|a: u32, b: u32| b.wrapping_sub(a)),
        "add_co_u32" => op2(|a, b| add_with_carry(a, b, false)),
        "sub_co_u32" => op2(|a, b| subtract_with_borrow(a, b, false)),
        "subrev_co_u32" => op2(|a, b| subtract_with_borrow(b, a, false)),
        "addc_co_u32" | "add_co_ci_u32" => op3(add_with_carry),
        "subb_co_u32" | "sub_co_ci_u32" => op3(subtract_with_borrow),
        "subbrev_co_u32" | "subrev_co_ci_u32" => op3(|a, b, borrow| subtract_with_borrow(b, a, borrow)),
        "add3_u32" => op3(|a: u32, b: u32, c: u32| a.wrapping_add(b).wrapping_add(c)),
        "xad_u32" => op3(|a: u32, b: u32, c: u32| (a ^ b).wrapping_add(c)),
        "lshl_add_u32" => op3(|a: u32, shift: u32, c: u32| a.wrapping_shl(shift).wrapping_add(c)),
        "lshl_add_u64" => op3(|a: u64, shift: u32, c: u64| (a << (shift & 7)).wrapping_add(c)),
        "add_lshl_u32" => op3(|a: u32, b: u32, shift: u32| a.wrapping_add(b).wrapping_shl(shift)),
        "mul_lo_u32" => op2(u32::wrapping_mul),
        "mul_hi_u32" => op2(|a: u32, b: u32| ((u64::from(a) * u64::from(b)) >> 32) as u32),
        "mul_hi_i32" => op2(|a: i32, b: i32| ((i64::from(a) * i64::from(b)) >> 32) as i32),
        "mul_u32_u24" => op2(|a, b| (unsigned24(a) * unsigned24(b)) as u32),
        "mul_i32_i24" => op2(|a, b| (signed24(a) * signed24(b)) as u32),
        "mul_hi_u32_u24" => op2(|a, b| ((unsigned24(a) * unsigned24(b)) >> 32) as u32),
        "mul_hi_i32_i24" => op2(|a, b| ((signed24(a) * signed24(b)) >> 32) as u32),
        "mad_u32_u24" => op3(|a, b, c: u32| c.wrapping_add((unsigned24(a) * unsigned24(b)) as u32)),
        "mad_i32_i24" => op3(|a, b, c: u32| c.wrapping_add((signed24(a) * signed24(b)) as u32)),
        "mad_u32_u16" => op3(|a: u16, b: u16, c: u32| c.wrapping_add(u32::from(a) * u32::from(b))),
        "mad_i32_i16" => op3(|a: i16, b: i16, c: i32| c.wrapping_add(i32::from(a) * i32::from(b))),
        "mad_u64_u32" => op3(|a: u32, b: u32, c: u64| c.overflowing_add(u64::from(a) * u64::from(b))),
        "mad_i64_i32" => op3(|a: i32, b: i32, c: i64| {
            let sum = i128::from(i64::from(a) * i64::from(b)) + i128::from(c);
            (sum as i64, sum < 0)
        }),
        "sad_u8" => op3(|a, b, c: u32| c.wrapping_add(byte_differences(a, b))),
        "sad_hi_u8" => op3(|a, b, c: u32| c.wrapping_add(byte_differences(a, b) << 16)),
        "sad_u16" => op3(|a: u32, b: u32, c: u32| {
            c.wrapping_add((a & 0xffff).abs_diff(b & 0xffff) + (a >> 16).abs_diff(b >> 16))
        }),
        "sad_u32" => op3(|a: u32, b: u32, c: u32| c.wrapping_add(a.abs_diff(b))),
        "lerp_u8" => op3(|a: u32, b: u32, round_up: u32| {
            let mean = |shift: u32| ((a >> shift & 0xff) + (b >> shift & 0xff) + (round_up >> shift & 1)) >> 1 << shift;
            mean(0) | mean(8) | mean(16) | mean(24)
        }),
        "sat_pk_u8_i16" => {
            op1(|a: u32| u16::from_le_bytes([a as i16, (a >> 16) as i16].map(|half| half.clamp(0, 255) as u8)))
        }
        _ => return None,
    })
}

/// The position that a bit search found, or all ones.
fn found(position: u32) -> u32 {
    if position == 32 { u32::MAX } else { position }
}

fn permute_bytes(high: u32, low: u32, selectors: u32) -> u32 {
    let bytes = join(low, high).to_le_bytes();
    u32::from_le_bytes(selectors.to_le_bytes().map(|selector| match usize::from(selector) {
        index @ 0..8 => bytes[index],
        sign @ 8..12 => (bytes[(sign - 8) * 2 + 1] as i8 >> 7) as u8,
        12 => 0,
        _ => 0xff,
    }))
}

fn bitwise(name: &str) -> Option<Operation> {
    Some(match name {
        "mov_b16" => op1(|a: u16| a),
        "mov_b32" | "accvgpr_read_b32" | "accvgpr_write_b32" | "accvgpr_mov_b32" => op1(|a: u32| a),
        "mov_b64" => op1(|a: u64| a),
        "cndmask_b16" => op3(|a: u16, b: u16, second: bool| if second { b } else { a }),
        "cndmask_b32" => op3(|a: u32, b: u32, second: bool| if second { b } else { a }),
        "not_b16" => op1(|a: u16| !a),
        "and_b16" => op2(|a: u16, b: u16| a & b),
        "or_b16" => op2(|a: u16, b: u16| a | b),
        "xor_b16" => op2(|a: u16, b: u16| a ^ b),
        "not_b32" => op1(|a: u32| !a),
        "and_b32" => op2(|a: u32, b: u32| a & b),
        "or_b32" => op2(|a: u32, b: u32| a | b),
        "xor_b32" => op2(|a: u32, b: u32| a ^ b),
        "xnor_b32" => op2(|a: u32, b: u32| !(a ^ b)),
        "or3_b32" => op3(|a: u32, b: u32, c: u32| a | b | c),
        "xor3_b32" => op3(|a: u32, b: u32, c: u32| a ^ b ^ c),
        "and_or_b32" => op3(|a: u32, b: u32, c: u32| a & b | c),
        "lshl_or_b32" => op3(|a: u32, shift: u32, c: u32| a.wrapping_shl(shift) | c),
        "lshlrev_b16" => op2(|shift: u16, a: u16| a.wrapping_shl(shift.into())),
        "lshrrev_b16" => op2(|shift: u16, a: u16| a.wrapping_shr(shift.into())),
        "ashrrev_i16" => op2(|shift: u16, a: i16| a.wrapping_shr(shift.into())),
        "lshlrev_b32" => op2(|shift: u32, a: u32| a.wrapping_shl(shift)),
        "lshrrev_b32" => op2(|shift: u32, a: u32| a.wrapping_shr(shift)),
        "ashrrev_i32" => op2(|shift: u32, a: i32| a.wrapping_shr(shift)),
        "lshlrev_b64" => op2(|shift: u32, a: u64| a.wrapping_shl(shift)),
        "lshrrev_b64" => op2(|shift: u32, a: u64| a.wrapping_shr(shift)),
        "ashrrev_i64" => op2(|shift: u32, a: i64| a.wrapping_shr(shift)),
        "bfe_u32" => op3(|a: u32, offset: u32, width: u32| a.wrapping_shr(offset) & !u32::MAX.wrapping_shl(width)),
        "bfe_i32" => op3(|a: i32, offset: u32, width: u32| {
            let spare = 32 - width % 32;
            a.wrapping_shr(offset).unbounded_shl(spare).unbounded_shr(spare)
        }),
        "bfi_b32" => op3(|mask: u32, a: u32, b: u32| mask & a | !mask & b),
        "bfm_b32" => op2(|width: u32, offset: u32| (!u32::MAX.wrapping_shl(width)).wrapping_shl(offset)),
        "alignbit_b32" => op3(|high, low, shift: u16| (join(low, high) >> (shift % 32)) as u32),
        "alignbyte_b32" => op3(|high, low, shift: u16| (join(low, high) >> (shift % 4 * 8)) as u32),
        "perm_b32" => op3(permute_bytes),
        "bfrev_b32" => op1(u32::reverse_bits),
        "bcnt_u32_b32" => op2(|a: u32, b: u32| b.wrapping_add(a.count_ones())),
        "ffbh_u32" | "clz_i32_u32" => op1(|a: u32| found(a.leading_zeros())),
        "ffbl_b32" | "ctz_i32_b32" => op1(|a: u32| found(a.trailing_zeros())),
        "ffbh_i32" | "cls_i32" => op1(|a: i32| found((a ^ a >> 31).leading_zeros())),
        "mbcnt_lo_u32_b32" => {
            op3(|mask: u32, b: u32, Lane(lane)| b.wrapping_add((mask & !u32::MAX.unbounded_shl(lane)).count_ones()))
        }
        "mbcnt_hi_u32_b32" => op3(|mask: u32, b: u32, Lane(lane)| {
            b.wrapping_add((mask & !(u32::MAX << lane.saturating_sub(32))).count_ones())
        }),
        _ => return None,
    })
}

fn ordering<T: Input + Output + Ord + Copy>(stem: &str) -> Option<Operation> {
    Some(match stem {
        "min" => op2(|a: T, b: T| a.min(b)),
        "max" => op2(|a: T, b: T| a.max(b)),
        "min3" => op3(|a: T, b: T, c: T| a.min(b).min(c)),
        "max3" => op3(|a: T, b: T, c: T| a.max(b).max(c)),
        "minmax" => op3(|a: T, b: T, c: T| a.min(b).max(c)),
        "maxmin" => op3(|a: T, b: T, c: T| a.max(b).min(c)),
        "med3" => op3(|a: T, b: T, c: T| a.min(b).max(a.max(b).min(c))),
        _ => return None,
    })
}
