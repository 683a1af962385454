// A store as it was before a run, in memory.
#pragma once

#include <set>

#include "replay/events.hpp"

namespace tenet::replay {

class StoredRows {
 public:
  // Visits what a world needs of a store.
  static void copy(durable::Archive& archive, const std::function<void(const StoredRow&)>& visit);

  // Throws `durable::Damage` if it fits no table.
  void add(StoredRow row);
  // In the order of their keys.
  std::vector<durable::Values> read(const durable::Table& table,
                                    const durable::Values& prefix) const;

 private:
  std::map<std::string, std::set<durable::Values>> tables_;
};

}  // namespace tenet::replay
