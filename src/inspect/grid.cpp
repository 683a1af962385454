// A grid is offered by being able to answer `grid_size` and `grid_item`, so it is there at any
// step.
#include <fmt/format.h>

#include <cmath>

#include "builtins/builtins.hpp"
#include "inspect/views.hpp"
#include "mind/copying.hpp"
#include "term/list.hpp"
#include "why/question.hpp"
#include "world/agent_system.hpp"

namespace tenet::inspect {
namespace {

constexpr const char* own_name = "inspector";
constexpr double max_side = 1000;
constexpr std::size_t max_items = 10'000;
constexpr std::size_t max_agents_asked = 20;

Term size_query() { return why::parse_subject("grid_size(Width, Height)"); }

std::string label_of(const Term& term) {
  return json::excerpt(term.is_string() ? std::string(term.text()) : shown(term));
}

bool is_side(const Term& term) {
  return term.is_number() && term.number() >= 1 && term.number() <= max_side &&
         term.number() == std::floor(term.number());
}

bool is_within(const Term& coordinate, const Term& side) {
  return coordinate.is_number() && coordinate.number() > -1 && coordinate.number() < side.number();
}

Value read_grid(Mind& mind, std::string_view owner) {
  Term size;
  mind.solve(size_query(), [&](const Term& solution) {
    size = solution;
    return false;
  });
  if (!size) return Value::object();
  if (!is_side(size[0]) || !is_side(size[1]))
    throw serve::Refusal(
        422, "invalid_grid",
        fmt::format("{} needs two whole numbers from 1 to {}", shown(size), max_side));

  Value items = Value::array();
  bool is_whole = true;
  std::size_t found = 0;
  const auto add = [&](const Term& item) {
    const bool fits =
        ++found <= max_items && is_within(item[0], size[0]) && is_within(item[1], size[1]);
    is_whole = is_whole && fits;
    if (!fits) return found <= max_items;
    Value& view = items.emplace_back(Value{{"x", item[0].number()},
                                           {"y", item[1].number()},
                                           {"kind", label_of(item[2])},
                                           {"label", label_of(item[3])}});
    if (item.arity() == 5) view["about"] = shown(item[4]);
    return true;
  };
  mind.solve(why::parse_subject("grid_item(X, Y, Kind, Label)"), add);
  mind.solve(why::parse_subject("grid_item(X, Y, Kind, Label, About)"), add);
  return {{"grid",
           {{"owner", owner},
            {"width", size[0].number()},
            {"height", size[1].number()},
            {"items", std::move(items)},
            {"is_whole", is_whole}}}};
}

// A rule may draw a random number, print, or start a refresh. So it is a copy of the agent that is
// asked, in a world that is then thrown away.
void in_spare_world(AgentSystem& system, const std::function<void(Mind&)>& visit) {
  AgentSystem spare(standard_builtins(), system.loader(), 0);
  Problems problems;
  spare.add_agent({.name = own_name}, Unit(), problems);
  spare.clock = system.clock;
  spare.shared = SharedBeliefs(system.shared);
  spare.inspect(Term::atom(own_name), visit);
}

Value grid_of_agent(AgentSystem& system, const Term& name) {
  Value grid = Value::object();
  const Term size = size_query();
  system.inspect(name, [&](Mind& original) {
    if (original.find_table(size.functor()) == nullptr) return;
    in_spare_world(system, [&](Mind& host) {
      Agent copy(original.agent);
      separate_collections(copy);
      Mind mind(copy, host.society);
      grid = read_grid(mind, name.name());
    });
  });
  return grid;
}

Value grid_of_environment(AgentSystem& system) {
  const BeliefBase* percepts = system.percepts.sight_of(Term::atom(own_name)).front();
  Value grid = Value::object();
  if (percepts == nullptr) return grid;
  in_spare_world(system, [&](Mind& host) {
    host.agent.beliefs = *percepts;
    grid = read_grid(host, "");
  });
  return grid;
}

}  // namespace

Value find_grid(AgentSystem& system, const std::string& agent) {
  Value grid = grid_of_agent(system, Term::atom(agent));
  if (grid.empty()) grid = grid_of_environment(system);
  std::size_t asked = 0;
  const Term names = grid.empty() ? system.agent_names() : Term::nil();
  for (const Term& name : elements(names)) {
    if (!grid.empty() || ++asked > max_agents_asked) break;
    grid = grid_of_agent(system, name);
  }
  return grid;
}

}  // namespace tenet::inspect
