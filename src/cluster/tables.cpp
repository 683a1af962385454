#include "cluster/tables.hpp"

#include <array>

namespace tenet::cluster {

std::vector<const durable::Table*> Tables::all() const {
  return {&cluster, &partitions, &outbox, &parked,   &alarms, &notes,
          &log,     &proposed,   &shared, &initials, &names,  &editions};
}

const Tables& tables() {
  using durable::Column;
  const auto text = [](std::string name) { return Column{std::move(name)}; };
  const auto integer = [](std::string name) {
    return Column{std::move(name), Column::Type::Integer};
  };
  static const Tables all{
      .cluster = {std::string(durable::cluster_table), {text("name"), text("value")}},
      .partitions = {"tenet_partitions",
                     {integer("part"), integer("fence"), integer("heard"), integer("serial"),
                      integer("roster"), integer("proposal_number"), text("proposal"),
                      text("links"), text("crowded")}},
      .outbox = {"tenet_outbox", {integer("part"), integer("serial"), text("parcels")}, 2},
      .parked = {"tenet_parked", {integer("part"), integer("serial"), text("letter")}, 2},
      .alarms = {"tenet_alarms", {text("agent"), integer("due"), integer("part"), integer("tie")}},
      .notes = {"tenet_partition_notes",
                {integer("part"), text("name"), text("value"), integer("expires")},
                2},
      .log = {"tenet_log", {integer("version"), integer("additions"), text("entry")}},
      .proposed = {"tenet_proposed", {integer("part"), integer("number")}},
      .shared = {"tenet_shared",
                 {text("key"), integer("predicate"), text("fact"), text("state")},
                 1,
                 {"predicate"}},
      .initials = {"tenet_initials", {text("key"), text("fact")}},
      .names = {"tenet_names", {text("agent"), integer("born"), integer("listed")}},
      .editions = {"tenet_editions", {integer("id"), integer("since"), integer("seen")}},
  };
  return all;
}

std::span<const char* const> further_statements() {
  static constexpr std::array all{
      // Mail stays too briefly to be worth compressing.
      "ALTER TABLE tenet_outbox ALTER parcels SET STORAGE EXTERNAL",
      "CREATE INDEX agents_of_program ON tenet_agents (seat, program)",
      "CREATE INDEX alarms_in_order ON tenet_alarms (part, due, tie)",
      "CREATE INDEX notes_in_order ON tenet_partition_notes (part, expires)",
      "CREATE INDEX watches_of_pattern ON tenet_watches (md5(pattern))",
      "CREATE INDEX agents_of_service ON tenet_services (md5(service))",
      "CREATE INDEX listed_names ON tenet_names (born) WHERE listed = 1"};
  return all;
}

}  // namespace tenet::cluster
