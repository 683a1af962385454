#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tenet::syntax {

enum class Kind : std::uint8_t {
  End,
  Name,        // abc, 'any text'
  DottedName,  // .print, math.abs
  Backquoted,
  Variable,
  Number,  // 1.5, 30s
  String,
  // Reserved words.
  Not,
  Div,
  Mod,
  If,
  Elif,
  Else,
  For,
  While,
  // Punctuation.
  OpenParen,
  CloseParen,
  OpenBracket,
  CloseBracket,
  OpenBrace,
  CloseBrace,
  Comma,
  Semicolon,
  Dot,
  Colon,
  DoubleColon,
  Neck,           // :-
  Arrow,          // <-
  GoalCondition,  // <:
  At,
  Hash,
  Tilde,
  Caret,
  Bang,
  DoubleBang,
  Question,
  Plus,
  Minus,
  Star,
  DoubleStar,
  Slash,
  Ampersand,
  Bar,
  ForkAnd,  // |&|
  ForkOr,   // |||
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Equal,
  NotEqual,
  Unify,
  Decompose,
  // Faults, which are reported when a parser meets them.
  StrayCharacter,
  InvalidUtf8,
  UnclosedQuote,
  UnclosedComment,
};

struct Token {
  Kind kind = Kind::End;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

class Lexer {
 public:
  explicit Lexer(std::string_view text, std::uint32_t position = 0)
      : text_(text), position_(position) {}

  Token next();
  // As `next`, except that a class name, a path or a number is one `Name`.
  Token next_in_project();

 private:
  char peek(std::uint32_t ahead = 0) const {
    return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
  }
  bool accept(std::string_view expected);
  void skip_blanks();
  template <class Test>
  void skip_while(Test test);
  // Whatever is no word, number or token of one character, comments included.
  Token next_rare();
  Kind scan();
  Kind rest_of_name(std::uint32_t begin);
  Kind number();
  Kind quoted(Kind kind);
  Kind punctuation();

  std::string_view text_;
  std::uint32_t position_;
};

// A duration is in milliseconds.
double number_value(std::string_view spelling);
// The text of a string or a backquoted name. It may live in `buffer`.
std::string_view unquote(std::string_view spelling, std::string& buffer);
// The name that a `Name`, `DottedName` or `Backquoted` spells. It may live in `buffer`.
std::string_view name_value(std::string_view spelling, std::string& buffer);

}  // namespace tenet::syntax
