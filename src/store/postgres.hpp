#pragma once

#include <memory>
#include <unordered_map>

#include "store/connection.hpp"
#include "store/location.hpp"

struct pg_conn;
struct pg_result;

namespace tenet::store {

struct Libpq;

// Tells a server that is down or starting from one that refuses the credentials or certificates.
bool is_down(const Location& location);

// Statements go out in a pipeline, so a transaction takes one round trip.
class PostgresConnection final : public Connection {
 public:
  explicit PostgresConnection(const Location& location);
  ~PostgresConnection() override;

  void send(const std::string& sql, std::span<const Value> parameters) override;
  void settle() override;
  void query(const std::string& sql, std::span<const Value> parameters, const Visitor& visit,
             std::vector<ResultColumn>* columns) override;
  void forget_statements() override;
  void abandon() noexcept override;
  // Also notices that the server has hung up since the last statement.
  bool is_lost() override;

 private:
  struct Closer {
    void operator()(pg_conn* connection) const;
    void operator()(pg_result* result) const;
  };
  using Result = std::unique_ptr<pg_result, Closer>;

  void enqueue(const std::string& sql, std::span<const Value> parameters);
  void collect(const Visitor& visit, std::vector<ResultColumn>* columns);
  Result next_result();
  void cancel();
  void require(bool is_well);

  const Libpq& pq_;
  std::unique_ptr<pg_conn, Closer> connection_;
  std::unordered_map<std::string, std::string> statement_names_;
  std::uint64_t statements_made_ = 0;
  std::size_t unanswered_ = 0;
  bool is_collecting_ = false;
};

}  // namespace tenet::store
