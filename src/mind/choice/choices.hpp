// What an agent keeps for choosing among plans. It is plain data, and `Selector` acts on it.
#pragma once

#include "mind/choice/experience.hpp"
#include "mind/declared/state.hpp"

namespace tenet {

// The roll-outs so far of one way in which a plan applies.
struct Forecast {
  Term plan{};    // Its name.
  Term values{};  // Of its variables, as a list.
  std::uint32_t roll_outs = 0;
  std::uint32_t achieved = 0;
  std::uint32_t plans = 0;  // Like the cost, a sum over the roll-outs.
  double cost = 0;
  bool is_random = false;
  std::uint32_t deepenings = 0;  // How often the levels of looking ahead have been doubled.
  bool could_go_deeper = false;
};

// One choice by look-ahead. It takes a cycle for each roll-out.
struct Pondering {
  std::uint32_t instance = no_instance;
  std::uint64_t serial = 0;  // The instance's.
  Vector<Forecast> forecasts{};
};

// A plan that was chosen by experience, and has not yet shown whether it works.
struct Attempt {
  std::uint32_t desire = 0;
  Episode episode{};
};

struct Choices {
  // The latest, whose plan may never start.
  struct Choice {
    std::uint64_t intention = 0;
    Term variant{};  // What counts as tried, if not the whole plan.
    std::string grounds{};
    std::optional<Attempt> attempt{};
  };

  std::uint64_t draws = 0;  // How often it has imagined something that depends on chance.
  Pondering pondering;
  Map<std::uint32_t, Experience> experiences;  // By desire.
  MarkedMap<std::uint32_t, Attempt> attempts;  // By instance.
  Choice latest;
};

inline Choices& choices_of(Deliberation& state) {
  if (!state.choices) state.choices = Box<Choices>::make();
  return *state.choices;
}

}  // namespace tenet
