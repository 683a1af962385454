// The bytecode VM. It runs one intention until something needs the reasoning cycle.
//
// While the agent has nothing else to do, that is not until the slice ends: posting an event,
// choosing its plan and taking the next turn all happen here, in the order that the cycle would
// give. compile/opcodes.def describes the instructions; their methods are in the machine_*.hpp
// files, and the usual cases of the common ones in registers_*.hpp.
#pragma once

#include "mind/mind.hpp"
#include "term/reclaimer.hpp"

namespace tenet {

class Machine {
 public:
  Machine(Mind& mind, Intention& intention);

  // Each of these may throw StepError, leaving the intention's stacks for the caller to unwind.
  Outcome select();       // Finds a plan for the top frame.
  Outcome select_next();  // The same, after the plan being tried has raised an error.
  Outcome take_turn();
  Outcome run_from(Pc pc);
  Outcome resume();  // After Outcome::Preempted.
  // For a formula on the stack of an intention with no frames: Satisfied for each solution, then
  // Unsatisfied.
  Outcome first_solution();
  // The same for a condition, whose variables are the first cells.
  Outcome first_solution(const Rule& condition);
  Outcome next_solution();

 private:
  class Registers;

  static const Instruction select_instruction;
  static const Instruction fail_instruction;
  static const Instruction exit_instruction;

  Outcome dispatch(Pc pc);
  Bindings& bindings() const { return self_.bindings; }
  Stack<Term>& cells() const { return self_.bindings.cells; }
  Frame& frame() { return self_.top(); }
  Term& slot(std::uint32_t index) { return cells()[base_ + index]; }
  static Pc failed() { return &fail_instruction; }
  static Pc branch(bool holds, Pc pc) {
    if (holds) return pc + 1;
    return pc->operand != 0 ? jump(pc) : failed();
  }
  Pc leave(Outcome outcome) {
    outcome_ = outcome;
    return &exit_instruction;
  }
  Pc leave(Outcome outcome, Pc resume) {
    frame().resume = resume;
    return leave(outcome);
  }
  Pc preempt(Pc pc);
  Pc make_room(Pc pc);
  void note_who_attends();

  // machine_terms.hpp
  Pc structure(Pc pc);
  Pc list(Pc pc);
  Pc annotate(Pc pc);
  Pc instantiate(Pc pc);
  Pc function(Pc pc);
  Pc sign(Pc pc);
  Pc calculate(Pc pc, Arithmetic op);
  Pc compare(Pc pc, Relation op);
  Pc unify(Pc pc);
  Pc decompose(Pc pc);
  Pc match_goal(Pc pc);
  Pc match_annotations(Pc pc);

  struct Operands;
  Operands operands(Pc pc);
  void drop(const Operands& operands);
  bool unify(const Term& a, const Term& b, Pc pc);
  Pc match_parts(Pc pc, Pc part, const Term* values);
  Pc match_by_building(Pc pc);
  void instantiate_in_place(std::span<Term> terms);

  // machine_queries.hpp
  Pc query(Pc pc);
  Pc query_term(Pc pc);
  Pc builtin(Pc pc);
  Pc builtin_solutions(Pc pc);
  Pc refresh_clock(Pc pc);
  Pc probe(Pc pc);
  Pc mark(Pc pc);
  Pc fail(Pc pc);
  Pc raise(Pc pc);
  static Pc jump(Pc pc) { return pc + pc->operand; }
  Pc count_facts(Pc pc);
  Pc keep(Pc pc);
  Pc gather(Pc pc);

  Choice& push_choice(Choice::Kind kind, Pc pc);
  void go_back_to(const Choice& choice);
  Pc solve(const Term& functor, std::uint32_t arity, std::uint8_t flags, Pc pc);
  Pc retry_beliefs();
  Pc retry_builtin(Pc pc);
  Pc pass_barrier_in_doubt();
  Pc use_row(const BeliefTable& table, Row row, std::uint32_t args, std::uint8_t flags, Pc pc,
             bool is_last);
  Pc use_open_fact(const Term& fact, std::uint32_t args, std::uint8_t flags, Pc pc);
  Pc match_fact_annotations(const Term& present, std::uint32_t args, std::uint8_t flags, Pc pc);
  Pc enter_rule(const Rule& rule, std::uint32_t args, std::uint8_t flags, Pc pc);
  bool takes_qualified(const Code& code, std::uint32_t args) const;
  bool run_in_formula(const Builtin& builtin, Call& call);
  Pc call_builtin(Pc pc, Term state);
  Pc after_builtin(Pc pc, bool succeeded);
  std::uint32_t spread(const Term& term);

  // machine_plans.hpp
  Pc chosen(Pc pc);
  Pc step(Pc pc);
  Pc finish(Pc pc);
  Pc enter(Pc pc);
  Pc fork(Pc pc);
  Pc join(Pc pc);
  Pc run_term(Pc pc);
  Pc wait(Pc pc);
  Pc watch(Pc pc);
  Pc awake(Pc pc);
  Pc sleep(Pc pc);
  Pc annotations(Pc pc);
  Pc unpack(Pc pc);
  Pc achieve(Pc pc);
  Pc recur(Pc pc);
  Pc test(Pc pc);
  Pc spawn(Pc pc);
  Pc revise(Pc pc);
  Pc act(Pc pc);
  Pc undo(Pc pc);
  Pc parallel(Pc pc);

  Pc begin_turn(Pc pc);
  bool is_halted() { return is_watched_ && mind_.watcher->halts_step(mind_, self_); }
  Pc first_plan();
  Pc try_plans();
  Pc reject_plan();
  bool prepare_selection();
  const Plan* skip_ruled_out(const PlanSet& plans, const Plan* plan);
  bool is_context_unsure();
  Pc commit_to_plan();
  Pc post_goal(TriggerKind kind, std::uint32_t goal, Pc pc);
  Pc post();
  void replace_caller();
  std::uint32_t literal_on_stack(Pc pc);

  Mind& mind_;
  Agent& agent_;
  Intention& self_;
  Reclaimer reclaimer_;
  std::uint32_t base_ = 0;
  std::uint32_t continuation_ = 0;
  std::uint32_t unpacked_arity_ = 0;
  Outcome outcome_ = Outcome::Satisfied;
  // Whether a wait or a meta-event plan could notice an event.
  bool observed_ = false;
  bool deliberates_ = false;
  bool is_watched_ = false;
  // Whether the start and the end of a plan need the cycle's bookkeeping, for any reason.
  bool attended_ = false;
  // Whether a tail call may free its caller's frame before the new goal has a plan.
  bool early_tail_calls_;
  // Whether there is more to choosing a plan than trying those in the library.
  bool chooses_slowly_ = false;
  // Whether a belief's event that has no plan now can be left out.
  bool changes_beliefs_quietly_;
};

}  // namespace tenet
