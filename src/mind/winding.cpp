// What has to happen between the end of a plan and whatever follows it: the actions and subgoals
// that it started come to rest, and its `undo` steps run.
#include "mind/choice/imagination.hpp"
#include "mind/declared/deliberator.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/rewrite.hpp"

namespace tenet {

Awaiter Mind::await(Intention& intention) {
  ++intention.duties().outstanding;
  return {intention.handle, intention.id};
}

Intention* Mind::find(Awaiter awaiter) const {
  if (awaiter.handle >= agent.intentions.size() || !agent.intentions[awaiter.handle])
    return nullptr;
  return agent.intention(awaiter.handle).id == awaiter.id ? &agent.intention(awaiter.handle)
                                                          : nullptr;
}

void Mind::release_awaiter(Awaiter awaiter) {
  Intention* intention = find(awaiter);
  if (intention == nullptr) return;
  --intention->duties().outstanding;
  if (intention->waits_for(Wait::Kind::Cleanup) || intention->waits_for(Wait::Kind::Branches))
    wake(*intention);
}

Intention& Mind::start_routine(Purpose purpose, const Routine& routine, std::string_view reason,
                               EntryId because) {
  Intention& intention = create_intention();
  intention.purpose = purpose;
  const std::string_view name = purpose == Purpose::Undo
                                    ? "undo"
                                    : (purpose == Purpose::Branch     ? "parallel"
                                       : purpose == Purpose::Thought  ? "reconsideration"
                                       : purpose == Purpose::Planning ? "planning"
                                       : purpose == Purpose::Imagined ? "imagining"
                                                                      : "refresh");
  push_event(intention, {.literal = Term::atom(name)});
  Bindings& bindings = intention.bindings;
  Frame& frame = intention.top();
  frame.flags = 0;
  frame.plan = routine.plan;
  frame.resume = routine.code;
  std::uint32_t slot = frame.base = frame.goal;
  bindings.extend(frame.base + routine.plan->slots);
  const Term values = bindings.attach(routine.values);
  for (const Term& value : elements(values)) bindings.bind(slot++, value);
  frame.chosen = bindings.mark();
  if (society.tracing) trace_routine(intention, routine.span, reason, because);
  make_ready(intention);
  return intention;
}

void Mind::register_undo(Intention& intention, Pc code, const Term& values) {
  Deliberator::enable(*this);
  const std::uint32_t depth = intention.event_frame();
  intention.duties().undos.push_back(
      {{intention.top().plan, code, intention.bindings.detach(values), current_span(intention)},
       depth,
       ++agent.serials});
}

void Mind::discard_undos(Intention& intention, std::uint32_t depth) {
  if (intention.has_duties())
    std::erase_if(intention.duties().undos,
                  [depth](const Undo& undo) { return undo.depth >= depth; });
}

void Mind::adopt_undos(Intention& intention, Vector<Undo> undos) {
  if (undos.empty()) return;
  Vector<Undo>& own = intention.duties().undos;
  own.insert(own.end(), undos.begin(), undos.end());
  std::ranges::sort(own, {}, &Undo::serial);
}

void Mind::settle_up(Intention& intention, std::uint32_t depth, Sequel sequel) {
  if (intention.has_duties()) [[unlikely]] {
    Duties& duties = intention.duties();
    duties.depth = depth;
    duties.sequel = sequel;
    if (duties.outstanding == 0 && !duties.undos.empty() && duties.undos.back().depth >= depth) {
      const Undo undo = std::move(duties.undos.back());
      duties.undos.pop_back();
      start_routine(Purpose::Undo, undo.routine, "the plan that registered it did not succeed",
                    cause_of(intention))
          .duties()
          .awaiters.push_back(await(intention));
    }
    if (duties.outstanding > 0) {
      intention.wait.yields_floor = true;
      return block(intention, Wait::Kind::Cleanup);
    }
  }
  switch (sequel) {
    case Sequel::Recover:
      return queue_event_of(intention);
    case Sequel::GoOn:
      return go_on(intention);
    case Sequel::Release:
      return release(intention);
  }
}

// Returns whether no other branch is left to go on in its place.
bool Mind::hand_over_to_branches(Intention& intention, bool has_succeeded) {
  bool is_last = true;
  while (!intention.forks.empty()) {
    const std::uint64_t id = intention.forks.back().fork;
    Fork& fork = agent.extras->forks[id];
    is_last = fork.members == 1;
    if (!is_last && intention.has_duties()) {
      // What it registered in a branch that did not succeed is its own to undo.
      std::erase_if(intention.duties().undos, [&](const Undo& undo) {
        if (has_succeeded || undo.serial < id) fork.undos.push_back(undo);
        return has_succeeded || undo.serial < id;
      });
    }
    unlink_fork(intention);
  }
  return is_last;
}

// From here on it has no frames, and programs can no longer see it.
void Mind::wind_up(Intention& intention, PlanEnd how, const Term& failure) {
  const memory::Ceiling lifted(memory::unlimited);
  const bool has_succeeded = how == PlanEnd::Finished || how == PlanEnd::Succeeded;
  const std::uint32_t shared_frames =
      intention.forks.empty() ? 0 : intention.forks.back().depth + 1;
  const bool is_last = hand_over_to_branches(intention, has_succeeded);
  const std::uint32_t own_from = is_last ? 0 : shared_frames;
  if (society.traces_declared) trace_end(intention, own_from, how, failure);
  std::erase_if(intention.deadlines,
                [own_from](const Deadline& deadline) { return deadline.depth < own_from; });
  if (has_succeeded || (stopping_ && stopping_->by_success))
    discard_undos(intention, intention.purpose == Purpose::Branch && has_succeeded ? no_frame : 0);

  if (is_last) {
    switch (intention.purpose) {
      case Purpose::Pursuit:
        Deliberator(*this).end_plan(intention, how, failure);
        break;
      case Purpose::Epilogue:
        Deliberator(*this).end_epilogue(intention, how, failure);
        break;
      case Purpose::Script:
        Deliberator(*this).end_script(intention, how, failure);
        break;
      case Purpose::Refresh:
        Deliberator(*this).end_refresh(
            intention.duties().subject,
            has_succeeded ? Term()
                          : (failure ? failure : failure_annotations("dropped", "it was dropped")));
        break;
      case Purpose::Request:
        Deliberator(*this).end_request(intention, how, failure);
        break;
      case Purpose::Thought:
        Deliberator(*this).end_thought();
        break;
      case Purpose::Planning:
        Deliberator(*this).end_planning(intention, failure);
        break;
      case Purpose::Imagined:
        society.imagination->end_goal(intention, how, failure);
        break;
      case Purpose::Branch:
        end_branch(intention, how, failure);
        break;
      default:
        break;
    }
  }
  if (!intention.frames.empty()) unwind(intention, 0);
  settle_up(intention, 0, Sequel::Release);
}

void Mind::discharge(Intention& intention) {
  if (intention.purpose == Purpose::Pursuit) Deliberator(*this).remove_member(intention);
  if (intention.has_duties())
    for (const Awaiter awaiter : intention.duties().awaiters) release_awaiter(awaiter);
  intention.forget_duties();
}

void Mind::stop(Intention& intention, bool by_success, std::string_view reason) {
  if (intention.frames.empty()) return;
  const Stop why{by_success || (stopping_ != nullptr && stopping_->by_success), reason};
  const Restore stopping(stopping_, &why);
  leave_forks(intention, 0, false);
  interrupt(intention, {Interrupt::Kind::Drop});
}

}  // namespace tenet
