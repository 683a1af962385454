// What an agent has learnt about its world, from nothing but what it saw happen. Old observations
// fade, so that it follows a world that changes.
#pragma once

#include "mind/reconsider/lifetimes.hpp"

namespace tenet::reconsider {

class Experience {
 public:
  // An option went away by itself.
  void option_vanished(double age) { lifetimes_.add(age, true); }
  // The agent ended it, so it would have lasted at least this long.
  void option_taken(double age) { lifetimes_.add(age, false); }
  void thought(double time, double cost);
  void worked(double effort, double time);
  // A windfall is one that the agent was not aiming for.
  void earned(double value, bool is_windfall);

  double thinking_time() const { return thinking_time_; }
  double thinking_cost() const { return thinking_cost_; }
  double time_for(double effort) const { return effort_ > 0 ? effort * work_time_ / effort_ : 0; }
  double chance_to_last(double age, double more) const { return lifetimes_.chance(age, more); }

 private:
  Lifetimes lifetimes_;
  double thoughts_ = 0;
  double thinking_time_ = 0;
  double thinking_cost_ = 0;
  double effort_ = 0;
  double work_time_ = 0;
  double windfalls_ = 0;
};

}  // namespace tenet::reconsider
