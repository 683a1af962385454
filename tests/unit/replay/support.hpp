#pragma once

#include <fmt/format.h>

#include "../durable/support.hpp"
#include "replay/recorder.hpp"
#include "replay/replay.hpp"
#include "replay/time_machine.hpp"
#include "term/literal.hpp"
#include "why/writer.hpp"

namespace tenet::replay {

using durable_test::Folder;
using durable_test::kept_in;
using Lines = std::vector<std::string>;

// A snapshot before every batch, or none but those that cannot be done without.
inline constexpr Budget dense{.spacing = {}};
inline constexpr Budget sparse{.spacing = std::chrono::hours(1)};

inline void listen(World& world, Lines& printed, Lines* trace = nullptr) {
  world.on_output([&printed](const Output& output) { printed.emplace_back(output.formatted); });
  world.on_diagnostic([](const Diagnostic& /*diagnostic*/) {});
  if (trace != nullptr)
    world.on_trace([trace](const Transition& entry) { trace->push_back(why::to_line(entry)); });
}

inline Lines beliefs_in(AgentSystem& system, const Term& name) {
  Lines beliefs;
  for (const auto& [functor, table] : system.find(name)->beliefs.tables())
    for (Row row = table->first(); row != no_row; row = table->next(row))
      beliefs.push_back(in_words(with_annotations(table->literal(row), Term::nil())));
  std::ranges::sort(beliefs);
  return beliefs;
}

// Lets the world take turns until the machine has stopped somewhere, or the world has ended.
inline void settle(World& world, TimeMachine& machine) {
  while (machine.state() != TimeMachine::State::Paused)
    if (world.poll().ending) return;
}

}  // namespace tenet::replay
