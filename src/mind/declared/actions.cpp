// Declared actions: what they need, what they bring about, and what is done when they are slow,
// fail or are no longer wanted. Also the `+!script::action` plans that stand in for a service.
#include <fmt/format.h>

#include "mind/choice/selector.hpp"
#include "mind/declared/place.hpp"
#include "mind/errand.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

Term id_term(std::uint64_t id) { return Term::number(static_cast<double>(id)); }

Term approval_of(std::uint64_t id, const Term& call) {
  return Term::structure("approval", {id_term(id), call});
}

Vector<Term> values_of_call(const ActionDeclaration& declaration, const Term& call) {
  Vector<Term> values(declaration.variables.size());
  for (std::uint32_t i = 0; i < call.arity(); ++i)
    if (!call[i].is_open()) values[i] = call[i];
  return values;
}

bool may_try_again(const ActionResult& result) {
  return result.error != "outcome_unknown" && !result.reason.identical(Term::atom("performed"));
}

}  // namespace

EntryId Deliberator::trace_action(const Flight& flight, std::string_view to, std::string reason) {
  const bool is_declared = flight.declaration != nullptr;
  if (!(is_declared ? mind_.society.traces_declared : mind_.society.tracing)) return 0;
  return mind_.society.trace({.kind = TraceEntry::Kind::Action,
                              .subject = in_words(flight.call, true),
                              .to = to,
                              .reason = std::move(reason),
                              .causes = {flight.entry},
                              .at = flight.at,
                              .level = is_declared ? TraceLevel::Declared : TraceLevel::All});
}

bool Deliberator::takes(Mind& mind, const Term& action) {
  if (mind.agent.deliberation &&
      mind.agent.deliberation->catalog->actions.find(action.functor()) != nullptr)
    return true;
  return (!mind.society.has_environment || mind.society.fate != nullptr) &&
         mind.is_scripted(action);
}

bool Deliberator::is_in_flight(std::uint64_t id) const { return state_.flights.contains(id); }

void Deliberator::request(Intention& intention, const Term& action) {
  const std::uint32_t* index = catalog_.actions.find(action.functor());
  Flight flight{.declaration = index != nullptr ? &catalog_.declarations->actions[*index] : nullptr,
                .call = renumbered(action),
                .instance = intention.instance,
                .requested_at = mind_.society.clock.now,
                .is_for_thought = serves_thought(intention),
                .entry = mind_.cause_of(intention),
                .at = mind_.current_span(intention)};
  const ActionDeclaration* declaration = flight.declaration;

  if (intention.purpose == Purpose::Pursuit) review_made_plan(intention);
  if (declaration != nullptr) {
    check_types(action.functor(), declaration->parameters, action.args(), false);
    const std::uint32_t unknowns = agent_.unknowns;
    const std::optional<std::string> unmet = unmet_precondition(flight);
    if (unmet && mind_.await_refresh(intention, unknowns, false)) return;
    if (unmet) {
      trace_action(flight, "failed", *unmet);
      throw StepError("precondition", *unmet);
    }
  }

  const bool needs_approval =
      declaration != nullptr && declaration->needs_approval && mind_.society.imagination == nullptr;
  if (mind_.society.traces_declared)
    flight.entry = trace_action(flight, "requested",
                                "a step of " + Mind::describe_running_goal(intention) +
                                    (needs_approval ? "; it waits for approval" : ""));
  intention.wait.subject = action;
  mind_.block(intention, Wait::Kind::Action);
  const std::uint64_t id = intention.wait.serial;
  const Term call = flight.call;
  state_.flights.emplace(id, std::move(flight));
  if (!needs_approval) return send(id);
  mind_.society.ask_approval(id, call);
  mind_.believe(approval_of(id, call));
}

// The variables that `requires` binds stay with the flight, for `ensures`.
std::optional<std::string> Deliberator::unmet_precondition(Flight& flight) {
  const ActionDeclaration& declaration = *flight.declaration;
  flight.values = values_of_call(declaration, flight.call);
  if (!declaration.precondition) return std::nullopt;
  const Vector<Term> given = flight.values;
  const Truth truth = solve(declaration.precondition, given, [&](Values solution) {
    std::ranges::copy(solution, flight.values.begin());
    return false;
  });
  if (truth == Truth::True) return std::nullopt;
  return fmt::format("{} requires more: {}", in_words(flight.call),
                     explain(declaration.precondition, given));
}

bool Deliberator::answer_approval(std::uint64_t id, bool approved, std::string_view by) {
  const auto entry = state_.flights.find(id);
  if (entry == state_.flights.end() || std::exchange(entry->second.is_sent, true)) return false;
  Flight& flight = entry->second;
  withdraw_approval(id, flight);
  flight.entry = trace_action(flight, approved ? "approved" : "denied",
                              fmt::format("{} {} it", by, approved ? "approved" : "denied"));
  if (const auto objected =
          approved ? objection(flight.call, flight.entry, flight.at) : std::nullopt) {
    flight.retries = flight.declaration->retries;
    mind_.receive({.id = id, .failure = *objected, .error = "forbidden"});
    return true;
  }
  const std::optional<std::string> unmet =
      approved ? unmet_precondition(flight) : in_words(flight.call) + " was denied";
  if (unmet) flight.retries = flight.declaration->retries;
  unmet
      ? mind_.receive({.id = id, .failure = *unmet, .error = approved ? "precondition" : "denied"})
      : send(id);
  return true;
}

void Deliberator::withdraw_approval(std::uint64_t id, const Flight& flight) {
  Intention scratch;
  mind_.disbelieve(scratch, scratch.bindings.attach(approval_of(id, flight.call)));
}

void Deliberator::send(std::uint64_t id) {
  Flight& flight = state_.flights.at(id);
  const ActionDeclaration* declaration = flight.declaration;
  if (flight.retries == 0) note_breaches(flight.call, flight.entry);
  flight.is_sent = true;
  flight.yielded = Term::nil();
  flight.outcome = 0;
  if (flight.is_for_thought) charge_thought(flight);
  if (state_.choices) Selector(mind_).charge(flight);
  if (declaration != nullptr)
    flight.timer = mind_.set_timer(declaration->timeout,
                                   {.kind = Timer::Kind::ActionTimeout, .trigger = id_term(id)});
  if (mind_.is_scripted(flight.call) && start_script(id)) return;

  const std::string_view via = declaration != nullptr ? declaration->via.name() : "host";
  // The model checker takes a declaration's word for the ways in which an action can go.
  const bool is_simulated =
      declaration != nullptr && (mind_.society.imagination != nullptr ||
                                 (mind_.society.fate != nullptr && !declaration->chances.empty()));
  if (via == "model" || is_simulated) {
    simulate(id);
  } else if (via != "host") {
    // A connector keeps the time itself: only it knows whether a late call ever left.
    mind_.cancel_timer(flight.timer);
    flight.timer = {};
    mind_.society.request_errand(id, flight.call, errand_for(flight));
  } else if (!mind_.society.request_action(id, flight.call)) {
    mind_.receive(
        {.id = id, .failure = "no environment configured!", .reason = Term::atom("noenv")});
  }
}

std::shared_ptr<const Errand> Deliberator::errand_for(const Flight& flight) {
  const ActionDeclaration& declaration = *flight.declaration;
  Errand errand{.declaration = {catalog_.declarations, &declaration},
                .via = substituted(declaration.via, flight.values),
                .requested_at = flight.requested_at,
                .retries = flight.retries};
  if (declaration.yields) {
    Vector<Term> known = flight.values;
    for (std::size_t i = 0; i < declaration.parameters.size(); ++i)
      if (declaration.parameters[i].is_out) known[i] = {};
    errand.yields = substituted(declaration.yields, known);
    errand.yielded = place_of(declaration.yields.functor()).declaration;
  }
  const Term cost = declaration.cost ? effect_of(flight, declaration.cost) : Term();
  if (cost.is_number() && cost.number() > 0) errand.cost = std::min(cost.number(), 1e300);
  return std::make_shared<Errand>(std::move(errand));
}

bool Deliberator::start_script(std::uint64_t id) {
  Flight& flight = state_.flights.at(id);
  Intention& script = mind_.create_intention();
  Mind::push_event(script,
                   {.kind = TriggerKind::Achieve,
                    .literal = with_space(flight.call, names.script),
                    .annotations = flight.call.annotations().is_nil() ? words.from_self : Term()});
  const Outcome outcome = mind_.choose_at_once(script);
  if (outcome != Outcome::Chosen) {
    if (outcome != Outcome::Gone) mind_.release(script);
    return false;
  }
  script.purpose = Purpose::Script;
  script.duties().subject = id_term(id);
  flight.script = {script.handle, script.id};
  // It acts for the caller, so it is as atomic.
  if (Intention* caller = mind_.waiting_for(Wait::Kind::Action, id))
    mind_.lend_floor(*caller, script);
  mind_.start_chosen(script, flight.entry);
  return true;
}

void Deliberator::stop_script(Flight& flight, const std::string& reason) {
  if (Intention* script = mind_.find(std::exchange(flight.script, {}))) {
    script->purpose = Purpose::None;
    mind_.stop(*script, false, reason);
  }
}

void Deliberator::yield(Intention& intention, const Term& fact) {
  const auto flight =
      intention.purpose == Purpose::Script
          ? state_.flights.find(static_cast<std::uint64_t>(intention.duties().subject.number()))
          : state_.flights.end();
  if (flight == state_.flights.end())
    throw StepError("internal_action", ".yield belongs in a +!script:: plan");
  flight->second.yielded = Term::cons(fact, flight->second.yielded);
}

void Deliberator::end_script(Intention& intention, PlanEnd how, const Term& failure) {
  const auto id = static_cast<std::uint64_t>(intention.duties().subject.number());
  const auto entry = state_.flights.find(id);
  if (entry == state_.flights.end()) return;
  Flight& flight = entry->second;
  flight.script = {};
  ActionResult result{.id = id, .succeeded = how == PlanEnd::Finished || how == PlanEnd::Succeeded};
  if (how == PlanEnd::Finished)
    result.action = with_annotations(with_space(Mind::result_of(intention), space_of(flight.call)),
                                     flight.call.annotations());
  for (const Term& fact : elements(flight.yielded)) result.yields = Term::cons(fact, result.yields);
  if (!result.succeeded) {
    result.failure = failure ? message_of(failure) : "its script was dropped";
    const Term stated =
        failure && has_error(failure, "internal_action") ? error_of(failure) : Term();
    if (stated.is_atom() && stated.name() != "internal_action") result.error = stated.name();
  }
  mind_.receive(std::move(result));
  if (Intention* caller = mind_.waiting_for(Wait::Kind::Action, id))
    mind_.take_floor_back(*caller, intention);
}

void Deliberator::time_out(std::uint64_t id) {
  Flight& flight = state_.flights.at(id);
  const bool is_safe = flight.declaration->idempotent;
  stop_script(flight, "its action timed out");
  mind_.society.cancel_action(id);
  mind_.receive({.id = id,
                 .failure = fmt::format("{} gave no answer within {} ms{}", in_words(flight.call),
                                        flight.declaration->timeout,
                                        is_safe ? "" : ", and may have happened"),
                 .error = is_safe ? "timeout" : "outcome_unknown"});
}

bool Deliberator::land(ActionResult& result) {
  const auto entry = state_.flights.find(result.id);
  const ActionDeclaration* declaration = entry->second.declaration;
  mind_.cancel_timer(entry->second.timer);
  const bool is_abandoned = entry->second.awaiter.id != 0;
  if (!result.succeeded && declaration != nullptr && may_try_again(result) && !is_abandoned &&
      entry->second.retries < declaration->retries) {
    Flight& flight = entry->second;
    flight.entry = trace_action(flight, "requested",
                                fmt::format("retry {} of {}, after: {}", ++flight.retries,
                                            declaration->retries, result.failure));
    if (flight.outcome != 0) believe_effects(flight);
    send(result.id);
    return false;
  }

  Flight flight = std::move(state_.flights.extract(entry).mapped());
  if (result.succeeded && declaration != nullptr) {
    try {
      check_result(flight, result);
    } catch (const StepError& error) {
      result = {.id = result.id, .failure = error.what(), .error = "wrong_type"};
      flight.outcome = 0;
    }
  }
  mind_.cause = trace_action(flight, result.succeeded ? "succeeded" : "failed",
                             result.succeeded ? "the service reported success" : result.failure);
  if (result.succeeded && declaration != nullptr) believe_outcome(flight, result);
  if (!result.succeeded && flight.outcome != 0) believe_effects(flight);
  tick(flight.instance);
  if (is_abandoned) mind_.release_awaiter(flight.awaiter);
  return !is_abandoned;
}

// Everything is checked before anything is believed. Leaves the `out` arguments in `flight.values`.
void Deliberator::check_result(Flight& flight, const ActionResult& result) {
  const ActionDeclaration& declaration = *flight.declaration;
  const Term& call = result.action ? result.action : flight.call;
  if (!call.has(flight.call.functor()))
    throw StepError(
        "", fmt::format("the result {} is not that of {}", in_words(call), in_words(flight.call)));
  // Nothing tells an imagined action what its results would be.
  if (mind_.society.imagination == nullptr || !call.is_open())
    check_types(call.functor(), declaration.parameters, call.args(), true);
  for (std::uint32_t i = 0; i < call.arity(); ++i)
    if (declaration.parameters[i].is_out && !call[i].is_open()) flight.values[i] = call[i];

  check_effects(flight);
  for (const Term& fact : elements(result.yields)) {
    Intention scratch;
    if (!declaration.yields ||
        !mind_.unify_detached(scratch,
                              scratch.bindings.attach(effect_of(flight, declaration.yields)), fact))
      throw StepError("",
                      fmt::format("{} does not yield {}", in_words(flight.call), in_words(fact)));
    check_fact(fact);
  }
}

Term Deliberator::effect_of(const Flight& flight, const Term& literal) {
  return mind_.try_to_evaluate(renumbered(substituted(literal, flight.values)));
}

void Deliberator::believe_outcome(const Flight& flight, const ActionResult& result) {
  const ActionDeclaration& declaration = *flight.declaration;
  believe_effects(flight);
  if (!declaration.yields) return;

  const Restore place(mind_.place_of_change, &declaration.span);
  const Restore no_plan(mind_.current, static_cast<Intention*>(nullptr));
  const Origin origin{Origin::How::Yielded, flight.call};
  const Restore stated(mind_.stated_origin, &origin);
  ListBuilder reported(result.yields);
  for (const Term& fact : reported.items()) mind_.believe(fact);
  reported.make_set();
  const Term facts = reported.finish();
  const Term withdrawn = annotation_difference(
      state_.yields[flight.call] ? state_.yields[flight.call] : Term::nil(), facts);
  for (const Term& fact : elements(withdrawn)) mind_.abolish(fact);
  facts.is_nil() ? void(state_.yields.erase(flight.call))
                 : void(state_.yields[flight.call] = facts);
}

// The plan is being stopped. What may already be changing the world is waited for; the rest is
// cancelled.
void Deliberator::abandon_action(Intention& intention) {
  const auto entry = state_.flights.find(intention.wait.serial);
  if (entry == state_.flights.end()) return;
  Flight& flight = entry->second;
  const ActionDeclaration* declaration = flight.declaration;
  if (flight.is_sent && declaration != nullptr &&
      (!declaration->effects.empty() || flight.outcome != 0 || !declaration->idempotent)) {
    flight.awaiter = Mind::await(intention);
    return;
  }
  const std::uint64_t id = entry->first;
  Flight cancelled = std::move(state_.flights.extract(entry).mapped());
  trace_action(cancelled, "cancelled", "its plan was stopped");
  mind_.cancel_timer(cancelled.timer);
  if (!cancelled.is_sent) return withdraw_approval(id, cancelled);
  stop_script(cancelled, "its action was cancelled");
  mind_.society.cancel_action(id);
}

}  // namespace tenet
