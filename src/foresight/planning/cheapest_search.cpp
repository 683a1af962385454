#include "foresight/planning/cheapest_search.hpp"

#include <algorithm>

namespace tenet::planning {

AStar::AStar(const Space& space, std::optional<LandmarkCut> heuristic)
    : heuristic_(std::move(heuristic)) {
  arrive(space.initial(), {}, 0, 0);
}

std::size_t AStar::bytes() const {
  return states_.bytes() + nodes_.size() * (sizeof(Node) + sizeof(Arrival)) +
         open_.size() * sizeof(Entry);
}

void AStar::enqueue(std::uint32_t state) {
  const Node& node = nodes_[state];
  if (node.estimate == unreachable) return;
  open_.push_back({node.cost + node.estimate, node.estimate, state});
  std::ranges::push_heap(open_, std::greater());
}

// The heuristic is not consistent, so a state that has been expanded may be reached more cheaply.
void AStar::arrive(State state, Arrival arrival, double cost, double estimate) {
  const auto [id, is_new] = states_.insert(state);
  if (is_new) {
    nodes_.push_back({cost, estimate, !heuristic_});
    arrivals_.push_back(arrival);
  } else if (cost < nodes_[id].cost) {
    nodes_[id].cost = cost;
    arrivals_[id] = arrival;
  } else {
    return;
  }
  enqueue(id);
}

Progress AStar::step(Space& space) {
  if (open_.empty()) return Progress::Unsolvable;
  std::ranges::pop_heap(open_, std::greater());
  const Entry entry = open_.back();
  open_.pop_back();
  space.work += 20;
  const Node node = nodes_[entry.state];
  if (entry.total != node.cost + node.estimate) return Progress::Searching;

  last_ = entry.state;
  bound_ = std::max(bound_, entry.total);
  words_.assign(states_[last_].begin(), states_[last_].end());
  if (!node.is_estimated) {
    space.list_facts(words_, facts_);
    const double estimate = std::max(node.estimate, heuristic_->estimate(facts_, space.work));
    nodes_[last_] = {node.cost, estimate, true};
    enqueue(last_);
    return Progress::Searching;
  }
  if (space.is_goal(words_)) return Progress::Solved;
  space.expand(words_, [&](MoveId move, double cost, State after) {
    arrive(after, {last_, move}, node.cost + cost, std::max(0.0, node.estimate - cost));
  });
  return Progress::Searching;
}

CheapestSearch::CheapestSearch(const Space& space, std::size_t most_bytes)
    : most_bytes_(most_bytes), blind_(AStar(space, std::nullopt)) {}

void CheapestSearch::inform(const Space& space, const Task& task) {
  informed_.emplace(space, LandmarkCut(task));
}

std::uint64_t CheapestSearch::states() const {
  return forgotten_states_ + (blind_ ? blind_->states() : 0) +
         (informed_ ? informed_->states() : 0);
}

Progress CheapestSearch::advance(Space& space, Work work) {
  // The one that has proved the higher bound does this much work for each unit of the other's.
  constexpr std::int64_t leading_share = 3;
  for (const Work end = space.work + work; space.work < end;) {
    if ((blind_ ? blind_->bytes() : 0) + (informed_ ? informed_->bytes() : 0) > most_bytes_) {
      if (!blind_ || !informed_) return Progress::OutOfMemory;
      forgotten_states_ = blind_->states();
      blind_.reset();
    }
    const bool is_blind = blind_ && (!informed_ || blind_credit_ > 0);
    AStar& search = is_blind ? *blind_ : *informed_;
    const Work before = space.work;
    const Progress progress = search.step(space);
    const auto done = static_cast<std::int64_t>(space.work - before);
    if (blind_ && informed_) {
      const bool leads = is_blind == (blind_->bound() > informed_->bound());
      blind_credit_ += (is_blind ? -done : done) * (leads ? 1 : leading_share);
    }
    if (progress == Progress::Solved) plan_ = search.plan();
    if (progress != Progress::Searching) return progress;
  }
  return Progress::Searching;
}

}  // namespace tenet::planning
