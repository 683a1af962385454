// The words, lists and terms that a `.jcm` file is made of. A rule that cannot go on reports why
// and throws `SyntaxError`.
#pragma once

#include <functional>

#include "society/organisation.hpp"
#include "syntax/clause.hpp"
#include "syntax/lexer.hpp"

namespace tenet::society {

class JcmTokens {
 public:
  using Kind = syntax::Kind;

  JcmTokens(std::shared_ptr<const SourceFile> file, syntax::Reporter& reporter);

  bool at(Kind kind) const { return token_.kind == kind; }
  bool at_word(std::string_view text) const { return at(Kind::Name) && spelling() == text; }
  // `name:`
  bool at_parameter() const { return at(Kind::Name) && next_.kind == Kind::Colon; }
  bool accept(Kind kind) { return at(kind) && (advance(), true); }
  bool accept_word(std::string_view text) {
    return !at_parameter() && at_word(text) && (advance(), true);
  }
  void expect(Kind kind, std::string_view what);
  [[noreturn]] void fail(const Span& place, std::string message, std::string help = {});
  [[noreturn]] void fail_expecting(std::string_view what, std::string help = {});

  Mention word(std::string_view what);
  // A word with no dot or slash in it.
  Mention name(std::string_view what);
  Mention word_or_string(std::string_view what);
  // JaCaMo skips blanks inside one, so a project with such a slip runs there.
  Mention file_name();
  // The `*` that stands for every agent.
  Mention star();
  // The name before the colon.
  Mention parameter();
  // A belief or a goal.
  Clause literal(std::string_view what);
  // The list of what is in parentheses, if there are any.
  Term arguments();
  // A word or a string, with anything in parentheses after it.
  Mention call(std::string_view what);

  // Calls `item` for each of one or more values, which commas or line ends separate.
  void values(const std::function<void()>& item);
  // Calls `entry` for each of what stands between braces, if there are any.
  void block(const std::function<void()>& entry);

 private:
  std::string_view spelling() const;
  Span span() const { return {file_, token_.begin, token_.end}; }
  void advance();
  bool at_value() const;
  void skip_brackets(Kind opening);
  Clause term_since(std::uint32_t begin);

  std::shared_ptr<const SourceFile> file_;
  syntax::Reporter& reporter_;
  syntax::Lexer lexer_;
  syntax::Token token_;
  syntax::Token next_;
  std::uint32_t previous_end_ = 0;
  int depth_ = 0;
};

}  // namespace tenet::society
