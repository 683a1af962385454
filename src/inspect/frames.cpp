#include "inspect/frames.hpp"

#include <cmath>

#include "mind/declared/state.hpp"
#include "runtime/outline.hpp"
#include "term/literal.hpp"
#include "why/sources.hpp"
#include "why/wording.hpp"

namespace tenet::inspect {
namespace {

// Besides the outermost.
constexpr std::size_t max_inner_frames = 5;

Value variables_of(Intention& intention, const Frame& frame) {
  Value variables = Value::array();
  const Plan& plan = *frame.plan;
  for (std::size_t i = 0; i < std::min(plan.source.variables.size(), plan.slot_of_variable.size());
       ++i) {
    const std::size_t cell = std::size_t{frame.base} + plan.slot_of_variable[i];
    if (plan.source.variables[i].starts_with('_') || cell >= intention.bindings.cells.size())
      continue;
    const Term value =
        Mind::as_of(intention, no_frame, Term::variable(static_cast<std::uint32_t>(cell)));
    if (!value.is_variable())
      variables.push_back(Value::array({plan.source.variables[i], shown(value)}));
  }
  return variables;
}

Value describe_frame(Intention& intention, std::uint32_t depth) {
  const Frame& frame = intention.frames[depth];
  const std::string goal = Mind::describe_goal(intention, depth);
  // The others are such as "an undo step".
  const bool is_event = goal.starts_with('+') || goal.starts_with('-');
  Value view{{"goal", goal}, {"is_event", is_event}, {"variables", Value::array()}};
  if (frame.has(Frame::Pending) || frame.plan == nullptr) return view;
  if (frame.plan->is_builtin || frame.plan->is_form) {
    view["code"] = "";
    return view;
  }
  const Plan::Step* step =
      frame.step != nullptr ? &frame.plan->steps[frame.step->operand] : nullptr;
  if (const Span& span = step != nullptr ? step->span : frame.plan->source.span; span.file)
    view["at"] = why::place_of(span);
  view["code"] = step == nullptr ? "" : on_one_line(step->span);
  view["variables"] = variables_of(intention, frame);
  return view;
}

std::string describe_wait(Mind& mind, const Intention& intention) {
  const Wait& wait = intention.wait;
  switch (wait.kind) {
    case Wait::Kind::Delay:
      return "until " + why::duration_text(std::floor(
                            static_cast<double>(wait.timer.due - mind.society.clock.start) / 1e3));
    case Wait::Kind::Event:
      return "for " + in_words(wait.subject);
    case Wait::Kind::Formula:
      return "until its condition holds";
    case Wait::Kind::Answer:
      return "for an answer to " + in_words(wait.subject);
    case Wait::Kind::Action: {
      const Box<Deliberation>& state = mind.agent.deliberation;
      const bool is_unsent =
          state && state->flights.contains(wait.serial) && !state->flights.at(wait.serial).is_sent;
      return (is_unsent ? "for approval of " : "for ") + in_words(wait.subject);
    }
    case Wait::Kind::Desire:
      return "for " + in_words(mind.agent.deliberation->instances
                                   .items[static_cast<std::size_t>(wait.subject.number())]
                                   .goal);
    case Wait::Kind::Refresh:
      return "for a refresh of " + in_words(wait.subject);
    case Wait::Kind::Branches:
      return "for its branches";
    case Wait::Kind::Cleanup:
      return "until what it began has wound up";
    case Wait::Kind::GoalCondition:
      break;
  }
  return "until its goal condition holds";
}

}  // namespace

Value describe_intention(Mind& mind, Intention& intention) {
  constexpr std::array<std::string_view, 9> purposes{"Intention", "Intention", "Failure plan",
                                                     "Refresh",   "Thinking",  "Script",
                                                     "Request",   "Undo",      "Branch"};
  std::vector<std::uint32_t> depths;
  for (std::uint32_t depth = 0; depth < intention.frames.size(); ++depth)
    if (depth == 0 || !intention.frames[depth].has(Frame::Inline)) depths.push_back(depth);
  // The goal of a desire runs in an intention of its own.
  if (depths.size() > 1 && intention.waits_for(Wait::Kind::Desire)) depths.pop_back();
  const std::size_t hidden = depths.size() - std::min(depths.size(), max_inner_frames + 1);
  Value frames = Value::array();
  for (std::size_t i = 0; i < depths.size(); i += i == 0 ? hidden + 1 : 1)
    frames.push_back(describe_frame(intention, depths[i]));

  const bool waits = intention.state == Intention::State::Waiting;
  Value view{{"id", intention.id},
             {"state", outline_of(mind, intention).state},
             {"purpose", purposes.at(static_cast<std::size_t>(intention.purpose))},
             {"frames", std::move(frames)},
             {"hidden_frames", hidden}};
  if (waits && intention.wait.serial != 0) view["waits"] = describe_wait(mind, intention);
  return view;
}

}  // namespace tenet::inspect
