// A board with an agent that follows a plan: the rules of a turn, for every strategy alike.
#pragma once

#include "lab/tileworld/board.hpp"

namespace tenet::lab::tileworld {

struct Walker {
  explicit Walker(Arena& arena) : board(arena) {}

  bool has_plan() const { return destination != no_cell; }

  // Goes on to the next turn in which there are holes, or to `end`. Returns the turns spent
  // waiting.
  template <class Observer>
  Tick await_holes(Arena& arena, Tick end, Observer& observer) {
    Tick waited = 0;
    while (now < end) {
      board.advance(arena, now, observer);
      if (!board.holes().empty()) break;
      const int dynamism = arena.settings.regime_at(now).dynamism;
      const int turns = (board.next_spawn() - now + dynamism - 1) / dynamism;
      now += turns * dynamism;
      waited += turns;
    }
    return waited;
  }

  // The plan is fixed as thinking starts, so it may be stale by the end. Returns the turns that it
  // takes. If none, the agent still has this turn to move in.
  int think(Arena& arena) {
    const Hole* best = board.best_hole(arena.terrain);
    target = best != nullptr ? best->cell : no_cell;
    if (best == nullptr) return 0;
    destination = target;
    const Regime& regime = arena.settings.regime_at(now);
    now += regime.think_turns * regime.dynamism;
    return regime.think_turns;
  }

  // Takes a turn, even with no plan to follow.
  template <class Observer>
  void act(Arena& arena, Observer& observer) {
    if (has_plan()) board.move(arena.terrain.step(board.agent(), destination), observer);
    if (board.agent() == destination) destination = no_cell;
    now += arena.settings.regime_at(now).dynamism;
  }

  Board board;
  Tick now = 0;  // Of its next turn.
  Cell destination = no_cell;
  Cell target = no_cell;  // As `destination`, unless thinking found nothing to reach.
};

}  // namespace tenet::lab::tileworld
