// The reasoning cycle of one agent, for the length of one slice. It holds no state that outlives
// the slice; that is all in `Agent`. Each group of methods below has its own source file.
#pragma once

#include <functional>

#include "mind/society.hpp"
#include "mind/watcher.hpp"
#include "term/error.hpp"

namespace tenet {

class Call;

// Why the VM handed an intention back.
enum class Outcome : std::uint8_t {
  Yielded,  // Its turn is over.
  Chosen,   // Its event has a plan.
  NoPlan,
  Posted,  // Its top frame waits for a plan.
  Finished,
  Failed,       // Its step was false.
  Blocked,      // It waits, or was suspended or interrupted.
  Gone,         // It forked, was not the last to join, or raised an error that has been dealt with.
  Preempted,    // The slice ended in the middle of a query.
  Satisfied,    // The formula that it waits for holds,
  Unsatisfied,  // or does not.
  Desired,      // Its goal is a declared desire.
  Unsure,       // The context of a plan waits for a refresh.
};

struct Failure {
  std::string_view id{};  // If empty, the event has just `annotations`.
  std::string message{};
  Term annotations = Term::nil();  // These override the usual ones.
  bool is_past_top = false;        // The top goal's failure plan has had its turn.
};

// Hears of every way in which a plan applies to an event, and then chooses.
class Ballot {
 public:
  // For the plan in the top frame. Returns whether its other solutions are wanted.
  virtual bool add(Intention& intention, PlanOption option) = 0;
  // Null for none.
  virtual const PlanOption* decide() = 0;

 protected:
  ~Ballot() = default;
};

// The percepts of one agent: its own, which may be null, and the shared ones.
using Sight = std::array<const BeliefBase*, 2>;

class Mind final : public Functions {
 public:
  Mind(Agent& agent_state, Society& world) : agent(agent_state), society(world) {
    if (society.host != nullptr) [[unlikely]]
      counsel = society.host->counsel_for(agent.name);
  }

  // cycle.cpp
  // Runs at most `steps` steps and inferences. Returns how many it ran.
  std::int64_t run(std::int64_t steps);
  bool has_work() const {
    return has_input() || has_ready_work() || agent.preempted != no_handle ||
           (agent.plans->has_idle_plans && !agent.asleep);
  }
  void end_slice();
  // Whether it was ended, and did not just run out of fuel. A step may be waiting for the round.
  bool has_ended_slice() const { return has_ended_slice_; }
  std::int64_t fuel_left() const { return fuel + unspent_; }
  void post(Event&& event);
  void post(const Term& trigger);
  // Tells waits and meta-event plans of the event in the top frame.
  void publish_event(Intention& intention);

  // execution.cpp
  Term evaluate(const Term& call) override;
  // None while an argument is unbound.
  Term apply(const Builtin& function, Intention& intention, std::span<const Term> args);
  // Calls `found` with each solution of a detached formula, instantiated, until it returns false.
  void solve(const Term& formula, const std::function<bool(const Term&)>& found);
  // The same for a condition. A value that is none, or a variable, is unbound.
  void solve(const Rule& condition, std::span<const Term> values,
             const std::function<bool(std::span<const Term>)>& found);
  bool holds(const Term& formula);
  // In a table of facts without variables. Each argument, and the source if there is one, holds no
  // variable or is one that stands nowhere else.
  double count_facts(const BeliefTable& table, std::span<const Term> args, const Term* source);
  // Finds a plan for the top frame without giving way to other agents.
  Outcome choose_at_once(Intention& intention);
  // From outside its turn: fails whatever it is doing, even in the middle of a query.
  void abort(Intention& intention, const StepError& error);
  bool is_past_memory_limit() const { return memory::heap.used > ceiling_; }
  void warn(const Span& span, std::string message);
  void warn_counts_as_false(std::string_view what);

  // intentions.cpp
  Intention& create_intention();
  Intention& copy_intention(const Intention& original);
  static void push_event(Intention& intention, Event&& event);
  // It must be in no queue or wait. `failure` has the annotations, if it failed.
  void end(Intention& intention, PlanEnd how, const Term& failure = {}) {
    agent.deliberation || society.tracing ? wind_up(intention, how, failure) : release(intention);
  }
  // For one that has nothing to wind up.
  void release(Intention& intention);
  void make_ready(Intention& intention, bool keeps_the_floor = false);
  // Its top frame waits for a plan.
  void queue_event_of(Intention& intention);
  // Takes it out of whatever queue or wait it is in.
  void withdraw(Intention& intention);
  void begin_frame(Intention& intention, Frame& frame);
  [[gnu::always_inline]] void leave_atomic_frame(Intention& intention) {
    if (--intention.atomic_frames > 0 || &intention != current) return;
    if (attention || !agent.run_queue.empty() || !agent.events.empty())
      attention = was_atomic = true;
  }
  // Pops frames until `depth` are left, leaving their cells.
  void unwind(Intention& intention, std::uint32_t depth);
  void retire(std::shared_ptr<const Code> code);
  // In the order in which `.intend` and its kin list them.
  Vector<Intention*> all_intentions() const;

  // revision.cpp
  // Carries out `+b` or one of its kin on the literal at cell `goal`. Returns the cell of the event
  // that the intention must now wait for, or zero.
  std::uint32_t revise(Intention& intention, StepKind kind, std::uint32_t goal);
  // For a detached literal or rule. The event starts a new intention.
  void believe(const Term& belief, bool at_end = false);
  void believe(const Term& literal, const Term& annotations, bool at_end);
  // As a fact of its own, even if another has the same arguments. It raises no event.
  void add_apart(const Term& fact);
  // For what an artifact shows, and can take back.
  void note_revision(TriggerKind kind, const Term& functor, std::span<const Term> args,
                     const Term& annotations) {
    if (agent.extras && agent.extras->revisions) [[unlikely]]
      log_revision(kind, functor, args, annotations);
  }
  void disbelieve(Intention& intention, const Term& pattern);
  // Takes `annotations` from a row, which goes with its last source.
  void retract(const Term& functor, Row row, const Term& annotations);
  void post_change(TriggerKind kind, const Term& functor, std::span<const Term> args,
                   const Term& annotations);
  void add_rule(std::shared_ptr<const Rule> rule, bool at_end);
  void note_abilities(const Rule& rule);
  // Removes every fact that matches a detached pattern.
  void abolish(const Term& pattern);
  // These return whether anything was watching.
  bool note_change(const Term& functor, std::span<const Term> args) {
    return agent.extras && (agent.deliberation || !agent.extras->watches.empty()) &&
           note_change(beliefs_of(functor), functor, args);
  }
  bool note_change(Subject subject, const Term& functor, std::span<const Term> args);
  void note_read(const Term& functor, std::span<const Term> args);
  Topic topic_of(const Term& functor, std::span<const Term> args);
  void note_reads_of(const Builtin& builtin, std::span<const Term> args);

  // perception.cpp
  // `touched` has the facts, without annotations, that may have come or gone since the last time.
  void perceive(const Sight& sight, std::span<const Term> touched);

  // library.cpp
  void adopt_plans(const Program& program);
  void adopt_beliefs_and_goals(const Program& program);
  void adopt_belief(const Program::Belief& belief, bool at_end);
  void adopt_goal(const Clause& goal);
  // Passes warnings on, and raises the first error.
  void report_compilation(Problems& problems);
  void add_plan(Clause clause, const Term& source, bool at_end);
  void remove_plan(const Term& label, const Term& source);

  // waiting.cpp
  // False if `subject` is a formula, or none: the caller then evaluates it.
  bool begin_wait(Intention& intention, const Term& subject, const Term& timeout, Term elapsed);
  void block(Intention& intention, Wait::Kind kind);
  // In the order in which the waits began.
  void count_wait(const Intention& intention);
  void end_wait(Intention& intention);
  // Has the next cycle look at its wait.
  void wake(Intention& intention);
  TimerKey set_timer(double milliseconds, Timer timer) {
    return set_timer_at(after(society.clock.now, milliseconds), std::move(timer));
  }
  TimerKey set_timer_at(Time due, Timer timer);
  // Lets whatever depends on a change, by the plan of `actor` if any, catch up with it.
  void note_activity(std::uint32_t actor = no_instance) {
    if (is_alert()) [[unlikely]]
      react_to_activity(actor);
  }
  void cancel_timer(TimerKey key);
  void request_action(Intention& intention, const Term& action);
  void await_action(Intention& intention, const Term& action);
  // For an intention that awaits an action. False if there is no environment.
  bool ask_environment(const Intention& intention);
  void cancel_plain_action(const Intention& intention);
  void receive(ActionResult&& result);
  bool unify_detached(Intention& intention, const Term& pattern, const Term& detached);
  Intention* waiting_for(Wait::Kind kind, std::uint64_t serial);
  static Term reason_for_waiting(const Intention& intention);

  // mail.cpp
  const Term& signature();
  Message compose(const Term& performative, const Term& content);
  void send(const Term& receiver, Message&& message);
  // Blocks until the answers are unified with `answer`, or `timeout` (if set) has passed.
  void ask(Intention& intention, const Term& receivers, Message&& message, Term answer,
           const Term& timeout);
  // Carries out a `tell`, `untell`, `achieve` or `signal` that went through `!kqml_received`.
  bool deliver(Intention& intention, const Term& sender, const Term& performative,
               const Term& content);

  // failure.cpp
  void fail(Intention& intention, const Failure& failure);
  // The innermost step that is written in some source.
  Span current_span(const Intention& intention) const;

  // goals.cpp
  // The event of a frame, detached, with the bindings that it had when its plan was chosen.
  static Term goal_of(Intention& intention, std::uint32_t depth);
  // As in "+!go(home)", for messages.
  static std::string describe_goal(Intention& intention, std::uint32_t depth);
  // As in "the plan for +!go(home)".
  static std::string describe_running_goal(Intention& intention);
  // A detached copy of `term`, leaving out the bindings made since the trail had this length.
  static Term as_of(Intention& intention, std::uint32_t trail_size, const Term& term);
  void interrupt(Intention& intention, Interrupt interrupt);
  void start_deadline(Intention& intention);
  // Fails the goal that has this deadline or `while` condition.
  void fail_guarded(TimerKey guard, Handle first_holder, const Failure& failure);
  void suspend(Intention& intention, std::string_view reason = "the program suspended it");
  void resume(Intention& intention, std::string_view reason = "the program resumed it");
  void discard(const Event& event);
  void announce(TriggerKind kind, const Term& goal, std::string_view state,
                const Term& reason = {});
  void announce(Intention& intention, std::uint32_t depth, std::string_view state,
                const Term& reason = {});
  void announce_top_goal(Intention& intention, std::string_view state, const Term& reason = {});
  void announce_end(Intention& intention, std::uint32_t depth, std::string_view state);

  // forks.cpp
  void fork(Intention& intention, bool needs_all, std::span<const Instruction> branches);
  // Whether this branch is the one that goes on.
  bool join(Intention& intention);

  // winding.cpp
  // The intention will not settle up until the result is given to `release_awaiter`.
  static Awaiter await(Intention& intention);
  void release_awaiter(Awaiter awaiter);
  Intention* find(Awaiter awaiter) const;
  Intention& start_routine(Purpose purpose, const Routine& routine, std::string_view reason,
                           EntryId because);
  void register_undo(Intention& intention, Pc code, const Term& values);
  static void discard_undos(Intention& intention, std::uint32_t depth);
  // Ends it with all its branches.
  void stop(Intention& intention, bool by_success, std::string_view reason);

  // branches.cpp
  void start_branches(Intention& intention, Pc code, const Term& options, const Term& solutions);

  // declared_calls.cpp
  const BeliefTable* find_table(const Term& functor) {
    const BeliefTable* own = agent.beliefs.find(functor);
    return own != nullptr ? own : shared_table(functor);
  }
  // As `find_table`, and notes the query.
  const BeliefTable* consult(const Term& functor, std::span<const Term> args);
  // True if it now waits for an unknown literal met since `Agent::unknowns` was `unknowns`.
  bool await_refresh(Intention& intention, std::uint32_t unknowns, bool fails_with_it);
  // After `choose_at_once`. A `reason` stands in the trace in place of the usual one.
  void start_chosen(Intention& intention, EntryId because, std::string_view reason = {});
  // Its first goal, with the bindings that it has now.
  static Term result_of(Intention& intention);
  void return_from_desire(Intention& intention, const Term& result, const Term& failure);
  bool is_scripted(const Term& action) const;
  void lend_floor(Intention& caller, Intention& script);
  void take_floor_back(Intention& caller, const Intention& script);
  // With its arithmetic done. The second gives the term as it is, in place of an error.
  Term evaluated(const Term& detached);
  Term try_to_evaluate(const Term& detached);

  // tracing.cpp
  // Whether the plan at this depth gets entries.
  bool traces_plan(const Intention& intention, std::uint32_t depth) const {
    return society.traces_declared && (society.tracing || is_plan_of_desire(intention, depth));
  }
  static bool is_plan_of_desire(const Intention& intention, std::uint32_t depth) {
    return depth == 0 && intention.purpose == Purpose::Pursuit;
  }
  EntryId cause_of(const Intention& intention) const;
  EntryId current_cause() const;
  Origin origin_of_change(const Term& annotations = words.from_self) const;
  Span span_of_change() const;
  void trace_message(const Message& message, const Term& peer, bool is_sent);
  void note_rejected_plan(const Intention& intention);
  std::string plans_passed_over(const Intention& intention, bool has_plan);
  // For the plans at or above `depth`.
  void trace_end(Intention& intention, std::uint32_t depth, PlanEnd how, const Term& failure = {});

  // counsel.cpp
  static Term label_in(const Intention& intention, const Frame& frame);

  // scopes.cpp
  static std::uint32_t scope_of(const Intention& intention, std::uint32_t depth);
  // Whether an event posted by the top frame would have plans to try, sub-plans included.
  bool has_plans(const Intention& intention, TriggerKind kind, const Term& functor) const;
  static const Plan* next_subplan(Intention& intention);
  static void inherit_bindings(Intention& intention);
  // What to do with a plan that applies, in an agent that filters its options.
  enum class Onward : std::uint8_t { Commit, NextSolution, NextPlan };
  Onward consider_option(Intention& intention);
  // Puts back the option that is chosen, if any was accepted.
  bool restore_option(Intention& intention);

  Agent& agent;
  Society& society;
  const Counsel* counsel = nullptr;
  Ballot* ballot = nullptr;
  Intention* current = nullptr;
  Watcher* watcher = nullptr;
  std::int64_t fuel = 0;
  std::uint64_t nested_inferences = 0;  // Those of `solve`, which take no fuel.
  bool stops_after_query = false;       // Ends the slice as soon as a preempted query is through.
  // Something besides the current intention needs the cycle, so the VM must leave when the turn
  // ends.
  bool attention = false;
  // The current intention left its last atomic frame this turn. As in Jason, it still goes next.
  bool was_atomic = false;
  // Set by a builtin that is about to return false, in place of the usual account.
  std::optional<Failure> stated_failure;

  // For reasons: what brings about the changes now being made, if no plan does,
  const Origin* stated_origin = nullptr;
  const Span* place_of_change = nullptr;
  EntryId cause = 0;
  EntryId last_change = 0;             // the entry for the latest change of a belief,
  Explanation* explanation = nullptr;  // and how far the condition being solved has got.

 private:
  enum class Entry : std::uint8_t { Select, SelectNext, Turn, Unwind, SelectOnly, Recheck, Resume };

  // cycle.cpp
  void cycle();
  void cycle_by_fate();
  void sense();
  // True if it has also taken the cycle's event.
  bool read_next_message();
  void deliberate();
  void select_event();
  bool handle_external(Event&& event);
  void prepare_to_act();
  void act();
  bool give_turn();
  bool has_input() const {
    return !agent.mailbox.empty() || agent.has_tasks || agent.next_timer <= society.clock.now;
  }
  bool has_ready_work() const {
    if (agent.atomic == no_handle) return !agent.run_queue.empty() || !agent.events.empty();
    return agent.intention(agent.atomic).state != Intention::State::Waiting;
  }
  // Whether it has conditions that any activity may change.
  bool is_alert() const {
    return agent.deliberation || agent.conditional_intentions > 0 ||
           (agent.extras && !agent.extras->volatile_waits.empty());
  }

  // serving.cpp
  void serve();
  void serve_next(std::size_t& waits_in_order);
  void log_revision(TriggerKind kind, const Term& functor, std::span<const Term> args,
                    const Term& annotations);

  // counsel.cpp
  void put_advised_event_first();
  void put_advised_intention_first();
  std::uint32_t advised_option(Intention& intention, std::span<const PlanOption> options);
  bool is_overruled(const Term& removed, const Term& added);
  bool is_overruled(Intention& intention, StepKind kind, std::uint32_t goal);

  // perception.cpp
  void note_altered(const Term& annotations);
  Vector<Term> all_percepts(const Sight& sight);
  void forget_unless_perceived(const Term& fact, const Term* perceived);

  // mail_pace.cpp
  bool puts_off_mail();
  std::uint32_t take_mail_in();

  // execution.cpp
  bool is_alone(const Intention& intention) const;
  void take(Intention& intention, Entry entry);
  Outcome drive(Intention& intention, Entry entry);
  Outcome enter_machine(Intention& intention, Entry entry);
  // Pops the plans that are finished, at no cost in turns, and makes the intention ready.
  void go_on(Intention& intention);
  void conclude(Intention& intention, Outcome outcome);
  bool has_relevant_plan(const Intention& intention, const Term& event);
  void handle_missing_plan(Intention& intention);
  bool recover(Intention& intention, const StepError& error);
  template <class Start, class Found>
  void search(Start start, Found found);
  Term count_solutions(const Term& formula);
  Term value_of(const Term& call);
  void charge_query(Intention& intention, std::int64_t inferences);

  // intentions.cpp
  Box<Intention> spare_intention();
  void recycle(Box<Intention> intention);
  Intention& enrol(Box<Intention> intention);

  bool claim_floor(Intention& intention);

  // revision.cpp
  bool is_unseen(TriggerKind kind, const Term& functor) const;
  Term add_fact(const Term& functor, std::span<const Term> args, const Term& annotations,
                bool at_end);
  std::uint32_t remove_match(Intention& intention, std::uint32_t goal);
  bool replace_sole_fact(const Term& functor, std::span<const Term> args, const Term& annotations);
  void sweep_beliefs();
  void remove_first(const Term& functor, const Term& annotations);
  void revise_rule(StepKind kind, const Term& rule);

  // library.cpp
  void install(std::shared_ptr<const Plan> plan, bool at_end);
  void relabel(const Plan& plan, Term label);

  // waiting.cpp
  void react_to_activity(std::uint32_t actor);
  // False if a fate puts them all off.
  bool fire_timers();
  void time_out(Intention& intention);
  void recheck_waits();
  void sort_woken();
  void recheck_next_wait();
  void keep_waiting(Intention& intention);
  void finish_wait(Intention& intention);
  void offer_event(TriggerKind kind, const Term& functor, std::span<const Term> args,
                   const std::function<Term()>& literal);

  void take_action_result();

  // mail.cpp
  // True if it has also taken the cycle's event.
  bool read_message(Message&& message);
  bool would_take_next_event() const;
  void start_goal(Event&& event);
  void start_mail_goal(std::span<Term, 4> args);
  void take_answer(Intention& intention, const Message& message);
  void finish_ask(Intention& intention, const Term& answer);
  void catch_up_on_beliefs(const Term& sender);
  void note_mail_taken(const Event& event);

  // failure.cpp
  Term describe_failure(Intention& intention, const Failure& failure);
  std::uint32_t find_handled_frame(const Intention& intention, std::uint32_t from) const;
  void report_failure(Intention& intention, const Term& annotations);
  Failure failure_of_step(Intention& intention);
  // `is_own` unless the failure was only passed on to it.
  void abandon(Intention& intention, const Term& annotations, bool is_own);
  void enforce_memory_limit();

  // goals.cpp
  void carry_out(Intention& intention, Interrupt interrupt);
  void fail_goal(Intention& intention, std::uint32_t depth, const Failure& failure);

  // forks.cpp
  // Leaves the forks at or above frame `depth`. False if this branch is discarded instead.
  bool leave_forks(Intention& intention, std::uint32_t depth, bool failed);
  void drop_branches(std::uint64_t fork, Intention& spared);
  void unlink_fork(Intention& intention);

  // winding.cpp
  void wind_up(Intention& intention, PlanEnd how, const Term& failure);
  // Waits for what is outstanding, and undoes the plans at or above `depth`.
  void settle_up(Intention& intention, std::uint32_t depth, Sequel sequel);
  bool hand_over_to_branches(Intention& intention, bool has_succeeded);
  static void adopt_undos(Intention& intention, Vector<Undo> undos);
  void discharge(Intention& intention);

  // branches.cpp
  void tend_branches(Intention& intention);
  void end_branch(Intention& branch, PlanEnd how, const Term& failure);
  void stop_branches(Intention& intention);
  void time_out_branches(Intention& intention);

  // declared_calls.cpp
  const BeliefTable* shared_table(const Term& functor);
  void finish_refresh_wait(Intention& intention);

  // tracing.cpp
  void trace_belief(const Term& functor, std::span<const Term> args, const Term& annotations,
                    std::string_view to);
  void trace_action(Intention& intention, std::string_view to, std::string reason);
  void trace_start(Intention& intention, EntryId because, std::string_view reason = {});
  void trace_routine(Intention& intention, const Span& span, std::string_view reason,
                     EntryId because);
  void open_entry(Intention& intention, std::uint32_t depth, TraceEntry entry);
  void trace_state(Intention& intention, std::string_view to, std::string reason);

  // scopes.cpp
  bool passes_filter(Intention& intention);
  void put_back(Intention& intention, const PlanOption& option);
  void offer_to_subplans(const Event& event);
  void check_goal_conditions();

  struct Stop {
    bool by_success;
    std::string_view reason;
  };

  const Stop* stopping_ = nullptr;
  bool is_tentative_ = false;  // The plan being chosen may never start.
  bool has_ended_slice_ = false;
  std::int64_t unspent_ = 0;  // The fuel that was left when the slice was ended early.
  std::int64_t ceiling_ = memory::unlimited;
  int nested_queries_ = 0;
  std::uint32_t first_atomic_frames_ = 0;  // Of a new intention. In an artifact, all are atomic.
  bool discarded_ = false;  // The external belief event just taken had no applicable plan.
  std::optional<std::uint32_t> post_position_;  // Where new events go, if not at the back.
};

// A plan's bound variables as `[map(Variable, Value), ...]`, with new variables made in `target`.
Term bindings_as_term(Intention& intention, const Frame& frame, Bindings& target);

// What a wait for this trigger watches.
Topic topic_of_event(const Term& trigger);

// The trigger that a term or string spells, or none.
Term read_trigger(Bindings& bindings, const Term& term);

// For printing: the names that the running plan has for unbound variables.
std::function<std::string_view(std::uint32_t)> variable_names(const Intention& intention);

// An event's literal with its annotations.
Term literal_of(const Event& event);

}  // namespace tenet
