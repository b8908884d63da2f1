//! Finds the loops that wait for another thread, which might be one of the same wave.

use super::flow::{Flow, Loop, reach};
use super::pauses::is_barrier;
use crate::llvm::AtomicOperation::*;
use crate::llvm::Opcode::*;
use crate::llvm::{Block, Value, space};

/// Whether repeating the instruction is a way to watch for another thread's write. Drawing tickets is not.
pub fn observes_others(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(LLVMLoad) => instruction.is_volatile_or_atomic() && !is_private(instruction.operand(0)),
        Some(LLVMAtomicCmpXchg) => true,
        Some(LLVMAtomicRMW) => {
            let counts = matches!(
                instruction.atomic_operation(),
                LLVMAtomicRMWBinOpAdd | LLVMAtomicRMWBinOpSub | LLVMAtomicRMWBinOpUIncWrap | LLVMAtomicRMWBinOpUDecWrap
            );
            !counts || instruction.operand(1).as_int() == Some(0)
        }
        _ => false,
    }
}

pub fn may_starve<'c>(flow: &Flow<'c>, cycle: &Loop<'c>) -> bool {
    polls(flow, cycle) && holds_up_a_write(flow, cycle)
}

/// Whether the loop's end depends on asking the same question of the same address again. A compare-and-swap that
/// expects what it last saw asks a new one, and ends without anybody's help.
fn polls<'c>(flow: &Flow<'c>, cycle: &Loop<'c>) -> bool {
    let inside = |values: Vec<Value<'c>>| values.into_iter().filter(|&value| cycle.computes(value)).collect::<Vec<_>>();
    let is_fixed = |value| {
        let sources = reach(inside(vec![value]), |value| inside(value.operands()));
        !sources.into_iter().any(|source| is_phi(source) && source.block() == cycle.header)
    };
    let exits = cycle.body.iter().filter(|block| block.successors().iter().any(|next| !cycle.body.contains(next)));
    let causes = reach(exits.filter_map(|block| block.terminator()).collect(), |value| {
        let mut causes = value.operands();
        if is_phi(value) && value.block() != cycle.header {
            causes.extend(flow.before(value.block()).filter_map(Block::terminator));
        }
        inside(causes)
    });
    causes.into_iter().filter(|&cause| observes_others(cause)).any(|read| {
        is_fixed(read.operand(0)) && (read.opcode() != Some(LLVMAtomicCmpXchg) || is_fixed(read.operand(1)))
    })
}

/// Whether lanes that have left the loop, or go past it, write to memory before the block's next barrier.
fn holds_up_a_write<'c>(flow: &Flow<'c>, cycle: &Loop<'c>) -> bool {
    let is_open = |block: Block| !block.instructions().into_iter().any(is_barrier);
    let earlier = reach(vec![cycle.header], |block| flow.before(block).filter(|_| is_open(block)).collect());
    let beside = earlier.iter().flat_map(|block| block.successors()).filter(|next| !earlier.contains(next));
    let after = cycle.body.iter().flat_map(|block| block.successors());
    let outside = |block: &Block<'c>| !cycle.body.contains(block);
    let held = reach(beside.chain(after).filter(outside).collect(), |block| {
        block.successors().into_iter().filter(|next| is_open(block) && outside(next)).collect()
    });
    held.into_iter().any(|block| block.instructions().into_iter().take_while(|&next| !is_barrier(next)).any(writes))
}

fn writes(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(LLVMStore) => !is_private(instruction.operand(1)),
        Some(LLVMAtomicRMW | LLVMAtomicCmpXchg) => true,
        _ => instruction.callee().is_some_and(|callee| !callee.name().starts_with("llvm.")),
    }
}

fn is_private(address: Value) -> bool {
    address.ty().space() == Some(space::PRIVATE)
}

fn is_phi(value: Value) -> bool {
    value.opcode() == Some(LLVMPHI)
}
