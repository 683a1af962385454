// The tables of a store. docs/durability.md says what each column holds.
#pragma once

#include "durable/rows.hpp"

namespace tenet::durable {

// Rises with any change to the tables or to what they hold that an earlier release could misread.
inline constexpr std::int64_t format_version = 1;

// Besides these there is a table for each shared belief, whose name begins with `shared_prefix`.
struct Schema {
  std::vector<const Table*> tables() const;

  Table programs;
  Table code;
  Table sources;
  Table agents;
  Table beliefs;
  Table desires;
  Table intentions;
  Table actions;
  Table parts;
  Table timers;
  Table watches;
  Table services;
  Table trace;
  Table notes;
};

inline constexpr std::string_view shared_prefix = "shared_";
// Only the store of a cluster has it.
inline constexpr std::string_view cluster_table = "tenet_cluster";

const Schema& schema();

}  // namespace tenet::durable
