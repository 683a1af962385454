// The usual cases of posting a goal, choosing its plan and returning. Only machine.cpp includes
// this.
#pragma once

#include "mind/registers_queries.hpp"

namespace tenet {

TENET_HOT Pc Machine::Registers::step(Pc pc) {
  if (machine_.is_watched_) [[unlikely]]
    return slowly<&Machine::step>(pc);
  frame().step = pc;
  if (machine_.mind_.attention || --fuel() < 0) [[unlikely]] {
    frame().resume = pc;
    return leave(Outcome::Yielded);
  }
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::functor(Pc pc) {
  if (!has_room_up_to(top_, 2)) [[unlikely]]
    return make_room(pc);
  new (top_) Term(Term::copy_in_line(pc->constant));
  new (top_ + 1) Term(Term::immediate(words.from_self));
  top_ += 2;
  return pc + 1;
}

// A counter or a state that nothing watches.
TENET_HOT Pc Machine::Registers::replace(Pc pc) {
  Agent& agent = machine_.agent_;
  Term* const args = top_ - pc->operand;
  if (!machine_.changes_beliefs_quietly_ || machine_.mind_.attention ||
      (agent.extras && !agent.extras->watches.empty()) || agent.plans->reacts_to(args[-2]))
    return slowly<&Machine::revise>(pc);
  for (const Term* argument = args; argument != top_; ++argument)
    if (argument->is_open()) [[unlikely]]
      return slowly<&Machine::revise>(pc);
  BeliefTable* table = agent.beliefs.find_own(args[-2]);
  if (table == nullptr || !table->has_sole_fact(args[-1])) return slowly<&Machine::revise>(pc);

  Term* stored = table->renew_sole_fact({args, top_});
  for (Term* argument = args; argument != top_; ++argument, ++stored) {
    give_up(*stored);
    new (stored) Term(Term::taken_from(*argument));
  }
  give_up(args[-2]);
  top_ = args - 2;
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::achieve(Pc pc) {
  Term* const args = top_ - pc->operand;
  if (machine_.chooses_slowly_ || pc->has(Instruction::Annotated) ||
      pc->has(Instruction::Qualified) ||
      (pc->has(Instruction::Last) && cells()[frame().goal - 2].identical(args[-2]))) [[unlikely]]
    return slowly<&Machine::achieve>(pc);
  for (const Term* argument = args; argument != top_; ++argument)
    if (!argument->is_variable() && argument->is_open()) [[unlikely]]
      return slowly<&Machine::achieve>(pc);
  if (self_.frames.is_full()) [[unlikely]]
    return make_room(pc);
  frame().resume = pc + 1;
  auto* const pushed = new (self_.frames.end())
      Frame(self_.frame_for(TriggerKind::Achieve, index_of(args), Frame::Pending));
  self_.frames.set_end(pushed + 1);
  return machine_.mind_.attention ? leave(Outcome::Posted)
                                  : try_plans(*pushed, TriggerKind::Achieve, args, 0);
}

// The new arguments replace the caller's slots, if they refer to none of those.
TENET_HOT Pc Machine::Registers::recur(Pc pc) {
  Frame& caller = frame();
  Term* const args = top_ - pc->operand;
  const std::uint32_t first_freed = caller.start.cells;
  if (machine_.chooses_slowly_ || !machine_.early_tail_calls_ || caller.flags != 0 ||
      caller.goal != first_freed + 2) [[unlikely]]
    return slowly<&Machine::recur>(pc);
  for (const Term* argument = args; argument != top_; ++argument)
    if (argument->is_open() && (!argument->is_variable() || argument->index() >= first_freed))
        [[unlikely]]
      return slowly<&Machine::recur>(pc);
  if (!self_.bindings.prune_trail(caller.start)) [[unlikely]]
    return slowly<&Machine::recur>(pc);

  if (!slots_[-1].identical(words.from_self)) [[unlikely]] {
    give_up(slots_[-1]);
    new (slots_ - 1) Term(Term::immediate(words.from_self));
  }
  Term* cell = slots_;
  for (Term* argument = args; argument != top_; ++argument, ++cell) {
    give_up(*cell);
    new (cell) Term(Term::taken_from(*argument));
  }
  top_ = cell;
  for (; cell != args; ++cell) give_up(*cell);
  caller.chosen = caller.start = {first_freed, trail().size()};
  caller.flags = Frame::Pending;
  self_.poster = caller.plan;
  return machine_.mind_.attention ? leave(Outcome::Posted)
                                  : try_plans(caller, TriggerKind::Achieve, slots_, 0);
}

TENET_HOT Pc Machine::Registers::select(Pc /*pc*/) {
  return try_plans(frame(), frame().kind, cells() + frame().goal, 0);
}

TENET_HOT Pc Machine::Registers::reject_plan() {
  if (machine_.chooses_slowly_ || self_.frames.empty() || frame().flags != Frame::Pending)
    return slowly<&Machine::fail>(failed());
  Frame& pending = frame();
  Term* const args = cells() + pending.goal;
  undo(pending.start.trail);
  truncate(args + args[-2].arity());
  machine_.continuation_ = 0;
  if (!self_.continuations.empty()) self_.leave_rules();
  return try_plans(pending, pending.kind, args, self_.next_plan);
}

TENET_HOT Pc Machine::Registers::try_plans(Frame& pending, TriggerKind kind, Term* args,
                                           std::uint32_t position) {
  const PlanSet& plans = machine_.agent_.plans->plans_for(kind, args[-2]);
  const PlanSet::Candidate* found = plans.is_indexed() || (position > 0 && position >= plans.size())
                                        ? nullptr
                                        : plans.first_from(position, args);
  if (found == nullptr || !has_room_up_to(args, found->cells_needed)) [[unlikely]] {
    self_.next_plan = position;
    return slowly([](Machine& machine) { return machine.try_plans(); });
  }
  const Plan& plan = *found->plan;
  self_.next_plan = found->position + 1;
  pending.plan = &plan;
  pending.base = pending.goal;
  slots_ = args;
  extend(args + found->cells_needed);
  return plan.instructions.data();
}

TENET_HOT Pc Machine::Registers::chosen(Pc pc) {
  Frame& pending = frame();
  if (machine_.chooses_slowly_ || pending.has(Frame::Tail) || pc->has(Instruction::Watched))
      [[unlikely]]
    return slowly<&Machine::chosen>(pc);
  Term* const slots_end = slots_ + pc->operand;
  Choice* const first_choice = self_.choices.begin() + pending.choices;
  if (top_ != slots_end || first_choice != self_.choices.end()) {
    // An intention that is about to end has no use for tidy cells.
    const bool is_ending = pc[1].op == Op::Return && &pending == self_.frames.begin();
    if (!is_ending && !self_.bindings.prune_trail({index_of(slots_end), pending.start.trail}))
      return slowly<&Machine::chosen>(pc);
    drop_choices(first_choice);
    self_.continuations.truncate(pending.choices == 0 ? 0 : first_choice[-1].continuations);
    if (!is_ending) truncate(slots_end);
  }
  if (pc->has(Instruction::Atomic)) [[unlikely]]
    self_.enter_atomic_frame();
  const Pc first = pending.begin(pc + 1, mark());
  if (machine_.mind_.attention || --fuel() < 0) [[unlikely]] {
    pending.resume = pc + 1;
    return leave(Outcome::Chosen);
  }
  return first;
}

TENET_HOT Pc Machine::Registers::finish(Pc pc) {
  const Frame& finished = frame();
  constexpr unsigned needs_bookkeeping = Frame::Conditional | Frame::Handler | Frame::Timed;
  if (finished.has(needs_bookkeeping) || machine_.attended_) [[unlikely]]
    return slowly<&Machine::finish>(pc);
  if (&finished == self_.frames.begin() + self_.inherited_frames) return leave(Outcome::Finished);
  if (!self_.bindings.prune_trail(finished.origin)) [[unlikely]]
    return slowly<&Machine::finish>(pc);
  truncate(cells() + finished.origin.cells);
  if (finished.has(Frame::Atomic)) [[unlikely]]
    machine_.mind_.leave_atomic_frame(self_);
  self_.frames.forget(1);
  slots_ = cells() + frame().base;
  return frame().resume;
}

}  // namespace tenet
