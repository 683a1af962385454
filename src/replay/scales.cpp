#include "replay/scales.hpp"

#include "mind/footprint.hpp"

namespace tenet::replay {
namespace {

// A smaller table is sooner weighed again than looked up.
constexpr std::uint32_t min_rows_noted = 64;

// A frozen table is the program's, and shared by all its agents.
void for_each_table(const AgentSystem& system, const auto& visit) {
  const auto visit_all = [&](const BeliefBase& beliefs) {
    for (const auto& [functor, table] : beliefs.tables())
      if (!table->is_frozen) visit(*table);
  };
  visit_all(system.shared.beliefs);
  system.for_each_in_memory([&](const Agent& agent) { visit_all(agent.beliefs); });
}

}  // namespace

std::size_t Scales::guess(const AgentSystem& system) const {
  std::size_t bytes = 0;
  system.for_each_in_memory([&](const Agent& agent) { bytes += stack_footprint(agent); });
  for_each_table(system, [&](const BeliefTable& table) {
    if (table.size() < min_rows_noted || !tables_.contains(&table)) bytes += table.bytes();
  });
  return bytes;
}

Scales::Weight Scales::add(const AgentSystem& snapshot, std::size_t copied) {
  Weight weight{sizeof(AgentSystem) + copied, {}};
  snapshot.for_each_in_memory([&](const Agent& agent) { weight.own += terms_in_use(agent); });
  for_each_table(snapshot, [&](const BeliefTable& table) {
    if (table.size() < min_rows_noted) return void(weight.own += footprint(table));
    weight.tables.push_back(&table);
    Held& held = tables_[&table];
    if (held.holders++ == 0) bytes_ += held.bytes = footprint(table);
  });
  bytes_ += weight.own;
  return weight;
}

void Scales::remove(const Weight& weight) {
  bytes_ -= weight.own;
  for (const BeliefTable* table : weight.tables) {
    const auto held = tables_.find(table);
    if (--held->second.holders > 0) continue;
    bytes_ -= held->second.bytes;
    tables_.erase(held);
  }
}

}  // namespace tenet::replay
