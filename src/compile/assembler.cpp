#include "compile/assembler.hpp"

#include <fmt/format.h>

#include "term/error.hpp"
#include "term/sharing.hpp"

namespace tenet {
namespace {

constexpr std::uint32_t no_slot = ~0U;
// Above what the parser lets through, so only code built at run time can reach it.
constexpr int max_nesting = 2500;

}  // namespace

void Assembler::assign_slots(std::span<const Term> arguments, std::uint32_t variables,
                             bool share_arguments) {
  code_.slots = static_cast<std::uint32_t>(arguments.size());
  code_.slot_of_variable.assign(variables, no_slot);
  for (std::uint32_t i = 0; share_arguments && i < std::min<std::size_t>(arguments.size(), 64);
       ++i) {
    if (!arguments[i].is_variable() || slot(arguments[i]) != no_slot) continue;
    code_.slot_of_variable[arguments[i].index()] = i;
    code_.plain_arguments |= std::uint64_t{1} << i;
  }
  for (std::uint32_t& assigned : code_.slot_of_variable)
    if (assigned == no_slot) assigned = new_slot();
}

Instruction& Assembler::emit(Instruction instruction) {
  Term& constant = instruction.constant;
  if (instruction.op == Op::Unify && instruction.left != Instruction::stack)
    instruction.op =
        constant.is_variable() ? Op::UnifySlots : (constant ? Op::UnifyConstant : Op::UnifyTop);
  if (instruction.op == Op::UnifyTop && instruction.left >= first_private_slot)
    instruction.op = Op::Assign;
  if (PermanentSymbols::are_wanted() && (constant.flags() & Term::Mutable) == 0)
    constant = permanent(constant);
  return code_.instructions.emplace_back(std::move(instruction));
}

void Assembler::emit_probe(Probes::Kind kind, const Located& place, const Term& title) {
  if (probes_ == nullptr || !code_.source.span.file) return;
  emit(Op::Probe,
       probes_->add({kind, code_.source.span, span(place), title ? code_.source_text(title) : ""}));
}

void Assembler::emit_jump_back(Op op, std::size_t target) {
  const auto distance = static_cast<std::int32_t>(here() - target);
  emit(op).operand = -distance;
}

void Assembler::place(const Label& label) {
  for (const std::size_t jump : label)
    code_.instructions[jump].operand = static_cast<std::int32_t>(here() - jump);
}

const Builtin* Assembler::resolve(const Located& call, std::uint8_t flags) {
  const std::string_view name = call.term.name();
  const bool is_function = call.term.is(Role::Function);
  const std::string_view what = is_function ? "function" : "internal action";
  const Builtin* builtin = builtins_.find(call.term);

  if (builtin == nullptr && !name.starts_with('.') && !name.starts_with("math.")) {
    const std::string message =
        fmt::format("the {} {} is a Java class, which Tenet cannot load", what, name);
    report(Problem::Severity::Error, "needs-java", call, message,
           "write it as a rule or a plan, or define it in a host program; as a step of its own, a "
           "ported environment can carry it out");
    emit_raise("internal_action", message, flags);
  } else if (builtin == nullptr) {
    const std::string message = fmt::format("there is no {} {}", what, name);
    const auto nearest = nearest_name(name, builtins_.names(is_function));
    report(Problem::Severity::Warning, "unknown-action", call, message,
           nearest ? fmt::format("did you mean {}?", *nearest) : "");
    emit_raise("internal_action", message, flags);
  } else if (!builtin->accepts(call.term.arity())) {
    const std::uint32_t arity = call.term.arity();
    const std::string message =
        fmt::format("{} does not take {} argument{}", name, arity, arity == 1 ? "" : "s");
    report(Problem::Severity::Warning, "wrong-arity", call, message,
           fmt::format("write {}", fmt::join(builtin->usages(), " or ")));
    emit_raise("wrong_arguments", message, flags);
    return nullptr;
  } else if (call.term.arity() >= builtin->timed_from) {
    emit(Op::Clock);
  }
  return builtin;
}

void Assembler::emit_raise(std::string_view id, const std::string& message, std::uint8_t flags) {
  emit(Op::Raise, 0, Term::structure(id, {Term::string(message)})).flags = flags;
}

Span Assembler::span(const Located& place) const {
  const Clause& source = code_.source;
  return place.parent != nullptr ? source.span_of(*place.parent, place.part) : source.span;
}

void Assembler::report(Problem::Severity severity, std::string code, const Located& place,
                       std::string message, std::string help) {
  problems_.push_back(
      {severity, std::move(code), span(place), std::move(message), std::move(help)});
}

Assembler::Nesting::Nesting(Assembler& assembler) : depth_(assembler.depth_) {
  if (depth_ == max_nesting) throw StepError("nesting_limit", "formulas or blocks nest too deeply");
  ++depth_;
}

}  // namespace tenet
