#include "json/data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "syntax/lexer.hpp"
#include "syntax/parse.hpp"
#include "syntax/plain_data.hpp"
#include "term/list.hpp"

namespace tenet::json {
namespace {

bool would_be_rounded(std::string_view number) {
  std::uint64_t integer = UINT64_MAX;  // It stays so if the digits are too many.
  return std::from_chars(number.begin(), number.end(), integer).ptr == number.end() &&
         integer > std::uint64_t{1} << 53;
}

// The parser folds constants, so what it returns cannot tell `1 + 2` from `3`.
void check_tokens(std::string_view text) {
  using enum syntax::Kind;
  syntax::Lexer lexer(text);
  bool expects_value = true;
  for (syntax::Token token = lexer.next(); token.kind != End; token = lexer.next()) {
    const std::string_view spelling = text.substr(token.begin, token.end - token.begin);
    const auto refuse = [&](std::string_view why) {
      throw Misfit(fmt::format("'{}' at byte {} {}", printable(excerpt(spelling, 40)),
                               token.begin + 1, why));
    };
    const auto is_any = [&](auto... kinds) { return ((token.kind == kinds) || ...); };
    const bool opens = expects_value && is_any(Minus, Tilde, OpenBracket);
    if (token.kind == Number && would_be_rounded(spelling))
      refuse("is an integer beyond 2^53, and would be rounded");
    if (!opens && token.kind < StrayCharacter &&
        !is_any(Name, Backquoted, Number, String, OpenParen, CloseParen, CloseBracket, Comma))
      refuse("is not data: variables, expressions, dotted names, annotations and code are refused");
    expects_value = opens || is_any(OpenParen, Comma);
  }
}

// It recurses no deeper than the parser did.
bool is_data(const Term& term) {
  if (term.is_open()) return false;
  if (term.is_list()) return std::ranges::all_of(elements(term), is_data);
  return !term.has_functor() ||
         (term.is_literal() && !term.is_qualified() && std::ranges::all_of(term.args(), is_data));
}

}  // namespace

Term read_data(std::string_view text) {
  check_tokens(text);
  if (Term plain = read_plain_data(text)) return plain;
  Problems problems;
  const std::optional<Clause> clause = parse_term(text, "the term", problems);
  if (!clause)
    throw Misfit(
        fmt::format("{}, at byte {}", problems.front().message, problems.front().span.begin + 1));
  if (!is_data(clause->term)) throw Misfit("the term holds an expression or code, and is not data");
  return clause->term;
}

}  // namespace tenet::json
