#include "term/reclaimer.hpp"

#include "term/collection.hpp"
#include "term/memory_batch.hpp"
#include "term/symbol_table.hpp"

namespace tenet {

[[gnu::always_inline]] inline void Reclaimer::destroy(const Term& dead) {
  if (dead.is_cons()) {
    // Straight along the list, for as long as its cells have no other owner.
    memory::Batch<Term::bytes_for_fields(2)> cells;
    for (Object* cell = dead.object(); cell != nullptr;) {
      const auto* fields = reinterpret_cast<const Term*>(cell + 1);
      take(fields[0]);
      Object* const next =
          fields[1].is_cons() && fields[1].references() == 1 ? fields[1].object() : nullptr;
      if (next == nullptr) take(fields[1]);
      cells.deallocate(std::exchange(cell, next));
    }
  } else if (dead.is_structure()) {
    const std::span fields(dead.fields(), dead.arity() + 2);
    for (const Term& field : fields) take(field);
    memory::deallocate(dead.object(), Term::bytes_for_fields(fields.size()));
  } else if (dead.is_string()) {
    memory::deallocate(dead.object(), sizeof(StringObject) + dead.text().size());
  } else if (dead.is_symbol()) {
    release_symbol(static_cast<Symbol*>(dead.object()));
  } else {
    waiting_ = destroy(dead.collection(), *this);
  }
}

// On a copy, so that the usual cases can keep their list in a register.
[[gnu::noinline]] std::uint64_t Reclaimer::destroy(Collection& collection, Reclaimer reclaimer) {
  collection.drain([&](Term& member) {
    reclaimer.take(member);
    member.bits_ = Term::none_bits;
  });
  collection.~Collection();
  memory::deallocate(&collection, sizeof(Collection));
  return reclaimer.waiting_;
}

void Reclaimer::free(std::uint64_t first) {
  Reclaimer reclaimer;
  reclaimer.waiting_ = first;
  do {
    Term dead(reclaimer.waiting_);
    reclaimer.waiting_ = *link_in(dead);
    reclaimer.destroy(dead);
    dead.bits_ = Term::none_bits;
  } while (reclaimer.waiting_ != Term::none_bits);
}

// Every world in the process shares the symbols, so they are always in company.
void Term::retain_shared(std::uint64_t bits) {
  Term term(bits);
  std::int32_t& count = term.object()->references;
  if (memory::heap.has_company || term.is_symbol()) {
    std::atomic_ref(count).fetch_sub(1, std::memory_order_relaxed);
  } else {
    --count;
  }
  term.bits_ = none_bits;
}

void Term::release_slowly(std::uint64_t bits) {
  Term term(bits);
  Reclaimer reclaimer;
  if (term.references() < -1 && !memory::heap.has_company && !term.is_symbol()) {
    ++term.object()->references;
  } else {
    reclaimer.take(term);
  }
  term.bits_ = none_bits;
  reclaimer.free_the_dead();
}

}  // namespace tenet
