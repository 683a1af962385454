// The metalevel MDP of van Zee and Icard's "Intention Reconsideration as Metareasoning". Its states
// are a scenario, a plan and a place, and its two actions are to think and to act.
//
// Acting takes a step. Thinking takes `think_time` steps, costs `think_cost`, and gives the best
// plan for the scenario in which it began. The world drifts after each step of either.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <memory>

#include "lab/mdp/model.hpp"

namespace tenet::lab::mdp {

struct Task {
  Model model;
  double discount = 0.9;  // For planning only: a run's score is its plain total.
  std::uint32_t steps = 300;
  std::uint32_t think_time = 1;  // If 0, the agent thinks and acts in one step.
  double think_cost = 0;
};

// A scenario, and what thinking about it gives.
struct Scene {
  Scenario scenario;
  Mdp mdp;
  Solution solution;
};
using SharedScene = std::shared_ptr<const Scene>;

// Remembers recent scenes, which saves the simulator's time and none of the agent's.
class Scenes {
 public:
  explicit Scenes(const Task& task) : task_(&task) {}

  SharedScene of(const Scenario& scenario);

 private:
  const Task* task_;
  boost::unordered_flat_map<Scenario, SharedScene> known_;
  std::size_t bytes_ = 0;
};

// All that an agent can know when it chooses.
struct Moment {
  std::uint32_t step = 0;
  StateId place = 0;
  SharedScene now;
  SharedScene planned;  // The scene that its plan was made for.

  std::uint32_t action() const { return planned->solution.plan[place]; }
};

// Is asked at every choice of one run, and says whether to think.
using Reconsiderer = std::function<bool(const Moment&)>;

// One run. The agent starts with a plan for the first scenario. What the world does depends on the
// seed alone, so that policies can be compared on the same history.
class Run {
 public:
  Run(const Task& task, std::uint64_t seed);

  Scenes& scenes() { return scenes_; }
  // Returns the total earned.
  double finish(const Reconsiderer& thinks);

 private:
  bool is_over() const { return moment_.step >= task_->steps; }
  void advance(bool thinks);
  void act();
  void pass_step();

  const Task* task_;
  Scenes scenes_;
  Dice dice_;
  Scenario scenario_;
  Moment moment_;
  double luck_;  // Of this step's action, if there is one.
  double earned_ = 0;
};

}  // namespace tenet::lab::mdp
