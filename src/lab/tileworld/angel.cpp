#include "lab/tileworld/angel.hpp"

namespace tenet::lab::tileworld {
namespace {

// Finds the most that can be earned along any sequence of choices, each in a future of its own.
class Search : public Unobserved {
 public:
  explicit Search(Arena& dream) : dream_(dream) {}

  void spawned(const Hole& /*hole*/) { has_spawned_ = true; }
  bool has_spawned() const { return has_spawned_; }

  // From a turn in which there are holes. `walker` is used up.
  std::int64_t value(Walker& walker, bool thinks, Tick depth) {
    const int thinking = thinks ? walker.think(dream_) : 0;
    if (thinking == 0) walker.act(dream_, *this);
    if (--depth <= 0) return walker.board.earned();

    depth -= std::max(thinking - 1, 0);
    if (!walker.has_plan()) return value_of_next(walker, true, depth);
    Walker other = walker;
    // As in the authors' program, choosing to act uses up a turn of depth besides its own.
    const std::int64_t if_acting = value_of_next(other, false, depth - 1);
    return std::max(if_acting, value_of_next(walker, true, depth));
  }

 private:
  std::int64_t value_of_next(Walker& walker, bool thinks, Tick depth) {
    // A last choice to think earns nothing more.
    if (thinks && depth <= 1 && dream_.settings.regime_at(walker.now).think_turns > 0)
      return walker.board.earned();
    const Tick end = walker.now + max_duration;
    depth -= walker.await_holes(dream_, end, *this);
    return walker.now < end ? value(walker, thinks, depth) : walker.board.earned();
  }

  Arena& dream_;
  bool has_spawned_ = false;
};

std::int64_t total_value(const Walker& walker, bool thinks, Arena& dream, Foresight foresight) {
  std::int64_t total = 0;
  for (int left = foresight.samples; left > 0; --left) {
    Search search(dream);
    Walker copy = walker;
    const std::int64_t value = search.value(copy, thinks, foresight.depth);
    // If chance played no part, every sample is the same.
    if (!search.has_spawned()) return total + value * left;
    total += value;
  }
  return total;
}

}  // namespace

bool angel_thinks(const Walker& walker, Arena& dream, Foresight foresight) {
  const std::int64_t if_thinking = total_value(walker, true, dream, foresight);
  // Acting cannot lose what has been earned.
  return if_thinking > walker.board.earned() * foresight.samples &&
         if_thinking > total_value(walker, false, dream, foresight);
}

}  // namespace tenet::lab::tileworld
