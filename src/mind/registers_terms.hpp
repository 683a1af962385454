// The usual cases of building, comparing and matching terms. Only machine.cpp includes this.
#pragma once

#include "mind/registers.hpp"

namespace tenet {

TENET_HOT Pc Machine::Registers::load(Pc pc) {
  if (is_full()) [[unlikely]]
    return make_room(pc);
  const Term& value = slots_[pc->operand];
  new (top_++)
      Term(value.is_immediate() ? Term::immediate(value) : Term::copy_in_line(deref(value)));
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::constant(Pc pc) {
  if (is_full()) [[unlikely]]
    return make_room(pc);
  new (top_++) Term(Term::copy_in_line(pc->constant));
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::number(Pc pc) {
  if (is_full()) [[unlikely]]
    return make_room(pc);
  result_ = (new (top_++) Term(Term::immediate(pc->constant)))->number();
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::structure(Pc pc) {
  void* const block = pc->constant.is_counted() || pc->operand == 0
                          ? nullptr
                          : memory::try_allocate(Term::bytes_for_fields(pc->operand + 2));
  if (block == nullptr) [[unlikely]]
    return slowly<&Machine::structure>(pc);
  Term* const args = top_ - pc->operand;
  new (args) Term(Term::structure_in(block, Term::immediate(pc->constant), Term::nil(),
                                     [args](std::size_t i) { return Term::taken_from(args[i]); }));
  top_ = args + 1;
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::list(Pc pc) {
  void* const block = pc->operand == 1 ? memory::try_allocate(Term::bytes_for_fields(2)) : nullptr;
  if (block == nullptr) return slowly<&Machine::list>(pc);
  --top_;
  new (top_ - 1) Term(Term::cons_in(block, Term::taken_from(top_[-1]), Term::taken_from(*top_)));
  return pc + 1;
}

// Read as a double, any other term is a NaN. So one comparison checks both.
struct Machine::Registers::Numbers {
  double left;
  double right;
  std::uint32_t on_stack;

  TENET_HOT bool are_valid() const { return !std::isunordered(left, right); }
};

TENET_HOT const Term& Machine::Registers::operand(const Term& written) const {
  return written.is_variable() ? deref(slots_[written.index()]) : written;
}

// The special shapes do not follow variables, since a number is nearly always in the slot itself.
template <Shape shape>
TENET_HOT Machine::Registers::Numbers Machine::Registers::numbers(Pc pc) const {
  const Term& written = pc->constant;
  if constexpr (shape == Shape::SlotSlot)
    return {slots_[pc->left].number(), slots_[written.index()].number(), 0};
  if constexpr (shape == Shape::SlotNumber) return {slots_[pc->left].number(), written.number(), 0};
  if constexpr (shape == Shape::SlotResult) return {slots_[pc->left].number(), result_, 1};
  if constexpr (shape == Shape::ResultSlot) return {result_, slots_[written.index()].number(), 1};
  if constexpr (shape == Shape::ResultNumber) return {result_, written.number(), 1};
  if constexpr (shape == Shape::StackResult) return {top_[-2].number(), result_, 2};
  const Term* top = top_;
  const Term& right = written ? operand(written) : *--top;
  const Term& left = pc->left != Instruction::stack ? deref(slots_[pc->left]) : *--top;
  return {left.number(), right.number(), static_cast<std::uint32_t>(top_ - top)};
}

TENET_HOT Pc Machine::Registers::push_result(double value, std::uint32_t operands, Pc pc) {
  top_ -= operands;
  new (top_++) Term(Term::number(result_ = value));
  return pc + 1;
}

template <Arithmetic op, Shape shape>
TENET_HOT Pc Machine::Registers::calculate(Pc pc) {
  const Numbers both = numbers<shape>(pc);
  if constexpr ((op == Arithmetic::Div || op == Arithmetic::Mod) &&
                (shape == Shape::SlotNumber || shape == Shape::ResultNumber)) {
    if (pc->operand != 0 && is_count(both.left) && (both.on_stack > 0 || !is_full())) [[likely]] {
      const auto whole = static_cast<std::int64_t>(both.left);
      const std::int64_t result = op == Arithmetic::Div ? whole / pc->operand : whole % pc->operand;
      return push_result(static_cast<double>(result), both.on_stack, pc);
    }
  }
  if (!both.are_valid() || !is_simple(op, both.left, both.right) ||
      (both.on_stack == 0 && is_full())) [[unlikely]] {
    pc = slowly([pc](Machine& machine) { return machine.calculate(pc, op); });
    result_ = top_[-1].number();
    return pc;
  }
  return push_result(calculate_simply(op, both.left, both.right), both.on_stack, pc);
}

template <Relation op, Shape shape>
TENET_HOT Pc Machine::Registers::compare(Pc pc) {
  const Numbers both = numbers<shape>(pc);
  if (both.are_valid()) [[likely]] {
    top_ -= both.on_stack;
    return branch(relation_holds(op, both.left, both.right), pc);
  }
  if constexpr (op >= Relation::Equal && (shape == Shape::SlotSlot || shape == Shape::Any)) {
    if (both.on_stack == 0) {
      const Term& a = deref(slots_[pc->left]);
      const Term& b = operand(pc->constant);
      if ((a.is_symbol() || a.is_nil()) && !b.is_structure())
        return branch(a.identical(b) == (op == Relation::Equal), pc);
    }
  }
  return slowly([pc](Machine& machine) { return machine.compare(pc, op); });
}

// These do the commonest cases, and otherwise nothing.
TENET_HOT bool Machine::Registers::unify_closed(const Term& term, const Term& value) {
  if (term.identical(value)) return true;
  const Term& end = deref(term);
  if (!end.is_variable() || value.is_qualified() || trail().is_full()) return end.identical(value);
  bind(end, Term::copy_in_line(value));
  return true;
}

TENET_HOT bool Machine::Registers::unify_quickly(const Term& a, const Term& b) {
  const Term* variable = &deref(a);
  const Term* value = &deref(b);
  if (variable->identical(*value)) return true;
  // The younger of two variables is bound to the older.
  if (value->is_variable() && (!variable->is_variable() || value->index() > variable->index()))
    std::swap(variable, value);
  if (!variable->is_variable() || !value->fits_any_variable() || trail().is_full()) return false;
  bind(*variable, Term::copy_in_line(*value));
  return true;
}

TENET_HOT Pc Machine::Registers::unify_constant(Pc pc) {
  return unify_closed(slots_[pc->left], pc->constant) ? pc + 1 : slowly<&Machine::unify>(pc);
}

TENET_HOT Pc Machine::Registers::unify_slots(Pc pc) {
  return unify_quickly(slots_[pc->left], slots_[pc->constant.index()])
             ? pc + 1
             : slowly<&Machine::unify>(pc);
}

TENET_HOT Pc Machine::Registers::unify_top(Pc pc) {
  const Term& target = deref(slots_[pc->left]);
  Term& value = top_[-1];
  if (!target.is_variable() || !value.fits_any_variable() || value.is_variable() ||
      trail().is_full()) [[unlikely]]
    return slowly<&Machine::unify>(pc);
  bind(target, Term::taken_from(value));
  --top_;
  return pc + 1;
}

// Where nothing looks into frames, only backtracking would have to undo it, and that frees cells
// younger than the choice anyway.
TENET_HOT Pc Machine::Registers::assign(Pc pc) {
  Term* const target = slots_ + pc->left;
  const std::uint32_t index = index_of(target);
  if (!machine_.early_tail_calls_ || !target->identical(Term::variable(index)) ||
      !top_[-1].is_number() || (!self_.choices.empty() && self_.choices.back().mark.cells > index))
    return unify_top(pc);
  new (target) Term(Term::immediate(*--top_));
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::match_parts(Pc pc, const Term* parts, std::size_t count) {
  Pc part = pc + 1;
  for (; count > 0; --count, ++part, ++parts) {
    const Term& written = part->constant;
    if (part->has(Instruction::Fresh) && !parts->is_qualified()) {
      new (slots_ + written.index()) Term(Term::copy_in_line(*parts));
    } else if (!unify_quickly(*parts, written.is_variable() ? slots_[written.index()] : written)) {
      return slowly([=](Machine& machine) { return machine.match_parts(pc, part, parts); });
    }
  }
  return part;
}

TENET_HOT Pc Machine::Registers::match(Pc pc) {
  const Term& value = deref(slots_[pc->operand]);
  if (!value.is_structure() || !value.has(pc->constant) || !value.annotations().is_nil())
    return slowly<&Machine::match_by_building>(pc);
  return match_parts(pc, value.args().data(), value.arity());
}

TENET_HOT Pc Machine::Registers::match_list(Pc pc) {
  const Term& value = deref(slots_[pc->operand]);
  if (value.is_cons()) [[likely]]
    return match_parts(pc, &value.head(), 2);
  void* const block = value.is_variable() && !trail().is_full()
                          ? memory::try_allocate(Term::bytes_for_fields(2))
                          : nullptr;
  if (block == nullptr) return slowly<&Machine::match_by_building>(pc);
  bind(value, Term::cons_in(block, Term::copy_in_line(operand(pc[1].constant)),
                            Term::copy_in_line(operand(pc[2].constant))));
  return pc + 3;
}

TENET_HOT Pc Machine::Registers::split_list(Pc pc) {
  const Term& value = slots_[pc->operand];
  if (!value.is_cons() || value.head().is_qualified() || value.tail().is_qualified()) [[unlikely]]
    return match_list(pc);
  const Term* const parts = &value.head();
  new (slots_ + pc[1].constant.index()) Term(Term::copy_in_line(parts[0]));
  new (slots_ + pc[2].constant.index()) Term(Term::copy_in_line(parts[1]));
  return pc + 3;
}

TENET_HOT Pc Machine::Registers::match_source(Pc pc) {
  const Term* source = sole_source(cells()[frame().goal - 1]);
  const bool is_done =
      source != nullptr && !source->is_open() && unify_closed(slots_[pc->left], *source);
  return is_done ? jump(pc) : pc + 1;
}

}  // namespace tenet
