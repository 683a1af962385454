// The SQL for a table, on either kind of database.
#pragma once

#include "durable/rows.hpp"

namespace tenet::store {

// A name that both databases take whole, and tell apart from those `taken`. Nearly always `wanted`.
std::string sql_name_for(std::string_view wanted, std::span<const std::string> taken);

class Statements {
 public:
  Statements(const durable::Table& table, const std::string& sql_name, bool is_postgres);

  std::vector<std::string> create;
  std::string drop;
  std::string put;
  std::string read_from;
  std::string read_each;  // Only on PostgreSQL. It takes an array of texts for the first column.
  // Each by the number of values that it takes.
  std::vector<std::string> read;
  std::vector<std::string> erase;
  std::vector<std::string> erase_below;
};

}  // namespace tenet::store
