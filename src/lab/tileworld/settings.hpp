// The parameters of a Tileworld. Times are in ticks of the world.
#pragma once

#include "lab/dice.hpp"

namespace tenet::lab::tileworld {

using Tick = std::int32_t;

// Together these keep every time, real or imagined, within a `Tick`.
inline constexpr int max_ticks = 100'000'000;
inline constexpr int max_duration = 10'000'000;
inline constexpr int max_dynamism = 10'000;
inline constexpr int max_think_turns = 1'001;
inline constexpr int max_depth = 16;

// Both ends are included.
struct Range {
  int draw(Dice& dice) const { return dice.between(min, max); }

  int min = 0;
  int max = 0;
};

// What may change in the course of a run.
struct Regime {
  Range gestation{60, 240};
  Range life{240, 960};
  int dynamism = 1;     // The ticks that an agent's turn takes.
  int think_turns = 3;  // With none, the agent thinks and moves in one turn.
};

struct Settings {
  const Regime& regime_at(Tick tick) const {
    return flip_every > 0 && tick / flip_every % 2 == 1 ? flipped : regime;
  }

  int grid = 20;
  int walls = 10;
  int initial_holes = 4;
  Range score{20, 80};
  Tick ticks = 12'000;
  Regime regime{};
  Tick flip_every = 0;  // If set, the two regimes take turns for this long each.
  Regime flipped{};
};

}  // namespace tenet::lab::tileworld
