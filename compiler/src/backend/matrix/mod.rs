//! Lowers the calls of `ir::matrix`: to the GPU's matrix unit, or to exchanges between lanes and plain arithmetic.

mod dot;
mod doubles;
mod fields;
mod folding;
mod fragment;
mod full_wave;
mod native;
mod piece;
mod product;
mod spanning;
mod sparse;
mod tidying;
mod transfer;
mod unit;

use std::collections::{HashMap, HashSet};

use redrtc_core::target::Target;

use super::threads::{self, Convergence};
use super::wave::Wave;
use super::{Build, bind, warps};
use crate::error::Result;
use crate::ir::matrix::{self, Operation};
use crate::ir::{Ir, Term, launch, warp};
use crate::llvm::{Builder, Module, Value};
use unit::Unit;

const CLEAN_UP: &str = "simplifycfg,early-cse,instcombine<no-verify-fixpoint>,infer-address-spaces,separate-const-offset-from-gep,\
    early-cse,loop-mssa(licm),instcombine<no-verify-fixpoint>,infer-alignment,adce";

/// Lowers what no matrix unit will take. The rest stays calls while the program is optimised.
pub fn run(module: &Module, build: &Build) -> Result {
    let operations = matrix::declared(module)?;
    let unit = Unit::of(&build.target).filter(|_| build.settings.optimisation > 0);
    let is_native = |operation: &Operation| match operation {
        _ if doubles::product(operation).is_some() => unit.is_some_and(Unit::is_cdna),
        Operation::Product(product) => unit.is_some_and(|unit| unit.takes(product)),
        _ => false,
    };
    let has_native = operations.iter().any(|(operation, _)| is_native(operation));
    for (operation, function) in operations {
        match operation {
            Operation::Strided { .. } | Operation::Tiles { .. } if has_native => warps::keep_together(function),
            _ if is_native(&operation) => warps::keep_in_order(function),
            _ => define(module, &operation, function, &build.target),
        }
    }
    Ok(())
}

/// Lowers the rest, once the threads are scheduled.
pub fn use_units(module: &Module, build: &Build) -> Result {
    let operations = matrix::declared(module)?;
    let Some(unit) = Unit::of(&build.target).filter(|_| !operations.is_empty()) else { return Ok(()) };
    let mut functions = module.definitions();
    functions.retain(|&function| !calls_in(function, &operations).is_empty());
    for &function in &functions {
        build
            .machine
            .run_on(function, "unreachableblockelim,separate-const-offset-from-gep,early-cse,loop-simplify,lcssa");
        let mut products = calls_in(function, &operations);
        products.retain(|_, operation| matches!(operation, Operation::Product(_)));
        let are_full = |full: HashSet<_>| products.keys().all(|call| full.contains(&call.block()));
        let can_span = unit.is_cdna() && !products.is_empty() && are_full(Convergence::of(function, build).full_wave);
        let wide = can_span.then(|| function.clone_function());
        by_warps(module, function, unit, build, &operations);
        if let Some(wide) = wide {
            let builder = Builder::at_start(module, wide);
            let wave = Wave { ir: Ir(&builder), size: 64 };
            doubles::run(wave, wide, &calls_in(wide, &operations), true);
            let mut convergence = Convergence::of(wide, build);
            (convergence.whole_warp, convergence.whole_wave) =
                (convergence.full_wave.clone(), convergence.full_wave.clone());
            native::run(wave, unit.spanning_wave(), &convergence, &calls_in(wide, &operations));
            threads::prefer(module, function, wide, has_full_waves)?;
        }
        build.machine.run_on(function, "adce");
    }
    for (operation, function) in &operations {
        let is_idle = |call: &Value| !call.ty().is_void() && !call.is_used();
        function.calls().into_iter().filter(is_idle).for_each(Value::erase);
        define(module, operation, *function, &build.target);
    }
    bind::export(module, build.settings);
    module.run_passes("always-inline,globaldce");
    // A function that was only inlined is gone.
    for function in module.definitions().into_iter().filter(|function| functions.contains(function)) {
        function.blocks().into_iter().for_each(|block| _ = tidying::select_sums(module, block));
        build.machine.run_on(function, CLEAN_UP);
        function.instructions().into_iter().for_each(|test| _ = tidying::carry_bit(module, test));
        build.machine.run_on(function, "adce");
        function.blocks().into_iter().for_each(tidying::remove_idle_barriers);
    }
    Ok(())
}

/// Gives each warp's products to the unit on their own.
fn by_warps(module: &Module, function: Value, unit: Unit, build: &Build, operations: &[(Operation, Value)]) {
    let builder = Builder::at_start(module, function);
    let wave = Wave { ir: Ir(&builder), size: build.target.wave_size };
    doubles::run(wave, function, &calls_in(function, operations), false);
    let others =
        || calls_in(function, operations.iter().filter(|(operation, _)| doubles::product(operation).is_none()));
    let (mut convergence, calls) = (Convergence::of(function, build), others());
    let is_unsafe = |call: &Value| {
        let is_product = matches!(calls.get(call), Some(Operation::Product(_)));
        unit.is_cdna() && is_product && !convergence.whole_wave.contains(&call.block())
    };
    let unsafe_calls: Vec<_> = function.instructions().into_iter().filter(is_unsafe).collect();
    if !unsafe_calls.is_empty() {
        let full: Vec<_> = unsafe_calls.into_iter().map(|call| full_wave::copy(wave, call)).collect();
        convergence = Convergence::of(function, build);
        convergence.whole_wave.extend(full);
    }
    native::run(wave, unit, &convergence, &others());
}

fn calls_in<'c: 'o, 'o>(
    function: Value<'c>,
    operations: impl IntoIterator<Item = &'o (Operation, Value<'c>)>,
) -> HashMap<Value<'c>, &'o Operation> {
    let calls = operations.into_iter().flat_map(|(it, callee)| callee.calls().into_iter().map(move |call| (call, it)));
    calls.filter(|(call, _)| call.block().function() == function).collect()
}

fn has_full_waves(ir: Ir) -> Term {
    let [x, y, z] = [0, 1, 2].map(|axis| launch::block_size(ir, axis));
    ((x * y * z) & 63).equals(0)
}

fn define(module: &Module, operation: &Operation, function: Value, target: &Target) {
    let builder = Builder::for_inlined_body(module, function);
    let ir = Ir(&builder);
    let (wave, arguments) = (Wave { ir, size: target.wave_size }, ir.parameters());
    warp::Operation::Aligned.call(ir, &[]);
    let results = match operation {
        Operation::Product(form) => product::lower(wave, target, form, &arguments),
        Operation::Strided { matrix, stores, .. } => transfer::strided(wave, matrix, *stores, &arguments),
        &Operation::Tiles { count, stores, transposes, .. } => {
            transfer::tiles(wave, count, stores, transposes, &arguments)
        }
        Operation::Transpose => vec![transfer::transposed(wave, arguments[0])],
    };
    let empty = (!results.is_empty()).then(|| function.value_type().result().poison());
    ir.ret(empty.map(|empty| results.iter().zip(0..).fold(empty, |all, (one, i)| ir.insert_value(all, one.value, i))));
}
