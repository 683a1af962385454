#include "store/escapes.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace tenet::store {
namespace {

constexpr char escape = '\1';

bool is_special(char byte) { return byte == '\0' || byte == escape; }

}  // namespace

bool needs_escapes(const durable::Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr && (std::ranges::any_of(*text, is_special) || !utf8::is_valid(*text));
}

void add_escapes(durable::Value& value) {
  if (!needs_escapes(value)) return;
  const std::string text = std::exchange(std::get<std::string>(value), {});
  auto& stored = std::get<std::string>(value);
  auto invalid = utf8::find_invalid(text.begin(), text.end());
  for (auto byte = text.begin(); byte != text.end(); ++byte) {
    if (byte == invalid || is_special(*byte)) {
      stored += fmt::format("{}{:02x}", escape, static_cast<unsigned char>(*byte));
    } else {
      stored += *byte;
    }
    if (byte == invalid) invalid = utf8::find_invalid(byte + 1, text.end());
  }
}

void remove_escapes(durable::Value& value) {
  auto* text = std::get_if<std::string>(&value);
  if (text == nullptr || text->find(escape) == std::string::npos) return;
  const std::string stored = std::exchange(*text, {});
  for (std::size_t at = 0; at < stored.size(); ++at) {
    auto byte = static_cast<unsigned char>(stored[at]);
    if (byte == escape && at + 2 < stored.size()) {
      std::from_chars(&stored[at + 1], &stored[at + 3], byte, 16);
      at += 2;
    }
    *text += static_cast<char>(byte);
  }
}

}  // namespace tenet::store
