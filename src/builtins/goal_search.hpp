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
  if (frame.has(Frame::Pending) ? stage == Stage::Intended || depth + 1 < intention.frames.size()
                                : stage == Stage::Posted)
    return false;
  return could_match(pattern, intention.functor(frame));
}

inline bool matches_frame(Call& call, Intention& intention, std::uint32_t depth, Stage stage) {
  return is_candidate(intention, depth, stage, call[0]) &&
         call.matches(call[0], call.attach(call.mind().goal_of(intention, depth)));
}

// Whether the call's first argument matches one of the intention's goals.
inline bool has_goal(Call& call, Intention& intention, Stage stage) {
  for (std::uint32_t depth = intention.frames.size(); depth-- > 0;)
    if (matches_frame(call, intention, depth, stage)) return true;
  return false;
}

// A goal that has no intention yet.
inline bool is_new_goal(const Event& event) {
  return event.kind == TriggerKind::Achieve && event.intention == no_handle;
}

inline bool matches_event(Call& call, const Event& event) {
  return is_new_goal(event) && could_match(call[0], event.literal.functor()) &&
         call.matches(call[0], call.attach(literal_of(event)));
}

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
  Vector<std::pair<Handle, std::uint64_t>> all;
  for (const Intention* intention : mind.all_intentions())
    all.emplace_back(intention->handle, intention->id);
  for (const auto& [handle, id] : all)
    if (mind.agent.intentions[handle] && mind.agent.intention(handle).id == id)
      visit(mind.agent.intention(handle));
}

}  // namespace tenet::builtins
