// libLLVM's own answers. `json FILE` rewrites property sets; `sycl FILE COMPILE LINK` prints a wrapper.
#include "llvm/Frontend/Offloading/OffloadWrapper.h"
#include "llvm/Frontend/Offloading/PropertySet.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

int main(int, char **arguments) {
  ExitOnError check;
  auto file = std::move(*MemoryBuffer::getFile(arguments[2]));
  if (StringRef(arguments[1]) == "json") {
    offloading::writePropertiesToJSON(check(offloading::readPropertiesFromJSON(*file)), outs());
    return 0;
  }
  LLVMContext context;
  Module module("reference", context);
  module.setTargetTriple(Triple("x86_64-unknown-linux-gnu"));
  check(offloading::wrapSYCLBinaries(module, {file->getBufferStart(), file->getBufferSize()}, {arguments[3], arguments[4]}));
  module.print(outs(), nullptr);
}
