#include "mind/belief_base.hpp"

namespace tenet {

BeliefTable& BeliefBase::make_own(const Term& functor) {
  // A new entry must not be left without its table.
  const memory::Ceiling lifted(memory::unlimited);
  Contents& contents = unshared(contents_);
  std::shared_ptr<BeliefTable>& table = contents.tables[functor];
  if (!table) table = make<BeliefTable>(functor);
  contents.has_many_tables = contents.tables.size() > contents.tables_after_sweep * 2 + 256;
  return unshared(table);
}

void BeliefBase::freeze() {
  // Other threads may be reading what is frozen already.
  if (contents_->is_frozen) return;
  contents_->is_frozen = true;
  for (const auto& [functor, table] : contents_->tables)
    if (!table->is_frozen) table->is_frozen = true;
}

void BeliefBase::share_if_alike(BeliefBase& other) {
  const auto are_alike = [](const Tables::Entry& a, const Tables::Entry& b) {
    return a.key.identical(b.key) && (a.value == b.value || a.value->can_stand_for(*b.value));
  };
  if (contents_ == other.contents_ || !std::ranges::equal(tables(), other.tables(), are_alike))
    return;
  other.freeze();
  contents_ = other.contents_;
}

void BeliefBase::sweep_empty_tables(std::span<const std::uint64_t> scanned) {
  Contents& contents = unshared(contents_);
  contents.tables.erase_if([&](const Tables::Entry& entry) {
    const BeliefTable& table = *entry.value;
    // A store has yet to be told of the rows that it had.
    const bool is_awaited = table.changes && std::ranges::count(table.changes->orders, 0) <
                                                 std::ssize(table.changes->orders);
    return table.size() == 0 && !is_awaited &&
           !std::ranges::binary_search(scanned, entry.key.bits());
  });
  contents.tables_after_sweep = static_cast<std::uint32_t>(contents.tables.size());
  contents.has_many_tables = false;
}

}  // namespace tenet
