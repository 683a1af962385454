// When to stop and think. Agents, the Tileworld and the MDP lab all decide with this code, so it
// knows nothing of terms or grids. Everything here is plain data.
//
// Times may be in any one unit, and so may efforts. Values and costs share a unit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "mind/reconsider/experience.hpp"

namespace tenet::reconsider {

// A cheap estimate of an option. One that is gone, or absent, has no value.
struct Prospect {
  double value = 0;   // What achieving it is worth.
  double effort = 0;  // The work that is left.
  double age = 0;     // The time since it appeared.
};

struct Situation {
  // Since the agent last began to think.
  std::uint32_t actions = 0;
  bool has_changed = false;        // Anything that bears on the choice.
  bool has_lapsed = false;         // What it intends is gone.
  bool has_better_option = false;  // One has appeared.

  // Only needed if the policy `learns`.
  Prospect current{};
  Prospect candidate{};         // What thinking would probably choose, which may be the same again.
  bool is_urgent = false;       // The candidate comes first, whatever the values and the price.
  bool chooses_freely = false;  // Once an option is done with, choosing the next takes no thought.
};

struct Decision {
  enum class Reason : std::uint8_t {
    Changed,
    Unchanged,
    Bold,
    Due,
    NotDue,
    Lapsed,
    BetterOption,
    NothingBetter,
    Urgent,
    Fleeting,
    Weighed,
  };

  bool thinks = false;
  Reason reason = Reason::Bold;
  // If it was weighed: the value expected in a unit of time.
  double if_acting = 0;
  double if_thinking = 0;
};

class Policy {
 public:
  enum class Kind : std::uint8_t { Cautious, Bold, Every, Reactive, Adaptive };

  constexpr Policy() = default;
  constexpr explicit Policy(Kind kind, std::uint32_t period = 0) : kind_(kind), period_(period) {}
  // "cautious", "bold", "every(N)" with N from 1, "reactive" or "adaptive".
  static std::optional<Policy> named(std::string_view name);

  Kind kind() const { return kind_; }
  std::string name() const;
  // If not, it reads neither the prospects nor the experience, which then need not be kept.
  bool learns() const { return kind_ == Kind::Adaptive; }

  // For an agent that has a plan it could go on with.
  Decision decide(const Situation& situation, const Experience& experience) const {
    using enum Decision::Reason;
    switch (kind_) {
      case Kind::Cautious:
        return situation.has_changed ? Decision{true, Changed} : Decision{false, Unchanged};
      case Kind::Bold:
        return {false, Bold};
      case Kind::Every:
        return situation.actions >= period_ ? Decision{true, Due} : Decision{false, NotDue};
      case Kind::Reactive:
        if (situation.has_lapsed) return {true, Lapsed};
        return situation.has_better_option ? Decision{true, BetterOption}
                                           : Decision{false, NothingBetter};
      default:
        return weigh(situation, experience);
    }
  }

  std::string explain(const Decision& decision, const Situation& situation) const;

 private:
  static Decision weigh(const Situation& situation, const Experience& experience);

  Kind kind_ = Kind::Cautious;
  std::uint32_t period_ = 0;
};

}  // namespace tenet::reconsider
