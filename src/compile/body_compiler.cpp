#include "compile/body_compiler.hpp"

#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

bool is_bare_literal(const Term& term) { return term.is_literal() && term.annotations().is_nil(); }

bool is_deadline(const Term& annotation) {
  return annotation.is_literal() && annotation.name() == "hard_deadline";
}

}  // namespace

void BodyCompiler::block(const Located& body, const Term& after) {
  const Assembler::Nesting nesting(out_);
  const Stack<BodyStep> steps = steps_of(body.term);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto [formula, link] = steps[i];
    const Located located =
        link == formula ? Located{*formula, body.parent, body.part} : Located{*formula, link, 0};
    const Term rest = i + 1 < steps.size() ? Term::cons(*steps[i + 1].link, after) : after;
    plan_.steps.push_back({*formula, out_.span(located), Term::cons(*link, after)});
    out_.emit(Op::Step, plan_.steps.size() - 1);
    out_.emit_probe(Probes::Kind::Step, located);
    step(located, {plan_.steps.size() - 1, rest});
  }
}

void BodyCompiler::step(const Located& formula, const Context& context) {
  const Term& term = formula.term;
  const bool is_truth = term.identical(words.true_atom) || term.identical(words.false_atom);
  if (term.is(Role::Step)) {
    prefixed(formula, context);
  } else if (term.has(words.if_then) || term.has(words.if_then_else)) {
    branch(formula, context);
  } else if (term.has(words.foreach)) {
    for_loop(formula, context);
  } else if (term.has(words.loop)) {
    while_loop(formula, context);
  } else if (is_fork(term)) {
    fork(formula, context);
  } else if (term.is(Role::InternalAction) && term.name() == ".wait") {
    wait(formula);
  } else if (term.is(Role::InternalAction) && term.name() == ".undo") {
    undo(formula);
  } else if (term.is(Role::InternalAction) && term.name() == ".parallel") {
    parallel(formula);
  } else if (out_.builtins().is_left_to_environment(term)) {
    const Term action = make_literal(intern({term.name(), term.arity()}), term.args(), Term::nil());
    formulas_.term({action});
    out_.emit(Op::Act);
  } else if (term.is(Role::InternalAction) || is_truth) {
    formulas_.query(formula, Instruction::IsStep);
  } else if (term.is(Role::Relation) || term.is(Role::Connective)) {
    formulas_.once(formula, nullptr);
  } else if (term.is_literal()) {
    formulas_.term(formula);
    out_.emit(Op::Act);
  } else if (term.is_variable() || term.is(Role::Decorated)) {
    formulas_.reference(formula);
    out_.emit(Op::Run);
  } else {
    out_.emit_raise("body_var_not_literal",
                    to_text(term, {.abbreviate_after = 100}) + " is not a step");
  }
}

bool BodyCompiler::is_own_goal(const Term& goal) const {
  const auto may_be_qualified = [](const Term& argument) {
    return argument.is_qualified() || argument.is(Role::Decorated);
  };
  return plan_.kind == TriggerKind::Achieve && is_bare_literal(goal) && goal.has(plan_.functor) &&
         std::ranges::none_of(goal.args(), may_be_qualified);
}

void BodyCompiler::prefixed(const Located& step, const Context& context) {
  const auto kind = variant<StepKind>(step.term);
  const std::uint8_t last = context.after.is_nil() ? Instruction::Last : 0;
  switch (kind) {
    case StepKind::Achieve:
      if (last != 0 && is_own_goal(step.term[0])) {
        formulas_.arguments(step[0]);
        out_.emit(Op::Recur, plan_.functor.arity(), plan_.functor).flags = last;
        return;
      }
      return on_literal({.op = Op::Achieve, .flags = last}, step[0]);
    case StepKind::Spawn:
      return on_literal({.op = Op::Spawn}, step[0]);
    case StepKind::Test:
      return test(step[0], last);
    default:
      return on_literal(
          {.op = kind == StepKind::Replace && is_bare_literal(step.term[0]) ? Op::Replace
                                                                            : Op::Revise,
           .left = static_cast<std::uint16_t>(kind)},
          step[0]);
  }
}

void BodyCompiler::test(const Located& formula, std::uint8_t flags) {
  const Term& term = formula.term;
  if (!term.is_literal() && !term.is_variable() && !term.is(Role::Decorated))
    return formulas_.once(formula, nullptr, Instruction::Asks);
  Assembler::Label unanswered;
  Assembler::Label done;
  out_.emit_jump(Op::Try, unanswered).flags = Instruction::Asks;
  formulas_.query(formula);
  out_.emit_jump(Op::Commit, done);
  out_.place(unanswered);
  on_literal({.op = Op::Test, .flags = flags}, formula);
  out_.place(done);
}

void BodyCompiler::on_literal(Instruction instruction, const Located& literal) {
  const Term& term = literal.term;
  if (std::ranges::any_of(elements(term.annotations()), is_deadline)) out_.emit(Op::Clock);
  if (!term.is_literal()) {
    formulas_.reference(literal);
    out_.emit(Op::Unpack);
    instruction.operand = -1;
    instruction.flags |= Instruction::Qualified | Instruction::Annotated;
  } else {
    if (term.annotations().is_nil()) {
      out_.emit(Op::Functor, 0, term.functor());
    } else {
      out_.emit(Op::Constant, 0, term.functor());
      if (term.annotations().is_open()) {
        formulas_.term(literal[term.arity()]);
        out_.emit(Op::Annotations);
      } else {
        out_.emit(Op::Constant, 0, with_default_source(term.annotations()));
      }
      instruction.flags |= Instruction::Annotated;
    }
    instruction.flags |= formulas_.arguments(literal);
    instruction.operand = static_cast<std::int32_t>(term.arity());
  }
  out_.emit(std::move(instruction));
}

void BodyCompiler::branch(const Located& formula, const Context& context) {
  Assembler::Label otherwise;
  Assembler::Label done;
  formulas_.once(formula[0], &otherwise);
  block(formula[1], context.after);
  if (formula.term.arity() == 3) out_.emit_jump(Op::Jump, done);
  out_.place(otherwise);
  if (formula.term.arity() == 3) block(formula[2], context.after);
  out_.place(done);
}

void BodyCompiler::for_loop(const Located& formula, const Context& context) {
  Assembler::Label done;
  out_.emit_jump(Op::Try, done);
  formulas_.query(formula[0], Instruction::Live);
  out_.emit(Op::Enter);
  block(formula[1], Term::cons(formula.term, context.after));
  out_.emit(Op::Step, context.step);
  out_.emit(Op::Next);
  out_.place(done);
}

void BodyCompiler::while_loop(const Located& formula, const Context& context) {
  Assembler::Label done;
  const std::size_t again = out_.here();
  out_.emit_jump(Op::Try, done);
  formulas_.query(formula[0]);
  out_.emit(Op::Hold);
  block(formula[1], Term::cons(formula.term, context.after));
  out_.emit(Op::Step, context.step);
  out_.emit_jump_back(Op::Repeat, again);
  out_.place(done);
}

void BodyCompiler::fork(const Located& formula, const Context& context) {
  std::vector<Assembler::Label> branches(formula.term.arity() - 1);
  Assembler::Label done;
  formulas_.term(formula[0]);
  out_.emit(Op::Fork, branches.size());
  for (Assembler::Label& start : branches) out_.emit_jump(Op::Jump, start);
  for (std::size_t i = 0; i < branches.size(); ++i) {
    out_.place(branches[i]);
    block(formula[i + 1], Term::cons(words.empty_body, context.after));
    out_.emit(Op::Step, context.step);
    out_.emit_jump(Op::Join, done);
  }
  out_.place(done);
}

void BodyCompiler::push_slots() {
  ListBuilder slots;
  for (std::uint32_t slot = 0; slot < plan_.slots; ++slot) slots.add(Term::variable(slot));
  out_.emit(Op::Template, 0, slots.finish());
}

// A block that other intentions run, and this one jumps over.
void BodyCompiler::routine(Op op, const Located& body) {
  Assembler::Label done;
  out_.emit_jump(op, done);
  block(body, list_of({words.empty_body}));
  out_.emit(Op::Return);
  out_.place(done);
}

void BodyCompiler::undo(const Located& call) {
  if (out_.resolve(call) == nullptr) return;
  push_slots();
  routine(Op::Undo, call[0]);
}

void BodyCompiler::parallel(const Located& call) {
  if (out_.resolve(call) == nullptr) return;
  formulas_.term(call[1]);
  formulas_.collect(call[0], [this] { push_slots(); });
  routine(Op::Parallel, call[2]);
}

// A formula is compiled in line, between Watch and Sleep, and run again from there on each wake-up.
void BodyCompiler::wait(const Located& call) {
  if (out_.resolve(call) == nullptr) return;
  const Term& subject = call.term[0];
  const bool is_formula = subject.has_functor() && !is_code(subject) &&
                          !subject.is(Role::Arithmetic) && !subject.is(Role::Function);
  if (call.term.arity() == 1 && !is_formula && !is_code(subject)) out_.emit(Op::Clock);
  for (std::size_t i = 1; i < 3; ++i)
    i < call.term.arity() ? formulas_.term(call[i]) : void(out_.emit(Op::Constant));
  is_formula ? void(out_.emit(Op::Constant)) : formulas_.term(call[0]);

  Assembler::Label done;
  out_.emit_jump(Op::Wait, done);
  if (is_formula || subject.is_variable()) {
    Assembler::Label asleep;
    out_.emit(Op::Watch);
    formulas_.once(call[0], &asleep);
    out_.emit_jump(Op::Awake, done);
    out_.place(asleep);
    out_.emit(Op::Sleep);
  }
  out_.place(done);
}

}  // namespace tenet
