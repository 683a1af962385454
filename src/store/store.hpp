// The rows of a world, kept in a SQLite file or in a schema of a PostgreSQL database.
#pragma once

#include <memory>
#include <string_view>

#include "durable/rows.hpp"
#include "store/error.hpp"

namespace tenet::store {

struct StoreOptions {
  // It takes no lock, and sees the commit that was the last when it opened, whatever follows.
  bool is_reader = false;
  // Whatever is there becomes a backup, and the store starts empty.
  bool is_fresh = false;
  // Without it commits survive the process, but the last ones may not survive a loss of power.
  bool syncs = true;
  // For a node of a cluster, which uses the back end directly: it takes no lock on the store.
  bool is_one_of_many = false;
};

// Every function throws `StoreError`. One thread at a time may use a store.
class Store : public durable::Archive {
 public:
  using Changer = std::function<void(const durable::Change&)>;

  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  // All or nothing, and on disk when it returns. After an error that `may_retry`, the changes may
  // or may not have been made: commit them again, with any later ones after them.
  // The first commit also makes the tables of `durable::schema()`.
  virtual void commit(std::span<const durable::Change> changes) = 0;
  // One commit, of more changes than memory need hold. If `produce` throws, nothing changes.
  virtual void import(const std::function<void(const Changer&)>& produce) = 0;
  // The last commit was an import, so the world that was exported may have gone on elsewhere.
  virtual bool is_imported() const = 0;

  // By name, as they were made. To `read`, a table that is not among them has no rows.
  virtual std::vector<durable::Table> tables() = 0;
  // Nothing has ever been committed.
  virtual bool is_empty() = 0;
  // For messages: it holds no password.
  virtual const std::string& name() const = 0;
  // The name of the backup that `is_fresh` made, if there was anything to keep.
  virtual const std::string& backup() const = 0;
};

// `location` is a file's path, or a postgresql:// URL. Refuses a store that has a writer already,
// or is damaged, foreign or newer. Nothing is written before the first commit.
std::unique_ptr<Store> open_store(std::string_view location, const StoreOptions& options = {});

}  // namespace tenet::store
