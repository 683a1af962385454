#include "builtins/text.hpp"

#include <utf8.h>

#include "builtins/regex.hpp"

namespace tenet::builtins {
namespace {

// PCRE2 knows one other case for each letter, and for these it is not the capital.
constexpr std::pair<std::string_view, std::string_view> irregular_capitals[] = {
    {"ß", "SS"}, {"ı", "I"}, {"ſ", "S"}, {"µ", "Μ"}, {"μ", "Μ"}, {"ι", "Ι"}, {"ς", "Σ"}};

// A string that `edit` has changed in place, before anything else could see it.
template <class Edit>
Term edited_string(std::string_view text, Edit edit) {
  Term string = Term::string(text);
  edit(std::span(const_cast<char*>(string.text().data()), text.size()));
  return string;
}

Term flip_ascii_case(std::string_view text, char first, char last) {
  return edited_string(text, [=](std::span<char> bytes) {
    for (char& byte : bytes) byte ^= byte >= first && byte <= last ? 'a' ^ 'A' : 0;
  });
}

bool has_other_letters(std::string_view text) {
  return !is_ascii(text) && utf8::is_valid(text.begin(), text.end());
}

}  // namespace

Term reverse_characters(std::string_view text) {
  if (is_ascii(text)) return edited_string(text, std::ranges::reverse);
  std::string result;
  result.reserve(text.size());
  for (std::size_t offset = text.size(); offset > 0;) {
    offset = previous_character(text, offset);
    result += character_at(text, offset);
  }
  return Term::string(result);
}

Term to_lower_case(std::string_view text) {
  if (!has_other_letters(text)) return flip_ascii_case(text, 'A', 'Z');
  // Sigma has a form of its own at the end of a word, and a dotted I keeps its dot.
  const Term prepared = replace_all(R"((?<=\p{L})Σ(?!\p{L}))", text, "ς");
  return Term::string(
      fold_letters(replace_all("İ", prepared.text(), "i\u0307").text(), LetterCase::Lower));
}

Term to_upper_case(std::string_view text) {
  if (!has_other_letters(text)) return flip_ascii_case(text, 'a', 'z');
  Term prepared = Term::string(text);
  for (const auto& [small, capital] : irregular_capitals)
    prepared = replace_all(small, prepared.text(), capital);
  return Term::string(fold_letters(prepared.text(), LetterCase::Upper));
}

}  // namespace tenet::builtins
