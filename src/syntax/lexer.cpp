#include "syntax/lexer.hpp"

#include <utf8/core.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <limits>

namespace tenet::syntax {
namespace {

constexpr auto word_characters = [] {
  std::array<bool, 256> table{};
  for (const char c :
       std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"))
    table[c] = true;
  return table;
}();

// The tokens that are one character whatever follows; `End` for any other character.
constexpr auto lone_tokens = [] {
  using enum Kind;
  constexpr std::pair<char, Kind> tokens[] = {
      {'(', OpenParen}, {')', CloseParen}, {'[', OpenBracket}, {']', CloseBracket},
      {'{', OpenBrace}, {'}', CloseBrace}, {',', Comma},       {';', Semicolon},
      {'@', At},        {'#', Hash},       {'~', Tilde},       {'^', Caret},
      {'?', Question},  {'+', Plus},       {'-', Minus},       {'&', Ampersand}};
  std::array<Kind, 256> table{};
  for (const auto& [c, kind] : tokens) table[c] = kind;
  return table;
}();

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_word(char c) { return word_characters[static_cast<unsigned char>(c)]; }
bool is_line_end(char c) { return c == '\n' || c == '\r'; }
bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_ascii(char c) { return (c & 0x80) == 0; }
bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

Kind word_kind(std::string_view word) {
  using enum Kind;
  switch (word.size()) {
      // clang-format off
    case 2: return word == "if" ? If : Name;
    case 3: return word == "not" ? Not : word == "div" ? Div : word == "mod" ? Mod
                 : word == "for" ? For : Name;
    case 4: return word == "elif" ? Elif : word == "else" ? Else : Name;
    case 5: return word == "while" ? While : Name;
    default: return Name;
      // clang-format on
  }
}

// Zero if `unit` is no unit of time.
double milliseconds_in(std::string_view unit) {
  static constexpr std::pair<std::string_view, double> units[] = {
      {"ms", 1}, {"s", 1e3}, {"min", 60e3}, {"h", 3600e3}, {"d", 86400e3}};
  for (const auto& [spelling, milliseconds] : units)
    if (unit == spelling) return milliseconds;
  return 0;
}

double duration_value(std::string_view spelling) {
  const std::size_t digits = spelling.find_last_of("0123456789") + 1;
  const double value =
      number_value(spelling.substr(0, digits)) * milliseconds_in(spelling.substr(digits));
  // In doubles, 1.1 * 1000 is not quite 1100.
  const double whole = std::round(value);
  const double error = 2 * std::numeric_limits<double>::epsilon() * value;
  return std::abs(value - whole) <= error ? whole : value;
}

// Decodes `\u{hex}` at the start of `text`, and returns its length; zero if it is not there.
std::size_t decode_code_point(std::string_view text, std::string& out) {
  constexpr std::string_view opening = "\\u{";
  if (!text.starts_with(opening)) return 0;
  const std::string_view digits = text.substr(opening.size(), 7);
  const char* const first = digits.data();
  const char* const limit = first + digits.size();
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(first, limit, code, 16);
  const bool is_character = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  if (error != std::errc() || end == limit || *end != '}' || !is_character) return 0;
  utf8::unchecked::append(code, std::back_inserter(out));
  return static_cast<std::size_t>(end + 1 - text.data());
}

}  // namespace

template <class Test>
[[gnu::always_inline]] inline void Lexer::skip_while(Test test) {
  const char* next = text_.data() + position_;
  const char* const end = text_.data() + text_.size();
  while (next != end && test(*next)) ++next;
  position_ = static_cast<std::uint32_t>(next - text_.data());
}

Token Lexer::next() {
  skip_while(is_blank);
  const std::uint32_t begin = position_;
  const char c = peek();
  if (const Kind kind = lone_tokens[static_cast<unsigned char>(c)]; kind != Kind::End)
    return {kind, begin, ++position_};
  if (!is_word(c)) return begin == text_.size() ? Token{Kind::End, begin, begin} : next_rare();
  if (is_digit(c)) {
    skip_while(is_digit);
    if (is_word(peek()) || peek() == '.') number();
    return {Kind::Number, begin, position_};
  }
  skip_while(is_word);
  if (!is_lower(c)) return {Kind::Variable, begin, position_};
  const Kind kind = rest_of_name(begin);
  return {kind, begin, position_};
}

[[gnu::noinline]] Token Lexer::next_rare() {
  const std::uint32_t start = position_;
  skip_blanks();
  if (position_ != start) return next();
  const Kind kind = scan();
  return {kind, start, position_};
}

Token Lexer::next_in_project() {
  skip_blanks();
  const std::uint32_t begin = position_;
  const auto continues_word = [&] {
    const char c = peek();
    if (c == '/') return peek(1) != '/' && peek(1) != '*';
    const bool follows_drive = position_ == begin + 1 && (peek(1) == '/' || peek(1) == '\\');
    return is_word(c) || !is_ascii(c) || c == '.' || c == '-' || c == '+' || c == '\\' ||
           c == '$' || (c == ':' && follows_drive);
  };
  while (continues_word()) ++position_;
  if (position_ == begin) return next();
  const bool valid = is_utf8(text_.substr(begin, position_ - begin));
  return {valid ? Kind::Name : Kind::InvalidUtf8, begin, position_};
}

[[gnu::always_inline]] inline bool Lexer::accept(std::string_view expected) {
  if (!text_.substr(position_).starts_with(expected)) return false;
  position_ += static_cast<std::uint32_t>(expected.size());
  return true;
}

// Stops at a comment that has no end.
void Lexer::skip_blanks() {
  while (true) {
    skip_while(is_blank);
    // Code that is copied from a web page has no-break spaces.
    if (peek() == '\xC2' && peek(1) == '\xA0') {
      position_ += 2;
      continue;
    }
    if (peek() != '/') return;
    if (peek(1) == '/') {
      skip_while([](char c) { return !is_line_end(c); });
      continue;
    }
    const std::size_t end = peek(1) == '*' ? text_.find("*/", position_ + 2) : std::string::npos;
    if (end == std::string::npos) return;
    position_ = static_cast<std::uint32_t>(end + 2);
  }
}

Kind Lexer::scan() {
  if (position_ == text_.size()) return Kind::End;
  const char c = peek();
  if (c == '.' && is_digit(peek(1))) return number();
  if (c == '.' && is_word(peek(1))) return rest_of_name(position_);
  if (c == '"') return quoted(Kind::String);
  if (c == '\'') return quoted(Kind::Name);
  if (c == '`') return quoted(Kind::Backquoted);
  if (is_ascii(c)) return punctuation();
  const std::uint32_t begin = position_++;
  while ((peek() & 0xC0) == 0x80) ++position_;
  return is_utf8(text_.substr(begin, position_ - begin)) ? Kind::StrayCharacter : Kind::InvalidUtf8;
}

// A name that goes on after a dot is dotted.
[[gnu::always_inline]] inline Kind Lexer::rest_of_name(std::uint32_t begin) {
  const std::uint32_t word_end = position_;
  while (peek() == '.' && is_word(peek(1))) {
    ++position_;
    skip_while(is_word);
  }
  return position_ > word_end ? Kind::DottedName : word_kind({&text_[begin], word_end - begin});
}

Kind Lexer::number() {
  skip_while(is_digit);
  if (peek() == '.' && is_digit(peek(1))) {
    ++position_;
    skip_while(is_digit);
  }
  const std::uint32_t first_digit = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
  if ((peek() == 'e' || peek() == 'E') && is_digit(peek(first_digit))) {
    position_ += first_digit;
    skip_while(is_digit);
  }
  if (is_lower(peek())) {
    std::uint32_t length = 1;
    while (is_word(peek(length))) ++length;
    if (milliseconds_in(text_.substr(position_, length)) > 0) position_ += length;
  }
  return Kind::Number;
}

// A name in single quotes has no escapes, and may run over several lines.
Kind Lexer::quoted(Kind kind) {
  const std::uint32_t begin = position_;
  const char quote = text_[position_++];
  const bool raw = quote == '\'';
  bool ascii = true;
  for (; peek() != quote; ++position_) {
    if (position_ == text_.size() || (!raw && is_line_end(peek()))) {
      // No other single quote follows, so reading on from here cannot repeat this search.
      if (raw) position_ = begin + 1;
      return Kind::UnclosedQuote;
    }
    if (!raw && peek() == '\\' && (peek(1) == quote || peek(1) == '\\')) ++position_;
    ascii = ascii && is_ascii(peek());
  }
  ++position_;
  return ascii || is_utf8(text_.substr(begin, position_ - begin)) ? kind : Kind::InvalidUtf8;
}

Kind Lexer::punctuation() {
  using enum Kind;
  switch (text_[position_++]) {
      // clang-format off
    case '.': return Dot;
    case '!': return accept("!") ? DoubleBang : Bang;
    case '*': return accept("*") ? DoubleStar : Star;
    case ':': return accept(":") ? DoubleColon : accept("-") ? Neck : Colon;
    case '|': return accept("&|") ? ForkAnd : accept("||") ? ForkOr : Bar;
    case '<': return accept("-") ? Arrow : accept(":") ? GoalCondition
                   : accept("=") ? LessOrEqual : Less;
    case '>': return accept("=") ? GreaterOrEqual : Greater;
    case '=': return accept("=") ? Equal : accept("..") ? Decompose : Unify;
    case '\\': return accept("==") ? NotEqual : StrayCharacter;
    // clang-format on
    case '/':
      if (peek() != '*') return Slash;
      position_ = static_cast<std::uint32_t>(text_.size());
      return UnclosedComment;
    default:
      return StrayCharacter;
  }
}

double number_value(std::string_view spelling) {
  // Whole numbers this short are exact.
  if (spelling.size() <= 15 && std::ranges::all_of(spelling, is_digit)) {
    std::int64_t whole = 0;
    for (const char digit : spelling) whole = whole * 10 + (digit - '0');
    return static_cast<double>(whole);
  }
  if (is_lower(spelling.back())) return duration_value(spelling);
  double value = 0;
  if (std::from_chars(spelling.data(), spelling.data() + spelling.size(), value).ec == std::errc())
    return value;
  const std::size_t exponent = spelling.find_first_of("eE");
  const bool tiny = exponent != std::string::npos
                        ? spelling[exponent + 1] == '-'
                        : spelling[spelling.find_first_not_of('0')] == '.';
  return tiny ? 0 : std::numeric_limits<double>::infinity();
}

std::string_view unquote(std::string_view spelling, std::string& buffer) {
  std::string_view text = spelling.substr(1, spelling.size() - 2);
  if (text.find('\\') == std::string::npos) return text;
  buffer.clear();
  while (!text.empty()) {
    std::size_t length = 2;
    if (text.starts_with("\\n")) {
      buffer += '\n';
    } else if (text.starts_with("\\\"")) {
      buffer += '"';
    } else if (text.starts_with("\\\\") && !text.starts_with("\\\\n")) {
      // Jason decodes `\n` even after another backslash, and regular expressions rely on that.
      buffer += "\\\\";
    } else if (length = decode_code_point(text, buffer); length == 0) {
      buffer += text[length++];
    }
    text.remove_prefix(length);
  }
  return buffer;
}

std::string_view name_value(std::string_view spelling, std::string& buffer) {
  if (spelling[0] == '`') return unquote(spelling, buffer);
  if (spelling[0] != '\'' || spelling.find('\r') == std::string::npos) return spelling;
  buffer.clear();
  for (std::size_t i = 0; i < spelling.size(); ++i)
    if (spelling[i] != '\r' || spelling[i + 1] != '\n')
      buffer += spelling[i] == '\r' ? '\n' : spelling[i];
  return buffer;
}

}  // namespace tenet::syntax
