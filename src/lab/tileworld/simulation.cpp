#include "lab/tileworld/simulation.hpp"

#include <cmath>

namespace tenet::lab::tileworld {
namespace {

using reconsider::Policy;
using reconsider::Prospect;

// Tells a policy what an agent on the board can see, which excludes the holes' remaining lives and
// the settings.
template <bool learns>
class PolicyAgent {
 public:
  PolicyAgent(const Strategy& strategy, const Walker& walker, Terrain& terrain)
      : policy_(strategy.policy),
        compares_holes_(policy_.kind() == Policy::Kind::Reactive && strategy.notices_nearer_holes),
        walker_(walker),
        terrain_(terrain) {}

  void spawned(const Hole& hole) {
    situation_.has_changed = true;
    // As in the authors' program, a hole that cannot be reached counts as nearer than any.
    if (compares_holes_ && walker_.has_plan() && walker_.target != no_cell)
      situation_.has_better_option |= distance_to(hole.cell) < distance_to(walker_.target);
  }
  void expired(const Hole& hole) {
    if (hole.cell == walker_.target) situation_.has_changed = situation_.has_lapsed = true;
    if constexpr (learns) experience_.option_vanished(static_cast<double>(hole.gone - hole.born));
  }
  void filled(const Hole& hole) {
    if constexpr (learns) {
      experience_.option_taken(age_of(hole));
      experience_.earned(hole.score, hole.cell != walker_.destination);
    }
  }
  void thought(Tick time) {
    situation_ = {};
    if constexpr (learns) experience_.thought(static_cast<double>(time), 0);
  }
  void moved(Tick time) {
    ++situation_.actions;
    if constexpr (learns) experience_.worked(1, static_cast<double>(time));
  }

  bool thinks() {
    if constexpr (learns) {
      situation_.current = prospect(walker_.board.hole_at(walker_.destination));
      situation_.current.effort = distance_to(walker_.destination);
      situation_.candidate = prospect(walker_.board.best_hole(terrain_));
    }
    return policy_.decide(situation_, experience_).thinks;
  }

 private:
  int distance_to(Cell cell) const { return terrain_.distance(walker_.board.agent(), cell); }
  double age_of(const Hole& hole) const { return static_cast<double>(walker_.now - hole.born); }
  Prospect prospect(const Hole* hole) const {
    if (hole == nullptr) return {};
    return {static_cast<double>(hole->score), static_cast<double>(distance_to(hole->cell)),
            age_of(*hole)};
  }

  Policy policy_;
  bool compares_holes_;
  const Walker& walker_;
  Terrain& terrain_;
  reconsider::Situation situation_;
  reconsider::Experience experience_;
};

class AngelicAgent : public Unobserved {
 public:
  AngelicAgent(Foresight foresight, const Walker& walker, Arena arena)
      : foresight_(foresight), walker_(walker), dream_(std::move(arena)) {
    // The futures that it imagines must not be the one that will happen.
    dream_.dice = Dice(dream_.dice.next());
  }

  void thought(Tick /*time*/) {}
  void moved(Tick /*time*/) {}
  bool thinks() { return angel_thinks(walker_, dream_, foresight_); }

 private:
  Foresight foresight_;
  const Walker& walker_;
  Arena dream_;
};

template <class Agent>
Result play(Arena& arena, Walker& walker, Agent agent) {
  Result result;
  const Tick end = arena.settings.ticks;
  while (walker.await_holes(arena, end, agent), walker.now < end) {
    const Tick start = walker.now;
    result.decisions += walker.has_plan();
    if (!walker.has_plan() || agent.thinks()) {
      ++result.thoughts;
      const int turns = walker.think(arena);
      if (walker.target != no_cell || walker.has_plan()) agent.thought(walker.now - start);
      if (turns > 0) continue;
    }
    walker.act(arena, agent);
    agent.moved(walker.now - start);
  }
  walker.board.advance(arena, end - 1, agent);
  result.earned = walker.board.earned();
  result.offered = walker.board.offered();
  return result;
}

}  // namespace

std::optional<Strategy> Strategy::named(std::string_view name) {
  if (name == "angelic") return Strategy{.is_angelic = true};
  if (name == "react_any") return Strategy{Policy(Policy::Kind::Cautious)};
  if (name == "react_nearer") return Strategy{Policy(Policy::Kind::Reactive)};
  if (name == "react_target") return Strategy{Policy(Policy::Kind::Reactive), false};
  constexpr std::string_view boldness = "boldness_";
  const std::optional<Policy> policy =
      name.starts_with(boldness)
          ? Policy::named("every(" + std::string(name.substr(boldness.size())) + ")")
          : Policy::named(name);
  return policy ? std::optional(Strategy{*policy}) : std::nullopt;
}

int Strategy::think_turns(double planning_time) const {
  if (planning_time == 0) return 0;
  return static_cast<int>(is_angelic ? std::ceil(planning_time) : planning_time + 1);
}

Result simulate(const Settings& settings, const Strategy& strategy, std::uint64_t seed) {
  Arena arena(settings, seed);
  Walker walker(arena);
  if (strategy.is_angelic)
    return play(arena, walker, AngelicAgent(strategy.foresight, walker, arena));
  return strategy.policy.learns()
             ? play(arena, walker, PolicyAgent<true>(strategy, walker, arena.terrain))
             : play(arena, walker, PolicyAgent<false>(strategy, walker, arena.terrain));
}

}  // namespace tenet::lab::tileworld
