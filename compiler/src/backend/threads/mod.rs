//! Lets threads wait for each other as they do on NVIDIA.
//!
//! NVIDIA's threads advance independently. A wave runs one path at a time: at a divergent branch some lanes *run*, and
//! the others are *held* until the paths join. That is wrong only where running lanes wait for held ones, at a warp
//! operation, at a barrier or in a polling loop. [`conflicts`] finds such branches. A kernel that has one is cut at its
//! [`pauses`] and rebuilt around a [`scheduler`]. Other kernels are left as they are.

mod calls;
mod conflicts;
mod convergence;
mod events;
mod faults;
mod flow;
mod pauses;
mod polling;
mod scheduler;
mod slots;
mod stretches;
mod turn;
mod uniformity;

use super::Build;
use crate::error::{Error, ErrorKind, Message, Result};
use crate::ir::{Ir, Term, unsupported};
use crate::llvm::{Block, Builder, Module, Opcode, Value, demangle};
use calls::Calls;
use conflicts::{Cause, Conflict};
pub use convergence::Convergence;
use flow::Flow;
use polling::Waits;
use uniformity::{Lanes, Parameters};

pub fn run(module: &Module, build: &Build) -> Result {
    if module.definitions().into_iter().all(|function| !function.is_kernel() || calls::is_lockstep(function)) {
        return Ok(());
    }
    let Some(calls) = Calls::flatten(module, build)? else { return Ok(()) };
    let mut functions = module.definitions();
    functions.retain(|&function| {
        (function.is_kernel() || calls.is_recursive(function))
            && calls.synchronizes(function)
            && !calls::is_lockstep(function)
    });
    let parameters = Parameters::of(module, &functions, build.target.wave_size);
    functions.into_iter().try_for_each(|function| make_independent(module, function, &calls, &parameters, build))
}

fn make_independent<'c>(
    module: &Module<'c>,
    function: Value<'c>,
    calls: &Calls<'c>,
    parameters: &Parameters<'c>,
    build: &Build,
) -> Result {
    let (flow, wave_size) = (Flow::of(function, &build.machine), build.target.wave_size);
    let waits = Waits::find(&flow, calls);
    let divergent =
        |branches: &[_], count, row_multiple| Lanes { count, row_multiple }.divergent(function, parameters, branches);
    let mut conflicts = conflicts::find(&flow, calls, &waits, &divergent(&flow.branches(), wave_size, 1));
    // A warp operation does not care what the other warp of its wave does.
    let remaining = |conflicts: &[Conflict<'c>], row_multiple| {
        let branches: Vec<_> = conflicts.iter().map(|conflict| conflict.branch).collect();
        let [in_warp, in_wave] = [32, wave_size].map(|count| divergent(&branches, count, row_multiple));
        let holds = |conflict: &&Conflict<'c>| {
            if conflict.cause == Cause::WarpOperation { &in_warp } else { &in_wave }.contains(&conflict.branch)
        };
        conflicts.iter().filter(holds).copied().collect::<Vec<_>>()
    };
    if wave_size > 32 {
        conflicts = remaining(&conflicts, 1);
    }
    // Most blocks have rows of whole warps or waves, and then a condition such as `threadIdx.x < 64` parts no lanes.
    let is_enough = |&multiple: &u32| !conflicts.is_empty() && remaining(&conflicts, multiple).is_empty();
    let safe_rows = [32, wave_size].into_iter().find(is_enough);
    let beyond_reach = conflicts.iter().find(|conflict| conflict.is_in_call || !function.is_kernel());
    if let Some(conflict) = beyond_reach.filter(|_| safe_rows.is_none()) {
        return Err(refusal(function, conflict.cause));
    }
    // The scheduler parts lanes by itself, and one that polls inside a call would keep the others from running.
    let polls_in_call =
        || function.instructions().into_iter().filter_map(Value::callee).any(|it| calls.hides_polling(it));
    if !conflicts.is_empty() && beyond_reach.is_none() && polls_in_call() {
        return Err(refusal(function, Cause::Polling));
    }
    faults::leave_loops(module, function, &waits, &build.machine);
    let Some(first) = conflicts.first() else { return Ok(()) };
    let mut remark = format!("threads are scheduled in software, since {}", first.cause.reason());
    match safe_rows {
        Some(multiple) if beyond_reach.is_some() => {
            remark =
                format!("a launch fails unless blockDim.x is a multiple of {multiple}, since {}", first.cause.reason());
            faults::require_rows(module, function, multiple, build)?;
        }
        Some(multiple) => {
            remark += &format!(", unless blockDim.x is a multiple of {multiple}");
            let plain = function.clone_function();
            scheduler::install(module, function, first.branch, calls, &waits, build);
            prefer(module, function, plain, |ir| uniformity::has_rows_of(ir, multiple))?;
        }
        None => scheduler::install(module, function, first.branch, calls, &waits, build),
    }
    build.remarks.borrow_mut().insert(function.name(), remark);
    Ok(())
}

/// Has a kernel run the body of `plain` instead of its own where a condition holds for the whole launch.
pub fn prefer<'c>(
    module: &Module<'c>,
    kernel: Value<'c>,
    plain: Value<'c>,
    condition: impl FnOnce(Ir) -> Term,
) -> Result {
    let (builder, own) = guard(module, kernel);
    let other = kernel.append_block();
    builder.branch(condition(Ir(&builder)).value, other, own);
    builder.move_to(other);
    let call = builder.call(plain, &kernel.parameters());
    builder.ret(None);
    calls::inline(call).map(|()| plain.delete())
}

/// Moves a function's code to the block that it gives, and leaves a builder in the entry block, after its variables.
fn guard<'m, 'c>(module: &'m Module<'c>, function: Value<'c>) -> (Builder<'m, 'c>, Block<'c>) {
    let entry = function.entry_block();
    let body = entry.first_instruction().expect("a block has a terminator").split_before();
    entry.terminator().into_iter().for_each(Value::erase);
    let builder = Builder::at_end(module, entry);
    let is_static = |local: &Value| local.opcode() == Some(Opcode::LLVMAlloca) && local.operand(0).as_int().is_some();
    body.instructions().into_iter().filter(is_static).for_each(|local| builder.adopt(local));
    (builder, body)
}

fn refusal(function: Value, cause: Cause) -> Error {
    let name = demangle(&function.name());
    let place = if function.is_kernel() {
        "around a call of a recursive or HIP function in"
    } else {
        "in the recursive function"
    };
    let text = format!(
        "threads cannot wait for each other {place} '{name}': {}. Write the recursion as a loop, or wait outside it",
        cause.reason()
    );
    Error { kind: ErrorKind::Unsupported, messages: vec![Message { location: unsupported::location(function), text }] }
}
