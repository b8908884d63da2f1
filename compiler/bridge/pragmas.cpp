// NVRTC's pragmas for diagnostics and unrolling.
#include "frontend.h"

#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace redrtc {
namespace {

// `#pragma nv_diag_suppress 177` and its kin, and `#pragma nv_diagnostic push`.
class SeverityPragma : public PragmaHandler {
  const Job &job;
  std::optional<diag::Severity> severity;

public:
  SeverityPragma(StringRef name, const Job &job, std::optional<diag::Severity> severity = {})
      : PragmaHandler(name), job(job), severity(severity) {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer, Token &first) override {
    DiagnosticsEngine &engine = preprocessor.getDiagnostics();
    Token token;
    for (preprocessor.Lex(token); token.isNot(tok::eod); preprocessor.Lex(token)) {
      std::string word = preprocessor.getSpelling(token);
      if (word == "declared_but_not_referenced") // the one name that programs commonly use for a number
        word = "177";
      if (word == "push")
        engine.pushMappings(first.getLocation());
      if (word == "pop")
        engine.popMappings(first.getLocation());
      for (const Rule &rule : job.rules)
        if (severity && rule.number && word == std::to_string(rule.number))
          engine.setSeverity(diagnosticOf(engine, rule), *severity, first.getLocation());
    }
  }
};

} // namespace

void addSeverityPragmas(Preprocessor &preprocessor, const Job &job) {
  preprocessor.AddPragmaHandler(new SeverityPragma("nv_diagnostic", job));
  for (std::string prefix : {"nv_diag_", "diag_"}) {
    preprocessor.AddPragmaHandler(new SeverityPragma(prefix + "suppress", job, diag::Severity::Ignored));
    preprocessor.AddPragmaHandler(new SeverityPragma(prefix + "warning", job, diag::Severity::Warning));
    preprocessor.AddPragmaHandler(new SeverityPragma(prefix + "default", job, diag::Severity::Warning));
    preprocessor.AddPragmaHandler(new SeverityPragma(prefix + "error", job, diag::Severity::Error));
  }
}

// `#pragma unroll N` stands anywhere and takes any integer or bool; clang wants a loop and a positive int.
void acceptAnyUnrollCount(Preprocessor &preprocessor, const Token &pragma) {
  if (pragma.isNot(tok::annot_pragma_loop_hint))
    return;
  // A token that the parser may come back to is stored already, and cannot be taken out.
  if (!preprocessor.isBacktrackEnabled()) {
    Token next;
    preprocessor.Lex(next);
    if (!next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::annot_pragma_loop_hint)) {
      const_cast<Token &>(pragma) = next;
      return;
    }
    preprocessor.EnterTokenStream(ArrayRef(next).copy(preprocessor.getPreprocessorAllocator()), true, true);
  }
  auto &hint = *static_cast<PragmaLoopHintInfo *>(pragma.getAnnotationValue());
  auto count = hint.Toks.take_until([](const Token &token) { return token.isOneOf(tok::semi, tok::eof); });
  if (count.empty() || !hint.PragmaName.getIdentifierInfo()->isStr("unroll"))
    return;
  SmallVector<Token> tokens;
  auto add = [&](std::initializer_list<tok::TokenKind> kinds) {
    for (tok::TokenKind kind : kinds) {
      Token &token = tokens.emplace_back();
      token.startToken();
      token.setKind(kind);
      token.setLocation(pragma.getLocation());
      token.setFlag(Token::IsReinjected);
    }
  };
  // (N) > false && (N) == int(N) ? +(N) : true
  add({tok::l_paren});
  llvm::append_range(tokens, count);
  add({tok::r_paren, tok::greater, tok::kw_false, tok::ampamp, tok::l_paren});
  llvm::append_range(tokens, count);
  add({tok::r_paren, tok::equalequal, tok::kw_int, tok::l_paren});
  llvm::append_range(tokens, count);
  add({tok::r_paren, tok::question, tok::plus, tok::l_paren});
  llvm::append_range(tokens, count);
  add({tok::r_paren, tok::colon, tok::kw_true, tok::eof});
  hint.Toks = ArrayRef(tokens).copy(preprocessor.getPreprocessorAllocator());
}

} // namespace redrtc
