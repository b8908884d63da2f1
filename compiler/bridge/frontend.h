// The C interface of the front end, mirrored in src/frontend/bridge.rs, and what its parts offer each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/ADT/StringRef.h>

namespace clang {
class ASTConsumer;
class CodeGenerator;
class CompilerInstance;
class Decl;
class DiagnosticsEngine;
class FunctionDecl;
struct PCHBuffer;
class Preprocessor;
class Sema;
class Token;
class ValueDecl;
} // namespace clang

namespace llvm {
namespace vfs {
class FileSystem;
}
class LLVMContext;
class Module;
} // namespace llvm

namespace redrtc {

template <class T> struct Slice {
  const T *data;
  size_t size;
  const T *begin() const { return data; }
  const T *end() const { return data + size; }
};

struct Text {
  const char *data;
  size_t size;
  Text(llvm::StringRef text = "") : data(text.data()), size(text.size()) {}
  operator llvm::StringRef() const { return {data, size}; }
  llvm::StringRef view() const { return *this; }
};

struct Entry {
  enum Kind : uint32_t { Missing, Folder, File } kind;
  uint64_t identity[2];
  Text text; // followed by a NUL
};

enum class Level : uint32_t { Ignored, Note, Remark, Warning, Error, Fatal };

// How one diagnostic is reported. A name that clang does not have is one of the bridge's own.
struct Rule {
  Text name;
  Level level;
  uint32_t number;
  Text wording; // in clang's format; empty keeps clang's words
};

struct Message {
  Level level;
  const Rule *rule; // one of the job's, or null
  bool inInstantiation;
  Text text, file, sourceLine;
  uint32_t line, column;
};

struct Alias {
  Text name, path;
};

struct Job {
  Slice<const char *> arguments;
  Slice<Alias> headers;
  Slice<Rule> rules;
  bool defaultDevice, relocatable, keepDebugInfo;
  bool makesPreamble; // precompiles the start of a program, rather than the prelude
  size_t preambleLength; // how much of the source is precompiled, or 0
  llvm::LLVMContext *context; // null asks for a precompiled header
  void *host;
  void (*find)(void *host, Text path, Entry *entry);
  void (*predefine)(void *host, Text fromClang, Text *ours);
  void (*report)(void *host, const Message *message);
  void (*deliver)(void *host, Text bytes); // each lowered name, or the precompiled header
  void (*restart)(void *host);              // discards the messages so far
};

// frontend.cpp
unsigned diagnosticOf(clang::DiagnosticsEngine &engine, const Rule &rule);
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> filesOf(const Job &job);
void addHeaders(clang::Preprocessor &preprocessor, const Job &job);

// dialect.cpp
llvm::Module *translate(clang::CompilerInstance &compiler, const Job &job);
void precompile(clang::CompilerInstance &compiler, const Job &job, const clang::PCHBuffer &buffer);

// preamble.cpp
inline thread_local bool storingPaths = false;
void watchVaryingMacros(clang::Preprocessor &preprocessor, bool &expanded);
bool canBePrecompiled(clang::Sema &sema);
void loadPreamble(clang::Sema &sema, clang::ASTConsumer &consumer);

// observe.cpp
void observe(clang::CompilerInstance &compiler);

// macro_state.cpp
bool saveMacroState(clang::Preprocessor &preprocessor); // false if it cannot be saved
void restoreMacroState(clang::Preprocessor &preprocessor);

// pragmas.cpp
void addSeverityPragmas(clang::Preprocessor &preprocessor, const Job &job);
void acceptAnyUnrollCount(clang::Preprocessor &preprocessor, const clang::Token &token);

// linked_headers.cpp
struct MissingBodies {
  llvm::StringRef file;
  clang::SourceLocation firstDeclaration, include;
  bool wouldDefine(const clang::Decl &decl) const;
};
void requestLinkedBodies(clang::Preprocessor &preprocessor, std::vector<MissingBodies> &missing);
bool isLinkedBody(const clang::Decl &decl);

// prototypes.cpp
class Prototypes {
  std::vector<clang::FunctionDecl *> noted;
  std::vector<std::pair<clang::FunctionDecl *, clang::FunctionDecl *>> matched;

public:
  void note(clang::FunctionDecl &function);
  void match(clang::Sema &sema); // at the end of the source, ahead of its instantiations
  bool anyMatched() const { return !matched.empty(); }
  void request(clang::CodeGenerator &generator) const;
  void bind(clang::CodeGenerator &generator) const;
};

// layout.cpp
bool sharesLongDouble(const clang::ValueDecl &decl);

// templates.cpp
size_t countFaultyTemplates();
void forgetFaultyTemplates();

// finish.cpp
void bindBuiltinVariables(llvm::Module &module);
void defineRuntime(llvm::Module &module);
void markLocations(llvm::Module &module, bool keepDebugInfo);

} // namespace redrtc
