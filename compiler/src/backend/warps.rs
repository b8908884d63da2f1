//! Lowers the calls of `ir::warp`. They stay calls while the program is optimised, so that their masks are still known
//! when its threads are scheduled. After that, the lanes of a mask are those that run together.

use std::collections::HashSet;

use redrtc_core::target::Target;

use super::wave::Wave;
use super::{Build, bind, shuffles};
use crate::error::Result;
use crate::ir::launch::Field;
use crate::ir::markers::LOCKSTEP;
use crate::ir::warp::{self, Operation};
use crate::ir::{Ir, Term, library};
use crate::llvm::{Attribute, Builder, Module, Opcode, Place, Value};

/// LLVM's number for `memory(inaccessiblemem: readwrite)`. An unused result is then no reason to drop a call, whose
/// operand another lane may need, but loads and stores still move across it.
const OWN_MEMORY: u64 = 0b1100;
/// Keeps a value where it is computed. `llvm.fake.use` would not outlast inlining.
const PIN: &str = "redrtc.pin";

/// Tells the optimiser what the operations do. A lane's number needs no other lane, so it is lowered at once.
pub fn describe(module: &Module, target: &Target) -> Result {
    for (operation, function) in warp::declared(module)? {
        if operation == Operation::Lane {
            function.calls().into_iter().for_each(|call| replace(module, call, operation, target));
            function.delete();
            continue;
        }
        keep_in_order(function);
    }
    pin_native_operations(module);
    Ok(())
}

pub fn keep_in_order(function: Value) {
    function.add_attribute(Place::Function, Attribute::Number("memory", OWN_MEMORY));
    keep_together(function);
}

/// For an operation that may touch any memory.
pub fn keep_together(function: Value) {
    for flag in ["convergent", "nocallback", "nofree", "nounwind", "willreturn"] {
        function.add_attribute(Place::Function, Attribute::Flag(flag));
    }
}

/// Format 1 has AMD's own instructions across lanes, which LLVM may sink past a loop, and so into a critical section.
fn pin_native_operations(module: &Module) {
    let names = ["ds.bpermute", "ballot.i32", "ballot.i64"].map(|name| format!("llvm.amdgcn.{name}"));
    for call in names.iter().filter_map(|name| module.function(name)).flat_map(Value::calls) {
        if !call.block().function().has_attribute(Place::Function, LOCKSTEP) {
            let builder = Builder::before(module, call.next_instruction().expect("a terminator follows"));
            let ir = Ir(&builder);
            ir.named(PIN, ir.context.void(), &[ir.term(call).resize(64)]);
        }
    }
    if let Some(pin) = module.function(PIN) {
        keep_in_order(pin);
        pin.remove_attribute(Place::Function, "convergent");
    }
}

pub fn run(module: &Module, build: &Build) -> Result {
    if let Some(pin) = module.function(PIN) {
        pin.calls().into_iter().for_each(Value::erase);
        pin.delete();
    }
    let mut callers = HashSet::new();
    for (operation, function) in warp::declared(module)? {
        for call in function.calls() {
            callers.insert(call.block().function());
            replace(module, call, operation, &build.target);
        }
        function.delete();
    }
    if callers.is_empty() {
        return Ok(());
    }
    let known = module.definitions().len();
    library::link(module)?;
    if module.definitions().len() > known {
        bind::export(module, build.settings);
        module.run_passes("always-inline,globaldce");
    }
    if build.settings.optimisation > 0 {
        for function in module.definitions().into_iter().filter(|function| callers.contains(function)) {
            build.machine.run_on(function, "early-cse,instcombine<no-verify-fixpoint>,loop-mssa(licm),adce");
        }
    }
    Ok(())
}

fn replace<'c>(module: &Module<'c>, call: Value<'c>, operation: Operation, target: &Target) {
    let builder = Builder::before(module, call);
    let ir = Ir(&builder);
    let arguments: Vec<_> = call.arguments().into_iter().map(|argument| ir.term(argument)).collect();
    let is_rdna = bind::isa_version(&target.processor) >= 10000;
    call.replace_with(lower(Wave { ir, size: target.wave_size }, is_rdna, operation, &arguments).value);
}

fn is_warp_number(value: Value) -> bool {
    value.opcode() == Some(Opcode::LLVMLShr)
        && value.operand(1).as_int() == Some(5)
        && matches!(Field::of(value.operand(0)), Some(Field::Thread(_)))
}

fn lower<'a>(wave: Wave<'a>, is_rdna: bool, operation: Operation, arguments: &[Term<'a>]) -> Term<'a> {
    let ir = wave.ir;
    match operation {
        Operation::Lane => wave.lane(),
        Operation::Active => wave.ballot(ir.flag(true)),
        Operation::Aligned => ir.flag(true),
        Operation::Sync => ir.primitive("llvm.amdgcn.wave.barrier", &[]),
        Operation::Shuffle => {
            let read = shuffles::lower(wave, is_rdna, arguments[1], arguments[2]);
            // Programs pass a warp's number around to show that it is uniform. Dividing it is cheap if it stays small.
            if is_warp_number(arguments[1].value) { read & 31 } else { read }
        }
        Operation::Ballot => wave.ballot(arguments[1]) & arguments[0],
        Operation::Match => wave.own_half(ir.library("lanes_with_value", 64, &[arguments[1]])) & arguments[0],
        Operation::Reduce(reduction) => {
            let members = (arguments[0] & wave.ballot(ir.flag(true))).resize(64) << wave.first_lane().resize(64);
            ir.library(&format!("reduce_{}", reduction.name()), 32, &[arguments[1], members])
        }
    }
}
