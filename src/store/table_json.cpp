#include "store/table_json.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "store/error.hpp"

namespace tenet::store {
namespace {

constexpr std::array<std::string_view, 4> type_names{"integer", "real", "text", "boolean"};

}  // namespace

nlohmann::ordered_json table_to_json(const durable::Table& table) {
  auto columns = nlohmann::ordered_json::array();
  for (const durable::Column& column : table.columns)
    columns.push_back(
        {{"name", column.name}, {"type", type_names[static_cast<std::size_t>(column.type)]}});
  return {{"table", table.name},
          {"columns", columns},
          {"key", table.key_size},
          {"indexed", table.indexed}};
}

durable::Table table_from_json(const nlohmann::ordered_json& json) {
  try {
    durable::Table table{.name = json.at("table"),
                         .columns = {},
                         .key_size = json.at("key"),
                         .indexed = json.at("indexed")};
    for (const auto& column : json.at("columns")) {
      const auto* type = std::ranges::find(type_names, column.at("type").get<std::string>());
      if (type == type_names.end()) throw std::invalid_argument("unknown type");
      table.columns.push_back(
          {column.at("name"), static_cast<durable::Column::Type>(type - type_names.begin())});
    }
    for (const std::string& column : table.indexed) table.position_of(column);
    if (table.columns.empty() || table.key_size > table.columns.size())
      throw std::invalid_argument("too few columns");
    return table;
  } catch (const std::exception&) {
    throw StoreError("the definition of a table makes no sense", StoreError::Kind::Damaged);
  }
}

}  // namespace tenet::store
