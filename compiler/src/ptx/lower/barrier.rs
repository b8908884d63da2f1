//! Barriers for a warp and for a block.
//!
//! AMD GPUs have one barrier, for all waves of a block that have not ended. A PTX barrier without a thread count is
//! for all threads too, whatever its number. One with a count is kept in shared memory.

use super::Outcome;
use super::atomic::BLOCK;
use super::step::Step;
use super::term::Ir;
use crate::llvm::Ordering;
use crate::ptx::types::Type;

pub fn lower(step: &mut Step) -> Outcome {
    let ir = step.ir;
    if step.flag("warp") {
        step.require("sync")?;
        step.read(0, Type::U32)?;
        synchronize_warp(ir);
        return Ok(());
    }
    if step.flag("cluster") {
        return Err("clusters are not supported".into());
    }
    step.flag("cta");
    step.flag("aligned");
    match (step.require("sync red arrive")?, step.operand_count()) {
        ("sync", 2) => {
            let (barrier, threads) = (step.read(0, Type::U32)?, step.read(1, Type::U32)?);
            ir.when(!threads.equals(32), || {
                let phase = ir.library("barrier_arrive", 32, &[barrier, threads]);
                ir.library("barrier_wait", 32, &[barrier, phase]);
            });
            synchronize_warp(ir);
        }
        ("arrive", _) => _ = ir.library("barrier_arrive", 32, &[step.read(0, Type::U32)?, step.read(1, Type::U32)?]),
        ("sync", _) => {
            step.read(0, Type::U32)?;
            synchronize(ir, "llvm.amdgcn.s.barrier", BLOCK);
        }
        ("red", 3) => reduce(step)?,
        _ => return Err("a reduction over a part of a block is not supported".into()),
    }
    Ok(())
}

pub fn synchronize_warp(ir: Ir) {
    synchronize(ir, "llvm.amdgcn.wave.barrier", "wavefront");
}

fn synchronize(ir: Ir, barrier: &str, scope: &str) {
    ir.fence(Ordering::LLVMAtomicOrderingRelease).scoped(scope);
    ir.primitive(barrier, &[]);
    ir.fence(Ordering::LLVMAtomicOrderingAcquire).scoped(scope);
}

fn reduce(step: &mut Step) -> Outcome {
    let (ir, operation) = (step.ir, step.require("popc and or")?);
    step.ty(if operation == "popc" { "u32" } else { "pred" })?;
    let predicate = step.read(2, Type::PRED)?;
    let count = |predicate| ir.library("count_in_block", 32, &[predicate]);
    step.result(match operation {
        "popc" => count(predicate),
        "and" => count(!predicate).equals(0),
        _ => !count(predicate).equals(0),
    })
}
