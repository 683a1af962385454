// Asking the host's hooks for the choices that the cycle would otherwise make.
#include <fmt/format.h>

#include "mind/mind.hpp"
#include "mind/restore.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

// The usual choice is the first.
template <class Ask>
std::uint32_t advised_position(Mind& mind, std::string_view hook, std::size_t count, Ask ask) {
  try {
    const std::size_t position = ask();
    if (position < count) return static_cast<std::uint32_t>(position);
    mind.warn({}, fmt::format("{} chose position {} of only {}", hook, position, count));
  } catch (const StepError& error) {
    mind.warn({}, fmt::format("{} failed: {}", hook, error.what()));
  }
  return 0;
}

template <class Item>
void bring_to_front(Queue<Item>& queue, std::uint32_t position) {
  for (; position > 0; --position) std::swap(queue[position], queue[position - 1]);
}

Term trigger_at(Intention& intention, std::uint32_t depth) {
  return Term::structure(functor_of(intention.frames[depth].kind),
                         {Mind::goal_of(intention, depth)});
}

}  // namespace

void Mind::put_advised_event_first() {
  if (!counsel->select_event || agent.events.size() < 2) return;
  const auto ask = [&] {
    Vector<Term> triggers;
    for (std::uint32_t i = 0; i < agent.events.size(); ++i) {
      const Event& event = agent.events[i];
      if (event.intention == no_handle) {
        triggers.push_back(Term::structure(functor_of(event.kind), {literal_of(event)}));
      } else {
        Intention& intention = agent.intention(event.intention);
        triggers.push_back(trigger_at(intention, intention.frames.size() - 1));
      }
    }
    return counsel->select_event(triggers);
  };
  bring_to_front(agent.events, advised_position(*this, "select_event", agent.events.size(), ask));
}

void Mind::put_advised_intention_first() {
  Queue<Handle>& ready = agent.run_queue;
  if (!counsel->select_intention || ready.size() < 2) return;
  const auto ask = [&] {
    Vector<Counsel::Contender> contenders;
    for (std::uint32_t i = 0; i < ready.size(); ++i) {
      Intention& intention = agent.intention(ready[i]);
      const Frame& frame = intention.frames[intention.event_frame()];
      contenders.push_back({intention.id, trigger_at(intention, 0), label_in(intention, frame)});
    }
    return counsel->select_intention(contenders);
  };
  bring_to_front(ready, advised_position(*this, "select_intention", ready.size(), ask));
}

Term Mind::label_in(const Intention& intention, const Frame& frame) {
  if (frame.plan == nullptr || !frame.plan->label.is_literal()) return words.no_label;
  return intention.bindings.detach(frame.plan->in_frame(frame.plan->label, frame.base));
}

std::uint32_t Mind::advised_option(Intention& intention, std::span<const PlanOption> options) {
  if (options.size() < 2) return 0;
  return advised_position(*this, "select_plan", options.size(), [&] {
    Vector<Term> labels;
    for (const PlanOption& option : options) labels.push_back(option.label);
    return counsel->select_plan(trigger_at(intention, intention.frames.size() - 1), labels);
  });
}

// False if the change is to be made as proposed. Otherwise the hook's has been made in its place.
bool Mind::is_overruled(const Term& removed, const Term& added) {
  if (!counsel->revise) return false;
  Counsel::Proposal proposal;
  if (removed) proposal.removed.push_back(renumbered(removed));
  if (added) proposal.added.push_back(renumbered(added));
  Counsel::Proposal revised;
  try {
    revised = counsel->revise(proposal);
  } catch (const StepError& error) {
    warn({}, fmt::format("revise_beliefs failed: {}", error.what()));
    return false;
  }
  if (revised == proposal) return false;
  const Restore<const Counsel*> unadvised(counsel, nullptr);
  for (const Term& pattern : revised.removed) {
    Intention scratch;
    disbelieve(scratch, scratch.bindings.attach(pattern));
  }
  for (const Term& belief : revised.added) believe(belief);
  return true;
}

bool Mind::is_overruled(Intention& intention, StepKind kind, std::uint32_t goal) {
  const Stack<Term>& cells = intention.bindings.cells;
  const Term literal = make_literal(cells[goal - 2], cells.from(goal), cells[goal - 1]);
  if (kind == StepKind::Remove || kind == StepKind::RemoveNewFocus)
    return is_overruled(literal, {});
  if (kind != StepKind::Replace) return is_overruled({}, literal);
  const Term any = Term::assemble(literal.functor(), literal.annotations(), [&](std::size_t i) {
    return Term::variable(cells.size() + static_cast<std::uint32_t>(i));
  });
  return is_overruled(any, literal);
}

}  // namespace tenet
