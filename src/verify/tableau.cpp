#include "verify/tableau.hpp"

#include <bit>

namespace tenet::verify {

Id Tableau::add(Node node) {
  const auto place = static_cast<Id>(std::ranges::find(nodes_, node) - nodes_.begin());
  if (place == nodes_.size()) nodes_.push_back(node);
  return place;
}

Id Tableau::state_for(Set formulas) {
  const auto place = static_cast<Id>(std::ranges::find(states_, formulas) - states_.begin());
  if (place == states_.size()) states_.push_back(formulas);
  return place;
}

void Tableau::complete(Partial partial, Truths truths, std::vector<Partial>& found) const {
  partial.to_do &= ~partial.done;
  if (partial.to_do == 0) return found.push_back(partial);
  const Node& node = nodes_[static_cast<std::size_t>(std::countr_zero(partial.to_do))];
  const Set self = partial.to_do & -partial.to_do;
  partial.done |= self;
  const auto go_on = [&](Set now, Set next = 0, Set put_off = 0) {
    complete({partial.to_do | now, partial.done, partial.next | next, partial.put_off | put_off},
             truths, found);
  };
  const Set left = Set{1} << node.left;
  const Set right = Set{1} << node.right;
  switch (node.kind) {
    case Kind::True:
      return go_on(0);
    case Kind::False:
      return;
    case Kind::Holds:
    case Kind::Fails:
      if (((truths & left) != 0) == (node.kind == Kind::Holds)) go_on(0);
      return;
    case Kind::And:
      return go_on(left | right);
    case Kind::Or:
      go_on(left);
      return go_on(right);
    case Kind::Until:
      go_on(right);
      return go_on(left, self, self);
    case Kind::Release:
      go_on(left | right);
      return go_on(right, self);
  }
}

const std::vector<Tableau::Way>& Tableau::ways(Id state, Truths truths) {
  if (const auto known = ways_.find({state, truths}); known != ways_.end()) return *known->second;
  std::vector<Partial> found;
  complete({states_[state]}, truths, found);
  // A way that asks more than another is of no use.
  std::ranges::stable_sort(found, {}, [](const Partial& way) {
    return std::popcount(way.next) + std::popcount(way.put_off);
  });
  auto kept = std::make_unique<std::vector<Way>>();
  for (const Partial& way : found) {
    const auto asks_less = [&](const Way& other) {
      return (states_[other.next] & ~way.next) == 0 && (other.put_off & ~way.put_off) == 0;
    };
    if (std::ranges::none_of(*kept, asks_less)) kept->push_back({state_for(way.next), way.put_off});
  }
  return *ways_.emplace(std::pair(state, truths), std::move(kept)).first->second;
}

}  // namespace tenet::verify
