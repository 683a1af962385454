// The part of a Tileworld that never changes: its walls, and the shortest ways around them.
#pragma once

#include <array>
#include <vector>

#include "lab/tileworld/settings.hpp"

namespace tenet::lab::tileworld {

// An index into the grid, which has a border of walls so that no move needs a bounds check.
using Cell = std::uint16_t;

inline constexpr Cell no_cell = 0;
inline constexpr int unreachable = -1;
inline constexpr int max_grid = 150;
inline constexpr Range wall_size{2, 4};

class Terrain {
 public:
  // Leaves at least one cell open, however many walls are asked for.
  Terrain(int side, int walls, Dice& dice);

  const std::vector<Cell>& open_cells() const { return open_; }
  bool is_open(Cell cell) const { return blank_[cell] != walled; }
  int x_of(Cell cell) const { return xs_[cell]; }
  int y_of(Cell cell) const { return ys_[cell]; }
  Cell cell_at(int x, int y) const { return static_cast<Cell>((y + 1) * stride_ + x + 1); }
  int side() const { return stride_ - 2; }

  int distance(Cell from, Cell to) {
    const int moves = distances_to(to)[from];
    return moves < far ? moves : unreachable;
  }
  // The first move of the path that a breadth-first search from `from` finds. There must be one.
  Cell step(Cell from, Cell to) {
    const Distance* distances = distances_to(to);
    const int nearer = distances[from] - 1;
    int move = moves_[3];
    for (int i = 2; i >= 0; --i) move = distances[from + moves_[i]] == nearer ? moves_[i] : move;
    return static_cast<Cell>(from + move);
  }

 private:
  using Distance = std::int16_t;

  static constexpr Distance far = 30'000;
  static constexpr Distance walled = far + 1;

  void add_wall(Dice& dice);
  const Distance* distances_to(Cell cell) {
    if (table_of_[cell] < 0) [[unlikely]]
      make_table(cell);
    return tables_.data() + table_of_[cell];
  }
  void make_table(Cell cell);

  int stride_;
  std::array<int, 4> moves_;
  std::vector<Cell> open_;
  std::vector<Distance> blank_;  // Zero, or `walled`.
  std::vector<Distance> tables_;
  std::vector<int> table_of_;  // By cell: where its table starts, once it has one.
  std::vector<Distance> xs_;
  std::vector<Distance> ys_;
  std::vector<Cell> shore_;   // The open cells beside a wall.
  std::vector<Cell> shadow_;  // Kept for its memory.
};

}  // namespace tenet::lab::tileworld
