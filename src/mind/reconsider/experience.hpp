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
  void worked(double effort, double time, std::uint32_t actions = 1);
  // A windfall is one that the agent was not aiming for.
  void earned(double value, bool is_windfall) { windfalls_ += is_windfall ? value : 0; }

  // Thinking counts as free until it has been tried.
  double thinking_time() const { return thinking_time_ * trust(); }
  double thinking_cost() const { return thinking_cost_ * trust(); }
  bool has_worked() const { return effort_ > 0; }
  double time_for(double effort) const { return effort_ > 0 ? effort * work_time_ / effort_ : 0; }
  double action_time() const { return actions_ > 0 ? work_time_ / actions_ : 0; }
  // What work brings in by luck in a unit of time, had there been one more windfall of `hope`.
  double luck(double hope) const { return lucky_time_ > 0 ? (windfalls_ + hope) / lucky_time_ : 0; }
  double chance_to_last(double age, double more) const { return lifetimes_.chance(age, more); }

  // For a store: calls `visit(name, number)` for each number that it consists of.
  template <class Visit>
  void visit(Visit visit) {
    visit("thinking_time", thinking_time_);
    visit("thinking_cost", thinking_cost_);
    visit("steps_since_thought", steps_since_thought_);
    visit("thoughts", thoughts_);
    visit("effort", effort_);
    visit("actions", actions_);
    visit("work_time", work_time_);
    visit("windfalls", windfalls_);
    visit("lucky_time", lucky_time_);
  }
  Lifetimes& lifetimes() { return lifetimes_; }

 private:
  double trust() const;

  Lifetimes lifetimes_;
  double thinking_time_ = 0;
  double thinking_cost_ = 0;
  double steps_since_thought_ = 0;
  // Fading sums.
  double thoughts_ = 0;
  double effort_ = 0;
  double actions_ = 0;
  double work_time_ = 0;
  double windfalls_ = 0;
  double lucky_time_ = 0;
};

}  // namespace tenet::reconsider
