// The part of a Tileworld that changes: the holes, and where the agent stands. It is small, so that
// the angelic agent can copy it, and it jumps from event to event instead of counting ticks.
#pragma once

#include <boost/container/small_vector.hpp>
#include <limits>

#include "lab/tileworld/settings.hpp"
#include "lab/tileworld/terrain.hpp"

namespace tenet::lab::tileworld {

struct Hole {
  Tick born = 0;
  Tick gone = 0;  // The first tick at which it is no longer there.
  std::uint16_t score = 0;
  Cell cell = no_cell;
};

// What all the copies of a board have in common.
struct Arena {
  Arena(const Settings& chosen, std::uint64_t seed)
      : settings(chosen), dice(seed), terrain(chosen.grid, chosen.walls, dice) {}

  Settings settings;
  Dice dice;
  Terrain terrain;
};

// Hears of a board's events. This one ignores them.
struct Unobserved {
  void spawned(const Hole& /*hole*/) {}
  void expired(const Hole& /*hole*/) {}
  void filled(const Hole& /*hole*/) {}
};

class Board {
 public:
  explicit Board(Arena& arena) {
    const std::vector<Cell>& open = arena.terrain.open_cells();
    agent_ = open[arena.dice.below(open.size())];
    for (int i = 0; i < arena.settings.initial_holes; ++i) spawn(arena, 0);
    next_spawn_ = arena.settings.regime.gestation.draw(arena.dice);
  }

  Cell agent() const { return agent_; }
  const auto& holes() const { return holes_; }  // The oldest first.
  Tick next_spawn() const { return next_spawn_; }
  Tick next_event() const { return std::min(next_spawn_, next_expiry_); }
  std::int64_t earned() const { return earned_; }
  std::int64_t offered() const { return offered_; }

  const Hole* hole_at(Cell cell) const {
    for (const Hole& hole : holes_)
      if (hole.cell == cell) return &hole;
    return nullptr;
  }

  // To where it is when the agent takes a turn at `tick`.
  template <class Observer>
  void advance(Arena& arena, Tick tick, Observer& observer) {
    while (next_event() <= tick) {
      if (next_expiry_ <= next_spawn_) {
        const Hole* hole = holes_.data();
        while (hole->gone != next_expiry_) ++hole;
        observer.expired(remove(hole));
        continue;
      }
      const Tick now = next_spawn_;
      next_spawn_ += arena.settings.regime_at(now).gestation.draw(arena.dice);
      if (spawn(arena, now)) observer.spawned(holes_.back());
    }
  }

  template <class Observer>
  void move(Cell to, Observer& observer) {
    agent_ = to;
    if (const Hole* hole = hole_at(to)) {
      earned_ += hole->score;
      observer.filled(remove(hole));
    }
  }

  // The reachable hole with the most score for each move, or null.
  const Hole* best_hole(Terrain& terrain) const {
    const Hole* best = nullptr;
    int best_score = 0;
    int best_distance = 1;
    for (const Hole& hole : holes_) {
      const int distance = terrain.distance(agent_, hole.cell);
      if (distance == unreachable || hole.score * best_distance <= best_score * distance) continue;
      best = &hole;
      best_score = hole.score;
      best_distance = distance;
    }
    return best;
  }

 private:
  static constexpr Tick no_tick = std::numeric_limits<Tick>::max();

  // False if there is no room.
  bool spawn(Arena& arena, Tick now) {
    const std::vector<Cell>& open = arena.terrain.open_cells();
    if (holes_.size() + 1 >= open.size()) return false;
    Cell cell = agent_;
    while (cell == agent_ || hole_at(cell) != nullptr) cell = open[arena.dice.below(open.size())];
    const Tick gone = now + arena.settings.regime_at(now).life.draw(arena.dice);
    holes_.push_back(
        {now, gone, static_cast<std::uint16_t>(arena.settings.score.draw(arena.dice)), cell});
    offered_ += holes_.back().score;
    next_expiry_ = std::min(next_expiry_, gone);
    return true;
  }

  Hole remove(const Hole* hole) {
    const Hole removed = *hole;
    next_expiry_ = no_tick;
    Hole* kept = holes_.data();
    for (const Hole& each : holes_) {
      if (&each == hole) continue;
      next_expiry_ = std::min(next_expiry_, each.gone);
      *kept++ = each;
    }
    holes_.pop_back();
    return removed;
  }

  boost::container::small_vector<Hole, 12> holes_;
  Tick next_spawn_ = 0;
  Tick next_expiry_ = no_tick;
  std::int64_t earned_ = 0;
  std::int64_t offered_ = 0;
  Cell agent_ = no_cell;
};

}  // namespace tenet::lab::tileworld
