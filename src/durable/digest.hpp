// Names for stored things, taken from their content. It is FNV-1a, and part of the stored format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tenet::durable {

using Digest = std::uint64_t;

inline Digest digest(std::string_view text, Digest so_far = 0xCBF2'9CE4'8422'2325) {
  for (const char byte : text)
    so_far = (so_far ^ static_cast<unsigned char>(byte)) * 0x100'0000'01B3;
  return so_far;
}

inline constexpr std::size_t digest_length = 16;

inline void append_hex(std::string& out, std::uint64_t value, std::size_t digits = digest_length) {
  while (digits-- > 0) out += "0123456789abcdef"[value >> digits * 4 & 15];
}

inline std::string hex(Digest value) {
  std::string text;
  append_hex(text, value);
  return text;
}

// Throws `Damage`.
std::uint64_t from_hex(std::string_view text);

}  // namespace tenet::durable
