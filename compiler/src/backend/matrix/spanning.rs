//! Matrices that span both warps of a 64-lane wave.
//!
//! Such a fragment is one of a warp's layout with two bits swapped: the last bit of an element's index says whose matrix
//! it is, and the half of the wave that holds it stands for that bit. All lanes must be active.

use super::fragment::Fragment;
use crate::backend::wave::Wave;
use crate::ir::Term;
use crate::ir::matrix::{LANE_BITS, Layout, register_bits};

/// Turns a warp's registers into those that span the wave, or back.
pub fn swapped<'a>(wave: Wave<'a>, registers: &[Term<'a>]) -> Vec<Term<'a>> {
    let (is_first, (low, high)) = (wave.first_lane().equals(0), registers.split_at(registers.len() / 2));
    let swap = |(&low, &high): (&Term<'a>, &Term<'a>)| {
        let received = wave.read_in_wave(is_first.select(high, low), wave.own_lane() ^ 32);
        (is_first.select(low, received), is_first.select(received, high))
    };
    let (low, high): (Vec<_>, Vec<_>) = low.iter().zip(high).map(swap).unzip();
    [low, high].concat()
}

/// Each warp's own matrix in its layout.
pub fn gathered<'a>(wave: Wave<'a>, ours: Fragment<'a>, layout: Layout) -> Vec<Term<'a>> {
    let (lane, half) = (wave.lane(), ours.layout.elements() / 2);
    let rows = ours.layout.rows.varying_slot(layout.rows.lane_position(lane));
    let columns = ours.layout.columns.varying_slot(layout.columns.lane_position(lane));
    let is_direct = (rows.mask | columns.mask) >> LANE_BITS & (half - 1) == 0 && ours.ty.bits == register_bits(ours.ty);
    if !is_direct {
        return Fragment { registers: swapped(wave, &ours.registers), ..ours }.rearranged(wave, layout).registers;
    }
    // A lane knows which register it wants, but for the warp.
    let element = |index| {
        let (row, column) = layout.place(index);
        let fixed = ours.layout.slot(row, column);
        let slot = rows.value | columns.value | u64::from(fixed);
        let source = (slot & 31) | (slot >> u64::from(half.ilog2()) & 32);
        let register = |warp| ours.registers[((fixed >> LANE_BITS) % half + warp * half) as usize];
        let [first, second] = [0, 1].map(|warp| wave.read_in_wave(register(warp), source));
        wave.first_lane().equals(0).select(first, second)
    };
    (0..layout.elements()).map(element).collect()
}
