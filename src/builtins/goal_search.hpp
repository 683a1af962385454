// Finding goals among an agent's intentions and events.
#pragma once

#include "builtins/answers.hpp"

namespace tenet::builtins {

// `!goal` is first desired, while its event waits, and then also intended, once it has a plan.
enum class Stage : std::uint8_t { Posted = 1, Intended = 2, Desired = Posted | Intended };

inline bool could_match(const Term& pattern, const Term& functor) {
  return !pattern.is_literal() || pattern.has(functor);
}

// Whether the frame is a `+!` goal at this stage, with a functor that `pattern` allows.
inline bool is_candidate(const Intention& intention, std::uint32_t depth, Stage stage,
                         const Term& pattern) {
  const Frame& frame = intention.frames[depth];
  if (frame.kind != TriggerKind::Achieve || frame.has(Frame::Inline)) return false;
  // A frame without a plan that is not on top has failed.
  const bool is_posted = frame.has(Frame::Pending) && depth + 1 == intention.frames.size();
  const bool is_at_stage =
      frame.has(Frame::Pending) ? is_posted && stage != Stage::Intended : stage != Stage::Posted;
  return is_at_stage && could_match(pattern, intention.functor(frame));
}

// A goal that has no intention yet.
inline bool is_new_goal(const Event& event) {
  return event.kind == TriggerKind::Achieve && event.intention == no_handle;
}

// The intentions that pass a test, in the order of `all_intentions`, which costs more than a test.
template <class Test>
Vector<Intention*> intentions_where(const Mind& mind, Test test) {
  Vector<Intention*> found;
  found.reserve(mind.agent.intentions.size());
  if (mind.current != nullptr && !mind.current->frames.empty() && test(*mind.current))
    found.push_back(mind.current);
  const auto others = static_cast<std::ptrdiff_t>(found.size());
  bool is_sorted = true;
  std::uint64_t last_id = 0;
  for (const Box<Intention>& each : mind.agent.intentions) {
    if (!each || &*each == mind.current || each->frames.empty() || !test(*each)) continue;
    if (each->state != Intention::State::Waiting) {
      found = mind.all_intentions();
      std::erase_if(found, [&](const Intention* intention) { return !test(*intention); });
      return found;
    }
    is_sorted &= std::exchange(last_id, each->id) < each->id;
    found.push_back(&mind.agent.intention(each->handle));
  }
  // Those that wait are in no queue, and come in the order of their ids.
  if (!is_sorted) std::ranges::sort(found.begin() + others, found.end(), {}, &Intention::id);
  return found;
}

inline Vector<Intention*> intentions_with(const Mind& mind, const Term& pattern, Stage stage) {
  return intentions_where(mind, [&](const Intention& intention) {
    for (std::uint32_t depth = intention.frames.size(); depth-- > 0;)
      if (is_candidate(intention, depth, stage, pattern)) return true;
    return false;
  });
}

// The goal that is a call's first argument. Its variables take their values from the first match.
class GoalPattern {
 public:
  enum class Binds : std::uint8_t {
    AtOnce,  // So later goals must agree with the first.
    AtEnd,   // By `finish`.
  };

  GoalPattern(Call& call, Binds binds)
      : call_(call), pattern_(literal_pattern(call, 0)), binds_(binds) {}

  bool matches(Intention& intention, std::uint32_t depth, Stage stage) {
    return is_candidate(intention, depth, stage, pattern_) &&
           matches(Mind::goal_of(intention, depth));
  }
  bool matches_any(Intention& intention, Stage stage) {
    for (std::uint32_t depth = intention.frames.size(); depth-- > 0;)
      if (matches(intention, depth, stage)) return true;
    return false;
  }
  bool operator()(const Event& event) {
    return is_new_goal(event) && could_match(pattern_, event.literal.functor()) &&
           matches(literal_of(event));
  }

  Vector<Intention*> intentions(Stage stage) const {
    return intentions_with(call_.mind(), pattern_, stage);
  }

  bool finish() { return !first_ || call_.unify(pattern_, first_); }

 private:
  bool matches(const Term& detached) {
    if (binds_ == Binds::AtEnd && !may_match(pattern_, detached)) return false;
    const Term goal = call_.attach(detached);
    if (binds_ == Binds::AtOnce) return call_.unify(pattern_, goal);
    if (!call_.matches(pattern_, goal)) return false;
    if (!first_) first_ = goal;
    return true;
  }

  Call& call_;
  const Term& pattern_;
  Binds binds_;
  Term first_;
};

// Takes events out of the queue, and out of those that are suspended.
template <class Predicate>
Vector<Event> extract_events(Agent& agent, Predicate wanted) {
  Vector<Event> found = agent.events.extract_if(wanted);
  if (!agent.extras) return found;
  Vector<Event> kept;
  for (Event& event : agent.extras->suspended_events)
    (wanted(event) ? found : kept).push_back(std::move(event));
  agent.extras->suspended_events = std::move(kept);
  return found;
}

// `visit` may end any intention.
template <class Visit>
void for_each_of(Mind& mind, const Vector<Intention*>& intentions, Visit visit) {
  Vector<Awaiter> all;
  all.reserve(intentions.size());
  for (const Intention* intention : intentions) all.push_back({intention->handle, intention->id});
  for (const Awaiter each : all)
    if (Intention* intention = mind.find(each)) visit(*intention);
}

}  // namespace tenet::builtins
