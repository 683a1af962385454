#include "replay/replay.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "replay/comparison.hpp"
#include "runtime/runtime.hpp"
#include "runtime/values.hpp"
#include "why/writer.hpp"

namespace tenet::cli {

int replay_recording(const ReplayOptions& replaying, const RunOptions& options) {
  if (!replaying.edited.empty()) {
    const replay::Comparison comparison = replay::compare(replaying.recording, replaying.edited);
    fmt::print("{}", comparison.account);
    return comparison.differs ? 1 : 0;
  }
  require_distinct({{"the recording", replaying.recording}, {"the trace", options.trace}});
  replay::Replay replay(replaying.recording);
  World& world = replay.world();
  if (replay.setup().logs_actions)
    replay.on_action = [](const ActionRequest& request) {
      log_action(request.agent.name(), to_literal(request.action));
    };
  std::optional<why::TraceWriter> writer;
  if (options.trace) {
    writer.emplace(*options.trace, false);
    world.on_trace([&writer](const Transition& transition) { writer->write(transition); });
  }
  if (options.prepare) {
    replay.prepare_for_time_machine();
    options.prepare(world);
  }
  catch_signals(world);

  const std::optional<replay::End> end = replay.run();
  std::fflush(stdout);
  if (writer) writer->close();
  if (runtime_of(world).is_interrupted()) return status_after_interrupt();
  if (!end) {
    fmt::print(stderr, "note: the recording is cut short here, after {} steps\n",
               runtime_of(world).system.steps_taken());
  } else if (end->was_idle) {
    for (const Diagnostic& diagnostic : world.blocked()) fmt::print(stderr, "{}", diagnostic.text);
  }
  if (options.drive && options.drive(world) == Ending::Interrupted) return status_after_interrupt();
  return end ? static_cast<int>(end->status) : 0;
}

}  // namespace tenet::cli
