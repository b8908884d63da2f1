// llvm::offloading, which LLVM's C API lacks, and code generation for the host.

#include "llvm-c/Core.h"
#include "llvm/Frontend/Offloading/OffloadWrapper.h"
#include "llvm/Frontend/Offloading/Utility.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::offloading;

struct Bytes {
  const char *start;
  size_t size;
  StringRef text() const { return {start, size}; }
  ArrayRef<char> array() const { return {start, size}; }
};

// As in src/llvm/offload.rs.
struct Wrapping {
  object::OffloadKind kind;
  const Bytes *images;
  size_t image_count;
  Bytes section, suffix, compile_options, link_options;
  bool surfaces_and_textures, relocatable;
};

static Error add_wrapper(Module &module, const Wrapping &how) {
  std::vector<ArrayRef<char>> images;
  for (const Bytes &image : ArrayRef(how.images, how.image_count))
    images.push_back(image.array());
  if (how.kind == object::OFK_SYCL)
    return wrapSYCLBinaries(module, images[0], {how.compile_options.text().str(), how.link_options.text().str()});
  EntryArrayTy entries = getOffloadEntryArray(module, how.section.text());
  if (how.kind == object::OFK_None)
    return Error::success();
  if (how.kind == object::OFK_OpenMP)
    return wrapOpenMPBinaries(module, images, entries, how.suffix.text(), how.relocatable);
  auto wrap_binary = how.kind == object::OFK_HIP ? wrapHIPBinary : wrapCudaBinary;
  return wrap_binary(module, images[0], entries, how.suffix.text(), how.surfaces_and_textures);
}

// Gives a message if it fails.
extern "C" char *redrtc_offload_wrap(LLVMModuleRef module, const Wrapping *how) {
  if (Error error = add_wrapper(*unwrap(module), *how))
    return LLVMCreateMessage(toString(std::move(error)).c_str());
  // As clang has it, since HIP maps a bundle's code objects in place.
  for (GlobalVariable &variable : unwrap(module)->globals())
    if (variable.getSection() == ".hip_fatbin")
      variable.setAlignment(Align(4096));
  return nullptr;
}

// Adds the entry to `section`. Without a section, gives its initialiser.
extern "C" LLVMValueRef redrtc_offload_entry(LLVMModuleRef module, object::OffloadKind kind, LLVMValueRef address,
                                             const char *name, uint64_t size, uint32_t flags, uint64_t data,
                                             LLVMValueRef aux_address, const char *section) {
  Constant *first = unwrap<Constant>(address), *second = cast_or_null<Constant>(unwrap(aux_address));
  if (section)
    return wrap(emitOffloadingEntry(*unwrap(module), kind, first, name, size, flags, data, second, section));
  return wrap(getOffloadingEntryInitializer(*unwrap(module), kind, first, name, size, flags, data, second).first);
}

// Also sets the module's target. The C API's machines put constructors in `.ctors`, which lld does not run.
extern "C" TargetMachine *redrtc_host_machine(LLVMModuleRef module) {
  Triple triple("x86_64-unknown-linux-gnu");
  TargetOptions options;
  options.UseInitArray = true;
  std::string error;
  TargetMachine *machine =
      TargetRegistry::lookupTarget(triple, error)->createTargetMachine(triple, "x86-64", "", options, Reloc::PIC_);
  unwrap(module)->setTargetTriple(triple);
  unwrap(module)->setDataLayout(machine->createDataLayout());
  return machine;
}
