// The reasoning cycle: one message, one event, one step.
#include "mind/declared/deliberator.hpp"
#include "mind/names.hpp"
#include "term/literal.hpp"

namespace tenet {

Term literal_of(const Event& event) {
  return event.annotations ? with_annotations(event.literal, event.annotations) : event.literal;
}

std::int64_t Mind::run(std::int64_t steps) {
  const std::int64_t limit = society.limits.agent_bytes;
  const std::int64_t heap_before = memory::heap.used;
  ceiling_ = heap_before + std::max(limit - agent.memory_estimate, limit / 2);
  fuel = steps;
  agent.filters_options |= counsel != nullptr;
  if (society.mediator != nullptr && agent.plans->is_artifact()) [[unlikely]]
    serve();
  while (fuel > 0 && has_work() && (watcher == nullptr || !watcher->halts_cycle(*this))) cycle();

  agent.memory_estimate =
      std::max<std::int64_t>(0, agent.memory_estimate + memory::heap.used - heap_before);
  if (agent.memory_estimate > limit) [[unlikely]]
    enforce_memory_limit();
  if (agent.beliefs.has_many_tables()) [[unlikely]]
    sweep_beliefs();
  return steps - fuel - unspent_;
}

void Mind::end_slice() {
  unspent_ += std::exchange(fuel, 0);
  has_ended_slice_ = true;
}

// A slice may end inside any stage, and the next one carries on from there.
void Mind::cycle() {
  using Stage = Agent::Stage;
  --fuel;
  if (agent.preempted != no_handle) [[unlikely]]
    return take(agent.intention(std::exchange(agent.preempted, no_handle)), Entry::Resume);
  cause = 0;
  if (society.fate != nullptr) [[unlikely]]
    return cycle_by_fate();
  if (agent.deliberation && !Deliberator(*this).begin_cycle()) [[unlikely]]
    return;
  if (agent.stage == Stage::Sense) sense();
  if (agent.stage == Stage::Deliberate) deliberate();
  if (agent.stage != Stage::Act || agent.preempted != no_handle) return;
  prepare_to_act();
  act();
}

// The same, but it may pause after a stage that had something to do.
void Mind::cycle_by_fate() {
  using Stage = Agent::Stage;
  using Question = Fate::Question;
  const std::optional<Question> paused = std::exchange(agent.extra().pause, std::nullopt);
  const auto pauses = [&](Question at) {
    if (at != paused && agent.preempted == no_handle && has_work() &&
        society.fate->choose(at, 2) == 1)
      agent.extras->pause = at;
    return agent.extras->pause.has_value();
  };
  if (paused == Question::PauseAtStep) return act();
  if (!paused && agent.deliberation && !Deliberator(*this).begin_cycle()) return;

  const bool thinks = agent.stage != Stage::Act;
  const bool has_mail = !agent.mailbox.empty();
  const bool is_quiet = thinks && !has_input() && agent.events.empty() &&
                        agent.atomic == no_handle && !agent.deliberation;
  if (agent.stage == Stage::Sense) sense();
  if (agent.stage == Stage::Deliberate) {
    if (has_mail && pauses(Question::PauseAtEvent)) return;
    if (!agent.events.empty() || agent.atomic != no_handle || has_input())
      society.note(Fate::Use::Event);
    deliberate();
  }
  if (agent.stage != Stage::Act || agent.preempted != no_handle) return;
  // A slice can end between the choice of a plan and its first step, and a shared belief change
  // there.
  if (thinks && agent.deliberation && has_ready_work() && !society.shared.empty()) return;
  if (!is_quiet && pauses(Question::PauseAtResult)) return;
  const bool has_tasks = agent.has_tasks;
  prepare_to_act();
  if (!has_tasks || !pauses(Question::PauseAtStep)) act();
}

void Mind::sense() {
  if (agent.plans->has_idle_plans) [[unlikely]] {
    const bool asleep = !has_input() && (agent.asleep || !has_ready_work());
    if (std::exchange(agent.asleep, asleep) != asleep)
      post({.literal = asleep ? names.sleeping : names.awaking});
  }
  const std::uint32_t messages =
      agent.options.cycles_between_mail > 1 ? take_mail_in() : agent.options.sense_cycles;
  if (!agent.mailbox.empty() && messages > 0 &&
      (agent.options.cycles_between_mail > 1 || !puts_off_mail())) {
    // What the last step made true is noticed before a message can undo it.
    if (agent.has_tasks) recheck_waits();
    if (agent.preempted != no_handle) return;
    for (std::uint32_t i = 0; i < messages && !agent.mailbox.empty(); ++i)
      if (read_next_message()) return;
  }
  agent.stage = Agent::Stage::Deliberate;
}

bool Mind::read_next_message() {
  try {
    return read_message(agent.mailbox.pop());
  } catch (const StepError& error) {
    warn({}, std::string("a message is refused: ") + error.what());
    return false;
  }
}

void Mind::deliberate() {
  if (agent.has_tasks) recheck_waits();
  if (agent.preempted != no_handle) return;
  if (agent.next_timer <= society.clock.now) fire_timers();
  if (agent.has_tasks) {
    Extras& extras = agent.extra();
    std::uint32_t position = 0;
    while (position < agent.events.size() &&
           agent.events[position].kind >= TriggerKind::AchieveState)
      ++position;
    post_position_ = position;
    for (Event& event : std::exchange(extras.meta_events, {})) post(std::move(event));
    post_position_.reset();
    agent.has_tasks = !extras.woken.empty() || !extras.results.empty() ||
                      (agent.deliberation && Deliberator(*this).has_work());
  }
  agent.stage = Agent::Stage::Act;
  for (int i = 0; i < agent.options.deliberate_cycles && agent.preempted == no_handle; ++i)
    select_event();
}

void Mind::select_event() {
  if (agent.atomic != no_handle) {
    Intention& intention = agent.intention(agent.atomic);
    if (intention.state != Intention::State::Posted) return;
    agent.atomic = no_handle;
    return take(intention, Entry::Select);
  }
  while (!agent.events.empty()) {
    if (counsel != nullptr) [[unlikely]]
      put_advised_event_first();
    Event event = agent.events.pop();
    if (event.origin == Event::Origin::Internal)
      return take(agent.intention(event.intention), Entry::Select);
    if (event.origin == Event::Origin::Reaction)
      return make_ready(agent.intention(event.intention));
    if (handle_external(std::move(event))) return;
  }
}

// False if the event was discarded, which does not use up the cycle's event.
bool Mind::handle_external(Event&& event) {
  if (event.origin == Event::Origin::Mail) note_mail_taken(event);
  const bool is_belief = event.kind <= TriggerKind::BeliefRemoved;
  if (is_belief && agent.plans->has_subplans) offer_to_subplans(event);
  if (is_belief && !agent.options.requeue_events &&
      agent.plans->plans_for(event.kind, event.literal.functor()).empty())
    return false;

  Intention& intention = create_intention();
  const bool is_timed =
      event.kind == TriggerKind::Achieve &&
      has_deadline(event.annotations ? event.annotations : event.literal.annotations());
  if (event.cause != 0) intention.duties().latest = event.cause;
  push_event(intention, std::move(event));
  if (is_timed) start_deadline(intention);
  discarded_ = false;
  take(intention, Entry::Select);
  return !discarded_;
}

inline void Mind::prepare_to_act() {
  if (agent.conditional_intentions > 0) check_goal_conditions();
  if (agent.has_tasks) take_action_result();
}

void Mind::act() {
  agent.stage = Agent::Stage::Sense;
  if (agent.options.act_cycles == 1) [[likely]] {
    give_turn();
    return;
  }
  // As in Jason, the intention that went last counts once more.
  const std::uint32_t contenders =
      agent.run_queue.size() + (agent.atomic != no_handle || agent.extra().has_just_acted ? 1 : 0);
  for (auto turns = std::clamp<std::uint32_t>(contenders, 1, agent.options.act_cycles);
       turns > 0 && agent.preempted == no_handle; --turns)
    agent.extra().has_just_acted = give_turn();
}

// False if no intention can take one.
bool Mind::give_turn() {
  const bool can_run = agent.atomic == no_handle
                           ? !agent.run_queue.empty()
                           : agent.intention(agent.atomic).state == Intention::State::Ready;
  if (!can_run || agent.preempted != no_handle) return false;
  if (counsel != nullptr && agent.atomic == no_handle) [[unlikely]]
    put_advised_intention_first();
  const Handle next =
      agent.atomic == no_handle ? agent.run_queue.pop() : std::exchange(agent.atomic, no_handle);
  take(agent.intention(next), Entry::Turn);
  return true;
}

void Mind::post(Event&& event) {
  if (agent.plans->has_meta_plans && event.kind == TriggerKind::Achieve) [[unlikely]]
    announce(event.kind, literal_of(event), "pending");
  if (agent.event_waits > 0) [[unlikely]]
    offer_event(event.kind, event.literal.functor(), event.literal.args(),
                [&] { return literal_of(event); });
  if (society.traces_declared && (society.tracing || agent.deliberation)) [[unlikely]]
    event.cause = event.kind <= TriggerKind::BeliefRemoved && last_change != 0 ? last_change
                                                                               : current_cause();
  attention = true;
  if (!post_position_) [[likely]]
    return agent.events.push(std::move(event));
  agent.events.insert((*post_position_)++, std::move(event));
}

void Mind::post(const Term& trigger) {
  post({.kind = variant<TriggerKind>(trigger), .literal = trigger[0]});
}

void Mind::publish_event(Intention& intention) {
  const std::uint32_t depth = intention.frames.size() - 1;
  const Frame& frame = intention.top();
  if (frame.is_goal()) announce(intention, depth, "pending");
  if (agent.event_waits > 0)
    offer_event(frame.kind, intention.functor(frame), intention.arguments(frame),
                [&] { return goal_of(intention, depth); });
}

}  // namespace tenet
