// Compiles the head of a rule, or the trigger of a plan, into code that takes its arguments apart
// in place.
#pragma once

#include "compile/formula_compiler.hpp"

namespace tenet {

class HeadCompiler {
 public:
  // Annotations decide which side is which: a query's must be among a rule head's, and a trigger's
  // among the event's.
  enum class Side : std::uint8_t { Rule, Trigger };

  // `slots_unused` is false where slots may have values before the head is matched.
  HeadCompiler(Assembler& out, FormulaCompiler& formulas, Side side, bool slots_unused);

  void arguments(const Located& head);

  // Arithmetic in the head is checked apart, once its operands can be known.
  bool has_arithmetic() const { return !arithmetic_.empty(); }
  void check_arithmetic();

 private:
  struct Pending {
    std::uint32_t slot;
    Located pattern;
  };

  void match(const Pending& pending);
  void part(const Located& located);
  void unify(const Pending& pending);

  Assembler& out_;
  FormulaCompiler& formulas_;
  std::uint8_t direction_;
  std::vector<bool> used_;  // By variable.
  std::vector<Pending> structures_;
  std::vector<Pending> others_;
  std::vector<Pending> arithmetic_;
};

}  // namespace tenet
