// `tenet lab`.
#include "cli/lab.hpp"

namespace tenet::cli {

std::vector<lab::Experiment> experiments() {
  return {
#ifdef TENET_LAB_tileworld
      lab::tileworld_experiment(),
#endif
#ifdef TENET_LAB_mdp
      lab::mdp_experiment(),
#endif
  };
}

}  // namespace tenet::cli
