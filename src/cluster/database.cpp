#include "cluster/database.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "durable/dossier.hpp"
#include "mind/restore.hpp"
#include "runtime/custody.hpp"
#include "runtime/runtime.hpp"
#include "store/escapes.hpp"
#include "store/postgres.hpp"

namespace tenet::cluster {
namespace {

using store::StoreError;

// Each waits half a second for a lock.
constexpr int quiet_tries = 4;
// The first half of the key of an advisory lock, beside those of a store.
constexpr std::int64_t turn_lock = 0x546E6576;

constexpr const char* eviction =
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() "
    "AND usename = current_user AND application_name = current_setting('application_name') "
    "AND wait_event IN ('ClientRead', 'ClientWrite') AND xact_start IS NOT NULL "
    "AND query_start < clock_timestamp() - interval '1 second'";

Values with_escapes(Values values) {
  std::ranges::for_each(values, store::add_escapes);
  return values;
}

}  // namespace

std::string array_of(std::span<const std::string> texts) {
  std::string array = "{";
  for (const std::string& text : texts) {
    array += array.size() > 1 ? ",\"" : "\"";
    for (const char byte : text) {
      if (byte == '"' || byte == '\\') array += '\\';
      array += byte;
    }
    array += '"';
  }
  return array + "}";
}

std::string array_of(std::span<const Partition> numbers) {
  return fmt::format("{{{}}}", fmt::join(numbers, ","));
}

Database::Database(const std::string& url, Patience patience)
    : url_(url), patience_(std::move(patience)) {
  const store::Location location(url);
  name_ = location.name;
  if (!location.is_postgres)
    throw StoreError(fmt::format("a cluster needs a postgresql:// URL, and {} is none", name_));
  patience_(name_, [&] {
    // The first failure may be from just before the server came up.
    for (bool is_up = false; !backend_; is_up = true) {
      try {
        backend_ = store::open_schema(location, {.is_one_of_many = true});
      } catch (const StoreError& error) {
        const std::string message = fmt::format("cannot open {}: {}", name_, error.what());
        if (is_up || !error.may_retry()) throw_store_error(message);
        if (store::is_down(location)) throw StoreError(message, error.kind());
      }
    }
  });
}

const store::Statements& Database::sql_for(const Table& table) {
  return statements_.try_emplace(&table, table, table.name, true).first->second;
}

void Database::try_once(const std::function<void()>& work) {
  const Restore attempting(is_attempting_, true);
  try {
    backend_->revive();
    work();
  } catch (...) {
    backend_->connection().abandon();
    throw;
  }
}

void Database::attempt(const std::function<void()>& work) {
  if (is_attempting_) return work();
  patience_(name_, [&] {
    for (int tries = 1;; ++tries) {
      try {
        return try_once([&] {
          if (tries > 1) evict_stalled();
          work();
        });
      } catch (const StoreError& error) {
        if (error.may_retry() && tries < quiet_tries && !backend_->connection().is_lost()) continue;
        throw StoreError(fmt::format("cannot use {}: {}", name_, error.what()), error.kind());
      }
    }
  });
}

void Database::evict_stalled() { query(eviction); }

Rows Database::query(const std::string& sql, const Values& parameters) {
  Rows rows;
  attempt([&] {
    rows.clear();
    const auto keep = [&](Values& row) {
      std::ranges::for_each(row, store::remove_escapes);
      rows.push_back(std::move(row));
    };
    backend_->connection().query(sql, with_escapes(parameters), keep, nullptr);
  });
  return rows;
}

Rows Database::read(const Table& table, const Values& prefix) {
  return query(sql_for(table).read[prefix.size()], prefix);
}

Rows Database::read_each(const Table& table, std::span<const std::string> firsts) {
  if (firsts.size() == 1) return read(table, {firsts.front()});
  return firsts.empty() ? Rows() : query(sql_for(table).read_each, {array_of(firsts)});
}

void Database::transact(const std::function<void()>& work) {
  attempt([&] {
    backend_->begin(false);
    work();
    backend_->commit();
  });
}

void Database::run(const std::string& sql, const Values& parameters) {
  if (std::ranges::any_of(parameters, store::needs_escapes))
    return backend_->connection().send(sql, with_escapes(parameters));
  backend_->connection().send(sql, parameters);
}

void Database::apply(const durable::Change& change) {
  change.kind == durable::Change::Kind::Put ? put(*change.table, change.values)
                                            : erase(*change.table, change.values);
}

void Database::take_turn() {
  run("SELECT pg_advisory_xact_lock($1, hashtext(current_schema()))", {turn_lock});
}

Databases::Databases(const std::vector<std::string>& urls, Partition partition_count, Time now,
                     const Patience& patience)
    : partitions(partition_count) {
  if (urls.empty() || urls.size() > partitions)
    throw_store_error("a cluster needs at least one database, and no more than it has partitions");
  try {
    for (const std::string& url : urls) all_.emplace_back(url, patience);
    Facts wanted{{"id", random_hex(32)},
                 {"partitions", std::to_string(partitions)},
                 {"databases", std::to_string(size())},
                 {"founded", std::to_string(now)},
                 {"starts", "0"}};
    bool has_run = false;
    for (std::size_t index = 0; index < size(); ++index) {
      wanted["place"] = std::to_string(index + 1);
      // An empty one in place of one that was in use would lose its agents without a word.
      if (!has_run && facts_of(all_[index]).empty()) found(index, wanted);
      Facts stored = facts_of(all_[index]);
      if (index == 0) {
        id = wanted["id"] = stored["id"];
        has_run = stored["starts"] != "0";
        founded = std::strtoll(stored["founded"].c_str(), nullptr, 10);
      }
      check(index, std::move(stored), wanted);
    }
  } catch (const StoreError& error) {
    throw_store_error(error.what());
  }
  const Rows counted = first().query(
      "UPDATE tenet_cluster SET value = (value::bigint + 1)::text WHERE name = 'starts' "
      "RETURNING value::bigint");
  start = durable::integer_in(counted.at(0)[0]);
}

Databases::Facts Databases::facts_of(Database& database) {
  Facts facts;
  if (database.query("SELECT 1 WHERE to_regclass($1) IS NOT NULL", {tables().cluster.name}).empty())
    return facts;
  for (const Values& row : database.read(tables().cluster, {}))
    facts[durable::text_in(row[0])] = durable::text_in(row[1]);
  return facts;
}

// Through an ordinary store, whose lock keeps other founders out, and whose catalogue lets the
// other commands read it.
void Databases::found(std::size_t index, const Facts& facts) {
  using Kind = durable::Change::Kind;
  Database& database = all_[index];
  std::unique_ptr<store::Store> store;
  try {
    store = store::open_store(database.url());
  } catch (const StoreError&) {
    if (facts_of(database).empty()) throw;
  }
  if (!facts_of(database).empty()) return;
  if (!store->is_empty())
    throw_store_error(database.name() + " holds the state of a single process",
                      "a cluster starts from an empty schema; name one with ?schema=NAME");
  durable::Changes changes;
  for (const Table* table : tables().all()) changes.push_back({Kind::Create, table});
  for (const auto& [name, value] : facts)
    changes.push_back({Kind::Put, &tables().cluster, {name, value}});
  for (std::size_t part = index; part < partitions; part += size())
    changes.push_back({Kind::Put,
                       &tables().partitions,
                       {static_cast<std::int64_t>(part), 0, 0, 0, 0, 0, "", "", ""}});
  store->commit(changes);
}

void Databases::check(std::size_t index, Facts stored, const Facts& wanted) {
  Database& database = all_[index];
  const auto differs = [&](const char* name) { return stored[name] != wanted.at(name); };
  const char* const same_list = "give every node the same --state URLs, in the same order";
  if (differs("id")) throw_store_error(database.name() + " is not of this cluster", same_list);
  if (differs("partitions"))
    throw_store_error(fmt::format("the cluster in {} has {} partitions, and not {}",
                                  database.name(), stored["partitions"], partitions),
                      "the number is fixed when a cluster is first started");
  if (differs("databases") || differs("place"))
    throw_store_error(fmt::format("{} is database {} of {}, and not {} of {}", database.name(),
                                  stored["place"], stored["databases"], index + 1, size()),
                      same_list);
  const Rows format = database.query("SELECT value FROM tenet_store WHERE name = 'format'");
  if (format != Rows{{std::to_string(durable::format_version)}})
    throw_store_error(database.name() + " has a format that this release does not read");

  const auto lacks_indexes = [&] {
    return database
        .query("SELECT 1 FROM pg_indexes WHERE schemaname = current_schema() AND indexname = $1",
               {last_index})
        .empty();
  };
  if (!lacks_indexes()) return;
  database.transact([&] {
    database.take_turn();
    if (lacks_indexes())
      for (const char* statement : further_statements()) database.run(statement);
  });
}

void Databases::for_each_with(
    std::span<const Partition> some,
    const std::function<void(Database&, std::span<const Partition>)>& visit) {
  std::vector<std::vector<Partition>> shares(size());
  for (const Partition partition : some) shares[index_of(partition)].push_back(partition);
  for (std::size_t index = 0; index < size(); ++index)
    if (!shares[index].empty()) visit(all_[index], shares[index]);
}

}  // namespace tenet::cluster
