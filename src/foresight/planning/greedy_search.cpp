#include "foresight/planning/greedy_search.hpp"

#include <algorithm>

namespace tenet::planning {
namespace {

// After progress, the helpful steps get this many turns in a row.
constexpr std::int64_t helpful_turns = 1000;

// Leaves out each step that, with the later ones that depend on it, the goal does not need.
void shorten(Space& space, std::vector<MoveId>& plan) {
  // It takes quadratic time, which a very long plan is not worth.
  const Work end = space.work + 50'000'000;
  std::vector<std::uint32_t> before = space.initial();
  for (std::size_t step = 0; step < plan.size() && space.work < end;) {
    std::vector<std::uint32_t> state = before;
    std::vector<MoveId> rest;
    for (const MoveId move : std::span(plan).subspan(step + 1))
      if (space.apply(move, state)) rest.push_back(move);
    if (space.is_goal(state)) {
      plan.resize(step);
      plan.insert(plan.end(), rest.begin(), rest.end());
    } else {
      space.apply(plan[step++], before);
    }
  }
}

}  // namespace

GreedySearch::GreedySearch(const Space& space, const Task& task, std::size_t most_bytes)
    : most_bytes_(most_bytes), heuristic_(task), words_(space.initial()) {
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

bool GreedySearch::is_novel(Tuple operators, std::uint32_t estimate) {
  const RelaxedTask& task = heuristic_.task();
  std::vector<bool>& seen = seen_facts_.try_emplace(estimate, task.facts).first->second;
  bool is_new = false;
  for (const MoveId each : operators) {
    for (const FactId fact : task.adds[each]) {
      is_new = is_new || !seen[fact];
      seen[fact] = true;
    }
  }
  return is_new;
}

// Returns whether the state is a goal.
bool GreedySearch::visit(Space& space, Arrival arrival) {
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
    const Tuple operators = space.operators_of(move);
    if (std::ranges::any_of(operators, [this](MoveId each) { return heuristic_.uses(each); }))
      enqueue(Helpful, estimate, {state, move});
    if (is_novel(operators, estimate)) enqueue(Novel, estimate, {state, move});
  }
  return false;
}

Progress GreedySearch::advance(Space& space, Work work) {
  for (const Work end = space.work + work; space.work < end;) {
    if (queues_[All].steps.empty()) return Progress::Unsolvable;
    if (states_.bytes() + (arrivals_.size() + queued_) * sizeof(Arrival) > most_bytes_)
      return Progress::OutOfMemory;
    if (!visit(space, dequeue())) continue;
    plan_ = moves_to(states_.size() - 1, arrivals_);
    shorten(space, plan_);
    return Progress::Solved;
  }
  return Progress::Searching;
}

}  // namespace tenet::planning
