#include "lab/tileworld/terrain.hpp"

#include <algorithm>

namespace tenet::lab::tileworld {
namespace {

constexpr std::size_t usual_tables = 96;
// On a large grid the tables of all cells would not fit, and are made again as they are needed.
constexpr std::size_t max_cached_distances = std::size_t{1} << 23;

}  // namespace

Terrain::Terrain(int side, int walls, Dice& dice)
    : stride_(side + 2),
      moves_{-1, -stride_, 1, stride_},
      blank_(static_cast<std::size_t>(stride_) * stride_, walled),
      table_of_(blank_.size(), -1),
      xs_(blank_.size()),
      ys_(blank_.size()) {
  open_.reserve(blank_.size());
  tables_.reserve(std::min(blank_.size(), usual_tables) * blank_.size());
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Cell cell = open_.emplace_back(cell_at(x, y));
      blank_[cell] = 0;
      xs_[cell] = static_cast<Distance>(x);
      ys_[cell] = static_cast<Distance>(y);
    }
  }
  for (int i = 0; i < walls && open_.size() > 1; ++i) add_wall(dice);
  std::ranges::sort(shore_);
  shore_.erase(std::ranges::unique(shore_).begin(), shore_.end());
  std::erase_if(shore_, [this](Cell cell) { return !is_open(cell); });
}

// It grows from its newest cell that has room beside it.
void Terrain::add_wall(Dice& dice) {
  std::vector<Cell> growing;
  const auto build = [&](Cell cell) {
    blank_[growing.emplace_back(cell)] = walled;
    for (const int move : moves_) shore_.push_back(static_cast<Cell>(cell + move));
    open_.erase(std::ranges::lower_bound(open_, cell));
  };
  int missing = wall_size.draw(dice) - 1;
  build(open_[dice.below(open_.size())]);
  while (missing > 0 && !growing.empty() && open_.size() > 1) {
    std::array<Cell, 4> beside{};
    int count = 0;
    for (const int move : moves_)
      if (const auto cell = static_cast<Cell>(growing.back() + move); is_open(cell))
        beside[count++] = cell;
    if (count == 0) {
      growing.pop_back();
      continue;
    }
    build(beside[dice.below(count)]);
    --missing;
  }
}

// Most cells are as far away as they would be with no walls. So the table starts out that way, and
// only the cells in the shadow of a wall are searched.
void Terrain::make_table(Cell cell) {
  if (tables_.size() >= max_cached_distances) {
    tables_.clear();
    std::ranges::fill(table_of_, -1);
  }
  table_of_[cell] = static_cast<int>(tables_.size());
  tables_.insert(tables_.end(), blank_.begin(), blank_.end());
  Distance* distances = tables_.data() + table_of_[cell];
  const Distance x = xs_[cell];
  const Distance y = ys_[cell];
  const Distance* xs = xs_.data();
  const Distance* ys = ys_.data();
  const auto gap = [](Distance a, Distance b) -> Distance {
    return std::max<Distance>(a - b, b - a);
  };
  for (std::size_t i = 0, cells = blank_.size(); i < cells; ++i)
    distances[i] = std::max<Distance>(distances[i], gap(xs[i], x) + gap(ys[i], y));

  const auto nearest_beside = [&](int at) {
    return std::min(
        {distances[at - 1], distances[at + 1], distances[at - stride_], distances[at + stride_]});
  };
  const auto darken = [&](int at) {
    if (distances[at] >= far || nearest_beside(at) < distances[at] || at == cell) return;
    distances[at] = far;
    shadow_.push_back(static_cast<Cell>(at));
  };
  shadow_.clear();
  for (const Cell beside_wall : shore_) darken(beside_wall);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (std::size_t i = 0; i < shadow_.size(); ++i)
    for (const int move : moves_) darken(shadow_[i] + move);

  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t i = 0; i < shadow_.size(); ++i) {
    const Cell at = shadow_[i];
    const int distance = nearest_beside(at) + 1;
    if (distance >= distances[at]) continue;
    distances[at] = static_cast<Distance>(distance);
    for (const int move : moves_)
      if (distances[at + move] > distance + 1 && distances[at + move] != walled)
        shadow_.push_back(static_cast<Cell>(at + move));
  }
}

}  // namespace tenet::lab::tileworld
