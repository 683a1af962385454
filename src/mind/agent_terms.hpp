#pragma once

#include "mind/agent.hpp"

namespace tenet {

// Visits the terms of everything but beliefs and plans. `State` is Agent, const or not.
template <class State, class Visit>
void visit_activity(State& agent, Visit&& visit) {
  const auto visit_event = [&](auto& event) {
    visit(event.literal);
    visit(event.annotations);
  };
  for (std::uint32_t i = 0; i < agent.mailbox.size(); ++i) visit(agent.mailbox[i].content);
  for (std::uint32_t i = 0; i < agent.events.size(); ++i) visit_event(agent.events[i]);
  for (const Box<Intention>& intention : agent.intentions) {
    if (!intention) continue;
    for (Term& cell : intention->bindings.cells) visit(cell);
    for (Term& solution : intention->solutions) visit(solution);
    for (Choice& choice : intention->choices) {
      visit(choice.state);
      visit(choice.lookahead);
    }
    visit(intention->wait.subject);
    visit(intention->wait.result);
    visit(intention->wait.answers);
    if (!intention->has_duties()) continue;
    visit(intention->duties().branches.unstarted);
    for (Undo& undo : intention->duties().undos) visit(undo.routine.values);
  }
  if (!agent.extras) return;
  Extras& extras = *agent.extras;
  for (auto& [key, timer] : extras.timers.unmarked()) visit(timer.trigger);
  for (Event& event : extras.meta_events) visit_event(event);
  for (Event& event : extras.suspended_events) visit_event(event);
  for (auto& [space, properties] : extras.namespace_properties)
    for (auto& [key, value] : properties) visit(value);
  for (auto& option : extras.options.accepted) {
    visit(option.cells);
    visit(option.label);
  }
}

}  // namespace tenet
