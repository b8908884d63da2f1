// Keeps the targets that we never use out of the program, where each would slow the start of a worker.
//
// lld registers all of LLVM's targets, for bitcode inputs that we never give it. The linker's --wrap (see intercept.h)
// turns those calls into nothing, and only the functions at the end reach the real ones.

#define DIVERT(name)                                                                                                   \
  extern "C" void __real_LLVMInitialize##name();                                                                       \
  extern "C" void __wrap_LLVMInitialize##name() {}

#define LLVM_TARGET(target) DIVERT(target##TargetInfo) DIVERT(target##Target) DIVERT(target##TargetMC)
#include "llvm/Config/Targets.def"
#define LLVM_ASM_PRINTER(target) DIVERT(target##AsmPrinter)
#include "llvm/Config/AsmPrinters.def"
#define LLVM_ASM_PARSER(target) DIVERT(target##AsmParser)
#include "llvm/Config/AsmParsers.def"

extern "C" void redrtc_register_amdgpu() {
  __real_LLVMInitializeAMDGPUTargetInfo();
  __real_LLVMInitializeAMDGPUTarget();
  __real_LLVMInitializeAMDGPUTargetMC();
  __real_LLVMInitializeAMDGPUAsmPrinter();
  __real_LLVMInitializeAMDGPUAsmParser();
}

extern "C" void redrtc_register_host() {
  __real_LLVMInitializeX86TargetInfo();
  __real_LLVMInitializeX86Target();
  __real_LLVMInitializeX86TargetMC();
  __real_LLVMInitializeX86AsmPrinter();
}
