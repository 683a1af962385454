#pragma once

#include "lab/experiment.hpp"

namespace tenet::cli {

// The subcommands of `tenet lab`.
std::vector<lab::Experiment> experiments();

}  // namespace tenet::cli
