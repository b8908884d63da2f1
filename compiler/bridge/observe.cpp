// Records what a program used: the clock or its own name, which decide how its result may be reused; the matrix
// functions, which the prelude may lack; and what decides whether its preamble is precompiled.
#include "frontend.h"
#include "intercept.h"
#include "symbols.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

#include <numeric>
#include <utility>

using namespace clang;

namespace redrtc {
namespace {

// Mirrored in src/frontend/bridge.rs.
struct Observed {
  bool name, clock, end, matrixFunctions, unmatchedPop;
  size_t headerBytes;
  uint64_t optionsInHeaders;
};
thread_local Observed observed;

// See prelude/functions_matrix.h.
constexpr StringRef matrixPrefixes[] = {"__bmma_", "__dmma_", "__hmma_", "__imma_", "__mma_"};

class Observer : public PPCallbacks {
  CompilerInstance &compiler;
  const SourceManager &sources;

  // A precompiled preamble has a file of its own; see src/frontend/files/preamble.rs.
  bool isInSource(SourceLocation place) {
    place = sources.getExpansionLoc(place);
    return sources.isWrittenInMainFile(place) || sources.getFilename(place) == "/<preamble>/<source>";
  }

  void noteFile(OptionalFileEntryRef file) {
    observed.name |= file && file == sources.getFileEntryRefForID(sources.getMainFileID());
  }

  // `__builtin_FILE()` and its kin keep each string that they give, so asking for it again allocates nothing.
  static bool wasGiven(ASTContext &context, StringRef text) {
    size_t before = context.getAllocator().getBytesAllocated();
    context.getPredefinedStringLiteralFromCache(text);
    return context.getAllocator().getBytesAllocated() == before;
  }

  // `__PRETTY_FUNCTION__` calls such a type by its file and line.
  bool isKnownByPlace(const Type *type) {
    const auto *tagged = dyn_cast<TagType>(type);
    const TagDecl *tag = tagged ? tagged->getDecl() : nullptr;
    return tag && !tag->getIdentifier() && !tag->getTypedefNameForAnonDecl() && isInSource(tag->getLocation());
  }

  // With a precompiled prelude, the table holds only the identifiers that the program has met.
  bool namesMatrixFunction() {
    return llvm::any_of(compiler.getPreprocessor().getIdentifierTable(), [](const auto &identifier) {
      return llvm::any_of(matrixPrefixes, [&](StringRef prefix) { return identifier.getKey().starts_with(prefix); });
    });
  }

  // The bit is that of `bit_of` in src/frontend/preamble/moved_macros.rs.
  void noteMacro(const Token &use, const MacroDefinition &macro) {
    FileID predefines = compiler.getPreprocessor().getPredefinesFileID();
    if (!macro.getMacroInfo() || !sources.isInFileID(macro.getMacroInfo()->getDefinitionLoc(), predefines))
      return;
    StringRef name = use.getIdentifierInfo()->getName();
    if (!name.starts_with("__") && !name.starts_with("NV_") && !isInSource(use.getLocation()))
      observed.optionsInHeaders |= 1ull << std::accumulate(name.bytes_begin(), name.bytes_end(), 0u) % 64;
  }

public:
  explicit Observer(CompilerInstance &compiler) : compiler(compiler), sources(compiler.getSourceManager()) {}

  void Defined(const Token &name, const MacroDefinition &macro, SourceRange) override { noteMacro(name, macro); }
  void Ifdef(SourceLocation, const Token &name, const MacroDefinition &macro) override { noteMacro(name, macro); }
  void Ifndef(SourceLocation, const Token &name, const MacroDefinition &macro) override { noteMacro(name, macro); }

  void MacroExpands(const Token &token, const MacroDefinition &macro, SourceRange, const MacroArgs *) override {
    noteMacro(token, macro);
    if (!macro.getMacroInfo() || !macro.getMacroInfo()->isBuiltinMacro())
      return;
    StringRef name = token.getIdentifierInfo()->getName();
    observed.clock |= name == "__DATE__" || name == "__TIME__" || name == "__TIMESTAMP__";
    observed.name |= name == "__BASE_FILE__" || (name.starts_with("__FILE_") && isInSource(token.getLocation()));
  }

  void LexedFileChanged(FileID file, LexedFileChangeReason reason, SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile && file != sources.getMainFileID() && sources.getFileEntryForID(file))
      observed.headerBytes += sources.getFileIDSize(file);
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool, CharSourceRange, OptionalFileEntryRef file,
                          StringRef, StringRef, const Module *, bool, SrcMgr::CharacteristicKind) override {
    noteFile(file);
  }
  void HasInclude(SourceLocation, StringRef, bool, OptionalFileEntryRef file, SrcMgr::CharacteristicKind) override {
    noteFile(file);
  }
  void EmbedDirective(SourceLocation, StringRef, bool, OptionalFileEntryRef file,
                      const LexEmbedParametersResult &) override {
    noteFile(file);
  }
  void HasEmbed(SourceLocation, StringRef, bool, OptionalFileEntryRef file) override { noteFile(file); }

  void EndOfMainFile() override {
    observed.matrixFunctions = compiler.getDiagnostics().hasErrorOccurred() && namesMatrixFunction();
    PresumedLoc start = sources.getPresumedLoc(sources.getLocForStartOfFile(sources.getMainFileID()), false);
    if (!compiler.hasASTContext() || start.isInvalid())
      return;
    ASTContext &context = compiler.getASTContext();
    SmallString<256> path(start.getFilename()), name;
    Preprocessor::processPathForFileMacro(path, context.getLangOpts(), context.getTargetInfo());
    Preprocessor::processPathToFileName(name, start, context.getLangOpts(), context.getTargetInfo());
    observed.name |= wasGiven(context, path) || (name != path && wasGiven(context, name)) ||
                     llvm::any_of(context.getTypes(), [&](const Type *type) { return isKnownByPlace(type); });
    observed.end = true;
  }
};

} // namespace

void observe(CompilerInstance &compiler) {
  observed = {};
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<Observer>(compiler));
}

INTERCEPT("_ZN5clang17DiagnosticsEngine11popMappingsENS_14SourceLocationE", bool, popMappings,
          (DiagnosticsEngine & engine, SourceLocation place), (engine, place)) {
  bool matched = popMappings(engine, place);
  observed.unmatchedPop |= !matched;
  return matched;
}

void noteUseOfName() { observed.name = true; }

extern "C" void redrtc_take_observed(Observed *taken) { *taken = std::exchange(observed, {}); }

} // namespace redrtc
