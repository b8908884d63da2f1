//! Branches, and the instructions that pause or end a thread.

use super::Outcome;
use super::step::Step;
use crate::ptx::types::Type;

/// `exit` is a call of this undefined function, followed by `unreachable`. A single lane can only end by returning
/// from its kernel, so the call must become a return once everything is inlined there.
pub const EXIT: &str = "ptx.exit";

pub fn lower(step: &mut Step) -> Outcome {
    let ir = step.ir;
    match step.opcode {
        "bra" => {
            step.flag("uni");
            ir.jump(step.label(step.operand(0)?)?);
            ir.move_to(ir.new_block());
        }
        "exit" => {
            step.located_call(EXIT);
            ir.unreachable();
            ir.move_to(ir.new_block());
        }
        "nanosleep" => {
            let ty = step.ty("u32")?;
            ir.call_named("__redrtc_sleep", ir.context.void(), &[step.read(0, ty)?.value]);
        }
        // It only feeds NVIDIA's profiler.
        "pmevent" => {
            step.flag("mask");
            step.read(0, Type::U32)?;
        }
        // Without a debugger, a breakpoint ends the kernel as a trap does.
        _ => _ = ir.primitive("llvm.trap", &[]),
    }
    Ok(())
}
