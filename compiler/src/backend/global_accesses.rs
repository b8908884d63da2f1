//! Makes flat accesses global ones in a program whose generic pointers can point nowhere else.
//!
//! LLVM follows a kernel's pointer only so far: not through memory, an integer or a call. But a generic pointer to shared
//! or local memory can only come from a cast, and after optimisation most programs have none left.

use std::collections::HashSet;

use crate::llvm::{Builder, Module, Opcode, Value, space};

pub fn run(module: &Module) {
    let instructions = module.instructions();
    let accesses: Vec<_> = instructions.iter().copied().filter_map(flat_access).collect();
    if accesses.is_empty() || may_point_elsewhere(module, instructions) {
        return;
    }
    let global = module.context().pointer(space::GLOBAL);
    for (access, index) in accesses {
        access.set_operand(index, Builder::before(module, access).pointer_cast(access.operand(index), global));
    }
}

/// The instruction and which operand is its address.
fn flat_access(instruction: Value<'_>) -> Option<(Value<'_>, u32)> {
    let index = match instruction.opcode()? {
        Opcode::LLVMLoad | Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg => 0,
        Opcode::LLVMStore => 1,
        _ => return None,
    };
    (instruction.operand(index).ty().space() == Some(space::GENERIC)).then_some((instruction, index))
}

fn may_point_elsewhere<'c>(module: &Module<'c>, mut pending: Vec<Value<'c>>) -> bool {
    pending.extend(module.variables().into_iter().filter_map(Value::initializer));
    let mut seen = HashSet::new();
    while let Some(value) = pending.pop() {
        if value.is_space_cast() {
            if !matches!(value.operand(0).ty().space(), Some(space::GENERIC | space::GLOBAL | space::CONSTANT)) {
                return true;
            }
        } else if value.callee().is_some() && is_opaque(value) {
            return true;
        }
        pending.extend(value.operands().into_iter().filter(|part| part.is_compound_constant() && seen.insert(*part)));
    }
    false
}

/// Whether a call could make such a pointer without a cast in sight.
fn is_opaque(call: Value) -> bool {
    let gives_pointer = call.ty().space() == Some(space::GENERIC);
    let is_unseen = |callee: Value| {
        let name = callee.name();
        callee.is_function()
            && callee.is_declaration()
            && (!name.starts_with("llvm.") || name.starts_with("llvm.va_") || gives_pointer)
    };
    call.inline_asm().is_some_and(|asm| !asm.text.is_empty()) || call.callee().is_some_and(is_unseen)
}
