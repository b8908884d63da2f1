//! Optimisation and code generation for one AMD GPU, or for the host.

use std::ptr::null_mut;
use std::sync::Once;

use llvm_sys::error::{LLVMDisposeErrorMessage, LLVMGetErrorMessage};
use llvm_sys::prelude::*;
use llvm_sys::support::LLVMParseCommandLineOptions;
use llvm_sys::target::*;
use llvm_sys::target_machine::*;
use llvm_sys::transforms::pass_builder::*;

use super::{Module, TRIPLE, c_string, owned_bytes};

unsafe extern "C" {
    fn redrtc_emit(machine: LLVMTargetMachineRef, module: LLVMModuleRef, assembly: bool) -> LLVMMemoryBufferRef;
    fn redrtc_host_machine(module: LLVMModuleRef) -> LLVMTargetMachineRef;
    fn redrtc_set_option(option: *const std::ffi::c_char) -> bool;
}

pub struct Machine(LLVMTargetMachineRef);

static INITIALISED: Once = Once::new();

fn initialise() {
    ffi!(LLVMInitializeAMDGPUTargetInfo());
    ffi!(LLVMInitializeAMDGPUTarget());
    ffi!(LLVMInitializeAMDGPUTargetMC());
    ffi!(LLVMInitializeAMDGPUAsmPrinter());
    ffi!(LLVMInitializeAMDGPUAsmParser());
    // LLVM would take a C++ function such as `pow(float, float)` for OpenCL's.
    let arguments = [c"redrtc".as_ptr(), c"-amdgpu-simplify-libcall=false".as_ptr()];
    ffi!(LLVMParseCommandLineOptions(arguments.len() as i32, arguments.as_ptr(), c"".as_ptr()));
}

impl Machine {
    pub fn new(processor: &str, features: &str, optimisation: u8) -> Self {
        INITIALISED.call_once(initialise);
        let level = match optimisation {
            0 | 1 => LLVMCodeGenOptLevel::LLVMCodeGenLevelLess,
            2 => LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
            _ => LLVMCodeGenOptLevel::LLVMCodeGenLevelAggressive,
        };
        Self(ffi!(LLVMCreateTargetMachine(
            LLVMGetTargetFromName(c"amdgcn".as_ptr()),
            c_string(TRIPLE).as_ptr(),
            c_string(processor).as_ptr(),
            c_string(features).as_ptr(),
            level,
            LLVMRelocMode::LLVMRelocPIC,
            LLVMCodeModel::LLVMCodeModelDefault,
        )))
    }

    /// The machine for x86-64 Linux, which becomes the module's target.
    pub fn for_host(module: &Module) -> Self {
        ffi!(LLVMInitializeX86TargetInfo());
        ffi!(LLVMInitializeX86Target());
        ffi!(LLVMInitializeX86TargetMC());
        ffi!(LLVMInitializeX86AsmPrinter());
        Self(ffi!(redrtc_host_machine(module.raw())))
    }

    /// Sets one of LLVM's command-line options for the rest of the process, and tells whether it is valid.
    pub fn set_option(option: &str) -> bool {
        INITIALISED.call_once(initialise);
        ffi!(redrtc_set_option(c_string(option).as_ptr()))
    }

    pub fn run_passes(&self, module: &Module, pipeline: &str) {
        run_passes(module, pipeline, self.0);
    }

    /// A relocatable object file. Errors go to the module's context.
    pub fn object(&self, module: Module) -> Vec<u8> {
        owned_bytes(ffi!(redrtc_emit(self.0, module.raw(), false)))
    }

    pub fn assembly(&self, module: Module) -> Vec<u8> {
        owned_bytes(ffi!(redrtc_emit(self.0, module.raw(), true)))
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        ffi!(LLVMDisposeTargetMachine(self.0));
    }
}

impl Module<'_> {
    /// Runs passes that know no GPU.
    pub fn run_passes(&self, pipeline: &str) {
        run_passes(self, pipeline, null_mut());
    }
}

fn run_passes(module: &Module, pipeline: &str, machine: LLVMTargetMachineRef) {
    let options = ffi!(LLVMCreatePassBuilderOptions());
    let error = ffi!(LLVMRunPasses(module.raw(), c_string(pipeline).as_ptr(), machine, options));
    ffi!(LLVMDisposePassBuilderOptions(options));
    if !error.is_null() {
        let message = ffi!(LLVMGetErrorMessage(error));
        let text = ffi!(std::ffi::CStr::from_ptr(message)).to_string_lossy().into_owned();
        ffi!(LLVMDisposeErrorMessage(message));
        panic!("LLVM does not know the passes {pipeline}: {text}");
    }
}
