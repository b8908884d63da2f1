//! `mov`, and the instructions that convert and test addresses.

use super::Outcome;
use super::step::Step;
use super::term::Term;
use crate::ptx::types::Space;

pub fn lower(step: &mut Step) -> Outcome {
    if step.opcode == "mov" {
        let (count, ty) = (step.vector(), step.ty("pred b16 b32 b64 b128 u16 u32 u64 s16 s32 s64 f32 f64")?);
        return step.assign_all(step.operand(0)?, &step.values(step.operand(1)?, count, ty)?, false);
    }
    let space = step.choice(&Space::NAMES).ok_or("it needs .global, .shared, .local, .const or .param")?;
    let result = if step.opcode == "cvta" { convert_address(step, space)? } else { is_in_space(step, space)? };
    step.result(result)
}

fn convert_address<'a>(step: &mut Step<'_, '_, 'a>, space: Space) -> Outcome<Term<'a>> {
    step.ty("u64")?;
    let (from, to) = if step.flag("to") { (Space::Generic, space) } else { (space, Space::Generic) };
    Ok(step.ir.address_bits(step.ir.in_space(step.pointer(step.operand(1)?, from)?, step.resolve(to)?)))
}

fn is_in_space<'a>(step: &Step<'_, '_, 'a>, space: Space) -> Outcome<Term<'a>> {
    let (ir, pointer) = (step.ir, step.pointer(step.operand(1)?, Space::Generic)?);
    let is_shared = || ir.primitive("llvm.amdgcn.is.shared", &[ir.term(pointer)]);
    let is_local = || ir.primitive("llvm.amdgcn.is.private", &[ir.term(pointer)]);
    match space {
        Space::Shared => Ok(is_shared()),
        Space::Local => Ok(is_local()),
        Space::Global => Ok(!(is_shared() | is_local())),
        _ => Err("constant memory is part of global memory on AMD GPUs, so an address does not tell them apart".into()),
    }
}
