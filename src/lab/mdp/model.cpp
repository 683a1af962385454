#include "lab/mdp/model.hpp"

#include <cmath>

namespace tenet::lab::mdp {

namespace {

// Later steps hardly move an average.
constexpr std::uint32_t most_steps_averaged = 1000;

// `add_arcs(mdp, state, action)` completes each action.
template <class AddArcs>
Mdp mdp_of(const std::vector<State>& states, AddArcs add_arcs) {
  Mdp mdp;
  for (StateId here = 0; here < states.size(); ++here) {
    mdp.add_state();
    if (states[here].actions.empty()) {
      mdp.add_action();
      mdp.add_arc({here, 1, 0});
    }
    for (const Action& action : states[here].actions) {
      mdp.add_action();
      add_arcs(mdp, here, action);
    }
  }
  return mdp;
}

std::vector<double> share_of_each_level(const Feature& feature, std::uint32_t steps) {
  std::vector<double> shares(feature.levels());
  std::vector<double> chances(feature.levels());
  chances[feature.start] = 1;
  for (std::uint32_t step = 0; step < steps; ++step, chances = feature.spread(chances))
    for (std::size_t level = 0; level < shares.size(); ++level)
      shares[level] += chances[level] / steps;
  return shares;
}

}  // namespace

std::vector<double> Feature::spread(const std::vector<double>& chances) const {
  std::vector<double> later(levels());
  for (std::size_t level = 0; level < levels(); ++level) {
    const double moving = chances[level] * leaving[level];
    later[level] += chances[level] - moving;
    later[level == 0 ? 1 : level - 1] += moving / 2;
    later[level + 1 == levels() ? level - 1 : level + 1] += moving / 2;
  }
  return later;
}

std::size_t Model::add(Feature feature) {
  features.push_back(std::move(feature));
  return features.size() - 1;
}

void Model::hasten(double factor) {
  for (Feature& feature : features)
    for (double& chance : feature.leaving) chance = 1 - std::pow(1 - chance, factor);
}

Scenario Model::first_scenario() const {
  Scenario scenario;
  for (const Feature& feature : features) scenario.push_back(feature.start);
  return scenario;
}

bool Model::drift(Scenario& scenario, Dice& dice) const {
  bool has_changed = false;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const std::uint8_t level = features[i].after(scenario[i], dice.fraction());
    has_changed |= level != scenario[i];
    scenario[i] = level;
  }
  return has_changed;
}

Mdp Model::in(const Scenario& scenario) const {
  return mdp_of(states, [&](Mdp& mdp, StateId here, const Action& action) {
    const double reward = action.reward.in(scenario);
    for (const auto& [to, chance] : action.outcomes.in(scenario)) {
      if (states[to].is_in(scenario))
        mdp.add_arc({to, chance, reward + states[to].reward.in(scenario)});
      else
        mdp.add_arc({here, chance, reward});
    }
  });
}

Mdp Model::averaged_over(std::uint32_t steps) const {
  std::vector<std::vector<double>> shares;
  shares.reserve(features.size());
  for (const Feature& feature : features)
    shares.push_back(share_of_each_level(feature, std::min(steps, most_steps_averaged)));
  const auto share = [&](std::optional<std::size_t> feature, std::size_t level) {
    return feature ? shares[*feature][level] : 1;
  };
  const auto mean = [&](const Varying<double>& reward) {
    double sum = 0;
    for (std::size_t level = 0; level < reward.values.size(); ++level)
      sum += share(reward.feature, level) * reward.values[level];
    return sum;
  };
  return mdp_of(states, [&](Mdp& mdp, StateId here, const Action& action) {
    const double reward = mean(action.reward);
    for (std::size_t level = 0; level < action.outcomes.values.size(); ++level) {
      for (const auto& [to, chance] : action.outcomes.values[level]) {
        const double aimed = share(action.outcomes.feature, level) * chance;
        const double present = share(states[to].presence, 1);
        mdp.add_arc({to, aimed * present, reward + mean(states[to].reward)});
        if (present < 1) mdp.add_arc({here, aimed * (1 - present), reward});
      }
    }
  });
}

}  // namespace tenet::lab::mdp
