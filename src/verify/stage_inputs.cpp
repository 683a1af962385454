// What the outside may give an agent, and what a formula can see of one.
#include <fmt/format.h>

#include "mind/declared/state.hpp"
#include "mind/errand.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "verify/stage.hpp"

namespace tenet::verify {
namespace {

constexpr std::size_t max_replies = 1000;

Term change_functor(std::string_view name) {
  return intern({.name = name, .arity = 1, .space = Term::atom("may")});
}

// Notes what a query uses. It may choose nothing, since nobody would try its other answers.
class Onlooker final : public Fate {
 public:
  Onlooker(Production& production, bool& has_shared)
      : production_(production), has_shared_(has_shared) {}

  std::uint32_t choose(Question /*question*/, std::uint32_t /*answers*/) override {
    production_.doubts.insert("a rule draws a random number while it is being checked");
    return 0;
  }
  void note(Use use) override {
    has_shared_ |= use == Use::SharedBelief;
    production_.used.add(use);
  }

 private:
  Production& production_;
  bool& has_shared_;
};

std::vector<Term> solutions_of(Mind& mind, const Term& formula) {
  std::vector<Term> found;
  mind.solve(formula, [&](const Term& solution) {
    found.push_back(renumbered(solution));
    return true;
  });
  return found;
}

// Empty if there is no end to them.
std::vector<Term> values_of(const Type& type) {
  if (type.kind == Type::Kind::Bool) return {words.true_atom, words.false_atom};
  if (type.kind == Type::Kind::OneOf) return type.choices;
  std::vector<Term> values =
      type.kind == Type::Kind::Optional ? values_of(*type.element) : std::vector<Term>();
  if (!values.empty()) values.push_back(Term::atom("none"));
  return values;
}

// The call with each value of each `out` argument.
std::vector<Term> replies_to(const Term& call, const ActionDeclaration& declaration) {
  std::vector<Term> replies{call};
  for (std::size_t i = 0; i < declaration.parameters.size(); ++i) {
    if (!declaration.parameters[i].is_out) continue;
    const std::vector<Term> values = values_of(declaration.parameters[i].type);
    if (values.size() * replies.size() > max_replies) return {};
    for (const Term& partial : std::exchange(replies, {}))
      for (const Term& value : values)
        replies.push_back(Term::assemble(call.functor(), call.annotations(), [&](std::size_t j) {
          return j == i ? value : partial[j];
        }));
  }
  return replies;
}

void offer_results(const ActionRequest& call, const Agent& agent, std::set<std::string>& doubts,
                   std::vector<Offer>& offers) {
  const ActionDeclaration* declaration = nullptr;
  if (agent.deliberation && agent.deliberation->flights.contains(call.id))
    declaration = std::as_const(agent.deliberation->flights).at(call.id).declaration;
  const std::vector<Term> replies =
      declaration != nullptr ? replies_to(call.action, *declaration) : std::vector{call.action};
  if (declaration != nullptr ? replies.empty() || declaration->yields : call.action.is_open())
    doubts.insert(
        fmt::format("the replies to {0}/{1} cannot be listed; a +!script::{0} plan can "
                    "stand in for it",
                    call.action.name(), call.action.arity()));
  for (const Term& reply : replies)
    offers.push_back({input::Result{{.id = call.id, .succeeded = true, .action = reply}},
                      in_words(reply) + " succeeds"});
  const auto offer_failure = [&](const std::string& error) {
    offers.push_back({input::Result{{.id = call.id, .failure = "it failed", .error = error}},
                      fmt::format("{} fails with {}", in_words(call.action), error)});
  };
  offer_failure("action_failed");
  // For the host's actions, it is the agent that keeps the time.
  if (call.errand)
    offer_failure(call.errand->declaration->idempotent ? "timeout" : "outcome_unknown");
}

void offer_answers(std::span<const ActionRequest> calls, const Agent& agent,
                   std::set<std::string>& doubts, std::vector<Offer>& offers) {
  std::map<std::uint64_t, std::vector<Offer>> by_age;
  for (const ActionRequest& call : calls) offer_results(call, agent, doubts, by_age[call.id]);
  if (agent.deliberation) {
    for (const auto& [id, flight] : std::as_const(agent.deliberation->flights)) {
      if (flight.is_sent) continue;
      by_age[id] = {{input::Approval{id, true, "a person"}, in_words(flight.call) + " is approved"},
                    {input::Approval{id, false, "a person"}, in_words(flight.call) + " is denied"}};
    }
  }
  for (auto& [id, answers] : by_age) {
    for (Offer& answer : answers) {
      answer.is_owed = id == by_age.begin()->first;
      offers.push_back(std::move(answer));
    }
  }
}

// Or the environment could bury an agent in events.
bool has_unseen_change(const Agent& agent) {
  for (std::uint32_t i = 0; i < agent.events.size(); ++i)
    if (const Event& event = agent.events[i];
        event.origin == Event::Origin::External &&
        annotation_difference(words.from_percept, literal_of(event).annotations()).is_nil())
      return true;
  return false;
}

bool is_renewable(const Agent& agent, const Term& fact) {
  const Catalog::Predicate* predicate =
      agent.deliberation ? agent.deliberation->catalog->predicates.find(fact.functor()) : nullptr;
  return predicate != nullptr && predicate->belief != nullptr &&
         (predicate->belief->stale_after || predicate->belief->forget_after);
}

std::vector<Term> goals_of(Mind& mind, std::string_view builtin, const Term& pattern) {
  const Term functor = intern({.name = builtin, .arity = 1, .role = Role::InternalAction});
  std::vector<Term> goals = solutions_of(mind, Term::structure(functor, {pattern}));
  for (Term& goal : goals) goal = Term(goal[0]);
  return goals;
}

void offer_changes(Mind& mind, std::vector<Offer>& offers) {
  const auto declared = [&](std::string_view name) {
    std::vector<Term> all;
    for (const Term& change :
         solutions_of(mind, Term::structure(change_functor(name), {Term::variable(0)}))) {
      if (!change[0].is_literal() || (change[0].is_open() && name != "forget"))
        throw StepError("wrong_arguments",
                        in_words(change) + " must give a literal with no variable");
      all.push_back(change[0]);
    }
    return all;
  };
  for (const Term& fact : declared("believe"))
    if (const Term percept = annotate(fact, words.from_percept);
        is_renewable(mind.agent, fact) || !mind.holds(percept))
      offers.push_back({input::Believe{percept}, in_words(fact) + " comes true"});
  for (const Term& pattern : declared("forget"))
    for (const Term& percept : solutions_of(mind, annotate(pattern, words.from_percept)))
      offers.push_back({input::Disbelieve{percept},
                        in_words(with_annotations(percept, Term::nil())) + " ceases to be true"});
  for (const Term& goal : declared("achieve"))
    if (goals_of(mind, ".desire", goal).empty())
      offers.push_back({input::Achieve{annotate(goal, words.from_self)},
                        fmt::format("!{} is asked for", in_words(goal))});
}

std::vector<Term> actions_of(Mind& mind, const Term& pattern) {
  const Agent& agent = mind.agent;
  std::vector<Term> actions;
  for (const Box<Intention>& each : agent.intentions)
    if (each && each->waits_for(Wait::Kind::Action) && each->wait.subject &&
        !(agent.deliberation && agent.deliberation->flights.contains(each->wait.serial)))
      actions.push_back(renumbered(each->wait.subject));
  if (agent.deliberation)
    for (const auto& [id, flight] : std::as_const(agent.deliberation->flights))
      if (flight.is_sent) actions.push_back(flight.call);
  std::erase_if(actions, [&](const Term& action) {
    Intention scratch;
    return !mind.unify_detached(scratch, scratch.bindings.attach(pattern), action);
  });
  return actions;
}

}  // namespace

bool declares_changes(const Agent& agent) {
  return std::ranges::any_of(std::array{"believe", "forget", "achieve"}, [&](const char* name) {
    return agent.beliefs.find(change_functor(name)) != nullptr;
  });
}

void Stage::consult(Seat seat, bool& has_shared, const std::function<void(Mind&)>& use) const {
  Stage copy(*this);
  Onlooker onlooker(production_, has_shared);
  copy.system_.fate = &onlooker;
  copy.system_.trace_level = TraceLevel::None;
  if (!copy.system_.shared.empty()) copy.system_.shared.take_back_writes();
  copy.system_.inspect(name_at(seat), use);
}

std::vector<Offer> Stage::offers(Seat seat, bool& has_shared) const {
  std::vector<Offer> all;
  consult(seat, has_shared, [&](Mind& mind) {
    offer_answers(parts_[seat].calls, mind.agent, production_.doubts, all);
    if (declares_changes(mind.agent) && !has_unseen_change(mind.agent)) offer_changes(mind, all);
  });
  return all;
}

std::vector<Term> Stage::observe(Seat seat, std::span<const Probe> probes, bool& has_shared) const {
  std::vector<Term> facts;
  if (probes.empty()) return facts;
  consult(seat, has_shared, [&](Mind& mind) {
    const auto answers_to = [&](const Probe& probe) -> std::vector<Term> {
      switch (probe.kind) {
        case Probe::Kind::Believes:
          return solutions_of(mind, probe.pattern);
        case Probe::Kind::Desires:
          return goals_of(mind, ".desire", probe.pattern);
        case Probe::Kind::Intends:
          return goals_of(mind, ".intend", probe.pattern);
        case Probe::Kind::Does:
          return actions_of(mind, probe.pattern);
        case Probe::Kind::Fails:
          return std::vector(parts_[seat].has_failed ? 1 : 0, probe.pattern);
        case Probe::Kind::Exists:
          break;
      }
      return std::vector(mind.agent.plans->is_artifact() ? 0 : 1, probe.pattern);
    };
    for (const Probe& probe : probes) {
      if (probe.agent && !probe.agent.identical(mind.agent.name)) continue;
      for (const Term& answer : answers_to(probe))
        facts.push_back(Term::structure(probe.functor, {mind.agent.name, answer}));
    }
  });
  return facts;
}

}  // namespace tenet::verify
