//! Instructions on packed values: two operations side by side, mixed-precision FMA and dot products.

use super::binding::{bind, source};
use super::instruction::{Destination, Field, Instruction, Selection, Unused};
use super::operation::{HalfPair, Operation, op3};
use crate::isa::float::Float;
use crate::isa::operand::{Kind, Operand, Place};
use crate::isa::syntax::Syntax;
use crate::machine::Chip;
use half::f16;

/// Whether the low or `high` part of a packed instruction takes the high half of an operand.
fn takes_high(syntax: &Syntax, high: bool, index: usize) -> bool {
    syntax.bit(if high { "op_sel_hi" } else { "op_sel" }, index).unwrap_or(high)
}

fn negates(syntax: &Syntax, high: bool, index: usize) -> bool {
    syntax.bit(if high { "neg_hi" } else { "neg_lo" }, index) == Some(true)
}

/// One of the two words of a 64-bit operand.
fn word(operand: Operand, high: bool) -> Operand {
    let place = match (operand.place, high) {
        (place, false) => place,
        (Place::Vector(register), true) => Place::Vector(register + 1),
        (Place::Scalar(register), true) => Place::Scalar(register + 1),
        (Place::Integer(value), true) => Place::Integer(value >> 32),
        (_, true) => Place::Nothing,
    };
    Operand::new(place, 1)
}

/// Makes two instructions of a `v_pk_` one.
pub fn bind_halves(name: &str, syntax: &Syntax, chip: Chip) -> Option<Vec<Instruction>> {
    let register = syntax.operand(0)?.vector()?;
    let bind_half = |high: bool| {
        let operation = super::find(name, syntax.has("clamp"))?;
        let narrow = operation.result?.is_narrow();
        let mut sources = Vec::new();
        for (index, &kind) in operation.inputs.iter().enumerate() {
            let (operand, upper) = match name {
                "mov_b32" => (syntax.operand(1 + usize::from(high))?, takes_high(syntax, false, high.into())),
                "fmac_f16" if index == 2 => (syntax.operand(0)?, high),
                _ => (syntax.operand(1 + index)?, takes_high(syntax, high, index)),
            };
            let operand = if narrow { Operand { high_half: upper, ..operand } } else { word(operand, upper) };
            sources.push(source(Operand { negate: negates(syntax, high, index), ..operand }, kind)?);
        }
        let destination = Some(match narrow {
            true => Destination { register, field: Field::half(high), unused: Unused::Kept },
            false => Destination { register: register + usize::from(high), field: Field::WORD, unused: Unused::Kept },
        });
        Some(Instruction {
            operation,
            sources,
            dpp: super::dpp::Dpp::parse(syntax, chip.lanes()).map(Box::new),
            destination,
            flag_destination: None,
            writes_exec: false,
            factor: 1.0,
            clamp: syntax.has("clamp"),
        })
    };
    Some(vec![bind_half(false)?, bind_half(true)?])
}

/// A single-precision FMA in which `op_sel_hi` marks the half-precision operands.
pub fn bind_mixed(syntax: &Syntax, chip: Chip) -> Option<Instruction> {
    let operation = match syntax.name {
        "fma_mix_f32" => op3(f32::fused),
        "fma_mixlo_f16" | "fma_mixhi_f16" => op3(|a: f32, b: f32, c: f32| f16::from_f32(a.fused(b, c))),
        _ => return None,
    };
    let mut instruction = bind(syntax.name, operation, syntax, chip)?;
    for index in (0..3).filter(|&index| syntax.bit("op_sel_hi", index) == Some(true)) {
        let operand = Operand { high_half: takes_high(syntax, false, index), ..syntax.operand(1 + index)? };
        instruction.sources[index] = source(operand, Kind::F16)?;
        instruction.sources[index].widen = true;
    }
    if syntax.name == "fma_mixhi_f16" {
        instruction.destination.as_mut()?.field = Field::half(true);
    }
    Some(instruction)
}

/// Adds the products of the `width`-bit elements of two words to a third.
fn integer_dot(width: u32, signed: [bool; 2], signed_sum: bool, clamp: bool) -> Operation {
    let element = move |word: u32, index: u32, signed: bool| {
        let top = word << (32 - width * (index + 1));
        if signed { i64::from(top as i32 >> (32 - width)) } else { i64::from(top >> (32 - width)) }
    };
    op3(move |a: u32, b: u32, addend: u32| {
        let products: i64 =
            (0..32 / width).map(|index| element(a, index, signed[0]) * element(b, index, signed[1])).sum();
        let (sum, least, most) = match signed_sum {
            true => (products + i64::from(addend as i32), i32::MIN.into(), i32::MAX.into()),
            false => (products + i64::from(addend), 0, u32::MAX.into()),
        };
        (if clamp { sum.clamp(least, most) } else { sum }) as u32
    })
}

pub fn bind_dot(name: &str, syntax: &Syntax, chip: Chip) -> Option<Instruction> {
    let (_, types) = name.split_once('_')?;
    let clamp = syntax.has("clamp");
    let chosen_signs = [negates(syntax, false, 0), negates(syntax, false, 1)];
    let operation = match types {
        "f32_f16" => op3(|HalfPair(a), HalfPair(b), c: f32| {
            (a[0].wide() * b[0].wide() + a[1].wide() * b[1].wide() + c.wide()) as f32
        }),
        "i32_i16" => integer_dot(16, [true; 2], true, clamp),
        "u32_u16" => integer_dot(16, [false; 2], false, clamp),
        "i32_i8" => integer_dot(8, [true; 2], true, clamp),
        "u32_u8" => integer_dot(8, [false; 2], false, clamp),
        "i32_iu8" => integer_dot(8, chosen_signs, true, clamp),
        "i32_i4" => integer_dot(4, [true; 2], true, clamp),
        "u32_u4" => integer_dot(4, [false; 2], false, clamp),
        "i32_iu4" => integer_dot(4, chosen_signs, true, clamp),
        _ => return None,
    };
    let mut instruction = bind(name, operation, syntax, chip)?;
    if types.ends_with("16") {
        for (index, source) in instruction.sources.iter_mut().enumerate().take(2) {
            let shift = |high| Field::half(takes_high(syntax, high, index)).shift;
            source.selection = Selection::Halves(shift(false), shift(true));
            source.flip =
                u32::from(negates(syntax, false, index)) << 15 | u32::from(negates(syntax, true, index)) << 31;
        }
        instruction.sources[2].flip = u32::from(negates(syntax, false, 2)) << 31;
    }
    Some(instruction)
}
