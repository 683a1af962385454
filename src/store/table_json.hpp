// A table's definition as JSON, as a store's catalogue and an export both hold it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "durable/rows.hpp"

namespace tenet::store {

nlohmann::ordered_json table_to_json(const durable::Table& table);
// Throws `StoreError` if it is no definition.
durable::Table table_from_json(const nlohmann::ordered_json& json);

}  // namespace tenet::store
