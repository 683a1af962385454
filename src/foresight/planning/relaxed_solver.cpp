#include "foresight/planning/relaxed_solver.hpp"

#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::planning {
namespace {

// They bound the native stack, and the time for which the agent does nothing else.
constexpr std::uint32_t max_depth = 200;
constexpr std::uint64_t max_steps = 200'000;

}  // namespace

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

void RelaxedSolver::solve(const Term& formula, const Caller* caller, const Next& next) {
  count_step();
  const Restore deeper(depth_, depth_ + 1);
  if (depth_ > max_depth) throw Defeat();
  const Term term = bindings_.deref(formula);
  if (term.has(functor_of(Connective::And)))
    return solve(term[0], caller, [&] { solve(term[1], caller, next); });
  if (term.has(functor_of(Connective::Or))) {
    solve(term[0], caller, next);
    return solve(term[1], caller, next);
  }
  const Term resolved = bindings_.resolve(term);
  if (!domain_.can_change(uses_in_formula({resolved}, mind_.society.builtins)))
    return solve_unchanging(resolved, next);
  if (term.has(functor_of(Connective::Not))) return solve_negation(term[0], caller, next);
  if (resolved.is_literal() &&
      !domain_.can_change(uses_in_value({resolved}, mind_.society.builtins)))
    return solve_literal(bindings_.instantiate(resolved, mind_), caller, next);
  const bool only_compares = term.is(Role::Relation) && variant<Relation>(term) < Relation::Unify;
  if (!only_compares && resolved.is_open()) throw Defeat();
  assume(next);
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

// Where one need alone would give the formula a solution, its opposite is needed.
void RelaxedSolver::solve_negation(const Term& formula, const Caller* caller, const Next& next) {
  std::vector<Need> opposites;
  bool is_exact = true;
  bool always_holds = false;
  {
    const Restore apart(needs_, {});
    const Restore afresh(assumptions_, 0U);
    solve(formula, caller, [&] {
      is_exact = is_exact && assumptions_ == 0 && needs_.size() == 1;
      always_holds = always_holds || (assumptions_ == 0 && needs_.empty());
      if (assumptions_ == 0 && needs_.size() == 1) opposites.push_back(needs_[0] ^ 1U);
    });
  }
  if (always_holds) return;
  needs_.insert(needs_.end(), opposites.begin(), opposites.end());
  is_exact ? next() : assume(next);
  needs_.resize(needs_.size() - opposites.size());
}

void RelaxedSolver::solve_literal(const Term& literal, const Caller* caller, const Next& next) {
  const Term& functor = literal.functor();
  for (const Caller* each = caller; each != nullptr; each = each->outer) {
    if (!each->functor.identical(functor)) continue;
    if (literal.is_open()) throw Defeat();
    return assume(next);
  }
  if (!literal.annotations().is_nil()) throw Defeat();

  const bool is_fluent = domain_.is_fluent(functor);
  const BeliefTable* table =
      (is_fluent ? reached_ : simulation_.situation.shadow.beliefs).find(functor);
  Vector<Term> facts;
  for (auto scan = table != nullptr ? table->scan(literal.args()) : BeliefTable::Scan();
       !scan.done();) {
    const Row row = table->take(scan, literal.args());
    const BeliefTable::Entry& entry = table->entry(row);
    if (entry.rule == nullptr && entry.annotations != names.from_derivation)
      facts.push_back(table->bare_literal(row));
  }
  for (const Term& fact : facts) {
    if (is_fluent) needs_.push_back(simulation_.atom_for(fact) * 2);
    unify(literal, bindings_.attach(fact), next);
    if (is_fluent) needs_.pop_back();
  }
  follow_rules(literal, {functor, caller}, next);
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
    solve(renamed.tail(), &caller, [&] { unify(literal, renamed.head(), next); });
    bindings_.restore(before);
  }
}

}  // namespace tenet::planning
