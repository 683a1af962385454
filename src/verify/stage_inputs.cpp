// What the outside may give an agent, and what a formula can see of one.
#include <fmt/format.h>

#include "mind/declared/state.hpp"
#include "term/literal.hpp"
#include "term/rewrite.hpp"
#include "verify/stage.hpp"

namespace tenet::verify {
namespace {

// Or the environment could bury an agent in work. Two are enough for a race.
constexpr std::size_t max_unhandled_changes = 2;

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

// Whether the agent has too many changes to take up, or too many like this one to finish with.
bool is_behind(const Agent& agent, TriggerKind kind, const Term& percept) {
  std::size_t unseen = 0;
  std::size_t alike = 0;
  const auto is_alike = [&](TriggerKind its_kind, const Term& literal) {
    return its_kind == kind &&
           with_annotations(literal, Term::nil()) == with_annotations(percept, Term::nil());
  };
  for (std::uint32_t i = 0; i < agent.events.size(); ++i) {
    const Event& event = agent.events[i];
    if (event.origin != Event::Origin::External ||
        !annotation_difference(words.from_percept, literal_of(event).annotations()).is_nil())
      continue;
    ++unseen;
    alike += is_alike(event.kind, event.literal) ? 1 : 0;
  }
  for (const Box<Intention>& each : agent.intentions)
    if (each && !each->frames.empty() && each->inherited_frames == 0 &&
        is_alike(each->frames[0].kind, Mind::goal_of(*each, 0)))
      ++alike;
  return std::max(unseen, alike) >= max_unhandled_changes;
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

void offer_changes(Mind& mind, Production& production, std::vector<Offer>& offers) {
  const auto declared = [&](std::string_view name) {
    std::vector<Term> all;
    for (const Term& change :
         solutions_of(mind, Term::structure(change_functor(name), {Term::variable(0)}))) {
      if (!change[0].is_literal() || (change[0].is_open() && name != "forget"))
        throw StepError("wrong_arguments",
                        fmt::format("[{}] {} must give a literal with no variable",
                                    mind.agent.name.name(), in_words(change)));
      all.push_back(change[0]);
    }
    return all;
  };
  const auto can_come = [&](TriggerKind kind, const Term& percept) {
    if (!is_behind(mind.agent, kind, percept)) return true;
    production.assumptions.insert(fmt::format(
        "the environment waits while {} is two changes behind", mind.agent.name.name()));
    return false;
  };
  for (const Term& fact : declared("believe"))
    if (const Term percept = annotate(fact, words.from_percept);
        (is_renewable(mind.agent, fact) || !mind.holds(percept)) &&
        can_come(TriggerKind::BeliefAdded, percept))
      offers.push_back({input::Believe{percept}, in_words(fact) + " comes true"});
  for (const Term& pattern : declared("forget"))
    for (const Term& percept : solutions_of(mind, annotate(pattern, words.from_percept)))
      if (can_come(TriggerKind::BeliefRemoved, percept))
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

bool has_rules_for(const Agent& agent, const Term& literal) {
  const BeliefTable* table = agent.beliefs.find(literal.functor());
  return table != nullptr && !table->rules().empty();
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
    if (declares_changes(mind.agent)) offer_changes(mind, production_, all);
  });
  return all;
}

std::vector<Term> Stage::observe(Seat seat, bool& has_shared) const {
  std::vector<Term> facts;
  const Term& name = name_at(seat);
  std::vector<Probe>& probes = production_.probes;
  if (std::ranges::none_of(probes, [&](const Probe& each) { return each.is_for(name); }))
    return facts;
  consult(seat, has_shared, [&](Mind& mind) {
    const auto answers_to = [&](Probe::Kind kind, const Term& pattern) -> std::vector<Term> {
      switch (kind) {
        case Probe::Kind::Believes:
          return solutions_of(mind, pattern);
        case Probe::Kind::Desires:
          return goals_of(mind, ".desire", pattern);
        case Probe::Kind::Intends:
          return goals_of(mind, ".intend", pattern);
        case Probe::Kind::Does:
          return actions_of(mind, pattern);
        case Probe::Kind::Fails:
          return std::vector(system_.seats_[seat].has_failed ? 1 : 0, pattern);
        case Probe::Kind::Exists:
          break;
      }
      return std::vector(mind.agent.plans->is_artifact() ? 0 : 1, pattern);
    };
    for (std::size_t i = 0; i < probes.size(); ++i) {
      Probe& probe = probes[i];
      if (!probe.is_for(name)) continue;
      if (!probe.meets_rules && probe.kind == Probe::Kind::Believes && probe.written.is_open() &&
          has_rules_for(mind.agent, probe.written))
        probe.meets_rules = production_.has_new_probes = true;
      const std::span<const Term> patterns =
          probe.meets_rules ? std::span(probe.variants) : std::span(&probe.written, 1);
      for (std::size_t variant = 0; variant < patterns.size(); ++variant) {
        std::set<Term, TermLess> seen;
        for (const Term& answer : answers_to(probe.kind, patterns[variant]))
          if (seen.insert(answer).second)
            facts.push_back(Term::structure(
                "seen", {Term::number(static_cast<double>(i)),
                         Term::number(static_cast<double>(variant)), name, answer}));
      }
    }
  });
  return facts;
}

}  // namespace tenet::verify
