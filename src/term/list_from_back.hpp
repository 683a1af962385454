#pragma once

#include "term/memory_batch.hpp"
#include "term/term.hpp"

namespace tenet {

struct CellsOneByOne {
  [[gnu::always_inline]] static void* allocate() {
    return memory::allocate(Term::bytes_for_fields(2));
  }
};

// Builds a list from its last element to its first. It is faster than `Term::cons` in a loop,
// which has to find out each time what the tail is.
template <class Cells = CellsOneByOne>
class ListFromBack {
 public:
  explicit ListFromBack(Term tail = Term::nil())
      : list_(std::move(tail)), flags_(list_.flags() & inherited) {}

  // Copies an lvalue, and moves from an rvalue.
  template <class Item>
  [[gnu::always_inline]] void prepend(Item&& item) {
    auto* cell = new (cells_.allocate()) Object;
    auto* fields = reinterpret_cast<Term*>(cell + 1);
    flags_ |= item.flags() & inherited;
    new (fields + 1) Term(Term::taken_from(list_));
    new (&list_) Term(Term::adopt(Term::Tag::Cons, cell, flags_));
    new (fields) Term(std::forward<Item>(item));
  }

  Term finish() { return std::move(list_); }

 private:
  static constexpr unsigned inherited = Term::Open | Term::Mutable;

  Term list_;
  unsigned flags_;
  Cells cells_;  // Last, so that it is settled before an unfinished list is freed.
};

// Faster still, but no term may be made or freed by other means while it lives.
using ListInOneGo = ListFromBack<memory::Batch<Term::bytes_for_fields(2)>>;

}  // namespace tenet
