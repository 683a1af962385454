// What differs between the homes of a store, apart from the wording of SQL.
#pragma once

#include "store/connection.hpp"
#include "store/location.hpp"
#include "store/store.hpp"

namespace tenet::store {

// A writer's back end holds the store's lock for as long as it lives.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  virtual Connection& connection() = 0;
  // If the connection is lost, makes another and takes the lock again. True if it did.
  virtual bool revive() { return false; }

  virtual Values table_names() = 0;
  // Throws if the storage itself is unsound.
  virtual void check() {}
  // Begins a transaction. `is_first` if there are no tables yet.
  virtual void begin(bool is_first) = 0;
  virtual void commit() { connection().run("COMMIT"); }
  // Within a transaction, before tables are made or dropped.
  virtual void wait_for_readers() {}
  // Gives all that is there a name that ends in `stamp`, which it returns, and starts empty.
  virtual std::string set_aside(std::string_view stamp) = 0;
};

std::unique_ptr<Backend> open_file(const Location& location, const StoreOptions& options);
std::unique_ptr<Backend> open_schema(const Location& location, const StoreOptions& options);

}  // namespace tenet::store
