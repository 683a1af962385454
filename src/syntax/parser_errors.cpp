// How the parser words what is wrong.
#include <fmt/core.h>
#include <utf8/core.h>

#include "syntax/parser.hpp"

namespace tenet::syntax {
namespace {

// Spellings from other languages, each with what AgentSpeak has instead.
constexpr std::pair<std::string_view, std::string_view> foreign_spellings[] = {
    {"!=", "'not equal' is written '\\=='"},
    {"<>", "'not equal' is written '\\=='"},
    {"\\=", "'not equal' is written '\\==', and 'does not unify' is 'not X = Y'"},
    {"=<", "'at most' is written '<='"},
    {"=>", "'at least' is written '>='"},
    {"&&", "'and' is written '&'"},
    {"||", "'or' is written '|'"},
    {"\\+", "negation is written 'not'"},
    {":=", "a variable is bound with '='"},
    {"->", "a plan's body follows '<-'"},
    {"%", "a comment starts with '//', and the remainder of a division is 'mod'"},
    {"#", "a comment starts with '//'"},
};

std::string stray_help(std::string_view character) {
  if (character == "\u201C" || character == "\u201D") return "a string needs straight quotes: \"";
  if (character == "\u2018" || character == "\u2019") return "a name needs straight quotes: '";
  if (character.size() == 1) return "";
  return "outside strings and comments only ASCII is allowed; a name may be put in 'quotes'";
}

std::string foreign_help(std::string_view text, std::uint32_t offset) {
  for (const auto& [spelling, help] : foreign_spellings)
    for (std::uint32_t back = 0; back < spelling.size() && back <= offset; ++back)
      if (text.substr(offset - back).starts_with(spelling)) return std::string(help);
  return "";
}

}  // namespace

bool report_fault(const Token& token, const std::shared_ptr<const SourceFile>& file,
                  Reporter& reporter) {
  const Span span{file, token.begin, token.end};
  const std::string_view text = file->text().substr(token.begin, token.end - token.begin);
  switch (token.kind) {
    case Kind::StrayCharacter: {
      std::string help = stray_help(text);
      reporter.error("syntax", span, "unexpected character " + in_quotes(text),
                     help.empty() ? foreign_help(file->text(), token.begin) : std::move(help));
      return true;
    }
    case Kind::InvalidUtf8: {
      const auto valid = utf8::find_invalid(text.begin(), text.end()) - text.begin();
      const std::uint32_t begin = token.begin + static_cast<std::uint32_t>(valid);
      reporter.error("encoding", {file, begin, begin + 1}, "this is not valid UTF-8",
                     "save the file as UTF-8");
      return true;
    }
    case Kind::UnclosedQuote:
      if (text.starts_with('"')) {
        reporter.error("syntax", span, "this string has no closing quote",
                       "a string ends on the line where it starts; write \\n for a line break");
      } else {
        reporter.error("syntax", span, "this quoted name has no closing quote");
      }
      return true;
    case Kind::UnclosedComment:
      reporter.error("syntax", {file, token.begin, token.begin + 2},
                     "this comment has no closing '*/'");
      return true;
    default:
      return false;
  }
}

std::string Parser::quote(Range range) const {
  return in_quotes(text_.substr(range.begin, range.end - range.begin));
}

std::string Parser::guess_intent() const {
  if (token_.kind >= Kind::Not && token_.kind <= Kind::While)
    return in_quotes(spelling(token_)) + " is a reserved word";
  const bool touches_previous = token_.begin == previous_end_;
  if (at(Kind::DottedName) && touches_previous && text_[token_.begin] == '.')
    return "a dot that ends a clause needs a space after it";
  if (at(Kind::Arrow) && next_.kind == Kind::Number)
    return "to compare with a negative number, write '< -'";
  return foreign_help(text_, token_.begin);
}

void Parser::fail(Range range, std::string message, std::string help) {
  reporter_.error("syntax", span(range), std::move(message), std::move(help));
  throw SyntaxError();
}

void Parser::fail_expecting(std::string_view what, std::string help) {
  if (report_fault(token_, file_, reporter_)) throw SyntaxError();
  if (at(Kind::End)) {
    fail({previous_end_, previous_end_},
         fmt::format("expected {}, but the {} ends here", what, is_fragment ? "text" : "file"));
  }
  const Range found{token_.begin, token_.end};
  fail(found, fmt::format("expected {}, found {}", what, quote(found)),
       help.empty() ? guess_intent() : std::move(help));
}

void Parser::fail_unclosed(std::uint32_t opened_at, std::string_view what) {
  if (token_.kind >= Kind::StrayCharacter ||
      file_->line_at(opened_at) == file_->line_at(token_.begin))
    fail_expecting(what);
  const Range opening{opened_at, opened_at + 1};
  fail_expecting(what, fmt::format("the {} on line {} is still open", quote(opening),
                                   file_->line_at(opened_at)));
}

void Parser::fail_limit(std::string message, std::string help) {
  reporter_.stop(span({token_.begin, token_.end}), std::move(message), std::move(help));
  throw SyntaxError();
}

void Parser::warn(std::string_view code, Range range, std::string message, std::string help) {
  reporter_.warn(code, span(range), std::move(message), std::move(help));
}

void Parser::final_dot(std::string_view what) {
  if (accept(Kind::Dot) || (is_fragment && at(Kind::End))) return;
  const Range gap{previous_end_, previous_end_};
  const std::string missing = fmt::format("missing '.' at the end of this {}", what);
  if (at(Kind::End)) {
    warn("missing-dot", gap, missing, "");
    return;
  }
  const bool clause_follows = at_plan() || at_literal() || at(Kind::Bang) || at(Kind::OpenBrace);
  if (clause_follows && indentation(token_)) fail(gap, missing);
  const std::string expected = fmt::format("'.' to end the {}", what);
  if (what != "plan" && at(Kind::Semicolon))
    fail_expecting(expected, "if this is a step, the one before it must end in ';' and not in '.'");
  if (what == "belief" && (at(Kind::Arrow) || at(Kind::Colon)))
    fail_expecting(expected, "a plan starts with a trigger such as '+!goal'; a rule has ':-'");
  if (at(Kind::Comma)) fail_expecting(expected, "conditions are joined by '&', and steps by ';'");
  fail_expecting(expected);
}

}  // namespace tenet::syntax
