#include "term/hash.hpp"

#include <atomic>

#include "term/stack.hpp"

namespace tenet {
namespace {

// Threads may work out a shared term's hash at the same time, and agree on it.
std::atomic_ref<std::uint32_t> stored_hash(const Term& term) {
  return std::atomic_ref(term.object()->hash);
}

bool is_hashed(const Term& term) {
  return !term.is_counted() || stored_hash(term).load(std::memory_order_relaxed) != 0;
}

std::span<const Term> hashed_parts(const Term& term) {
  if (term.is_cons()) return term.parts();
  return term.is_structure() ? term.args() : std::span<const Term>();
}

std::uint64_t own_hash(const Term& term) {
  if (term.is_string()) return hash_text(term.text());
  return term.is_structure() ? term.symbol().hash : 0;
}

// `p[a]` unifies with `p`, so it must hash as the bare symbol does.
std::uint32_t combined_hash(const Term& term) {
  if (term.is_structure() && term.arity() == 0) return term.symbol().hash;
  std::uint64_t combined = mix_hash(0, own_hash(term));
  for (const Term& part : hashed_parts(term)) combined = mix_hash(combined, hash(part));
  return fold_hash(combined);
}

}  // namespace

std::uint32_t compute_hash(const Term& term) {
  Stack<const Term*, 16> pending;
  const Term* current = &term;
  while (true) {
    const auto parts = hashed_parts(*current);
    const auto unhashed = std::ranges::find_if_not(parts, is_hashed);
    if (unhashed != parts.end()) {
      pending.push(std::exchange(current, &*unhashed));
      continue;
    }
    const std::uint32_t combined = combined_hash(*current);
    stored_hash(*current).store(combined, std::memory_order_relaxed);
    if (pending.empty()) return combined;
    current = pending.pop();
  }
}

}  // namespace tenet
