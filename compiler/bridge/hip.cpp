// Runs clang on HIP source. Its driver reads the arguments; only its parser and IR generator run, so no option can
// load a plugin or change LLVM's global settings.
#include "frontend.h"
#include "intercept.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Sema/Sema.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace clang;

namespace redrtc {
namespace {

class Precompiler : public PCHGenerator {
  CompilerInstance &compiler;

public:
  Precompiler(CompilerInstance &compiler, std::shared_ptr<PCHBuffer> buffer)
      : PCHGenerator(compiler.getPreprocessor(), compiler.getModuleCache(), "", "", buffer, compiler.getCodeGenOpts(),
                     {}),
        compiler(compiler) {}

  void HandleTranslationUnit(ASTContext &context) override {
    // Or each program would load every function here, only to look for errors that clang has put off.
    compiler.getSema().DeclsToCheckForDeferredDiags.clear();
    PCHGenerator::HandleTranslationUnit(context);
  }
};

class HipAction : public ASTFrontendAction {
  const Job &job;
  CodeGenerator *generator = nullptr;

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    addHeaders(compiler.getPreprocessor(), job);
    observe(compiler);
    if (!job.context)
      return std::make_unique<Precompiler>(compiler, precompiled);
    auto owned = CreateLLVMCodeGen(compiler, "program", *job.context);
    generator = owned.get();
    return owned;
  }
  TranslationUnitKind getTranslationUnitKind() override { return job.context ? TU_Complete : TU_Prefix; }
  void EndSourceFileAction() override {
    if (generator)
      module = generator->ReleaseModule();
  }

public:
  std::shared_ptr<PCHBuffer> precompiled = std::make_shared<PCHBuffer>();
  std::unique_ptr<llvm::Module> module;
  explicit HipAction(const Job &job) : job(job) {}
};

void erase(llvm::GlobalVariable &variable) {
  llvm::removeFromUsedLists(*variable.getParent(), [&](llvm::Constant *used) { return used == &variable; });
  variable.removeDeadConstantUsers();
  if (variable.use_empty())
    variable.eraseFromParent();
}

// Delivers what each name expression's variable points to, up to the first that is no kernel or variable.
void lowerNames(llvm::Module &module, const Job &job) {
  for (unsigned index = 0; auto *holder = module.getNamedGlobal("__redrtc_name_" + std::to_string(index)); ++index) {
    auto *named = dyn_cast_if_present<llvm::GlobalObject>(
        holder->hasInitializer() ? holder->getInitializer()->stripPointerCasts() : nullptr);
    if (!named)
      return;
    if (!named->isDeclaration() && named->isDiscardableIfUnused())
      named->setLinkage(named->hasLocalLinkage() ? llvm::GlobalValue::ExternalLinkage
                                                 : llvm::GlobalValue::WeakODRLinkage);
    job.deliver(job.host, named->getName());
    erase(*holder);
  }
}

// The built-in header defines some functions in every unit. Unused, they must not ask the runtime for host calls.
void discardUnusedBuiltins(llvm::Module &module, const Job &job) {
  for (llvm::Function &function : llvm::make_early_inc_range(module)) {
    bool builtin = function.getName().starts_with("__") || !job.relocatable;
    if (builtin && function.hasWeakAnyLinkage() && function.use_empty() &&
        function.getCallingConv() != llvm::CallingConv::AMDGPU_KERNEL)
      function.eraseFromParent();
  }
  for (llvm::GlobalVariable &variable : module.globals())
    if (variable.getName().starts_with("__hip_cuid_"))
      return erase(variable); // only host code needs it
}

std::shared_ptr<CompilerInvocation> readArguments(const Job &job, llvm::raw_ostream &log) {
  DiagnosticOptions options;
  TextDiagnosticPrinter printer(log, options);
  CreateInvocationOptions reading;
  reading.Diags = llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(DiagnosticIDs::create(), options, &printer, false);
  std::shared_ptr<CompilerInvocation> invocation = createInvocation({job.arguments.data, job.arguments.size}, reading);
  return reading.Diags->hasErrorOccurred() ? nullptr : invocation;
}

llvm::Module *run(const Job &job, llvm::raw_ostream &log) {
  auto invocation = readArguments(job, log);
  if (!invocation)
    return nullptr;
  invocation->getFrontendOpts().DisableFree = invocation->getCodeGenOpts().DisableFree = false;
  TextDiagnosticPrinter printer(log, invocation->getDiagnosticOpts());
  CompilerInstance compiler(invocation);
  compiler.setVirtualFileSystem(filesOf(job));
  compiler.createDiagnostics(&printer, false);
  compiler.setVerboseOutputStream(log);
  HipAction action(job);
  if (!compiler.ExecuteAction(action))
    return nullptr;
  if (action.precompiled->IsComplete)
    job.deliver(job.host, StringRef(action.precompiled->Data.data(), action.precompiled->Data.size()));
  if (action.module) {
    lowerNames(*action.module, job);
    discardUnusedBuiltins(*action.module, job);
  }
  return action.module.release();
}

} // namespace

// Gives the module, or null after an error or when precompiling. All messages are reported as one.
extern "C" llvm::Module *redrtc_run_hip(const Job *job) {
  llvm::SaveAndRestore asHip(readingHip, true);
  std::string text;
  llvm::raw_string_ostream log(text);
  llvm::Module *module = run(*job, log);
  Message message{};
  message.text = StringRef(text);
  job->report(job->host, &message);
  return module;
}

} // namespace redrtc
