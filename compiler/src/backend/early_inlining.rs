//! Inlines, before the costly passes, the functions that they would inline anyway and that add no code.
//!
//! LLVM optimises a function again after each inlining, so the body at the end of a chain of wrappers, as in ROCm's
//! math library, would go through the whole pipeline once for each link.

use crate::llvm::{Attribute, Module, Opcode, Place, Value};

const ALWAYS: &str = "alwaysinline";
/// LLVM stops inlining into a function of about this many blocks. It decides alone for programs that could get there.
const MOST_BLOCKS: usize = 1000;
/// About what a call costs.
const TINY_INSTRUCTIONS: usize = 8;

/// Marks them for the inliner at the start of LLVM's standard pipeline.
pub fn mark(module: &Module) {
    module.run_passes("globaldce,function(sroa)");
    let mut functions = module.functions();
    if functions.iter().map(|function| function.blocks().len()).sum::<usize>() > MOST_BLOCKS {
        return;
    }
    functions.retain(|&function| is_candidate(function) && (is_tiny(function) || is_copied_once(function)));
    for function in functions {
        function.add_attribute(Place::Function, Attribute::Flag(ALWAYS));
    }
}

/// One with variables in memory could enlarge each frame of a recursive caller.
fn is_candidate(function: Value) -> bool {
    function.is_local()
        && !function.has_attribute(Place::Function, "noinline")
        && function.instructions().iter().all(|instruction| instruction.opcode() != Some(Opcode::LLVMAlloca))
}

fn is_tiny(function: Value) -> bool {
    let instructions = function.instructions();
    instructions.len() <= TINY_INSTRUCTIONS && instructions.iter().all(|instruction| instruction.callee().is_none())
}

/// Whether it has one call, which forced inlining does not multiply. A cycle of such functions is dead, and gone.
fn is_copied_once(mut function: Value) -> bool {
    loop {
        let [user] = function.users()[..] else { return false };
        if user.callee() != Some(function) {
            return false;
        }
        function = user.block().function();
        if !function.has_attribute(Place::Function, ALWAYS) || function.is_kernel() {
            return true;
        }
    }
}
