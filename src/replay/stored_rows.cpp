#include "replay/stored_rows.hpp"

#include "durable/damage.hpp"
#include "durable/schema.hpp"

namespace tenet::replay {

void StoredRows::copy(durable::Archive& archive,
                      const std::function<void(const StoredRow&)>& visit) {
  const durable::Schema& schema = durable::schema();
  for (const durable::Table* table : schema.tables()) {
    if (table == &schema.trace || table == &schema.notes) continue;
    archive.read(*table, {}, [&](std::span<const durable::Value> row) {
      visit({table->name, {row.begin(), row.end()}});
    });
  }
}

void StoredRows::add(StoredRow row) {
  const auto fits = [&](const durable::Table* table) {
    return table->name == row.table && table->columns.size() == row.values.size();
  };
  if (std::ranges::none_of(durable::schema().tables(), fits))
    throw durable::Damage("a stored row fits no table");
  tables_[row.table].insert(std::move(row.values));
}

std::vector<durable::Values> StoredRows::read(const durable::Table& table,
                                              const durable::Values& prefix) const {
  const auto rows = tables_.find(table.name);
  if (rows == tables_.end()) return {};
  const auto first = rows->second.lower_bound(prefix);
  return {first, std::find_if(first, rows->second.end(), [&](const durable::Values& row) {
            return !std::equal(prefix.begin(), prefix.end(), row.begin());
          })};
}

}  // namespace tenet::replay
