// Strings are UTF-8, and programs count them in characters. A character is a byte and the
// continuation bytes after it, so malformed text is still safe to count and cut.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <string_view>

#include "term/term.hpp"

namespace tenet::builtins {

inline constexpr std::size_t nowhere = std::string_view::npos;

inline bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

inline bool is_ascii(std::string_view text) {
  // Eight bytes at a time; the last eight overlap those before.
  const auto word_at = [&](std::size_t offset) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + offset, sizeof word);
    return word;
  };
  std::uint64_t seen = 0;
  if (text.size() < 8) {
    for (const char byte : text) seen |= static_cast<unsigned char>(byte);
  } else {
    seen = word_at(text.size() - 8);
    for (std::size_t offset = 0; offset + 8 < text.size(); offset += 8) seen |= word_at(offset);
  }
  return (seen & 0x8080'8080'8080'8080) == 0;
}

inline std::size_t count_characters(std::string_view text) {
  if (is_ascii(text)) return text.size();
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

// An empty string to build a term's text in. It is the thread's own, which has room already, unless
// an outer caller is using that.
class TextBuffer {
 public:
  TextBuffer() {
    thread_local Spare spare;
    if (!std::exchange(spare.is_lent, true)) borrowed_ = &spare;
  }
  ~TextBuffer() {
    if (borrowed_ == nullptr) return;
    borrowed_->is_lent = false;
    borrowed_->text.clear();
    if (borrowed_->text.capacity() > max_spare_bytes) borrowed_->text.shrink_to_fit();
  }
  TextBuffer(const TextBuffer&) = delete;
  TextBuffer& operator=(const TextBuffer&) = delete;

  std::string& operator*() { return borrowed_ != nullptr ? borrowed_->text : own_; }

 private:
  static constexpr std::size_t max_spare_bytes = 1 << 16;

  struct Spare {
    std::string text;
    bool is_lent = false;
  };

  Spare* borrowed_ = nullptr;
  std::string own_;
};

Term reverse_characters(std::string_view text);

// By Unicode's rules for no particular language, whatever the locale of the process.
Term to_lower_case(std::string_view text);
Term to_upper_case(std::string_view text);

}  // namespace tenet::builtins
