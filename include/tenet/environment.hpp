// The surroundings of a world's agents, with the meaning of Jason's `Environment`.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "tenet/action.hpp"

namespace tenet {

class Surroundings;

// Derive from it, and give it to `World::set_environment`. The world calls the virtual functions on
// the thread that runs it. The others may be called from any thread, once `start` has been.
class Environment {
 public:
  Environment();
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  virtual ~Environment();

  // Before the agents' first step, with the arguments that the project gives the class.
  virtual void start(const List& arguments);
  // Carries out an action. An exception fails the action with its message.
  virtual ActionOutcome act(const Action& action);
  // Override this instead to `finish` actions later. By default it finishes with what `act` gives.
  virtual void begin(const Action& action);
  // An unfinished action is no longer wanted, or has timed out. It need not be finished.
  virtual void cancel(const Action& action);
  // The number of agents is no longer what it was.
  virtual void agents_changed();
  // The agents have stopped, or the world is being closed.
  virtual void stop();

  // An agent believes, with `source(percept)`, exactly the shared percepts and its own. It sees the
  // changes of one call from the world all at once, before the outcome of that action.
  void add_percept(const Literal& percept);
  void add_percept(const std::string& agent, const Literal& percept);
  // Each removes all that match.
  void remove_percepts(const Literal& pattern);
  void remove_percepts(const std::string& agent, const Literal& pattern);
  // Each replaces the shared percepts, or one agent's own, in one change.
  void set_percepts(std::span<const Literal> percepts);
  void set_percepts(const std::string& agent, std::span<const Literal> percepts);
  void set_percepts(std::initializer_list<Literal> percepts) { set_percepts(std::span(percepts)); }
  void set_percepts(const std::string& agent, std::initializer_list<Literal> percepts) {
    set_percepts(agent, std::span(percepts));
  }
  void clear_all_percepts();

  void finish(const Action& action, const ActionOutcome& outcome = {});
  // Calls `task` on the world's thread, when this much has passed on the world's clock.
  void after(std::chrono::microseconds delay, std::function<void()> task);
  // For an environment that changes of its own accord: `World::run` goes on when the agents idle.
  void keep_alive(bool is_kept = true);

  // These two are only for the world's thread.
  std::vector<std::string> agents() const;
  std::chrono::microseconds elapsed() const;

 protected:
  // The action waits for the agents or for the world's clock, and not for the outside. So the
  // virtual clock may jump, and the world may become idle.
  void hold(const Action& action);

 private:
  friend class Surroundings;

  std::shared_ptr<Surroundings> surroundings_;
};

// An environment that goes in steps, as Jason's `TimeSteppedEnvironment` does. A step is taken once
// every agent has asked for an action, and they all learn their outcomes together.
class SteppedEnvironment : public Environment {
 public:
  // What becomes of an action whose agent already has one in this step.
  enum class Surplus : std::uint8_t { Queue, Fail, Ignore };

  struct Pace {
    // A step is taken after this long although some agents have not acted. Zero: it waits for all.
    std::chrono::microseconds timeout{};
    // No step is taken sooner than this after the last.
    std::chrono::microseconds interval{};
    Surplus surplus = Surplus::Fail;
  };

  SteppedEnvironment();
  explicit SteppedEnvironment(const Pace& pace);
  ~SteppedEnvironment() override;

  // How many steps the action takes. `act` is called for it in the last.
  virtual int steps_for(const Action& action);
  // After each step's calls of `act`, and before the agents learn the outcomes. The first is 1.
  virtual void end_step(std::uint64_t step);

  void set_pace(const Pace& pace);
  void begin(const Action& action) final;
  void cancel(const Action& action) final;
  void agents_changed() override;

 protected:
  // Calls `act` for each, `conclude_step` with the outcomes, and `end_step`.
  virtual void take_step(std::uint64_t step, const std::vector<Action>& actions);
  void conclude_step(const std::vector<ActionOutcome>& outcomes);

 private:
  class Turns;

  std::unique_ptr<Turns> turns_;
};

// Makes this program an environment that `tenet.toml` can name: speaks the protocol of
// docs/environments.md on the standard streams until the world ends. What the program prints goes
// to standard error meanwhile. Returns the exit status.
int serve_environment(Environment& environment);

}  // namespace tenet
