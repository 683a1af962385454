#include "runtime/outline.hpp"

#include "mind/declared/state.hpp"
#include "runtime/values.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

constexpr std::size_t max_goals_outlined = 20;

}  // namespace

Portrait::Intention outline_of(Mind& mind, Intention& intention) {
  const bool waits = intention.state == Intention::State::Waiting;
  Portrait::Intention outline{intention.id,
                              intention.suspended ? "suspended" : (waits ? "waiting" : "running")};
  for (std::uint32_t depth = intention.frames.size();
       depth-- > 0 && outline.goals.size() < max_goals_outlined;)
    if (!intention.frames[depth].has(Frame::Inline))
      outline.goals.push_back(Mind::describe_goal(intention, depth));
  std::ranges::reverse(outline.goals);
  if (const Span span = mind.current_span(intention); span.file) {
    outline.file = span.file->path();
    outline.line = span.line();
  }
  return outline;
}

Portrait portrait_of(Mind& mind) {
  Portrait portrait{std::string(mind.agent.name.name())};
  for (const auto& [functor, table] : visible_tables(mind))
    for (Row row = table->first(); row != no_row; row = table->next(row))
      if (table->entry(row).rule == nullptr)
        portrait.beliefs.push_back(to_literal(table->literal(row)));
  if (mind.agent.deliberation) {
    for (const Deliberator::Progress& each : Deliberator(mind).progress_of_all(Term::variable(0)))
      portrait.desires.push_back({to_literal(each.goal), std::string(each.status), each.reason});
  }
  for (Intention* intention : mind.all_intentions())
    portrait.intentions.push_back(outline_of(mind, *intention));
  return portrait;
}

}  // namespace tenet
