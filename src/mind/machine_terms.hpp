// Instructions that build, compare and match terms. Only machine.cpp includes this.
#pragma once

#include "mind/call.hpp"
#include "mind/machine.hpp"
#include "term/arithmetic.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {

inline Pc Machine::structure(Pc pc) {
  Term* const args = cells().end() - pc->operand;
  Term built = Term::assemble(pc->constant, Term::nil(),
                              [args](std::size_t i) { return std::move(args[i]); });
  cells().forget(pc->operand);
  cells().push(std::move(built));
  return pc + 1;
}

inline Pc Machine::list(Pc pc) {
  Term built = cells().pop();
  for (std::int32_t i = 0; i < pc->operand; ++i)
    built = Term::cons(cells().pop(), std::move(built));
  cells().push(std::move(built));
  return pc + 1;
}

inline Pc Machine::annotate(Pc pc) {
  const Term annotations = annotation_set(bindings().instantiate(cells().pop(), mind_));
  cells().back() = with_annotations(cells().back(), annotations);
  return pc + 1;
}

inline Pc Machine::instantiate(Pc pc) {
  cells().push(bindings().instantiate(shift_variables(pc->constant, base_), mind_));
  return pc + 1;
}

// For terms just pushed, whose variables are therefore unbound.
TENET_HOT void Machine::instantiate_in_place(std::span<Term> terms) {
  for (Term& term : terms)
    if (term.is_open() && !term.is_variable()) [[unlikely]]
      term = bindings().instantiate(term, mind_);
}

inline Pc Machine::function(Pc pc) {
  const std::span<Term> args = cells().top(pc->operand);
  instantiate_in_place(args);
  Term value = mind_.apply(mind_.society.builtins[pc->left], self_, args);
  if (!value) value = Term::structure(pc->constant, args);
  cells().truncate(cells().size() - pc->operand);
  cells().push(std::move(value));
  return pc + 1;
}

inline Pc Machine::sign(Pc pc) {
  Term& operand = cells().back();
  operand =
      operand.is_number()
          ? Term::number(tenet::calculate(variant<Arithmetic>(pc->constant), operand.number(), 0))
          : bindings().instantiate(Term::structure(pc->constant, {operand}), mind_);
  return pc + 1;
}

struct Machine::Operands {
  const Term& left;
  const Term& right;
  std::uint32_t on_stack;
};

TENET_HOT Machine::Operands Machine::operands(Pc pc) {
  const Term* top = cells().end();
  const Term& written = pc->constant;
  const Term& right = written.is_variable() ? bindings().deref(slot(written.index()))
                                            : (written ? written : *--top);
  const Term& left = pc->left != Instruction::stack ? bindings().deref(slot(pc->left)) : *--top;
  return {left, right, static_cast<std::uint32_t>(cells().end() - top)};
}

TENET_HOT void Machine::drop(const Operands& operands) {
  for (std::uint32_t i = 0; i < operands.on_stack; ++i) cells().drop();
}

inline Pc Machine::calculate(Pc pc, Arithmetic op) {
  const Operands both = operands(pc);
  Term result =
      both.left.is_number() && both.right.is_number()
          ? Term::number(tenet::calculate(op, both.left.number(), both.right.number()))
          : bindings().instantiate(Term::structure(functor_of(op), {both.left, both.right}), mind_);
  drop(both);
  cells().push(std::move(result));
  return pc + 1;
}

template <class T>
TENET_HOT bool relation_holds(Relation op, T a, T b) {
  switch (op) {
    case Relation::Less:
      return a < b;
    case Relation::LessOrEqual:
      return a <= b;
    case Relation::Greater:
      return a > b;
    case Relation::GreaterOrEqual:
      return a >= b;
    case Relation::Equal:
      return a == b;
    default:
      return a != b;
  }
}

inline Pc Machine::compare(Pc pc, Relation op) {
  const Operands both = operands(pc);
  const Term a = bindings().instantiate(both.left, mind_);
  const Term b = bindings().instantiate(both.right, mind_);
  drop(both);
  if (a.is_number() && b.is_number()) return branch(relation_holds(op, a.number(), b.number()), pc);
  return branch(op >= Relation::Equal ? (a == b) == (op == Relation::Equal)
                                      : relation_holds(op, tenet::compare(a, b), 0),
                pc);
}

TENET_HOT bool Machine::unify(const Term& a, const Term& b, Pc pc) {
  if (bindings().unify_quickly(a, b)) return true;
  const bool is_reversed = pc->has(Instruction::Reversed);
  return bindings().unify_slowly(is_reversed ? b : a, is_reversed ? a : b, mind_);
}

inline Pc Machine::unify(Pc pc) {
  const Operands both = operands(pc);
  const std::uint32_t before = bindings().trail.size();
  if (!unify(both.left, both.right, pc)) {
    bindings().undo(before);  // So that an error message shows the step as it began.
    return failed();
  }
  drop(both);
  return pc + 1;
}

inline Pc Machine::decompose(Pc pc) {
  const Operands both = operands(pc);
  const Term literal = bindings().instantiate(both.left, mind_);
  const Term parts = bindings().instantiate(both.right, mind_);
  drop(both);
  if (literal.is_variable() || literal.is(Role::Decorated))
    return bindings().unify(literal, compose(parts), mind_) ? pc + 1 : failed();
  const Term actual = tenet::decompose(literal);
  const bool omits_namespace = length(parts) == 3 && list_end(parts).is_nil();
  return bindings().unify(omits_namespace ? actual.tail() : actual, parts, mind_) ? pc + 1
                                                                                  : failed();
}

// From `part` on.
inline Pc Machine::match_parts(Pc pc, Pc part, const Term* values) {
  for (; part->op == Op::Part; ++part, ++values) {
    const Term& written = part->constant;
    if (!unify(*values, written.is_variable() ? slot(written.index()) : written, pc))
      return failed();
  }
  return part;
}

// For an unbound argument, or one that is annotated or deferred.
inline Pc Machine::match_by_building(Pc pc) {
  const auto part_at = [this](Pc part) -> const Term& {
    return part->constant.is_variable() ? bindings().deref(slot(part->constant.index()))
                                        : part->constant;
  };
  Pc next = pc + 1;
  Term pattern;
  if (!pc->constant) {
    pattern = Term::cons(part_at(next), part_at(next + 1));
    next += 2;
  } else {
    for (; next->op == Op::Part; ++next) cells().push(part_at(next));
    pattern = Term::structure(pc->constant, cells().top(pc->constant.arity()));
    cells().forget(pc->constant.arity());
  }
  const Term& value = bindings().deref(slot(pc->operand));
  if (!value.is_variable()) return unify(value, pattern, pc) ? next : failed();
  bindings().bind(value.index(), std::move(pattern));
  return next;
}

inline Pc Machine::match_goal(Pc pc) {
  const Term pattern = cells().pop();
  const Term literal =
      make_literal(self_.functor(frame()), self_.arguments(frame()), self_.annotations(frame()));
  return bindings().unify(pattern, literal, mind_) ? pc + 1 : failed();
}

inline Pc Machine::match_annotations(Pc pc) {
  const Term wanted = cells().pop();
  return bindings().unify_annotations(wanted, self_.annotations(frame()), mind_) ? pc + 1
                                                                                 : failed();
}

}  // namespace tenet
