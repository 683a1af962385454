#pragma once

#include "lab/mdp/model.hpp"

namespace tenet::lab::mdp {

// Refuses an MDP whose picture nobody could read.
void check_drawable(const Model& model);

// The first scenario and its solution, as SVG.
std::string drawing_of(const Model& model, const Solution& solution);

}  // namespace tenet::lab::mdp
