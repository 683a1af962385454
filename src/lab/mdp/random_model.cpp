#include "lab/mdp/random_model.hpp"

#include <fmt/format.h>

#include <numeric>

namespace tenet::lab::mdp {
namespace {

std::vector<StateId> shuffled_states(std::uint32_t count, Dice& dice) {
  std::vector<StateId> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::uint32_t i = count; i > 1; --i) std::swap(order[i - 1], order[dice.below(i)]);
  return order;
}

Feature random_feature(std::uint32_t levels, Dice& dice) {
  Feature feature{.start = static_cast<std::uint8_t>(dice.below(levels))};
  while (feature.levels() < levels) feature.leaving.push_back(dice.between(2, 8) / 100.0);
  return feature;
}

std::vector<Outcome> aimed(StateId aim, StateId miss, int percent) {
  if (aim == miss || percent == 100) return {{aim, 1}};
  return {{aim, percent / 100.0}, {miss, (100 - percent) / 100.0}};
}

}  // namespace

Model random_model(const Shape& shape, std::uint64_t seed) {
  Dice dice = Dice::stream(seed, shape.states);
  const std::uint32_t count = shape.states;
  const auto other_than = [&](StateId state) {
    return (state + 1 + dice.below(count - 1)) % count;
  };

  Model model{.name = fmt::format("Random MDP {}", seed)};
  for (StateId here = 0; here < count; ++here) {
    State& state = model.states.emplace_back(State{fmt::format("s{}", here)});
    state.reward.values = {static_cast<double>(dice.below(2))};
    for (std::uint32_t i = 0; i < shape.actions; ++i) {
      const StateId aim = i == 0 ? (here + 1) % count : other_than(here);
      const StateId miss = other_than(aim);
      state.actions.push_back(
          {fmt::format("a{}", i), {{aimed(aim, miss, 10 * dice.between(8, 10))}}});
    }
  }

  std::vector<StateId> order = shuffled_states(count, dice);
  for (std::uint32_t i = 0; i < shape.vanishing_states; ++i) {
    State& state = model.states[order[i]];
    state.reward.values = {static_cast<double>(dice.between(5, 10))};
    state.presence = model.add(random_feature(2, dice));
  }
  for (std::uint32_t i = 0; i < shape.drifting_rewards; ++i) {
    const double middle = dice.between(3, 5);
    model.states[order[count - 1 - i]].reward = {{0, middle, 2 * middle},
                                                 model.add(random_feature(3, dice))};
  }
  order = shuffled_states(count, dice);
  for (std::uint32_t i = 0; i < shape.drifting_actions; ++i) {
    auto& outcomes = model.states[order[i]].actions[dice.below(shape.actions)].outcomes;
    const StateId aim = outcomes.values.front().front().to;
    const StateId miss = other_than(aim);
    outcomes = {{aimed(aim, miss, 90), aimed(aim, miss, 50), aimed(aim, miss, 10)},
                model.add(random_feature(3, dice))};
  }
  return model;
}

}  // namespace tenet::lab::mdp
