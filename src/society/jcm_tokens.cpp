#include "society/jcm_tokens.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "syntax/limits.hpp"
#include "syntax/parser.hpp"
#include "term/list.hpp"

namespace tenet::society {

JcmTokens::JcmTokens(std::shared_ptr<const SourceFile> file, syntax::Reporter& reporter)
    : file_(std::move(file)),
      reporter_(reporter),
      lexer_(file_->text()),
      token_(lexer_.next_in_project()),
      next_(lexer_.next_in_project()) {}

std::string_view JcmTokens::spelling() const {
  return file_->text().substr(token_.begin, token_.end - token_.begin);
}

void JcmTokens::advance() {
  previous_end_ = token_.end;
  token_ = std::exchange(next_, lexer_.next_in_project());
}

void JcmTokens::expect(Kind kind, std::string_view what) {
  if (!accept(kind)) fail_expecting(what);
}

void JcmTokens::fail(const Span& place, std::string message, std::string help) {
  reporter_.error("syntax", place, std::move(message), std::move(help));
  throw syntax::SyntaxError();
}

void JcmTokens::fail_expecting(std::string_view what, std::string help) {
  if (syntax::report_fault(token_, file_, reporter_)) throw syntax::SyntaxError();
  if (at(Kind::End))
    fail({file_, previous_end_, previous_end_},
         fmt::format("expected {}, but the file ends here", what));
  fail(span(), fmt::format("expected {}, found {}", what, syntax::in_quotes(spelling())),
       std::move(help));
}

Mention JcmTokens::word(std::string_view what) {
  Mention found{std::string(spelling()), span()};
  expect(Kind::Name, what);
  return found;
}

Mention JcmTokens::name(std::string_view what) {
  Mention found = word(what);
  if (found.text.find_first_of("./\\$+") != std::string::npos)
    fail(found.span, fmt::format("{} cannot be {}", syntax::in_quotes(found.text), what),
         "use letters, digits and '_'");
  return found;
}

Mention JcmTokens::word_or_string(std::string_view what) {
  if (!at(Kind::String)) return word(what);
  // Backslashes stay, since these are mostly paths.
  Mention found{std::string(spelling().substr(1, spelling().size() - 2)), span()};
  advance();
  return found;
}

Mention JcmTokens::file_name() {
  const bool is_quoted = at(Kind::String);
  Mention found = word_or_string("a file");
  const std::uint32_t first_end = previous_end_;
  while (!is_quoted && at_value() && at(Kind::Name) && span().line() == found.span.line()) {
    found.text += word("a file").text;
    found.span.end = previous_end_;
  }
  if (previous_end_ != first_end)
    reporter_.warn("project", found.span, "this is read as " + syntax::in_quotes(found.text),
                   "remove the blank, or put the name in double quotes to keep it");
  return found;
}

Mention JcmTokens::star() {
  Mention found{"*", span()};
  expect(Kind::Star, "'*'");
  return found;
}

Mention JcmTokens::parameter() {
  Mention found = word("a parameter");
  expect(Kind::Colon, "':'");
  return found;
}

void JcmTokens::skip_brackets(Kind opening) {
  if (!at(opening)) return;
  const Span first = span();
  std::size_t depth = 0;
  do {
    if (at(Kind::End)) fail(first, "this bracket is never closed");
    if (at(Kind::OpenParen) || at(Kind::OpenBracket)) ++depth;
    if (at(Kind::CloseParen) || at(Kind::CloseBracket)) --depth;
    advance();
  } while (depth > 0);
}

// Values need nothing between them, so the term's end is found first, and AgentSpeak's parser gets
// no more than that.
Clause JcmTokens::term_since(std::uint32_t begin) {
  const syntax::Module module;
  syntax::Parser parser(file_, file_->text().substr(0, previous_end_), begin, module, reporter_);
  parser.is_fragment = true;
  Clause clause = parser.finish(parser.argument());
  parser.expect(Kind::End, "',' or a new line");
  return clause;
}

Clause JcmTokens::literal(std::string_view what) {
  const std::uint32_t begin = token_.begin;
  if (at(Kind::Bang)) fail_expecting(what, "here a goal is written without '!'");
  accept(Kind::Tilde);
  word(what);
  if (accept(Kind::DoubleColon)) {
    accept(Kind::Tilde);
    word(what);
  }
  skip_brackets(Kind::OpenParen);
  skip_brackets(Kind::OpenBracket);
  Clause clause = term_since(begin);
  if (!clause.term.is_literal())
    fail({file_, begin, previous_end_}, fmt::format("this is not {}", what),
         "write a name in lower case, with any arguments in parentheses");
  return clause;
}

Term JcmTokens::arguments() {
  if (!at(Kind::OpenParen)) return Term::nil();
  const std::uint32_t begin = token_.end;
  skip_brackets(Kind::OpenParen);
  const syntax::Module module;
  syntax::Parser parser(file_, file_->text().substr(0, previous_end_ - 1), begin, module,
                        reporter_);
  parser.is_fragment = true;
  ListBuilder all;
  while (!parser.at(Kind::End)) {
    if (!all.items().empty()) parser.expect(Kind::Comma, "',' or ')'");
    const Clause argument = parser.finish(parser.argument());
    if (!argument.variables.empty())
      fail(argument.span, "an artifact's argument cannot hold a variable");
    all.add(argument.term);
  }
  return all.finish();
}

Mention JcmTokens::call(std::string_view what) {
  Mention found = word_or_string(what);
  skip_brackets(Kind::OpenParen);
  skip_brackets(Kind::OpenBracket);
  return found;
}

bool JcmTokens::at_value() const {
  constexpr std::array<std::string_view, 9> openers{"agent",        "workspace", "artifact",
                                                    "organisation", "group",     "scheme",
                                                    "institution",  "node",      "uses"};
  if (!at(Kind::Name))
    return at(Kind::String) || at(Kind::Tilde) || at(Kind::Star) || at(Kind::Bang);
  const bool opens_entry = next_.kind == Kind::Name && std::ranges::count(openers, spelling()) > 0;
  return !at_parameter() && !opens_entry &&
         (spelling() != "debug" || next_.kind == Kind::OpenParen);
}

void JcmTokens::values(const std::function<void()>& item) {
  if (at_parameter()) fail_expecting("a value");
  do {
    item();
    accept(Kind::Comma) || accept(Kind::Semicolon);
  } while (at_value());
}

void JcmTokens::block(const std::function<void()>& entry) {
  const Span opening = span();
  if (!accept(Kind::OpenBrace)) return;
  if (++depth_ > limits::directive_nesting)
    fail(opening,
         fmt::format("blocks are nested deeper than the limit of {}", limits::directive_nesting));
  while (!accept(Kind::CloseBrace)) {
    if (at(Kind::End)) fail(opening, "this '{' is never closed");
    entry();
    accept(Kind::Semicolon);
  }
  --depth_;
}

}  // namespace tenet::society
