#include "compile/conditions.hpp"

#include <fmt/format.h>

#include "syntax/declaration.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

bool has_delay(const Term& formula) {
  std::vector<const Term*> pending{&formula};
  while (!pending.empty()) {
    const Term& term = *pending.back();
    pending.pop_back();
    if (term.has(delay_functor())) return true;
    if (!term.is(Role::Connective)) continue;
    for (const Term& operand : term.args()) pending.push_back(&operand);
  }
  return false;
}

// The text at `span`, on one line.
std::string written_text(const Span& span) {
  std::string text;
  if (!span.file) return text;
  for (const char c : span.file->text().substr(span.begin, span.end - span.begin)) {
    const bool is_blank = c == ' ' || (c >= '\t' && c <= '\r');
    if (!is_blank || !text.ends_with(' ')) text += is_blank ? ' ' : c;
  }
  return text;
}

// For a conjunct that reads no belief.
bool has_one_solution_at_most(const Term& conjunct, const Builtins& builtins) {
  if (!conjunct.is(Role::InternalAction)) return !conjunct.has(functor_of(Connective::Or));
  const Builtin* builtin = builtins.find(conjunct);
  return builtin != nullptr && !builtin->has(Builtin::Backtracks);
}

}  // namespace

Derivation& DeclarationContext::derivation(const Term& functor, const Span& span) {
  const auto [entry, is_new] =
      derivation_numbers.try_emplace(functor.bits(), result.derivations.size());
  if (is_new) result.derivations.push_back({.functor = functor, .span = span});
  return result.derivations[entry->second];
}

Term Conditions::fresh_variable(std::string_view name) {
  // With this prefix it is anonymous, so it clashes with nothing that was written.
  origin_.variables.push_back(name.starts_with('_') ? std::string(name) : fmt::format("_{}", name));
  return Term::variable(static_cast<std::uint32_t>(origin_.variables.size() - 1));
}

Term Conditions::computed(const Term& expression, std::string_view name) {
  Term variable = fresh_variable(name);
  computations_.push_back(Term::structure(functor_of(Relation::Unify), {variable, expression}));
  return variable;
}

Term Conditions::prepare(const Located& condition, const Scope& scope) {
  context_.dependencies.require_watchable(uses_in_formula(condition, builtins_), origin_);
  if (!has_delay(condition.term)) return condition.term;
  Expansion expansion{scope, std::vector<std::uint32_t>(origin_.variables.size())};
  const auto count = [&](const Term& term) {
    for (const Located& variable : variables_in({term}))
      ++expansion.occurrences[variable.term.index()];
  };
  count(condition.term);
  std::ranges::for_each(scope.outside, count);
  return expand(condition.term, expansion);
}

Term Conditions::expand(const Term& formula, Expansion& expansion) {
  if (!has_delay(formula)) return formula;
  if (formula.has(delay_functor())) return hide(formula, expansion);
  const auto connective = variant<Connective>(formula);
  if (connective == Connective::Not)
    return Term::structure(formula.functor(), {expand(formula[0], expansion)});

  const std::size_t outer = expansion.before.size();
  std::vector<Term> operands;
  for (const Located& operand : flatten({formula}, connective)) {
    operands.push_back(expand(operand.term, expansion));
    if (connective == Connective::And) expansion.before.push_back(operands.back());
  }
  expansion.before.resize(outer);
  Term result = operands.back();
  for (std::size_t i = operands.size() - 1; i-- > 0;)
    result = Term::structure(formula.functor(), {operands[i], result});
  return result;
}

// A variable that only C has is no argument, so its value may change while C goes on holding.
Term Conditions::hide(const Term& delayed, Expansion& expansion) {
  Span span = origin_.span_of(delayed, 0);
  span.end = origin_.span_of(delayed, 1).end;
  std::map<std::uint32_t, std::uint32_t> inside;
  for (const Located& variable : variables_in({delayed[0]})) ++inside[variable.term.index()];
  VariableSet shared;
  std::vector<Term> arguments;
  for (const auto& [index, occurrences] : inside) {
    if (occurrences == expansion.occurrences[index]) continue;
    shared.insert(index);
    arguments.push_back(Term::variable(index));
  }

  Term formula = make_independent(expand(delayed[0], expansion), shared, expansion, span);
  Term head = make_literal(hidden_functor(span, arguments.size()), arguments, Term::nil());
  delays_.push_back({head, std::move(formula), delayed[1].number(), span});
  return head;
}

// A hidden predicate is solved with nothing bound, so it takes in what it needs of its
// surroundings: nothing, or the conjuncts before it, or the desire's `when` as well.
Term Conditions::make_independent(const Term& formula, const VariableSet& shared,
                                  const Expansion& expansion, const Span& span) {
  const Scope& scope = expansion.scope;
  VariableSet bound;
  std::optional<std::uint32_t> unbound = first_unbound(formula, shared, bound);
  if (!unbound) return formula;

  std::vector<Term> parts;
  const auto binds_all = [&] {
    bound.clear();
    add_bound(conjunction(parts), builtins_, bound);
    for (const Term& conjunct : expansion.before) {
      // One that needs a value from outside is left there.
      VariableSet after = bound;
      if (first_unbound(conjunct, scope.given, after)) continue;
      bound = std::move(after);
      parts.push_back(conjunct);
    }
    parts.push_back(formula);
    unbound = first_unbound(formula, shared, bound);
    return !unbound;
  };
  if (binds_all()) return conjunction(parts);
  if (scope.when) {
    // Only the head's variables mean the same in both conditions.
    std::map<std::uint32_t, Term> renamed;
    parts = {map_variables(scope.when, [&](std::uint32_t index) {
      if (scope.given.contains(index)) return Term::variable(index);
      Term& fresh = renamed[index];
      if (!fresh) fresh = fresh_variable(origin_.variables[index]);
      return fresh;
    })};
    if (binds_all()) return conjunction(parts);
  }

  const std::string& name = origin_.variables[*unbound];
  context_.problems.push_back(
      {.code = "unbound-variable",
       .span = span,
       .message = fmt::format("'for' cannot tell which values of {} to watch", name),
       .help = fmt::format("bind {} with a belief at the start of this condition", name)});
  return formula;
}

// The first of `wanted` that a conjunct mentions without its having a value by then.
std::optional<std::uint32_t> Conditions::first_unbound(const Term& formula,
                                                       const VariableSet& wanted,
                                                       VariableSet& bound) const {
  for (const Located& conjunct : flatten({formula}, Connective::And)) {
    add_bound(conjunct.term, builtins_, bound);
    for (const Located& variable : variables_in(conjunct)) {
      const std::uint32_t index = variable.term.index();
      if (wanted.contains(index) && !bound.contains(index)) return index;
    }
  }
  return std::nullopt;
}

// The same text can mean something else in another declaration, so a second use is numbered.
Term Conditions::hidden_functor(const Span& span, std::size_t arity) {
  const std::string text = written_text(span);
  const auto named = [&](std::string_view name) {
    return intern(
        {.name = name, .arity = static_cast<std::uint32_t>(arity), .space = Term::atom("#for")});
  };
  Term functor = named(text);
  const int uses = ++context_.hidden_uses[functor.bits()];
  if (uses > 1) functor = named(fmt::format("{} ({})", text, uses));
  return functor;
}

Condition Conditions::compile(const Term& prepared, const Span& span) {
  const auto count = static_cast<std::uint32_t>(origin_.variables.size());
  return {context_.compiler.compile_condition(prepared, count, origin_, context_.problems), span};
}

std::vector<View> Conditions::compile_views(const Term& prepared, const std::vector<Term>& result,
                                            const Span& span, const Term& derived) {
  if (derived) {
    const Term whole = conjunction(std::array{prepared, conjunction(computations_)});
    context_.dependencies.add_derivation(derived, whole, origin_);
  }
  std::vector<View> views;
  for (const Located& side : flatten({prepared}, Connective::Or)) {
    views.push_back({.stages = compile_stages(side.term, span),
                     .variables = static_cast<std::uint32_t>(origin_.variables.size()),
                     .result = result});
  }
  return views;
}

std::vector<View::Stage> Conditions::compile_stages(const Term& formula, const Span& span) {
  std::vector<Term> conjuncts;
  for (const Located& conjunct : flatten({formula}, Connective::And))
    conjuncts.push_back(conjunct.term);
  // As one conjunct, so that the last stage binds them all.
  if (!computations_.empty()) conjuncts.push_back(conjunction(computations_));

  std::vector<View::Stage> stages;
  std::vector<Term> stage;
  Term generator;
  const auto end_stage = [&] {
    if (stage.empty()) return;
    stages.push_back({compile(conjunction(stage), span), std::exchange(generator, {})});
    stage.clear();
  };
  for (const Term& conjunct : conjuncts) {
    if (reads_beliefs(conjunct, builtins_)) {
      end_stage();
      if (conjunct.is_literal() && conjunct.annotations().is_nil() && !needs_evaluation(conjunct) &&
          context_.dependencies.rules_for(conjunct).empty())
        generator = conjunct;
    } else if (generator && !has_one_solution_at_most(conjunct, builtins_)) {
      end_stage();
    }
    stage.push_back(conjunct);
  }
  end_stage();
  return stages;
}

void Conditions::finish() {
  computations_.clear();
  for (const Delay& delay : delays_) {
    const Term& functor = delay.head.functor();
    const std::vector<Term> arguments(delay.head.args().begin(), delay.head.args().end());
    Derivation& derivation = context_.derivation(functor, delay.span);
    derivation.delay = delay.milliseconds;
    derivation.views = compile_views(delay.formula, arguments, delay.span, functor);
  }
}

}  // namespace tenet
