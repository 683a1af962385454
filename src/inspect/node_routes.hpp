// The inspector's routes on a node of a cluster. They show the present only: a node's past cannot
// be run again, and a node that paused would hold up the others.
#pragma once

#include "serve/routes.hpp"

namespace tenet::inspect {

std::vector<serve::Route> node_routes(const std::string& title);

}  // namespace tenet::inspect
