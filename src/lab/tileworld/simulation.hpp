// One run of the Tileworld, with an agent that thinks when its strategy says so.
#pragma once

#include "lab/tileworld/angel.hpp"
#include "mind/reconsider/policy.hpp"

namespace tenet::lab::tileworld {

struct Strategy {
  // A policy's name, or "angelic", or a name from the authors' experiments: "boldness_K",
  // "react_any", "react_nearer" or "react_target".
  static std::optional<Strategy> named(std::string_view name);

  // What the authors' program charges for a planning time.
  int think_turns(double planning_time) const;

  reconsider::Policy policy{};
  bool notices_nearer_holes = true;
  bool is_angelic = false;
  Foresight foresight{};
};

struct Result {
  double effectiveness() const {
    return offered > 0 ? static_cast<double>(earned) / static_cast<double>(offered) : 0;
  }

  std::int64_t earned = 0;
  std::int64_t offered = 0;
  std::int64_t thoughts = 0;
  std::int64_t decisions = 0;  // The turns in which it had a plan, and so a choice.
};

Result simulate(const Settings& settings, const Strategy& strategy, std::uint64_t seed);

}  // namespace tenet::lab::tileworld
