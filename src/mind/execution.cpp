// Between the cycle and the VM: starts it, and acts on the way it stops.
#include <fmt/format.h>

#include "mind/call.hpp"
#include "mind/declared/deliberator.hpp"
#include "mind/machine.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

// A query that is not a step of its own, such as a goal condition, cannot give way to other agents.
constexpr std::int64_t max_nested_inferences = 10'000'000;
constexpr int max_nested_queries = 100;

// After a memory error only the outermost goals get to handle it, since the rest hold the memory.
constexpr std::uint32_t frames_kept_at_memory_limit = 100;

}  // namespace

// Whether the cycles to come would do nothing but serve this intention.
bool Mind::is_alone(const Intention& intention) const {
  return (intention.is_atomic() || (agent.run_queue.empty() && agent.events.empty())) &&
         !has_input() && agent.conditional_intentions == 0 &&
         (!agent.extras || agent.extras->volatile_waits.empty()) && agent.has_plain_cycle() &&
         society.fate == nullptr;
}

void Mind::take(Intention& intention, Entry entry) {
  const bool is_recheck = intention.state == Intention::State::Waiting;
  const std::int64_t fuel_before = fuel + unspent_;
  const std::uint32_t actor = intention.instance;
  const Outcome outcome = drive(intention, entry);
  if (!is_recheck) {
    const bool owes_a_turn = outcome == Outcome::Chosen || outcome == Outcome::NoPlan;
    agent.stage = owes_a_turn ? Agent::Stage::Act : Agent::Stage::Sense;
  }
  if (outcome == Outcome::Preempted) [[unlikely]]
    return charge_query(intention, fuel_before - fuel - unspent_);
  if (entry == Entry::Resume) agent.extra().query_work = 0;
  if (stops_after_query) end_slice();
  conclude(intention, outcome);
  if (!is_recheck) note_activity(actor);
}

void Mind::charge_query(Intention& intention, std::int64_t inferences) {
  std::int64_t& work = agent.extra().query_work;
  work += inferences;
  if (work <= society.limits.query_inferences) {
    agent.preempted = intention.handle;
    return;
  }
  work = 0;
  recover(intention,
          StepError("query_limit", fmt::format("a query was given up after {} inferences",
                                               society.limits.query_inferences)));
}

Outcome Mind::drive(Intention& intention, Entry entry) {
  const Restore running(current, &intention);
  if (entry != Entry::Recheck && entry != Entry::Resume)
    intention.state = Intention::State::Running;
  // A resumed query hands back control when its step ends, so that its work is counted apart.
  attention = entry >= Entry::Unwind || !is_alone(intention);
  was_atomic = false;
  while (true) {
    try {
      return enter_machine(intention, entry);
    } catch (const StepError& error) {
      if (!recover(intention, error)) return Outcome::Gone;
      entry = Entry::SelectNext;
    }
  }
}

Outcome Mind::enter_machine(Intention& intention, Entry entry) {
  const memory::Ceiling limited(ceiling_ - memory::heap.used);
  Machine machine(*this, intention);
  switch (entry) {
    case Entry::Select:
    case Entry::SelectOnly:
      return machine.select();
    case Entry::SelectNext:
      return machine.select_next();
    case Entry::Turn:
      return machine.take_turn();
    case Entry::Unwind:
      return machine.run_from(intention.top().resume);
    case Entry::Recheck:
      return machine.run_from(intention.wait.check);
    case Entry::Resume:
      break;
  }
  return machine.resume();
}

// An error in a context counts as false: returns true, to try the next plan. Any other fails the
// step.
bool Mind::recover(Intention& intention, const StepError& error) {
  const memory::Ceiling lifted(memory::unlimited);
  intention.solutions.clear();
  const bool out_of_memory = error.id() == "memory_limit";
  const Frame& top = intention.top();
  if (top.has(Frame::Pending)) {
    intention.cut(top.choices);
    if (!error.is_limit() && top.plan != nullptr) {
      warn_counts_as_false(error.what());
      return true;
    }
    intention.bindings.restore({top.goal + intention.functor(top).arity(), top.start.trail});
  }
  agent.noting_reads = false;
  end_wait(intention);
  intention.interrupt = {};
  if (out_of_memory && intention.frames.size() > frames_kept_at_memory_limit) {
    std::uint32_t depth = intention.frames.size() - 1;
    while (depth != no_frame && depth >= frames_kept_at_memory_limit)
      depth = intention.live_below(depth);
    leave_forks(intention, depth + 1, false);
    const Bindings::Mark mark = intention.frames[depth + 1].origin;
    unwind(intention, depth + 1);
    intention.bindings.restore(mark);
  }
  fail(intention, {error.id(), error.what()});
  return false;
}

void Mind::abort(Intention& intention, const StepError& error) {
  if (agent.preempted == intention.handle) agent.preempted = no_handle;
  withdraw(intention);
  // With a plan being tried, the error would only make its context false.
  if (intention.top().has(Frame::Pending)) intention.top().plan = nullptr;
  recover(intention, error);
  note_activity();
}

void Mind::conclude(Intention& intention, Outcome outcome) {
  if (outcome == Outcome::Gone) return;
  if (outcome == Outcome::Finished) return end(intention, PlanEnd::Finished);
  if (intention.interrupt.kind != Interrupt::Kind::None) [[unlikely]] {
    const Interrupt interrupt = std::exchange(intention.interrupt, {});
    if (interrupt.depth < intention.frames.size()) return carry_out(intention, interrupt);
  }
  switch (outcome) {
    case Outcome::Posted:
      return queue_event_of(intention);
    case Outcome::NoPlan:
      return handle_missing_plan(intention);
    case Outcome::Failed:
      return fail(intention, failure_of_step(intention));
    case Outcome::Satisfied:
      return finish_wait(intention);
    case Outcome::Unsatisfied:
      return keep_waiting(intention);
    case Outcome::Desired:
      return Deliberator(*this).call(intention);
    case Outcome::Unsure:
      if (!await_refresh(intention, intention.unknowns, false)) queue_event_of(intention);
      return;
    default:
      if (intention.state == Intention::State::Running) make_ready(intention, was_atomic);
  }
}

void Mind::go_on(Intention& intention) {
  const Restore outer(was_atomic, false);
  if (intention.frames.size() <= intention.inherited_frames)
    return end(intention, PlanEnd::Succeeded);
  conclude(intention, drive(intention, Entry::Unwind));
}

Outcome Mind::choose_at_once(Intention& intention) {
  const Restore budget(fuel, max_nested_inferences);
  const Restore unspent(unspent_, std::int64_t{0});
  const Restore tentative(is_tentative_, true);
  Outcome outcome = drive(intention, Entry::SelectOnly);
  while (outcome == Outcome::Preempted && (fuel += std::exchange(unspent_, 0)) > 0)
    outcome = drive(intention, Entry::Resume);
  return outcome;
}

// Jason looks at the whole trigger for an atomic intention, and otherwise only at its functor.
bool Mind::has_relevant_plan(const Intention& intention, const Term& event) {
  const TriggerKind kind = intention.top().kind;
  if (!intention.is_atomic() || agent.plans->has_subplans)
    return has_plans(intention, kind, event[0].functor());
  return std::ranges::any_of(
      agent.plans->plans_for(kind, event[0].functor()).plans(), [&](const Plan* plan) {
        Intention scratch;
        return unify_detached(scratch, scratch.bindings.attach(plan->source.term[1]), event);
      });
}

void Mind::handle_missing_plan(Intention& intention) {
  const std::uint32_t depth = intention.frames.size() - 1;
  const Frame frame = intention.top();
  const bool options_rejected =
      agent.filters_options && std::exchange(agent.extra().options, {}).any_rejected;
  if (frame.is_goal() || frame.has(Frame::Handler)) {
    const Term trigger = Term::structure(functor_of(frame.kind), {goal_of(intention, depth)});
    const std::string goal = to_text(trigger, {.bare_code = true, .abbreviate_after = 200});
    if (options_rejected)
      return fail(intention, {"no_option", "select__option rejected every plan for " + goal});
    const bool relevant = has_relevant_plan(intention, trigger);
    return fail(intention, {relevant ? "no_applicable" : "no_relevant",
                            fmt::format("Found a goal for which there is no {} plan: {}",
                                        relevant ? "applicable" : "relevant", goal)});
  }
  if (depth > 0) {
    intention.bindings.cells.truncate(frame.origin.cells);
    intention.frames.drop();
    return make_ready(intention);
  }
  discarded_ = !agent.options.requeue_events;
  if (!discarded_) agent.events.push({.kind = frame.kind, .literal = goal_of(intention, 0)});
  release(intention);
}

Term Mind::apply(const Builtin& function, Intention& intention, std::span<const Term> args) {
  for (const Term& arg : args)
    if (arg.is_open() &&
        (!function.has(Builtin::OpenArguments) || arg.is_variable() || arg.is_deferred()))
      return {};
  if (agent.noting_reads) note_reads_of(function, args);
  Call call(*this, intention, intention.bindings, *this, function, args);
  return Term::number(function.evaluate(call));
}

// Compiled code calls functions directly. These serve the calls that are found inside a term.
Term Mind::count_solutions(const Term& formula) {
  double count = 0;
  solve(renumbered(formula), [&](const Term& /*solution*/) { return ++count > 0; });
  return Term::number(count);
}

Term Mind::value_of(const Term& call) {
  if (call.is_open() || !call.is_literal()) return {};
  SymbolKey predicate = SymbolKey::of(call.symbol());
  ++predicate.arity;
  Stack<Term> args;
  for (const Term& arg : call.args()) args.push(arg);
  args.push(Term::variable(0));
  Term value;
  solve(Term::structure(intern(predicate), args.from(0)), [&](const Term& solution) {
    value = solution.args().back();
    return false;
  });
  if (value.is_number()) return value;
  throw StepError("arithmetic_error",
                  std::string(call.name()) + " gave no number as the function's value");
}

Term Mind::evaluate(const Term& call) {
  if (call.has(words.count_function)) return count_solutions(call[0]);
  if (call.has(words.rule_function)) return value_of(call[0]);
  const Builtin* function = society.builtins.find(call);
  if (function == nullptr || !function->accepts(call.arity()))
    throw StepError("wrong_arguments",
                    fmt::format("there is no function {}/{}", call.name(), call.arity()));
  Intention none;
  return apply(*function, current != nullptr ? *current : none, call.args());
}

template <class Start, class Found>
void Mind::search(Start start, Found found) {
  if (nested_queries_ == max_nested_queries)
    throw StepError("nesting_limit", "queries inside terms nest too deeply");
  const Restore nesting(nested_queries_, nested_queries_ + 1);
  const Restore budget(fuel, max_nested_inferences);
  const Restore unspent(unspent_, std::int64_t{0});
  Box<Intention> scratch = spare_intention();

  Machine machine(*this, *scratch);
  for (Outcome outcome = start(machine, scratch->bindings); outcome != Outcome::Unsatisfied;) {
    if (outcome == Outcome::Preempted) {
      // A builtin may have ended the slice, which means nothing here.
      fuel += std::exchange(unspent_, 0);
      if (fuel < 0) {
        nested_inferences += max_nested_inferences;
        throw StepError("query_limit", fmt::format("a query was given up after {} inferences",
                                                   max_nested_inferences));
      }
      outcome = machine.resume();
    } else if (found(scratch->bindings)) {
      outcome = machine.next_solution();
    } else {
      break;
    }
  }
  nested_inferences += static_cast<std::uint64_t>(max_nested_inferences - fuel_left());
  recycle(std::move(scratch));
}

void Mind::solve(const Term& formula, const std::function<bool(const Term&)>& found) {
  Term query;
  search(
      [&](Machine& machine, Bindings& bindings) {
        query = bindings.attach(formula);
        bindings.cells.push(query);
        return machine.first_solution();
      },
      [&](const Bindings& bindings) { return found(bindings.resolve(query)); });
}

void Mind::solve(const Rule& condition, std::span<const Term> values,
                 const std::function<bool(std::span<const Term>)>& found) {
  search(
      [&](Machine& machine, Bindings& bindings) {
        bindings.extend(condition.slots);
        for (std::uint32_t i = 0; i < values.size(); ++i)
          if (values[i] && !values[i].is_variable())
            bindings.bind(i,
                          values[i].is_open() ? bindings.attach(renumbered(values[i])) : values[i]);
        return machine.first_solution(condition);
      },
      [&](const Bindings& bindings) {
        Stack<Term, 16> solution;
        for (std::uint32_t i = 0; i < values.size(); ++i) {
          const Term& value = bindings.deref(bindings.cells[i]);
          solution.push(value.is_variable() ? Term::variable(i)
                                            : (value.is_open() ? bindings.resolve(value) : value));
        }
        return found(solution.from(0));
      });
}

double Mind::count_facts(const BeliefTable& table, std::span<const Term> args, const Term* source) {
  if (source == nullptr && std::ranges::all_of(args, &Term::is_variable)) return table.size();
  Bindings none;
  const auto fits = [&](const Term& wanted, const Term& value) {
    return wanted.identical(value) ||
           (wanted.is_variable() ? !value.is_qualified() : none.unify_slowly(wanted, value, *this));
  };
  std::uint64_t count = 0;
  for (BeliefTable::Scan scan = table.scan(args); !scan.done(); --fuel) {
    const Row row = table.take(scan, args);
    if (!std::ranges::equal(args, table.arguments(row), fits)) continue;
    std::uint64_t sources = 0;
    for (const Term* rest = &table.entry(row).annotations; source != nullptr && rest->is_cons();
         rest = &rest->tail())
      if (rest->head().has(words.source) && fits(*source, rest->head()[0])) ++sources;
    count += source == nullptr
                 ? 1
                 : (source->is_variable() ? sources : std::min<std::uint64_t>(sources, 1));
  }
  return static_cast<double>(count);
}

bool Mind::holds(const Term& formula) {
  bool solved = false;
  solve(formula, [&](const Term& /*solution*/) {
    solved = true;
    return false;
  });
  return solved;
}

void Mind::warn_counts_as_false(std::string_view what) {
  const bool in_context = current != nullptr && current->top().has(Frame::Pending);
  const Span span = current == nullptr
                        ? Span()
                        : (in_context ? current->top().plan->source.span : current_span(*current));
  warn(in_context && current->top().plan->is_builtin ? Span() : span,
       fmt::format("{}, which counts as false", what));
}

void Mind::warn(const Span& span, std::string message) {
  society.report({.severity = Problem::Severity::Warning,
                  .code = "run-time",
                  .span = span,
                  .message = fmt::format("[{}] {}", agent.name.name(), message)});
}

}  // namespace tenet
