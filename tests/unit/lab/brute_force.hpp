// The metalevel MDP solved the slow way, straight from its definition. It shares nothing with the
// lab but the description of the task: no `Mdp`, no value iteration and no factoring.
#pragma once

#include <algorithm>
#include <map>
#include <tuple>

#include "lab/mdp/metalevel.hpp"

namespace tenet::lab::mdp {

class BruteForce {
 public:
  explicit BruteForce(const Task& task) : task_(task), model_(task.model) {}

  double optimum() {
    Scenario first;
    for (const Feature& feature : model_.features) first.push_back(feature.start);
    return best_choice(0, first, best_plan(first), model_.start);
  }

  // Tries every plan there is.
  const Plan& best_plan(const Scenario& scenario) {
    const auto [entry, is_new] = plans_.try_emplace(scenario);
    if (!is_new) return entry->second;
    double best = -1e300;
    Plan plan(model_.states.size());
    for (std::size_t digit = 0; digit < plan.size();) {
      if (const double sum = sum_of_values(scenario, plan); sum > best) {
        best = sum;
        entry->second = plan;
      }
      for (digit = 0; digit < plan.size() && ++plan[digit] == model_.states[digit].actions.size();)
        plan[digit++] = 0;
    }
    return entry->second;
  }

 private:
  template <class Later>
  double expected_from_action(const Scenario& scenario, const Plan& plan, StateId place,
                              Later later) {
    const Action& action = model_.states[place].actions[plan[place]];
    double sum = action.reward.in(scenario);
    for (const Outcome& outcome : action.outcomes.in(scenario)) {
      const State& aim = model_.states[outcome.to];
      sum += outcome.chance *
             (aim.is_in(scenario) ? aim.reward.in(scenario) + later(outcome.to) : later(place));
    }
    return sum;
  }

  double sum_of_values(const Scenario& scenario, const Plan& plan) {
    std::vector<double> values(plan.size());
    for (int round = 0; round < 200; ++round)
      for (StateId place = 0; place < plan.size(); ++place)
        values[place] = expected_from_action(
            scenario, plan, place, [&](StateId to) { return task_.discount * values[to]; });
    double sum = 0;
    for (const double value : values) sum += value;
    return sum;
  }

  // Over every way in which the features from `first` on may move, and then `steps - 1` more steps.
  double after_drift(std::uint32_t steps, std::uint32_t step, const Scenario& scenario,
                     const Plan& plan, StateId place, std::size_t first = 0) {
    if (steps == 0) return best_choice(step, scenario, plan, place);
    if (first == scenario.size()) return after_drift(steps - 1, step + 1, scenario, plan, place);
    const std::vector<double>& leaving = model_.features[first].leaving;
    const int level = scenario[first];
    std::vector<int> neighbours;
    if (level > 0) neighbours.push_back(level - 1);
    if (level + 1U < leaving.size()) neighbours.push_back(level + 1);
    double sum = (1 - leaving[level]) * after_drift(steps, step, scenario, plan, place, first + 1);
    for (const int neighbour : neighbours) {
      Scenario moved = scenario;
      moved[first] = neighbour;
      sum += leaving[level] / neighbours.size() *
             after_drift(steps, step, moved, plan, place, first + 1);
    }
    return sum;
  }

  double best_choice(std::uint32_t step, const Scenario& scenario, const Plan& plan,
                     StateId place) {
    if (step >= task_.steps) return 0;
    const auto [entry, is_new] = values_.try_emplace({step, scenario, plan, place});
    if (!is_new) return entry->second;
    const auto acting = [&](const Plan& followed) {
      return expected_from_action(scenario, followed, place, [&](StateId to) {
        return after_drift(1, step, scenario, followed, to);
      });
    };
    const Plan& fresh = best_plan(scenario);
    const double thinking = task_.think_time == 0
                                ? acting(fresh)
                                : after_drift(task_.think_time, step, scenario, fresh, place);
    return entry->second = std::max(acting(plan), thinking - task_.think_cost);
  }

  const Task& task_;
  const Model& model_;
  std::map<Scenario, Plan> plans_;
  std::map<std::tuple<std::uint32_t, Scenario, Plan, StateId>, double> values_;
};

}  // namespace tenet::lab::mdp
