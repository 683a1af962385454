#include "inspect/controls.hpp"

#include <fmt/format.h>

#include "inspect/views.hpp"
#include "runtime/runtime.hpp"
#include "serve/parameters.hpp"

namespace tenet::inspect {
namespace {

using replay::Breakpoint;
using replay::Direction;
using replay::TimeMachine;
using serve::Refusal;

constexpr std::size_t max_breakpoints = 100;
constexpr std::array<std::string_view, 4> breakpoint_kinds{"line", "goal", "belief", "annotation"};

std::string text_at(const Value& body, std::string_view name) {
  return std::string(json::text_of(json::member(body, name)));
}

Value view_of(const Breakpoint& breakpoint) {
  return {{"kind", breakpoint_kinds.at(static_cast<std::size_t>(breakpoint.kind))},
          {"target", breakpoint.kind == Breakpoint::Kind::Line
                         ? fmt::format("{}:{}", breakpoint.file, breakpoint.line)
                         : breakpoint.pattern}};
}

bool is_named_by(const Breakpoint& breakpoint, const Value& body) {
  const Value view = view_of(breakpoint);
  return view["kind"] == json::member(body, "kind") && view["target"] == text_at(body, "target");
}

// Its folders may be left out.
std::string file_named(const Sources& sources, const std::string& name) {
  if (text_of_source(sources, name)) return name;
  std::vector<std::string> found = sources->list("");
  std::erase_if(found, [&](const std::string& path) { return !path.ends_with("/" + name); });
  if (found.size() == 1) return found.front();
  throw Refusal(404, "unknown_file",
                found.empty() ? json::excerpt(name) + " is no file of the program"
                              : fmt::format("that may be {}", fmt::join(found, " or ")));
}

Breakpoint on_line(TimeMachine& machine, const std::string& place, const std::string& agent) {
  const std::size_t colon = place.rfind(':');
  const auto line = serve::number_or<std::uint32_t>(0, place.substr(colon + 1));
  if (colon == std::string::npos || line == 0)
    throw Refusal(422, "invalid_input", "a line is given as FILE:NUMBER");
  const std::string file = file_named(machine.sources(), place.substr(0, colon));
  machine.view().inspect(Term::atom(agent), [&](Mind& mind) {
    if (!may_stop_at(mind, file, line))
      throw Refusal(422, "invalid_input",
                    fmt::format("no plan begins or takes a step on line {}; to stop when a desire "
                                "or belief changes, add its name under Breakpoints",
                                line));
  });
  return {.file = file, .line = line};
}

}  // namespace

Value status_of(TimeMachine& machine, const Runtime& runtime) {
  const AgentSystem& live = runtime.system;
  const bool is_paused = machine.state() == TimeMachine::State::Paused;
  const bool is_searching = machine.state() == TimeMachine::State::Searching;
  const bool is_present = machine.position() == machine.last();
  const bool is_over = machine.has_ended() && is_present && !is_searching;
  const replay::Place& place = machine.place();
  // An environment may change its grid although no agent takes a step.
  const double redrawn = live.percepts.is_in_use && !is_paused ? place.time : 0;
  Value status{{"state", is_over ? "ended" : (is_paused ? "paused" : "running")},
               {"is_idle", is_present && !is_searching && runtime.is_idle()},
               {"version", fmt::format("{} {} {} {}", machine.position(), machine.last(),
                                       live.entries(), redrawn)},
               {"step", machine.position()},
               {"first", machine.first()},
               {"last", machine.last()},
               {"time", place.time},
               {"takes_input", is_present && !machine.has_ended()},
               {"has_annotated_plans", machine.has_annotated_plans()},
               {"trouble", machine.trouble()},
               {"breakpoints", Value::array()}};
  for (const Breakpoint& breakpoint : machine.breakpoints())
    status["breakpoints"].push_back(view_of(breakpoint));
  if (const auto hit = machine.hit()) status["breakpoints"].at(*hit)["is_hit"] = true;
  if (is_paused && !place.agent.empty())
    status["next"] = {{"agent", place.agent}, {"intention", place.intention}};
  return status;
}

void travel(TimeMachine& machine, const Value& body) {
  const std::string command = text_at(body, "do");
  const Value& step = json::member(body, "step");
  if (command == "pause") return machine.pause();
  if (command == "continue") return machine.resume();
  if (command == "reverse") return machine.resume(Direction::Backwards);
  if (command == "step") return machine.step(Direction::Forwards, text_at(body, "agent"));
  if (command == "back") return machine.step(Direction::Backwards, text_at(body, "agent"));
  if (command == "seek" && step.is_number_unsigned()) return machine.seek(step.get<replay::Step>());
  throw Refusal(400, "bad_request",
                R"("do" is pause, continue, reverse, step, back, or seek with a "step")");
}

void add_breakpoint(TimeMachine& machine, const Value& body) {
  const auto* named = std::ranges::find(breakpoint_kinds, text_at(body, "kind"));
  if (named == breakpoint_kinds.end())
    throw Refusal(400, "bad_request", R"("kind" is line, goal, belief or annotation)");
  const auto kind = static_cast<Breakpoint::Kind>(named - breakpoint_kinds.begin());
  const std::string target = text_at(body, "target");
  const Breakpoint added = kind == Breakpoint::Kind::Line
                               ? on_line(machine, target, text_at(body, "agent"))
                               : Breakpoint{.kind = kind, .pattern = target};
  std::vector<Breakpoint> all = machine.breakpoints();
  std::erase_if(all, [view = view_of(added)](const auto& each) { return is_named_by(each, view); });
  if (all.size() == max_breakpoints)
    throw Refusal(422, "invalid_input",
                  fmt::format("the limit is {} breakpoints", max_breakpoints));
  all.push_back(added);
  machine.set_breakpoints(std::move(all));
}

void remove_breakpoint(TimeMachine& machine, const Value& body) {
  std::vector<Breakpoint> all = machine.breakpoints();
  std::erase_if(all, [&body](const Breakpoint& each) { return is_named_by(each, body); });
  machine.set_breakpoints(std::move(all));
}

}  // namespace tenet::inspect
