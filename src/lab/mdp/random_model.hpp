#pragma once

#include "lab/mdp/model.hpp"

namespace tenet::lab::mdp {

struct Shape {
  std::uint32_t states = 8;  // At least 2.
  std::uint32_t actions = 2;
  // None of these may be more than `states`.
  std::uint32_t vanishing_states = 2;
  std::uint32_t drifting_rewards = 2;
  std::uint32_t drifting_actions = 1;
};

// A ring with random short cuts. What changes is what pays best, so that plans go out of date.
Model random_model(const Shape& shape, std::uint64_t seed);

}  // namespace tenet::lab::mdp
