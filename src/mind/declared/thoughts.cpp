// Running the goal of `reconsider ... by`, with the contested intentions paused, and its price.
#include <fmt/format.h>

#include "mind/declared/reconsideration.hpp"
#include "term/list.hpp"

namespace tenet {

// The instance, and all on whose behalf it is pursued.
Vector<std::uint32_t> Deliberator::with_callers(std::uint32_t index) const {
  Vector<std::uint32_t> found{index};
  std::set<std::uint32_t> seen;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Handle handle : state_.instances[found[i]].callers) {
      const std::uint32_t caller = agent_.intention(handle).instance;
      if (caller != no_instance && seen.insert(caller).second) found.push_back(caller);
    }
  }
  return found;
}

// Its plan, with the branches of that, and the plans of its subgoals.
Vector<Intention*> Deliberator::workers_of(std::uint32_t index) const {
  Vector<Intention*> workers;
  for (const Box<Intention>& each : agent_.intentions)
    if (each && each->instance != no_instance && !each->frames.empty() &&
        calls(index, each->instance))
      workers.push_back(&agent_.intention(each->handle));
  return workers;
}

bool Deliberator::is_thinking() const {
  return state_.reconsideration && state_.reconsideration->thought;
}

bool Deliberator::is_part_of_thought(const Intention& intention) const {
  const Intention* root = &intention;
  while (root != nullptr && root->purpose == Purpose::Branch)
    root = mind_.find(root->duties().awaiters.front());
  return root != nullptr && root->purpose == Purpose::Thought;
}

bool Deliberator::serves_thought(std::uint32_t index) const {
  if (index == no_instance || !is_thinking()) return false;
  return std::ranges::any_of(with_callers(index), [this](std::uint32_t each) {
    return std::ranges::any_of(state_.instances[each].callers, [this](Handle caller) {
      return is_part_of_thought(agent_.intention(caller));
    });
  });
}

bool Deliberator::serves_thought(const Intention& intention) const {
  return is_thinking() && (is_part_of_thought(intention) || serves_thought(intention.instance));
}

// Thinking is done on behalf of what it pauses, so its subgoals are no rivals of that.
bool Deliberator::thinks_for(std::uint32_t subgoal, std::uint32_t holder) const {
  const Commitment* commitment = commitment_of(holder);
  return commitment != nullptr && commitment->is_paused && serves_thought(subgoal);
}

void Deliberator::begin_thought(const Vector<std::uint32_t>& contested) {
  Thought& thought = state_.reconsideration->thought.emplace();
  thought.began = mind_.society.clock.now;
  for (const std::uint32_t index : contested) {
    commitment_of(index)->is_paused = true;
    for (Intention* worker : workers_of(index)) {
      if (worker->suspended) continue;
      mind_.suspend(*worker, "it is being reconsidered");
      thought.paused.push_back({worker->handle, worker->id});
    }
  }
  const Plan& plan = mind_.society.compiler->plan_for(words.body);
  mind_.start_routine(
      Purpose::Thought,
      {&plan, plan.instructions.data(), list_of({thinking_goal(), words.empty_body}),
       catalog_.declarations->reconsider->span},
      fmt::format("{} is contested", in_words(state_.instances[contested.front()].goal)),
      commitment_of(contested.front())->decision);
}

// Otherwise the thought would wait for what waits for the thought.
void Deliberator::release_for_thought(std::uint32_t index) {
  std::erase_if(state_.reconsideration->thought->paused, [&](Awaiter paused) {
    Intention* worker = mind_.find(paused);
    if (worker == nullptr || !calls(index, worker->instance)) return false;
    mind_.resume(*worker, "the thinking needs its goal");
    return true;
  });
}

void Deliberator::charge_thought(const Flight& flight) {
  if (!is_thinking() || flight.declaration == nullptr || !flight.declaration->cost) return;
  const Term cost = effect_of(flight, flight.declaration->cost);
  if (cost.is_number() && std::isfinite(cost.number()))
    state_.reconsideration->thought->cost += cost.number();
  else
    mind_.warn(
        flight.declaration->span,
        fmt::format("the cost of {} is no number, so it counts as 0", in_words(flight.call)));
}

// However it ended, the filter now has its turn.
void Deliberator::end_thought() {
  if (!is_thinking()) return;
  Reconsideration& all = *state_.reconsideration;
  const Thought thought = *std::exchange(all.thought, std::nullopt);
  const Time now = mind_.society.clock.now;
  all.experience.thought(seconds_since(thought.began), thought.cost);
  for (const Awaiter paused : thought.paused)
    if (Intention* worker = mind_.find(paused)) mind_.resume(*worker, "the thinking is over");
  for (auto& [index, commitment] : all.commitments) {
    if (!commitment.is_paused) continue;
    commitment.marked_at = std::min(commitment.marked_at + now - thought.began, now);
    open(index);
  }
  wake();
}

}  // namespace tenet
