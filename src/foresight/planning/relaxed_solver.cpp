#include "foresight/planning/relaxed_solver.hpp"

#include <array>

#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::planning {
namespace {

// They bound the native stack, and the time for which the agent does nothing else.
constexpr std::uint32_t max_depth = 200;
constexpr std::uint64_t max_steps = 200'000;

// As in a rule that goes down a list, which must come to an end.
bool descends(const Term& literal, const Term& caller) {
  for (std::uint32_t i = 0; i < literal.arity(); ++i)
    if (!caller[i].is_open() && caller[i].has_parts() &&
        std::ranges::count(caller[i].parts(), literal[i]) > 0)
      return true;
  return false;
}

}  // namespace

Term vague_value() { return Term::atom("#any"); }

bool is_vague(const Term& term) {
  const Term vague = vague_value();
  for (std::vector<const Term*> pending{&term}; !pending.empty();) {
    const Term& next = *pending.back();
    pending.pop_back();
    if (next.identical(vague)) return true;
    if (next.has_parts())
      for (const Term& part : next.parts()) pending.push_back(&part);
  }
  return false;
}

void RelaxedSolver::count_step() {
  if (++steps_ > max_steps) throw Defeat();
}

void RelaxedSolver::solve(const Condition& condition, Values values, const Found& found) {
  bindings_.restore({});
  bindings_.extend(condition.rule->slots);
  for (std::uint32_t i = 0; i < values.size(); ++i)
    if (values[i] && !values[i].is_open()) bindings_.bind(i, values[i]);
  try {
    solve(formula_of(condition), nullptr, [&] {
      Stack<Term, 16> solution;
      for (std::uint32_t i = 0; i < condition.rule->slots; ++i) {
        const Term value = bindings_.resolve(Term::variable(i));
        solution.push(value.is_open() ? Term::variable(i) : value);
      }
      found(solution.from(0), needs_);
    });
  } catch (const StepError&) {
    throw Defeat();
  }
}

void RelaxedSolver::unify(const Term& a, const Term& b, const Next& next) {
  count_step();
  const Bindings::Mark before = bindings_.mark();
  if (bindings_.unify(a, b, mind_)) next();
  bindings_.restore(before);
}

void RelaxedSolver::assume(const Next& next) {
  const Restore assuming(assumptions_, assumptions_ + 1);
  next();
}

void RelaxedSolver::assume_vaguely(const Term& formula, const Next& next) {
  const Bindings::Mark before = bindings_.mark();
  for (const Located& variable : variables_in({formula}))
    if (const Term value = bindings_.deref(variable.term); value.is_variable())
      bindings_.unify(value, vague_value(), mind_);
  assume(next);
  bindings_.restore(before);
}

void RelaxedSolver::require(Need need, bool is_exact, const Next& next) {
  needs_.push_back(need);
  is_exact ? next() : assume(next);
  needs_.pop_back();
}

RelaxedSolver::Ways RelaxedSolver::ways_of(const std::function<void(const Next&)>& solver) {
  const Restore apart(needs_, {});
  const Restore afresh(assumptions_, 0U);
  Ways ways;
  solver([&] {
    ways.always_holds |= assumptions_ == 0 && needs_.empty();
    (assumptions_ == 0 ? ways.exact : ways.assumed).push_back(reach_.conjunctions.all_of(needs_));
  });
  return ways;
}

void RelaxedSolver::solve_once(const Term& formula, const std::function<void(const Next&)>& solver,
                               const Next& next) {
  if (formula.is_open()) return solver(next);
  Ways ways = ways_of(solver);
  if (ways.always_holds) return next();
  ways.exact.insert(ways.exact.end(), ways.assumed.begin(), ways.assumed.end());
  if (!ways.exact.empty())
    require(reach_.conjunctions.any_of(std::move(ways.exact)), ways.assumed.empty(), next);
}

void RelaxedSolver::solve(const Term& formula, const Caller* caller, const Next& next) {
  count_step();
  const Restore deeper(depth_, depth_ + 1);
  if (depth_ > max_depth) throw Defeat();
  const Term term = bindings_.deref(formula);
  if (term.has(functor_of(Connective::And)))
    return solve(term[0], caller, [&] { solve(term[1], caller, next); });
  const Term resolved = bindings_.resolve(term);
  if (term.has(functor_of(Connective::Or))) {
    const auto either = [&](const Next& found) {
      for (const Term& side : term.args()) solve(side, caller, found);
    };
    return solve_once(resolved, either, next);
  }
  const bool has_vague_part = is_vague(resolved);
  if (!has_vague_part && !domain_.can_change(uses_in_formula({resolved}, mind_.society.builtins)))
    return solve_unchanging(resolved, next);
  if (term.has(functor_of(Connective::Not))) return solve_negation(term[0], caller, next);
  if (term.is(Role::Relation) && variant<Relation>(term) < Relation::Unify)
    return has_vague_part ? assume(next) : solve_comparison(resolved, caller, next);
  if (has_vague_part || !resolved.is_literal() || !resolved.annotations().is_nil() ||
      reach_.is_blurred(resolved.functor()) ||
      domain_.can_change(uses_in_value({resolved}, mind_.society.builtins)))
    return assume_vaguely(resolved, next);
  const Term literal = bindings_.instantiate(resolved, mind_);
  solve_once(literal, [&](const Next& found) { solve_literal(literal, caller, found); }, next);
}

// A solution keeps the arithmetic that it was asked with, so only the variables are compared.
void RelaxedSolver::solve_unchanging(const Term& formula, const Next& next) {
  ListBuilder variables;
  for (const Located& variable : variables_in({formula})) variables.add(variable.term);
  const Term wanted = variables.finish();
  const Term same = Term::structure(functor_of(Relation::Unify), {wanted, bindings_.fresh()});
  const Term query = Term::structure(functor_of(Connective::And), {formula, same});
  Vector<Term> solutions;
  mind_.solve(renumbered(query), [&](const Term& solution) {
    count_step();
    solutions.push_back(renumbered(solution[1][1]));
    return !wanted.is_nil();
  });
  for (const Term& solution : solutions) unify(wanted, bindings_.attach(solution), next);
}

void RelaxedSolver::solve_negation(const Term& formula, const Caller* caller, const Next& next) {
  Ways ways = ways_of([&](const Next& found) { solve(formula, caller, found); });
  if (ways.always_holds) return;
  if (ways.exact.empty()) return ways.assumed.empty() ? next() : assume(next);
  require(!reach_.conjunctions.any_of(std::move(ways.exact)), ways.assumed.empty(), next);
}

// A `.count` tells what is needed where it asks for none of the solutions, or for all.
void RelaxedSolver::solve_comparison(const Term& relation, const Caller* caller, const Next& next) {
  const auto changes = [this](const Term& side) {
    return domain_.can_change(uses_in_value({side}, mind_.society.builtins));
  };
  const bool is_first = changes(relation[0]);
  const Term& count = relation[is_first ? 0 : 1];
  const Term& other = relation[is_first ? 1 : 0];
  if (!count.has(words.count_function) || changes(other)) return assume(next);
  const Term bound = mind_.try_to_evaluate(renumbered(other));
  if (!bound.is_number()) return assume(next);
  const auto allows = [&](std::size_t solutions) {
    const double excess = (static_cast<double>(solutions) - bound.number()) * (is_first ? 1 : -1);
    const std::array holds{excess < 0,  excess <= 0, excess > 0,
                           excess >= 0, excess == 0, excess != 0};
    return holds[static_cast<std::size_t>(variant<Relation>(relation))];
  };
  if (allows(0) && allows(1)) return assume(next);

  const Ways ways = ways_of([&](const Next& found) { solve(count[0], caller, found); });
  std::vector<std::size_t> allowed;
  for (std::size_t solutions = 0; solutions <= ways.exact.size(); ++solutions)
    if (allows(solutions)) allowed.push_back(solutions);
  if (!ways.assumed.empty() || allowed.size() != 1) return assume(next);
  // It leaves out a solution that is unknown, though that one's needs are met.
  if (allowed[0] == 0 && !domain_.can_be_unknown)
    return require(!reach_.conjunctions.any_of(ways.exact), false, next);
  if (allowed[0] < ways.exact.size()) return assume(next);
  require(reach_.conjunctions.all_of(ways.exact), false, next);
}

void RelaxedSolver::solve_literal(const Term& literal, const Caller* caller, const Next& next) {
  const Term& functor = literal.functor();
  const Caller* same = caller;
  while (same != nullptr && !same->literal.has(functor)) same = same->outer;
  if (same != nullptr && (!descends(literal, same->literal) || depth_ > max_depth * 3 / 4))
    return assume_vaguely(literal, next);

  const bool is_fluent = domain_.is_fluent(functor);
  const BeliefTable* table =
      (is_fluent ? reach_.facts : simulation_.situation.shadow.beliefs).find(functor);
  Vector<Term> facts;
  for (auto scan = table != nullptr ? table->scan(literal.args()) : BeliefTable::Scan();
       !scan.done();) {
    const Row row = table->take(scan, literal.args());
    const BeliefTable::Entry& entry = table->entry(row);
    if (entry.rule == nullptr && entry.annotations != names.from_derivation)
      facts.push_back(table->bare_literal(row));
  }
  for (const Term& fact : facts) {
    if (is_fluent) needs_.push_back(Need::of_atom(simulation_.atom_for(fact)));
    unify(literal, bindings_.attach(fact), next);
    if (is_fluent) needs_.pop_back();
  }
  follow_rules(literal, {literal, caller}, next);
}

void RelaxedSolver::follow_rules(const Term& literal, const Caller& caller, const Next& next) {
  const Bindings::Mark before = bindings_.mark();
  if (const BeliefTable* table = simulation_.situation.shadow.beliefs.find(literal.functor())) {
    for (const auto& rule : table->rules()) {
      if (needs_evaluation(rule->head())) throw Defeat();
      const Term renamed = bindings_.attach(renumbered(rule->source.term));
      unify(literal, with_annotations(renamed[0], Term::nil()),
            [&] { solve(renamed[1], &caller, next); });
      bindings_.restore(before);
    }
  }
  const Catalog::Predicate* declared = domain_.catalog->predicates.find(literal.functor());
  if (declared == nullptr || declared->belief != nullptr) return;
  // A `derive` is solved with nothing bound, and only then compared.
  for (const View& view : domain_.catalog->declarations->derivations[declared->index].views) {
    const Term renamed = bindings_.attach(renumbered(
        Term::cons(make_literal(literal.functor(), view.result, Term::nil()), formula_of(view))));
    solve(renamed.tail(), &caller, [&] {
      is_vague(bindings_.resolve(renamed.head())) ? assume_vaguely(literal, next)
                                                  : unify(literal, renamed.head(), next);
    });
    bindings_.restore(before);
  }
}

}  // namespace tenet::planning
