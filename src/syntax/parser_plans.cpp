// Beliefs, goals and plans, in a file or quoted in braces.
#include "syntax/parser.hpp"

namespace tenet::syntax {
namespace {

bool starts_plan(Kind kind) {
  return kind == Kind::At || kind == Kind::Plus || kind == Kind::Minus || kind == Kind::Caret;
}

}  // namespace

bool Parser::at_plan() const { return starts_plan(token_.kind); }

bool Parser::at_subplans() const {
  return at(Kind::OpenBrace) && (starts_plan(next_.kind) || next_.kind == Kind::CloseBrace);
}

Node Parser::belief() {
  Node node = head("a belief, a goal or a plan");
  const std::uint32_t begin = node.range.begin;
  if (!accept(Kind::Neck)) {
    if (at(Kind::Name) && !indentation(token_))
      fail_expecting("'.' to end the belief", guess_keyword(node));
    final_dot("belief");
    return node;
  }
  push(std::move(node));
  push(condition());
  node = build(words.rule, since(begin));
  final_dot("rule");
  return node;
}

Node Parser::goal() {
  const std::uint32_t begin = token_.begin;
  expect(Kind::Bang, "'!'");
  Node node = head("a goal");
  node.range.begin = begin;
  if (at(Kind::Arrow) || at(Kind::Colon))
    fail_expecting("'.' to end the goal", "a plan for a goal starts with '+!'");
  final_dot("goal");
  return node;
}

Node Parser::trigger() {
  using enum TriggerKind;
  const std::uint32_t begin = token_.begin;
  const Kind sign = token_.kind;
  if (!at_plan() || at(Kind::At)) fail_expecting("a trigger such as '+!goal' or '+belief'");
  advance();
  TriggerKind kind = sign == Kind::Plus ? BeliefAdded : BeliefRemoved;
  if (accept(Kind::Bang)) {
    kind = sign == Kind::Plus ? Achieve : sign == Kind::Minus ? AchieveFailed : AchieveState;
  } else if (accept(Kind::Question)) {
    kind = sign == Kind::Plus ? Test : sign == Kind::Minus ? TestFailed : TestState;
  } else if (sign == Kind::Caret) {
    fail_expecting("'!' or '?' after '^'", "only goals have states to report");
  }
  push(literal(Dots::Suspect));
  return build(functor_of(kind), since(begin));
}

Node Parser::label() {
  const std::uint32_t begin = token_.begin;
  if (!accept(Kind::At)) return {words.no_label};
  ++depth_.labels;
  if (at(Kind::OpenBracket)) {
    Node notes = annotations();
    --depth_.labels;
    return build(Term::atom("undefined"), since(begin), std::move(notes));
  }
  const bool in_file = depth_.quotes == 0 && !is_fragment;
  if (!at_literal() || (in_file && at(Kind::Variable)))
    fail_expecting("a label", at(Kind::Variable) ? "a name starts with a lower-case letter" : "");
  Node node = literal(Dots::Plain);
  --depth_.labels;
  node.range.begin = begin;
  if (depth_.quotes > 0) remove_implicit_space(node);
  if (in_file && node.term.is_literal() && node.term.arity() > 0) {
    warn("old-syntax", node.range, "a label with arguments is Jason 2 syntax",
         "put them in annotations: '@name[key(Value)]'");
  }
  return node;
}

// Its argument is a query like the plan's context, and so in the module's namespace.
Node Parser::while_annotation() {
  const std::uint32_t begin = token_.begin;
  guard();
  return build(intern({"while", 1}), since(begin));
}

Node Parser::plan() {
  Node name = label();
  return plan_after(std::move(name), trigger());
}

Node Parser::plan_after(Node label, Node trigger) {
  const bool quoted = depth_.quotes > 0;
  const std::uint32_t begin = (label.range.end > 0 ? label : trigger).range.begin;
  push(std::move(label));
  push(std::move(trigger));
  push(accept(Kind::Colon) ? condition() : Node{words.true_atom});
  Node goal_condition = accept(Kind::GoalCondition) ? condition() : Node{words.no_condition};

  Node rest{words.empty_body};
  if (accept(Kind::Arrow)) {
    const std::uint32_t first = height();
    steps();
    const bool skips_first = !quoted && terms_[first].identical(words.true_atom);
    rest = link_steps(skips_first ? first + 1 : first);
    if (skips_first) pop();
  } else if (at(Kind::Neck)) {
    fail_expecting("'<-' and the plan's body", "':-' is for rules");
  }
  if (!quoted || !at(Kind::CloseBrace)) final_dot("plan");

  Node inner = at_subplans() ? subplans() : Node{Term::nil()};
  if (inner.term.is_cons() || !goal_condition.term.identical(words.no_condition)) {
    push(std::move(goal_condition));
    push(std::move(rest));
    push(std::move(inner));
    rest = build(words.scope, since(begin));
  }
  push(std::move(rest));
  return build(words.plan, since(begin));
}

Node Parser::subplans() {
  const std::uint32_t first = height();
  const std::uint32_t begin = open(Kind::OpenBrace, "'{'");
  ++depth_.subplans;
  while (at_plan()) push(plan());
  close(Kind::CloseBrace, begin, "a plan or '}'");
  --depth_.subplans;
  return {link_items(first, {Term::nil()}).term, since(begin)};
}

Node Parser::quoted_code() {
  const std::uint32_t begin = open(Kind::OpenBrace, "'{'");
  ++depth_.quotes;
  Term term = words.empty_body;
  if (at(Kind::At)) {
    term = plan().term;
  } else if (at_plan() && !at_step()) {
    Node event = trigger();
    term = at(Kind::CloseBrace) ? event.term : plan_after({words.no_label}, event).term;
  } else if (!at(Kind::CloseBrace)) {
    term = quoted_steps().term;
  }
  --depth_.quotes;
  close(Kind::CloseBrace, begin, "'}'");
  return {std::move(term), since(begin)};
}

// A body; or, since they begin like one, a rule or a plan for a belief.
Node Parser::quoted_steps() {
  const std::uint32_t first = height();
  steps();
  if (height() > first + 1) return link_steps(first);

  const Range range = ranges_.back();
  const Term& step = terms_.back();
  if ((step.is_literal() || step.is_variable() || step.is(Role::Decorated)) && accept(Kind::Neck)) {
    push(condition());
    return build(words.rule, since(range.begin));
  }
  const bool plan_follows =
      at(Kind::Colon) || at(Kind::GoalCondition) || at(Kind::Arrow) || at(Kind::Dot);
  const auto event = plan_follows ? as_trigger(step) : std::nullopt;
  if (!event) return link_steps(first);
  Node node = pop();
  replace(node, *event);
  return plan_after({words.no_label}, std::move(node));
}

}  // namespace tenet::syntax
