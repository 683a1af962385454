// The tables that a cluster has besides those of any store.
#pragma once

#include "durable/schema.hpp"

namespace tenet::cluster {

struct Tables {
  std::vector<const durable::Table*> all() const;

  // In every database, for its own partitions.
  durable::Table cluster;
  durable::Table partitions;
  durable::Table outbox;
  durable::Table parked;
  durable::Table alarms;
  durable::Table notes;
  // Only those of the first database are used.
  durable::Table log;
  durable::Table proposed;
  durable::Table shared;
  durable::Table initials;
  durable::Table names;
  durable::Table editions;
};

const Tables& tables();

// Of the tables of any store: whether its rows belong to one agent each.
inline bool is_of_agent(const durable::Table& table) {
  return table.columns.front().name == "agent";
}

// The statements for what a `Table` cannot describe. The last makes `last_index`.
std::span<const char* const> further_statements();
inline constexpr const char* last_index = "listed_names";

}  // namespace tenet::cluster
