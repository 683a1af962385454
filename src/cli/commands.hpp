// The subcommands. Each returns the exit status, and throws `Error` for bad usage or source.
#pragma once

#include "cluster/fabric.hpp"
#include "inspect/inspector.hpp"
#include "serve/server.hpp"
#include "tenet/world.hpp"

namespace tenet::cli {

inline constexpr int usage_status = 2;

// What every command that loads agents is told.
struct Launch {
  std::vector<std::filesystem::path> paths;
  Options options;
  bool logs_actions = false;  // --environment log
};

// `prepare` sees the world before anything is loaded.
World start_world(const Launch& launch, const std::function<void(World&)>& prepare = {});

struct RunOptions {
  std::optional<std::chrono::microseconds> until;
  std::optional<std::filesystem::path> trace;
  std::optional<std::filesystem::path> record;
  std::optional<std::string> state;
  bool is_fresh = false;
  bool profiles = false;
  // For `serve`: the first sees the world before it is loaded, and the second runs it.
  std::function<void(World&)> prepare;
  std::function<Ending(World&)> drive;
  std::function<void()> after_close;
};
int run(const Launch& launch, const RunOptions& options);
// As `tenet.toml` has them, without a location.
StateOptions configured_state(const Launch& launch);

// For what `run` and `replay` have in common. From the first on, SIGINT and SIGTERM interrupt the
// world, and the second gives the status for that.
void catch_signals(World& world);
int status_after_interrupt();
void log_action(std::string_view agent, const Literal& action);
// Throws `Error` if two of these name one file.
void require_distinct(
    const std::vector<std::pair<std::string_view, std::optional<std::filesystem::path>>>& files);

struct ReplayOptions {
  std::filesystem::path recording;
  std::vector<std::filesystem::path> edited;  // --with
};
// Of `options` it heeds `trace`, `prepare` and `drive`. It calls that when the recording is
// through.
int replay_recording(const ReplayOptions& replaying, const RunOptions& options);

// Has `runner` run the world behind a server, and with a `mode`, behind the inspector too.
using Runner = std::function<int(const Launch&, const RunOptions&)>;
int run_with_server(const Launch& launch, RunOptions options, serve::Settings settings,
                    std::optional<inspect::Mode> mode, const Runner& runner = run);
struct ClusterOptions {
  cluster::FabricSettings fabric;
  std::vector<std::string> stores;
};
// `tenet serve --cluster`.
int run_as_node(const Launch& launch, RunOptions options, serve::Settings settings,
                bool has_inspector, const ClusterOptions& joining);
// `tenet cluster status`.
int show_cluster(const std::string& url, const std::optional<std::string>& agent, bool as_json);

int inspect_recording(const ReplayOptions& replaying, const RunOptions& options,
                      serve::Settings settings);

struct WhyOptions {
  std::filesystem::path trace;
  std::string term;
  std::optional<std::string> agent;
  bool negated = false;
  bool tells_all = false;
  bool as_json = false;
};
// `tenet why`.
int explain(const Launch& launch, const WhyOptions& options);

struct StoreCommand {
  std::string store;
  std::filesystem::path file = "-";  // Of an export; this stands for standard input or output.
  std::optional<std::string> agent;
  bool as_json = false;
};
int show(const StoreCommand& command);
int export_store(const StoreCommand& command);
int import_store(const StoreCommand& command);

int check(const Launch& launch, bool as_json);

struct VerifyOptions {
  std::optional<std::string> property;
  std::optional<std::filesystem::path> record;
  std::uint64_t max_states = ~std::uint64_t{0};
  std::uint64_t max_depth = ~std::uint64_t{0};
  std::int64_t max_bytes = std::int64_t{2} << 30;
  std::chrono::microseconds timeout = std::chrono::minutes(5);
  bool allows_deadlock = false;
  bool is_slow = false;
  bool as_json = false;
};
// `tenet verify`.
int verify_program(const Launch& launch, const VerifyOptions& options);

struct TestOptions {
  std::optional<std::filesystem::path> junit;
  std::uint32_t seeds = 0;  // Zero: one run, on the fixed schedule unless `--seed` is given.
  std::optional<std::chrono::microseconds> timeout;  // For one test, on the virtual clock.
};
int test(const Launch& launch, const TestOptions& options);

// `agent` may be empty.
int repl(const Launch& launch, const std::string& agent);

// `tenet new`.
int new_project(const std::filesystem::path& path);

// `tenet mcp import`.
int import_mcp(const Launch& launch, const std::string& server);

// The reference of internal actions and functions, or the entry of one.
int doc(const std::string& name);

}  // namespace tenet::cli
