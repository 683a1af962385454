#include "durable/schema.hpp"

#include <algorithm>
#include <stdexcept>

namespace tenet::durable {
namespace {

Column text(std::string name) { return {std::move(name), Column::Type::Text}; }
Column integer(std::string name) { return {std::move(name), Column::Type::Integer}; }
Column real(std::string name) { return {std::move(name), Column::Type::Real}; }

}  // namespace

std::size_t Table::position_of(std::string_view column) const {
  const auto found = std::ranges::find(columns, column, &Column::name);
  if (found == columns.end()) throw std::out_of_range(name + " has no such column");
  return static_cast<std::size_t>(found - columns.begin());
}

std::vector<const Table*> Schema::tables() const {
  return {&programs, &code,  &sources, &agents,  &beliefs,  &desires, &intentions,
          &actions,  &parts, &timers,  &watches, &services, &trace,   &notes};
}

const Schema& schema() {
  static const Schema tables{
      .programs = {"tenet_programs", {integer("id"), text("source"), text("state")}},
      .code = {"tenet_code", {text("id"), text("place"), text("text"), text("state")}},
      .sources = {"tenet_sources", {text("id"), text("path"), text("state")}},
      .agents = {"tenet_agents",
                 {text("agent"),
                  integer("seat"),
                  integer("program"),
                  {"listed", Column::Type::Boolean},
                  text("state")}},
      .beliefs = {"tenet_beliefs",
                  {text("agent"), text("predicate"), text("status"), integer("seq"), text("fact"),
                   integer("observed"), text("state")},
                  4},
      .desires = {"tenet_desires",
                  {text("agent"), integer("slot"), text("goal"), text("status"), text("reason"),
                   text("state")},
                  2},
      .intentions = {"tenet_intentions",
                     {text("agent"), integer("slot"), text("goal"), text("status"), text("place"),
                      text("state")},
                     2},
      .actions = {"tenet_actions",
                  {text("agent"), integer("id"), text("action"), text("status"), text("state")},
                  2},
      .parts = {"tenet_parts", {text("agent"), text("kind"), text("name"), text("state")}, 3},
      .timers = {"tenet_timers", {text("agent"), integer("due")}, 1, {"due"}},
      .watches = {"tenet_watches", {text("agent"), text("pattern")}, 2, {"pattern"}},
      .services = {"tenet_services", {text("agent"), text("role"), text("service")}, 3},
      .trace = {"tenet_trace",
                {integer("seq"), real("time"), text("agent"), text("kind"), text("subject"),
                 text("status"), text("reason"), text("causes"), text("place"), text("details")}},
      .notes = {"tenet_notes", {text("name"), text("value"), integer("expires")}},
  };
  return tables;
}

}  // namespace tenet::durable
