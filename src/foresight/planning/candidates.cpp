#include "foresight/planning/candidates.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "foresight/planning/modes.hpp"
#include "foresight/planning/relaxed_solver.hpp"
#include "term/list.hpp"
#include "term/order.hpp"

namespace tenet::planning {
namespace {

// Of the integers between the bounds that `requires` sets.
constexpr double widest_range = 1000;

// The closed terms among the arguments, at any depth.
void collect_values(const Term& formula, Vector<Term>& values) {
  for (std::vector<std::pair<const Term*, bool>> pending{{&formula, false}}; !pending.empty();) {
    const auto [term, is_value] = pending.back();
    pending.pop_back();
    if (is_value && !term->is_open() && !term->is_collection()) values.push_back(*term);
    if (!term->has_parts()) continue;
    for (const Term& part : term->is_cons() ? term->parts() : term->args())
      pending.emplace_back(&part, !term->is(Role::Connective));
  }
}

// Nothing if there is no end to them.
std::optional<Vector<Term>> members_of(const Type& type) {
  if (type.kind == Type::Kind::Bool) return Vector<Term>{words.false_atom, words.true_atom};
  if (type.kind == Type::Kind::OneOf) return Vector<Term>(type.choices.begin(), type.choices.end());
  auto members = type.kind == Type::Kind::Optional ? members_of(*type.element) : std::nullopt;
  if (members) members->push_back(Term::atom("none"));
  return members;
}

// The comparisons of a variable with what needs no query.
Vector<Term> bounds_of(const Term& formula, std::uint32_t variable, const Builtins& builtins) {
  Vector<Term> bounds;
  for (const Located& conjunct : flatten({formula}, Connective::And)) {
    const Term& term = conjunct.term;
    if (term.is(Role::Relation) && variant<Relation>(term) <= Relation::GreaterOrEqual &&
        term[0].identical(Term::variable(variable)) !=
            term[1].identical(Term::variable(variable)) &&
        !reads_beliefs(term, builtins))
      bounds.push_back(term);
  }
  return bounds;
}

// `values` are those that the other variables have so far.
std::optional<Vector<Term>> integers_within(const Vector<Term>& bounds, std::uint32_t variable,
                                            Simulation& simulation, Candidates::Values values) {
  double least = -unreachable;
  double greatest = unreachable;
  for (const Term& relation : bounds) {
    const bool is_first = relation[0].identical(Term::variable(variable));
    const Term limit = Supposition::substituted(relation[is_first ? 1 : 0], values);
    if (is_vague(limit)) return Vector<Term>{vague_value()};
    const Term bound = simulation.supposition.mind().try_to_evaluate(renumbered(limit));
    if (!bound.is_number()) continue;
    is_first == (variant<Relation>(relation) <= Relation::LessOrEqual)
        ? greatest = std::min(greatest, std::floor(bound.number()))
        : least = std::max(least, std::ceil(bound.number()));
  }
  if (!(greatest - least <= widest_range)) return std::nullopt;
  Vector<Term> integers;
  for (int offset = 0; offset <= greatest - least; ++offset)
    integers.push_back(Term::number(least + offset));
  return integers;
}

}  // namespace

Candidates::Candidates(Simulation& simulation) {
  Mind& mind = simulation.supposition.mind();
  for (const Action& action : simulation.situation.domain.actions) {
    const ActionDeclaration& declaration = *action.declaration;
    const VariableSet inputs = action.inputs();
    Source& source = sources_.emplace_back();
    source.bounds.resize(declaration.parameters.size());
    if (!declaration.precondition || inputs.empty()) continue;
    for (const std::uint32_t input : inputs)
      if (declaration.parameters[input].type.kind == Type::Kind::Int)
        source.bounds[input] =
            bounds_of(formula_of(declaration.precondition), input, mind.society.builtins);
    Problems reported_before;
    source.generator.rule = mind.society.compiler->compile_condition(
        generator_of(formula_of(declaration.precondition), inputs, mind),
        static_cast<std::uint32_t>(declaration.variables.size()),
        declaration.precondition.rule->source, reported_before);
  }
}

// A number's neighbours count too, since a goal may ask for more than it, or less.
const Vector<Term>& Candidates::mentioned_values(Simulation& simulation) {
  if (mentioned_) return *mentioned_;
  Vector<Term>& values = mentioned_.emplace();
  const Situation& situation = simulation.situation;
  const Domain& domain = situation.domain;
  collect_values(Supposition::substituted(formula_of(domain.desire->goal), domain.values), values);
  for (const Action& action : domain.actions) {
    if (const Condition& needs = action.declaration->precondition)
      collect_values(formula_of(needs), values);
    for (const auto& effect : action.declaration->effects) collect_values(effect.literal, values);
  }
  for (const Catalog::ViewInfo& info : situation.shadow.deliberation->catalog->views)
    collect_values(formula_of(*info.view), values);
  for (const Situation::Key& key : situation.keys)
    if (key.initial < Situation::absent) collect_values(situation.atoms[key.initial].fact, values);
  for (const Term& functor : domain.predicates) {
    if (!domain.is_fluent(functor))
      Supposition::visit_records(
          simulation.supposition.mind(), functor,
          [&](Record::Status /*status*/, const Term& fact) { collect_values(fact, values); });
    if (const BeliefTable* table = situation.shadow.beliefs.find(functor))
      for (const auto& rule : table->rules())
        for (const Term& part : rule->source.term.args()) collect_values(part, values);
  }
  for (std::size_t i = values.size(); i-- > 0;)
    for (const double step : {-1, 1})
      if (values[i].is_number()) values.push_back(Term::number(values[i].number() + step));
  sort_terms(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

const Vector<Term>& Candidates::values_for(Simulation& simulation, std::size_t action,
                                           std::uint32_t input) {
  const auto [entry, is_new] = ranges_.try_emplace({action, input});
  Vector<Term>& values = entry->second;
  if (!is_new) return values;
  const ActionDeclaration& declaration = *simulation.situation.domain.actions[action].declaration;
  const Parameter& parameter = declaration.parameters[input];
  if (auto all = members_of(parameter.type)) return values = std::move(*all);

  if (caveat.empty())
    caveat = fmt::format("argument {} of {} was tried only with values that are mentioned",
                         parameter.name, declaration.head.name());
  for (const Term& value : mentioned_values(simulation))
    if (!find_mismatch(declaration.head.functor(), parameter, value)) values.push_back(value);
  if (parameter.type.kind == Type::Kind::Optional) values.push_back(Term::atom("none"));
  return values;
}

// Gives each value to the open inputs from `input` on. False if the calls are too many.
bool Candidates::complete(Simulation& simulation, std::size_t action, Values values,
                          std::uint32_t input, Vector<Term>& calls) {
  const Action& wanted = simulation.situation.domain.actions[action];
  const std::vector<Parameter>& parameters = wanted.declaration->parameters;
  while (input < parameters.size() && (parameters[input].is_out || !values[input].is_open()))
    ++input;
  if (input == parameters.size()) {
    calls.push_back(wanted.call(values));
    return calls.size() <= max_calls;
  }
  const auto integers = integers_within(sources_[action].bounds[input], input, simulation, values);
  Vector<Term> fuller(values.begin(), values.end());
  for (const Term& value : integers ? *integers : values_for(simulation, action, input)) {
    fuller[input] = value;
    if (!complete(simulation, action, fuller, input + 1, calls)) return false;
  }
  return true;
}

std::optional<Vector<Term>> Candidates::calls_of(Simulation& simulation, std::size_t action,
                                                 const Solve& solve) {
  const ActionDeclaration& declaration = *simulation.situation.domain.actions[action].declaration;
  const Source& source = sources_[action];
  Vector<Term> calls;
  // Solutions that leave the same inputs open, within the same bounds, give the same calls.
  std::set<Term, TermLess> completed;
  const auto add = [&](Values values) {
    Stack<Term, 8> telling;
    bool has_open_input = false;
    for (std::uint32_t i = 0; i < declaration.parameters.size(); ++i)
      has_open_input |= !declaration.parameters[i].is_out && values[i].is_open();
    for (std::uint32_t i = 0; has_open_input && i < declaration.parameters.size(); ++i) {
      telling.push(values[i]);
      for (const Term& bound : source.bounds[i])
        telling.push(Supposition::substituted(bound, values));
    }
    if (has_open_input && !completed.insert(make_list(telling.from(0))).second) return true;
    return calls.size() <= max_calls && complete(simulation, action, values, 0, calls);
  };
  source.generator ? solve(source.generator, add) : void(add(declaration.head.args()));
  if (calls.size() > max_calls) return std::nullopt;
  sort_terms(calls);
  calls.erase(std::ranges::unique(calls).begin(), calls.end());
  return calls;
}

}  // namespace tenet::planning
