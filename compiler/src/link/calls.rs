//! Connects calls to the functions of other units.
//!
//! CUDA, HIP and PTX give one C signature different types: a pointer may be an integer, and a structure may be a value
//! or an address. LLVM would join them silently and treat the call as undefined, so an adapter converts the bytes.

use std::collections::HashSet;

use super::read::Unit;
use super::symbols::{self, describe};
use crate::llvm::{Attribute, Builder, Linkage, Module, Place, Type, Value, space};
use crate::retarget::by_value::STRUCTURE_SIZE;

/// The widest alignment of a CUDA type.
const ALIGNMENT: u32 = 16;
/// Narrower values are widened to a register.
const REGISTER_BYTES: u64 = 4;

/// A declaration that has another name while the units are joined, so that it keeps its own type.
pub struct Import {
    alias: String,
    symbol: String,
    unit: String,
}

/// How a parameter or a result travels.
#[derive(Clone, Copy, PartialEq)]
struct Passing<'c> {
    ty: Type<'c>,
    /// The size of the structure that it points to, if it stands for that structure.
    structure: Option<u64>,
}

pub fn set_aside(units: &[Unit]) -> Vec<Import> {
    let defined: HashSet<_> = units.iter().flat_map(symbols::definitions).map(Value::name).collect();
    let mut imports = Vec::new();
    for unit in units {
        for function in symbols::imports(&unit.module).filter(|global| global.is_function()) {
            let symbol = function.name();
            if defined.contains(&symbol) && !function.is_kernel() {
                function.set_name(&format!("redrtc.import.{}.{symbol}", imports.len()));
                imports.push(Import { alias: function.name(), symbol, unit: unit.name.clone() });
            }
        }
    }
    imports
}

pub fn connect(program: &Module, imports: &[Import]) -> Result<(), String> {
    for Import { alias, symbol, unit } in imports {
        // LLVM drops a declaration together with the unused functions that call it.
        let Some(declared) = program.function(alias) else { continue };
        let mismatch =
            || format!("{unit} declares {} with another signature than it is defined with", describe(symbol));
        let defined = program.function(symbol).filter(|function| !function.is_kernel()).ok_or_else(mismatch)?;
        let (given, taken) = (parameters(program, declared, defined), parameters(program, defined, declared));
        if declared.value_type() == defined.value_type() && given == taken {
            declared.replace_uses(defined);
            declared.delete();
        } else {
            adapt(program, declared, defined, &given, &taken).ok_or_else(mismatch)?;
        }
    }
    Ok(())
}

fn parameters<'c>(module: &Module<'c>, function: Value<'c>, other: Value<'c>) -> Vec<Passing<'c>> {
    let marked = |function: Value, place| function.text_attribute_at(place, STRUCTURE_SIZE)?.parse().ok();
    let passing = |(ty, index): (Type<'c>, u32)| {
        let place = Place::Parameter(index);
        let typed = ["byval", "byref"].into_iter().find_map(|name| function.type_attribute(place, name));
        // Bitcode of release 0.1.0 shows a structure's address only by its alignment.
        let is_aligned = ty.space() == Some(space::GENERIC) && function.has_attribute(place, "align");
        let unmarked = || marked(other, place).filter(|_| is_aligned);
        Passing { ty, structure: typed.map(|ty| module.size_of(ty)).or(marked(function, place)).or_else(unmarked) }
    };
    function.value_type().parameters().into_iter().zip(0..).map(passing).collect()
}

/// Gives the declaration a body that calls the definition.
fn adapt<'c>(
    module: &Module<'c>,
    declared: Value<'c>,
    defined: Value<'c>,
    given: &[Passing<'c>],
    taken: &[Passing<'c>],
) -> Option<()> {
    let (outer, inner) = (declared.value_type(), defined.value_type());
    let results_agree = outer.result().is_void() == inner.result().is_void();
    if given.len() != taken.len() || outer.is_variadic() || inner.is_variadic() || !results_agree {
        return None;
    }
    let builder = Builder::at_end(module, declared.append_block());
    let is_signed = |place| declared.has_attribute(place, "signext") || defined.has_attribute(place, "signext");
    let mut arguments = Vec::new();
    for (index, value) in declared.parameters().into_iter().enumerate() {
        let signed = is_signed(Place::Parameter(index as u32));
        arguments.push(convert(module, &builder, value, given[index], taken[index], signed)?);
    }
    let result = builder.call(defined, &arguments);
    if inner.result().is_void() {
        builder.ret(None);
    } else {
        let [from, to] = [inner, outer].map(|signature| Passing { ty: signature.result(), structure: None });
        builder.ret(Some(convert(module, &builder, result, from, to, is_signed(Place::Result))?));
    }
    declared.set_linkage(Linkage::LLVMInternalLinkage);
    for attribute in ["noinline", "optnone"] {
        declared.remove_attribute(Place::Function, attribute);
    }
    declared.add_attribute(Place::Function, Attribute::Flag("alwaysinline"));
    Some(())
}

fn convert<'c>(
    module: &Module<'c>,
    builder: &Builder<'_, 'c>,
    value: Value<'c>,
    from: Passing<'c>,
    to: Passing<'c>,
    signed: bool,
) -> Option<Value<'c>> {
    if from == to {
        return Some(value);
    }
    let are_values = from.structure.is_none() && to.structure.is_none();
    if are_values && from.ty.space().is_some() && to.ty.space().is_some() {
        return Some(builder.pointer_cast(value, to.ty));
    }
    let size = |passing: Passing<'c>| passing.structure.unwrap_or_else(|| module.size_of(passing.ty));
    let room = size(from).next_multiple_of(REGISTER_BYTES);
    if room != size(to).next_multiple_of(REGISTER_BYTES) {
        return None;
    }
    if are_values && from.ty.int_bits().is_some() && to.ty.int_bits().is_some() {
        return Some(builder.int_cast(value, to.ty, signed));
    }
    let bytes = module.context().int(8).array(room);
    let copy = builder.local(bytes).aligned(ALIGNMENT);
    if size(from) < size(to) {
        builder.store(bytes.zero(), copy);
    }
    match from.structure {
        Some(size) => builder.copy_memory(copy, value, size, 1),
        None => _ = builder.store(value, copy),
    }
    Some(if to.structure.is_some() { builder.pointer_cast(copy, to.ty) } else { builder.load(to.ty, copy) })
}
