// Instructions that build, compare and match terms. Only machine.cpp includes this.
#pragma once

#include "mind/call.hpp"
#include "mind/machine.hpp"
#include "term/arithmetic.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {

TENET_HOT Pc Machine::load(Pc pc) {
  cells_.push(bindings_.deref(slot(pc->operand)));
  return pc + 1;
}

TENET_HOT Pc Machine::constant(Pc pc) {
  cells_.push(pc->constant);
  return pc + 1;
}

TENET_HOT Pc Machine::structure(Pc pc) {
  Term built = Term::structure(pc->constant, cells_.top(pc->operand));
  cells_.truncate(cells_.size() - pc->operand);
  cells_.push(std::move(built));
  return pc + 1;
}

TENET_HOT Pc Machine::list(Pc pc) {
  Term built = cells_.pop();
  for (std::int32_t i = 0; i < pc->operand; ++i) built = Term::cons(cells_.pop(), std::move(built));
  cells_.push(std::move(built));
  return pc + 1;
}

inline Pc Machine::annotate(Pc pc) {
  const Term annotations = annotation_set(bindings_.instantiate(cells_.pop(), mind_));
  cells_.back() = with_annotations(cells_.back(), annotations);
  return pc + 1;
}

inline Pc Machine::instantiate(Pc pc) {
  cells_.push(bindings_.instantiate(shift_variables(pc->constant, base_), mind_));
  return pc + 1;
}

// For terms just pushed, whose variables are therefore unbound.
TENET_HOT void Machine::instantiate_in_place(std::span<Term> terms) {
  for (Term& term : terms)
    if (term.is_open() && !term.is_variable()) [[unlikely]]
      term = bindings_.instantiate(term, mind_);
}

inline Pc Machine::function(Pc pc) {
  const std::span<Term> args = cells_.top(pc->operand);
  instantiate_in_place(args);
  Term value = mind_.apply(mind_.society.compiler->builtins()[pc->left], self_, args);
  if (!value) value = Term::structure(pc->constant, args);
  cells_.truncate(cells_.size() - pc->operand);
  cells_.push(std::move(value));
  return pc + 1;
}

inline Pc Machine::sign(Pc pc) {
  Term& operand = cells_.back();
  operand =
      operand.is_number()
          ? Term::number(tenet::calculate(variant<Arithmetic>(pc->constant), operand.number(), 0))
          : bindings_.instantiate(Term::structure(pc->constant, {operand}), mind_);
  return pc + 1;
}

struct Machine::Operands {
  const Term& left;
  const Term& right;
  std::uint32_t on_stack;

  template <Shape shape>
  bool are_numbers() const {
    return left.is_number() &&
           (shape == Shape::SlotNumber || shape == Shape::StackNumber || right.is_number());
  }
};

// The special shapes do not follow variables, since a number is nearly always in the slot itself.
template <Shape shape>
TENET_HOT Machine::Operands Machine::operands(Pc pc) {
  if constexpr (shape == Shape::SlotSlot) return {slot(pc->left), slot(pc->constant.index()), 0};
  if constexpr (shape == Shape::SlotNumber) return {slot(pc->left), pc->constant, 0};
  if constexpr (shape == Shape::StackSlot) return {cells_.back(), slot(pc->constant.index()), 1};
  if constexpr (shape == Shape::StackNumber) return {cells_.back(), pc->constant, 1};
  const Term* top = cells_.end();
  const Term& written = pc->constant;
  const Term& right =
      written.is_variable() ? bindings_.deref(slot(written.index())) : (written ? written : *--top);
  const Term& left = pc->left != Instruction::stack ? bindings_.deref(slot(pc->left)) : *--top;
  return {left, right, static_cast<std::uint32_t>(cells_.end() - top)};
}

TENET_HOT void Machine::drop(const Operands& operands) {
  for (std::uint32_t i = 0; i < operands.on_stack; ++i) cells_.drop();
}

template <Arithmetic op, Shape shape>
TENET_HOT Pc Machine::calculate(Pc pc) {
  const Operands both = operands<shape>(pc);
  if (!both.are_numbers<shape>()) [[unlikely]]
    return calculate_slowly(pc, op);
  const double result = tenet::calculate(op, both.left.number(), both.right.number());
  if (both.on_stack == 0) {
    cells_.push(Term::number(result));
  } else {
    cells_.forget(both.on_stack - 1);
    new (&cells_.back()) Term(Term::number(result));
  }
  return pc + 1;
}

[[gnu::noinline]] inline Pc Machine::calculate_slowly(Pc pc, Arithmetic op) {
  const Operands both = operands(pc);
  Term result =
      both.are_numbers<Shape::Any>()
          ? Term::number(tenet::calculate(op, both.left.number(), both.right.number()))
          : bindings_.instantiate(Term::structure(functor_of(op), {both.left, both.right}), mind_);
  drop(both);
  cells_.push(std::move(result));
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

template <Relation op, Shape shape>
TENET_HOT Pc Machine::compare(Pc pc) {
  const Operands both = operands<shape>(pc);
  if (!both.are_numbers<shape>()) [[unlikely]]
    return compare_slowly(pc, op);
  const bool holds = relation_holds(op, both.left.number(), both.right.number());
  cells_.forget(both.on_stack);
  return branch(holds, pc);
}

[[gnu::noinline]] inline Pc Machine::compare_slowly(Pc pc, Relation op) {
  const Operands both = operands(pc);
  const Term a = bindings_.instantiate(both.left, mind_);
  const Term b = bindings_.instantiate(both.right, mind_);
  drop(both);
  if (a.is_number() && b.is_number()) return branch(relation_holds(op, a.number(), b.number()), pc);
  return branch(op >= Relation::Equal ? (a == b) == (op == Relation::Equal)
                                      : relation_holds(op, tenet::compare(a, b), 0),
                pc);
}

TENET_HOT bool Machine::unify(const Term& a, const Term& b, Pc pc) {
  return pc->has(Instruction::Reversed) ? bindings_.unify(b, a, mind_)
                                        : bindings_.unify(a, b, mind_);
}

TENET_HOT Pc Machine::unify(Pc pc) {
  const Operands both = operands(pc);
  const std::uint32_t before = bindings_.trail.size();
  if (!unify(both.left, both.right, pc)) {
    bindings_.undo(before);  // So that an error message shows the step as it began.
    return failed();
  }
  drop(both);
  return pc + 1;
}

inline Pc Machine::decompose(Pc pc) {
  const Operands both = operands(pc);
  const Term literal = bindings_.instantiate(both.left, mind_);
  const Term parts = bindings_.instantiate(both.right, mind_);
  drop(both);
  if (literal.is_variable() || literal.is(Role::Decorated))
    return bindings_.unify(literal, compose(parts), mind_) ? pc + 1 : failed();
  const Term actual = tenet::decompose(literal);
  const bool omits_namespace = length(parts) == 3 && list_end(parts).is_nil();
  return bindings_.unify(omits_namespace ? actual.tail() : actual, parts, mind_) ? pc + 1
                                                                                 : failed();
}

TENET_HOT Pc Machine::match(Pc pc) {
  const Term& value = bindings_.deref(slot(pc->operand));
  const bool wants_list = !pc->constant;
  const bool fits =
      wants_list ? value.is_cons()
                 : value.is_structure() && value.has(pc->constant) && value.annotations().is_nil();
  if (!fits) return match_slowly(pc);

  const Term* part = wants_list ? &value.head() : &value[0];
  Pc next = pc + 1;
  for (; next->op == Op::Part; ++next, ++part) {
    const Term& written = next->constant;
    if (next->has(Instruction::Fresh) && !part->is_qualified()) {
      new (&slot(written.index())) Term(*part);
    } else if (!unify(*part, written.is_variable() ? slot(written.index()) : written, pc)) {
      return failed();
    }
  }
  return next;
}

// Builds the pattern after all: for an unbound argument, or one that is annotated or deferred.
inline Pc Machine::match_slowly(Pc pc) {
  const auto part_at = [this](Pc part) -> const Term& {
    return part->constant.is_variable() ? bindings_.deref(slot(part->constant.index()))
                                        : part->constant;
  };
  Pc next = pc + 1;
  Term pattern;
  if (!pc->constant) {
    pattern = Term::cons(part_at(next), part_at(next + 1));
    next += 2;
  } else {
    for (; next->op == Op::Part; ++next) cells_.push(part_at(next));
    pattern = Term::structure(pc->constant, cells_.top(pc->constant.arity()));
    cells_.forget(pc->constant.arity());
  }
  const Term& value = bindings_.deref(slot(pc->operand));
  if (!value.is_variable()) return unify(value, pattern, pc) ? next : failed();
  bindings_.bind(value.index(), std::move(pattern));
  return next;
}

inline Pc Machine::match_goal(Pc pc) {
  const Term pattern = cells_.pop();
  const Term literal =
      make_literal(self_.functor(frame()), self_.arguments(frame()), self_.annotations(frame()));
  return bindings_.unify(pattern, literal, mind_) ? pc + 1 : failed();
}

inline Pc Machine::match_annotations(Pc pc) {
  const Term wanted = cells_.pop();
  return bindings_.unify_annotations(wanted, self_.annotations(frame()), mind_) ? pc + 1 : failed();
}

}  // namespace tenet
