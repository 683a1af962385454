// The state that the stages of compiling one clause share: its instructions, slots and problems.
#pragma once

#include <optional>

#include "compile/builtin.hpp"
#include "compile/probes.hpp"
#include "compile/program.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet {

// A term and where it stands, for diagnostics.
struct Located {
  const Term& term;
  const Term* parent = nullptr;
  std::size_t part = 0;

  Located operator[](std::size_t index) const { return {term.parts()[index], &term, index}; }
};

class Assembler {
 public:
  // The instructions that jump to a place not yet reached.
  using Label = std::vector<std::size_t>;

  Assembler(Code& code, const Builtins& builtins, Problems& problems, Probes* probes = nullptr)
      : code_(code), builtins_(builtins), problems_(problems), probes_(probes) {
    code.instructions.reserve(usual_instructions);
  }

  Code& code() { return code_; }
  const Builtins& builtins() const { return builtins_; }

  // Gives every variable a slot. A variable that is a whole one of `arguments` takes its place.
  void assign_slots(std::span<const Term> arguments, std::uint32_t variables, bool share_arguments);
  std::uint32_t slot(const Term& variable) const {
    return code_.slot_of_variable[variable.index()];
  }
  std::uint32_t new_slot() { return code_.slots++; }

  Instruction& emit(Instruction instruction);
  Instruction& emit(Op op, std::size_t operand = 0, Term constant = {}) {
    return emit(
        {.op = op, .operand = static_cast<std::int32_t>(operand), .constant = std::move(constant)});
  }
  Instruction& emit_jump(Op op, Label& target) {
    target.push_back(here());
    return emit(op);
  }
  // Nothing, unless there is a profile. `title` is a trigger or a head.
  void emit_probe(Probes::Kind kind, const Located& place, const Term& title = {});
  void emit_jump_back(Op op, std::size_t target);
  void place(const Label& label);
  std::size_t here() const { return code_.instructions.size(); }

  // The builtin that `call` names. If there is none, or it takes other arguments, reports that,
  // emits code that fails the step, and gives null.
  const Builtin* resolve(const Located& call, std::uint8_t flags = Instruction::IsStep);
  // Without the flag IsStep, the error only makes a formula false.
  void emit_raise(std::string_view id, const std::string& message,
                  std::uint8_t flags = Instruction::IsStep);

  Span span(const Located& place) const;
  void report(Problem::Severity severity, std::string code, const Located& place,
              std::string message, std::string help = {});

  // The slots from here on are of variables that only a plan's body names.
  std::uint32_t first_private_slot = ~0U;

  // Formulas and blocks are compiled by recursion, which this bounds.
  class Nesting {
   public:
    explicit Nesting(Assembler& assembler);
    ~Nesting() { --depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    int& depth_;
  };

 private:
  static constexpr std::size_t usual_instructions = 16;

  Code& code_;
  const Builtins& builtins_;
  Problems& problems_;
  Probes* probes_;
  int depth_ = 0;
};

}  // namespace tenet
