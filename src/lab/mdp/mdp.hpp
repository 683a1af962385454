// A Markov decision process that holds still, and value iteration: the act of thinking.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace tenet::lab::mdp {

using StateId = std::uint32_t;

class Mdp {
 public:
  struct Arc {
    StateId to;
    double chance;
    double reward;
  };

  // States, their actions and their arcs are added in order. Each needs at least one of the next.
  void add_state() { first_action_.push_back(first_action_.back()); }
  void add_action();
  void add_arc(const Arc& arc);

  StateId size() const { return first_action_.size() - 1; }
  std::size_t arc_count() const { return arcs_.size(); }
  std::uint32_t actions_in(StateId state) const {
    return first_action_[state + 1] - first_action_[state];
  }
  std::span<const Arc> arcs(StateId state, std::uint32_t action) const {
    const std::uint32_t* const first = &first_arc_[first_action_[state] + action];
    return {arcs_.data() + first[0], arcs_.data() + first[1]};
  }
  double mean_reward(StateId state, std::uint32_t action) const {
    return mean_rewards_[first_action_[state] + action];
  }
  // The reward expected now, plus the discounted value of where the action leads.
  double worth(StateId state, std::uint32_t action, const double* values, double discount) const {
    double later = 0;
    for (const Arc& arc : arcs(state, action)) later += arc.chance * values[arc.to];
    return mean_reward(state, action) + discount * later;
  }
  double best_worth(StateId state, const double* values, double discount) const {
    double best = worth(state, 0, values, discount);
    for (std::uint32_t action = 1; action < actions_in(state); ++action)
      best = std::max(best, worth(state, action, values, discount));
    return best;
  }
  // `luck` is uniform in [0, 1).
  const Arc& outcome(StateId state, std::uint32_t action, double luck) const {
    const std::span<const Arc> all = arcs(state, action);
    for (const Arc& arc : all.first(all.size() - 1))
      if ((luck -= arc.chance) < 0) return arc;
    return all.back();
  }

 private:
  std::vector<std::uint32_t> first_action_{0};
  std::vector<std::uint32_t> first_arc_{0};
  std::vector<double> mean_rewards_;
  std::vector<Arc> arcs_;
};

// An action for each state.
using Plan = std::vector<std::uint8_t>;

struct Solution {
  Plan plan;  // Of equally good actions, it has the first.
  std::vector<double> values;
};

Solution iterate_values(const Mdp& mdp, double discount);

// From each state, what a plan is expected to earn in so many steps.
std::vector<double> totals_by_plan(const Mdp& mdp, const Plan& plan, std::uint32_t steps);
// The most that any choice of actions can.
std::vector<double> totals_at_best(const Mdp& mdp, std::uint32_t steps);

}  // namespace tenet::lab::mdp
