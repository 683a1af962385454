// The angelic agent: it knows the laws of its world, though not its future, and time stands still
// while it decides.
#pragma once

#include "lab/mdp/metalevel.hpp"

namespace tenet::lab::mdp {

struct Foresight {
  std::uint32_t rollouts = 512;  // At most, for one choice.
  std::uint32_t depth = 120;
};

// Imagines futures, and in each tries both choices, followed by each of a few simple habits. A
// choice is worth the best of its habits' *averages*: the best in each future would be
// clairvoyance.
class Angel {
 public:
  Angel(const Task& task, Scenes& scenes, Foresight foresight, Dice dice);

  bool operator()(const Moment& moment);

 private:
  struct Habit;

  // One step of an imagined future.
  struct Glimpse {
    SharedScene scene;
    const double* prospects;  // Of its plan.
    double luck;
  };

  const double* prospects_of(const Plan& plan);
  void imagine(const Moment& moment);
  bool would_think(const Habit& habit, const Glimpse& now, const Glimpse& planned,
                   StateId place) const;
  // What is earned soon, and in all.
  std::pair<double, double> play(const Glimpse* planned, StateId place, bool thinks,
                                 const Habit& habit) const;

  const Task* task_;
  Scenes* scenes_;
  Foresight foresight_;
  Dice dice_;
  Mdp average_;
  // What a plan would earn from each place if it were kept, in the average world.
  boost::unordered_flat_map<Plan, std::vector<double>> prospects_;
  std::vector<Glimpse> future_;
  std::vector<std::pair<double, double>> weights_;  // Of each step in those two sums.
};

}  // namespace tenet::lab::mdp
