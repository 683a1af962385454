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
    const auto* table = std::as_const(*tables_).find(functor);
    return table != nullptr ? table->get() : nullptr;
  }

  // Rows keep their numbers, but pointers from `find` go stale.
  BeliefTable& edit(const Term& functor) {
    std::shared_ptr<BeliefTable>& table = unshared(tables_)[functor];
    if (!table) table = make<BeliefTable>(functor);
    return unshared(table);
  }

  const Tables& tables() const { return *tables_; }

  // A program that keeps inventing predicates would leave a table behind for each. No scan may be
  // paused during this.
  bool has_many_tables() const { return tables_->size() > tables_after_sweep_ * 2 + 256; }
  void sweep_empty_tables() {
    unshared(tables_).erase_if([](const Tables::Entry& entry) { return entry.value->size() == 0; });
    tables_after_sweep_ = tables_->size();
  }

 private:
  template <class T, class... Args>
  static std::shared_ptr<T> make(Args&&... args) {
    return std::allocate_shared<T>(memory::Allocator<T>(), std::forward<Args>(args)...);
  }

  template <class T>
  static T& unshared(std::shared_ptr<T>& shared) {
    if (shared.use_count() > 1) [[unlikely]]
      shared = make<T>(*shared);
    return *shared;
  }

  std::shared_ptr<Tables> tables_ = make<Tables>();
  std::size_t tables_after_sweep_ = 0;
};

}  // namespace tenet
