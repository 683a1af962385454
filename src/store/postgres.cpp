#include "store/postgres.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <charconv>
#include <optional>

#include "store/libpq.hpp"

namespace tenet::store {
namespace {

// Bounds the memory that a large transaction takes on this side.
constexpr std::size_t max_unanswered = 10'000;
constexpr int stop_check_ms = 20;

// The types' fixed numbers in pg_type.
enum TypeOid : Oid {
  BoolOid = 16,
  Int8Oid = 20,
  Int2Oid = 21,
  Int4Oid = 23,
  JsonOid = 114,
  Float4Oid = 700,
  Float8Oid = 701,
  NumericOid = 1700,
  JsonbOid = 3802,
};

std::string first_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

StoreError error_in(const PGresult* result) {
  const Libpq& pq = libpq();
  const char* state = pq.PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const char* message = pq.PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  // Without a state, it comes from libpq, and is about the connection.
  if (state == nullptr || message == nullptr)
    return StoreError(first_line(pq.PQresultErrorMessage(result)), StoreError::Kind::Unavailable);
  if (std::string_view(state) == "25006") return StoreError(message, StoreError::Kind::ReadOnly);
  // Connections, deadlocks, resources, locks, shutdowns, and the server's I/O.
  for (const std::string_view passing : {"08", "40", "53", "55P03", "57", "58"})
    if (std::string_view(state).starts_with(passing))
      return StoreError(message, StoreError::Kind::Unavailable);
  return StoreError(message);
}

// Text that is not wholly a `Number` stays text.
template <class Number>
Value number_in(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? Value(number)
                                                                  : Value(std::string(text));
}

Value field_value(const PGresult* result, int row, int place) {
  const Libpq& pq = libpq();
  if (pq.PQgetisnull(result, row, place) != 0) return {};
  const std::string_view text(pq.PQgetvalue(result, row, place),
                              pq.PQgetlength(result, row, place));
  switch (pq.PQftype(result, place)) {
    case BoolOid:
      return std::int64_t{text == "t" ? 1 : 0};
    case Int2Oid:
    case Int4Oid:
    case Int8Oid:
      return number_in<std::int64_t>(text);
    case Float4Oid:
    case Float8Oid:
      return number_in<double>(text);
    case NumericOid:
      return text.find('.') == std::string_view::npos ? number_in<std::int64_t>(text)
                                                      : number_in<double>(text);
    default:
      return std::string(text);
  }
}

std::vector<ResultColumn> columns_of(const PGresult* result) {
  const Libpq& pq = libpq();
  std::vector<ResultColumn> columns(pq.PQnfields(result));
  for (int place = 0; ResultColumn & column : columns) {
    column.name = pq.PQfname(result, place);
    const Oid type = pq.PQftype(result, place++);
    if (type == BoolOid) column.holds = ResultColumn::Holds::Truth;
    if (type == JsonOid || type == JsonbOid) column.holds = ResultColumn::Holds::Json;
  }
  return columns;
}

}  // namespace

// A failed handshake would count as silence. So it asks without TLS, and without the credentials.
bool is_down(const Location& location) {
  constexpr std::array keys{"connect_timeout", "dbname",
                            "sslmode",         "user",
                            "password",        static_cast<const char*>(nullptr)};
  const std::array<const char*, keys.size()> values{
      "10", location.address.c_str(), "disable", "tenet_ping", "none", nullptr};
  const PGPing answer = libpq().PQpingParams(keys.data(), values.data(), 1);
  return answer == PQPING_NO_RESPONSE || answer == PQPING_REJECT;
}

void PostgresConnection::Closer::operator()(PGconn* connection) const {
  libpq().PQfinish(connection);
}

void PostgresConnection::Closer::operator()(PGresult* result) const { libpq().PQclear(result); }

PostgresConnection::PostgresConnection(const Location& location) : pq_(libpq()) {
  // libpq's own message for this would quote the URL.
  PQconninfoOption* const options = pq_.PQconninfoParse(location.address.c_str(), nullptr);
  if (options == nullptr)
    throw StoreError("the URL has an unknown setting, or a character that needs a % escape");
  pq_.PQconninfoFree(options);

  // The URL overrides what comes before it. A silent server counts as lost after half a minute.
  constexpr std::array keys{"fallback_application_name", "connect_timeout",
                            "keepalives_idle",           "keepalives_interval",
                            "tcp_user_timeout",          "dbname",
                            "client_encoding",           static_cast<const char*>(nullptr)};
  const std::array<const char*, keys.size()> values{
      "tenet", "10", "10", "5", "30000", location.address.c_str(), "UTF8", nullptr};
  connection_.reset(pq_.PQconnectdbParams(keys.data(), values.data(), 1));
  PGconn* const connection = connection_.get();
  require(pq_.PQstatus(connection) == CONNECTION_OK && pq_.PQsetnonblocking(connection, 1) == 0 &&
          pq_.PQenterPipelineMode(connection) == 1);
  pq_.PQsetNoticeProcessor(connection, [](void*, const char*) {}, nullptr);
}

PostgresConnection::~PostgresConnection() = default;

void PostgresConnection::send(const std::string& sql, std::span<const Value> parameters) {
  enqueue(sql, parameters);
  if (unanswered_ >= max_unanswered) settle();
}

void PostgresConnection::settle() {
  if (unanswered_ > 0) collect(nullptr, nullptr);
}

void PostgresConnection::query(const std::string& sql, std::span<const Value> parameters,
                               const Visitor& visit, std::vector<ResultColumn>* columns) {
  enqueue(sql, parameters);
  collect(visit, columns);
}

void PostgresConnection::forget_statements() {
  enqueue("DEALLOCATE ALL", {});
  statement_names_.clear();
}

void PostgresConnection::abandon() noexcept {
  try {
    if (is_collecting_) return cancel();
    // Outside a transaction, settling would commit what was sent, and hanging up does not.
    if (unanswered_ > 0) return connection_.reset();
    if (is_lost()) return;
    // Which of the statements were prepared before the failure is not known.
    statement_names_.clear();
    enqueue("ROLLBACK", {});
    forget_statements();
    settle();
  } catch (const std::exception&) {
    connection_.reset();
  }
}

bool PostgresConnection::is_lost() {
  if (!connection_) return true;
  // An idle connection has something to read only when the server says goodbye, and then hangs up.
  pollfd socket{pq_.PQsocket(connection_.get()), POLLIN, 0};
  while (unanswered_ == 0 && pq_.PQstatus(connection_.get()) == CONNECTION_OK &&
         poll(&socket, 1, 0) > 0)
    if (pq_.PQconsumeInput(connection_.get()) == 0) return true;
  return pq_.PQstatus(connection_.get()) != CONNECTION_OK;
}

void PostgresConnection::enqueue(const std::string& sql, std::span<const Value> parameters) {
  require(connection_ != nullptr);
  std::vector<std::array<char, 32>> numbers(parameters.size());
  std::vector<const char*> texts(parameters.size());
  for (std::size_t place = 0; place < parameters.size(); ++place) {
    char* const digits = numbers[place].data();
    if (const auto* text = std::get_if<std::string>(&parameters[place])) {
      if (text->find('\0') != std::string::npos)
        throw StoreError("PostgreSQL cannot take text that holds a NUL character");
      texts[place] = text->c_str();
    } else if (const auto* whole = std::get_if<std::int64_t>(&parameters[place])) {
      fmt::format_to(digits, "{}", *whole);
      texts[place] = digits;
    } else if (const auto* real = std::get_if<double>(&parameters[place])) {
      fmt::format_to(digits, "{}", *real);
      texts[place] = digits;
    }
  }

  const auto [known, is_new] = statement_names_.try_emplace(sql);
  std::string& name = known->second;
  if (is_new) {
    name = fmt::format("s{}", ++statements_made_);
    require(pq_.PQsendPrepare(connection_.get(), name.c_str(), sql.c_str(), 0, nullptr) == 1);
    ++unanswered_;
  }
  require(pq_.PQsendQueryPrepared(connection_.get(), name.c_str(), static_cast<int>(texts.size()),
                                  texts.data(), nullptr, nullptr, 0) == 1);
  ++unanswered_;
}

// Takes the answer to each statement, and visits the rows of the last.
void PostgresConnection::collect(const Visitor& visit, std::vector<ResultColumn>* columns) {
  require(connection_ && pq_.PQpipelineSync(connection_.get()) == 1);
  is_collecting_ = true;
  std::optional<StoreError> failure;
  try {
    for (Values row; unanswered_ > 0; --unanswered_) {
      const bool is_wanted = visit && unanswered_ == 1;
      if (is_wanted) pq_.PQsetSingleRowMode(connection_.get());
      while (const Result result = next_result()) {
        if (pq_.PQresultStatus(result.get()) == PGRES_FATAL_ERROR && !failure)
          failure = error_in(result.get());
        if (!is_wanted || failure) continue;
        if (columns != nullptr) *std::exchange(columns, nullptr) = columns_of(result.get());
        for (int index = 0; index < pq_.PQntuples(result.get()); ++index) {
          row.resize(pq_.PQnfields(result.get()));
          for (int place = 0; Value & value : row)
            value = field_value(result.get(), index, place++);
          visit(row);
        }
      }
    }
    require(pq_.PQresultStatus(next_result().get()) == PGRES_PIPELINE_SYNC);
  } catch (const StoreError&) {
    // A server that hangs up has often said why.
    if (!failure || !failure->may_retry()) throw;
    throw StoreError(*failure);
  }
  is_collecting_ = false;
  if (failure) throw StoreError(*failure);
}

PostgresConnection::Result PostgresConnection::next_result() {
  PGconn* const connection = connection_.get();
  while (pq_.PQisBusy(connection) != 0) {
    const int unsent = pq_.PQflush(connection);
    require(unsent >= 0);
    // Flushing also reads.
    if (pq_.PQisBusy(connection) == 0) break;
    if (should_stop && should_stop())
      throw StoreError("interrupted", StoreError::Kind::Unavailable);
    pollfd socket{pq_.PQsocket(connection), static_cast<short>(POLLIN | (unsent * POLLOUT)), 0};
    poll(&socket, 1, should_stop ? stop_check_ms : -1);
    require(pq_.PQconsumeInput(connection) == 1);
  }
  return Result(pq_.PQgetResult(connection));
}

// The server would not notice a closed socket before its statement ended.
void PostgresConnection::cancel() {
  if (PGcancel* const request = connection_ ? pq_.PQgetCancel(connection_.get()) : nullptr) {
    std::array<char, 256> problem{};
    pq_.PQcancel(request, problem.data(), problem.size());
    pq_.PQfreeCancel(request);
  }
  connection_.reset();
}

void PostgresConnection::require(bool is_well) {
  if (is_well) return;
  const std::string message = first_line(connection_ ? pq_.PQerrorMessage(connection_.get()) : "");
  connection_.reset();
  throw StoreError(message.empty() ? "the connection is lost" : message,
                   StoreError::Kind::Unavailable);
}

}  // namespace tenet::store
