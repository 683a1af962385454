#pragma once

#include <bit>

#include "term/memory.hpp"
#include "term/term.hpp"

namespace tenet {

// A map from symbols that iterates in the order of insertion, so that nothing a program sees
// depends on an address. A lookup does not touch the symbol itself.
//
// Up to `max_unindexed` entries are searched in order, which takes less memory.
template <class T, std::size_t max_unindexed = 4>
class SymbolMap {
 public:
  struct Entry {
    Term key;
    T value;
  };
  static_assert(alignof(T) <= alignof(Term));

  [[gnu::always_inline]] const T* find(const Term& key) const {
    if (slots_.empty()) {
      for (const Entry& entry : entries_)
        if (entry.key.identical(key)) return &entry.value;
      return nullptr;
    }
    for (const Slot* slot = &slots_[home(key)];; ++slot) {
      if (slot->key == key.bits()) [[likely]]
        return reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(entries_.data()) +
                                          slot->offset);
      if (slot->key == 0) return nullptr;
    }
  }
  T* find(const Term& key) { return const_cast<T*>(std::as_const(*this).find(key)); }

  T& operator[](const Term& key) {
    if (T* found = find(key)) return *found;
    entries_.push_back({key, T()});
    entries_.size() * 3 > slots_.size() ? reindex() : index(entries_.size() - 1);
    return entries_.back().value;
  }

  template <class Predicate>
  void erase_if(Predicate unwanted) {
    std::erase_if(entries_, unwanted);
    reindex();
  }

  std::size_t size() const { return entries_.size(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::size_t offset = 0;  // Of the value, in bytes, which spares a multiplication.
  };

  std::size_t home(const Term& key) const { return key.bits() * 0x9E3779B97F4A7C15 >> shift_; }

  void index(std::size_t entry) {
    std::size_t i = home(entries_[entry].key);
    while (slots_[i].key != 0) ++i;
    slots_[i] = {entries_[entry].key.bits(), entry * sizeof(Entry) + sizeof(Term)};
  }

  void reindex() {
    if (entries_.size() <= max_unindexed) return slots_.clear();
    // A probe never wraps round: there is room after the last home for every entry to overflow.
    const std::size_t homes = std::bit_ceil(entries_.size() * 2 + 2);
    slots_.assign(homes + homes / 2 + 1, {});
    shift_ = 64 - std::countr_zero(homes);
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) index(entry);
  }

  Vector<Entry> entries_;
  Vector<Slot> slots_;
  int shift_ = 0;
};

}  // namespace tenet
