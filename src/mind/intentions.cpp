// The life of an intention: where it is kept, and which queue it is in.
#include <set>

#include "mind/declared/deliberator.hpp"

namespace tenet {
namespace {

constexpr std::size_t max_spare_intentions = 1024;
constexpr std::size_t max_spare_bytes = 16 << 10;

}  // namespace

void Agent::shrink() {
  if (mailbox.empty()) mailbox = {};
  if (events.empty()) events = {};
  if (run_queue.empty()) run_queue = {};
  if (intentions.size() != free_handles.size()) return;
  intentions = {};
  free_handles = {};
}

Box<Intention> Mind::spare_intention() {
  return society.spare_intentions.empty() ? Box<Intention>::make() : society.spare_intentions.pop();
}

void Mind::recycle(Box<Intention> intention) {
  Intention& used = *intention;
  const std::size_t bytes = used.bindings.cells.bytes() + used.choices.bytes() +
                            used.solutions.bytes() + used.continuations.bytes();
  if (society.spare_intentions.size() == max_spare_intentions || bytes > max_spare_bytes) return;
  used.bindings.cells.clear();
  used.bindings.trail.clear();
  used.frames.clear();
  used.choices.clear();
  used.continuations.clear();
  used.state = Intention::State::Running;
  used.suspended = false;
  used.atomic_frames = 0;
  used.conditional_frames = 0;
  used.interrupt = {};
  used.owner = 0;
  used.inherited_frames = 0;
  society.spare_intentions.push(std::move(intention));
}

Intention& Mind::enrol(Box<Intention> intention) {
  const bool is_new = agent.free_handles.empty();
  const Handle handle = is_new ? agent.intentions.size() : agent.free_handles.pop();
  if (is_new) agent.intentions.push({});
  agent.mark_intention(handle);
  intention->handle = handle;
  intention->id = ++agent.intentions_made;
  return **new (&agent.intentions[handle]) Box(std::move(intention));  // An empty box owns nothing.
}

Intention& Mind::create_intention() {
  Intention& intention = enrol(spare_intention());
  intention.atomic_frames = first_atomic_frames_;
  return intention;
}

// The copy is in no queue, wait or fork.
Intention& Mind::copy_intention(const Intention& original) {
  fuel -= original.frames.size();
  Intention& copy = create_intention();
  copy.bindings = original.bindings;
  copy.frames = original.frames;
  copy.choices = original.choices;
  copy.continuations = original.continuations;
  copy.atomic_frames = original.atomic_frames;
  copy.conditional_frames = original.conditional_frames;
  copy.owner = original.owner;
  copy.inherited_frames = original.inherited_frames;
  if (copy.conditional_frames > 0) ++agent.conditional_intentions;
  return copy;
}

// It must be in no queue or wait.
void Mind::release(Intention& intention) {
  if (intention.has_duties() || intention.purpose != Purpose::None) [[unlikely]]
    discharge(intention);
  if (agent.atomic == intention.handle) agent.atomic = no_handle;
  if (intention.conditional_frames > 0) --agent.conditional_intentions;
  // The other branches of a fork share its deadlines.
  for (const Deadline& deadline : intention.deadlines)
    if (intention.forks.empty() || deadline.depth > intention.forks.back().depth)
      cancel_timer(deadline.timer);
  intention.deadlines.clear();
  while (!intention.forks.empty()) unlink_fork(intention);
  const Handle handle = intention.handle;
  agent.free_handles.push(handle);
  recycle(std::move(agent.intentions[handle]));
}

void Mind::push_event(Intention& intention, Event&& event) {
  Bindings& bindings = intention.bindings;
  if (event.literal.is_open()) event.literal = bindings.attach(event.literal);
  const std::uint32_t goal = bindings.cells.size() + 2;
  const std::span<const Term> args = event.literal.args();
  Term* cell = bindings.cells.push_uninitialised(args.size() + 2);
  new (cell++) Term(event.literal.functor());
  new (cell++)
      Term(event.annotations ? std::move(event.annotations) : Term(event.literal.annotations()));
  std::uint8_t flags = Frame::Pending;
  for (const Term& argument : args)
    if ((new (cell++) Term(argument))->is_qualified()) flags |= Frame::Qualified;
  intention.push_frame(event.kind, goal, flags).step = event.step;
  intention.poster = event.poster;
}

// An atomic intention shuts the others out, unless it is suspended.
bool Mind::claim_floor(Intention& intention) {
  const bool is_free = agent.atomic == no_handle || agent.atomic == intention.handle;
  if (is_free)
    agent.atomic = intention.is_atomic() && !intention.suspended && !intention.wait.yields_floor
                       ? intention.handle
                       : no_handle;
  return agent.atomic == intention.handle;
}

void Mind::make_ready(Intention& intention, bool keeps_the_floor) {
  attention = true;
  const bool has_floor = claim_floor(intention);
  intention.state = intention.suspended ? Intention::State::Held : Intention::State::Ready;
  if (has_floor || intention.suspended) return;
  if (keeps_the_floor && agent.atomic == no_handle) {
    agent.atomic = intention.handle;
  } else {
    agent.run_queue.push(intention.handle);
  }
}

void Mind::queue_event_of(Intention& intention) {
  attention = true;
  intention.state = Intention::State::Posted;
  if (claim_floor(intention)) return;
  Event event{.kind = intention.top().kind,
              .origin = Event::Origin::Internal,
              .intention = intention.handle};
  intention.suspended ? agent.extra().suspended_events.push_back(std::move(event))
                      : agent.events.push(std::move(event));
}

void Mind::withdraw(Intention& intention) {
  const Handle handle = intention.handle;
  const auto is_its_event = [handle](const Event& event) { return event.intention == handle; };
  attention = true;
  if (intention.state == Intention::State::Waiting || intention.wait.result) end_wait(intention);
  if (agent.atomic == handle) {
    agent.atomic = no_handle;
  } else if (intention.state == Intention::State::Ready) {
    agent.run_queue.erase_first([handle](Handle queued) { return queued == handle; });
  } else if (intention.state == Intention::State::Posted && intention.suspended) {
    std::erase_if(agent.extra().suspended_events, is_its_event);
  } else if (intention.state == Intention::State::Posted) {
    agent.events.erase_first(is_its_event);
  }
  intention.state = Intention::State::Running;
}

void Mind::begin_frame(Intention& intention, Frame& frame) {
  if (frame.plan->atomic) intention.enter_atomic_frame();
  if (frame.plan->has_goal_condition) {
    frame.flags |= Frame::Conditional;
    if (intention.conditional_frames++ == 0) ++agent.conditional_intentions;
    attention = true;
  }
  if (frame.plan->while_condition) Deliberator(*this).start_monitor(intention);
  if (society.tracing && !is_tentative_) trace_start(intention, cause_of(intention));
  if (frame.kind == TriggerKind::Achieve)
    announce(intention, intention.frames.size() - 1, "executing");
}

void Mind::unwind(Intention& intention, std::uint32_t depth) {
  intention.cut(intention.frames[depth].choices);
  for (const Frame& frame : intention.frames.from(depth)) {
    if (frame.has(Frame::Atomic)) leave_atomic_frame(intention);
    if (frame.has(Frame::Conditional) && --intention.conditional_frames == 0)
      --agent.conditional_intentions;
  }
  intention.frames.truncate(depth);
  for (; !intention.deadlines.empty() && intention.deadlines.back().depth >= depth;
       intention.deadlines.pop_back())
    cancel_timer(intention.deadlines.back().timer);
}

void Mind::retire(std::shared_ptr<const Code> code) {
  auto& retired = agent.extra().retired;
  if (retired.size() >= 64 && std::has_single_bit(retired.size())) {
    std::set<const Code*> running;
    bool in_a_rule = false;
    for (const auto& [id, fork] : agent.extras->forks)
      for (const Undo& undo : fork.undos) running.insert(undo.routine.plan);
    for (const Box<Intention>& intention : agent.intentions) {
      if (!intention) continue;
      if (intention->has_duties())
        for (const Undo& undo : intention->duties().undos) running.insert(undo.routine.plan);
      for (const Frame& frame : intention->frames) running.insert(frame.plan);
      running.insert(intention->poster);
      in_a_rule = in_a_rule || !intention->choices.empty();
    }
    for (std::uint32_t i = 0; i < agent.events.size(); ++i) running.insert(agent.events[i].poster);
    for (const Event& event : agent.extras->suspended_events) running.insert(event.poster);
    std::erase_if(retired, [&](const std::shared_ptr<const Code>& old) {
      return !running.contains(old.get()) && !(in_a_rule && old->source.term.has(words.rule));
    });
  }
  retired.push_back(std::move(code));
}

Vector<Intention*> Mind::all_intentions() const {
  Vector<Intention*> all;
  const auto add = [&](Handle handle) {
    if (handle != no_handle && &agent.intention(handle) != current)
      all.push_back(&agent.intention(handle));
  };
  if (current != nullptr) all.push_back(current);
  for (std::uint32_t i = 0; i < agent.events.size(); ++i) add(agent.events[i].intention);

  const auto unqueued = static_cast<std::ptrdiff_t>(all.size());
  for (const Box<Intention>& each : agent.intentions) {
    if (!each || each->frames.empty()) continue;
    const bool is_queued = each->handle != agent.atomic &&
                           (each->state == Intention::State::Ready ||
                            (each->state == Intention::State::Posted && !each->suspended));
    if (!is_queued) add(each->handle);
  }
  std::ranges::sort(all.begin() + unqueued, all.end(), {}, &Intention::id);
  for (std::uint32_t i = 0; i < agent.run_queue.size(); ++i) add(agent.run_queue[i]);
  return all;
}

}  // namespace tenet
