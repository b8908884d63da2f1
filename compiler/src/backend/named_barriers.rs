//! Clears the shared memory of device/ptx_named_barriers.cpp at the start of each kernel, if optimisation has left it.

use crate::llvm::{Builder, Module, Ordering};

pub fn clear_at_start(module: &Module) {
    let Some(barriers) = module.variable("__redrtc_named_barriers") else { return };
    for kernel in module.functions().into_iter().filter(|function| function.is_kernel() && !function.is_declaration()) {
        let builder = Builder::at_start(module, kernel);
        builder.store(barriers.value_type().zero(), barriers);
        builder.fence(Ordering::LLVMAtomicOrderingRelease).scoped("workgroup");
        builder.intrinsic("llvm.amdgcn.s.barrier", &[], &[]);
        builder.fence(Ordering::LLVMAtomicOrderingAcquire).scoped("workgroup");
    }
}
