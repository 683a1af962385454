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

  bool finish() { return !first_ || call_.unify(pattern_, first_); }

 private:
  bool matches(const Term& detached) {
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
void for_each_intention(Mind& mind, Visit visit) {
  Vector<Awaiter> all;
  for (const Intention* intention : mind.all_intentions())
    all.push_back({intention->handle, intention->id});
  for (const Awaiter each : all)
    if (Intention* intention = mind.find(each)) visit(*intention);
}

}  // namespace tenet::builtins
