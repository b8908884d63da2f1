// Runs lld inside this process.

#include "lld/Common/Driver.h"
#include "llvm-c/Core.h"

LLD_HAS_DRIVER(elf)

// lld would put all of LLVM's options back to their defaults, and so change every later compile of this process.
void keepOptions() asm("__wrap__ZN4llvm2cl25ResetAllOptionOccurrencesEv");
void keepOptions() {}

// Gives lld's standard output if it succeeds, else its messages.
extern "C" LLVMMemoryBufferRef redrtc_lld(const char *const *arguments, size_t count, bool *succeeded) {
  std::string output, messages;
  llvm::raw_string_ostream output_stream(output), message_stream(messages);
  auto result = lld::lldMain({arguments, count}, output_stream, message_stream, {{lld::Gnu, &lld::elf::link}});
  *succeeded = result.retCode == 0;
  const std::string &answer = *succeeded ? output : messages;
  return LLVMCreateMemoryBufferWithMemoryRangeCopy(answer.data(), answer.size(), "");
}
