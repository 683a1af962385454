#include "check/walker.hpp"

#include "builtins/builtins.hpp"
#include "compile/formula_analysis.hpp"

namespace tenet::checker {
namespace {

bool prints(std::string_view action) {
  return action == ".print" || action == ".println" || action == ".printf" || action == ".log";
}

bool sends_belief(std::string_view action, const Term& call, std::size_t position) {
  const bool is_content = position == (action == ".send" ? 2 : 1);
  return (action == ".send" || action == ".broadcast") && is_content &&
         call[position - 1].is_atom() && call[position - 1].name() == "tell";
}

// The C of a label's `while(C)`.
std::optional<Located> while_condition(const Term& label) {
  if (!label.is_literal()) return std::nullopt;
  for (const Term& annotation : elements(label.annotations()))
    if (annotation.is_literal() && annotation.arity() == 1 && annotation.name() == "while")
      return Located{annotation}[0];
  return std::nullopt;
}

}  // namespace

std::string_view builtin_name(const Term& call) {
  const Builtin* builtin = standard_builtins().find(call);
  return builtin != nullptr && builtin->accepts(call.arity()) ? builtin->name : "";
}

Span Walker::span(const Located& place) const {
  return place.parent != nullptr ? clause_.span_of(*place.parent, place.part) : clause_.span;
}

void Walker::walk_belief() {
  const Located belief{clause_.term};
  if (belief.term.has(words.rule)) {
    rule(belief);
    return;
  }
  on_belief(belief);
  arguments(belief, Need::Nothing);
}

void Walker::walk_goal() { prefixed_step(StepKind::Achieve, {clause_.term}); }

void Walker::walk_declaration() {
  const DeclarationKind kind = declaration_kind(clause_.term.name());
  if (kind == DeclarationKind::Type || kind == DeclarationKind::Conduct) return;
  const Located head = Located{clause_.term}[0];
  if (kind != DeclarationKind::Reconsider) on_declaration(kind, head);
  // It is `when` that binds the head, and the other clauses get only the head's values.
  if (const Term* when = find_clause(clause_.term, "when")) formula_in_scope(Located{*when}[0]);
  arguments(head, Need::Nothing);
  if (const Term* forbids = find_clause(clause_.term, "forbids"))
    for (std::size_t i = 0; i < forbids->arity(); ++i)
      arguments(Located{*forbids}[i], Need::Nothing);
  for (const Term& each : elements(clause_.term[2])) {
    on_scope_begin();
    declaration_clause({each});
    on_scope_end();
  }
}

// The compiler has checked the variables of those that are no conditions.
void Walker::declaration_clause(const Located& clause) {
  const std::string_view keyword = clause.term.name();
  if (keyword == "achieve" || keyword == "maintain" || keyword == "unless" ||
      keyword == "requires") {
    formula(clause[0]);
  } else if (keyword == "priority" || keyword == "utility" || keyword == "cost") {
    for (const Located& variable : variables_in(clause[0])) on_variable(variable, Need::Nothing);
    pattern(clause[0]);
  } else if (keyword == "refresh" || keyword == "by") {
    clause.term[0].is(Role::Step) ? on_step(StepKind::Achieve, clause[0][0])
                                  : on_refresh(clause[0]);
  } else if (keyword == "given") {
    for (std::size_t i = 0; i < clause.term.arity(); ++i) formula_in_scope(clause[i]);
  } else if (keyword == "ensures" || keyword == "yields" || keyword == "chance") {
    const bool is_chance = keyword == "chance";
    for (const Located& effect : flatten(clause[is_chance ? 1 : 0], Connective::And)) {
      if (is_chance && is_failure(effect.term)) continue;
      effect.term.has(functor_of(Connective::Not)) ? on_query(effect[0]) : on_effect(effect);
    }
  }
}

void Walker::plan(const Located& plan) {
  on_plan(plan);
  const std::optional<Located> condition = while_condition(plan.term[0]);
  if (!condition) arguments(plan[0], Need::Nothing);
  arguments(plan[1].term.is(Role::Trigger) ? plan[1][0] : plan[1], Need::Nothing);
  formula(plan[2]);
  if (condition) formula_in_scope(*condition);
  if (!plan.term[3].has(words.scope)) {
    body(plan[3]);
    return;
  }

  const Located scope = plan[3];
  body(scope[1]);
  if (!scope.term[0].identical(words.no_condition)) formula_in_scope(scope[0]);
  for (const Term* cell = &scope.term[2]; cell->is_cons(); cell = &cell->tail()) {
    on_scope_begin();
    this->plan({cell->head(), cell, 0});
    on_scope_end();
  }
}

void Walker::rule(const Located& rule) {
  on_belief(rule[0]);
  arguments(rule[0], Need::Nothing);
  formula(rule[1]);
}

void Walker::body(const Located& body) {
  for (const auto [formula, link] : steps_of(body.term))
    step(link == formula ? Located{*formula, body.parent, body.part} : Located{*formula, link, 0});
}

void Walker::step(const Located& step) {
  const Term& term = step.term;
  if (term.has(functor_of(StepKind::Test))) {
    formula(step[0]);
  } else if (term.is(Role::Step)) {
    prefixed_step(variant<StepKind>(term), step[0]);
  } else if (term.has(words.if_then) || term.has(words.if_then_else)) {
    formula(step[0]);
    for (std::size_t i = 1; i < term.arity(); ++i) body(step[i]);
  } else if (term.has(words.foreach) || term.has(words.loop)) {
    on_scope_begin();
    formula(step[0]);
    body(step[1]);
    on_scope_end();
  } else if (term.is(Role::InternalAction) && builtin_name(term) == ".parallel") {
    pattern(step[1]);
    on_scope_begin();
    formula(step[0]);
    body(step[2]);
    on_scope_end();
  } else if (term.is(Role::InternalAction) && builtin_name(term) == ".undo") {
    on_scope_begin();
    body(step[0]);
    on_scope_end();
  } else if (is_fork(term)) {
    for (std::size_t i = 1; i < term.arity(); ++i) body(step[i]);
  } else if (term.is_variable() || term.is(Role::Decorated)) {
    on_action(step);
    value(step, Need::Now, Need::Nothing);
  } else if (term.is_literal() && !term.identical(words.true_atom) &&
             !term.identical(words.false_atom)) {
    on_action(step);
    arguments(step, Need::Nothing);
  } else {
    formula(step);
  }
}

void Walker::prefixed_step(StepKind kind, const Located& operand) {
  if (operand.term.has(words.plan) || operand.term.has(words.rule)) {
    quoted(operand);
    return;
  }
  on_step(kind, operand);
  const bool removes = kind == StepKind::Remove || kind == StepKind::RemoveNewFocus;
  const bool may_bind = removes || kind == StepKind::Achieve || kind == StepKind::Spawn;
  if (operand.term.is_variable() && !removes) {
    value(operand, Need::Now, Need::Now);
  } else {
    arguments(operand, may_bind ? Need::Nothing : Need::Usually);
  }
}

void Walker::formula(const Located& formula) {
  std::vector<Located> pending{formula};
  while (!pending.empty()) {
    const Located next = pending.back();
    pending.pop_back();
    const Term& term = next.term;
    if (term.has(functor_of(Connective::Not))) {
      formula_in_scope(next[0]);
    } else if (term.is(Role::Connective)) {
      pending.push_back(next[1]);
      pending.push_back(next[0]);
    } else if (term.is(Role::Relation)) {
      relation(next);
    } else if (term.is(Role::InternalAction)) {
      internal_action(next);
    } else if (!term.identical(words.true_atom) && !term.identical(words.false_atom)) {
      on_query(next);
      arguments(next, Need::Nothing);
    }
  }
}

void Walker::formula_in_scope(const Located& query) {
  on_scope_begin();
  formula(query);
  on_scope_end();
}

void Walker::relation(const Located& relation) {
  const bool compares = variant<Relation>(relation.term) < Relation::Unify;
  for (std::size_t side = 0; side < 2; ++side)
    compares ? value(relation[side], Need::Now, Need::Usually) : pattern(relation[side]);
}

void Walker::internal_action(const Located& call) {
  on_internal_action(call);
  const std::string_view name = builtin_name(call.term);
  if (name.empty()) {
    arguments(call, Need::Nothing);
    return;
  }
  const Builtin& builtin = *standard_builtins().find(call.term);
  const std::size_t arity = call.term.arity();

  if (builtin.has(Builtin::Collects) && arity == 3) {
    on_scope_begin();
    formula(call[1]);
    value(call[0], Need::Usually, Need::Usually);
    on_scope_end();
    pattern(call[2]);
    return;
  }
  if (name == ".count" || name == ".eval") {
    const std::size_t query = name == ".eval" ? 1 : 0;
    formula_in_scope(call[query]);
    pattern(call[1 - query]);
    return;
  }

  const std::string modes = builtin.modes(arity);
  for (std::size_t i = 0; i < arity; ++i) {
    const Term& argument = call.term[i];
    const bool is_waited_for = i == 0 && name == ".wait";
    const bool is_read = name == ".belief" || (i == 0 && (name == ".stale" || name == ".age"));
    if ((is_waited_for || is_read) && !argument.is_variable()) {
      formula(call[i]);
    } else if (i == 0 && name == ".imagine" && !argument.is_variable()) {
      argument.is(Role::Body) ? body(call[i]) : prefixed_step(StepKind::Achieve, call[i]);
    } else if (prints(name) || sends_belief(name, call.term, i)) {
      value(call[i], Need::Now, Need::Usually);
    } else {
      value(call[i], modes[i] == '+' || is_waited_for ? Need::Now : Need::Nothing, Need::Nothing);
    }
  }
}

void Walker::arguments(const Located& literal, Need need) {
  const Term& term = literal.term;
  if (!term.is_literal() && !term.is(Role::InternalAction)) {
    pattern(literal);
    return;
  }
  if (!term.is_structure()) return;
  for (std::size_t i = 0; i <= term.arity(); ++i) value(literal[i], need, need);
}

void Walker::value(const Located& term, Need whole, Need inside) {
  if (term.term.is_nil() || term.term.is_number()) return;
  std::vector<std::pair<Located, Need>> pending{{term, whole}};
  while (!pending.empty()) {
    const auto [next, need] = pending.back();
    pending.pop_back();
    const Term& part = next.term;
    if (part.is_variable()) {
      on_variable(next, is_quoted() ? Need::Nothing : need);
    } else if (is_code(part)) {
      quoted(next);
    } else if (part.has(words.count_function)) {
      formula_in_scope(next[0]);
    } else {
      on_data(part);
      if (!part.has_parts()) continue;
      const bool computes =
          part.is(Role::Arithmetic) || (part.is(Role::Function) && !part.has(words.rule_function));
      const Need of_parts = computes ? std::max(need, Need::Eventually) : inside;
      for (std::size_t i = part.parts().size(); i-- > 0;) pending.emplace_back(next[i], of_parts);
    }
  }
}

void Walker::quoted(const Located& code) {
  ++quotes_;
  if (code.term.has(words.plan)) {
    plan(code);
  } else if (code.term.has(words.rule)) {
    rule(code);
  } else if (code.term.is(Role::Trigger)) {
    pattern(code[0]);
  } else if (code.term.has(words.body) || code.term.is(Role::Step)) {
    body(code);
  }
  --quotes_;
}

}  // namespace tenet::checker
