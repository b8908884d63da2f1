//! Methods of values that are global variables or functions.

use llvm_sys::comdat::LLVMSetComdat;
use llvm_sys::core::*;

use super::{Linkage, Type, Value, Visibility};

impl<'c> Value<'c> {
    /// The type of the variable or function itself, not of its address.
    pub fn value_type(self) -> Type<'c> {
        Type::new(ffi!(LLVMGlobalGetValueType(self.raw())))
    }

    pub fn is_declaration(self) -> bool {
        ffi!(LLVMIsDeclaration(self.raw())) != 0
    }

    pub fn linkage(self) -> Linkage {
        ffi!(LLVMGetLinkage(self.raw()))
    }

    pub fn is_local(self) -> bool {
        matches!(self.linkage(), Linkage::LLVMInternalLinkage | Linkage::LLVMPrivateLinkage)
    }

    pub fn set_linkage(self, linkage: Linkage) {
        ffi!(LLVMSetLinkage(self.raw(), linkage));
    }

    /// Takes another global's name and linkage.
    pub fn take_identity(self, old: Self) {
        let name = old.name();
        old.set_name("");
        self.set_name(&name);
        self.set_linkage(old.linkage());
    }

    pub fn set_visibility(self, visibility: Visibility) {
        ffi!(LLVMSetVisibility(self.raw(), visibility));
    }

    pub fn leave_comdat(self) {
        ffi!(LLVMSetComdat(self.raw(), std::ptr::null_mut()));
    }

    pub fn initializer(self) -> Option<Self> {
        Self::optional(ffi!(LLVMGetInitializer(self.raw())))
    }

    pub fn set_initializer(self, value: Self) {
        ffi!(LLVMSetInitializer(self.raw(), value.raw()));
    }

    pub fn is_read_only(self) -> bool {
        ffi!(LLVMIsGlobalConstant(self.raw())) != 0
    }

    pub fn set_read_only(self, read_only: bool) {
        ffi!(LLVMSetGlobalConstant(self.raw(), read_only.into()));
    }

    pub fn is_externally_initialized(self) -> bool {
        ffi!(LLVMIsExternallyInitialized(self.raw())) != 0
    }

    /// Removes a variable or function that has no users.
    pub fn delete(self) {
        if self.is_function() { ffi!(LLVMDeleteFunction(self.raw())) } else { ffi!(LLVMDeleteGlobal(self.raw())) }
    }
}
