//! Turns AMDGPU machine code into text.

use std::ffi::CStr;
use std::ptr::null_mut;

use llvm_sys::disassembler::*;

use super::{TRIPLE, c_string};

unsafe extern "C" {
    fn LLVMInitializeAMDGPUDisassembler();
}

pub struct Disassembler(LLVMDisasmContextRef);

impl Disassembler {
    /// LLVM ends the process for a processor whose code it cannot read.
    pub fn new(processor: &str, features: &str) -> Option<Self> {
        super::machine::register_amdgpu();
        ffi!(LLVMInitializeAMDGPUDisassembler());
        let [triple, processor, features] = [TRIPLE, processor, features].map(c_string);
        let (triple, processor, features) = (triple.as_ptr(), processor.as_ptr(), features.as_ptr());
        let raw = ffi!(LLVMCreateDisasmCPUFeatures(triple, processor, features, null_mut(), 0, None, None));
        (!raw.is_null()).then(|| Self(raw))
    }

    /// The text and the length of the instruction that `code` starts with.
    pub fn instruction(&self, code: &[u8], address: u64) -> Option<(String, usize)> {
        let mut text = [0_u8; 512];
        let (start, out) = (code.as_ptr().cast_mut(), text.as_mut_ptr().cast());
        let length = ffi!(LLVMDisasmInstruction(self.0, start, code.len() as u64, address, out, text.len()));
        let text = CStr::from_bytes_until_nul(&text).ok()?.to_string_lossy();
        (length > 0).then(|| (text.trim().into(), length))
    }
}

impl Drop for Disassembler {
    fn drop(&mut self) {
        ffi!(LLVMDisasmDispose(self.0));
    }
}
