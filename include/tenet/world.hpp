// Tenet's public interface: a world of agents inside your program.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tenet {

class Runtime;

std::string_view version();

struct Diagnostic {
  enum class Severity : std::uint8_t { Error, Warning };

  Severity severity = Severity::Error;
  std::string code;  // Stable, for tools: "syntax", "needs-java", "goal-failed", "blocked", ...
  std::string file;  // Empty if it is about no place in particular.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string message;
  std::string help;
  std::string text;  // All of it for a terminal, with the source line and a caret.
};

// Bad source, or a call that names something that is not there. The world stays as it was.
class Error : public std::runtime_error {
 public:
  explicit Error(std::vector<Diagnostic> diagnostics);

  const std::vector<Diagnostic>& diagnostics() const { return *diagnostics_; }

 private:
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics_;
};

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

// What `.print` and its kin wrote.
struct Output {
  std::string_view agent;
  std::string_view text;
  std::string_view formatted;  // As the command writes it: "[agent] text\n".
};

// An action that an agent asks of the environment. Its intention waits until `World::finish`.
struct Action {
  std::string agent;
  std::uint64_t id = 0;
  std::string name;
  std::vector<std::string> arguments;  // As terms.
  std::string text;
};

struct ActionOutcome {
  bool succeeded = true;
  std::string message{};  // Why it failed.
  std::string result{};   // If not empty, the action with its variables filled in: "pick(cup)".
  std::vector<std::string> yields{};  // The facts that a declared action reports.
};

// An entry of the trace: one change of a belief, desire, intention, action or message.
struct Transition {
  std::uint64_t seq = 0;
  double time = 0;    // Milliseconds since the run began.
  std::string agent;  // Empty if time changed a shared belief.
  std::string_view kind;
  std::string_view to;
  std::string subject;
  std::string reason;
  std::vector<std::uint64_t> causes;
  std::string file;
  std::uint32_t line = 0;  // Zero if it has no place in a source.
  std::vector<std::pair<std::string_view, std::string>> details;
};

// A running intention has a rival. Should the agent stop and think, or go on?
struct Dilemma {
  std::string current;    // The goal that it pursues.
  std::string candidate;  // The best of the rivals.
  double current_utility = 0;
  double candidate_utility = 0;
  bool is_outranked = false;  // As things stand, thinking would choose the candidate.
  // Since the intention began, or was last reconsidered.
  std::uint32_t actions = 0;
  bool has_changed = false;
  bool has_lapsed = false;
  bool has_better_option = false;
  // What the `by` goal has taken lately.
  double thinking_ms = 0;
  double thinking_cost = 0;
  bool pays = false;  // What `adaptive` would answer.
};

struct Verdict {
  bool think = false;
  std::string reason{};  // For the trace.
};

enum class Ending : std::uint8_t {
  Stopped,      // By `.stopMAS`.
  Idle,         // Nothing can happen again without input.
  TimeUp,       // The time given to `run` has passed.
  Interrupted,  // By `World::interrupt`.
};

// One thread at a time may use a world and its copies; only `finish` and `interrupt` may come from
// others. Separate worlds are independent.
class World {
 public:
  World();
  explicit World(const Options& options);
  // The copy goes on exactly as the original would, and keeps its handlers.
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(World other) noexcept;
  ~World();

  // A `.mas2j` project, a folder that holds one, or an `.asl` file, as an agent named after it.
  void load(const std::filesystem::path& path);
  // Several at once: if any has an error, all errors are reported and no agent is added.
  void load(const std::vector<std::filesystem::path>& paths);
  void add_agent(const std::string& name, const std::string& source);

  // By default these go to standard output and standard error.
  void on_output(std::function<void(const Output&)> handler);
  void on_diagnostic(std::function<void(const Diagnostic&)> handler);
  // Makes the host the environment. Set it before loading a project that names a Java environment.
  // Without one, every action fails.
  void on_action(std::function<void(World&, const Action&)> handler);
  // An action that is no longer wanted, or has timed out. It need not be finished.
  void on_cancel(std::function<void(const Action&)> handler);
  // Set it before loading. It changes nothing that agents do.
  void on_trace(std::function<void(const Transition&)> handler);
  // Now or later, but once for each action.
  void finish(const Action& action, const ActionOutcome& outcome = {});

  // Each takes a literal as text. A belief has `source(percept)` unless it names a source.
  void add_belief(const std::string& agent, std::string_view literal);
  void remove_belief(const std::string& agent, std::string_view literal);
  void add_goal(const std::string& agent, std::string_view literal);
  // Each takes the place of the policy in the agent's `reconsider`, and leaves its `by` goal.
  // The first takes "cautious", "bold", "every(N)", "reactive" or "adaptive". The second is called
  // in the middle of the agent's step, and must not use the world. It may be called on another
  // thread, but never while another such function of this world runs.
  void reconsider(const std::string& agent, std::string_view policy);
  void reconsider(const std::string& agent, std::function<Verdict(const Dilemma&)> policy);
  // The formula as each of its solutions fills it in.
  std::vector<std::string> query(const std::string& agent, std::string_view formula);
  std::vector<std::string> agents() const;

  // Runs one round without sleeping. False if the world has stopped, or has nothing to do now.
  bool step();
  // `limit` is measured on the world's clock.
  Ending run(std::optional<std::chrono::microseconds> limit = std::nullopt);
  // Moves the virtual clock on, for a host whose actions take simulated time.
  void advance(std::chrono::microseconds time);
  // For a world with a store, before the process ends: gives the actions in flight this long to
  // finish, commits, and closes the store. The world cannot run afterwards.
  void close(std::chrono::microseconds grace = {});
  // Makes `run` return soon. Safe in a signal handler.
  void interrupt();

  std::chrono::microseconds elapsed() const;
  std::uint64_t seed() const;
  bool has_drawn_random_numbers() const;
  // What `.stopMAS` was given; or 1 if the world is idle and a goal has failed unhandled; or 0.
  int exit_status() const;
  // The intentions that wait for something, for use once the world is idle.
  std::vector<Diagnostic> blocked();

 private:
  friend Runtime& runtime_of(World& world);

  std::unique_ptr<Runtime> runtime_;
};

}  // namespace tenet
