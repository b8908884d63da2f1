//! How PTX's parameters and results pass between functions.
//!
//! A scalar passes as an integer of at least 32 bits. An array passes by address and the callee copies it, as with the
//! structures of CUDA units; it returns as 32-bit words. PTX does not say which bits are a float, a pointer or a field,
//! so [`reconcile`] converts where a call meets a function from another language.

use super::syntax::{Declaration, Signature};
use crate::llvm::{Attribute, Builder, Context, Module, Place, Type, Value, space};
use crate::retarget::unsupported;

/// The attribute of a function that was written in PTX.
pub const FROM_PTX: &str = "redrtc-ptx";
/// The largest alignment that a value in registers needs in memory.
const SPILL_ALIGNMENT: u32 = 16;

/// The type of a `.param` variable of a function or a call, which is also how it returns.
pub fn storage<'c>(context: &'c Context, declaration: &Declaration) -> Type<'c> {
    match declaration.length {
        Some(_) => context.int(32).array(declaration.bytes().div_ceil(4)),
        None => context.int((8 * declaration.bytes() as u32).max(32)),
    }
}

pub fn function_type<'c>(context: &'c Context, signature: &Signature) -> Type<'c> {
    let parameter = |declaration: &Declaration| match declaration.length {
        Some(_) => context.pointer(space::GENERIC),
        None => storage(context, declaration),
    };
    let results: Vec<_> = signature.results.iter().map(|result| storage(context, result)).collect();
    result_type(context, &results).function(&signature.parameters.iter().map(parameter).collect::<Vec<_>>())
}

pub fn result_type<'c>(context: &'c Context, results: &[Type<'c>]) -> Type<'c> {
    match results {
        [] => context.void(),
        [only] => *only,
        _ => context.packed_structure(results),
    }
}

/// Gives each direct call to or from PTX the type of its function, once that is linked in. The linker has
/// connected what a unit imports from another; left are calls of the device library and of replaced weak functions.
pub fn reconcile(module: &Module) {
    let is_ptx = |function: Value| function.has_attribute(Place::Function, FROM_PTX);
    for function in module.functions().into_iter().filter(|function| !function.is_declaration()) {
        for call in function.calls() {
            if call.called_type() != function.value_type() && (is_ptx(function) || is_ptx(call.block().function())) {
                reconcile_call(&Builder::before(module, call), call, function);
            }
        }
    }
}

fn reconcile_call<'c>(builder: &Builder<'_, 'c>, call: Value<'c>, function: Value<'c>) {
    let (arguments, parameters) = (call.arguments(), function.value_type().parameters());
    if arguments.len() != parameters.len() || (call.is_used() && function.value_type().result().is_void()) {
        let message = format!("the call of '{}' does not match its definition", function.name());
        unsupported::mark(builder, call, &message);
        return;
    }
    let argument =
        |((value, ty), index)| convert(builder, value, ty, call.has_attribute(Place::Parameter(index), "signext"));
    let arguments: Vec<_> = arguments.into_iter().zip(parameters).zip(0..).map(argument).collect();
    let result = builder.call(function, &arguments);
    result.add_attribute(Place::Function, Attribute::Flag("convergent"));
    if call.is_used() {
        call.replace_uses(convert(builder, result, call.ty(), function.has_attribute(Place::Result, "signext")));
    }
    call.erase();
}

/// An argument or result as the type that the other side has for it.
pub fn convert<'c>(builder: &Builder<'_, 'c>, value: Value<'c>, to: Type<'c>, signed: bool) -> Value<'c> {
    let (from, module, context) = (value.ty(), builder.module, builder.context);
    let spill = || {
        let bytes = module.size_of(from).max(module.size_of(to));
        let slot = builder.local(context.int(8).array(bytes)).aligned(SPILL_ALIGNMENT);
        builder.store(value, slot).aligned(SPILL_ALIGNMENT);
        slot
    };
    match (from.space(), to.space()) {
        _ if from == to => value,
        (Some(_), Some(_)) => builder.pointer_cast(value, to),
        (Some(_), None) if to == context.int(64) => builder.ptr_to_int(value, to),
        (None, Some(_)) if from == context.int(64) => builder.int_to_ptr(value, to),
        // One side has an array, where the other has a vector or a wide integer.
        (Some(_), None) if to.elements().is_none_or(|_| to.is_vector()) => builder.load(to, value).aligned(1),
        (None, Some(_)) if from.elements().is_none_or(|_| from.is_vector()) => builder.pointer_cast(spill(), to),
        _ if from.int_bits().and(to.int_bits()).is_some() => builder.int_cast(value, to, signed),
        _ => builder.load(to, spill()).aligned(SPILL_ALIGNMENT),
    }
}
