// A world of agents inside your program.
#pragma once

#include <functional>
#include <memory>
#include <type_traits>

#include "tenet/action.hpp"
#include "tenet/artifact.hpp"
#include "tenet/hooks.hpp"
#include "tenet/options.hpp"

namespace tenet {

class Environment;
class Runtime;

std::string_view version();

// What `.print` and its kin wrote.
struct Output {
  std::string_view agent;
  std::string_view text;
  std::string_view formatted;  // As the command writes it: "[agent] text\n".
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

// One way in which a query holds.
struct Solution {
  // Throws `Error` if the query has no such variable.
  const Value& operator[](std::string_view variable) const;
  bool operator==(std::string_view other) const { return text == other; }

  std::string text;  // The query with the values filled in.
  std::vector<std::pair<std::string, Value>> values;
};

// An agent's mind at one moment.
struct Portrait {
  struct Desire {
    Literal goal;
    std::string status;
    std::string reason;
  };
  struct Intention {
    std::uint64_t id = 0;
    std::string state;
    std::vector<std::string> goals;  // The innermost 20 at most, and that one last.
    std::string file;                // Where its next step is.
    std::uint32_t line = 0;
  };

  std::string name;
  std::vector<Literal> beliefs;
  std::vector<Desire> desires;
  std::vector<Intention> intentions;
};

// The state of a world at one moment, without its handlers. Copies share it.
class Snapshot {
 private:
  friend class World;
  struct State;

  std::shared_ptr<const State> state_;
};

enum class Ending : std::uint8_t {
  Stopped,      // By `.stopMAS`.
  Idle,         // Nothing can happen again without input.
  TimeUp,       // The time given to `run` has passed.
  Interrupted,  // By `World::interrupt`.
};

struct Progress {
  std::optional<Ending> ending;
  // If it has not ended: the real time for which there is nothing to do, unless input comes.
  std::chrono::microseconds pause{};
};

// One thread at a time may use a world and its copies; only `finish`, `post` and `interrupt` may
// come from others. Separate worlds are independent.
class World {
 public:
  World();
  explicit World(const Options& options);
  // The copy goes on exactly as the original would, and keeps its handlers. A world that has a
  // store or an environment cannot be copied.
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(World other) noexcept;
  ~World();

  // A `.mas2j` project, a folder that holds one, or an `.asl` file, as an agent named after it.
  void load(const std::filesystem::path& path);
  // Several at once: if any has an error, all errors are reported and no agent is added.
  void load(const std::vector<std::filesystem::path>& paths);
  void add_agent(const std::string& name, const std::string& source);
  // As many agents with one program, named `name1` and so on.
  void add_agents(const std::string& name, const std::string& source, std::uint32_t count);

  // By default these go to standard output and standard error.
  void on_output(std::function<void(const Output&)> handler);
  void on_diagnostic(std::function<void(const Diagnostic&)> handler);
  // Set it before loading. It changes nothing that agents do.
  void on_trace(std::function<void(const Transition&)> handler);

  // An action that ends at once. `run` takes the `Action`, and returns nothing, whether it
  // succeeded, or an `ActionOutcome`. An exception from any handler of actions fails the action.
  template <class Run>
  void define_action(const std::string& name, Run run);
  // An action that ends when `finish` is called. `cancel` is told if it is no longer wanted.
  using Begin = std::function<void(World&, const Action&)>;
  using Cancel = std::function<void(const Action&)>;
  void define_action(const std::string& name, Begin begin, Cancel cancel);
  // The same for all actions that have no definition, in place of an environment.
  void on_action(Begin begin);
  void on_cancel(Cancel cancel);
  // Now or later, but once for each action.
  void finish(const Action& action, const ActionOutcome& outcome = {});

  // Define these before loading what calls them. The name of an internal action has a dot in it,
  // as in ".shout" or "geo.distance". Both run within a step, and may query the world but not
  // change it. An exception fails the step.
  void define_internal_action(const std::string& name, std::function<bool(Invocation&)> run);
  void define_function(const std::string& name, std::function<double(const List&)> evaluate);

  // Gets the actions that have no definition, and stands in for any class that a project names.
  // Set it before loading.
  void set_environment(std::shared_ptr<Environment> environment);
  // A class of artifacts, under the name that a project or `makeArtifact` has for it, with or
  // without its package. Define it before loading.
  void define_artifact(const std::string& class_name, ArtifactClass operations);
  void set_hooks(const std::string& agent, Hooks hooks);
  // The hooks of the agents that a project gives this `agentClass`. Define it before loading.
  void define_agent_class(const std::string& name, Hooks hooks);

  // A belief has `source(percept)` unless it names a source.
  void add_belief(const std::string& agent, const Literal& belief);
  void add_beliefs(const std::string& agent, std::span<const Literal> beliefs);
  void remove_belief(const std::string& agent, const Literal& pattern);
  void add_goal(const std::string& agent, const Literal& goal);
  // Each takes the place of the policy in the agent's `reconsider`, and leaves its `by` goal.
  // The first takes "cautious", "bold", "every(N)", "reactive" or "adaptive". The second is called
  // as a hook is.
  void reconsider(const std::string& agent, std::string_view policy);
  void reconsider(const std::string& agent, std::function<Verdict(const Dilemma&)> policy);

  std::vector<Solution> query(const std::string& agent, std::string_view formula);
  // The same for a pattern that was not read from text. Gives it as each solution fills it in.
  std::vector<Literal> find(const std::string& agent, const Literal& pattern);
  Portrait portrait(const std::string& agent);
  std::vector<std::string> agents() const;

  // Runs one round without sleeping. False if the world has stopped, or has nothing to do now.
  bool step();
  // `limit` is measured on the world's clock.
  Ending run(std::optional<std::chrono::microseconds> limit = std::nullopt);
  // For a host with an event loop: as much of `run` as takes a moment, and no sleep. `until` is on
  // the scale of `elapsed`. The handler of `on_wake` is called, on any thread, when input comes,
  // and must not use the world.
  Progress poll(std::optional<std::chrono::microseconds> until = std::nullopt);
  void on_wake(std::function<void()> handler);
  // Calls `task` between two rounds, on the thread that runs the world.
  void post(std::function<void(World&)> task);
  // Whether `run` waits for such tasks when the agents are idle, rather than return.
  void keep_alive(bool is_kept = true);
  // Moves the virtual clock on.
  void advance(std::chrono::microseconds time);
  // Stops the environment and the services. With a store, gives the actions in flight this long to
  // finish, commits, and closes it; that world cannot run afterwards.
  void close(std::chrono::microseconds grace = {});
  // Makes `run` return soon. Safe in a signal handler.
  void interrupt();

  // The agents, their percepts, the clock and the unfinished actions. Not for a world with a store.
  Snapshot snapshot() const;
  void restore(const Snapshot& snapshot);

  std::chrono::microseconds elapsed() const;
  std::uint64_t seed() const;
  bool has_drawn_random_numbers() const;
  // What `.stopMAS` was given; or 1 if the world is idle and a goal has failed unhandled; or 0.
  int exit_status() const;
  // The intentions that wait for something, for use once the world is idle.
  std::vector<Diagnostic> blocked();

 private:
  friend Runtime& runtime_of(World& world);

  // These throw `Error` for a world that was moved from, and the second also within a step.
  Runtime& runtime() const;
  Runtime& changing() const;
  void define_immediate_action(const std::string& name,
                               std::function<ActionOutcome(const Action&)> run);

  std::unique_ptr<Runtime> runtime_;
};

template <class Run>
void World::define_action(const std::string& name, Run run) {
  using Result = std::invoke_result_t<Run&, const Action&>;
  define_immediate_action(name, [run = std::move(run)](const Action& action) mutable {
    if constexpr (std::is_void_v<Result>) {
      run(action);
      return ActionOutcome{};
    } else {
      return ActionOutcome{run(action)};
    }
  });
}

}  // namespace tenet
