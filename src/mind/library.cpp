// Taking on programs and plans.
#include <fmt/format.h>

#include <ranges>

#include "mind/declared/deliberator.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

Term source_annotation(const Term& source) {
  return list_of({Term::structure(words.source, {source})});
}

std::string place_of(const Span& span) {
  return span.file ? fmt::format("{}:{}:{}: ", span.file->path(), span.line(),
                                 span.file->column_at(span.begin))
                   : "";
}

}  // namespace

void Mind::report_compilation(Problems& problems) {
  for (Problem& problem : problems) {
    if (problem.severity == Problem::Severity::Error)
      throw StepError("internal_action", place_of(problem.span) + problem.message);
    society.report(std::move(problem));
  }
}

void Mind::adopt_plans(const Program& program) {
  for (const auto& plan : program.plans) install(plan, true);
  for (const Clause& goal : program.goals) agent.edit_plans().initial_goals.push_back(goal);
}

void Mind::adopt_beliefs_and_goals(const Program& program) {
  // Each goes to the front, so they end up in source order, and their events in reverse.
  for (const Program::Belief& belief : std::views::reverse(program.beliefs))
    adopt_belief(belief, false);
  for (const Clause& goal : program.goals) adopt_goal(goal);
}

void Mind::adopt_belief(const Program::Belief& belief, bool at_end) {
  const Origin initial;
  const Restore stated(stated_origin, &initial);
  const Restore place(place_of_change, &belief.span);
  try {
    belief.rule ? add_rule(belief.rule, at_end) : believe(evaluated(belief.fact), at_end);
  } catch (const StepError& error) {
    throw StepError(error.id(), place_of(belief.span) + error.what());
  }
}

void Mind::adopt_goal(const Clause& goal) {
  const Term literal = evaluated(goal.term);
  if (!literal.is_literal())
    throw StepError("body_var_without_value", "an initial goal must be a literal");
  Term annotations = with_default_source(literal.annotations());
  annotations.is_open()
      ? post({.kind = TriggerKind::Achieve, .literal = with_annotations(literal, annotations)})
      : post({.kind = TriggerKind::Achieve,
              .literal = literal,
              .annotations = std::move(annotations)});
}

void Mind::install(std::shared_ptr<const Plan> plan, bool at_end) {
  const memory::Ceiling lifted(memory::unlimited);
  const Plan* namesake = agent.plans->named(plan->name());
  if (namesake != nullptr && namesake->same_as(*plan)) return;
  if (namesake != nullptr)
    throw StepError("internal_action",
                    fmt::format("there already is a plan with the label {}", plan->label.name()));
  agent.memory_estimate += static_cast<std::int64_t>(plan->bytes());
  agent.edit_plans().add(std::move(plan), at_end);
  if (agent.deliberation) Deliberator(*this).notice_new_plans();
  attention = true;
}

void Mind::relabel(const Plan& plan, Term label) {
  if (label == plan.label) return;
  std::shared_ptr<Plan> replacement;
  if (has_source(label.annotations())) {
    replacement = std::make_shared<Plan>(plan);
    replacement->label = std::move(label);
  }
  retire(agent.edit_plans().replace(plan, std::move(replacement)));
}

void Mind::add_plan(Clause clause, const Term& source, bool at_end) {
  Problems problems;
  const std::shared_ptr<Plan> plan = society.compiler->compile_plan(std::move(clause), problems);
  report_compilation(problems);
  if (const Plan* known = agent.edit_plans().equal_to(*plan))
    return relabel(*known, annotate(known->label, source_annotation(source)));

  // Another agent's automatic label may be taken here.
  Term written = plan->source.term[0];
  do {
    plan->label = label_for(written, source_annotation(source), agent.edit_plans().labels);
    written = with_annotations(Term::atom("undefined"), written.annotations());
  } while (plan->label.name().starts_with("p__") && agent.plans->named(plan->name()) != nullptr);
  install(plan, at_end);
}

void Mind::remove_plan(const Term& label, const Term& source) {
  const Plan* plan = agent.plans->named(with_annotations(label, Term::nil()));
  if (plan == nullptr) return;
  relabel(*plan, with_annotations(plan->label, annotation_difference(plan->label.annotations(),
                                                                     source_annotation(source))));
}

}  // namespace tenet
