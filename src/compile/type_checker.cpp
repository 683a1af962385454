#include "compile/type_checker.hpp"

#include <unordered_map>

#include "compile/formula_analysis.hpp"
#include "syntax/declaration.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

// Whether its first argument is a query, and its others may be blocks.
bool is_guarded_block(const Term& step) {
  return step.has(words.if_then) || step.has(words.if_then_else) || step.has(words.foreach) ||
         step.has(words.loop) || (step.arity() == 3 && step.name() == ".parallel");
}

class TypeChecker {
 public:
  TypeChecker(const Declarations& declarations, const Builtins& builtins, Problems& problems)
      : builtins_(builtins), problems_(problems) {
    for (const BeliefDeclaration& belief : declarations.beliefs)
      beliefs_[belief.head.functor().bits()] = &belief.parameters;
    for (const ActionDeclaration& action : declarations.actions)
      actions_[action.head.functor().bits()] = &action.parameters;
  }

  void run(const Unit& unit) {
    if (beliefs_.empty() && actions_.empty()) return;
    const auto each = [this](const std::vector<Clause>& clauses, auto visit) {
      for (const Clause& clause : clauses) {
        origin_ = &clause;
        (this->*visit)(clause.term);
      }
    };
    each(unit.declarations, &TypeChecker::declaration);
    each(unit.beliefs, &TypeChecker::belief_or_rule);
    each(unit.plans, &TypeChecker::plan);
  }

 private:
  using Signatures = std::unordered_map<std::uint64_t, const std::vector<Parameter>*>;

  void check(const Signatures& signatures, const Term& literal, bool is_pattern) {
    const auto found = signatures.find(literal.functor().bits());
    if (found == signatures.end()) return;
    for (std::size_t i = 0; i < literal.arity(); ++i) {
      const Parameter& parameter = (*found->second)[i];
      auto mismatch = find_visible_mismatch(literal, parameter, literal[i]);
      if (!mismatch) continue;
      const bool only_matched = is_pattern || parameter.is_out;
      problems_.push_back(
          {.severity = only_matched ? Problem::Severity::Warning : Problem::Severity::Error,
           .code = "wrong-type",
           .span = origin_->span_of(literal, i),
           .message = std::move(*mismatch),
           .help = only_matched ? "so this can never match" : ""});
    }
  }

  void fact(const Term& literal) { check(beliefs_, literal, false); }
  void pattern(const Term& literal) { check(beliefs_, literal, true); }

  void patterns(const std::vector<Use>& uses) {
    for (const Use& use : uses)
      if (use.predicate && use.place.term.has(use.predicate)) pattern(use.place.term);
  }
  void query(const Term& formula) { patterns(uses_in_formula({formula}, builtins_)); }

  void belief_or_rule(const Term& term) { term.has(words.rule) ? query(term[1]) : fact(term); }

  void declaration(const Term& term) {
    if (declaration_kind(term.name()) == DeclarationKind::Derive) fact(term[0]);
    for (const std::string_view keyword : {"when", "achieve", "maintain", "unless", "requires"})
      if (const Term* clause = find_clause(term, keyword)) query((*clause)[0]);
    for (const std::string_view keyword : {"priority", "utility", "cost"})
      if (const Term* clause = find_clause(term, keyword))
        patterns(uses_in_value({(*clause)[0]}, builtins_));
    if (const Term* refresh = find_clause(term, "refresh")) check(actions_, (*refresh)[0], false);
    if (const Term* forbids = find_clause(term, "forbids"))
      for (const Term& action : forbids->args()) check(actions_, action, false);
    if (const Term* yields = find_clause(term, "yields")) fact((*yields)[0]);
    if (const Term* given = find_clause(term, "given"))
      for (const Term& formula : given->args()) query(formula);
    for (const Term& clause : elements(term[2])) {
      if (clause.name() != "ensures" && clause.name() != "chance") continue;
      for (const Located& effect : flatten({clause.args().back()}, Connective::And))
        fact(effect.term.has(functor_of(Connective::Not)) ? effect.term[0] : effect.term);
    }
  }

  void plan(const Term& term) {
    const PlanParts parts(term);
    if (parts.label.has_functor()) {
      for (const Term& annotation : elements(parts.label.annotations()))
        if (annotation.is_literal() && annotation.arity() == 1 && annotation.name() == "while")
          query(annotation[0]);
    }
    if (variant<TriggerKind>(parts.trigger) <= TriggerKind::BeliefRemoved)
      pattern(parts.trigger[0]);
    query(parts.context);
    query(parts.goal_condition);
    block(parts.body);
    for (const Term& subplan : elements(parts.subplans)) plan(subplan);
  }

  void block(const Term& body) {
    for (const BodyStep& link : steps_of(body)) step(*link.step);
  }

  void step(const Term& term) {
    if (term.is_literal()) {
      check(actions_, term, false);
    } else if (term.is(Role::Step)) {
      operator_step(variant<StepKind>(term), term[0]);
    } else if (term.is(Role::InternalAction) &&
               (is_guarded_block(term) || is_fork(term) || term.name() == ".undo")) {
      if (is_guarded_block(term)) query(term[0]);
      for (const Term& argument : term.args())
        if (argument.is(Role::Body)) block(argument);
    } else {
      query(term);
    }
  }

  void operator_step(StepKind kind, const Term& target) {
    using enum StepKind;
    if (kind == Test) {
      query(target);
    } else if (kind == Remove || kind == RemoveNewFocus) {
      pattern(target);
    } else if (kind != Achieve && kind != Spawn) {
      fact(target);
    }
  }

  const Builtins& builtins_;
  Problems& problems_;
  Signatures beliefs_;
  Signatures actions_;
  const Clause* origin_ = nullptr;
};

}  // namespace

void check_types(const Unit& unit, const Declarations& declarations, const Builtins& builtins,
                 Problems& problems) {
  TypeChecker(declarations, builtins, problems).run(unit);
}

}  // namespace tenet
