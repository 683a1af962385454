// Which calls of an action are worth trying.
//
// `requires` is written for arguments that have their values, and may give wrong answers without:
// think of `not blocked(To)`. So only the parts of it that can safely produce values are used for
// that. An argument that they leave open ranges over its type.
#pragma once

#include "foresight/planning/simulation.hpp"

namespace tenet::planning {

class Candidates {
 public:
  using Values = std::span<const Term>;
  // Gives each solution of a condition to a function, until that returns false.
  using Solve = std::function<void(const Condition&, const std::function<bool(Values)>&)>;

  // For one action in one state.
  static constexpr std::size_t max_calls = 100'000;

  explicit Candidates(Simulation& simulation);

  // Each once. They include all that apply, unless there is a caveat. Nothing if they are too many.
  std::optional<Vector<Term>> calls_of(Simulation& simulation, std::size_t action,
                                       const Solve& solve);

  // Set once an argument has been tried with only some of the values of its type.
  std::string caveat;

 private:
  struct Source {
    Condition generator;               // Null if no part is safe.
    std::vector<Vector<Term>> bounds;  // By parameter: for an `int`, its comparisons in `requires`.
  };

  bool complete(Simulation& simulation, std::size_t action, Values values, std::uint32_t input,
                Vector<Term>& calls);
  const Vector<Term>& values_for(Simulation& simulation, std::size_t action, std::uint32_t input);
  const Vector<Term>& mentioned_values(Simulation& simulation);

  std::vector<Source> sources_;  // By action.
  std::map<std::pair<std::size_t, std::uint32_t>, Vector<Term>> ranges_;
  std::optional<Vector<Term>> mentioned_;
};

}  // namespace tenet::planning
