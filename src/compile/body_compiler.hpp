// Compiles a plan's body. Every `Step` instruction is one turn of the reasoning cycle.
#pragma once

#include "compile/formula_compiler.hpp"

namespace tenet {

class BodyCompiler {
 public:
  BodyCompiler(Assembler& out, FormulaCompiler& formulas, Plan& plan)
      : out_(out), formulas_(formulas), plan_(plan) {}

  // `after` lists the bodies that follow this one; it is empty at the end of the plan.
  void block(const Located& body, const Term& after);

 private:
  struct Context {
    std::size_t step;  // Its index in the plan's steps.
    Term after;        // What follows it.
  };

  void step(const Located& formula, const Context& context);
  bool is_own_goal(const Term& goal) const;
  void prefixed(const Located& step, const Context& context);
  void test(const Located& formula, std::uint8_t flags);
  void on_literal(Instruction instruction, const Located& literal);
  void branch(const Located& formula, const Context& context);
  void for_loop(const Located& formula, const Context& context);
  void while_loop(const Located& formula, const Context& context);
  void fork(const Located& formula, const Context& context);
  void wait(const Located& call);
  void undo(const Located& call);
  void parallel(const Located& call);
  void push_slots();
  void routine(Op op, const Located& body);

  Assembler& out_;
  FormulaCompiler& formulas_;
  Plan& plan_;
};

}  // namespace tenet
