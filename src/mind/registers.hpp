// The VM's state while it runs common instructions, cut down to what the compiler can keep in
// processor registers. Only machine.cpp includes this.
//
// That takes code which calls no function. So an instruction here does the usual case, and leaves
// any other to the `Machine`, through `slowly`. Either way must take the same fuel and leave the
// same stacks, since which one is taken can depend on the allocator, and so on the threads.
#pragma once

#include "mind/machine_plans.hpp"
#include "term/reclaimer.hpp"

namespace tenet {

class Machine::Registers {
 public:
  TENET_HOT explicit Registers(Machine& machine) : machine_(machine), self_(machine.self_) {
    fetch();
  }

  template <class Slow>
  TENET_HOT Pc slowly(Slow slow) {
    store();
    const Pc next = after_tidying(machine_, slow);
    fetch();
    return next;
  }
  template <Pc (Machine::*method)(Pc)>
  TENET_HOT Pc slowly(Pc pc) {
    return slowly([pc](Machine& machine) { return (machine.*method)(pc); });
  }

  TENET_HOT void store() {
    machine_.base_ = index_of(slots_);
    self_.bindings.cells.set_end(top_);
  }

  // registers_terms.hpp
  Pc load(Pc pc);
  Pc constant(Pc pc);
  Pc number(Pc pc);
  Pc structure(Pc pc);
  Pc list(Pc pc);
  template <Arithmetic op, Shape shape>
  Pc calculate(Pc pc);
  template <Relation op, Shape shape>
  Pc compare(Pc pc);
  Pc unify_constant(Pc pc);
  Pc unify_slots(Pc pc);
  Pc unify_top(Pc pc);
  Pc assign(Pc pc);
  Pc match(Pc pc);
  Pc match_list(Pc pc);
  Pc split_list(Pc pc);
  Pc match_source(Pc pc);

  // registers_queries.hpp
  Pc query(Pc pc);
  Pc proceed(Pc pc);
  Pc fail(Pc pc);
  static Pc follow(Pc pc) { return jump(pc); }
  Pc either(Pc pc);
  Pc attempt(Pc pc);
  Pc commit(Pc pc);
  Pc refute(Pc pc);
  Pc hold(Pc pc);
  Pc repeat(Pc pc);
  Pc next(Pc pc);
  Pc enter(Pc pc);
  Pc open(Pc pc);
  Pc keep(Pc pc);
  Pc tally(Pc pc);

  // registers_plans.hpp
  Pc select(Pc pc);
  Pc chosen(Pc pc);
  Pc step(Pc pc);
  Pc finish(Pc pc);
  Pc functor(Pc pc);
  Pc achieve(Pc pc);
  Pc recur(Pc pc);
  Pc replace(Pc pc);

 private:
  struct Numbers;

  // One call, so that little has to outlast it.
  template <class Slow>
  [[gnu::noinline]] static Pc after_tidying(Machine& machine, Slow slow) {
    machine.reclaimer_.free_the_dead();
    return slow(machine);
  }
  TENET_HOT void fetch() {
    top_ = self_.bindings.cells.end();
    slots_ = cells() + machine_.base_;
    result_ = 0;
  }
  TENET_HOT Pc leave(Outcome outcome) { return machine_.leave(outcome); }
  // The instruction then starts again.
  TENET_HOT Pc make_room(Pc pc) { return slowly<&Machine::make_room>(pc); }

  TENET_HOT Frame& frame() const { return self_.top(); }
  TENET_HOT Term* cells() const { return self_.bindings.cells.begin(); }
  TENET_HOT std::int64_t& fuel() const { return machine_.mind_.fuel; }
  TENET_HOT Stack<std::uint32_t>& trail() const { return self_.bindings.trail; }
  TENET_HOT std::uint32_t index_of(const Term* cell) const {
    return static_cast<std::uint32_t>(cell - cells());
  }
  TENET_HOT Bindings::Mark mark() const { return {index_of(top_), trail().size()}; }
  TENET_HOT bool is_full() const { return top_ == self_.bindings.cells.limit(); }
  TENET_HOT bool has_room_up_to(const Term* cell, std::size_t more) const {
    return static_cast<std::size_t>(self_.bindings.cells.limit() - cell) >= more;
  }

  TENET_HOT const Term& deref(const Term& term) const { return Bindings::deref(term, cells()); }
  TENET_HOT void give_up(const Term& term) { machine_.reclaimer_.take(term); }
  // The trail must have room.
  TENET_HOT void bind(const Term& variable, Term&& value) {
    const std::uint32_t index = variable.index();
    trail().push_within_capacity(std::uint32_t{index});
    new (cells() + index) Term(std::move(value));
  }
  TENET_HOT void truncate(Term* new_top) {
    for (const Term* cell = new_top; cell != top_; ++cell) give_up(*cell);
    top_ = new_top;
  }
  // Adds unbound cells up to `new_top`, for which there must be room.
  TENET_HOT void extend(Term* new_top) {
    if (top_ != new_top) top_ = Term::fill_with_variables(top_, new_top, index_of(top_));
  }
  TENET_HOT void undo(std::uint32_t trail_size) {
    std::uint32_t* const first = trail().begin() + trail_size;
    for (const std::uint32_t* entry = first; entry != trail().end(); ++entry) {
      give_up(cells()[*entry]);
      new (cells() + *entry) Term(Term::variable(*entry));
    }
    trail().set_end(first);
  }

  template <Shape shape>
  Numbers numbers(Pc pc) const;
  Pc push_result(double value, std::uint32_t operands, Pc pc);
  bool unify_quickly(const Term& a, const Term& b);
  bool unify_closed(const Term& term, const Term& value);
  const Term& operand(const Term& written) const;
  Pc match_parts(Pc pc, const Term* parts, std::size_t count);

  Choice& push_choice(Choice::Kind kind, Pc pc);
  void drop_choices(Choice* first);
  void go_back_to(const Choice& choice);
  Choice* latest_barrier() const;
  bool can_enter(const Rule& rule, const Term* args, std::uint8_t flags) const;
  Pc enter_rule(const Rule& rule, Term* args, std::uint8_t flags, Pc pc);
  Pc retry_beliefs(Choice& choice);
  Pc retry_builtin(Choice& choice);
  Pc use_row(const BeliefTable& table, Row row, std::uint8_t flags, Pc pc, bool is_last);

  Pc try_plans(Frame& pending, TriggerKind kind, Term* args, std::uint32_t position);
  Pc reject_plan();

  Machine& machine_;
  Intention& self_;
  Term* top_;
  Term* slots_;
  double result_;  // The top of the stack, if arithmetic has just put it there.
};

}  // namespace tenet
