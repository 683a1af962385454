// Instructions that search: facts, rules, builtins and backtracking. Only machine.cpp includes
// this.
#pragma once

#include "compile/probes.hpp"
#include "mind/declared/deliberator.hpp"
#include "mind/machine_terms.hpp"
#include "mind/names.hpp"
#include "term/list_from_back.hpp"
#include "term/print.hpp"
#include "term/rewrite.hpp"

namespace tenet {

TENET_HOT Choice& Machine::push_choice(Choice::Kind kind, Pc pc) {
  return *new (self_.choices.push_uninitialised(1))
      Choice(kind, pc, base_, bindings().mark(), continuation_, self_.continuations.size());
}

TENET_HOT void Machine::go_back_to(const Choice& choice) {
  bindings().restore(choice.mark);
  self_.continuations.truncate(choice.continuations);
  base_ = choice.base;
  continuation_ = choice.continuation;
}

inline Pc Machine::fail(Pc pc) {
  if (self_.choices.empty() || self_.choices.back().kind == Choice::Kind::Floor) {
    if (self_.frames.empty()) return leave(Outcome::Unsatisfied);
    return frame().has(Frame::Pending) ? reject_plan() : leave(Outcome::Failed);
  }
  if (--mind_.fuel < 0) [[unlikely]]
    return preempt(failed());
  Choice& choice = self_.choices.back();
  go_back_to(choice);
  if (choice.kind == Choice::Kind::Beliefs) return retry_beliefs();
  if (deliberates_ && choice.kind == Choice::Kind::Barrier && choice.unknowns != agent_.unknowns)
      [[unlikely]]
    return pass_barrier_in_doubt();
  return choice.kind == Choice::Kind::Builtin ? retry_builtin(pc) : self_.choices.pop().pc;
}

inline Pc Machine::retry_builtin(Pc /*pc*/) {
  Choice& choice = self_.choices.back();
  self_.choices.forget(1);  // Only a scan has a lookahead.
  return call_builtin(choice.pc, Term::taken_from(choice.state));
}

// The formula since the barrier had no solution, but is unknown rather than false.
inline Pc Machine::pass_barrier_in_doubt() {
  const Choice barrier = self_.choices.pop();
  if ((barrier.flags & Instruction::Negation) != 0) return failed();
  if ((barrier.flags & Instruction::Aggregate) != 0) agent_.unknowns = barrier.unknowns;
  if ((barrier.flags & Instruction::Asks) == 0) return barrier.pc;
  if (mind_.await_refresh(self_, barrier.unknowns, true)) return leave(Outcome::Blocked);
  return mind_.stated_failure ? leave(Outcome::Failed) : barrier.pc;
}

inline Pc Machine::raise(Pc pc) {
  const std::string message(pc->constant[0].text());
  if (pc->has(Instruction::IsStep)) throw StepError(pc->constant.name(), message);
  mind_.warn_counts_as_false(message);
  return failed();
}

inline Pc Machine::query(Pc pc) { return solve(pc->constant, pc->operand, pc->flags, pc); }

TENET_HOT Pc Machine::solve(const Term& functor, std::uint32_t arity, std::uint8_t flags, Pc pc) {
  const std::span<const Term> args = cells().top(arity);
  const BeliefTable* table = nullptr;
  if (agent_.noting_reads || deliberates_) [[unlikely]] {
    table = mind_.consult(functor, args);
  } else {
    table = agent_.beliefs.find(functor);
  }
  if (table == nullptr) return failed();
  BeliefTable::Scan scan = table->scan(args);
  if (scan.done()) return failed();

  const Row row = table->take(scan, args);
  const bool is_last =
      scan.done() && ((flags & Instruction::Live) == 0 || table->next(row) == no_row);
  if (!is_last) {
    Choice& choice = push_choice(Choice::Kind::Beliefs, pc);
    choice.flags = flags;
    choice.state = functor;
    choice.cursor = table->pause(scan, row);
  }
  return use_row(*table, row, cells().size() - arity, flags, pc, is_last);
}

inline Pc Machine::retry_beliefs() {
  Choice& choice = self_.choices.back();
  const std::uint8_t flags = choice.flags;
  const Pc pc = choice.pc;
  const bool live = (flags & Instruction::Live) != 0;
  const BeliefTable& table = *mind_.find_table(choice.state);
  const std::span<const Term> args = cells().top(table.arity());
  const std::uint32_t first_argument = cells().size() - table.arity();

  if (choice.lookahead_taken) [[unlikely]] {
    choice.lookahead_taken = false;
    const Term fact = std::move(choice.lookahead);
    if (fact && table.has_lost_next(choice.cursor))
      return use_open_fact(fact, first_argument, flags, pc);
  }
  BeliefTable::Scan scan = table.resume(choice.cursor, args, live);
  if (scan.done()) {
    self_.choices.drop();
    return failed();
  }
  const Row row = table.take(scan, args);
  const bool is_last = scan.done() && (!live || table.next(row) == no_row);
  is_last ? self_.choices.drop() : void(choice.cursor = table.pause(scan, row));
  return use_row(table, row, first_argument, flags, pc, is_last);
}

inline Pc Machine::use_row(const BeliefTable& table, Row row, std::uint32_t args,
                           std::uint8_t flags, Pc pc, bool is_last) {
  const BeliefTable::Entry& entry = table.entry(row);
  const bool annotated = (flags & Instruction::Annotated) != 0;
  if (entry.rule != nullptr) {
    const Pc body = enter_rule(*entry.rule, args, flags, pc);
    if (!annotated || body == failed()) [[likely]]
      return body;
    const Term present = entry.rule->in_frame(entry.annotations, args);
    if (bindings().unify_annotations(cells()[args - 1], present, mind_)) return body;
    outcome_ = Outcome::Satisfied;  // In case entering the rule used up the slice.
    return failed();
  }
  if (entry.is_open) [[unlikely]]
    return use_open_fact(table.literal(row), args, flags, pc);

  const Term* wanted = cells().begin() + args;
  for (const Term& value : table.arguments(row))
    if (!bindings().unify_closed(*wanted++, value, mind_)) return failed();
  if (annotated) return match_fact_annotations(entry.annotations, args, flags, pc);
  if (is_last) cells().truncate(args);
  return pc + 1;
}

inline Pc Machine::use_open_fact(const Term& fact, std::uint32_t args, std::uint8_t flags, Pc pc) {
  const Term renamed = bindings().attach(fact);
  for (std::uint32_t i = 0; i < renamed.arity(); ++i)
    if (!bindings().unify(cells()[args + i], renamed[i], mind_)) return failed();
  if ((flags & Instruction::Annotated) == 0) return pc + 1;
  return match_fact_annotations(renamed.annotations(), args, flags, pc);
}

// A query backtracks over the annotations that could match, unless it takes the rest in a tail.
inline Pc Machine::match_fact_annotations(const Term& present, std::uint32_t args,
                                          std::uint8_t flags, Pc pc) {
  const Term& wanted = cells()[args - 1];
  const bool has_choice = wanted.is_open() && present.is_cons() && present.tail().is_cons() &&
                          list_end(wanted).is_nil();
  if (!has_choice) return bindings().unify_annotations(wanted, present, mind_) ? pc + 1 : failed();
  cells().push(wanted);
  cells().push(present);
  return enter_rule(mind_.society.compiler->rule_for(names.annotation_subset), cells().size() - 2,
                    flags & Instruction::Last, pc);
}

inline bool Machine::takes_qualified(const Code& code, std::uint32_t args) const {
  for (std::uint64_t plain = code.plain_arguments; plain != 0; plain &= plain - 1)
    if (cells()[args + std::countr_zero(plain)].is_qualified()) return true;
  return false;
}

TENET_HOT Pc Machine::enter_rule(const Rule& rule, std::uint32_t args, std::uint8_t flags, Pc pc) {
  if ((flags & Instruction::Qualified) != 0 && takes_qualified(rule, args)) [[unlikely]]
    return failed();
  if ((flags & Instruction::Last) == 0) {
    self_.continuations.push({pc + 1, base_, continuation_});
    continuation_ = self_.continuations.size();
  }
  base_ = args;
  bindings().extend(args + rule.slots);
  const Pc body = rule.instructions.data();
  return --mind_.fuel < 0 ? preempt(body) : body;
}

// Pushes a term's arguments, and returns the cell of the first.
inline std::uint32_t Machine::spread(const Term& term) {
  for (const Term& argument : term.args()) cells().push(bindings().deref(argument));
  return cells().size() - term.arity();
}

inline Pc Machine::query_term(Pc pc) {
  Term formula = bindings().deref(cells().pop());
  if (formula.is(Role::Decorated)) formula = bindings().instantiate(formula, mind_);
  const std::uint8_t flags = pc->flags;
  Compiler& compiler = *mind_.society.compiler;

  if (formula.identical(words.true_atom)) return pc + 1;
  if (formula.is_literal()) {
    const bool annotated = !formula.annotations().is_nil();
    if (annotated) cells().push(bindings().deref(formula.annotations()));
    instantiate_in_place(cells().from(spread(formula)));
    return solve(formula.functor(), formula.arity(),
                 flags | Instruction::Qualified | (annotated ? Instruction::Annotated : 0), pc);
  }
  if (formula.is_variable() || formula.is(Role::Decorated)) {
    cells().push(std::move(formula));
    return enter_rule(compiler.rule_for_any_predicate(), cells().size() - 1, flags, pc);
  }
  if (formula.is(Role::Relation) || formula.is(Role::Connective) ||
      formula.is(Role::InternalAction))
    return enter_rule(compiler.rule_for(formula.functor()), spread(formula), flags, pc);
  throw StepError("wrong_arguments",
                  to_text(formula, {.abbreviate_after = 100}) + " is not a formula");
}

// The arguments move off the cells, which the builtin may make grow.
inline Pc Machine::builtin(Pc pc) {
  const Builtin& builtin = mind_.society.builtins[pc->left];
  const std::span<Term> written = cells().top(pc->operand);
  Stack<Term, 8> args;
  std::uint64_t bits = 0;
  Term* moved = args.push_uninitialised(written.size());
  for (Term& argument : written) bits |= (new (moved++) Term(Term::taken_from(argument)))->bits();
  cells().forget(written.size());
  if ((bits & Term::Open) != 0) instantiate_in_place(args.from(0));
  if (agent_.noting_reads) [[unlikely]]
    mind_.note_reads_of(builtin, args.from(0));

  const bool is_step = pc->has(Instruction::IsStep);
  const Bindings::Mark before = bindings().mark();
  Call call(mind_, self_, bindings(), mind_, builtin, args.from(0), {}, is_step);
  const bool succeeded = is_step ? builtin.run(call) : run_in_formula(builtin, call);
  if (is_step && !succeeded) bindings().restore(before);
  return after_builtin(pc, succeeded);
}

TENET_HOT Pc Machine::after_builtin(Pc pc, bool succeeded) {
  if (!succeeded) return failed();
  if (pc->has(Instruction::IsStep) && self_.is_stopped()) [[unlikely]]
    return leave(Outcome::Blocked, pc + 1);
  return pc + 1;
}

inline Pc Machine::builtin_solutions(Pc pc) {
  instantiate_in_place(cells().top(pc->operand));
  return call_builtin(pc, Term());
}

// Inside a formula an error only makes the call false.
inline bool Machine::run_in_formula(const Builtin& builtin, Call& call) {
  try {
    return builtin.run(call);
  } catch (const StepError& error) {
    if (error.is_limit()) throw;
    mind_.warn_counts_as_false(error.what());
    return false;
  }
}

// A step takes the first solution. Otherwise the arguments stay on the cells for the next.
inline Pc Machine::call_builtin(Pc pc, Term state) {
  const Builtin& builtin = mind_.society.builtins[pc->left];
  const bool is_step = pc->has(Instruction::IsStep);
  Stack<Term, 8> args;
  for (const Term& argument : cells().top(pc->operand)) args.push(argument);
  if (is_step) cells().truncate(cells().size() - pc->operand);
  if (agent_.noting_reads) [[unlikely]]
    mind_.note_reads_of(builtin, args.from(0));

  const Bindings::Mark before = bindings().mark();
  Call call(mind_, self_, bindings(), mind_, builtin, args.from(0), std::move(state), is_step);
  bool succeeded = is_step ? builtin.run(call) : run_in_formula(builtin, call);
  while (is_step && !succeeded) {
    bindings().restore(before);
    if (!call.advance()) break;
    succeeded = builtin.run(call);
  }

  if (!is_step && call.advance()) {
    Choice& choice = push_choice(Choice::Kind::Builtin, pc);
    choice.mark = before;
    choice.state = call.state();
  } else if (!is_step && cells().size() == before.cells) {
    cells().truncate(before.cells - pc->operand);
  }
  return after_builtin(pc, succeeded);
}

// The time is an input to a whole round, so by now it may be old. The step goes on in the next
// round.
inline Pc Machine::refresh_clock(Pc pc) {
  if (!mind_.society.clock.is_real) return pc + 1;
  mind_.society.awaits_outside = true;
  mind_.end_slice();
  return preempt(pc + 1);
}

inline Pc Machine::probe(Pc pc) {
  mind_.society.compiler->probes->pass(pc->operand);
  return pc + 1;
}

inline Pc Machine::mark(Pc pc) {
  Explanation* explanation =
      self_.frames.empty() ? mind_.explanation : &agent_.extra().selection.context;
  if (explanation != nullptr) [[unlikely]]
    explanation->reach(pc->operand, shift_variables(pc->constant, base_), bindings());
  return pc + 1;
}

inline Pc Machine::count_facts(Pc pc) {
  Stack<Term, 8> parts;
  bool is_simple = !deliberates_;
  Pc search = pc + 1;
  for (; search->op == Op::Part; ++search) {
    const Term& written = search->constant;
    const Term& value = written.is_variable() ? bindings().deref(slot(written.index())) : written;
    const auto is_same = [&](const Term& other) { return other.identical(value); };
    is_simple = is_simple &&
                (!value.is_open() || (value.is_variable() && std::ranges::none_of(parts, is_same)));
    parts.push(value);
  }
  const BeliefTable* table = agent_.beliefs.find(pc->constant);
  if (!is_simple || table == nullptr || table->has_open_rows() || table->has_qualified_arguments())
    return search;

  const bool has_source = pc->has(Instruction::Annotated);
  const std::span<const Term> args = parts.from(has_source ? 1 : 0);
  if (agent_.noting_reads) mind_.note_read(pc->constant, args);
  cells().push(Term::number(mind_.count_facts(*table, args, has_source ? &parts[0] : nullptr)));
  return jump(pc);
}

inline Pc Machine::keep(Pc pc) {
  instantiate_in_place(cells().top(1));
  self_.solutions.push(cells().pop());
  return pc + 1;
}

inline Pc Machine::gather(Pc pc) {
  Stack<Term>& solutions = self_.solutions;
  if (pc->has(Instruction::Counting)) {
    cells().push(solutions.pop());
    return pc + 1;
  }
  // Variables made during the search have lost their cells, and get new ones.
  const std::uint32_t lost = cells().size();
  ListFromBack found;
  for (; solutions.back(); solutions.forget(1)) {
    Term& solution = solutions.back();
    if (solution.is_open()) solution = bindings().revive(solution, lost);
    found.prepend(std::move(solution));
  }
  solutions.forget(1);
  Term list = found.finish();
  if (!pc->has(Instruction::First)) {
    cells().push(std::move(list));
    return pc + 1;
  }
  if (list.is_nil() || !list.head().is_number())
    throw StepError("arithmetic_error",
                    std::string(pc->constant.name()) + " gave no number as the function's value");
  cells().push(list.head());
  return pc + 1;
}

}  // namespace tenet
