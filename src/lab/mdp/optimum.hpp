// The exact solution of a small metalevel MDP, by backward induction over every step, scenario,
// plan and place. The world has no memory, so an agent gains nothing from remembering more than its
// plan.
#pragma once

#include "lab/mdp/metalevel.hpp"

namespace tenet::lab::mdp {

class Optimum {
 public:
  // Refuses a task that is too large to solve.
  static void check_size(const Task& task);

  explicit Optimum(const Task& task);

  // The total that the best choices earn on average.
  double total() const { return total_; }
  // How much more is to be expected from thinking than from acting, with the best choices after.
  double gain_from_thinking(const Moment& moment) const;
  // Finishes the run, and charges each choice what it is expected to lose against the better one.
  // On average that gives the share of `total` that is earned, with most of the luck left out.
  double share_reached(Run& run, const Reconsiderer& thinks) const;

 private:
  // Numbers the scenarios, and the different plans that they lead to.
  struct Catalogue {
    explicit Catalogue(const Task& task);
    std::size_t number_of(const Scenario& scenario) const;
    std::size_t index(std::size_t scenario, std::size_t plan, StateId place) const {
      return (scenario * plans.size() + plan) * places + place;
    }
    std::size_t size() const { return index(mdps.size(), 0, 0); }

    StateId places;
    std::vector<std::size_t> strides;  // What a level of each feature adds to a scenario's number.
    std::vector<Mdp> mdps;
    std::vector<std::size_t> plan_of;
    std::vector<Plan> plans;
  };

  Catalogue catalogue_;
  std::vector<float> gains_;  // By step, then by `Catalogue::index`.
  double total_ = 0;
};

}  // namespace tenet::lab::mdp
