#include "syntax/plain_data.hpp"

#include "syntax/lexer.hpp"
#include "syntax/limits.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

using syntax::Kind;

class DataReader {
 public:
  explicit DataReader(std::string_view text) : text_(text), lexer_(text), token_(lexer_.next()) {}

  Term run() { return value(0) && token_.kind == Kind::End ? terms_.pop() : Term(); }

 private:
  // Deeper text goes to the parser, which knows the limit.
  static constexpr int max_depth = 32;

  bool accept(Kind kind) { return token_.kind == kind && (token_ = lexer_.next(), true); }

  // These push what they read.
  bool value(int depth) {
    const bool is_negative = accept(Kind::Minus);
    const std::string_view spelling(text_.data() + token_.begin, token_.end - token_.begin);
    if (accept(Kind::Number)) {
      const double number = syntax::number_value(spelling);
      terms_.push(Term::number(is_negative ? -number : number));
      return true;
    }
    if (is_negative || depth == max_depth) return false;
    if (accept(Kind::Name))
      return spelling[0] != '\'' && spelling != "this_ns" && literal(spelling, depth);
    if (accept(Kind::OpenBracket)) return list(depth);
    if (!accept(Kind::String)) return false;
    std::string buffer;
    terms_.push(Term::string(syntax::unquote(spelling, buffer)));
    return true;
  }

  bool values_up_to(Kind closing, int depth) {
    do {
      if (!value(depth + 1)) return false;
    } while (accept(Kind::Comma));
    return accept(closing);
  }

  bool literal(std::string_view name, int depth) {
    const std::uint32_t first = terms_.size();
    if (accept(Kind::OpenParen) && !values_up_to(Kind::CloseParen, depth)) return false;
    replace_from(first, Term::structure(intern({name, terms_.size() - first}), terms_.from(first)));
    return true;
  }

  bool list(int depth) {
    const std::uint32_t first = terms_.size();
    if (!accept(Kind::CloseBracket) && !values_up_to(Kind::CloseBracket, depth)) return false;
    replace_from(first, make_list(terms_.from(first)));
    return true;
  }

  void replace_from(std::uint32_t first, Term whole) {
    terms_.truncate(first);
    terms_.push(std::move(whole));
  }

  std::string_view text_;
  syntax::Lexer lexer_;
  syntax::Token token_;
  Stack<Term, 32> terms_;
};

}  // namespace

Term read_plain_data(std::string_view text) {
  return text.size() <= limits::file_bytes ? DataReader(text).run() : Term();
}

}  // namespace tenet
