#pragma once

#include "lab/mdp/model.hpp"

namespace tenet::lab::mdp {

// From the JSON that docs/lab.md describes. Throws `Error`, which points into `path`.
Model read_model(const std::string& path, std::string text);

}  // namespace tenet::lab::mdp
