// What the linker needs and LLVM's C API lacks.

#include "llvm-c/Core.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypeFinder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

// On failure the result is null, and `line` and `message` say why.
extern "C" LLVMModuleRef redrtc_parse_ir(LLVMContextRef context, const char *text, unsigned *line, char **message) {
  SMDiagnostic error;
  std::unique_ptr<Module> module = parseAssemblyString(text, error, *unwrap(context));
  *line = error.getLineNo();
  *message = LLVMCreateMessage(error.getMessage().str().c_str());
  return wrap(module.release());
}

extern "C" bool redrtc_structures_fit(LLVMModuleRef module, const char *description) {
  DataLayout theirs(description);
  const DataLayout &ours = unwrap(module)->getDataLayout();
  TypeFinder structures;
  structures.run(*unwrap(module), false);
  return all_of(structures, [&](StructType *type) {
    return !type->isSized() ||
           (ours.getTypeAllocSize(type) == theirs.getTypeAllocSize(type) &&
            ours.getStructLayout(type)->getMemberOffsets() == theirs.getStructLayout(type)->getMemberOffsets());
  });
}

// LLVMSetFastMathFlags only adds flags.
extern "C" void redrtc_forbid(LLVMValueRef value, bool contraction, bool approximation) {
  auto *instruction = unwrap<Instruction>(value);
  if (contraction)
    instruction->setHasAllowContract(false);
  if (approximation) {
    instruction->setHasApproxFunc(false);
    instruction->setHasAllowReciprocal(false);
    instruction->setMetadata(LLVMContext::MD_fpmath, nullptr);
  }
}

extern "C" void redrtc_keep_only_lines(LLVMModuleRef module) { stripNonLineTableDebugInfo(*unwrap(module)); }

extern "C" char *redrtc_demangle(const char *symbol) { return LLVMCreateMessage(demangle(symbol).c_str()); }

// Unlike LLVMParseCommandLineOptions, this reports a bad option. Trying an option may leave it set.
extern "C" bool redrtc_set_option(const char *option) {
  const char *arguments[] = {"redrtc", option};
  return cl::ParseCommandLineOptions(2, arguments, "", &nulls());
}
