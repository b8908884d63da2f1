// The names that a preamble depends on. A macro or a typedef of another name can be moved to its end.
#pragma once

#include <clang/Lex/Preprocessor.h>

namespace redrtc {

class PreambleNames {
  llvm::DenseSet<const clang::IdentifierInfo *> later;
  bool hasPassedTypedef = false;

public:
  void awaitTypedef(clang::Preprocessor &preprocessor);
  void note(const clang::Token &token);
  // The fields of `Names` in src/frontend/preamble/prefix.rs.
  std::array<std::string, 2> joined(clang::Preprocessor &preprocessor) const;
};

} // namespace redrtc
