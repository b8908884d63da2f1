//! Products of doubles on MFMA, in a wave whose 64 lanes are all active.
//!
//! The instruction with four blocks of 4 by 4 gives each lane the row of A and the column of B that NVIDIA's layout does,
//! so the sums never move. But both warps share its B, so it runs once with each warp's, and a lane keeps its own.

use std::collections::HashMap;

use super::fragment::Fragment;
use super::full_wave;
use crate::backend::wave::Wave;
use crate::ir::matrix::{Arithmetic, LANE_BITS, Operation, Product};
use crate::ir::types::Type;
use crate::ir::{Rounding, Term};
use crate::llvm::Value;

/// The product, if it is one of doubles that rounds as MFMA does.
pub fn product(operation: &Operation) -> Option<&Product> {
    let Operation::Product(product) = operation else { return None };
    matches!(product.arithmetic, Arithmetic::Double(None | Some(Rounding::Nearest))).then_some(product)
}

/// Unless the wave is known to be full, each call stays for the case that it is not.
pub fn run<'a>(wave: Wave<'a>, function: Value<'a>, calls: &HashMap<Value<'a>, &Operation>, is_full: bool) {
    for call in function.instructions() {
        let Some(form) = calls.get(&call).and_then(|operation| product(operation)) else { continue };
        let call = if is_full { call } else { full_wave::copy(wave, call).instructions()[0] };
        wave.ir.move_before(call);
        let arguments: Vec<_> = call.arguments().into_iter().map(|argument| wave.ir.term(argument)).collect();
        let results = multiply(wave, form, &arguments).into_iter().zip(0..);
        call.replace_with(results.fold(call.ty().poison(), |all, (one, i)| wave.ir.insert_value(all, one.value, i)));
    }
}

fn multiply<'a>(wave: Wave<'a>, form: &Product, mut arguments: &[Term<'a>]) -> Vec<Term<'a>> {
    let [a, b, c] = [&form.a, &form.b, &form.c].map(|matrix| Fragment::take(matrix, &mut arguments));
    // MFMA takes `k` from the two high bits of a lane's number, and NVIDIA from the two low ones.
    let (lane, zero) = (wave.own_lane(), wave.ir.int(32, 0));
    let (low, k) = (lane & 3, lane >> 4);
    let read = |factor: &Fragment<'a>, row, column, source: Term<'a>| {
        let slot = factor.layout.slot(row, column);
        let register = factor.registers[(slot >> LANE_BITS) as usize];
        wave.read_in_wave(register, source | u64::from(slot & 31)).to_float(Type::F64)
    };
    let element = |(sum, index): (&Term<'a>, u32)| {
        let (row, column) = c.layout.place(index);
        let [first, second] = [0, 32].map(|warp| {
            let step = |sum, first_k| {
                let x = read(&a, row, first_k, (low << 4) | (lane & 12) | k);
                let y = read(&b, first_k, column, (low << 3) | k | warp);
                wave.ir.primitive("llvm.amdgcn.mfma.f64.4x4x4f64", &[x, y, sum, zero, zero, zero])
            };
            (0..a.layout.columns.length()).step_by(4).fold(sum.to_float(Type::F64), step)
        });
        wave.first_lane().equals(0).select(first, second).to_bits()
    };
    c.registers.iter().zip(0..).map(element).collect()
}
