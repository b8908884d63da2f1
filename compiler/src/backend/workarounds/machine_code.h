// Lets a workaround change machine instructions between two of LLVM's passes.
#pragma once

#include <llvm/CodeGen/MachineFunction.h>

namespace llvm {
// The last pass before the additions are expanded.
extern char &SILowerI1CopiesLegacyID;
} // namespace llvm

namespace redrtc {

// A global of this type runs on each function after the pass with this identifier, and tells whether it changed it.
// It keeps the blocks and their order. One without the name of a workaround always runs.
struct AfterPass {
  using Change = bool(llvm::MachineFunction &function);
  AfterPass(const char *workaround, const char &pass, Change *change, bool onlyReads = false);

  const char *workaround;
  const char &pass;
  Change *change;
  // Whether it leaves the instructions alone, so that their analyses stay.
  bool onlyReads;
  const AfterPass *next;
};

// LLVM does not install the headers of AMDGPU's opcodes and registers. The search is slow, so keep its result.
unsigned opcodeNamed(const llvm::MachineFunction &function, llvm::StringRef name);
llvm::MCRegister registerNamed(const llvm::MachineFunction &function, llvm::StringRef name);

} // namespace redrtc
