// The account given when a run ends with intentions that can never go on.
#include <fmt/format.h>

#include "term/print.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

constexpr std::size_t max_reported = 20;

std::string_view what_it_lacks(const Intention& intention) {
  if (intention.suspended) return "is suspended, and nothing is left to resume it";
  if (intention.state != Intention::State::Waiting)
    return "is shut out by an atomic intention that waits";
  switch (intention.wait.kind) {
    case Wait::Kind::Event:
      return "waits for an event that can no longer come";
    case Wait::Kind::Answer:
      return "waits for an answer that can no longer come";
    case Wait::Kind::Action:
      return intention.waits_for_outside() ? "waits for an action that will never end"
                                           : "waits for an operation that can no longer end";
    case Wait::Kind::Desire:
      return "waits for a desire that nothing is left to achieve";
    case Wait::Kind::GoalCondition:
      return "waits for its goal condition, which can no longer become true";
    default:
      return "waits for a condition that can no longer become true";
  }
}

Problem describe(Mind& mind, Intention& intention) {
  const std::uint32_t depth = intention.event_frame();
  const Frame& frame = intention.frames[depth];
  const Span span = mind.current_span(intention);
  return {
      .severity = Problem::Severity::Warning,
      .code = "blocked",
      .span = frame.step == nullptr && !frame.has(Frame::Pending) ? frame.plan->source.span : span,
      .message = fmt::format("[{}] {} {}", mind.agent.name.name(),
                             Mind::describe_goal(intention, depth), what_it_lacks(intention))};
}

}  // namespace

Problems AgentSystem::blocked_intentions() {
  Problems problems;
  std::size_t unreported = keeper != nullptr ? keeper->fetch_waiting(max_reported) : 0;
  for (const Seat& seat : seats_) {
    if (!seat.agent || seat.agent->intentions.size() == seat.agent->free_handles.size()) continue;
    // Whoever waits for an artifact has a report.
    if (seat.agent->plans->is_artifact()) continue;
    Desk desk(*this, &*seat.agent);
    Mind mind(*seat.agent, desk);
    for (Intention* intention : mind.all_intentions()) {
      // What it waits for has a report of its own.
      if (intention->waits_for(Wait::Kind::Branches) || intention->waits_for(Wait::Kind::Cleanup))
        continue;
      problems.size() < max_reported ? problems.push_back(describe(mind, *intention))
                                     : void(++unreported);
    }
  }
  if (unreported > 0)
    problems.push_back({.severity = Problem::Severity::Warning,
                        .code = "blocked",
                        .message = fmt::format("{} more intentions are blocked", unreported)});
  return problems;
}

}  // namespace tenet
