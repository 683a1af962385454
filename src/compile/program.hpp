// Compiled code. It is immutable, and shared by every agent that runs it.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "compile/instruction.hpp"
#include "syntax/clause.hpp"
#include "term/code.hpp"

namespace tenet {

struct Code {
  Clause source;
  std::vector<Instruction> instructions;
  // The first slots are the caller's arguments, in place.
  std::uint32_t slots = 0;
  std::vector<std::uint32_t> slot_of_variable;
  // The arguments that the head takes as plain variables, with no instruction.
  std::uint64_t plain_arguments = 0;
  // The union of the traits of every builtin that it names.
  unsigned traits = 0;
  bool is_form = false;  // One that the compiler keeps to run a term.

  // Roughly, for the memory limit.
  std::size_t bytes() const { return 512 + instructions.size() * 64; }
  // `term`, a plan or rule over this code's variables, as it would stand in a file.
  std::string source_text(const Term& term, bool readable = false) const;
  // `term`, a part of the source, with its variables as those of the frame at `base`.
  Term in_frame(const Term& term, std::uint32_t base) const;
};

struct Rule : Code {
  const Term& head() const { return source.term[0]; }
};

// Whether a plan is worth trying can often be told from the top of one argument.
struct Guard {
  std::uint32_t position = 0;
  Term pattern{};  // None if anything but a number may pass.
  // The numbers that may pass.
  double least = -std::numeric_limits<double>::infinity();
  double greatest = std::numeric_limits<double>::infinity();
};

struct Plan : Code {
  struct Step {
    Term formula;
    Span span;
    // What is left of the plan when this step is next, as a list of bodies, innermost first.
    Term continuation;
  };

  // The label without its annotations. It is unique in a library.
  Term name() const;
  // With variables numbered from zero.
  Term as_term() const;
  // Whether they differ in nothing but their labels.
  bool same_as(const Plan& other) const;
  const Term& goal_condition() const { return PlanParts(source.term).goal_condition; }

  Term label;
  Term while_condition;  // From the label's `while(C)`, or none.
  TriggerKind kind = TriggerKind::Achieve;
  Term functor;  // None if the trigger's literal, or its namespace, is a variable.
  bool atomic = false;
  bool has_goal_condition = false;
  bool is_plain = true;  // It has neither that nor a `while` condition.
  bool is_subplan = false;
  bool is_marked = false;   // Its context says how far it got.
  bool is_builtin = false;  // From Tenet's own library, and so left out of listings.
  std::vector<Guard> guards;
  std::uint32_t body = 0;  // The first instruction after `Chosen`.
  std::vector<Step> steps;
  std::vector<std::shared_ptr<const Plan>> subplans;
};

struct Declarations;

// One source file, with what it includes.
struct Program {
  struct Belief {
    Term fact{};                         // Either this,
    std::shared_ptr<const Rule> rule{};  // or this, as which a fact with variables counts.
    Span span;
  };

  Span source{};  // The start of the file, or none.
  std::vector<Belief> beliefs;
  std::vector<Clause> goals;
  std::vector<std::shared_ptr<const Plan>> plans;
  std::shared_ptr<const Declarations> declarations;  // Null if there are none.
};

}  // namespace tenet
