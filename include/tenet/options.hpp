// How a world is set up.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tenet {

// Where a world is kept, so that it goes on after a restart. See docs/durability.md.
struct StateOptions {
  std::string location;  // A SQLite file, or a postgresql:// URL.
  // Starts anew, and keeps what was there as a backup.
  bool is_fresh = false;
  // Without it a commit survives a crash of the process, but perhaps not a loss of power.
  bool syncs = true;
  // An agent that has been idle for so long leaves memory, until something needs it.
  std::chrono::microseconds unload_after = std::chrono::minutes(5);
  // How many of the latest entries of the trace are kept.
  std::uint64_t trace_entries = 1'000'000;
  // The trace has plain beliefs, goals and messages too, and not only what is declared.
  bool traces_all = false;
};

struct Options {
  // Jumps to the next timer whenever every agent is idle, and moves a microsecond a step otherwise.
  bool virtual_clock = false;
  // Without one, a run on the virtual clock uses 0, and a run on the real clock a fresh one.
  std::optional<std::uint64_t> seed;
  // Runs agents in an order, and for slices, drawn from the seed, rather than in the fixed way.
  bool shuffle_schedule = false;
  // Where `$NAME/` points in an include.
  std::map<std::string, std::string> paths;
  // Past either limit the goal that is running fails, and everything else goes on.
  std::int64_t agent_memory_bytes = std::int64_t{512} << 20;
  std::int64_t query_inferences = 1'000'000'000;
  // The most that a round may use; zero for one on each core. It changes nothing that agents do.
  unsigned threads = 0;
  // A stored world keeps its own seed. It cannot be copied.
  std::optional<StateOptions> state;
  // The services that `via` clauses name. Without it, the `tenet.toml` beside what is loaded.
  std::optional<std::filesystem::path> config;
  // Reads no such file and calls no service, as in `tenet test`.
  bool offline = false;
};

}  // namespace tenet
