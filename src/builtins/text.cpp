#include "builtins/text.hpp"

#include <utf8.h>

#include "builtins/regex.hpp"

namespace tenet::builtins {
namespace {

// PCRE2 knows one other case for each letter, and for these it is not the capital.
constexpr std::pair<std::string_view, std::string_view> irregular_capitals[] = {
    {"ß", "SS"}, {"ı", "I"}, {"ſ", "S"}, {"µ", "Μ"}, {"μ", "Μ"}, {"ι", "Ι"}, {"ς", "Σ"}};

std::string flip_ascii_case(std::string_view text, char first, char last) {
  std::string result(text);
  for (char& byte : result) byte ^= byte >= first && byte <= last ? 'a' ^ 'A' : 0;
  return result;
}

bool has_other_letters(std::string_view text) {
  return !is_ascii(text) && utf8::is_valid(text.begin(), text.end());
}

}  // namespace

std::string reverse_characters(std::string_view text) {
  if (is_ascii(text)) return {text.rbegin(), text.rend()};
  std::string result;
  result.reserve(text.size());
  for (std::size_t offset = text.size(); offset > 0;) {
    offset = previous_character(text, offset);
    result += character_at(text, offset);
  }
  return result;
}

std::string to_lower_case(std::string_view text) {
  if (!has_other_letters(text)) return flip_ascii_case(text, 'A', 'Z');
  // Sigma has a form of its own at the end of a word, and a dotted I keeps its dot.
  const std::string prepared = replace_all(R"((?<=\p{L})Σ(?!\p{L}))", text, "ς");
  return fold_letters(replace_all("İ", prepared, "i\u0307"), LetterCase::Lower);
}

std::string to_upper_case(std::string_view text) {
  if (!has_other_letters(text)) return flip_ascii_case(text, 'a', 'z');
  std::string prepared(text);
  for (const auto& [small, capital] : irregular_capitals)
    prepared = replace_all(small, prepared, capital);
  return fold_letters(prepared, LetterCase::Upper);
}

}  // namespace tenet::builtins
