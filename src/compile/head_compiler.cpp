#include "compile/head_compiler.hpp"

namespace tenet {
namespace {

// Parts go through slots, which cannot hold a literal of another namespace.
bool can_take_apart(const Term& pattern) {
  const auto fits_slot = [](const Term& part) {
    return !part.is_qualified() && !part.is(Role::Decorated);
  };
  const bool is_plain =
      pattern.is_literal() && fits_slot(pattern) && pattern.annotations().is_nil();
  return pattern.is_open() && (pattern.is_cons() || is_plain) &&
         std::ranges::all_of(pattern.parts(), fits_slot);
}

}  // namespace

HeadCompiler::HeadCompiler(Assembler& out, FormulaCompiler& formulas, Side side, bool slots_unused)
    : out_(out),
      formulas_(formulas),
      direction_(side == Side::Trigger ? Instruction::Reversed : 0),
      used_(out.code().slot_of_variable.size(), !slots_unused) {}

// Structures go first, because only they can fill an unused slot without unifying.
void HeadCompiler::arguments(const Located& head) {
  const std::span<const Term> args = head.term.args();
  for (std::uint32_t i = 0; i < args.size(); ++i)
    if (args[i].is_variable() && out_.slot(args[i]) == i) used_[args[i].index()] = true;
  for (std::uint32_t i = 0; i < args.size(); ++i) {
    if (args[i].is_variable() && out_.slot(args[i]) == i) continue;
    for (structures_.push_back({i, head[i]}); !structures_.empty();) {
      const Pending next = structures_.back();
      structures_.pop_back();
      match(next);
    }
  }
  for (const Pending& pending : others_) unify(pending);
}

void HeadCompiler::check_arithmetic() {
  for (const Pending& pending : arithmetic_) unify(pending);
}

void HeadCompiler::match(const Pending& pending) {
  const Term& pattern = pending.pattern.term;
  if (pattern.is(Role::Arithmetic) || pattern.is(Role::Function))
    return arithmetic_.push_back(pending);
  if (!can_take_apart(pattern)) return others_.push_back(pending);

  out_.emit(pattern.is_cons() ? Op::MatchList : Op::Match, pending.slot,
            pattern.is_cons() ? Term() : pattern.functor())
      .flags = direction_;
  const std::size_t parts = pattern.is_cons() ? 2 : pattern.arity();
  for (std::size_t i = 0; i < parts; ++i) part(pending.pattern[i]);
  const std::span added = std::span(out_.code().instructions).last(parts + 1);
  if (pattern.is_cons() && added[1].has(Instruction::Fresh) && added[2].has(Instruction::Fresh))
    added[0].op = Op::SplitList;
}

void HeadCompiler::part(const Located& located) {
  const Term& term = located.term;
  Instruction instruction{.op = Op::Part, .constant = term};
  if (term.is_variable()) {
    instruction.constant = Term::variable(out_.slot(term));
    if (!used_[term.index()]) instruction.flags = Instruction::Fresh;
    used_[term.index()] = true;
  } else if (term.is_open()) {
    instruction.constant = Term::variable(out_.new_slot());
    instruction.flags = Instruction::Fresh;
    structures_.push_back({instruction.constant.index(), located});
  }
  out_.emit(std::move(instruction));
}

void HeadCompiler::unify(const Pending& pending) {
  const Term& pattern = pending.pattern.term;
  Instruction instruction{.op = Op::Unify, .flags = direction_};
  if (pending.slot < Instruction::stack) {
    instruction.left = static_cast<std::uint16_t>(pending.slot);
  } else {
    out_.emit(Op::Load, pending.slot);
  }
  if (pattern.is_variable()) {
    instruction.constant = Term::variable(out_.slot(pattern));
  } else if (pattern.is_open()) {
    formulas_.term(pending.pattern);
  } else {
    instruction.constant = pattern;
  }
  out_.emit(std::move(instruction));
}

}  // namespace tenet
