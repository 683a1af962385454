#include "lab/mdp/mdp.hpp"

#include <algorithm>
#include <cmath>

namespace tenet::lab::mdp {
namespace {

// The error that may be left in a value, as a share of the largest.
constexpr double tolerance = 1e-6;

template <class Worth>
std::vector<double> totals(const Mdp& mdp, std::uint32_t steps, Worth worth) {
  std::vector<double> later(mdp.size());
  std::vector<double> sooner(mdp.size());
  for (std::uint32_t step = 0; step < steps; ++step) {
    for (StateId state = 0; state < mdp.size(); ++state) sooner[state] = worth(state, later.data());
    later.swap(sooner);
  }
  return later;
}

}  // namespace

void Mdp::add_action() {
  ++first_action_.back();
  first_arc_.push_back(first_arc_.back());
  mean_rewards_.push_back(0);
}

void Mdp::add_arc(const Arc& arc) {
  ++first_arc_.back();
  mean_rewards_.back() += arc.chance * arc.reward;
  arcs_.push_back(arc);
}

Solution iterate_values(const Mdp& mdp, double discount) {
  std::vector<double> values(mdp.size());
  double error = 0;
  double largest = 0;
  do {
    error = largest = 0;
    for (StateId state = mdp.size(); state-- > 0;) {
      const double best = mdp.best_worth(state, values.data(), discount);
      error = std::max(error, std::abs(best - values[state]) * discount / (1 - discount));
      largest = std::max(largest, std::abs(best));
      values[state] = best;
    }
  } while (error > tolerance * largest);

  Plan plan(mdp.size());
  for (StateId state = 0; state < mdp.size(); ++state) {
    const auto worth = [&](int action) {
      return mdp.worth(state, action, values.data(), discount);
    };
    for (std::uint32_t action = 1; action < mdp.actions_in(state); ++action)
      if (worth(action) > worth(plan[state]) + 2 * tolerance * largest) plan[state] = action;
  }
  return {std::move(plan), std::move(values)};
}

std::vector<double> totals_by_plan(const Mdp& mdp, const Plan& plan, std::uint32_t steps) {
  return totals(mdp, steps, [&](StateId state, const double* later) {
    return mdp.worth(state, plan[state], later, 1);
  });
}

std::vector<double> totals_at_best(const Mdp& mdp, std::uint32_t steps) {
  return totals(mdp, steps, [&](StateId state, const double* later) {
    return mdp.best_worth(state, later, 1);
  });
}

}  // namespace tenet::lab::mdp
