//! Takes out of a product's loop what LLVM leaves in it.

use super::folding::may_write;
use crate::ir::Ir;
use crate::llvm::{Block, Builder, IntPredicate, Module, Opcode, Value};

const MOST_SUMS: usize = 8;

/// Each access to a matrix has a barrier on both sides. Between loads they only keep LLVM from joining those.
pub fn remove_idle_barriers(block: Block) {
    let is_fence = |instruction: &Value| instruction.opcode() == Some(Opcode::LLVMFence);
    let is_barrier = |three: &[Value]| {
        three[1].callee().is_some_and(|callee| callee.name() == "llvm.amdgcn.wave.barrier")
            && is_fence(&three[0])
            && is_fence(&three[2])
    };
    let orders = |&instruction: &Value| {
        let is_pure =
            instruction.callee().is_some_and(|callee| PURE.iter().any(|name| callee.name().starts_with(name)));
        !is_pure
            && (may_write(instruction)
                || instruction.opcode() == Some(Opcode::LLVMLoad) && instruction.is_volatile_or_atomic())
    };
    let all = block.instructions();
    let starts: Vec<_> = (0..all.len().saturating_sub(2)).filter(|&at| is_barrier(&all[at..at + 3])).collect();
    let is_idle = |from: usize, to: usize| !all.get(from + 3..to).unwrap_or_default().iter().any(orders);
    let idle: Vec<_> =
        starts.windows(3).filter(|at| is_idle(at[0], at[1]) && is_idle(at[1], at[2])).map(|at| at[1]).collect();
    idle.into_iter().flat_map(|at| &all[at..at + 3]).for_each(|instruction| instruction.erase());
}

/// Intrinsics that touch no memory.
const PURE: [&str; 4] = ["llvm.amdgcn.mfma", "llvm.amdgcn.wmma", "llvm.amdgcn.readlane", "llvm.amdgcn.ds.bpermute"];

/// A branch that only moves offsets between two buffers becomes selects. LLVM does that for at most three.
pub fn select_sums<'c>(module: &Module<'c>, head: Block<'c>) -> Option<()> {
    let branch = head.terminator().filter(|branch| branch.opcode() == Some(Opcode::LLVMBr))?;
    let arms: [_; 2] = head.successors().try_into().ok()?;
    let only_sums = |arm: Block<'c>| {
        let mut sums = arm.instructions();
        sums.pop();
        let is_alone =
            || head.function().blocks().iter().filter(|other| other.successors().contains(&arm)).count() == 1;
        (sums.len() <= MOST_SUMS && sums.iter().all(|sum| sum.is_sum()) && is_alone()).then_some(sums)
    };
    let ([join], sums) = (arms[0].successors().try_into().ok()?, [only_sums(arms[0])?, only_sums(arms[1])?]);
    let phis: Vec<_> = join.instructions().into_iter().take_while(|it| it.opcode() == Some(Opcode::LLVMPHI)).collect();
    if arms[1].successors() != [join] || phis.len() > MOST_SUMS || phis.iter().any(|phi| phi.incoming().len() != 2) {
        return None;
    }
    let builder = Builder::before(module, branch);
    sums.into_iter().flatten().for_each(|sum| builder.adopt(sum));
    for phi in phis {
        let [then, otherwise] =
            arms.map(|arm| phi.incoming().into_iter().find(|edge| edge.1 == arm).map(|edge| edge.0));
        phi.replace_with(builder.select(branch.operand(0), then?, otherwise?));
    }
    Some(())
}

/// CUTLASS keeps the guards of its loads as bits of a word, which the last turn clears. As a flag of its own, a bit needs
/// no test in each turn.
pub fn carry_bit<'c>(module: &Module<'c>, test: Value<'c>) -> Option<()> {
    let predicate =
        test.int_predicate().filter(|&it| matches!(it, IntPredicate::LLVMIntEQ | IntPredicate::LLVMIntNE))?;
    let bit = Some(test.operand(0))
        .filter(|it| it.opcode() == Some(Opcode::LLVMAnd) && test.operand(1).as_int() == Some(0))?;
    let (word, mask) =
        (Some(bit.operand(0)).filter(|it| it.opcode() == Some(Opcode::LLVMPHI))?, bit.operand(1).as_int()?);
    let clears = |it: &Value| {
        it.opcode() == Some(Opcode::LLVMSelect) && it.operand(1).as_int() == Some(0) && it.operand(2) == word
    };
    let mut edges: [_; 2] = word.incoming().try_into().ok()?;
    edges.sort_by_key(|edge| clears(&edge.0));
    let [(first, before), (cleared, latch)] =
        Some(edges).filter(|edges| clears(&edges[1].0) && !clears(&edges[0].0))?;
    let builder = Builder::before(module, before.terminator()?);
    let ir = Ir(&builder);
    let at_first = !(ir.term(first) & mask).equals(0);
    ir.move_before(word);
    let is_set = ir.term(ir.phi(at_first.value.ty()));
    ir.move_before(cleared);
    is_set.value.add_incoming(at_first.value, before);
    is_set.value.add_incoming(ir.term(cleared.operand(0)).select(ir.flag(false), is_set).value, latch);
    ir.move_before(test);
    test.replace_with(if predicate == IntPredicate::LLVMIntNE { is_set } else { !is_set }.value);
    Some(())
}
