#include "foresight/planning/simulation.hpp"

#include <fmt/format.h>

#include <cmath>

#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::planning {
namespace {

Term without_annotations(const Term& literal) { return with_annotations(literal, Term::nil()); }

std::optional<std::string> mismatch_in(const Term& literal, const std::vector<Parameter>& wanted) {
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i].is_out || Simulation::is_supposed_result(literal[i])) continue;
    if (auto mismatch = find_mismatch(literal.functor(), wanted[i], literal[i])) return mismatch;
  }
  return std::nullopt;
}

}  // namespace

Situation::Situation(Mind& mind, const Instance& instance, Domain::Scope scope, Term left_out)
    : domain(mind, instance, scope), failed(std::move(left_out)) {
  Supposition::cast(shadow, mind, domain.predicates, domain.prohibitions);
  Simulation simulation(*this, mind);
  for (const Term& functor : domain.predicates) {
    if (!domain.is_fluent(functor)) continue;
    Supposition::visit_records(mind, functor, [&](Record::Status status, const Term& fact) {
      const KeyId key = simulation.key_for(without_annotations(fact));
      if (status == Record::Status::Stale) atoms.push_back({without_annotations(fact), key, true});
      keys[key].initial = keys[key].present = status == Record::Status::Absent ? absent
                                              : status == Record::Status::Stale
                                                  ? static_cast<AtomId>(atoms.size() - 1)
                                                  : simulation.atom_for(without_annotations(fact));
    });
  }
}

KeyId Simulation::key_for(const Term& fact) {
  const Term key = supposition.key_of(fact);
  const auto [entry, is_new] = situation.key_numbers.try_emplace(key, situation.keys.size());
  if (is_new) situation.keys.push_back({key});
  return entry->second;
}

AtomId Simulation::atom_for(const Term& fact) {
  const auto [entry, is_new] = situation.fresh_numbers.try_emplace(fact, situation.atoms.size());
  if (is_new) situation.atoms.push_back({fact, key_for(fact)});
  return entry->second;
}

void Simulation::assign(KeyId key, AtomId value) {
  using enum Record::Status;
  if (std::exchange(situation.keys[key].present, value) == value) return;
  if (value >= Situation::absent)
    return supposition.put(value == no_id ? Nothing : Absent, situation.keys[key].literal);
  const Situation::Atom& atom = situation.atoms[value];
  supposition.put(atom.is_stale ? Stale : Fresh, atom.fact);
}

void Simulation::enter(State state) {
  const std::vector<std::uint32_t>& old = situation.state;
  if (std::ranges::equal(state, old)) return;
  std::size_t next = 0;
  for (std::size_t i = 0; i < old.size(); i += 2) {
    while (next < state.size() && state[next] < old[i]) next += 2;
    if (next == state.size() || state[next] != old[i])
      assign(old[i], situation.keys[old[i]].initial);
  }
  for (std::size_t i = 0; i < state.size(); i += 2) assign(state[i], state[i + 1]);
  situation.state.assign(state.begin(), state.end());
  supposition.settle();
}

// Of two changes to one key, the later counts.
std::vector<std::uint32_t> Simulation::changed(const Changes& changes) const {
  std::vector<std::uint32_t> state = situation.state;
  for (const auto& [key, value] : changes) {
    auto place = state.begin();
    while (place != state.end() && *place < key) place += 2;
    if (place != state.end() && *place == key) place = state.erase(place, place + 2);
    if (value != situation.keys[key].initial) state.insert(place, {key, value});
  }
  return state;
}

Term Simulation::value_of(const Term& expression, Values values) {
  const Term value =
      supposition.mind().evaluated(renumbered(Supposition::substituted(expression, values)));
  return value.is_literal() ? without_annotations(value) : value;
}

void Simulation::suppose_results(const Action& action, const Term& call, std::span<Term> values) {
  const ActionDeclaration& declaration = *action.declaration;
  for (std::size_t i = 0; i < declaration.parameters.size(); ++i) {
    const bool is_known = declaration.via.name() == "model" && values[i] && !values[i].is_open();
    if (declaration.parameters[i].is_out && !is_known)
      values[i] = Term::structure(
          "#result", {Term::string(readable(call)), Term::atom(declaration.parameters[i].name)});
  }
}

bool Simulation::is_supposed_result(const Term& term) {
  return term.is_structure() && term.name() == "#result";
}

// A real step takes the first solution. Which that is depends on the order in which facts came,
// and a state does not keep that, so the others must have the same effects.
Flaw Simulation::solve_precondition(const Action& action, Transition& transition,
                                    std::string* reason) {
  const ActionDeclaration& declaration = *action.declaration;
  const Vector<Term> given = transition.values;
  const auto matters = [&](std::uint32_t variable, Values other) {
    const auto differs = [&](const Term& term) {
      return Supposition::substituted(term, other) !=
             Supposition::substituted(term, transition.values);
    };
    return other[variable] != transition.values[variable] &&
           std::ranges::any_of(declaration.effects, differs, &ActionDeclaration::Effect::literal);
  };
  std::size_t solutions = 0;
  std::optional<std::uint32_t> undecided;
  const Truth truth = supposition.solve(declaration.precondition, given, [&](Values solution) {
    if (solutions++ == 0) transition.values.assign(solution.begin(), solution.end());
    for (const std::uint32_t variable : action.unordered)
      if (solutions > 1 && !undecided && matters(variable, solution)) undecided = variable;
    return !action.unordered.empty() && !undecided;
  });
  if (reason != nullptr && truth != Truth::True)
    *reason = "requires more: " + supposition.explain(declaration.precondition, given);
  if (reason != nullptr && undecided)
    *reason = fmt::format("could have more than one effect, depending on {}; make that an argument",
                          declaration.variables[*undecided]);
  if (truth != Truth::True) return truth == Truth::False ? Flaw::Unmet : Flaw::Unknown;
  return undecided ? Flaw::Unforeseeable : Flaw::None;
}

// As when it really succeeds, removals come first.
void Simulation::work_out_effects(const Action& action, Transition& transition) {
  const ActionDeclaration& declaration = *action.declaration;
  const Domain& domain = situation.domain;
  if (declaration.cost) {
    const Term cost = value_of(declaration.cost, transition.values);
    if (!cost.is_number() || !std::isfinite(cost.number()) || cost.number() < 0)
      throw StepError("", fmt::format("its cost is {}, and must be 0 or more", in_words(cost)));
    transition.cost = cost.number();
  }
  Changes changes;
  for (const bool adds : {false, true}) {
    for (const auto& [literal, holds] : declaration.effects) {
      const bool is_fluent = domain.is_fluent(literal.functor());
      if (holds != adds || (!is_fluent && !adds)) continue;
      const Term fact = value_of(literal, transition.values);
      const Catalog::Predicate* declared = domain.catalog->predicates.find(fact.functor());
      if (adds) {
        if (fact.is_open()) throw StepError("", in_words(fact) + " holds a variable");
        if (declared != nullptr)
          if (const auto mismatch = mismatch_in(fact, declared->belief->parameters))
            throw StepError("", *mismatch);
        const AtomId atom = is_fluent ? atom_for(fact) : no_id;
        if (is_fluent) changes.emplace_back(situation.atoms[atom].key, atom);
        continue;
      }
      const bool is_sensed = declared != nullptr && declared->belief->refresh;
      for (const Term& removed : supposition.facts_matching(fact))
        changes.emplace_back(key_for(removed), is_sensed ? Situation::absent : no_id);
    }
  }
  transition.after = changed(changes);
}

Transition Simulation::apply(const Action& action, const Term& call, std::string* reason) {
  const ActionDeclaration& declaration = *action.declaration;
  const auto refuse = [reason](Flaw flaw, std::string_view what, const auto& detail) {
    if (reason != nullptr) *reason = fmt::format("{} {}", what, detail());
    return Transition{flaw};
  };
  if (const auto mismatch = mismatch_in(call, declaration.parameters))
    return refuse(Flaw::Mistyped, "is ill-typed:", [&] { return *mismatch; });
  if (!action.obstacle.empty())
    return refuse(Flaw::Unforeseeable, "cannot be foreseen: it", [&] { return action.obstacle; });

  Transition transition{.values = Vector<Term>(declaration.variables.size())};
  for (std::uint32_t i = 0; i < call.arity(); ++i)
    if (!call[i].is_open()) transition.values[i] = call[i];
  if (declaration.precondition) transition.flaw = solve_precondition(action, transition, reason);
  if (transition.flaw != Flaw::None) return transition;
  if (const Term norm = supposition.prohibition_of(call))
    return refuse(Flaw::Forbidden, "is forbidden by the norm", [&] { return in_words(norm); });
  for (const Term& failed : elements(situation.failed))
    if (failed == call) return refuse(Flaw::Failed, "has failed", [] { return "before"; });

  suppose_results(action, call, transition.values);
  try {
    work_out_effects(action, transition);
  } catch (const StepError& error) {
    return refuse(Flaw::Unforeseeable, "would go wrong:", [&] { return error.what(); });
  }
  return transition;
}

Truth Simulation::goal_truth() {
  const Domain& domain = situation.domain;
  return supposition.solve(domain.desire->goal, domain.values,
                           [](Values /*found*/) { return false; });
}

bool Simulation::is_dead_end() {
  const Domain& domain = situation.domain;
  return domain.desire->unless &&
         domain.desire->commitment != DesireDeclaration::Commitment::Blind &&
         supposition.solve(domain.desire->unless, domain.values,
                           [](Values /*found*/) { return false; }) == Truth::True &&
         goal_truth() != Truth::True;
}

Judgement Simulation::judge(const Term& steps, std::size_t horizon) {
  const Domain& domain = situation.domain;
  if (!domain.obstacle.empty()) return {Flaw::Unforeseeable, "the goal " + domain.obstacle};
  Bindings results;
  const Term attached = results.attach(steps);
  std::size_t number = 0;
  enter({});
  for (const Term& written : elements(attached)) {
    if (++number > horizon) return {};
    const Term step = results.resolve(written);
    const auto refusal = [&](Flaw flaw, const std::string& why) {
      return Judgement{flaw, fmt::format("step {}, {}, {}", number, in_words(step), why)};
    };
    const Action* action = domain.find_action(step);
    if (action == nullptr) return refusal(Flaw::Unforeseeable, "is no declared action");
    std::string reason;
    const Transition transition = apply(*action, action->call(step.args()), &reason);
    if (transition.flaw != Flaw::None) return refusal(transition.flaw, reason);
    for (std::uint32_t i = 0; i < step.arity(); ++i)
      if (step[i].is_variable()) results.bind(step[i].index(), transition.values[i]);
    enter(transition.after);
    if (is_dead_end())
      return refusal(Flaw::Unmet, "would make the goal impossible: " +
                                      supposition.explain(domain.desire->unless, domain.values));
  }
  if (const Truth truth = goal_truth(); truth != Truth::True)
    return {truth == Truth::False ? Flaw::Unmet : Flaw::Unknown,
            "the goal would not hold at the end: " +
                supposition.explain(domain.desire->goal, domain.values)};
  return {};
}

}  // namespace tenet::planning
