#include "lab/tileworld/simulation.hpp"

#include <gtest/gtest.h>

#include <map>

namespace tenet::lab::tileworld {
namespace {

// Each cell that can be reached, with the one from which a plain breadth-first search came to it.
std::map<Cell, Cell> search_from(const Terrain& terrain, Cell start) {
  std::map<Cell, Cell> came_from{{start, no_cell}};
  std::vector<Cell> queue{start};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Cell from = queue[i];
    for (const auto& [dx, dy] : {std::pair{-1, 0}, {0, -1}, {1, 0}, {0, 1}}) {
      const Cell to = terrain.cell_at(terrain.x_of(from) + dx, terrain.y_of(from) + dy);
      if (terrain.is_open(to) && came_from.try_emplace(to, from).second) queue.push_back(to);
    }
  }
  return came_from;
}

TEST(Terrain, FindsThePathsOfABreadthFirstSearch) {
  int cut_off = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const int side = dice.between(2, 12);
    Terrain terrain(side, dice.between(0, side * side / 5), dice);
    const Cell start = terrain.open_cells()[dice.below(terrain.open_cells().size())];
    const std::map<Cell, Cell> came_from = search_from(terrain, start);
    for (const Cell goal : terrain.open_cells()) {
      int length = came_from.contains(goal) ? 0 : unreachable;
      cut_off += length == unreachable;
      for (Cell cell = goal; length != unreachable && cell != start; ++length) {
        ASSERT_EQ(terrain.step(came_from.at(cell), goal), cell) << "seed " << seed;
        cell = came_from.at(cell);
      }
      ASSERT_EQ(terrain.distance(start, goal), length) << "seed " << seed;
    }
  }
  EXPECT_GT(cut_off, 0);
}

Settings large(int dynamism, int turns) {
  return {.regime = {{60, 240}, {240, 960}, dynamism, turns}};
}
Settings small(int dynamism) {
  return {.grid = 5, .walls = 1, .regime = {{10, 20}, {10, 20}, dynamism, 3}};
}
Settings hectic(int turns) { return {.grid = 5, .walls = 1, .regime = {{3, 5}, {5, 8}, 1, turns}}; }

double mean(const Settings& settings, std::string_view strategy, int runs) {
  double sum = 0;
  for (int run = 0; run < runs; ++run)
    sum += simulate(settings, *Strategy::named(strategy), Dice(run).next()).effectiveness();
  return sum / runs;
}

double best_fixed(const Settings& settings, int runs) {
  double best = 0;
  for (const char* name : {"cautious", "bold", "every(1)", "every(4)", "reactive", "react_target"})
    best = std::max(best, mean(settings, name, runs));
  return best;
}

// The expected values are those of van Zee and Icard's own program.
TEST(Simulation, AgreesWithTheAuthorsProgram) {
  EXPECT_NEAR(mean(large(20, 3), "bold", 150), 0.452, 0.015);
  EXPECT_NEAR(mean(large(20, 3), "boldness_4", 150), 0.362, 0.015);
  EXPECT_NEAR(mean(large(20, 5), "react_any", 150), 0.162, 0.015);
  EXPECT_NEAR(mean(small(3), "react_nearer", 40), 0.334, 0.01);
  EXPECT_NEAR(mean(small(3), "react_target", 40), 0.315, 0.01);
  EXPECT_NEAR(mean(hectic(0), "bold", 60), 0.831, 0.015);
  EXPECT_NEAR(mean(hectic(3), "react_nearer", 10), 0.391, 0.01);
  EXPECT_NEAR(mean(hectic(3), "angelic", 12), 0.437, 0.015);
}

TEST(Simulation, ChargesForThinkingAsTheAuthorsDo) {
  const Strategy angelic{.is_angelic = true};
  for (const auto& [time, fixed_turns, angelic_turns] :
       {std::tuple{0.0, 0, 0}, {0.5, 1, 1}, {1.0, 2, 1}, {4.0, 5, 4}}) {
    EXPECT_EQ(Strategy().think_turns(time), fixed_turns);
    EXPECT_EQ(angelic.think_turns(time), angelic_turns);
  }
}

TEST(Simulation, AdaptiveBeatsEachWorldsBestFixedPolicy) {
  EXPECT_GT(mean(large(20, 5), "adaptive", 100), best_fixed(large(20, 5), 100) + 0.005);
  EXPECT_GT(mean(small(4), "adaptive", 10), best_fixed(small(4), 10) + 0.02);
  EXPECT_GT(mean(hectic(4), "adaptive", 4), best_fixed(hectic(4), 4) + 0.05);
  // Here every option is gone before the thinking ends, and only walking on earns anything.
  EXPECT_GT(mean(hectic(7), "adaptive", 4), best_fixed(hectic(7), 4));
}

TEST(Simulation, AdaptiveLeadsWhereTheRegimeFlips) {
  Settings settings = hectic(2);
  settings.flip_every = 2000;
  settings.flipped = hectic(7).regime;
  EXPECT_GT(mean(settings, "adaptive", 4), best_fixed(settings, 4) + 0.03);
}

TEST(Simulation, SurvivesCrowdedAndEmptyWorlds) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const Settings settings{.grid = dice.between(2, 4),
                            .walls = dice.between(0, 4),
                            .initial_holes = dice.between(0, 20),
                            .ticks = dice.between(1, 60),
                            .regime = {{1, dice.between(1, 100)},
                                       {1, dice.between(1, 40)},
                                       dice.between(1, 4),
                                       dice.between(0, 3)}};
    for (const char* name : {"cautious", "adaptive", "angelic"}) {
      const Result result = simulate(settings, *Strategy::named(name), seed);
      ASSERT_LE(result.earned, result.offered) << name << ", seed " << seed;
      ASSERT_EQ(simulate(settings, *Strategy::named(name), seed).earned, result.earned);
    }
  }
}

}  // namespace
}  // namespace tenet::lab::tileworld
