// The BDI loop over an agent's declarations: revise beliefs, generate options, check intentions,
// filter. Like `Mind`, it is a view on the agent's state, made wherever it is needed. An agent with
// no declarations has no such state, and never comes here.
#pragma once

#include "mind/mind.hpp"

namespace tenet {

namespace reconsider {
class Policy;
}

struct Catalog;
struct Choices;
struct Commitment;
struct Contest;
struct Deliberation;
struct Errand;
struct Flight;
struct Instance;
struct Planning;
struct Rank;
struct Reconsideration;
struct Ruling;
struct Touched;
struct ViewChange;

enum class InstanceState : std::uint8_t { Ended, Option, Dormant, Waiting, Intended, Inhibited };

// A policy of reconsideration that the embedding program supplies. It may throw `StepError`.
using HostPolicy = std::function<Ruling(const Contest&)>;

enum class Truth : std::uint8_t { False, True, Unknown };

// The latest unknown literal that has a `refresh`.
struct Awaited {
  Term key{};
  std::uint32_t at = 0;  // `Agent::unknowns` just after it was met.
  Term failure{};        // Set if its refresh has failed, and is not running.
};

// The entry for a change, without its place and with only the cause that the records show.
TraceEntry describe_change(const Record& before, const Record& after);

class Deliberator {
 public:
  // Gives the agent the state, if it has none.
  explicit Deliberator(Mind& mind);

  // tick.cpp
  static std::shared_ptr<const Catalog> catalog_for(
      std::shared_ptr<const Declarations> declarations);
  static void enable(Mind& mind) { static_cast<void>(Deliberator(mind)); }
  static void declare(Mind& mind, std::shared_ptr<const Catalog> catalog);
  // Brings everything up to date with the changes that `actor`'s plan, if any, has just made.
  void tick(std::uint32_t actor = no_instance);
  // Ticks. False if the cycle has gone to looking ahead, and the agent is to do nothing else.
  bool begin_cycle();
  // Whether anything was watching.
  bool notice(Subject subject, const Term& functor, std::span<const Term> args);
  void notice_new_plans();
  void ring(const Timer& timer);
  bool has_work() const;
  static std::size_t bytes(const Agent& agent);

  // facts.cpp
  bool is_declared(const Term& functor) const;
  // Whether adding a fact already removes the one that it supersedes.
  bool replaces_by_key(const Term& functor, std::span<const Term> args) const;
  const BeliefTable* shared_table(const Term& functor) const;
  // As `Mind::add_fact`.
  Term add(const Term& functor, std::span<const Term> args, const Term& annotations, bool at_end);
  // False if the predicate is not declared.
  bool retract(const Term& functor, Row row, const Term& annotations);
  void forget_stale(const Term& pattern);
  void hear(const SharedBeliefs::Change& change);
  void listen_to_shared(bool to_all = false);
  // The records whose facts could match `pattern`.
  Vector<Record> records(const Term& pattern, bool with_fresh);
  // False if the answer comes with the next round.
  bool request_swap(const Term& expected, const Term& replacement);
  void settle_swap(const SharedBeliefs::Swap& request);
  Term take_swapped();
  // Notes when a watcher has to look again.
  bool is_after(double milliseconds);

  // refresh.cpp
  // Counts it in `Agent::unknowns` if it is unknown, and starts its refresh.
  void meet(const Term& functor, std::span<const Term> args);
  Topic topic_of(const Term& functor, std::span<const Term> args);
  // If an unknown literal was met since `Agent::unknowns` was `since`, and it has a refresh.
  const Awaited* awaited_since(std::uint32_t since) const;
  void wake_askers(const Term& key);
  void end_refresh(const Term& key, const Term& failure);

  // desires.cpp
  bool is_desire(const Intention& intention) const;
  void call(Intention& intention);
  void drop_caller(Intention& intention);
  // For `.desire`, `.drop_desire` and their kin: the live instances that no plan is running for.
  Vector<Term> idle_goals(const Term& pattern) const;
  void end_idle_goal(const Term& goal, PlanEnd how);

  // pursuit.cpp
  bool has_tried(const Intention& intention, const Plan& plan) const;
  void add_member(Intention& intention);
  void remove_member(Intention& intention);
  // `failure` is none unless the plan failed.
  void end_plan(Intention& intention, PlanEnd how, const Term& failure);
  // Whether its failure plan has itself failed, with no caller to hear of it.
  bool has_failed_alone(const Intention& epilogue) const;
  void end_epilogue(Intention& intention, PlanEnd how, const Term& failure);

  // planning.cpp
  // For the intention that makes a plan. Returns its next step, detached.
  Term go_on_planning(Intention& worker);
  void take_proposal(Intention& worker, const Term& steps);
  void end_planning(Intention& worker, const Term& failure);

  // requests.cpp
  // Calls a desire for someone outside. Entries of the kind `Request` with this id say how it goes.
  void take_request(const Term& goal, const Term& id);
  // The intention that waits for the desire, or null if the request has had its answer.
  Intention* find_request(const Term& id) const;
  void cancel_request(Intention& intention);
  void end_request(Intention& intention, PlanEnd how, const Term& failure);
  // For a `maintain` that stays though its callers have gone on. False if there is none.
  bool dismiss(const Term& goal);

  // monitors.cpp
  void start_monitor(Intention& intention);
  void stop_monitor(std::uint64_t serial);

  // actions.cpp
  // False if it is an ordinary action of the environment.
  static bool takes(Mind& mind, const Term& action);
  void request(Intention& intention, const Term& action);
  bool is_in_flight(std::uint64_t id) const;
  // Believes what a result says. False if no intention is to be given it, for now or for good.
  bool land(ActionResult& result);
  void abandon_action(Intention& intention);
  void end_script(Intention& intention, PlanEnd how, const Term& failure);
  void yield(Intention& intention, const Term& fact);
  bool answer_approval(std::uint64_t id, bool approved, std::string_view by = "a plan");

  // norms.cpp
  // Throws `StepError` if a prohibition blocks it. True if the step waits to know, and starts over.
  bool screen(Intention& intention, const Term& action);
  // For an action that goes ahead. `cause` is its entry in the trace.
  void note_breaches(const Term& action, EntryId cause);

  // reconsidering.cpp
  // In place of the declared one. The `by` goal stays.
  void set_policy(const reconsider::Policy& policy, std::shared_ptr<const HostPolicy> host);
  // Once an action of that instance's plan, if any, has its result.
  void count_action(std::uint32_t actor);

  // thoughts.cpp
  void end_thought();

  // resuming.cpp
  // Once the instances, nodes, monitors and timers are in place, rebuilds what follows from them.
  void relink();
  // In place of that, if the program has been edited. There must be no nodes.
  void reconcile();
  // For an action whose result was lost. False unless that is safe.
  bool send_again(std::uint64_t id);
  // Fails an action for good. `why` follows its name in the message.
  void give_up(std::uint64_t id, std::string error, std::string_view why);

  // explain.cpp
  // What `pattern` could be, as `[Term | Reason]` and `[Goal | Status]`.
  Vector<Term> reasons(const Term& pattern);
  Vector<Term> statuses(const Term& pattern) const;
  struct Progress {
    Term goal;
    std::string_view status;
    std::string reason;
  };
  Vector<Progress> progress_of_all(const Term& pattern);
  // Of the live instance that a call of `goal` would join.
  std::optional<Progress> progress_of(const Term& goal);

 private:
  friend class Selector;
  friend class Supposition;
  friend class Understudy;

  using Values = std::span<const Term>;
  using Solution = std::function<bool(Values)>;

  // conditions.cpp
  // Unbound values are none or a variable. Stops when `found` returns false. `Extras::reads` then
  // holds what was read.
  Truth solve(const Condition& condition, Values values, const Solution& found);
  Truth test(const Condition& condition, Values values);
  // "p(1) holds", or which part of it does not.
  std::string explain(const Condition& condition, Values values);
  void watch_reads(Watches::Watcher watcher, Row& list, bool keeps_old = false);
  static Term substituted(const Term& term, Values values);
  // Binds the variables of `pattern` in `values`. False if it cannot match the closed parts of
  // `term`.
  bool bind(const Term& pattern, const Term& term, std::span<Term> values);
  void wake();

  // facts.cpp
  struct Place;
  Place place_of(const Term& functor) const;
  static void check_types(const Term& owner, const std::vector<Parameter>& parameters,
                          std::span<const Term> args, bool outputs);
  Term change(const Place& place, const Record& before, Record after, bool at_end = false);
  Term react(const Record& before, const Record& after, bool posts_removal);
  EntryId trace_change(const Record& before, const Record& after);
  void expire(std::uint32_t belief);
  void arm_expiry(std::uint32_t belief);

  // refresh.cpp
  const BeliefTable* doubtful(const Term& functor) const;
  void start_refreshes();

  // views.cpp
  Positions key_positions(const Term& functor) const;
  void plant_views();
  void link_node(Row node);
  Row add_node(Row parent, const Term& values, bool is_doubt);
  void remove_node(Row node);
  void redo(const ViewChange& change);
  void redo_stage(Row node, const Term& seed, bool is_partial);
  Vector<Term> doubts_of_generator(const Term& generator, const Term& given, const Term& seed);
  std::uint32_t child_key(Row parent, const Term& values) const;
  void count_leaf(Row leaf, bool added);
  void settle_views();

  // derivation.cpp
  void support(std::uint32_t derivation, const Term& literal, Row leaf, bool added);
  void touch(std::uint32_t derivation, const Term& literal, bool is_doubt);
  void derive(std::uint32_t stratum);
  void give_up_deriving(std::uint32_t stratum);
  void show_derived(const Touched& touched, bool present);
  void report_derived(const Touched& touched, bool was_present);
  std::string derivation_reason(std::uint32_t derivation, const Term& fact);

  // desires.cpp
  const DesireDeclaration& desire_of(const Instance& instance) const;
  Term identity(std::uint32_t desire, std::span<const Term> args) const;
  std::uint32_t instance_for(std::uint32_t desire, const Term& goal);
  void values_of(const Instance& instance, Stack<Term, 16>& values);
  void offer(std::uint32_t desire, std::span<const Term> result, bool is_doubt, bool added);
  void mark_dirty(std::uint32_t index, bool has_changed = true);
  void arise(std::uint32_t index, std::string reason);
  void move_to(Instance& instance, InstanceState state, std::string_view to, std::string reason);

  // checks.cpp
  void check(std::uint32_t index);
  void update_when(std::uint32_t index);
  bool evaluate_conditions(std::uint32_t index);
  std::string explain(const Instance& instance, const Condition& condition);
  Term result_of_condition(const Instance& instance);
  void check_alive(std::uint32_t index);
  void succeed(std::uint32_t index, std::string reason);
  void end(std::uint32_t index, std::string_view to, std::string reason, const Term& failure);
  void conclude(std::uint32_t index);
  bool is_wanted(const Instance& instance) const;
  void set_priority(std::uint32_t index);
  void inherit_priority(Instance& subgoal, const Intention& caller);

  // norms.cpp
  Vector<std::uint32_t> prohibitions_of(const Term& action, bool violable);
  // Why the action may not go ahead, after tracing that.
  std::optional<std::string> objection(const Term& action, EntryId cause, const Span& at);
  void check_prohibition(std::uint32_t index);
  static bool is_owed(const Instance& instance);
  void conclude_norm(Instance& instance, std::string_view to, const std::string& reason);
  void announce(const Instance& norm, std::string_view event, const Term& annotations);
  int own_standing(const Instance& instance) const;

  // filter.cpp
  Rank rank_of(std::uint32_t index) const;
  void put_on_agenda(std::uint32_t index);
  void filter();
  void consider(std::uint32_t index);
  Vector<std::uint32_t> rivals_of(std::uint32_t index);
  bool outranks(std::uint32_t holder, std::uint32_t other) const;
  bool holds_passively(const Instance& instance) const;
  bool calls(std::uint32_t outer, std::uint32_t inner, Vector<std::uint32_t>* path = nullptr) const;
  std::string why_inhibited(std::uint32_t loser, std::uint32_t winner) const;
  void inhibit(std::uint32_t loser, std::uint32_t winner);
  void update_holder(std::uint32_t index);

  // bench.cpp
  void wait_behind(std::uint32_t loser, std::uint32_t winner);
  void leave_bench(std::uint32_t index);
  void call_from_bench(std::uint32_t desire);
  void release_losers(Instance& winner);
  std::string reason_of(std::uint32_t index);

  // pursuit.cpp
  Intention* choose_plan(std::uint32_t index);
  void pursue(std::uint32_t index, Intention& intention);
  // `unmade` says why `plan_with` made none.
  void run_out_of_plans(std::uint32_t index, bool is_volatile, const std::string& passed_over,
                        const std::string& unmade = {}, bool has_given_up = false);
  void wait_for_next_pass(std::uint32_t index, std::optional<double> delay, std::string reason);
  void begin_pass(Instance& instance);
  // False if it has to wait, because the plan is inside `atomic`.
  bool stop_plan(std::uint32_t index, bool by_success, const std::string& reason);
  void release_callers(std::uint32_t index);
  Vector<Awaiter> take_callers(Instance& instance) const;
  void fail_callers(std::uint32_t index);
  void resume_caller(Awaiter caller, const Term& result, const Term& failure);

  // planning.cpp
  static bool is_planning(const Instance& instance);
  bool take_made_plan(std::uint32_t index, Intention& intention);
  void make_plan(std::uint32_t index, bool is_volatile, const std::string& passed_over);
  void start_planning(std::uint32_t index);
  Instance* client_of(const Intention& worker);
  bool await_unknown(Intention& worker, Planning& planning);
  void stop_planning(Instance& instance, std::string_view reason);
  std::string note_plan_started(Instance& instance, const Intention& intention);
  void note_plan_ended(Instance& instance, PlanEnd how, const Term& failure);
  void review_made_plan(Intention& intention);

  // requests.cpp
  void answer_request(Intention& intention, TraceEntry entry);
  void answer_requests(std::uint32_t index, const Term& failure);

  // reconsidering.cpp
  void adopt_declared_policy();
  Commitment* commitment_of(std::uint32_t index) const;
  void make_due(std::uint32_t holder);
  void meet_rival(std::uint32_t holder, std::uint32_t rival, bool is_ahead);
  void forget_rival(std::uint32_t holder, std::uint32_t rival);
  // Whether a challenger that outranks the holder may displace it now.
  bool gives_way(std::uint32_t holder, std::uint32_t challenger);
  Term thinking_goal() const;
  void reconsider();
  std::optional<std::uint32_t> best_rival(std::uint32_t holder);
  // Whether to think.
  bool decide(std::uint32_t holder);
  Ruling ask_custom_policy(std::uint32_t holder, const Contest& contest);
  void open(std::uint32_t holder);

  // thoughts.cpp
  Vector<std::uint32_t> with_callers(std::uint32_t index) const;
  Vector<Intention*> workers_of(std::uint32_t index) const;
  bool is_thinking() const;
  bool is_part_of_thought(const Intention& intention) const;
  bool serves_thought(std::uint32_t index) const;
  bool serves_thought(const Intention& intention) const;
  bool thinks_for(std::uint32_t subgoal, std::uint32_t holder) const;
  void begin_thought(const Vector<std::uint32_t>& contested);
  void release_for_thought(std::uint32_t index);
  void charge_thought(const Flight& flight);

  // estimates.cpp
  double seconds_since(Time time) const;
  void follow(std::uint32_t index, InstanceState before, std::string_view to);
  void sight(std::uint32_t index);
  void commit(std::uint32_t index);
  void observe(std::uint32_t index);
  void learn_from_end(std::uint32_t index, std::string_view to);
  void estimate(std::uint32_t holder, std::uint32_t candidate);

  // monitors.cpp
  void check_monitors();

  // actions.cpp
  std::optional<std::string> unmet_precondition(Flight& flight);
  void withdraw_approval(std::uint64_t id, const Flight& flight);
  bool start_script(std::uint64_t id);
  void check_result(Flight& flight, const ActionResult& result);
  Term effect_of(const Flight& flight, const Term& literal);
  void send(std::uint64_t id);
  std::shared_ptr<const Errand> errand_for(const Flight& flight);
  void believe_outcome(const Flight& flight, const ActionResult& result);
  void time_out(std::uint64_t id);
  void stop_script(Flight& flight, const std::string& reason);
  EntryId trace_action(const Flight& flight, std::string_view to, std::string reason);

  // chances.cpp
  void simulate(std::uint64_t id);
  // Throws `StepError` if the chances are no probabilities.
  std::uint32_t draw_outcome(const Flight& flight);
  void check_fact(const Term& fact) const;
  void check_effects(const Flight& flight);
  void believe_effects(const Flight& flight);

  // resuming.cpp
  void index_instances();
  void refit(std::uint32_t index);
  void recall_derived(bool are_in_doubt);

  // explain.cpp
  std::optional<std::uint32_t> live_instance(const Term& goal) const;
  Progress progress(std::uint32_t index);
  Vector<std::uint32_t> live_instances(const Term& pattern) const;

  Mind& mind_;
  Agent& agent_;
  Deliberation& state_;
  const Catalog& catalog_;
};

}  // namespace tenet
