#include <fmt/format.h>

#include <atomic>
#include <csignal>

#include "cli/approvals.hpp"
#include "cli/commands.hpp"
#include "connect/config.hpp"
#include "profile/profiler.hpp"
#include "runtime/disk.hpp"
#include "runtime/sources.hpp"
#include "why/writer.hpp"

namespace tenet::cli {
namespace {

// With a store, for the actions in flight when the run is cut short. They would otherwise end in
// `outcome_unknown`.
constexpr std::chrono::seconds grace{2};

std::atomic<World*> running_world;
volatile std::sig_atomic_t caught_signal = 0;

// A second signal finds the default handler, and ends the process at once.
extern "C" void interrupt_world(int number) {
  caught_signal = number;
  std::signal(number, SIG_DFL);
  running_world.load()
      ->interrupt();  // NOLINT(bugprone-signal-handler): it only sets an atomic flag.
}

void log_action(World& world, const Action& action) {
  fmt::print("[environment] {} does {}\n", action.agent, action.text());
  world.finish(action);
}

// The store is opened before the world reads these files, which is when their problems are told.
connect::StoreSettings store_settings(const Launch& launch) {
  Problems later;
  const Disk disk;
  const std::filesystem::path folder = read_sources(launch.paths, disk, later).folder;
  return connect::read_config(launch.options.config, folder, disk, later).store;
}

Launch with_state(Launch launch, const RunOptions& options) {
  if (!options.state) return launch;
  // A mistake in the program must not cost the old state its place.
  if (options.is_fresh)
    start_world(launch,
                [](World& world) { world.on_diagnostic([](const Diagnostic& /*later*/) {}); });
  StateOptions& state = launch.options.state.emplace(
      StateOptions{.location = *options.state, .is_fresh = options.is_fresh});
  const connect::StoreSettings settings = store_settings(launch);
  state.syncs = settings.syncs.value_or(state.syncs);
  if (const auto seconds = settings.unload_after_seconds)
    state.unload_after = std::chrono::microseconds(std::llround(*seconds * 1e6));
  if (settings.trace_entries) state.trace_entries = std::llround(*settings.trace_entries);
  state.traces_all = settings.traces_all;
  // A limit on the size of files is then a write that fails.
  std::signal(SIGXFSZ, SIG_IGN);
  return launch;
}

}  // namespace

World start_world(const Launch& launch, const std::function<void(World&)>& prepare) {
  World world(launch.options);
  if (prepare) prepare(world);
  if (launch.logs_actions) world.on_action(log_action);
  if (!launch.paths.empty()) world.load(launch.paths);
  return world;
}

int run(const Launch& launch, const RunOptions& options) {
  std::optional<why::TraceWriter> writer;
  std::optional<profile::Profiler> profiler;
  const auto prepare = [&](World& world) {
    if (options.prepare) options.prepare(world);
    if (options.profiles) profiler.emplace(world);
    if (!options.trace) return;
    writer.emplace(*options.trace, !launch.options.virtual_clock);
    world.on_trace([&writer](const Transition& transition) { writer->write(transition); });
  };
  // Never freed: the process is about to end, and taking a million agents apart only costs time.
  running_world = new World(start_world(with_state(launch, options), prepare));
  World& world = *running_world;
#ifdef TENET_SANITIZE
  // The leak checker cannot follow the pointers inside terms.
  const std::unique_ptr<World> freed(&world);
#endif
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, interrupt_world);

  const TerminalApprovals approvals(runtime_of(world));
  const Ending ending = options.drive ? options.drive(world) : world.run(options.until);
  const std::vector<Diagnostic> blocked =
      ending == Ending::Idle ? world.blocked() : std::vector<Diagnostic>();
  world.close(grace);
  if (writer) writer->close();
  if (profiler) fmt::print(stderr, "{}", profiler->report());
  if (ending == Ending::Interrupted) return caught_signal != 0 ? 128 + caught_signal : 0;
  for (const Diagnostic& diagnostic : blocked) fmt::print(stderr, "{}", diagnostic.text);
  if (world.exit_status() != 0 && world.has_drawn_random_numbers() && !launch.options.seed &&
      !launch.options.virtual_clock)
    fmt::print(stderr, "note: --seed {} draws the same random numbers again\n", world.seed());
  return world.exit_status();
}

}  // namespace tenet::cli
