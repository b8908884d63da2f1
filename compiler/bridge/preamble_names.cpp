#include "preamble_names.h"

#include <clang/Lex/Pragma.h>

using namespace clang;

namespace redrtc {

// src/frontend/preamble/prefix.rs puts this pragma where the first typedef was.
void PreambleNames::awaitTypedef(Preprocessor &preprocessor) {
  struct Mark : PragmaHandler {
    bool &isSeen;
    explicit Mark(bool &isSeen) : PragmaHandler("redrtc_moved_typedefs"), isSeen(isSeen) {}
    void HandlePragma(Preprocessor &, PragmaIntroducer, Token &) override { isSeen = true; }
  };
  preprocessor.AddPragmaHandler(new Mark(hasPassedTypedef));
}

void PreambleNames::note(const Token &token) {
  if (hasPassedTypedef && token.is(tok::identifier))
    later.insert(token.getIdentifierInfo());
}

std::array<std::string, 2> PreambleNames::joined(Preprocessor &preprocessor) const {
  std::string all = " ", afterTypedef = " ";
  for (const auto &[spelling, name] : preprocessor.getIdentifierTable()) {
    all += (spelling + " ").str();
    if (hasPassedTypedef && (name->hadMacroDefinition() || later.contains(name)))
      afterTypedef += (spelling + " ").str();
  }
  return {all, afterTypedef};
}

} // namespace redrtc
