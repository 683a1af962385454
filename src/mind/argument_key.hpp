// Indexes and watches both file things under the values of some arguments.
#pragma once

#include <bit>
#include <span>

#include "term/hash.hpp"
#include "term/order.hpp"

namespace tenet {

// A set of argument positions. Those from 32 on are never part of a key.
using Positions = std::uint32_t;

[[gnu::always_inline]] inline Positions closed_positions(std::span<const Term> args) {
  Positions positions = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(args.size(), 32); ++i)
    if (!args[i].is_open()) positions |= Positions{1} << i;
  return positions;
}

// Whether `key_of` has to work out a hash.
[[gnu::always_inline]] inline bool lacks_hashes(std::span<const Term> args, Positions positions) {
  for (; positions != 0; positions &= positions - 1)
    if (known_hash(args[std::countr_zero(positions)]) == unknown_hash) return true;
  return false;
}

// Never zero.
template <std::uint64_t (*hash_of)(const Term&) = hash>
[[gnu::always_inline]] inline std::uint32_t key_of(std::span<const Term> args, Positions positions,
                                                   std::uint64_t seed = 0) {
  for (; positions != 0; positions &= positions - 1)
    seed = mix_hash(seed, hash_of(args[std::countr_zero(positions)]));
  return fold_hash(mix_hash(seed, 0));
}

// False only if the two cannot unify, judging by their tops. Neither may be a bound variable.
[[gnu::always_inline]] inline bool may_unify(const Term& a, const Term& b) {
  if (a.identical(b)) return true;
  if (b.is_variable()) return true;
  if (a.is_number() && b.is_number()) return a.number() == b.number();
  if (a.is_variable()) return true;
  if (a.is_structure() || b.is_structure())
    return a.functor().identical(b.functor()) || a.is_deferred() || b.is_deferred();
  if (a.tag() < Term::Tag::String || a.tag() != b.tag()) return false;
  if (!a.is_string()) return true;
  const std::string_view x = a.text();
  const std::string_view y = b.text();
  return x.size() == y.size() && (x.empty() || (x.front() == y.front() && x.back() == y.back()));
}

}  // namespace tenet
