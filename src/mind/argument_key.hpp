// Indexes and watches both file things under the values of some arguments.
#pragma once

#include <bit>
#include <span>

#include "term/hash.hpp"
#include "term/order.hpp"

namespace tenet {

// A set of argument positions. Those from 32 on are never part of a key.
using Positions = std::uint32_t;

inline Positions closed_positions(std::span<const Term> args) {
  Positions positions = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(args.size(), 32); ++i)
    if (!args[i].is_open()) positions |= Positions{1} << i;
  return positions;
}

// Never zero.
inline std::uint32_t key_of(std::span<const Term> args, Positions positions,
                            std::uint64_t seed = 0) {
  for (; positions != 0; positions &= positions - 1)
    seed = mix_hash(seed, hash(args[std::countr_zero(positions)]));
  return fold_hash(mix_hash(seed, 0));
}

inline bool may_unify_slowly(const Term& a, const Term& b) {
  if (a.is_deferred() || b.is_deferred()) return true;
  return a.has_functor() ? b.has(a.functor()) : a.tag() == b.tag() && a == b;
}

// False only if the two cannot unify, judging by their tops. Neither may be a bound variable.
[[gnu::always_inline]] inline bool may_unify(const Term& a, const Term& b) {
  if (a.identical(b)) return true;
  if (a.is_number() && b.is_number()) return a.number() == b.number();
  if (a.is_variable() || b.is_variable()) return true;
  const auto is_simple = [](const Term& term) { return !term.is_counted() || term.is_cons(); };
  if (is_simple(a) && is_simple(b)) return a.is_cons() && b.is_cons();
  return may_unify_slowly(a, b);
}

}  // namespace tenet
