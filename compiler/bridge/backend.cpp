// What the back end needs and LLVM's C API lacks.

#include "llvm-c/TargetMachine.h"
#include "llvm/IR/Constant.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

// Unlike LLVMTargetMachineEmitToMemoryBuffer, this keeps the module's data layout, which aligns i128 as CUDA does.
extern "C" LLVMMemoryBufferRef redrtc_emit(LLVMTargetMachineRef machine, LLVMModuleRef module, bool assembly) {
  SmallVector<char, 0> bytes;
  raw_svector_ostream stream(bytes);
  {
    legacy::PassManager passes;
    auto kind = assembly ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile;
    reinterpret_cast<TargetMachine *>(machine)->addPassesToEmitFile(passes, stream, nullptr, kind);
    passes.run(*unwrap(module));
  }
  return wrap(new SmallVectorMemoryBuffer(std::move(bytes), false));
}

extern "C" void redrtc_erase_named_metadata(LLVMModuleRef module, const char *name) {
  if (NamedMDNode *list = unwrap(module)->getNamedMetadata(name))
    unwrap(module)->eraseNamedMetadata(list);
}

extern "C" void redrtc_expand_constant_users(LLVMValueRef global) {
  convertUsersOfConstantsToInstructions({unwrap<Constant>(global)});
}
