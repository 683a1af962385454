#include "world/input.hpp"

#include "mind/declared/state.hpp"

namespace tenet::input {
namespace {

Term value_for(const Term& literal, Mind& mind) {
  return literal.is_open() ? mind.evaluated(literal) : literal;
}

void take_one(const Believe& input, Mind& mind) { mind.believe(value_for(input.literal, mind)); }

void take_one(const Disbelieve& input, Mind& mind) {
  Intention scratch;
  mind.disbelieve(scratch, scratch.bindings.attach(value_for(input.pattern, mind)));
}

void take_one(const Achieve& input, Mind& mind) {
  mind.post({.kind = TriggerKind::Achieve, .literal = value_for(input.goal, mind)});
}

void take_one(Result& input, Mind& mind) {
  ActionResult& result = input.result;
  if (input.requested_at != never) {
    if (!mind.agent.deliberation) return;
    const auto& flights = mind.agent.deliberation->flights;
    const auto flight = flights.find(result.id);
    if (flight == flights.end() || flight->second.requested_at != input.requested_at) return;
    if (result.yields.is_open()) result.yields = mind.try_to_evaluate(result.yields);
  }
  mind.receive(std::move(result));
}

void take_one(const Approval& input, Mind& mind) {
  if (mind.agent.deliberation)
    Deliberator(mind).answer_approval(input.id, input.is_given, input.by);
}

void take_one(const Request& input, Mind& mind) {
  if (mind.agent.deliberation) Deliberator(mind).take_request(input.goal, Term::string(input.id));
}

void take_one(const Cancel& input, Mind& mind) {
  if (!mind.agent.deliberation) return;
  Deliberator deliberator(mind);
  if (Intention* request = deliberator.find_request(Term::string(input.id))) {
    deliberator.cancel_request(*request);
  } else if (!input.goal || !deliberator.dismiss(input.goal)) {
    throw StepError("goal_ended", "the goal has ended already");
  }
}

void take_one(Knock /*input*/, Mind& mind) { mind.society.awaits_outside = true; }

void take_one(const Code& code, Mind& mind) { code(mind); }

}  // namespace

void take(Any&& input, Mind& mind) {
  std::visit([&](auto& each) { take_one(each, mind); }, input);
}

}  // namespace tenet::input
