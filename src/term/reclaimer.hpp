#pragma once

#include <atomic>

#include "term/term.hpp"

namespace tenet {

// Frees terms and whatever only they held, in constant space: a dead object waits in a list that is
// threaded through the object itself. Giving a term up calls no function, which suits the VM.
class Reclaimer {
 public:
  // Takes over the reference of `term`, which must not be used or destroyed afterwards.
  [[gnu::always_inline]] void take(const Term& term) {
    if (!term.is_counted()) return;
    const std::int32_t count = term.references();
    if (count > 1) {
      term.object()->references = count - 1;
    } else if (count == 1) {
      new (term.object()) std::uint64_t(std::exchange(waiting_, term.bits_));
    } else if (count < 0 && is_last_of_shared(*term.object())) [[unlikely]] {
      new (link_in(term)) std::uint64_t(std::exchange(waiting_, term.bits_));
    }
  }

  [[gnu::always_inline]] void free_the_dead() {
    if (waiting_ != Term::none_bits) free(std::exchange(waiting_, Term::none_bits));
  }

 private:
  friend class Term;

  // Gives up the reference unless it is.
  [[gnu::always_inline]] static bool is_last_of_shared(Object& object) {
    const std::atomic_ref references(object.references);
    for (std::int32_t count = references.load(std::memory_order_acquire); count < -1;)
      if (references.compare_exchange_weak(count, count + 1, std::memory_order_acq_rel))
        return false;
    return true;
  }

  // The symbol table may yet hand a symbol out again, so its header must stay.
  [[gnu::always_inline]] static std::uint64_t* link_in(const Term& dead) {
    return reinterpret_cast<std::uint64_t*>(
        dead.is_symbol() ? static_cast<Symbol*>(dead.object()) + 1 : dead.object());
  }

  static void free(std::uint64_t first);
  void destroy(const Term& dead);
  static std::uint64_t destroy(Collection& collection, Reclaimer reclaimer);

  std::uint64_t waiting_ = Term::none_bits;
};

}  // namespace tenet
