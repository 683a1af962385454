#include "term/code.hpp"

#include <array>

#include "term/list.hpp"
#include "term/sharing.hpp"

namespace tenet {
namespace {

struct Spelling {
  std::string_view name;
  std::uint32_t arity = 1;
};

template <std::size_t N>
std::array<Term, N> operators(Role role, const Spelling (&spellings)[N]) {
  const PermanentSymbols loading;
  std::array<Term, N> functors;
  for (std::size_t i = 0; i < N; ++i)
    functors[i] =
        intern({spellings[i].name, spellings[i].arity, role, static_cast<std::uint8_t>(i)});
  return functors;
}

}  // namespace

// Each name is spelled as it prints.
const Term& functor_of(Arithmetic op) {
  static const auto functors = operators(Role::Arithmetic, {{"+", 2},
                                                            {"-", 2},
                                                            {"*", 2},
                                                            {"/", 2},
                                                            {" div ", 2},
                                                            {" mod ", 2},
                                                            {"**", 2},
                                                            {"-"},
                                                            {"+"}});
  return functors[static_cast<std::size_t>(op)];
}

const Term& functor_of(Relation op) {
  static const auto functors = operators(Role::Relation, {{" < ", 2},
                                                          {" <= ", 2},
                                                          {" > ", 2},
                                                          {" >= ", 2},
                                                          {" == ", 2},
                                                          {" \\== ", 2},
                                                          {" = ", 2},
                                                          {" =.. ", 2}});
  return functors[static_cast<std::size_t>(op)];
}

const Term& functor_of(Connective op) {
  static const auto functors = operators(Role::Connective, {{" & ", 2}, {" | ", 2}, {"not "}});
  return functors[static_cast<std::size_t>(op)];
}

const Term& functor_of(StepKind kind) {
  static const auto functors =
      operators(Role::Step, {{"!"}, {"!!"}, {"?"}, {"+"}, {"+>"}, {"++"}, {"-"}, {"--"}, {"-+"}});
  return functors[static_cast<std::size_t>(kind)];
}

const Term& functor_of(TriggerKind kind) {
  static const auto functors =
      operators(Role::Trigger, {{"+"}, {"-"}, {"+!"}, {"-!"}, {"+?"}, {"-?"}, {"^!"}, {"^?"}});
  return functors[static_cast<std::size_t>(kind)];
}

Vocabulary::Vocabulary() {
  const PermanentSymbols loading;
  true_atom = Term::atom("true");
  false_atom = Term::atom("false");
  self = Term::atom("self");
  percept = Term::atom("percept");
  default_space = Term::atom("default");
  and_atom = Term::atom("and");
  or_atom = Term::atom("or");
  source = intern({"source", 1});
  from_self = permanent(list_of({Term::structure(source, {self})}));
  from_percept = permanent(list_of({Term::structure(source, {percept})}));
  body = intern({";", 2, Role::Body});
  empty_body = intern({"", 0, Role::Body});
  scope = intern({"scope", 3, Role::Scope});
  no_condition = intern({"no_condition", 0, Role::Scope});
  plan = intern({"plan", 4, Role::Plan});
  no_label = intern({"nolabel", 0, Role::Scope});
  rule = intern({":-", 2, Role::Rule});
  decorated = intern({"::", 2, Role::Decorated});
  negated_decorated = intern({.name = "::", .arity = 2, .role = Role::Decorated, .negated = true});
  if_then = intern({".if_then_else", 2, Role::InternalAction});
  if_then_else = intern({".if_then_else", 3, Role::InternalAction});
  foreach
    = intern({".foreach", 2, Role::InternalAction});
  loop = intern({".loop", 2, Role::InternalAction});
  count_function = intern({".count", 1, Role::Function});
  rule_function = intern({".value_of", 1, Role::Function});
}

bool is_fork(const Term& term) {
  return term.is(Role::InternalAction) && term.arity() >= 2 && term.name() == ".fork";
}

Stack<BodyStep> steps_of(const Term& body) {
  Stack<BodyStep> steps;
  Stack<BodyStep> pending;
  pending.push({&body, &body});
  while (!pending.empty()) {
    const BodyStep next = pending.pop();
    const Term& term = *next.step;
    if (term.has(words.body)) {
      pending.push({&term[1], &term[1]});
      pending.push({&term[0], &term});
    } else if (!term.identical(words.empty_body)) {
      steps.push(next);
    }
  }
  return steps;
}

Term make_body(std::span<Term> steps) {
  Term body = words.empty_body;
  for (std::size_t i = steps.size(); i-- > 0;) {
    if (i + 1 == steps.size() && steps[i].is_variable()) {
      body = std::move(steps[i]);
    } else {
      std::array link{std::move(steps[i]), std::move(body)};
      body = Term::structure(words.body, link);
    }
  }
  return body;
}

std::optional<Term> as_trigger(const Term& term) {
  if (term.is(Role::Trigger)) return term;
  const bool one_step = term.has(words.body) && term[1].identical(words.empty_body);
  const Term& step = one_step ? term[0] : term;
  if (step.has(functor_of(StepKind::Add)))
    return Term::structure(functor_of(TriggerKind::BeliefAdded), {step[0]});
  if (step.has(functor_of(StepKind::Remove)))
    return Term::structure(functor_of(TriggerKind::BeliefRemoved), {step[0]});
  return std::nullopt;
}

PlanParts::PlanParts(const Term& plan)
    : label(plan[0]),
      trigger(plan[1]),
      context(plan[2]),
      goal_condition(plan[3].has(words.scope) ? plan[3][0] : words.no_condition),
      body(plan[3].has(words.scope) ? plan[3][1] : plan[3]),
      subplans(plan[3].has(words.scope) ? plan[3][2] : empty_list) {}

}  // namespace tenet
