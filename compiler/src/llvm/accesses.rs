//! The passes of `bridge/accesses.cpp`.

use llvm_sys::prelude::LLVMModuleRef;

use super::Module;

unsafe extern "C" {
    fn redrtc_align_shared_accesses(module: LLVMModuleRef);
    fn redrtc_unguard_loads(module: LLVMModuleRef);
}

impl Module<'_> {
    pub fn align_shared_accesses(&self) {
        ffi!(redrtc_align_shared_accesses(self.raw()));
    }

    pub fn unguard_loads(&self) {
        ffi!(redrtc_unguard_loads(self.raw()));
    }
}
