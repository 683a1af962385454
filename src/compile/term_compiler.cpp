// The half of FormulaCompiler that builds terms.
#include "compile/formula_compiler.hpp"
#include "term/arithmetic.hpp"

namespace tenet {
namespace {

// Deeper terms are built from a template, which needs no recursion.
constexpr int max_inline_depth = 48;

static_assert(static_cast<int>(Op::Power) - static_cast<int>(Op::Add) ==
              static_cast<int>(Arithmetic::Power) * shapes);

bool is_result(const Term& term) {
  return term.is_number() || (term.is(Role::Arithmetic) && term.arity() == 2);
}

// Only the operand that is pushed last can be a result.
Shape shape_of(const Instruction& instruction, const Term& operation) {
  const bool left_in_slot = instruction.left != Instruction::stack;
  const Term& right = instruction.constant;
  if (!right && is_result(operation[1]))
    return left_in_slot ? Shape::SlotResult : Shape::StackResult;
  if (!left_in_slot && !is_result(operation[0])) return Shape::Any;
  if (right.is_variable()) return left_in_slot ? Shape::SlotSlot : Shape::ResultSlot;
  if (right.is_number()) return left_in_slot ? Shape::SlotNumber : Shape::ResultNumber;
  return Shape::Any;
}

}  // namespace

void FormulaCompiler::term(const Located& located, int depth) {
  const Term& value = located.term;
  if (!value.is_open()) {
    out_.emit(value.is_number() ? Op::Number : Op::Constant, 0, value);
  } else if (value.is_variable() && !instantiate_variables) {
    out_.emit(Op::Load, out_.slot(value));
  } else if (value.is_variable() || depth > max_inline_depth || is_code(value) ||
             value.is(Role::Decorated)) {
    out_.emit(Op::Template, 0, out_.code().in_frame(value, 0));
  } else if (value.is(Role::Arithmetic) && value.arity() == 1) {
    term(located[0], depth + 1);
    out_.emit(Op::Sign, 0, value.functor());
  } else if (value.is_cons()) {
    list(located, depth);
  } else if (value.is(Role::Arithmetic)) {
    binary({.op = static_cast<Op>(static_cast<int>(Op::Add) + value.symbol().variant * shapes)},
           located, depth);
  } else if (value.is(Role::Function)) {
    function(located, depth);
  } else {
    arguments(located, depth + 1);
    out_.emit(Op::Structure, value.arity(), value.functor());
    if (value.annotations().is_nil()) return;
    term(located[value.arity()], depth + 1);
    out_.emit(Op::Annotate);
  }
}

void FormulaCompiler::reference(const Located& located) {
  const bool instantiating = std::exchange(instantiate_variables, false);
  term(located);
  instantiate_variables = instantiating;
}

std::uint8_t FormulaCompiler::arguments(const Located& literal, int depth) {
  std::uint8_t flags = 0;
  for (std::size_t i = 0; i < literal.term.arity(); ++i) {
    const Term& argument = literal.term[i];
    term(literal[i], depth);
    if (argument.is_qualified() || argument.is(Role::Decorated)) flags = Instruction::Qualified;
  }
  return flags;
}

// Variables and constants become operands of the instruction itself.
void FormulaCompiler::binary(Instruction instruction, const Located& operation, int depth) {
  const Term& left = operation.term[0];
  const Term& right = operation.term[1];
  if (left.is_variable() && !instantiate_variables && out_.slot(left) < Instruction::stack) {
    instruction.left = static_cast<std::uint16_t>(out_.slot(left));
  } else {
    term(operation[0], depth + 1);
  }
  if (!right.is_open()) {
    instruction.constant = right;
  } else if (right.is_variable() && !instantiate_variables) {
    instruction.constant = Term::variable(out_.slot(right));
  } else {
    term(operation[1], depth + 1);
  }
  if ((instruction.op == Op::Div || instruction.op == Op::Mod) && right.is_number() &&
      is_count(right.number()) && right.number() < 0x1p31)
    instruction.operand = static_cast<std::int32_t>(right.number());
  if (instruction.op < Op::Unify && depth < max_inline_depth)
    instruction.op = static_cast<Op>(static_cast<int>(instruction.op) +
                                     static_cast<int>(shape_of(instruction, operation.term)));
  out_.emit(std::move(instruction));
}

void FormulaCompiler::list(const Located& located, int depth) {
  std::size_t count = 0;
  const Term* cell = &located.term;
  for (;; cell = &cell->tail()) {
    term({cell->head(), cell, 0}, depth + 1);
    ++count;
    if (!cell->tail().is_cons() || !cell->tail().is_open()) break;
  }
  term({cell->tail(), cell, 1}, depth + 1);
  out_.emit(Op::List, count);
}

void FormulaCompiler::function(const Located& call, int depth) {
  if (call.term.has(words.count_function)) return count(call[0]);
  if (call.term.has(words.rule_function) && call.term[0].is_literal())
    return rule_function(call[0]);
  const Builtin* builtin = out_.resolve(call);
  if (builtin == nullptr) return;
  arguments(call, depth + 1);
  out_.emit(Op::Function, call.term.arity(), call.term.functor()).left =
      out_.builtins().number_of(*builtin);
}

void FormulaCompiler::rule_function(const Located& call) {
  const Assembler::Nesting nesting(out_);
  SymbolKey predicate = SymbolKey::of(call.term.symbol());
  ++predicate.arity;
  const std::uint32_t result = out_.new_slot();
  Assembler::Label done;
  out_.emit(Op::Open);
  out_.emit_jump(Op::Try, done);
  const std::uint8_t flags = arguments(call);
  out_.emit(Op::Load, result);
  out_.emit(Op::Query, predicate.arity, intern(predicate)).flags = flags;
  out_.emit(Op::Load, result);
  out_.emit(Op::Keep);
  out_.emit(Op::Refute).flags = Instruction::Keep;
  out_.place(done);
  out_.emit(Op::Gather, 0, call.term.functor()).flags = Instruction::First;
}

}  // namespace tenet
