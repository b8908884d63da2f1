//! Connects calls to the functions of other units.
//!
//! LLVM would silently join two types for one signature and treat the call as undefined, so such calls are converted.

use std::collections::HashSet;

use super::passing::Conversion;
use super::read::Unit;
use super::symbols::{self, describe};
use crate::llvm::{Builder, IntPredicate, Module, Place, Value};
use crate::ptx::convention::FROM_PTX;
use crate::retarget::unsupported;

const IMPORT_PREFIX: &str = "redrtc.import.";

/// A declaration that has another name while the units are joined, so that it keeps its own type.
pub struct Import {
    alias: String,
    symbol: String,
    unit: String,
}

pub fn set_aside(units: &[Unit]) -> Vec<Import> {
    let defined: HashSet<_> = units.iter().flat_map(symbols::definitions).map(Value::name).collect();
    let mut imports = Vec::new();
    for unit in units {
        for function in symbols::imports(&unit.module).filter(|global| global.is_function()) {
            let symbol = function.name();
            if defined.contains(&symbol) && !function.is_kernel() {
                function.set_name(&format!("{IMPORT_PREFIX}{}.{symbol}", imports.len()));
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
        match Conversion::of_declaration(program, declared, defined) {
            Some(conversion) if !conversion.fits(program) => return Err(mismatch()),
            Some(conversion) if !conversion.changes_nothing() => conversion.define_adapter(program, declared),
            _ if declared.value_type() == defined.value_type() => {
                declared.replace_uses(defined);
                declared.delete();
            }
            _ => return Err(mismatch()),
        }
    }
    Ok(())
}

/// Converts the calls to and from PTX that no import stands for, once the whole program is there: those of the device
/// library, of replaced weak functions, and through pointers.
pub fn reconcile(program: &Module) {
    let mut functions = program.functions();
    functions.retain(|function| !function.is_declaration());
    if !functions.iter().copied().any(is_ptx) {
        return;
    }
    for &function in &functions {
        for call in function.calls() {
            if call.called_type() != function.value_type() && (is_ptx(function) || is_ptx(call.block().function())) {
                convert_direct(program, call, function);
            }
        }
    }
    functions.retain(|&function| !function.is_kernel() && has_address_taken(function));
    for call in program.instructions() {
        if call.callee().is_some_and(|callee| !callee.is_function()) && call.inline_asm().is_none() {
            convert_indirect(program, call, &functions);
        }
    }
}

fn is_ptx(function: Value) -> bool {
    function.has_attribute(Place::Function, FROM_PTX)
}

fn has_address_taken(function: Value) -> bool {
    function.users().into_iter().any(|user| user.callee() != Some(function) || user.arguments().contains(&function))
}

fn convert_direct<'c>(program: &Module<'c>, call: Value<'c>, function: Value<'c>) {
    let builder = Builder::before(program, call);
    let lacks_result = call.is_used() && function.value_type().result().is_void();
    let Some(conversion) = Conversion::of_call(program, call, call.called_type(), function).filter(|_| !lacks_result)
    else {
        let message = format!("the call of '{}' does not match its definition", function.name());
        return unsupported::mark(&builder, call, &message);
    };
    match conversion.call(&builder, call.arguments()) {
        Some(result) => call.replace_with(result),
        None => call.erase(),
    }
}

/// Has the call take an adapter whenever its pointer is a function of another language. The pointer itself keeps its
/// value, as units may compare it.
fn convert_indirect<'c>(program: &Module<'c>, call: Value<'c>, targets: &[Value<'c>]) {
    let (builder, signature) = (Builder::before(program, call), call.called_type());
    let place = call.operands().len() as u32 - 1;
    let pointer = call.operand(place);
    for &target in targets {
        // An import has the types of the unit that declared it, whichever language that was.
        let is_foreign = is_ptx(target) != is_ptx(call.block().function()) || target.name().starts_with(IMPORT_PREFIX);
        if !is_foreign || target.value_type() == signature {
            continue;
        }
        if let Some(conversion) = Conversion::of_call(program, call, signature, target).filter(|it| it.fits(program)) {
            let adapter = program.add_function("redrtc.adapter", signature);
            conversion.define_adapter(program, adapter);
            let is_target = builder.icmp(IntPredicate::LLVMIntEQ, pointer, target);
            call.set_operand(place, builder.select(is_target, adapter, call.operand(place)));
        }
    }
}
