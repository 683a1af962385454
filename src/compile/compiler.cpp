#include "compile/compiler.hpp"

#include <fmt/format.h>

#include "compile/body_compiler.hpp"
#include "compile/declaration_compiler.hpp"
#include "compile/guards.hpp"
#include "compile/head_compiler.hpp"
#include "syntax/parse.hpp"
#include "term/list.hpp"
#include "term/order.hpp"
#include "term/print.hpp"
#include "term/rewrite.hpp"
#include "term/sharing.hpp"

namespace tenet {
namespace {

struct Survey {
  std::uint32_t variables = 0;
  unsigned traits = 0;
};

// Looks into quoted code too, since that may come to run.
Survey survey(const Term& clause, const Builtins& builtins) {
  Survey found;
  Stack<const Term*> pending;
  for (pending.push(&clause); !pending.empty();) {
    const Term& term = *pending.pop();
    if (term.is_variable()) found.variables = std::max(found.variables, term.index() + 1);
    if (const Builtin* builtin = term.is(Role::InternalAction) ? builtins.find(term) : nullptr)
      found.traits |= builtin->traits;
    if (!term.has_parts()) continue;
    for (const Term& part : term.parts()) pending.push(&part);
  }
  return found;
}

std::uint32_t slots_up_to_last_of(const Plan& plan, std::span<const Term> terms) {
  std::uint32_t count = plan.functor ? plan.functor.arity() : 0;
  for (const Term& term : terms)
    map_variables(term, [&](std::uint32_t index) {
      count = std::max(count, plan.slot_of_variable[index] + 1);
      return Term::variable(index);
    });
  return count;
}

void compile_trigger(Plan& plan, Assembler& out, FormulaCompiler& formulas,
                     const Located& literal) {
  if (!plan.functor) {
    formulas.term(literal);
    out.emit(Op::MatchGoal);
    return;
  }
  HeadCompiler head(out, formulas, HeadCompiler::Side::Trigger, !plan.is_subplan);
  head.arguments(literal);
  head.check_arithmetic();
  if (literal.term.annotations().is_nil()) return;
  Assembler::Label matched;
  const Term* source = sole_source(literal.term.annotations());
  if (source != nullptr && source->is_variable() && out.slot(*source) < Instruction::stack)
    out.emit_jump(Op::MatchSource, matched).left = static_cast<std::uint16_t>(out.slot(*source));
  formulas.term(literal[literal.term.arity()]);
  out.emit(Op::MatchAnnotations);
  out.place(matched);
}

// `variables` is the count for the whole family, since a plan and its sub-plans share names.
std::shared_ptr<Plan> compile_family(Clause clause, std::optional<std::uint32_t> variables,
                                     const Compiler& compiler, bool is_marked, Problems& problems,
                                     int depth) {
  const Builtins& builtins = compiler.builtins();
  if (!clause.term.has(words.plan) || !clause.term[1].is(Role::Trigger) || depth > 500)
    throw StepError("wrong_arguments",
                    to_text(clause.term, {.abbreviate_after = 100}) + " is not a plan");
  auto plan = std::make_shared<Plan>();
  plan->source = std::move(clause);
  const Located whole{plan->source.term};
  const PlanParts parts(whole.term);
  const Located literal = whole[1][0];
  const Survey found = survey(whole.term, builtins);

  plan->traits = found.traits;
  plan->label = parts.label.is_literal() ? parts.label : Term::atom("subplan");
  plan->kind = variant<TriggerKind>(parts.trigger);
  if (literal.term.is_literal()) plan->functor = literal.term.functor();
  for (const Term& annotation : elements(plan->label.annotations())) {
    if (!annotation.is_literal()) continue;
    plan->atomic |= annotation.name() == "atomic";
    plan->is_builtin |= annotation.name() == "tenet_builtin";
    if (annotation.name() == "while" && annotation.arity() == 1)
      plan->while_condition = annotation[0];
  }
  plan->has_goal_condition = !parts.goal_condition.identical(words.no_condition);
  plan->is_plain = !plan->has_goal_condition && !plan->while_condition;
  plan->is_subplan = variables.has_value();
  plan->is_marked = is_marked;

  Assembler out(*plan, builtins, problems, compiler.probes.get());
  FormulaCompiler formulas(out);
  out.assign_slots(plan->functor ? literal.term.args() : std::span<const Term>(),
                   variables.value_or(found.variables), !plan->is_subplan);
  out.emit_probe(Probes::Kind::PlanTried, whole[1], parts.trigger);
  compile_trigger(*plan, out, formulas, literal);
  if (plan->functor) plan->guards = find_guards(*plan, literal.term, whole[2], is_marked);
  formulas.in_context = true;
  is_marked ? formulas.marked_query(whole[2]) : formulas.query(whole[2]);
  formulas.in_context = false;
  out.emit_probe(Probes::Kind::PlanChosen, whole[1]);
  out.emit(Op::Chosen);
  plan->body = static_cast<std::uint32_t>(out.here());
  // Conditions and sub-plans see the variables as they were when the plan was chosen.
  if (plan->is_plain && !plan->is_subplan && parts.subplans.is_nil())
    out.first_private_slot = slots_up_to_last_of(*plan, whole.term.args().first(3));
  BodyCompiler(out, formulas, *plan)
      .block(whole.term[3].has(words.scope) ? whole[3][1] : whole[3], Term::nil());
  out.emit(Op::Return);
  Instruction& chosen = plan->instructions[plan->body - 1];
  chosen.operand = static_cast<std::int32_t>(plan->slots);
  chosen.flags =
      (plan->atomic ? Instruction::Atomic : 0) | (plan->is_plain ? 0 : Instruction::Watched);

  for (const Term* cell = &parts.subplans; cell->is_cons(); cell = &cell->tail()) {
    Clause subplan = plan->source;
    subplan.term = cell->head();
    subplan.span = plan->source.span_of(*cell, 0);
    plan->subplans.push_back(compile_family(std::move(subplan), variables.value_or(found.variables),
                                            compiler, compiler.marks_contexts, problems,
                                            depth + 1));
  }
  return plan;
}

Term with_variables_as_arguments(const Term& functor) {
  Stack<Term> args;
  for (std::uint32_t i = 0; i < functor.arity(); ++i) args.push(Term::variable(i));
  return Term::structure(functor, args.from(0));
}

Term file_annotations(const Clause& plan) {
  const Term& label = plan.term[0];
  Term annotations = has_source(label.annotations()) ? Term::nil() : words.from_self;
  if (!plan.span.file) return annotations;
  const Term url = Term::structure("url", {Term::string(plan.span.file->url())});
  return annotation_union(annotations, list_of({url}));
}

// Every agent of the program copies the parts, but none the literal itself.
Term with_permanent_parts(const Term& literal) {
  if (!literal.is_structure() || std::ranges::all_of(literal.parts(), &Term::is_permanent))
    return literal;
  Stack<Term, 8> parts;
  for (const Term& part : literal.parts()) parts.push(permanent(part));
  return with_parts(literal, parts.begin());
}

Program::Belief compile_belief(const Compiler& compiler, Clause clause, Problems& problems) {
  const bool is_rule = clause.term.has(words.rule);
  if (!is_rule && survey(clause.term, compiler.builtins()).variables == 0)
    return {.fact = with_permanent_parts(clause.term), .span = clause.span};
  if (!is_rule) clause.term = Term::structure(words.rule, {clause.term, words.true_atom});
  return {.rule = compiler.compile_rule(clause, problems), .span = clause.span};
}

bool is_for_desire(const Clause& plan, const Program& program) {
  const Term& trigger = plan.term[1];
  return program.declarations && variant<TriggerKind>(trigger) == TriggerKind::Achieve &&
         std::ranges::any_of(program.declarations->desires, [&](const DesireDeclaration& desire) {
           return trigger[0].has(desire.head.functor());
         });
}

}  // namespace

Term Code::in_frame(const Term& term, std::uint32_t base) const {
  return map_variables(
      term, [&](std::uint32_t index) { return Term::variable(base + slot_of_variable[index]); });
}

std::string Code::source_text(const Term& term, bool readable) const {
  const auto name = [this](std::uint32_t index) {
    const bool is_named = index < source.variables.size() && source.variables[index] != "_";
    return is_named ? std::string_view(source.variables[index]) : std::string_view();
  };
  return to_text(term, {.variable_name = name, .readable = readable, .bare_code = true});
}

Term label_for(const Term& written, const Term& annotations, std::uint32_t& labels) {
  const bool is_named = written.is_literal() && written.name() != "undefined";
  const Term label = is_named ? written
                              : with_annotations(Term::atom(fmt::format("p__{}", ++labels)),
                                                 written.annotations());
  return annotate(label, annotations);
}

Program Compiler::compile(const Unit& unit, std::uint32_t& labels, Problems& problems) const {
  const PermanentSymbols loading;
  Program program{.source = unit.source, .goals = unit.goals};
  for (Clause& goal : program.goals) goal.term = permanent(goal.term);
  if (!unit.declarations.empty())
    program.declarations = compile_declarations(*this, unit, problems);
  for (const Clause& belief : unit.beliefs)
    program.beliefs.push_back(compile_belief(*this, belief, problems));

  std::map<Term, std::shared_ptr<const Plan>, TermLess> by_label;
  for (const Clause& clause : unit.plans) {
    const std::shared_ptr<Plan> plan =
        compile_plan(clause, problems, is_for_desire(clause, program));
    plan->label = label_for(clause.term[0], file_annotations(clause), labels);
    const auto [earlier, is_new] = by_label.try_emplace(plan->name(), plan);
    if (is_new) {
      program.plans.push_back(plan);
    } else if (!earlier->second->same_as(*plan)) {
      problems.push_back({.code = "duplicate-label",
                          .span = clause.span_of(clause.term, 0),
                          .message = fmt::format("two plans have the label {}", plan->label.name()),
                          .notes = {{earlier->second->source.span, "this is the other one"}}});
    }
  }
  return program;
}

std::shared_ptr<Plan> Compiler::compile_plan(Clause clause, Problems& problems,
                                             bool is_for_desire) const {
  return compile_family(std::move(clause), std::nullopt, *this,
                        marks_contexts || (marks_desires && is_for_desire), problems, 0);
}

std::shared_ptr<Plan> Compiler::compile_subplan(Clause clause, std::uint32_t variables,
                                                Problems& problems) const {
  return compile_family(std::move(clause), variables, *this, marks_contexts, problems, 1);
}

std::shared_ptr<const Rule> Compiler::compile_rule(Clause clause, Problems& problems) const {
  auto rule = std::make_shared<Rule>();
  rule->source = std::move(clause);
  const Located whole{rule->source.term};
  const Survey found = survey(whole.term, builtins_);
  rule->traits = found.traits;

  Assembler out(*rule, builtins_, problems, probes.get());
  FormulaCompiler formulas(out);
  out.emit_probe(Probes::Kind::RuleCalled, whole[0], rule->head());
  // A head that is no plain literal belongs to `rule_for`.
  formulas.instantiate_variables = rule->head().is(Role::Relation);
  out.assign_slots(rule->head().args(), found.variables, true);
  HeadCompiler head(out, formulas, HeadCompiler::Side::Rule, !rule->head().annotations().is_open());
  head.arguments(whole[0]);
  formulas.query(whole[1], head.has_arithmetic() ? 0 : Instruction::Last);
  head.check_arithmetic();
  out.emit(Op::Proceed);
  return rule;
}

std::shared_ptr<const Rule> Compiler::compile_condition(const Term& formula,
                                                        std::uint32_t variables,
                                                        const Clause& origin,
                                                        Problems& problems) const {
  auto rule = std::make_shared<Rule>();
  rule->source = origin;
  rule->source.term = Term::structure(
      words.rule, {with_variables_as_arguments(intern({"condition", variables})), formula});
  rule->traits = survey(formula, builtins_).traits;
  rule->slots = variables;
  for (std::uint32_t i = 0; i < variables; ++i) rule->slot_of_variable.push_back(i);
  Assembler out(*rule, builtins_, problems, probes.get());
  FormulaCompiler(out).marked_query(Located{rule->source.term}[1]);
  out.emit(Op::Proceed);
  return rule;
}

template <class Kind, class Make>
const Kind& Compiler::form_for(Forms<Kind>& forms, const Term& functor, Make make) {
  // Only a round on several threads needs the lock, and this is on the way of every such call.
  std::unique_lock lock(forms_mutex_, std::defer_lock);
  if (memory::heap.has_company) lock.lock();
  std::shared_ptr<const Kind>& form = forms[functor.bits()];
  if (!form) {
    const PermanentSymbols loading;
    form = make();
    std::const_pointer_cast<Kind>(form)->is_form = true;
  }
  return *form;
}

const Rule& Compiler::rule_for(const Term& functor) {
  return form_for(rule_forms_, functor, [&] {
    const Term formula = with_variables_as_arguments(functor);
    Problems raised_when_run;
    return compile_rule({.term = Term::structure(words.rule, {formula, formula})}, raised_when_run);
  });
}

const Rule& Compiler::rule_for_any_predicate() {
  return form_for(rule_forms_, Term(), [this] {
    Problems none;
    constexpr std::string_view text =
        "{ any(Query) :- .tenet.predicate(Query, Space, Skeleton) & Space::Skeleton & Query = "
        "Space::Skeleton }";
    return compile_rule(*parse_term(text, "", none), none);
  });
}

std::vector<const Rule*> Compiler::rule_forms() const {
  std::vector<const Rule*> rules;
  for (const auto& [functor, rule] : rule_forms_) rules.push_back(rule.get());
  return rules;
}

const Plan& Compiler::plan_for(const Term& functor) {
  return form_for(plan_forms_, functor, [&] { return compile_step(functor); });
}

std::shared_ptr<const Plan> Compiler::compile_step(const Term& functor) const {
  auto plan = std::make_shared<Plan>();
  plan->is_builtin = true;
  plan->label = Term::atom("step");
  plan->source.term = with_variables_as_arguments(functor);
  Problems raised_when_run;
  Assembler out(*plan, builtins_, raised_when_run);
  FormulaCompiler formulas(out);
  formulas.instantiate_variables = functor.is(Role::Relation);
  out.assign_slots(plan->source.term.args(), functor.arity(), true);
  HeadCompiler(out, formulas, HeadCompiler::Side::Rule, true).arguments({plan->source.term});
  // Something always follows, as far as this plan knows, so it makes no tail call.
  BodyCompiler(out, formulas, *plan).block({plan->source.term}, list_of({words.empty_body}));
  out.emit(Op::Return);
  return plan;
}

Term Plan::name() const { return with_annotations(label, Term::nil()); }

bool Plan::same_as(const Plan& other) const {
  return std::ranges::equal(source.term.args().subspan(1), other.source.term.args().subspan(1));
}

Term Plan::as_term() const {
  return Term::structure(words.plan, {label, source.term[1], source.term[2], source.term[3]});
}

}  // namespace tenet
