// Compiles terms and logical formulas. They are one stage because each can hold the other:
// `.count(Query)` is a term.
#pragma once

#include <functional>

#include "compile/assembler.hpp"

namespace tenet {

class FormulaCompiler {
 public:
  explicit FormulaCompiler(Assembler& out) : out_(out) {}

  // Pushes the term.
  void term(const Located& located, int depth = 0);
  // Pushes the arguments of `literal`. Returns the flag Qualified if one may be.
  std::uint8_t arguments(const Located& literal, int depth = 0);

  // Leaves alternatives for backtracking. `flags` are Last, Live and IsStep.
  void query(const Located& formula, std::uint8_t flags = 0);
  // As `query`, and lets the VM tell which part of the conjunction had no solution.
  void marked_query(const Located& formula);
  // Takes the first solution. If there is none it jumps to `otherwise`, or fails if that is null.
  void once(const Located& formula, Assembler::Label* otherwise, std::uint8_t flags = 0);
  // Pushes a list with `pattern` as each solution of the formula leaves it.
  void collect(const Located& formula, const std::function<void()>& pattern);

  // Pushes a variable's value as it is; other terms as `term` does.
  void reference(const Located& located);

  // While set, builtins that may not stand in a plan's context are errors.
  bool in_context = false;
  // Set where variables may hold formulas whose functions have not been called yet.
  bool instantiate_variables = false;

 private:
  void binary(Instruction instruction, const Located& operation, int depth);
  void list(const Located& located, int depth);
  void function(const Located& call, int depth);
  void rule_function(const Located& call);

  void single(const Located& formula, std::uint8_t flags);
  void disjunction(const Located& formula, std::uint8_t flags);
  void negation(const Located& negated, Instruction::Flag if_unknown = Instruction::Negation);
  void relation(const Located& formula, Assembler::Label* otherwise);
  void literal(const Located& located, std::uint8_t flags);
  void internal_action(const Located& call, std::uint8_t flags);

  // Nothing, unless `literal` is one whose arguments are variables or constants.
  void count_facts(const Term& literal, Assembler::Label& counted);
  void count(const Located& formula);
  void evaluate(const Located& call);

  Assembler& out_;
};

// `a & b & c` as its three parts.
std::vector<Located> conjuncts(const Located& formula);
bool is_comparison(const Term& formula);

}  // namespace tenet
