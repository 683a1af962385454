#include "foresight/planning/greedy_search.hpp"

namespace tenet::planning {
namespace {

// After progress, the helpful steps get this many turns in a row.
constexpr std::int64_t helpful_turns = 1000;

}  // namespace

GreedySearch::GreedySearch(TaskSpace& space, std::size_t most_bytes)
    : most_bytes_(most_bytes), heuristic_(space.task()), words_(space.initial()) {
  enqueue(All, 0, {});
}

void GreedySearch::enqueue(QueueName name, std::uint32_t estimate, Arrival step) {
  queues_[name].steps[estimate].push_back(step);
  ++queued_;
}

Arrival GreedySearch::dequeue() {
  Queue* next = &queues_[All];
  for (Queue& queue : queues_)
    if (!queue.steps.empty() && queue.turns < next->turns) next = &queue;
  ++next->turns;
  --queued_;
  std::deque<Arrival>& best = next->steps.begin()->second;
  const Arrival step = best.front();
  best.pop_front();
  if (best.empty()) next->steps.erase(next->steps.begin());
  return step;
}

bool GreedySearch::is_novel(const Task& task, MoveId move, std::uint32_t estimate) {
  std::vector<bool>& seen = seen_facts_.try_emplace(estimate, task.facts).first->second;
  bool is_new = false;
  for (const FactId fact : task.operators[move].adds) {
    is_new = is_new || !seen[fact];
    seen[fact] = true;
  }
  return is_new;
}

// Returns whether the state is a goal.
bool GreedySearch::visit(TaskSpace& space, Arrival arrival) {
  space.work += 30;
  if (arrival.parent != no_id) {
    words_.assign(states_[arrival.parent].begin(), states_[arrival.parent].end());
    space.apply(arrival.move, words_);
  }
  const auto [state, is_new] = states_.insert(words_);
  if (!is_new) return false;
  arrivals_.push_back(arrival);
  if (space.is_goal(words_)) return true;

  space.list_facts(words_, facts_);
  const std::uint32_t estimate = heuristic_.estimate(facts_, space.work);
  if (estimate == no_id) return false;
  if (estimate < best_estimate_) {
    best_estimate_ = estimate;
    queues_[Helpful].turns -= helpful_turns;
  }
  for (const MoveId move : space.applicable(words_)) {
    enqueue(All, estimate, {state, move});
    if (heuristic_.uses(move)) enqueue(Helpful, estimate, {state, move});
    if (is_novel(space.task(), move, estimate)) enqueue(Novel, estimate, {state, move});
  }
  return false;
}

Progress GreedySearch::advance(TaskSpace& space, Work work) {
  for (const Work end = space.work + work; space.work < end;) {
    if (queues_[All].steps.empty()) return Progress::Unsolvable;
    if (states_.bytes() + (arrivals_.size() + queued_) * sizeof(Arrival) > most_bytes_)
      return Progress::OutOfMemory;
    if (!visit(space, dequeue())) continue;
    plan_ = moves_to(states_.size() - 1, arrivals_);
    space.shorten(plan_);
    return Progress::Solved;
  }
  return Progress::Searching;
}

}  // namespace tenet::planning
