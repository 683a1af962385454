// Strings are UTF-8, and programs count them in characters. A character is a byte and the
// continuation bytes after it, so malformed text is still safe to count and cut.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <string_view>

namespace tenet::builtins {

inline constexpr std::size_t nowhere = std::string_view::npos;

inline bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

inline bool is_ascii(std::string_view text) {
  char seen = 0;
  for (const char byte : text) seen |= byte;  // No early exit, so that it vectorises.
  return (seen & 0x80) == 0;
}

inline std::size_t count_characters(std::string_view text) {
  if (text.empty()) return 0;
  return text.size() - std::ranges::count_if(text.substr(1), is_continuation);
}

// These two take and give byte offsets.
inline std::size_t next_character(std::string_view text, std::size_t offset) {
  do ++offset;
  while (offset < text.size() && is_continuation(text[offset]));
  return offset;
}

inline std::size_t previous_character(std::string_view text, std::size_t offset) {
  do --offset;
  while (offset > 0 && is_continuation(text[offset]));
  return offset;
}

inline std::string_view character_at(std::string_view text, std::size_t offset) {
  return text.substr(offset, next_character(text, offset) - offset);
}

// The byte at which character `index` starts. The index after the last gives the text's size, and
// any other outside the text gives `nowhere`.
inline std::size_t offset_of(std::string_view text, std::int64_t index) {
  const auto bytes = static_cast<std::size_t>(index);
  if (bytes > text.size()) return nowhere;
  if (is_ascii(text.substr(0, bytes + 1))) return bytes;
  std::size_t offset = 0;
  for (; index > 0 && offset < text.size(); --index) offset = next_character(text, offset);
  return index == 0 ? offset : nowhere;
}

// As `text.find(part, from)`, which can take quadratic time.
inline std::size_t find_text(std::string_view text, std::string_view part, std::size_t from = 0) {
  if (part.size() <= 1 || from >= text.size()) return text.find(part, from);
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found != nullptr ? static_cast<const char*>(found) - text.data() : nowhere;
}

std::string reverse_characters(std::string_view text);

// By Unicode's rules for no particular language, whatever the locale of the process.
std::string to_lower_case(std::string_view text);
std::string to_upper_case(std::string_view text);

}  // namespace tenet::builtins
