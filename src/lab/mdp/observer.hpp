// Puts a changing MDP into the words of the reconsideration policies, and asks one of them.
#pragma once

#include "lab/mdp/metalevel.hpp"
#include "mind/reconsider/policy.hpp"

namespace tenet::lab::mdp {

// It sees each scenario as it comes, but is never told the rates of change.
class Observer {
 public:
  Observer(const Task& task, reconsider::Policy policy);

  bool operator()(const Moment& moment);

 private:
  void learn(const Moment& moment);

  const Task* task_;
  reconsider::Policy policy_;
  std::uint32_t actions_ = 0;

  reconsider::Experience experience_;
  Moment last_;
  std::vector<std::uint32_t> changed_at_;  // For each feature.
  std::uint32_t planned_at_ = 0;
  std::uint32_t last_change_at_ = 0;
  // For each place, what the next few steps would earn.
  std::vector<double> by_plan_;
  std::vector<double> at_best_;
};

}  // namespace tenet::lab::mdp
