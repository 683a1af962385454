// Goals that are set from outside, by someone who wants to hear how they end. Each is an intention
// that calls the desire, and has the request's id as its subject.
#include "mind/declared/state.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

TraceEntry failed_request(const Term& failure) {
  const Term error = error_of(failure);
  return {.to = "failed",
          .reason = cause_of(failure),
          .details = {{"error", error ? readable(error) : "failed"}}};
}

}  // namespace

void Deliberator::take_request(const Term& goal, const Term& id) {
  Intention& intention = mind_.create_intention();
  intention.duties().subject = id;
  Mind::push_event(intention, {.kind = TriggerKind::Achieve, .literal = goal});
  answer_request(intention, {.to = "accepted", .reason = "it was asked for from outside"});
  intention.purpose = Purpose::Request;
  mind_.publish_event(intention);
  mind_.queue_event_of(intention);
}

Intention* Deliberator::find_request(const Term& id) const {
  for (const Box<Intention>& each : agent_.intentions)
    if (each && each->purpose == Purpose::Request && each->duties().subject == id)
      return &agent_.intention(each->handle);
  return nullptr;
}

void Deliberator::cancel_request(Intention& intention) {
  answer_request(intention, {.to = "cancelled", .reason = "it was cancelled from outside"});
  mind_.stop(intention, false, "its request was cancelled");
}

void Deliberator::end_request(Intention& intention, PlanEnd how, const Term& failure) {
  if (how == PlanEnd::Failed && failure) return answer_request(intention, failed_request(failure));
  answer_request(intention,
                 how == PlanEnd::Succeeded
                     ? TraceEntry{.to = "achieved", .reason = "the program declared it achieved"}
                     : TraceEntry{.to = "dropped", .reason = "the program dropped it"});
}

bool Deliberator::dismiss(const Term& goal) {
  const auto index = live_instance(goal);
  if (!index || !desire_of(state_.instances[*index]).maintains ||
      !std::exchange(state_.instances[*index].stays, false))
    return false;
  mark_dirty(*index);
  return true;
}

// From here on it is a caller like any other.
void Deliberator::answer_request(Intention& intention, TraceEntry entry) {
  intention.purpose = Purpose::None;
  if (!mind_.society.traces_declared) return;
  entry.kind = TraceEntry::Kind::Request;
  if (entry.subject.empty())
    entry.subject = readable(with_annotations(Mind::goal_of(intention, 0), Term::nil()));
  entry.details.emplace_back("id", intention.duties().subject.text());
  intention.duties().latest = mind_.society.trace(std::move(entry));
}

// A request hears of a failure even if a plan then handles it.
void Deliberator::answer_requests(std::uint32_t index, const Term& failure) {
  const Instance& instance = state_.instances[index];
  for (const Handle handle : instance.callers) {
    Intention& caller = agent_.intention(handle);
    if (caller.purpose != Purpose::Request) continue;
    TraceEntry entry =
        failure ? failed_request(failure)
                : TraceEntry{.subject = readable(instance.result ? instance.result : instance.goal),
                             .to = "achieved",
                             .reason = instance.reason};
    entry.causes = {instance.entry};
    answer_request(caller, std::move(entry));
  }
}

}  // namespace tenet
