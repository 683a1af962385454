// From parsed clauses to bytecode.
#pragma once

#include <map>
#include <mutex>

#include "compile/builtin.hpp"
#include "compile/program.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet {

class Probes;

class Compiler {
 public:
  explicit Compiler(Builtins builtins) : builtins_(std::move(builtins)) {}

  Builtins& builtins() { return builtins_; }
  const Builtins& builtins() const { return builtins_; }

  // Lets the trace say which part of a context did not hold, at some cost in speed.
  bool marks_contexts = false;
  bool marks_desires = false;  // The same, in the plans for declared desires only.
  // If set, code from source files reports to it.
  std::shared_ptr<Probes> probes;

  // Plans without a label get `p__N`, counting on from `labels`.
  Program compile(const Unit& unit, std::uint32_t& labels, Problems& problems) const;
  std::shared_ptr<Plan> compile_plan(Clause clause, Problems& problems,
                                     bool is_for_desire = false) const;
  // Apart from its family, which has this many variables.
  std::shared_ptr<Plan> compile_subplan(Clause clause, std::uint32_t variables,
                                        Problems& problems) const;
  std::shared_ptr<const Rule> compile_rule(Clause clause, Problems& problems) const;

  // A rule for `formula` that takes the variables from 0 to `variables` - 1 as its arguments. The
  // formula is a part of `origin`, or made of its parts.
  std::shared_ptr<const Rule> compile_condition(const Term& formula, std::uint32_t variables,
                                                const Clause& origin, Problems& problems) const;

  // A formula or step that arrives as a term is run by a one-line rule or plan, such as
  // `A & B :- A & B`, which takes the term's arguments as its own. So there is no interpreter
  // beside the VM. These are made on first use.
  const Rule& rule_for(const Term& functor);
  const Plan& plan_for(const Term& functor);
  // Solves a query whose predicate or namespace is a variable. It takes the query as its argument.
  const Rule& rule_for_any_predicate();
  // Those made so far.
  std::vector<const Rule*> rule_forms() const;

 private:
  template <class Kind>
  using Forms = std::map<std::uint64_t, std::shared_ptr<const Kind>>;

  template <class Kind, class Make>
  const Kind& form_for(Forms<Kind>& forms, const Term& functor, Make make);
  std::shared_ptr<const Plan> compile_step(const Term& functor) const;

  Builtins builtins_;
  std::mutex forms_mutex_;
  Forms<Rule> rule_forms_;
  Forms<Plan> plan_forms_;
};

// The label that was `written`, or the next `p__N` if it has no name, with `annotations` added.
Term label_for(const Term& written, const Term& annotations, std::uint32_t& labels);

}  // namespace tenet
