#include "mind/choice/imagination.hpp"

#include "mind/choice/understudy.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

// What follows the goal's end in the same slice is wasted.
constexpr std::int64_t imagined_slice = 100;
constexpr std::int64_t steps_for_a_copy = 20;
constexpr std::int64_t steps_for_a_wait = 20;
// Under an imagined goal's frame are those of its routine, and of the step that posts it.
constexpr std::uint32_t imagined_goal_depth = 2;

}  // namespace

Imagination::Imagination(const Mind& mind, std::uint64_t draw)
    : Seclusion(mind.society, this), real_(mind.society) {
  imagination = this;
  const Deliberation& state = *mind.agent.deliberation;
  const Imagination* outer = real_.imagination;
  memories_ = outer != nullptr ? outer->memories_ : state.choices.operator->();
  depth_ = outer != nullptr ? outer->depth_ + 1 : 1;
  most_depth_ = outer != nullptr ? outer->most_depth_ : usual_depth;
  most_steps_ = outer != nullptr ? outer->most_steps_ - outer->steps_ : max_steps;
  steps_ = steps_for_a_copy;
  // A stream of its own, or it would know what the real one is about to give.
  copy_.random = Random(
      static_cast<std::int64_t>(mix_hash(mix_hash(Random(mind.agent.random).state(), 1), draw)));
  // Only an agent that declares one has its turn to read them.
  if (std::ranges::any_of(state.catalog->declarations->beliefs, &BeliefDeclaration::shared))
    shared.borrow(real_.shared);
}

template <class Begin>
Vision Imagination::roll_out(Mind& mind, std::uint64_t draw, Begin begin) {
  Imagination* const outer = mind.society.imagination;
  if (outer != nullptr && outer->depth_ == outer->most_depth_) return {Vision::End::Unknown};
  const memory::Ceiling lifted(memory::unlimited);
  const std::int64_t used = memory::heap.used;
  Vision vision;
  {
    Imagination world(mind, draw);
    Mind copy(world.copy_, world);
    Understudy understudy(mind.agent, copy);
    begin(world, understudy);
    world.run();
    vision = std::move(world.vision_);
    vision.could_go_deeper &= world.has_steps_to_spare();
    if (outer != nullptr && vision.could_go_deeper) outer->note_blind_choice();
    // Fuel is not counted inside the context of a desire's plan, and these steps have to be.
    outer != nullptr ? outer->steps_ += world.steps_ : mind.fuel -= world.steps_;
  }
  // A table that is copied on writing is counted when it is freed, and not when it is made.
  memory::heap.used = std::max(memory::heap.used, used);
  mind.society.drew_random |= vision.is_random;
  if (vision.is_random) mind.society.note(Fate::Use::Generator);
  return vision;
}

Vision Imagination::of_goal(Mind& mind, const Term& goal, std::uint64_t draw) {
  return roll_out(mind, draw, [&](Imagination& /*world*/, Understudy& understudy) {
    understudy.adopt_goal(goal);
  });
}

Vision Imagination::of_option(Mind& mind, std::uint32_t instance, const Forecast& option,
                              std::uint64_t draw) {
  return roll_out(mind, draw, [&](Imagination& world, Understudy& understudy) {
    world.instance_ = understudy.adopt_desire(instance);
    world.first_option_ = &option;
    world.most_depth_ <<= option.deepenings;
  });
}

// Time goes as on the virtual clock.
void Imagination::run() {
  Time& now = commons.clock.now;
  while (!is_over_ && steps_ < most_steps_) {
    Mind mind(copy_, *this);
    if (mind.has_work()) {
      const std::int64_t taken = std::max<std::int64_t>(1, mind.run(imagined_slice));
      steps_ += taken;
      now += taken;
    } else if (const Time due = std::min(copy_.next_timer, shared.next_due()); due != never) {
      steps_ += steps_for_a_wait;
      now = std::max(now, due);
    } else {
      conclude(Vision::End::Stuck);
    }
    if (!shared.empty()) publish_shared(mind);
  }
  conclude(Vision::End::Unfinished);
}

void Imagination::publish_shared(Mind& mind) {
  Deliberator deliberator(mind);
  while (shared.has_news()) {
    for (const SharedBeliefs::Change& change : shared.commit_writes())
      if (!change.writer) deliberator.hear(change);
    for (const SharedBeliefs::Swap& swap : shared.take_swaps()) deliberator.settle_swap(swap);
  }
  if (copy_.preempted != no_handle) return;
  for (const SharedBeliefs::Change& change : shared.expire(clock.now)) deliberator.hear(change);
}

void Imagination::conclude(Vision::End end) {
  if (std::exchange(is_over_, true)) return;
  vision_.end = end;
  vision_.is_random = drew_random;
}

void Imagination::give_up() {
  conclude(Vision::End::Unknown);
  throw StepError("internal_action", "this cannot be imagined");
}

const Forecast* Imagination::take_first_option(std::uint32_t instance) {
  return instance == instance_ ? std::exchange(first_option_, nullptr) : nullptr;
}

void Imagination::note_action(const Term& action, double cost) {
  if (is_over_) return;
  vision_.actions.push_back(action);
  vision_.cost += cost;
}

void Imagination::note_plan(std::uint32_t instance) {
  if (!is_over_ && instance == instance_) ++vision_.plans;
}

void Imagination::note_handled(std::uint32_t depth, const Term& failure) {
  if (!is_over_ && depth <= imagined_goal_depth) vision_.failure = failure;
}

void Imagination::end_goal(Intention& intention, PlanEnd how, const Term& failure) {
  if (is_over_) return;
  if (how == PlanEnd::Failed || how == PlanEnd::Dropped) {
    vision_.failure = failure;
    return conclude(Vision::End::Failed);
  }
  if (!intention.frames.empty())
    vision_.goal = Mind::as_of(intention, no_frame, Term::variable(intention.frames[0].base));
  conclude(vision_.failure ? Vision::End::Recovered : Vision::End::Achieved);
}

void Imagination::end_desire(std::uint32_t instance, const Term& failure) {
  if (instance == instance_) return conclude(failure ? Vision::End::Failed : Vision::End::Achieved);
  for (const Handle handle : copy_.deliberation->instances[instance].callers) {
    const Intention& caller = copy_.intention(handle);
    if (failure && caller.purpose == Purpose::Imagined)
      note_handled(caller.frames.size() - 1, failure);
  }
}

// It has no declaration to say what it does.
bool Imagination::request_action(std::uint64_t id, Term action) {
  note_action(action, 0);
  Mind(copy_, *this).receive({.id = id, .succeeded = true});
  return true;
}

bool Imagination::send(const Term& receiver, Message&& message) {
  if (receiver.identical(copy_.name)) copy_.mailbox.push(std::move(message));
  return has_agent(receiver);
}

bool Imagination::has_agent(const Term& name) const {
  return real_.has_agent(name) || std::ranges::count(newcomers_, name) > 0;
}

Term Imagination::create_agent(const Term& name, const std::string& /*source*/,
                               const Span& /*from*/) {
  return newcomers_.emplace_back(name);
}

Term Imagination::clone_agent(const Term& name, std::uint64_t /*cloning*/) {
  return newcomers_.emplace_back(name);
}

}  // namespace tenet
