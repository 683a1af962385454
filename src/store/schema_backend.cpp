// A store in a schema of a PostgreSQL database.
#include <fmt/core.h>

#include <algorithm>

#include "store/backend.hpp"
#include "store/checksum.hpp"
#include "store/postgres.hpp"

namespace tenet::store {
namespace {

// The first half of the key of an advisory lock. The second comes from the schema's name.
constexpr std::int64_t writer_lock = 0x546E6574;
// Readers share this one. A snapshot does not hide tables that are replaced or renamed after it.
constexpr std::int64_t tables_lock = writer_lock + 1;

class SchemaBackend final : public Backend {
 public:
  SchemaBackend(const Location& location, const StoreOptions& options)
      : location_(location),
        schema_(location.schema.empty() ? "tenet" : location.schema),
        options_(options) {
    connect();
  }

  Connection& connection() override { return *connection_; }

  bool revive() override {
    // A reader would lose its snapshot.
    if (options_.is_reader || !connection_->is_lost()) return false;
    connect();
    return true;
  }

  Values table_names() override {
    Values names;
    connection_->query(
        "SELECT tablename FROM pg_tables WHERE schemaname = $1", Values{schema_},
        [&](Values& row) { names.push_back(row[0]); }, nullptr);
    return names;
  }

  void begin(bool is_first) override {
    connection_->send("BEGIN", {});
    // IF NOT EXISTS would need the right to make schemas even where one has been made for us.
    if (is_first && !has_schema(schema_))
      connection_->send(fmt::format("CREATE SCHEMA \"{}\"", schema_), {});
  }

  void wait_for_readers() override {
    connection_->send("SELECT pg_advisory_xact_lock($1, $2)", key_of(tables_lock));
  }

  std::string set_aside(std::string_view stamp) override {
    // A name has at most 63 bytes.
    std::string stem = fmt::format("{:.36}_backup_{}", schema_, stamp);
    std::ranges::replace(stem, '-', '_');
    std::string backup = stem;
    for (int number = 2; has_schema(backup); ++number) backup = fmt::format("{}_{}", stem, number);
    begin(false);
    wait_for_readers();
    connection_->send(fmt::format(R"(ALTER SCHEMA "{}" RENAME TO "{}")", schema_, backup), {});
    connection_->forget_statements();
    commit();
    return fmt::format("{}?schema={}", location_.name.substr(0, location_.name.find('?')), backup);
  }

 private:
  Values key_of(std::int64_t lock) const {
    return {lock, static_cast<std::int32_t>(checksum(schema_))};
  }

  bool has_schema(const std::string& name) {
    return connection_->value_of("SELECT nspname FROM pg_namespace WHERE nspname = $1", {name}) ==
           Value(name);
  }

  void connect() {
    auto fresh = std::make_unique<PostgresConnection>(location_);
    configure(*fresh);
    if (options_.is_reader) {
      fresh->send("SELECT pg_advisory_lock_shared($1, $2)", key_of(tables_lock));
      fresh->settle();
      fresh->run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    } else if (!options_.is_one_of_many) {
      take_lock(*fresh);
    }
    connection_ = std::move(fresh);
  }

  void configure(Connection& fresh) const {
    const auto set = [&](std::string name, std::string value) {
      fresh.send("SELECT set_config($1, $2, false)", Values{std::move(name), std::move(value)});
    };
    set("search_path", fmt::format("\"{}\"", schema_));
    set("extra_float_digits", "3");
    set("statement_timeout", "0");
    set("idle_in_transaction_session_timeout", "0");
    set("lock_timeout", options_.is_one_of_many ? "500ms" : "5s");
    // By which the nodes of a cluster know each other's sessions.
    if (options_.is_one_of_many) {
      set("application_name", "tenet node of " + schema_);
      set("default_transaction_isolation", "read committed");
    }
    // The server frees the lock of a host that has gone silent within a minute.
    set("tcp_keepalives_idle", "20");
    set("tcp_keepalives_interval", "10");
    set("tcp_keepalives_count", "3");
    // A plan that is made while a table is small is still in use when it is large.
    set("plan_cache_mode", "force_generic_plan");
    set("enable_seqscan", "off");
    set("jit", "off");
    if (!options_.syncs || fresh.value_of("SHOW synchronous_commit") == Value("off"))
      set("synchronous_commit", options_.syncs ? "on" : "off");
    const auto encoding = std::get<std::string>(fresh.value_of("SHOW server_encoding"));
    if (encoding != "UTF8" && encoding != "SQL_ASCII")
      throw StoreError(fmt::format("the database's encoding is {}, and should be UTF8", encoding));
  }

  void take_lock(Connection& fresh) {
    // The server may not know yet that the connection before this one is lost.
    const std::string sessions =
        "(SELECT pid, pid || '/' || extract(epoch FROM backend_start) AS id "
        "FROM pg_stat_activity) AS sessions";
    if (connection_)
      fresh.value_of(
          fmt::format("SELECT pg_terminate_backend(pid) FROM {} WHERE id = $1", sessions),
          {session_});
    session_ =
        fresh.value_of(fmt::format("SELECT id FROM {} WHERE pid = pg_backend_pid()", sessions));

    // The session of a process that was killed a moment ago may still be finishing its commit.
    constexpr int tries = 100;
    for (int tried = 0; tried < tries; ++tried) {
      if (fresh.value_of("SELECT pg_try_advisory_lock($1, $2)", key_of(writer_lock)) == Value(1))
        return;
      fresh.run("SELECT pg_sleep(0.02)");
    }
    throw StoreError("it is in use by another process",
                     connection_ ? StoreError::Kind::Unavailable : StoreError::Kind::Refused);
  }

  Location location_;
  std::string schema_;
  StoreOptions options_;
  std::unique_ptr<PostgresConnection> connection_;
  Value session_;
};

}  // namespace

std::unique_ptr<Backend> open_schema(const Location& location, const StoreOptions& options) {
  return std::make_unique<SchemaBackend>(location, options);
}

}  // namespace tenet::store
