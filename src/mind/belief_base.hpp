#pragma once

#include "mind/belief_table.hpp"
#include "mind/symbol_map.hpp"

namespace tenet {

// A table for each predicate. Copies share everything until one of them changes a table, and then
// only that table is duplicated.
class BeliefBase {
 public:
  using Tables = SymbolMap<std::shared_ptr<BeliefTable>>;

  [[gnu::always_inline]] const BeliefTable* find(const Term& functor) const {
    const auto* table = tables().find(functor);
    return table != nullptr ? table->get() : nullptr;
  }

  // Rows keep their numbers, but pointers from `find` go stale.
  [[gnu::always_inline]] BeliefTable& edit(const Term& functor) {
    BeliefTable* table = find_own(functor);
    return table != nullptr ? *table : make_own(functor);
  }
  // Null unless it can be changed as it is.
  [[gnu::always_inline]] BeliefTable* find_own(const Term& functor) {
    const auto* table = tables().find(functor);
    return table != nullptr && is_own(contents_) && is_own(*table) ? table->get() : nullptr;
  }

  const Tables& tables() const { return contents_->tables; }
  void prefetch() const { __builtin_prefetch(std::to_address(tables().begin())); }

  // From now on copies may be used on any thread, and each changes only tables of its own.
  void freeze();

  // If both are small and hold the same, they become one. No scan of either may be paused.
  void share_if_alike(BeliefBase& other);

  // A program that keeps inventing predicates would leave a table behind for each.
  bool has_many_tables() const { return contents_->has_many_tables; }
  // A table with a paused scan stays. `scanned` has their functors' bits, sorted.
  void sweep_empty_tables(std::span<const std::uint64_t> scanned);

  template <class Predicate>
  void drop_tables(Predicate is_unwanted) {
    unshared(contents_).tables.erase_if([&](const auto& entry) { return is_unwanted(entry.key); });
  }

 private:
  struct Contents {
    Tables tables;
    std::uint32_t tables_after_sweep = 0;
    bool has_many_tables = false;
    bool is_frozen = false;
  };

  template <class T, class... Args>
  static std::shared_ptr<T> make(Args&&... args) {
    return std::allocate_shared<T>(memory::Allocator<T>(), std::forward<Args>(args)...);
  }
  template <class T>
  static bool is_own(const std::shared_ptr<T>& shared) {
    return !shared->is_frozen && shared.use_count() == 1;
  }
  template <class T>
  static T& unshared(std::shared_ptr<T>& shared) {
    if (!is_own(shared)) {
      const std::int64_t used = memory::heap.used;
      const bool was_frozen = shared->is_frozen;
      shared = make<T>(*shared);
      shared->is_frozen = false;
      // The agent has been charged for the original, which a snapshot keeps. That must not bring it
      // nearer its limit.
      if (!was_frozen) memory::heap.used = used;
    }
    return *shared;
  }
  BeliefTable& make_own(const Term& functor);

  std::shared_ptr<Contents> contents_ = make<Contents>();
};

}  // namespace tenet
