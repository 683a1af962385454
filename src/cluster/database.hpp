// The PostgreSQL databases of a cluster, which many nodes use at once.
#pragma once

#include <map>

#include "cluster/fabric.hpp"
#include "cluster/tables.hpp"
#include "mind/time.hpp"
#include "store/backend.hpp"
#include "store/statements.hpp"

namespace tenet::cluster {

using durable::Table;
using durable::Value;
using durable::Values;
using Rows = std::vector<Values>;

// Repeats an attempt on the named database until it works, or throws `Error`.
using Patience = std::function<void(const std::string&, const std::function<void()>&)>;

// As a parameter of a statement.
std::string array_of(std::span<const std::string> texts);
std::string array_of(std::span<const Partition> numbers);

// Every call waits for a database that is down.
class Database {
 public:
  // Throws `StoreError`, or `Error` if the server is up and does not let this node in.
  Database(const std::string& url, Patience patience);

  const std::string& url() const { return url_; }
  const std::string& name() const { return name_; }

  Rows query(const std::string& sql, const Values& parameters = {});
  Rows read(const Table& table, const Values& prefix);
  // The rows whose first column is one of these, in the order of their keys.
  Rows read_each(const Table& table, std::span<const std::string> firsts);

  // `work` is repeated if the outcome is in doubt, so doing it twice must do no harm.
  void transact(const std::function<void()>& work);
  // The rest are for within a transaction.
  void run(const std::string& sql, const Values& parameters = {});
  void apply(const durable::Change& change);
  void put(const Table& table, const Values& row) { run(sql_for(table).put, row); }
  void erase(const Table& table, const Values& prefix) {
    run(sql_for(table).erase[prefix.size()], prefix);
  }
  // One transaction at a time gets past this.
  void take_turn();

  // Ends the transactions of nodes that have stopped in the middle of one, and so hold its locks.
  void evict_stalled();

 private:
  const store::Statements& sql_for(const Table& table);
  void attempt(const std::function<void()>& work);
  void try_once(const std::function<void()>& work);

  std::string url_;
  std::string name_;
  Patience patience_;
  std::unique_ptr<store::Backend> backend_;
  std::map<const Table*, store::Statements> statements_;
  bool is_attempting_ = false;
};

class Databases {
 public:
  // Founds the cluster if they are empty. Throws `Error` if they are another's, in another order,
  // or divided otherwise.
  Databases(const std::vector<std::string>& urls, Partition partition_count, Time now,
            const Patience& patience);

  std::size_t size() const { return all_.size(); }
  std::size_t index_of(Partition partition) const { return partition % all_.size(); }
  Database& operator[](std::size_t index) { return all_[index]; }
  Database& of(Partition partition) { return all_[index_of(partition)]; }
  // It has what all partitions have in common.
  Database& first() { return all_.front(); }
  // Calls it for each database that has some of them.
  void for_each_with(std::span<const Partition> some,
                     const std::function<void(Database&, std::span<const Partition>)>& visit);

  const Partition partitions;
  std::string id;          // Random, and the same on every node.
  std::int64_t start = 0;  // How many nodes have ever started, this one included.
  Time founded = 0;

 private:
  using Facts = std::map<std::string, std::string>;

  static Facts facts_of(Database& database);
  void found(std::size_t index, const Facts& facts);
  void check(std::size_t index, Facts stored, const Facts& wanted);

  std::vector<Database> all_;
};

}  // namespace tenet::cluster
