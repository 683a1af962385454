#include <fmt/format.h>

#include <atomic>
#include <csignal>

#include "cli/approvals.hpp"
#include "cli/commands.hpp"
#include "connect/config.hpp"
#include "profile/profiler.hpp"
#include "replay/recorder.hpp"
#include "runtime/diagnostics.hpp"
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
  StateOptions& state = launch.options.state.emplace(configured_state(launch));
  state.location = *options.state;
  state.is_fresh = options.is_fresh;
  // A limit on the size of files is then a write that fails.
  std::signal(SIGXFSZ, SIG_IGN);
  return launch;
}

void start_recording(std::optional<replay::Recorder>& recorder, const std::filesystem::path& path,
                     const Launch& launch, Runtime& runtime) {
  std::signal(SIGXFSZ, SIG_IGN);
  replay::Chronicle& chronicle = replay::Chronicle::of(runtime);
  chronicle.setup.logs_actions = launch.logs_actions;
  recorder.emplace(path, chronicle, runtime.archive());
  recorder->on_failure = [&runtime](const std::string& message) {
    runtime.accept(
        {{.severity = Problem::Severity::Warning, .code = "record", .message = message}});
  };
}

}  // namespace

StateOptions configured_state(const Launch& launch) {
  const connect::StoreSettings settings = store_settings(launch);
  StateOptions state;
  state.syncs = settings.syncs.value_or(state.syncs);
  if (const auto seconds = settings.unload_after_seconds)
    state.unload_after = std::chrono::microseconds(std::llround(*seconds * 1e6));
  if (settings.trace_entries) state.trace_entries = std::llround(*settings.trace_entries);
  state.traces_all = settings.traces_all;
  return state;
}

void catch_signals(World& world) {
  running_world = &world;
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, interrupt_world);
}

int status_after_interrupt() { return caught_signal != 0 ? 128 + caught_signal : 0; }

void log_action(std::string_view agent, const Literal& action) {
  fmt::print("[environment] {} does {}\n", agent, action.text());
}

void require_distinct(
    const std::vector<std::pair<std::string_view, std::optional<std::filesystem::path>>>& files) {
  std::map<std::filesystem::path, std::string_view> uses;
  for (const auto& [use, path] : files) {
    std::error_code error;
    if (!path || std::filesystem::is_other(*path, error)) continue;
    const auto [earlier, is_new] = uses.emplace(
        std::filesystem::weakly_canonical(std::filesystem::absolute(*path, error), error), use);
    if (!is_new && !error)
      throw_usage_error(
          fmt::format("{} cannot be both {} and {}", path->string(), earlier->second, use));
  }
}

World start_world(const Launch& launch, const std::function<void(World&)>& prepare) {
  World world(launch.options);
  if (prepare) prepare(world);
  if (launch.logs_actions)
    world.on_action([](World& asking, const Action& action) {
      log_action(action.agent, action);
      asking.finish(action);
    });
  if (!launch.paths.empty()) world.load(launch.paths);
  return world;
}

int run(const Launch& launch, const RunOptions& options) {
  std::optional<why::TraceWriter> writer;
  std::optional<profile::Profiler> profiler;
  std::optional<replay::Recorder> recorder;
  require_distinct({{"the store", options.state},
                    {"the configuration", launch.options.config},
                    {"the trace", options.trace},
                    {"the recording", options.record}});
  const auto prepare = [&](World& world) {
    if (options.record) start_recording(recorder, *options.record, launch, runtime_of(world));
    if (options.prepare) options.prepare(world);
    if (options.profiles) profiler.emplace(world);
    if (!options.trace) return;
    writer.emplace(*options.trace, !launch.options.virtual_clock);
    world.on_trace([&writer](const Transition& transition) { writer->write(transition); });
  };
  // Never freed: the process is about to end, and taking a million agents apart only costs time.
  World& world = *new World(start_world(with_state(launch, options), prepare));
#ifdef TENET_SANITIZE
  // The leak checker cannot follow the pointers inside terms.
  const std::unique_ptr<World> freed(&world);
#endif
  catch_signals(world);

  const TerminalApprovals approvals(runtime_of(world));
  const Ending ending = options.drive ? options.drive(world) : world.run(options.until);
  const std::vector<Diagnostic> blocked =
      ending == Ending::Idle ? world.blocked() : std::vector<Diagnostic>();
  world.close(grace);
  if (options.after_close) options.after_close();
  if (recorder)
    recorder->close(
        {ending == Ending::Idle, ending == Ending::Interrupted ? 0 : world.exit_status()});
  if (writer) writer->close();
  if (profiler) fmt::print(stderr, "{}", profiler->report());
  if (ending == Ending::Interrupted) return status_after_interrupt();
  for (const Diagnostic& diagnostic : blocked) fmt::print(stderr, "{}", diagnostic.text);
  if (world.exit_status() != 0 && world.has_drawn_random_numbers() && !launch.options.seed &&
      !launch.options.virtual_clock)
    fmt::print(stderr, "note: --seed {} draws the same random numbers again\n", world.seed());
  return world.exit_status();
}

}  // namespace tenet::cli
