// The usual cases of searching and backtracking. Only machine.cpp includes this.
#pragma once

#include "mind/registers_terms.hpp"

namespace tenet {

// There must be room.
TENET_HOT Choice& Machine::Registers::push_choice(Choice::Kind kind, Pc pc) {
  Choice* const place = self_.choices.end();
  self_.choices.set_end(place + 1);
  return *new (place) Choice(kind, pc, index_of(slots_), mark(), machine_.continuation_,
                             self_.continuations.size());
}

TENET_HOT void Machine::Registers::drop_choices(Choice* first) {
  for (const Choice* choice = first; choice != self_.choices.end(); ++choice) {
    give_up(choice->state);
    give_up(choice->lookahead);
  }
  self_.choices.set_end(first);
}

TENET_HOT void Machine::Registers::go_back_to(const Choice& choice) {
  undo(choice.mark.trail);
  truncate(cells() + choice.mark.cells);
  self_.continuations.truncate(choice.continuations);
  slots_ = cells() + choice.base;
  machine_.continuation_ = choice.continuation;
}

TENET_HOT Choice* Machine::Registers::latest_barrier() const {
  Choice* choice = &self_.choices.back();
  while (choice->kind != Choice::Kind::Barrier) --choice;
  return choice;
}

TENET_HOT Pc Machine::Registers::fail(Pc pc) {
  if (self_.choices.empty()) return reject_plan();
  Choice& choice = self_.choices.back();
  if (choice.kind == Choice::Kind::Floor) return reject_plan();
  if (fuel() <= 0 || machine_.deliberates_) [[unlikely]]
    return slowly<&Machine::fail>(pc);
  --fuel();
  go_back_to(choice);
  if (choice.kind == Choice::Kind::Beliefs) return retry_beliefs(choice);
  if (choice.kind == Choice::Kind::Builtin) return retry_builtin(choice);
  self_.choices.forget(1);
  return choice.pc;
}

TENET_HOT Pc Machine::Registers::retry_builtin(Choice& choice) {
  const Pc pc = choice.pc;
  Term* const args = top_ - pc->operand;
  if ((!pc->has(Instruction::Counting) && !pc->has(Instruction::Walking)) ||
      !deref(args[0]).is_variable() || trail().is_full())
    return slowly<&Machine::retry_builtin>(pc);
  Term& state = choice.state;
  bool has_more = false;
  if (pc->has(Instruction::Counting) && is_in_counting_range(args[2].number())) {
    const double value = state.number();
    bind(deref(args[0]), Term::number(value));
    has_more = value + 1 <= args[2].number();
    new (&state) Term(Term::number(value + 1));
  } else if (pc->has(Instruction::Walking) && args[1].is_cons() && !state.head().is_open() &&
             !state.head().is_qualified()) {
    bind(deref(args[0]), Term::copy_in_line(state.head()));
    has_more = state.tail().is_cons();
    const Term& tail = state.tail();
    give_up(state);  // The list is still among the arguments.
    new (&state) Term(has_more ? Term::copy_in_line(tail) : Term());
  } else {
    return slowly<&Machine::retry_builtin>(pc);
  }
  if (!has_more) {
    self_.choices.forget(1);
    truncate(args);
  }
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::either(Pc pc) {
  if (self_.choices.is_full()) [[unlikely]]
    return make_room(pc);
  push_choice(Choice::Kind::Branch, jump(pc));
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::attempt(Pc pc) {
  if (self_.choices.is_full()) [[unlikely]]
    return make_room(pc);
  Choice& barrier = push_choice(Choice::Kind::Barrier, jump(pc));
  barrier.flags = pc->flags;
  barrier.unknowns = machine_.agent_.unknowns;
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::commit(Pc pc) {
  Choice* const barrier = latest_barrier();
  const Bindings::Mark since = barrier->mark;
  self_.continuations.truncate(barrier->continuations);
  drop_choices(barrier);
  if (top_ <= cells() + since.cells) return jump(pc);
  if (!self_.bindings.prune_trail(since)) {
    return slowly([=](Machine& machine) {
      machine.bindings().settle(since);
      return jump(pc);
    });
  }
  truncate(cells() + since.cells);
  return jump(pc);
}

TENET_HOT Pc Machine::Registers::refute(Pc pc) {
  Choice* const barrier = latest_barrier();
  machine_.agent_.unknowns = barrier->unknowns;
  drop_choices(barrier + (pc->has(Instruction::Keep) ? 1 : 0));
  return failed();
}

TENET_HOT Pc Machine::Registers::hold(Pc pc) {
  Choice* const barrier = latest_barrier();
  drop_choices(barrier + 1);
  barrier->kind = Choice::Kind::Floor;
  self_.continuations.truncate(barrier->continuations);
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::enter(Pc pc) {
  for (const Choice* choice = &self_.choices.back(); choice->kind != Choice::Kind::Barrier;
       --choice)
    if (choice->kind == Choice::Kind::Beliefs) return slowly<&Machine::enter>(pc);
  if (self_.choices.is_full()) [[unlikely]]
    return make_room(pc);
  push_choice(Choice::Kind::Floor, pc);
  return pc + 1;
}

// A floor owns no terms.
TENET_HOT Pc Machine::Registers::next(Pc /*pc*/) {
  self_.choices.forget(1);
  return failed();
}

TENET_HOT Pc Machine::Registers::repeat(Pc pc) {
  go_back_to(self_.choices.back());
  self_.choices.forget(1);
  return jump(pc);
}

TENET_HOT bool Machine::Registers::can_enter(const Rule& rule, const Term* args,
                                             std::uint8_t flags) const {
  return (flags & (Instruction::Annotated | Instruction::Qualified)) == 0 && fuel() > 0 &&
         has_room_up_to(args, rule.slots) &&
         ((flags & Instruction::Last) != 0 || !self_.continuations.is_full());
}

TENET_HOT Pc Machine::Registers::enter_rule(const Rule& rule, Term* args, std::uint8_t flags,
                                            Pc pc) {
  --fuel();
  if ((flags & Instruction::Last) == 0) {
    self_.continuations.push_within_capacity({pc + 1, index_of(slots_), machine_.continuation_});
    machine_.continuation_ = self_.continuations.size();
  }
  slots_ = args;
  extend(args + rule.slots);
  return rule.instructions.data();
}

TENET_HOT Pc Machine::Registers::query(Pc pc) {
  if (machine_.agent_.noting_reads || machine_.deliberates_) [[unlikely]]
    return slowly<&Machine::query>(pc);
  const BeliefTable* table = machine_.agent_.beliefs.find(pc->constant);
  if (table == nullptr) return failed();
  Term* const first = top_ - pc->operand;
  if (const Rule* rule = table->sole_rule_for(first);
      rule != nullptr && !pc->has(Instruction::Live) && can_enter(*rule, first, pc->flags))
    return enter_rule(*rule, first, pc->flags, pc);
  const std::span<const Term> args(first, top_);
  BeliefTable::Scan scan = table->try_to_scan(args);
  if (scan.links == nullptr || pc->has(Instruction::Live)) [[unlikely]]
    return slowly<&Machine::query>(pc);
  if (scan.done()) return failed();

  const Row row = table->take(scan, args);
  if (!scan.done()) {
    if (self_.choices.is_full()) [[unlikely]]
      return make_room(pc);
    Choice& choice = push_choice(Choice::Kind::Beliefs, pc);
    choice.flags = pc->flags;
    new (&choice.state) Term(Term::copy_in_line(pc->constant));
    choice.cursor = table->pause(scan, row);
  }
  return use_row(*table, row, pc->flags, pc, scan.done());
}

TENET_HOT Pc Machine::Registers::retry_beliefs(Choice& choice) {
  const BeliefTable& table = *machine_.agent_.beliefs.find(choice.state);
  BeliefTable::Scan scan = table.try_to_resume(choice.cursor);
  if (scan.links == nullptr || (choice.flags & Instruction::Live) != 0 || choice.lookahead_taken)
      [[unlikely]]
    return slowly([](Machine& machine) { return machine.retry_beliefs(); });
  const std::span<const Term> args(top_ - table.arity(), top_);
  const Row row = table.take(scan, args);
  if (scan.done()) {
    give_up(choice.state);
    self_.choices.forget(1);
  } else {
    choice.cursor = table.pause(scan, row);
  }
  return use_row(table, row, choice.flags, choice.pc, scan.done());
}

TENET_HOT Pc Machine::Registers::use_row(const BeliefTable& table, Row row, std::uint8_t flags,
                                         Pc pc, bool is_last) {
  const BeliefTable::Entry& entry = table.entry(row);
  Term* const args = top_ - table.arity();
  // What has been unified by then is the same the second time.
  const auto start_again = [&table, row, flags, pc, is_last](Machine& machine) {
    return machine.use_row(table, row, machine.cells().size() - table.arity(), flags, pc, is_last);
  };

  if (entry.rule != nullptr)
    return can_enter(*entry.rule, args, flags) ? enter_rule(*entry.rule, args, flags, pc)
                                               : slowly(start_again);
  if (entry.is_open) [[unlikely]]
    return slowly(start_again);
  const Term* value = table.arguments(row).data();
  for (const Term* wanted = args; wanted != top_; ++wanted, ++value)
    if (!unify_closed(*wanted, *value)) return slowly(start_again);
  if ((flags & Instruction::Annotated) != 0) {
    const Term* wanted = sole_source(args[-1]);
    const Term* present = sole_source(entry.annotations);
    return wanted != nullptr && present != nullptr && unify_closed(*wanted, *present)
               ? pc + 1
               : slowly(start_again);
  }
  if (is_last) truncate(args);
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::proceed(Pc /*pc*/) {
  const std::uint32_t index = machine_.continuation_;
  Continuation* const to = self_.continuations.begin() + index - 1;
  const bool is_needed = to + 1 != self_.continuations.end() ||
                         (!self_.choices.empty() && self_.choices.back().continuations >= index);
  if (!is_needed) self_.continuations.set_end(to);
  slots_ = cells() + to->base;
  machine_.continuation_ = to->outer;
  return to->pc;
}

// A collection starts with a marker that no program can make; a count is just its number.
TENET_HOT Pc Machine::Registers::open(Pc pc) {
  if (self_.solutions.is_full()) [[unlikely]]
    return make_room(pc);
  self_.solutions.push_within_capacity(pc->has(Instruction::Counting) ? Term::number(0) : Term());
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::keep(Pc pc) {
  if (top_[-1].is_open() || self_.solutions.is_full()) return slowly<&Machine::keep>(pc);
  self_.solutions.push_within_capacity(Term::taken_from(*--top_));
  return pc + 1;
}

TENET_HOT Pc Machine::Registers::tally(Pc /*pc*/) {
  Term& count = self_.solutions.back();
  new (&count) Term(Term::number(count.number() + 1));
  return failed();
}

}  // namespace tenet
