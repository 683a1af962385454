// How an artifact takes on an operation, and answers it. lib/society/artifact.asl has the other
// half.
#include <fmt/format.h>

#include "mind/declared/deliberator.hpp"
#include "mind/names.hpp"
#include "society/artifacts.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/order.hpp"

namespace tenet::society {
namespace {

// Only Tenet and other artifacts may ask for these.
bool is_reserved(std::string_view name) {
  return name.starts_with("tenet_") || name == "init" || name == "dispose" ||
         name == names.received.name();
}

bool is_variadic(const Plan& plan) {
  return plan.functor && plan.functor.arity() == 1 &&
         find_annotation(plan.label.annotations(), vocabulary().variadic);
}

// The first of them, or null.
const Plan* plan_for(const Mind& mind, const Term& functor) {
  const PlanSet& set = mind.agent.plans->plans_for(TriggerKind::Achieve, functor);
  return set.empty() ? nullptr : set.plans().front();
}

// The goal that carries out the operation, without annotations; or none.
Term goal_for(const Mind& mind, const Term& operation, bool is_trusted) {
  const Vocabulary& v = vocabulary();
  const bool is_own = !find_annotation(operation.annotations(), v.named) &&
                      !operation.is_qualified() && (is_trusted || !is_reserved(operation.name()));
  if (is_own) {
    const Plan* exact = plan_for(mind, operation.functor());
    if (exact != nullptr && !is_variadic(*exact)) return operation;
    const Term unary = intern({operation.name(), 1});
    if (const Plan* plan = plan_for(mind, unary); plan != nullptr && is_variadic(*plan)) {
      ListBuilder arguments;
      for (const Term& argument : operation.args()) arguments.add(argument);
      return Term::structure(unary, {arguments.finish()});
    }
  }
  if (!mind.agent.name.identical(v.hub)) return {};
  return Term::structure(v.route, {with_annotations(operation, Term::nil())});
}

void send_answer(Mind& mind, const Caller& caller, const Term& performative, const Term& content) {
  if (caller.id == 0) return;
  Message message{mind.agent.name, performative, content.is_open() ? renumbered(content) : content,
                  0, caller.id};
  if (mind.society.tracing) mind.trace_message(message, caller.name, true);
  dispatch(mind, caller.name, std::move(message));
}

void refuse(Mind& mind, const Caller& caller, const std::string& why,
            const Term& reasons = Term::nil()) {
  const Vocabulary& v = vocabulary();
  if (caller.id == 0) return mind.warn({}, why);
  send_answer(mind, caller, v.failed, Term::structure(v.failure, {Term::string(why), reasons}));
}

// A mistake in the artifact is of little use to the caller without its place.
std::string account_of(const Term& failure) {
  if (has_error(failure, "action_failed")) return message_of(failure);
  std::string text = cause_of(failure);
  const Term file = find_annotation(failure, names.code_src);
  const Term line = find_annotation(failure, names.code_line);
  if (!file || !line || !file[0].is_string()) return text;
  std::string_view path = file[0].text();
  if (path.starts_with("file:")) path.remove_prefix(5);
  return fmt::format("{}, at {}:{}", text, path, in_words(line[0]));
}

}  // namespace

Term introduce(Mind& mind, const Term& class_name) {
  const Vocabulary& v = vocabulary();
  ListBuilder operations;
  for (const Plan* plan : mind.agent.plans->all()) {
    if (plan->kind != TriggerKind::Achieve || !plan->functor || plan->functor.is_qualified() ||
        is_reserved(plan->functor.name()))
      continue;
    const double arity = is_variadic(*plan) ? -1.0 : plan->functor.arity();
    operations.add(
        Term::structure(v.operation, {Term::atom(plan->functor.name()), Term::number(arity)}));
  }
  operations.make_set();
  Term list = operations.finish();

  const Path path = resolve_path("/", mind.agent.name.name());
  const Term annotations = annotation_set(list_of(
      {Term::structure(v.artifact_id, {path.id}), Term::structure(v.artifact_name, {path.name}),
       Term::structure(v.workspace, {Term::string(path.parent.name()), path.parent})}));
  mind.believe(Term::structure(v.identity, {path.name, class_name, path.parent}));
  mind.believe(Term::structure(v.face, {list, annotation_union(annotations, v.from_perception)}));
  return list;
}

void accept_operation(Mind& mind, const Message& message) {
  const Vocabulary& v = vocabulary();
  const Term& operation = message.content;
  const Caller caller{message.sender(), message.id};
  const bool is_trusted = is_artifact_name(caller.name);
  Term annotations = message.signature();
  if (const Term& given = operation.annotations(); !given.is_nil()) {
    const Term principal = is_trusted ? find_annotation(given, v.on_behalf_of) : Term();
    if (principal && principal[0].is_atom()) annotations = signature_of(principal[0]);
    annotations = annotation_union(without_sources(given), annotations);
  }

  if (operation.has(v.focus) || operation.has(v.stop_focus)) {
    const Term agent = find_annotation(annotations, words.source)[0];
    const Term note = find_annotation(annotations, v.space);
    const Term space = note && note[0].is_atom() ? note[0] : Term();
    operation.has(v.focus) ? add_observer(mind, agent, space ? space : words.default_space)
                           : remove_observer(mind, agent, space);
    return answer(mind, caller, words.true_atom);
  }

  const Term goal = goal_for(mind, operation, is_trusted);
  if (!goal)
    return refuse(mind, caller,
                  fmt::format("the artifact {} has no operation {}/{}", mind.agent.name.name(),
                              operation.name(), operation.arity()));
  const Term result =
      operation.is_open() ? with_annotations(operation, Term::nil()) : words.true_atom;
  mind.post({.kind = TriggerKind::Achieve,
             .literal = Term::structure(
                 v.perform, {with_annotations(goal, std::move(annotations)), result, caller.name,
                             Term::number(static_cast<double>(caller.id))})});
}

void answer(Mind& mind, const Caller& caller, const Term& result) {
  // So that the caller has perceived the changes by the time that it goes on.
  if (mind.agent.extras->revisions.is_cons()) publish(mind);
  send_answer(mind, caller, vocabulary().done, result);
}

void roll_back(Mind& mind, const Term& failure) {
  if (find_annotation(failure, vocabulary().move)) return;
  const Term revisions = mind.agent.extras->revisions;
  for (const Term& entry : elements(revisions)) {
    // What is derived follows by itself.
    if (!entry.is(Role::Trigger) || entry[0].annotations() == names.from_derivation) continue;
    const Term& fact = entry[0];
    if (variant<TriggerKind>(entry) == TriggerKind::BeliefAdded) {
      remove_fact(mind, fact);
    } else if (mind.agent.deliberation && Deliberator(mind).is_declared(fact.functor())) {
      mind.believe(fact);
    } else {
      mind.add_apart(fact);
    }
  }
  const auto was_spawned = [](const Event& event) { return event.poster != nullptr; };
  for (const Event& event : mind.agent.events.extract_if(was_spawned)) mind.discard(event);
}

void answer_failure(Mind& mind, const Caller& caller, const Term& failure) {
  const Vocabulary& v = vocabulary();
  if (const Term move = find_annotation(failure, v.move)) {
    publish(mind);
    return send_answer(mind, caller, v.moved, move);
  }
  ListBuilder signals;
  for (const Term& entry : elements(mind.agent.extras->revisions))
    if (entry.has(v.signal)) signals.add(entry);
  mind.agent.extras->revisions = signals.finish();
  publish(mind);
  const Term reason = find_annotation(failure, v.failure_reason);
  refuse(mind, caller, account_of(failure), reason ? list_of({reason}) : Term::nil());
}

void refuse_all_operations(Mind& mind) {
  const Vocabulary& v = vocabulary();
  const auto turn_away = [&](const Term& operation, const Caller& caller) {
    if (operation.has(v.stop)) return send_answer(mind, caller, v.done, words.true_atom);
    if (caller.id != 0)
      refuse(mind, caller, fmt::format("the artifact {} was disposed of", mind.agent.name.name()));
  };
  const auto turn_away_goal = [&](const Term& goal) {
    if (goal.has(v.perform) && goal[2].is_atom() && goal[3].is_number())
      turn_away(goal[0], {goal[2], static_cast<std::uint64_t>(goal[3].number())});
  };
  for (Intention* intention : mind.all_intentions())
    if (!intention->frames.empty()) turn_away_goal(Mind::goal_of(*intention, 0));
  const Agent& agent = mind.agent;
  for (std::uint32_t i = 0; i < agent.events.size(); ++i) turn_away_goal(agent.events[i].literal);
  for (std::uint32_t i = 0; i < agent.mailbox.size(); ++i)
    if (const Message& message = agent.mailbox[i]; message.performative.identical(v.operate))
      turn_away(message.content, {message.sender(), message.id});
}

}  // namespace tenet::society
