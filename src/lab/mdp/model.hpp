// An MDP that changes. Whatever can change is a *feature*, which wanders between a few levels by
// itself, whatever the agent does.
#pragma once

#include <optional>
#include <string>

#include "lab/dice.hpp"
#include "lab/mdp/mdp.hpp"

namespace tenet::lab::mdp {

inline constexpr std::size_t max_states = 10'000;
inline constexpr std::size_t max_actions = 100;  // Of one state.
inline constexpr std::size_t max_levels = 100;

// The level of each feature.
using Scenario = std::vector<std::uint8_t>;

struct Feature {
  // For each level, the chance to leave it in a step, for either neighbour alike.
  std::vector<double> leaving;
  std::uint8_t start = 0;

  std::size_t levels() const { return leaving.size(); }
  // `luck` is uniform in [0, 1).
  std::uint8_t after(std::uint8_t level, double luck) const {
    if (luck >= leaving[level]) return level;
    const bool rises = level == 0 || (level + 1U < levels() && luck < leaving[level] / 2);
    return rises ? level + 1 : level - 1;
  }
  // From the chance of each level, the same a step later.
  std::vector<double> spread(const std::vector<double>& chances) const;
};

template <class Value>
struct Varying {
  std::vector<Value> values{Value()};  // One for each level of the feature.
  std::optional<std::size_t> feature{};

  const Value& in(const Scenario& scenario) const {
    return values[feature ? scenario[*feature] : 0];
  }
};

struct Outcome {
  StateId to;
  double chance;
};

struct Action {
  std::string name;
  Varying<std::vector<Outcome>> outcomes{};
  Varying<double> reward{};
};

struct State {
  std::string name;
  Varying<double> reward{};  // For arriving.
  // A feature that is at level 0 while the state is gone. A move to it then leaves the agent where
  // it was, but an agent that is in it can still leave.
  std::optional<std::size_t> presence{};
  std::vector<Action> actions{};  // With none, the agent stays for good and earns nothing.

  bool is_in(const Scenario& scenario) const { return !presence || scenario[*presence] != 0; }
};

struct Model {
  std::string name;
  std::vector<State> states;
  std::vector<Feature> features;
  StateId start = 0;

  std::size_t add(Feature feature);
  // Multiplies the rate of every change.
  void hasten(double factor);

  Scenario first_scenario() const;
  // One step of the world. Draws the same amount whatever happens, and says if anything changed.
  bool drift(Scenario& scenario, Dice& dice) const;
  Mdp in(const Scenario& scenario) const;
  // The scenarios of the first so many steps, mixed by how likely they are.
  Mdp averaged_over(std::uint32_t steps) const;
};

}  // namespace tenet::lab::mdp
