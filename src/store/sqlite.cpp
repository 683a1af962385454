#include "store/sqlite.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <charconv>
#include <cmath>
#include <cstring>

namespace tenet::store {
namespace {

constexpr int busy_pause_ms = 5;
constexpr int max_busy_ms = 5000;
constexpr int instructions_between_checks = 10'000;

StoreError::Kind kind_of_status(int status) {
  switch (status & 0xFF) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_BUSY:
    case SQLITE_NOMEM:
    case SQLITE_CANTOPEN:
    case SQLITE_PROTOCOL:
    case SQLITE_INTERRUPT:
      return StoreError::Kind::Unavailable;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return StoreError::Kind::Damaged;
    default:
      return StoreError::Kind::Refused;
  }
}

int bind_value(sqlite3_stmt* statement, int place, const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value))
    return sqlite3_bind_int64(statement, place, *whole);
  if (const auto* text = std::get_if<std::string>(&value))
    return sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  const auto* real = std::get_if<double>(&value);
  if (real == nullptr) return sqlite3_bind_null(statement, place);
  // SQLite would turn it into null.
  if (std::isnan(*real)) return sqlite3_bind_text(statement, place, "NaN", -1, SQLITE_STATIC);
  return sqlite3_bind_double(statement, place, *real);
}

Value column_value(sqlite3_stmt* statement, int place) {
  switch (sqlite3_column_type(statement, place)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return std::int64_t{sqlite3_column_int64(statement, place)};
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, place);
    default:
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, place));
      return bytes == nullptr ? std::string()
                              : std::string(bytes, sqlite3_column_bytes(statement, place));
  }
}

std::vector<ResultColumn> columns_of(sqlite3_stmt* statement) {
  std::vector<ResultColumn> columns(sqlite3_column_count(statement));
  for (int place = 0; ResultColumn & column : columns) {
    column.name = sqlite3_column_name(statement, place);
    const char* type = sqlite3_column_decltype(statement, place++);
    if (type == nullptr) continue;
    if (sqlite3_strnicmp(type, "bool", 4) == 0) column.holds = ResultColumn::Holds::Truth;
    if (sqlite3_stricmp(type, "json") == 0) column.holds = ResultColumn::Holds::Json;
  }
  return columns;
}

}  // namespace

void SqliteConnection::Closer::operator()(sqlite3* database) const { sqlite3_close(database); }

void SqliteConnection::Closer::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

SqliteConnection::SqliteConnection(const std::filesystem::path& path, bool is_read_only) {
  sqlite3* database = nullptr;
  // An absolute path cannot be taken for ":memory:" or a "file:" URI.
  const int status = sqlite3_open_v2(
      std::filesystem::absolute(path).c_str(), &database,
      (is_read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(database);
  check(status);
  sqlite3_busy_handler(
      database,
      [](void* self, int tries) -> int {
        return static_cast<SqliteConnection*>(self)->waits_after(tries);
      },
      this);
  sqlite3_progress_handler(
      database, instructions_between_checks,
      [](void* self) -> int {
        const auto& stops = static_cast<SqliteConnection*>(self)->should_stop;
        return stops && stops();
      },
      this);
}

SqliteConnection::~SqliteConnection() = default;

void SqliteConnection::send(const std::string& sql, std::span<const Value> parameters) {
  query(sql, parameters, nullptr, nullptr);
}

void SqliteConnection::query(const std::string& sql, std::span<const Value> parameters,
                             const Visitor& visit, std::vector<ResultColumn>* columns) {
  const Prepared& ready = prepared(sql);
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running(ready.statement.get(),
                                                                        sqlite3_reset);
  sqlite3_stmt* const statement = running.get();
  for (int place = 0; const std::size_t parameter : ready.parameters) {
    if (parameter >= parameters.size())
      throw StoreError("the statement has a parameter that is given no value");
    check(bind_value(statement, ++place, parameters[parameter]));
  }

  int status = sqlite3_step(statement);
  if (columns != nullptr) *columns = columns_of(statement);
  for (Values row; status == SQLITE_ROW; status = sqlite3_step(statement)) {
    if (!visit) continue;
    row.resize(sqlite3_column_count(statement));
    for (int place = 0; Value & value : row) value = column_value(statement, place++);
    visit(row);
  }
  if (status != SQLITE_DONE) check(status);
}

void SqliteConnection::abandon() noexcept {
  if (sqlite3_get_autocommit(database_.get()) == 0)
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

std::string SqliteConnection::header() {
  sqlite3_file* file = nullptr;
  sqlite3_int64 size = 0;
  check(sqlite3_file_control(database_.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                             static_cast<void*>(&file)));
  check(file->pMethods->xFileSize(file, &size));
  std::string bytes(size == 0 ? 0 : 100, '\0');
  file->pMethods->xRead(file, bytes.data(), static_cast<int>(bytes.size()), 0);
  return bytes;
}

void SqliteConnection::checkpoint_on_close(bool checkpoints) {
  sqlite3_db_config(database_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, checkpoints ? 0 : 1,
                    nullptr);
}

const SqliteConnection::Prepared& SqliteConnection::prepared(const std::string& sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second;

  const char* rest = sql.c_str();
  const auto next_statement = [&] {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v3(database_.get(), rest, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                             &rest));
    return std::unique_ptr<sqlite3_stmt, Closer>(statement);
  };
  Prepared ready{next_statement()};
  if (!ready.statement || next_statement()) throw StoreError("expected exactly one statement");

  ready.parameters.resize(sqlite3_bind_parameter_count(ready.statement.get()));
  for (int place = 0; std::size_t& parameter : ready.parameters) {
    const char* name = sqlite3_bind_parameter_name(ready.statement.get(), ++place);
    if (name != nullptr) std::from_chars(name + 1, name + std::strlen(name), parameter);
    --parameter;  // One that has no number is out of every range.
  }
  return statements_.emplace(sql, std::move(ready)).first->second;
}

bool SqliteConnection::waits_after(int tries) {
  if (should_stop ? should_stop() : tries * busy_pause_ms >= max_busy_ms) return false;
  sqlite3_sleep(busy_pause_ms);
  return true;
}

void SqliteConnection::check(int status) {
  if (status == SQLITE_OK) return;
  std::string message = sqlite3_errmsg(database_.get());
  const int cause = sqlite3_system_errno(database_.get());
  if (cause != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN))
    message += fmt::format(" ({})", std::generic_category().message(cause));
  throw StoreError(message, kind_of_status(status));
}

}  // namespace tenet::store
