//! A thin wrapper over LLVM's C API, so that passes need no `unsafe`.
//!
//! Types, values and blocks are copyable handles that cannot outlive their [`Context`]. Two of LLVM's rules are not
//! in the types and are the callers' to keep: a handle is not used after its value or module is gone, and a method
//! documented for one kind of value (a function, a call) is used on that kind.

/// Calls LLVM's C API with handles of this module's types.
macro_rules! ffi {
    ($call:expr) => {{
        // SAFETY: handles come from LLVM and live as long as their context; pointers to Rust data outlive the call.
        unsafe { $call }
    }};
}

mod accesses;
mod builder;
mod context;
mod control_flow;
mod disassembler;
mod emitter;
mod function;
mod global;
mod instruction;
mod linking;
pub mod lld;
mod machine;
mod module;
mod offload;
mod types;
mod value;

use std::ffi::{CStr, CString, c_char};

pub use builder::Builder;
pub use context::Context;
pub use control_flow::Uniformity;
pub use disassembler::Disassembler;
pub use function::{Attribute, Block, Place};
pub use instruction::InlineAsm;
pub use linking::demangle;
pub use llvm_sys::{
    LLVMAtomicOrdering as Ordering, LLVMAtomicRMWBinOp as AtomicOperation, LLVMIntPredicate as IntPredicate,
    LLVMLinkage as Linkage, LLVMOpcode as Opcode, LLVMRealPredicate as FloatPredicate, LLVMTypeKind as TypeKind,
    LLVMVisibility as Visibility,
};
pub use machine::Machine;
pub use module::Module;
pub use types::Type;
pub use value::Value;

pub const TRIPLE: &str = "amdgcn-amd-amdhsa";

/// AMDGPU's address spaces. NVPTX gives these the same numbers.
pub mod space {
    pub const GENERIC: u32 = 0;
    pub const GLOBAL: u32 = 1;
    pub const SHARED: u32 = 3;
    pub const CONSTANT: u32 = 4;
    pub const PRIVATE: u32 = 5;
}

/// LLVM reads a name up to its first NUL anyway.
fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// Copies text that LLVM keeps, from a getter that also gives the length.
fn borrowed_text(get: impl FnOnce(&mut usize) -> *const c_char) -> String {
    let mut length = 0;
    let start = get(&mut length);
    if start.is_null() {
        return String::new();
    }
    String::from_utf8_lossy(ffi!(std::slice::from_raw_parts(start.cast(), length))).into_owned()
}

/// Copies and frees text that LLVM hands over.
fn owned_text(message: *mut c_char) -> String {
    if message.is_null() {
        return String::new();
    }
    let text = ffi!(CStr::from_ptr(message)).to_string_lossy().into_owned();
    ffi!(llvm_sys::core::LLVMDisposeMessage(message));
    text
}

/// Copies and frees a buffer that LLVM hands over.
fn owned_bytes(buffer: llvm_sys::prelude::LLVMMemoryBufferRef) -> Vec<u8> {
    use llvm_sys::core::{LLVMDisposeMemoryBuffer, LLVMGetBufferSize, LLVMGetBufferStart};
    let bytes = ffi!(std::slice::from_raw_parts(LLVMGetBufferStart(buffer).cast(), LLVMGetBufferSize(buffer))).to_vec();
    ffi!(LLVMDisposeMemoryBuffer(buffer));
    bytes
}

/// Collects one of LLVM's linked lists, so that the caller may change it while walking.
fn chain<T>(first: *mut T, next: impl Fn(*mut T) -> *mut T) -> Vec<*mut T> {
    let present = |item: *mut T| (!item.is_null()).then_some(item);
    std::iter::successors(present(first), |&item| present(next(item))).collect()
}
