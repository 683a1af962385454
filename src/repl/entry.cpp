#include "repl/entry.hpp"

#include <algorithm>
#include <vector>

#include "syntax/lexer.hpp"

namespace tenet::repl {
namespace {

using syntax::Kind;

bool is_one_of(Kind kind, std::initializer_list<Kind> kinds) {
  return std::ranges::find(kinds, kind) != kinds.end();
}

struct Outline {
  bool has_outside(std::initializer_list<Kind> wanted) const {
    return std::ranges::find_first_of(outermost, wanted) != outermost.end();
  }

  std::vector<Kind> outermost;  // The tokens that are not inside brackets of any shape.
  Kind last = Kind::End;
  int open_braces = 0;
};

Outline outline_of(std::string_view text) {
  Outline outline;
  int depth = 0;
  syntax::Lexer lexer(text);
  for (Kind kind; (kind = lexer.next().kind) != Kind::End; outline.last = kind) {
    if (is_one_of(kind, {Kind::CloseParen, Kind::CloseBracket, Kind::CloseBrace})) --depth;
    if (depth <= 0) outline.outermost.push_back(kind);
    if (is_one_of(kind, {Kind::OpenParen, Kind::OpenBracket, Kind::OpenBrace})) ++depth;
    outline.open_braces += (kind == Kind::OpenBrace ? 1 : 0) - (kind == Kind::CloseBrace ? 1 : 0);
  }
  return outline;
}

bool is_clause(const Outline& outline) {
  const std::vector<Kind>& tokens = outline.outermost;
  const bool is_goal_trigger = tokens.size() > 1 &&
                               is_one_of(tokens[0], {Kind::Plus, Kind::Minus}) &&
                               is_one_of(tokens[1], {Kind::Bang, Kind::Question});
  return is_goal_trigger || is_one_of(tokens[0], {Kind::At, Kind::Caret, Kind::OpenBrace}) ||
         outline.has_outside({Kind::Arrow, Kind::Neck, Kind::Colon, Kind::GoalCondition});
}

bool is_clause_complete(const Outline& outline, bool ends_in_blank_line) {
  // A plan that is pasted in may have blank lines between its steps.
  if (ends_in_blank_line && !is_one_of(outline.last, {Kind::Semicolon, Kind::Arrow})) return true;
  if (outline.open_braces > 0) return false;
  return outline.last == Kind::Dot ||
         (outline.last == Kind::CloseBrace &&
          (outline.outermost[0] == Kind::OpenBrace || outline.has_outside({Kind::Dot})));
}

}  // namespace

Entry classify(std::string_view text) {
  const Outline outline = outline_of(text);
  if (outline.outermost.empty()) return {Entry::Kind::Blank};
  if (outline.outermost[0] == Kind::Colon) return {Entry::Kind::Command};

  const bool ends_in_blank_line =
      text.substr(text.find_last_not_of(" \t\r\n")).find('\n') != std::string_view::npos;
  if (is_clause(outline))
    return {Entry::Kind::Clauses, is_clause_complete(outline, ends_in_blank_line)};
  const bool goes_on =
      outline.open_braces > 0 ||
      is_one_of(outline.last, {Kind::Ampersand, Kind::Bar, Kind::Comma, Kind::UnclosedComment});
  return {outline.has_outside({Kind::Semicolon}) ? Entry::Kind::Steps : Entry::Kind::Formula,
          !goes_on || ends_in_blank_line};
}

}  // namespace tenet::repl
