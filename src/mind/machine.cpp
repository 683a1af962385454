#include "mind/machine.hpp"

// The instructions are in this one translation unit, so that the quick ones can be inlined into the
// dispatch loop.
#ifdef NDEBUG
#define TENET_HOT [[gnu::always_inline]] inline
#else
#define TENET_HOT inline
#endif

#include "mind/registers_plans.hpp"

namespace tenet {

const Instruction Machine::select_instruction{.op = Op::Select};
const Instruction Machine::fail_instruction{.op = Op::Fail};
const Instruction Machine::exit_instruction{.op = Op::Exit};

Machine::Machine(Mind& mind, Intention& intention)
    : mind_(mind), agent_(mind.agent), self_(intention) {
  const PlanLibrary& plans = *agent_.plans;
  const unsigned traits = plans.traits | agent_.rule_traits;
  early_tail_calls_ = agent_.options.tail_calls && (traits & Builtin::SeesGoals) == 0 &&
                      mind.society.fate == nullptr;  // A property sees goals too.
  changes_beliefs_quietly_ =
      !agent_.options.requeue_events && (traits & (Builtin::AddsPlans | Builtin::Serves)) == 0;
  if (plans.has_meta_plans || plans.has_subplans || agent_.event_waits > 0 || agent_.deliberation ||
      agent_.filters_options || mind.society.tracing || mind.watcher != nullptr) [[unlikely]]
    note_who_attends();
  if (!self_.frames.empty()) base_ = frame().base;
}

inline void Machine::note_who_attends() {
  const PlanLibrary& plans = *agent_.plans;
  deliberates_ = static_cast<bool>(agent_.deliberation);
  observed_ = plans.has_meta_plans || agent_.event_waits > 0;
  is_watched_ = mind_.watcher != nullptr;
  const bool sees_frames =
      plans.has_meta_plans || deliberates_ || is_watched_ || mind_.society.tracing;
  attended_ = sees_frames || (observed_ && agent_.extras->goal_waits > 0);
  chooses_slowly_ = attended_ || plans.has_subplans || agent_.filters_options;
  early_tail_calls_ = early_tail_calls_ && !sees_frames && !plans.has_subplans;
  changes_beliefs_quietly_ = changes_beliefs_quietly_ && !chooses_slowly_ && !observed_;
}

Outcome Machine::select() { return dispatch(first_plan()); }

Outcome Machine::select_next() { return dispatch(reject_plan()); }

Outcome Machine::take_turn() { return dispatch(begin_turn(frame().resume)); }

Outcome Machine::run_from(Pc pc) { return dispatch(pc); }

Outcome Machine::resume() {
  base_ = self_.base;
  continuation_ = self_.continuation;
  return dispatch(self_.pc);
}

Outcome Machine::first_solution() {
  static const std::array<Instruction, 2> program{{{.op = Op::QueryTerm}, {.op = Op::Exit}}};
  return dispatch(program.data());
}

Outcome Machine::first_solution(const Rule& condition) {
  self_.continuations.push({&exit_instruction, 0, 0});
  continuation_ = 1;
  return dispatch(condition.instructions.data());
}

Outcome Machine::next_solution() { return dispatch(failed()); }

Pc Machine::preempt(Pc pc) {
  self_.pc = pc;
  self_.base = base_;
  self_.continuation = continuation_;
  return leave(Outcome::Preempted);
}

inline Pc Machine::make_room(Pc pc) {
  cells().make_room(2);
  if (pc->op == Op::Achieve) self_.frames.make_room(1);
  if (pc->op == Op::Open) self_.solutions.make_room(1);
  if (pc->op == Op::Query || pc->op == Op::Either || pc->op == Op::Try || pc->op == Op::Enter)
    self_.choices.make_room(1);
  return pc;
}

// Each instruction ends in its own indirect jump, which predicts far better than one shared switch.
Outcome Machine::dispatch(Pc pc) {
  static const std::array targets{
#define TENET_OP(name, method) &&run_##name,
#include "compile/opcodes.def"
#undef TENET_OP
      &&run_Exit};

  Registers registers(*this);
  goto* targets[static_cast<std::size_t>(pc->op)];
#define TENET_OP(name, method)                              \
  run_##name : pc = registers.slowly<&Machine::method>(pc); \
  goto* targets[static_cast<std::size_t>(pc->op)];
#define TENET_QUICK(name, ...)                 \
  run_##name : pc = registers.__VA_ARGS__(pc); \
  goto* targets[static_cast<std::size_t>(pc->op)];
#include "compile/opcodes.def"
#undef TENET_OP
run_Exit:
  registers.store();
  reclaimer_.free_the_dead();
  return std::exchange(outcome_, Outcome::Satisfied);
}

}  // namespace tenet
