//! Moves matrices between memory and fragments.
//!
//! A lane may read what another one wrote in the instruction before, so each access has a warp barrier on both
//! sides. That costs no instruction: it only keeps the optimiser from reordering.

use super::form::{self, BITS};
use super::fragment::{Fragment, register_count};
use super::layout::{Layout, per_register};
use crate::llvm::Value;
use crate::ptx::lower::Outcome;
use crate::ptx::lower::barrier::synchronize_warp;
use crate::ptx::lower::step::Step;
use crate::ptx::lower::term::{Ir, Term};
use crate::ptx::lower::warp::{lane, read_lane};
use crate::ptx::types::{Space, Type};

/// `wmma.load` and `wmma.store`.
pub fn strided(step: &mut Step, stores: bool) -> Outcome {
    let (ir, matrix) = (step.ir, step.require(if stores { "d" } else { "a b c" })?);
    let is_factor = matches!(matrix, "a" | "b");
    let [ty] = form::take_types(step)[..] else { return Err("it needs one element type".into()) };
    if !is_factor && ![Type::F16, Type::F32, Type::F64, Type::S32].contains(&ty) {
        return Err("an accumulator cannot have this type".into());
    }
    let factors = if is_factor { vec![ty] } else { Vec::new() };
    let shape = form::take_shape(step, &factors)?;
    let layout = match matrix {
        "a" => Layout::a(shape, ty),
        "b" => Layout::b(shape, ty),
        _ => Layout::accumulator(shape),
    };
    let by_rows = step.require("row col")? == "row";
    if (ty.bits < 8 || ty == BITS) && by_rows != (matrix == "a") {
        return Err("with elements smaller than a byte, A must be .row and B must be .col".into());
    }
    let layout = if by_rows { layout } else { layout.transposed() };
    let stride = match step.operand_count() {
        3 if ty == BITS => step.read(2, Type::U32)? >> u64::from(BITS.bits.ilog2()),
        3 => step.read(2, Type::U32)?,
        _ => ir.int(32, layout.columns.length().into()),
    };
    let space = step.space();
    let start = step.address(usize::from(!stores), space)?;

    let run = if layout.columns.has_runs_of(per_register(ty)) { per_register(ty) } else { 1 };
    let addresses = run_addresses(start, stride, &layout, ty, run);
    if stores {
        let registers = Fragment::read(step, 1, layout, ty, false)?.registers;
        let runs: Vec<_> = registers.iter().flat_map(|register| register.split(run * ty.bits)).collect();
        store(ir, &runs, &addresses);
        return Ok(());
    }
    let runs = load(ir, run * ty.bits, &addresses);
    let registers = runs.chunks((per_register(ty) / run) as usize).map(|parts| ir.join(parts));
    let registers: Vec<_> = registers.collect();
    let count = register_count(step, &layout, ty, is_factor) as usize;
    step.assign_all(step.operand(0)?, &registers.repeat(count / registers.len()), false)
}

/// Where each run of this lane's elements is, in a matrix that is stored row by row.
fn run_addresses<'a>(start: Value<'a>, stride: Term<'a>, layout: &Layout, ty: Type, run: u32) -> Vec<Value<'a>> {
    let (ir, lane) = (stride.ir, lane(stride.ir));
    let bytes = |elements: Term<'a>| (elements.resize(64) * u64::from(ty.bits)) >> 3;
    let row_bytes = bytes(stride);
    let advance = |from, row: Term<'a>, column| {
        ir.offset(ir.offset(from, (row.resize(64) * row_bytes).value), bytes(column).value)
    };
    let own = advance(start, layout.rows.lane_position(lane).value, layout.columns.lane_position(lane).value);
    let places = (0..layout.elements()).step_by(run as usize).map(|index| layout.place(index));
    places.map(|(row, column)| advance(own, lane.like(row.into()), lane.like(column.into()))).collect()
}

/// `ldmatrix`, `stmatrix` and `movmatrix`.
pub fn by_rows(step: &mut Step) -> Outcome {
    step.require("m8n8")?;
    step.ty("b16")?;
    if step.opcode == "movmatrix" {
        step.require("trans")?;
        return step.result(transposed(step.read(1, Type::U32)?));
    }
    let (ir, stores, transposes) = (step.ir, step.opcode == "stmatrix", step.flag("trans"));
    let count = step.choice(&[("x1", 1), ("x2", 2), ("x4", 4)]).ok_or("it needs one of .x1 .x2 .x4")?;
    let space = step.space();
    if !matches!(space, Space::Generic | Space::Shared) {
        return Err("the matrix must be in shared memory".into());
    }
    let addresses = tile_addresses(ir, step.address(usize::from(!stores), space)?, count);
    let oriented = |tiles: Vec<_>| if transposes { tiles.into_iter().map(transposed).collect() } else { tiles };
    if stores {
        store(ir, &oriented(step.values(step.operand(1)?, count, Type::U32)?), &addresses);
        return Ok(());
    }
    step.assign_all(step.operand(0)?, &oriented(load(ir, 32, &addresses)), false)
}

/// Where this lane's part of each tile is. Each lane gives the address of one row, eight lanes for a tile.
fn tile_addresses<'a>(ir: Ir<'a>, given: Value<'a>, count: u32) -> Vec<Value<'a>> {
    let given = ir.in_space(given, Space::Shared);
    let (bits, lane, tile) = (ir.address_bits(given).resize(32), lane(ir), Layout::tile());
    let (row, column) = (tile.rows.lane_position(lane).value, tile.columns.lane_position(lane).value);
    let address = |index| read_lane(bits, row + u64::from(index * tile.rows.length())) + column * 2;
    (0..count).map(|index| ir.int_to_ptr(address(index).value, given.ty())).collect()
}

fn transposed(tile: Term) -> Term {
    let fragment = Fragment { layout: Layout::tile().transposed(), ty: Type::F16, registers: vec![tile] };
    fragment.rearranged(Layout::tile()).registers[0]
}

fn load<'a>(ir: Ir<'a>, bits: u32, addresses: &[Value<'a>]) -> Vec<Term<'a>> {
    synchronize_warp(ir);
    let values = addresses.iter().map(|&address| ir.term(ir.load(ir.context.int(bits), address).aligned(bits / 8)));
    let values = values.collect();
    synchronize_warp(ir);
    values
}

fn store<'a>(ir: Ir<'a>, values: &[Term<'a>], addresses: &[Value<'a>]) {
    synchronize_warp(ir);
    for (value, &address) in values.iter().zip(addresses) {
        ir.store(value.value, address).aligned(value.bits() / 8);
    }
    synchronize_warp(ir);
}
