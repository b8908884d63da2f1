// Parses NVRTC's dialect of CUDA. It has no host side, so clang is made to see every function as
// `__host__ __device__`: no call crosses a side and no overload differs by one.
#include "frontend.h"
#include "preamble_names.h"
#include "scalars.h"
#include "symbols.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/Builtins.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/SemaCUDA.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

using namespace clang;

namespace redrtc {
namespace {

template <class Space> bool isWritten(const Decl *decl) {
  return llvm::any_of(decl->redecls(), [](const Decl *each) {
    return llvm::any_of(each->specific_attrs<Space>(), [](Attr *space) { return space->getLocation().isValid(); });
  });
}

bool isAnnotated(const Decl *decl, StringRef text) {
  return llvm::any_of(decl->specific_attrs<AnnotateAttr>(),
                      [&](AnnotateAttr *annotation) { return annotation->getAnnotation() == text; });
}

DiagnosticBuilder report(DiagnosticsEngine &engine, const Job &job, SourceLocation location, StringRef name) {
  const Rule *rule = llvm::find_if(job.rules, [&](const Rule &each) { return each.name.view() == name; });
  return engine.Report(location, diagnosticOf(engine, *rule));
}

// Assigns memory spaces ahead of the code generator: rejects host code and puts variables on the device.
class SpaceAssigner : public SemaConsumer {
  const Job &job;
  Sema *sema = nullptr;

  void reject(const Decl *decl, StringRef rule) {
    if (!decl->isInvalidDecl() && !sema->SourceMgr.isInSystemHeader(decl->getLocation()))
      report(sema->Diags, job, decl->getLocation(), rule);
  }

  void placeFunction(FunctionDecl *function) {
    if (function->hasAttr<CUDAGlobalAttr>() || function->isImplicit() || function->isTemplateInstantiation())
      return;
    if (job.context || job.makesPreamble)
      prototypes.note(*function);
    // Nothing outside a whole program calls it, and each unit has its own linked bodies: emit it only if it is used.
    if ((!job.relocatable || isLinkedBody(*function)) && function->doesThisDeclarationHaveABody() &&
        !function->isReplaceableGlobalAllocationFunction())
      function->setImplicitlyInline();
    if (isWritten<CUDADeviceAttr>(function) || function->isDefaulted() || function->isDeleted() ||
        function->isFunctionTemplateSpecialization() || isa<CXXDeductionGuideDecl>(function) ||
        !function->isFirstDecl())
      return;
    if (isWritten<CUDAHostAttr>(function))
      reject(function, "redrtc_explicit_host_function");
    else if (!job.defaultDevice)
      reject(function, "redrtc_host_function");
  }

  // NVRTC shows the host every constant. Headers have thousands, and pointers would keep unused functions alive.
  bool isNumericConstantOfProgram(const VarDecl &variable) {
    QualType element = sema->Context.getBaseElementType(variable.getType());
    return sema->SourceMgr.isInMainFile(variable.getLocation()) && !variable.isStaticDataMember() &&
           (element->isArithmeticType() || element->isEnumeralType()) && !sharesLongDouble(variable);
  }

  void placeVariable(VarDecl *variable) {
    if (variable->isInvalidDecl() || variable->isTemplated() || variable->hasAttr<CUDASharedAttr>())
      return;
    bool constant = variable->getType().isConstant(sema->Context) || variable->isConstexpr();
    bool placed = variable->hasAttr<CUDADeviceAttr>() || variable->hasAttr<CUDAConstantAttr>();
    if (!placed) {
      if (!constant && !job.defaultDevice && !isTemplateInstantiation(variable->getTemplateSpecializationKind()))
        return reject(variable, "redrtc_host_variable");
      variable->addAttr(CUDADeviceAttr::CreateImplicit(sema->Context));
      sema->CUDA().checkAllowedInitializer(variable);
    }
    if (isWritten<CUDADeviceAttr>(variable) || isWritten<CUDAConstantAttr>(variable) || !constant ||
        isNumericConstantOfProgram(*variable))
      if (variable->isThisDeclarationADefinition() && !sema->SourceMgr.isInSystemHeader(variable->getLocation()))
        visibleVariables.insert(variable);
  }

  void place(Decl *decl) {
    if (auto *function = dyn_cast<FunctionDecl>(decl))
      placeFunction(function);
    else if (auto *variable = dyn_cast<VarDecl>(decl))
      placeVariable(variable);
    else if (isa<FunctionTemplateDecl, ClassTemplateDecl>(decl))
      place(cast<TemplateDecl>(decl)->getTemplatedDecl());
    else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(decl))
      for (Decl *member : cast<DeclContext>(decl)->decls())
        place(member);
  }

public:
  // The variables that the host may look up.
  llvm::SetVector<VarDecl *> visibleVariables;
  Prototypes prototypes;

  explicit SpaceAssigner(const Job &job) : job(job) {}
  void InitializeSema(Sema &value) override { sema = &value; }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override { placeVariable(variable); }
  void HandleInterestingDecl(DeclGroupRef) override {} // it was placed when it was precompiled
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl *decl : group)
      place(decl);
    return true;
  }
};

// `#pragma nv_mangled_name EXPRESSION`. An end-of-file token on each side stops the parser's error recovery.
struct NamePragma : PragmaHandler {
  NamePragma() : PragmaHandler("nv_mangled_name") {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer, Token &first) override {
    Token delimiter, token;
    delimiter.startToken();
    delimiter.setKind(tok::eof);
    delimiter.setLocation(first.getLocation());
    delimiter.setEofData(this);
    SmallVector<Token> tokens{delimiter};
    for (preprocessor.Lex(token); token.isNot(tok::eod); preprocessor.Lex(token))
      tokens.push_back(token);
    tokens.push_back(delimiter);
    preprocessor.EnterTokenStream(ArrayRef(tokens).copy(preprocessor.getPreprocessorAllocator()), true, false);
  }
};

// The kernel or variable whose address the next expression is, or null after an error.
ValueDecl *parseNameExpression(Parser &parser, const Job &job) {
  Sema &sema = parser.getActions();
  SourceLocation start = parser.getCurToken().getLocation();
  auto fail = [&](StringRef rule) {
    report(sema.Diags, job, start, rule);
    return nullptr;
  };
  EnterExpressionEvaluationContext evaluated(sema, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  ExprResult expression = parser.ParseExpression();
  if (expression.isUsable())
    expression = sema.DefaultFunctionArrayLvalueConversion(expression.get());
  if (!expression.isUsable() || expression.get()->containsErrors() || parser.getCurToken().isNot(tok::eof))
    return fail("redrtc_name_unparsed");
  Expr::EvalResult result;
  if (!expression.get()->EvaluateAsRValue(result, sema.Context) || !result.Val.isLValue() ||
      !result.Val.getLValueOffset().isZero())
    return fail("redrtc_name_not_address");
  auto *target = const_cast<ValueDecl *>(result.Val.getLValueBase().dyn_cast<const ValueDecl *>());
  if (!isa_and_present<FunctionDecl, VarDecl>(target) || target->hasAttr<CUDASharedAttr>())
    return fail("redrtc_name_not_address");
  if (isa<FunctionDecl>(target) && !target->hasAttr<CUDAGlobalAttr>())
    return fail("redrtc_name_not_kernel");
  sema.MarkAnyDeclReferenced(start, target, true);
  return target;
}

// Parses the whole source into `consumer`, and gives the targets of its name expressions.
SmallVector<ValueDecl *> parse(CompilerInstance &compiler, const Job &job, std::unique_ptr<SpaceAssigner> assigner,
                               std::unique_ptr<ASTConsumer> next, PreambleNames *names = nullptr) {
  std::vector<std::unique_ptr<ASTConsumer>> consumers;
  auto &visibleVariables = assigner->visibleVariables;
  Prototypes &prototypes = assigner->prototypes;
  consumers.push_back(std::move(assigner));
  consumers.push_back(std::move(next));
  compiler.setASTConsumer(std::make_unique<MultiplexConsumer>(std::move(consumers)));
  ASTConsumer &consumer = compiler.getASTConsumer();
  compiler.getASTContext().setASTMutationListener(consumer.GetASTMutationListener());
  compiler.createSema(job.context ? TU_Complete : TU_Prefix, nullptr);
  Sema &sema = compiler.getSema();

  Preprocessor &preprocessor = compiler.getPreprocessor();
  auto *namePragma = new NamePragma;
  preprocessor.AddPragmaHandler(namePragma);
  addSeverityPragmas(preprocessor, job);
  preprocessor.setTokenWatcher([&preprocessor, names](const Token &token) {
    acceptAnyUnrollCount(preprocessor, token);
    if (names)
      names->note(token);
  });

  Parser parser(preprocessor, sema, false);
  if (job.preambleLength)
    preprocessor.setSkipMainFilePreamble(job.preambleLength, true);
  preprocessor.EnterMainSourceFile();
  if (job.preambleLength)
    loadPreamble(sema, consumer);
  else if (ExternalASTSource *precompiled = sema.Context.getExternalSource())
    precompiled->StartTranslationUnit(&consumer);
  parser.Initialize();
  sema.ActOnStartOfTranslationUnit();
  if (job.preambleLength) {
    llvm::SmallSetVector<Decl *, 4> stored; // the visible variables: see precompile
    sema.getExternalSource()->ReadDeclsToCheckForDeferredDiags(stored);
    for (Decl *variable : stored)
      visibleVariables.insert(cast<VarDecl>(variable));
  } else {
    sema.CUDA().PushForceHostDevice();
  }
  if (!job.context && !job.makesPreamble) {
    // In CUDA mode clang would declare one operator new for each side, and no program could then define its own.
    compiler.getLangOpts().CUDA = false;
    sema.DeclareGlobalNewDelete();
    compiler.getLangOpts().CUDA = true;
  }

  SmallVector<ValueDecl *> targets;
  EnterExpressionEvaluationContext evaluated(sema, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  for (bool done = false; !done && !sema.Diags.hasFatalErrorOccurred();) {
    const Token &token = parser.getCurToken();
    if (token.is(tok::eof) && token.getEofData() == namePragma) {
      parser.ConsumeToken();
      targets.push_back(parseNameExpression(parser, job));
      parser.SkipUntil(tok::eof, Parser::StopBeforeMatch);
      if (token.getEofData() == namePragma)
        parser.ConsumeToken();
      continue;
    }
    if (token.is(tok::eof))
      prototypes.match(sema);
    Parser::DeclGroupPtrTy group;
    auto imports = Sema::ModuleImportState::NotACXX20Module;
    done = parser.ParseTopLevelDecl(group, imports);
    if (group)
      consumer.HandleTopLevelDecl(group.get());
  }
  return targets;
}

GlobalDecl globalOf(ValueDecl *decl) {
  auto *function = dyn_cast<FunctionDecl>(decl);
  return function ? GlobalDecl(function) : GlobalDecl(cast<VarDecl>(decl));
}

// Makes a symbol one that the host can look up, under NVIDIA's name: unlike clang, NVRTC does not mark `static`.
void expose(llvm::GlobalValue &symbol, const NamedDecl &decl, const Job &job) {
  if (symbol.hasLinkOnceLinkage())
    symbol.setLinkage(llvm::GlobalValue::WeakODRLinkage);
  if (symbol.hasLocalLinkage()) {
    symbol.setLinkage(llvm::GlobalValue::ExternalLinkage);
    if (job.relocatable)
      symbol.setName(symbol.getName().str() + "__static__" + decl.getASTContext().getCUIDHash());
  }
  if (job.relocatable || decl.isExternallyVisible() || !decl.getIdentifier())
    return;
  std::string name = symbol.getName().str();
  std::string marked = 'L' + std::to_string(decl.getName().size()) + decl.getName().str();
  if (name == "_Z" + marked)
    symbol.setName(decl.getName());
  else if (size_t mark = name.find(marked); mark != name.npos)
    symbol.setName(name.erase(mark, 1));
}

// Reports the first function that the program calls and that the missing file would have defined.
void requireBodies(const MissingBodies &bodies, CodeGenerator &generator, DiagnosticsEngine &engine, const Job &job) {
  for (llvm::Function &function : *generator.GetModule()) {
    auto *decl = dyn_cast_if_present<NamedDecl>(generator.GetDeclForMangledName(function.getName()));
    if (decl && function.isDeclaration() && !function.use_empty() && bodies.wouldDefine(*decl)) {
      report(engine, job, bodies.include, "redrtc_missing_bodies") << bodies.file << decl->getQualifiedNameAsString();
      return;
    }
  }
}

// No other unit can define a whole program's `extern` variable, so NVRTC takes the declaration for a definition.
void defineExternVariables(CodeGenerator &generator) {
  llvm::Module &module = *generator.GetModule();
  for (llvm::GlobalVariable &symbol : module.globals()) {
    if (!symbol.isDeclaration())
      continue;
    auto *variable = dyn_cast_if_present<VarDecl>(generator.GetDeclForMangledName(symbol.getName()));
    if (!variable || variable->getType()->isIncompleteType() || !variable->hasExternalStorage())
      continue;
    if (variable->hasAttr<CUDASharedAttr>()) {
      symbol.setInitializer(llvm::UndefValue::get(symbol.getValueType()));
    } else if (isWritten<CUDADeviceAttr>(variable) || isWritten<CUDAConstantAttr>(variable)) {
      symbol.setInitializer(llvm::Constant::getNullValue(symbol.getValueType()));
      symbol.setConstant(false);
      symbol.setExternallyInitialized(true);
    }
  }
}

void prepareForProgram(CompilerInstance &compiler, std::vector<MissingBodies> &missing) {
  compiler.getLangOpts().NoBuiltin = false; // the prelude defines only one, printf
  for (StringRef keyword : {"_Bool", "_Float16", "__bf16", "__fp16", "__real", "__imag"}) { // no keywords to NVRTC
    IdentifierInfo *name = compiler.getPreprocessor().getIdentifierInfo(keyword);
    if (name->getTokenID() != tok::identifier)
      name->revertTokenIDToIdentifier();
  }
  requestLinkedBodies(compiler.getPreprocessor(), missing);
}

} // namespace

llvm::Module *translate(CompilerInstance &compiler, const Job &job) {
  std::vector<MissingBodies> missing;
  prepareForProgram(compiler, missing);
  auto ownedAssigner = std::make_unique<SpaceAssigner>(job);
  auto ownedGenerator = CreateLLVMCodeGen(compiler, "program", *job.context);
  SpaceAssigner &assigner = *ownedAssigner;
  CodeGenerator &generator = *ownedGenerator;
  SmallVector<ValueDecl *> targets = parse(compiler, job, std::move(ownedAssigner), std::move(ownedGenerator));
  DiagnosticsEngine &engine = compiler.getDiagnostics();
  if (engine.hasErrorOccurred())
    return nullptr;

  for (ValueDecl *target : targets)
    if (auto *variable = dyn_cast<VarDecl>(target))
      assigner.visibleVariables.insert(variable);
  // Asking for an address is what makes clang emit an unused definition.
  for (VarDecl *variable : assigner.visibleVariables)
    generator.GetAddrOfGlobal(variable, false);
  for (ValueDecl *target : targets)
    generator.GetAddrOfGlobal(globalOf(target), false);
  assigner.prototypes.request(generator);
  compiler.getASTConsumer().HandleTranslationUnit(compiler.getASTContext());
  if (engine.hasErrorOccurred())
    return nullptr;

  assigner.prototypes.bind(generator);
  llvm::Module &module = *generator.GetModule();
  auto symbolOf = [&](ValueDecl *decl) { return module.getNamedValue(generator.GetMangledName(globalOf(decl))); };
  auto named = llvm::map_to_vector(targets, symbolOf);
  auto symbols = llvm::map_to_vector(assigner.visibleVariables, symbolOf);
  for (auto [variable, value] : llvm::zip(assigner.visibleVariables, symbols)) {
    auto *symbol = cast<llvm::GlobalVariable>(value);
    if (!variable->getType().isConstant(compiler.getASTContext()))
      symbol->setExternallyInitialized(true); // the host may write to it
    if (isAnnotated(variable, "managed"))
      symbol->setMetadata("redrtc.managed", llvm::MDNode::get(*job.context, {}));
    if (sharesLongDouble(*variable))
      report(engine, job, variable->getLocation(), "redrtc_long_double");
    if (variable->isExternallyVisible() || !variable->getIdentifier() || symbol->isDeclaration())
      expose(*symbol, *variable, job);
    else
      exposeInternal(*symbol, *variable, generator);
  }
  for (const MissingBodies &bodies : missing)
    requireBodies(bodies, generator, engine, job);
  for (llvm::Function &function : module) {
    if (function.getCallingConv() != llvm::CallingConv::PTX_Kernel || function.isDeclaration())
      continue;
    auto *kernel = cast<ValueDecl>(generator.GetDeclForMangledName(function.getName()));
    if (isAnnotated(kernel, "cluster"))
      report(engine, job, kernel->getLocation(), "redrtc_cluster");
    if (sharesLongDouble(*kernel))
      report(engine, job, kernel->getLocation(), "redrtc_long_double");
    expose(function, *kernel, job);
  }
  if (engine.hasErrorOccurred())
    return nullptr;
  for (llvm::GlobalValue *symbol : named)
    job.deliver(job.host, symbol->getName());
  if (llvm::GlobalVariable *annotations = module.getNamedGlobal("llvm.global.annotations"))
    annotations->eraseFromParent();
  bindBuiltinVariables(module);
  if (!job.relocatable)
    defineExternVariables(generator);
  defineRuntime(module);
  markLocations(module, job.keepDebugInfo);
  lowerLongDouble(module);
  readWholeBools(module);
  return generator.ReleaseModule().release();
}

void precompile(CompilerInstance &compiler, const Job &job, const PCHBuffer &buffer) {
  Preprocessor &preprocessor = compiler.getPreprocessor();
  std::vector<MissingBodies> missing;
  bool varies = false;
  PreambleNames names;
  if (job.makesPreamble) {
    prepareForProgram(compiler, missing);
    watchVaryingMacros(preprocessor, varies);
    names.awaitTypedef(preprocessor);
  } else {
    // The one library function that clang should know: it packs the arguments for vprintf.
    preprocessor.getIdentifierInfo("printf")->setBuiltinID(Builtin::BIprintf);
  }
  auto assigner = std::make_unique<SpaceAssigner>(job);
  auto &visibleVariables = assigner->visibleVariables;
  const Prototypes &prototypes = assigner->prototypes;
  bool asksForNames = !parse(compiler, job, std::move(assigner), compiler.takeASTConsumer(), &names).empty();
  Sema &sema = compiler.getSema();
  if (job.makesPreamble)
    for (const std::string &list : names.joined(preprocessor))
      job.deliver(job.host, StringRef(list));
  if (job.makesPreamble && (varies || asksForNames || !missing.empty() || prototypes.anyMatched() ||
                           !canBePrecompiled(sema) || !saveMacroState(preprocessor)))
    return;
  // Clang stores this list, and each program would load every function in it to look for deferred diagnostics. There
  // are none, so the list is reused to store the visible variables.
  sema.DeclsToCheckForDeferredDiags.clear();
  sema.DeclsToCheckForDeferredDiags.insert_range(visibleVariables);
  storingPaths = true;
  compiler.getASTConsumer().HandleTranslationUnit(compiler.getASTContext());
  storingPaths = false;
  if (buffer.IsComplete)
    job.deliver(job.host, StringRef(buffer.Data.data(), buffer.Data.size()));
}

} // namespace redrtc
