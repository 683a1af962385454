// The one store, over either back end.
#include "store/store.hpp"

#include <fmt/chrono.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "durable/schema.hpp"
#include "store/backend.hpp"
#include "store/escapes.hpp"
#include "store/statements.hpp"
#include "store/table_json.hpp"

namespace tenet::store {
namespace {

using durable::Change;
using durable::Table;
using RowVisitor = std::function<void(std::span<const Value>)>;

struct KnownTable {
  KnownTable(Table definition, std::string name, bool is_postgres)
      : table(std::move(definition)),
        sql_name(std::move(name)),
        sql(table, sql_name, is_postgres) {}

  Table table;
  std::string sql_name;
  Statements sql;
};

bool remakes_table(const Change& change) {
  return change.kind == Change::Kind::Create || change.kind == Change::Kind::Drop;
}

// Says which store, and what was being done.
template <class Work>
void with_context(std::string_view verb, const std::string& name, const Work& work) {
  try {
    work();
  } catch (const StoreError& error) {
    const bool is_damaged = error.kind() == StoreError::Kind::Damaged;
    throw StoreError(fmt::format("cannot {} {}: {}{}", verb, name,
                                 is_damaged ? "it is damaged: " : "", error.what()),
                     error.kind());
  } catch (const std::filesystem::filesystem_error& error) {
    throw StoreError(fmt::format("cannot {} {}: {}", verb, name, error.code().message()));
  }
}

class SqlStore final : public Store {
 public:
  SqlStore(const Location& location, const StoreOptions& options)
      : name_(location.name),
        is_postgres_(location.is_postgres),
        is_reader_(options.is_reader),
        facts_({"tenet_store", {{"name"}, {"value"}}}, "tenet_store", is_postgres_),
        catalogue_({"tenet_tables", {{"name"}, {"sql_name"}, {"definition"}}}, "tenet_tables",
                   is_postgres_),
        backend_((is_postgres_ ? open_schema : open_file)(location, options)) {
    if (options.is_fresh && has_anything_to_keep())
      backup_ =
          backend_->set_aside(fmt::format("{:%Y%m%d-%H%M%S}", fmt::gmtime(std::time(nullptr))));
    load_catalogue();
    if (is_empty_ && is_reader_) throw StoreError("nothing is stored there");
    if (!is_empty_) backend_->check();
    last_commit_ = fact("commit");
    is_imported_ = !fact("imported").empty();
  }

  void read(const Table& table, std::span<const Value> prefix, const RowVisitor& visit) override {
    attempt("read", [&] {
      if (const KnownTable* known = find(table))
        read_rows(*known, known->sql.read.at(prefix.size()), prefix, visit);
    });
  }

  void read_from(const Table& table, const Value& least, const RowVisitor& visit) override {
    attempt("read", [&] {
      if (const KnownTable* known = find(table))
        read_rows(*known, known->sql.read_from, {&least, 1}, visit);
    });
  }

  void commit(std::span<const Change> changes) override {
    // Were a try that seemed to fail to have replaced a table, the changes to the table before it
    // would no longer fit.
    std::map<std::string_view, const Change*> last_remakes;
    for (const Change& change : changes)
      if (remakes_table(change)) last_remakes[change.table->name] = &change;
    transact([&] {
      if (is_imported_) send(facts_.sql.erase[1], Values{"imported"});
      for (const Change& change : changes) {
        const auto remake = last_remakes.find(change.table->name);
        if (remake == last_remakes.end() || remake->second <= &change) apply(change);
      }
    });
    is_imported_ = false;
  }

  void import(const std::function<void(const Changer&)>& produce) override {
    transact([&] {
      send(facts_.sql.put, Values{"imported", "yes"});
      produce([this](const Change& change) { apply(change); });
    });
    is_imported_ = true;
  }

  bool is_imported() const override { return is_imported_; }

  std::vector<Table> tables() override {
    std::vector<Table> all;
    attempt("read", [&] {
      for (const auto& [name, known] : tables_) all.push_back(known.table);
    });
    return all;
  }

  bool is_empty() override {
    attempt("read", [] {});
    return is_empty_;
  }

  const std::string& name() const override { return name_; }
  const std::string& backup() const override { return backup_; }

 private:
  Connection& connection() { return backend_->connection(); }

  const KnownTable* find(const Table& table) const {
    const auto known = tables_.find(table.name);
    if (known == tables_.end()) return nullptr;
    if (known->second.table != table) throw StoreError(table.name + " has other columns");
    return &known->second;
  }

  template <class Work>
  void attempt(std::string_view verb, const Work& work) {
    with_context(verb, name_, [&] {
      try {
        if (backend_->revive() || is_in_doubt_) catch_up();
        work();
      } catch (...) {
        // A reader's transaction is its snapshot.
        is_in_doubt_ = !is_reader_;
        if (is_in_doubt_) connection().abandon();
        throw;
      }
    });
  }

  template <class Work>
  void transact(const Work& work) {
    attempt("write to", [&] {
      if (is_reader_) throw StoreError("it is open for reading only");
      backend_->begin(is_empty_);
      if (!has_fixed_tables_) add_fixed_tables();
      work();
      if (is_postgres_) send(facts_.sql.put, Values{"commit", next_commit()});
      backend_->commit();
      if (is_postgres_) last_commit_ = next_commit();
      ++commits_;
    });
  }

  // On a server, the lock goes with the connection. So each commit leaves its name, by which a
  // writer that comes back knows that the store is as it left it.
  std::string next_commit() const { return fmt::format("{:x}-{}", writer_, commits_); }

  void catch_up() {
    load_catalogue();
    const std::string found = fact("commit");
    if (found != last_commit_ && found != next_commit())
      throw StoreError(
          "it changed while the connection was lost: another process wrote to it, or the server "
          "lost commits");
    is_in_doubt_ = false;
  }

  // Throws if there are tables, and they are not a store's.
  bool has_tables() {
    const Values names = backend_->table_names();
    if (!names.empty() && std::ranges::count(names, Value(facts_.sql_name)) == 0)
      throw StoreError(is_postgres_ ? "its schema has tables that are not a Tenet store's; name "
                                      "another with ?schema=NAME"
                                    : "it is not a Tenet store");
    return !names.empty();
  }

  bool has_anything_to_keep() {
    try {
      return has_tables();
    } catch (const StoreError& error) {
      if (error.kind() != StoreError::Kind::Damaged) throw;
      return true;
    }
  }

  std::string fact(const std::string& name) {
    std::string value;
    if (!is_empty_)
      read_rows(facts_, facts_.sql.read[1], Values{name},
                [&](auto row) { value = text_in(row[1]); });
    return value;
  }

  static const std::string& text_in(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    throw StoreError("its catalogue lacks a text", StoreError::Kind::Damaged);
  }

  void load_catalogue() {
    tables_.clear();
    has_fixed_tables_ = false;
    is_empty_ = !has_tables();
    if (is_empty_) return;
    const std::string format = fact("format");
    if (format.empty()) throw StoreError("it has no format version", StoreError::Kind::Damaged);
    if (format != std::to_string(durable::format_version))
      throw StoreError(fmt::format("it has format {}, from a newer Tenet; this one reads format {}",
                                   format, durable::format_version));
    read_rows(catalogue_, catalogue_.sql.read[0], {}, [&](auto row) {
      const auto json = nlohmann::ordered_json::parse(text_in(row[2]), nullptr, false);
      tables_.try_emplace(text_in(row[0]), table_from_json(json), text_in(row[1]), is_postgres_);
    });

    const Values present = backend_->table_names();
    for (const auto& [name, known] : tables_)
      if (std::ranges::count(present, Value(known.sql_name)) == 0)
        throw StoreError(fmt::format("the table {} is missing", name), StoreError::Kind::Damaged);
  }

  void add_fixed_tables() {
    if (is_empty_) {
      for (const KnownTable* own : {&facts_, &catalogue_})
        for (const std::string& sql : own->sql.create) send(sql, {});
      send(facts_.sql.put, Values{"format", std::to_string(durable::format_version)});
    }
    for (const Table* table : durable::schema().tables())
      if (!tables_.contains(table->name)) create(*table);
    is_empty_ = false;
    has_fixed_tables_ = true;
  }

  void create(const Table& table) {
    std::vector<std::string> taken{facts_.sql_name, catalogue_.sql_name};
    for (const auto& [name, known] : tables_) taken.push_back(known.sql_name);
    const KnownTable& made =
        tables_.try_emplace(table.name, table, sql_name_for(table.name, taken), is_postgres_)
            .first->second;
    for (const std::string& sql : made.sql.create) send(sql, {});
    send(catalogue_.sql.put, Values{table.name, made.sql_name, table_to_json(table).dump()});
  }

  void drop(const Table& table) {
    const auto known = tables_.find(table.name);
    if (known == tables_.end()) return;
    backend_->wait_for_readers();
    send(known->second.sql.drop, {});
    send(catalogue_.sql.erase[1], Values{table.name});
    connection().forget_statements();
    tables_.erase(known);
  }

  void apply(const Change& change) {
    if (remakes_table(change)) {
      drop(*change.table);
      if (change.kind == Change::Kind::Create) create(*change.table);
      return;
    }
    const auto known = tables_.find(change.table->name);
    if (known == tables_.end()) throw StoreError("there is no table " + change.table->name);
    const auto& [table, sql_name, sql] = known->second;
    const std::size_t count = change.values.size();
    if (change.kind == Change::Kind::Put && count == table.columns.size()) {
      if (table.key_size == 0) send(sql.erase[0], {});
      send(sql.put, change.values);
    } else if (change.kind == Change::Kind::Erase && count <= table.key_size) {
      send(sql.erase[count], change.values);
    } else if (change.kind == Change::Kind::EraseBelow && count > 0 && count <= table.key_size) {
      send(sql.erase_below[count], change.values);
    } else {
      throw StoreError(fmt::format("a change of {} values does not fit {}", count, table.name));
    }
  }

  // It may refer to `escaped_`.
  std::span<const Value> as_stored(std::span<const Value> values) {
    if (!is_postgres_ || std::ranges::none_of(values, needs_escapes)) return values;
    escaped_.assign(values.begin(), values.end());
    std::ranges::for_each(escaped_, add_escapes);
    return escaped_;
  }

  void send(const std::string& sql, std::span<const Value> values) {
    connection().send(sql, as_stored(values));
  }

  void read_rows(const KnownTable& known, const std::string& sql, std::span<const Value> values,
                 const RowVisitor& visit) {
    const auto restore = [&](Values& row) {
      for (std::size_t place = 0; place < row.size(); ++place) {
        if (is_postgres_) remove_escapes(row[place]);
        if (known.table.columns[place].type == durable::Column::Type::Real &&
            row[place] == Value("NaN"))
          row[place] = std::numeric_limits<double>::quiet_NaN();
      }
      visit(row);
    };
    connection().query(sql, as_stored(values), restore, nullptr);
  }

  std::string name_;
  std::string backup_;
  bool is_postgres_;
  bool is_reader_;
  KnownTable facts_;
  KnownTable catalogue_;
  std::unique_ptr<Backend> backend_;
  std::map<std::string, KnownTable> tables_;
  bool is_empty_ = true;
  bool has_fixed_tables_ = false;
  // After a failure, the three above may differ from what is stored.
  bool is_in_doubt_ = false;
  bool is_imported_ = false;
  std::uint64_t writer_ = std::uint64_t{std::random_device()()} << 32 | std::random_device()();
  std::uint64_t commits_ = 0;
  std::string last_commit_;
  Values escaped_;
};

}  // namespace

std::unique_ptr<Store> open_store(std::string_view location, const StoreOptions& options) {
  const Location place(location);
  std::unique_ptr<Store> store;
  with_context("open", place.name, [&] { store = std::make_unique<SqlStore>(place, options); });
  return store;
}

}  // namespace tenet::store
