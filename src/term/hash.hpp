#pragma once

#include <cstdint>
#include <string_view>

#include "term/term.hpp"

namespace tenet {

inline std::uint64_t mix_hash(std::uint64_t seed, std::uint64_t value) {
  const auto product =
      __extension__ static_cast<unsigned __int128>(seed ^ value ^ 0x2D358DCCAA6C78A5) *
      0x9E3779B97F4A7C15;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

// Never zero, which marks a hash that has not been computed.
inline std::uint32_t fold_hash(std::uint64_t hash) {
  return static_cast<std::uint32_t>(hash >> 32) | 0x8000'0000;
}

inline std::uint64_t hash_text(std::string_view text) {
  return std::hash<std::string_view>()(text);
}

std::uint32_t compute_hash(const Term& term);

inline constexpr std::uint64_t unknown_hash = 0;

[[gnu::always_inline]] inline std::uint64_t known_hash(const Term& term) {
  if (term.is_number()) return ~Term::number(term.number() + 0.0).bits();  // Makes -0 into 0.
  if (term.tag() < Term::Tag::PermanentSymbol) return term.bits();
  return __atomic_load_n(&term.object()->hash, __ATOMIC_RELAXED);
}

// Closed terms that unify hash alike: annotations do not count, nor what a collection holds.
[[gnu::always_inline]] inline std::uint64_t hash(const Term& term) {
  const std::uint64_t known = known_hash(term);
  return known != unknown_hash ? known : compute_hash(term);
}

}  // namespace tenet
