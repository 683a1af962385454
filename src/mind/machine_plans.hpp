// Instructions that choose plans and run their steps. Only machine.cpp includes this.
#pragma once

#include "mind/machine_queries.hpp"

namespace tenet {

// The first step of a turn is never cut short.
TENET_HOT Pc Machine::begin_turn(Pc pc) {
  while (pc->op == Op::Jump) pc = jump(pc);
  if (pc->op != Op::Step) return pc;
  frame().step = pc;
  if (is_halted()) [[unlikely]]
    return leave(Outcome::Yielded, pc);
  return pc + 1;
}

inline Pc Machine::step(Pc pc) {
  frame().step = pc;
  return mind_.attention || --mind_.fuel < 0 || is_halted() ? leave(Outcome::Yielded, pc) : pc + 1;
}

TENET_HOT Pc Machine::first_plan() {
  if (!chooses_slowly_ && !frame().has(Frame::Qualified)) [[likely]]
    return &select_instruction;
  self_.next_plan = 0;
  return prepare_selection() ? try_plans() : leave(Outcome::Desired);
}

// False if the goal is a desire, which chooses its own plans.
inline bool Machine::prepare_selection() {
  if (deliberates_ && Deliberator(mind_).is_desire(self_)) return false;
  self_.unknowns = agent_.unknowns;
  if (mind_.traces_plan(self_, self_.frames.size() - 1))
    agent_.extra().selection = {.unknowns = agent_.unknowns};
  if (agent_.plans->has_subplans)
    frame().enclosing = Mind::scope_of(self_, self_.frames.size() - 1);
  return true;
}

inline Pc Machine::try_plans() {
  Frame& pending = frame();
  const Plan* plan = pending.enclosing != no_frame ? Mind::next_subplan(self_) : nullptr;
  if (plan == nullptr) [[likely]] {
    const PlanSet& plans = agent_.plans->plans_for(pending.kind, self_.functor(pending));
    plan = plans.next(self_.next_plan, cells().begin() + pending.goal);
    if (pending.has(Frame::Qualified) || deliberates_) [[unlikely]]
      plan = skip_ruled_out(plans, plan);
  }
  if (agent_.filters_options && (plan == nullptr || plan->is_builtin)) [[unlikely]] {
    if (mind_.restore_option(self_)) return commit_to_plan();
  }
  if (plan == nullptr) return leave(Outcome::NoPlan);

  pending.plan = plan;
  base_ = pending.base = plan->functor ? pending.goal : cells().size();
  bindings().extend(base_ + plan->slots);
  if (plan->is_subplan) Mind::inherit_bindings(self_);
  return plan->instructions.data();
}

inline const Plan* Machine::skip_ruled_out(const PlanSet& plans, const Plan* plan) {
  const bool is_pursuit = self_.purpose == Purpose::Pursuit && self_.frames.size() == 1;
  while (plan != nullptr &&
         ((frame().has(Frame::Qualified) && takes_qualified(*plan, frame().goal)) ||
          (is_pursuit && Deliberator(mind_).has_tried(self_, *plan))))
    plan = plans.next(self_.next_plan, cells().begin() + frame().goal);
  return plan;
}

inline Pc Machine::reject_plan() {
  const Frame& pending = frame();
  bindings().restore({pending.goal + self_.functor(pending).arity(), pending.start.trail});
  continuation_ = 0;
  self_.leave_rules();
  return attended_ && is_context_unsure() ? leave(Outcome::Unsure) : try_plans();
}

inline bool Machine::is_context_unsure() {
  if (mind_.traces_plan(self_, self_.frames.size() - 1)) mind_.note_rejected_plan(self_);
  const Awaited* awaited =
      deliberates_ ? Deliberator(mind_).awaited_since(self_.unknowns) : nullptr;
  return awaited != nullptr && !awaited->failure;
}

inline Pc Machine::chosen(Pc /*pc*/) {
  if (agent_.filters_options && !frame().plan->is_builtin) [[unlikely]] {
    const Mind::Onward onward = mind_.consider_option(self_);
    if (onward == Mind::Onward::NextPlan) self_.cut(frame().choices);
    if (onward != Mind::Onward::Commit) return failed();
  }
  return commit_to_plan();
}

inline Pc Machine::commit_to_plan() {
  const Plan& plan = *frame().plan;
  const std::uint32_t slots_end = frame().base + plan.slots;
  if (cells().size() > slots_end || self_.choices.size() > frame().choices) {
    self_.cut(frame().choices);
    bindings().settle({slots_end, frame().start.trail});
  }
  // As in Jason, a tail call is reported as executing before its caller is as achieved.
  if (!plan.is_plain || plan.atomic || attended_) {
    frame().chosen = bindings().mark();
    mind_.begin_frame(self_, frame());
  }
  if (frame().has(Frame::Tail)) [[unlikely]]
    replace_caller();
  base_ = frame().base;
  const Pc body = &plan.instructions[plan.body];
  const Pc first = frame().begin(body, bindings().mark());
  const bool yields = mind_.attention || --mind_.fuel < 0 || (first != body && is_halted());
  return yields ? leave(Outcome::Chosen, body) : first;
}

// The tail call that waited for its plan, so that the old goal could be seen until then.
inline void Machine::replace_caller() {
  const std::uint32_t depth = self_.frames.size() - 2;
  const Frame old = self_.frames[depth];
  if (observed_) mind_.announce_end(self_, depth, "achieved");
  Frame moved = frame();
  const Bindings::Settled settled = bindings().settle(old.start, moved.origin.cells);
  const std::uint32_t distance = moved.origin.cells - settled.kept;
  moved.goal -= distance;
  moved.base -= distance;
  moved.origin = old.origin;
  moved.start = {settled.floor, bindings().trail.size()};
  moved.flags = (moved.flags & ~Frame::Tail) | (old.flags & Frame::Timed);
  self_.frames.drop();
  frame() = moved;
  if (old.has(Frame::Atomic) && --self_.atomic_frames == 0) mind_.attention = true;
}

inline Pc Machine::finish(Pc /*pc*/) {
  if (frame().has(Frame::Conditional)) {
    frame().step = nullptr;
    mind_.block(self_, Wait::Kind::GoalCondition);
    return leave(Outcome::Blocked);
  }
  const std::uint32_t top = self_.frames.size() - 1;
  mind_.announce_end(self_, top, "achieved");
  // A handler takes the failed frames with it.
  const std::uint32_t depth = frame().has(Frame::Handler) ? frame().handles : top;
  if (depth <= self_.inherited_frames) return leave(Outcome::Finished);
  if (mind_.society.tracing) mind_.trace_end(self_, depth, PlanEnd::Finished);
  Mind::discard_undos(self_, depth);
  bindings().settle(self_.frames[depth].origin);
  mind_.unwind(self_, depth);
  base_ = frame().base;
  return frame().resume;
}

inline Pc Machine::annotations(Pc pc) {
  Term& list = cells().back();
  if (list.is_open() || sole_source(list) == nullptr)
    list = with_default_source(annotation_set(bindings().instantiate(list, mind_)));
  return pc + 1;
}

inline Pc Machine::unpack(Pc pc) {
  const Term literal = bindings().instantiate(cells().pop(), mind_);
  const Pc user = pc + 1;
  const bool is_usable =
      literal.is_literal() || (user->op == Op::Revise && literal.has(words.rule));
  if (literal.is_variable() || literal.is(Role::Decorated))
    throw StepError("body_var_without_value", "the variable in this step has no value");
  if (!is_usable && user->op == Op::Test) return failed();
  if (!is_usable) {
    throw StepError(is_code(literal) ? "body_var_with_op" : "body_var_not_literal",
                    to_text(literal, {.abbreviate_after = 100}) + " is not a literal");
  }
  cells().push(literal.functor());
  cells().push(with_default_source(literal.annotations()));
  spread(literal);
  unpacked_arity_ = literal.arity();
  return user;
}

// The cell of the first argument.
TENET_HOT std::uint32_t Machine::literal_on_stack(Pc pc) {
  const std::uint32_t arity = pc->operand >= 0 ? pc->operand : unpacked_arity_;
  instantiate_in_place(cells().top(arity));
  return cells().size() - arity;
}

inline Pc Machine::achieve(Pc pc) {
  return post_goal(TriggerKind::Achieve, literal_on_stack(pc), pc);
}

inline Pc Machine::recur(Pc pc) {
  cells().push(pc->constant);
  cells().push(words.from_self);
  const std::span<Term> literal = cells().top(pc->operand + 2);
  std::ranges::rotate(literal, literal.end() - 2);
  return achieve(pc);
}

inline Pc Machine::test(Pc pc) {
  const std::uint32_t goal = literal_on_stack(pc);
  if (!mind_.has_plans(self_, TriggerKind::Test, cells()[goal - 2])) return failed();
  return post_goal(TriggerKind::Test, goal, pc);
}

TENET_HOT Pc Machine::post_goal(TriggerKind kind, std::uint32_t goal, Pc pc) {
  Frame& caller = frame();
  std::uint8_t flags = Frame::Pending | (pc->has(Instruction::Qualified) ? Frame::Qualified : 0);
  const bool is_timed = pc->has(Instruction::Annotated) && has_deadline(cells()[goal - 1]);

  if (pc->has(Instruction::Last) && self_.functor(caller).identical(cells()[goal - 2]) &&
      caller.is_goal() && !is_timed) {
    if (early_tail_calls_ && !caller.has(Frame::Atomic | Frame::Conditional)) [[likely]] {
      const Bindings::Settled settled = bindings().settle(caller.start, goal - 2);
      caller.goal = settled.kept + 2;
      caller.chosen = caller.start = {settled.floor, bindings().trail.size()};
      caller.kind = kind;
      self_.poster = caller.plan;
      caller.flags = flags | (caller.flags & Frame::Timed);
      return post();
    }

    if (agent_.options.tail_calls && !caller.has(Frame::Conditional) &&
        caller.plan->subplans.empty() && !self_.has_undos_for_top())
      flags |= Frame::Tail;
  }
  caller.resume = pc + 1;
  self_.push_frame(kind, goal, flags);
  if (is_timed) [[unlikely]]
    mind_.start_deadline(self_);
  return post();
}

TENET_HOT Pc Machine::post() {
  if (observed_) [[unlikely]]
    mind_.publish_event(self_);
  return mind_.attention ? leave(Outcome::Posted) : first_plan();
}

inline Pc Machine::spawn(Pc pc) {
  const std::uint32_t goal = literal_on_stack(pc);
  Event event{.kind = TriggerKind::Achieve, .poster = frame().plan, .step = frame().step};
  Term annotations = std::move(cells()[goal - 1]);
  if (!annotations.is_open()) event.annotations = std::exchange(annotations, Term::nil());
  event.literal = bindings().detach(
      Term::structure(cells()[goal - 2], cells().from(goal), std::move(annotations)));
  cells().truncate(goal - 2);
  mind_.post(std::move(event));
  return pc + 1;
}

inline Pc Machine::revise(Pc pc) {
  const auto kind = static_cast<StepKind>(pc->left);
  const std::uint32_t event = mind_.revise(self_, kind, literal_on_stack(pc));
  if (event == 0) return pc + 1;
  const TriggerKind trigger =
      kind == StepKind::Remove ? TriggerKind::BeliefRemoved : TriggerKind::BeliefAdded;
  const Term& functor = cells()[event - 2];
  if (!mind_.attention && !observed_ &&
      (chooses_slowly_ ? !mind_.has_plans(self_, trigger, functor)
                       : agent_.plans->plans_for(trigger, functor).empty())) {
    cells().truncate(event - 2);
    return pc + 1;
  }
  frame().resume = pc + 1;
  self_.push_frame(trigger, event,
                   Frame::Pending | (pc->has(Instruction::Qualified) ? Frame::Qualified : 0));
  return post();
}

inline Pc Machine::act(Pc pc) {
  mind_.request_action(self_, bindings().instantiate(cells().pop(), mind_));
  return leave(Outcome::Blocked, pc + 1);
}

inline Pc Machine::undo(Pc pc) {
  mind_.register_undo(self_, pc + 1, cells().pop());
  attended_ = deliberates_ = chooses_slowly_ = true;
  early_tail_calls_ = changes_beliefs_quietly_ = false;
  return jump(pc);
}

inline Pc Machine::parallel(Pc pc) {
  const Term solutions = cells().pop();
  mind_.start_branches(self_, pc + 1, bindings().instantiate(cells().pop(), mind_), solutions);
  return leave(Outcome::Blocked, jump(pc));
}

inline Pc Machine::run_term(Pc pc) {
  Term step = bindings().deref(cells().pop());
  if (step.is(Role::Decorated)) step = bindings().instantiate(step, mind_);
  if (step.is_variable() || step.is(Role::Decorated))
    throw StepError("body_var_without_value", "the variable in this step has no value");
  if (step.identical(words.empty_body) || step.identical(words.true_atom)) return pc + 1;
  if (step.identical(words.false_atom)) return failed();
  if (step.is_literal()) {
    cells().push(std::move(step));
    return act(pc);
  }
  if (!step.has_functor() || step.is_deferred() ||
      (is_code(step) && !step.is(Role::Step) && !step.is(Role::Body)))
    throw StepError("body_var_not_literal",
                    to_text(step, {.abbreviate_after = 100}) + " is not a step");

  // A body's last link is run as its step alone, so that the empty rest costs no turn.
  if (step.has(words.body) && bindings().deref(step[1]).identical(words.empty_body)) {
    cells().push(step[0]);
    return pc;
  }
  const Plan& plan = mind_.society.compiler->plan_for(step.functor());
  frame().resume = pc + 1;
  cells().push(step.functor());
  cells().push(Term::nil());
  Frame& inner = self_.push_frame(TriggerKind::Achieve, spread(step), Frame::Inline);
  inner.plan = &plan;
  base_ = inner.base = inner.goal;
  bindings().extend(base_ + plan.slots);
  inner.chosen = bindings().mark();
  return begin_turn(plan.instructions.data());
}

// As in Jason, a loop has the next fact in hand before its body runs.
inline Pc Machine::enter(Pc pc) {
  for (Choice* choice = &self_.choices.back();
       choice->kind != Choice::Kind::Barrier && !choice->lookahead_taken; --choice) {
    if (choice->kind != Choice::Kind::Beliefs) continue;
    choice->lookahead_taken = true;
    const BeliefTable& table = *mind_.find_table(choice->state);
    const Row row = table.adjacent(choice->cursor);
    if (row != no_row && table.entry(row).rule == nullptr)
      choice->lookahead = table.bare_literal(row);
  }
  push_choice(Choice::Kind::Floor, pc);
  return pc + 1;
}

inline Pc Machine::fork(Pc pc) {
  const bool needs_all = !cells().pop().identical(words.or_atom);
  mind_.fork(self_, needs_all, {pc + 1, static_cast<std::size_t>(pc->operand)});
  return leave(Outcome::Gone);
}

inline Pc Machine::join(Pc pc) { return mind_.join(self_) ? jump(pc) : leave(Outcome::Gone); }

inline Pc Machine::wait(Pc pc) {
  instantiate_in_place(cells().top(3));
  const Term subject = cells().pop();
  Term elapsed = cells().pop();
  const Term timeout = cells().pop();
  frame().resume = jump(pc);
  if (mind_.begin_wait(self_, subject, timeout, std::move(elapsed))) return leave(Outcome::Blocked);
  self_.wait.check = pc + 1;
  return pc + 1;
}

inline Pc Machine::watch(Pc pc) {
  agent_.noting_reads = true;
  agent_.extra().reads.clear();
  return pc + 1;
}

inline Pc Machine::awake(Pc pc) {
  agent_.noting_reads = false;
  if (self_.wait.serial != 0) return leave(Outcome::Satisfied);
  if (const Term elapsed = std::move(self_.wait.result))
    bindings().try_unify(elapsed, Term::number(0), mind_);
  self_.wait = {};  // Or the next wait would have this one's timeout.
  return jump(pc);
}

inline Pc Machine::sleep(Pc /*pc*/) {
  agent_.noting_reads = false;
  return leave(Outcome::Unsatisfied);
}

}  // namespace tenet
