#include "replay/scales.hpp"

#include "mind/footprint.hpp"

namespace tenet::replay {
namespace {

// A smaller table is sooner weighed again than looked up.
constexpr std::uint32_t min_rows_noted = 64;

// Of a crowd, only so many agents are weighed, and those that have allocated more than this.
constexpr std::size_t sample_size = 1000;
constexpr std::int64_t heavy_agent_bytes = 64 << 10;

// `visit` is also told how many agents this one stands for.
void sample_agents(const AgentSystem& system,
                   const std::function<void(const Agent&, std::size_t)>& visit) {
  const std::size_t stride = system.size() / sample_size + 1;
  std::size_t light = 0;
  system.for_each_in_memory([&](const Agent& agent) {
    if (agent.memory_estimate > heavy_agent_bytes) return visit(agent, 1);
    if (light++ % stride == 0) visit(agent, stride);
  });
}

// A frozen table is the program's, and shared by all its agents.
void for_each_table(const BeliefBase& beliefs, const auto& visit) {
  for (const auto& [functor, table] : beliefs.tables())
    if (!table->is_frozen) visit(*table);
}

}  // namespace

std::size_t Scales::guess(const AgentSystem& system) const {
  std::size_t bytes = 0;
  const auto add_tables = [&](const BeliefBase& beliefs, std::size_t times) {
    for_each_table(beliefs, [&](const BeliefTable& table) {
      if (!tables_.contains(&table)) bytes += table.bytes() * times;
    });
  };
  add_tables(system.shared.beliefs, 1);
  sample_agents(system, [&](const Agent& agent, std::size_t times) {
    bytes += (sizeof(Agent) + stack_footprint(agent)) * times;
    add_tables(agent.beliefs, times);
  });
  return bytes;
}

Scales::Weight Scales::add(const AgentSystem& snapshot, std::size_t copied) {
  Weight weight{sizeof(AgentSystem) + copied, {}};
  const auto add_tables = [&](const BeliefBase& beliefs, std::size_t times) {
    for_each_table(beliefs, [&](const BeliefTable& table) {
      if (table.size() < min_rows_noted) return void(weight.own += footprint(table) * times);
      weight.tables.push_back(&table);
      Held& held = tables_[&table];
      if (held.holders++ > 0) return;
      held.bytes = footprint(table) * times;
      bytes_ += held.bytes;
    });
  };
  add_tables(snapshot.shared.beliefs, 1);
  sample_agents(snapshot, [&](const Agent& agent, std::size_t times) {
    weight.own += terms_in_use(agent) * times;
    add_tables(agent.beliefs, times);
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
