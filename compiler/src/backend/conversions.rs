//! Converts to a 32-bit integer with one instruction.
//!
//! The chips' own conversions saturate and turn a NaN into 0, yet LLVM surrounds them with tests for both. A plain cast
//! selects the bare instruction, but is poison out of range, so it is made last and hidden from further folding.

use crate::llvm::{Builder, Module, Opcode, Value};

pub fn run(module: &Module) {
    for (name, opcode) in [("fptosi", Opcode::LLVMFPToSI), ("fptoui", Opcode::LLVMFPToUI)] {
        for float in ["f32", "f64"] {
            let saturating = module.function(&format!("llvm.{name}.sat.i32.{float}"));
            for call in saturating.map(Value::calls).unwrap_or_default() {
                make_plain(module, call, opcode);
            }
        }
    }
}

fn make_plain<'c>(module: &Module<'c>, call: Value<'c>, opcode: Opcode) {
    let (builder, rounded) = (Builder::before(module, call), call.operand(0));
    let truncates =
        rounded.is_instruction() && rounded.callee().is_some_and(|callee| callee.name().starts_with("llvm.trunc."));
    let source = if truncates { rounded.operand(0) } else { rounded };
    // Outside pixel shaders this is a copy, which costs no instruction and which no fold sees through.
    let hidden = builder.intrinsic("llvm.amdgcn.softwqm", &[source.ty()], &[source]);
    call.replace_with(builder.freeze(builder.cast(opcode, hidden, call.ty())));
    if truncates && !rounded.is_used() {
        rounded.erase();
    }
}
