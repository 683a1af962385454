// The threads and connections that run the queries for one database.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

#include "connect/answer.hpp"
#include "connect/config.hpp"
#include "store/connection.hpp"

namespace tenet::connect {

struct SqlResult {
  std::vector<store::ResultColumn> columns;
  std::vector<store::Values> rows;
};

// One query, in a transaction of its own.
struct SqlJob {
  enum class Stage : std::uint8_t { Open, Committing, Stopped };

  // From any thread. False if it is too late, and the query may take effect.
  bool stop() { return advance(Stage::Stopped); }
  bool advance(Stage next) {
    Stage expected = Stage::Open;
    return stage.compare_exchange_strong(expected, next);
  }

  std::string sql;
  store::Values parameters;
  // Both run on a thread of the pool. If the first throws `Fault`, the query is rolled back.
  std::function<Answer(SqlResult&)> answer;
  Done done;
  std::atomic<Stage> stage = Stage::Open;
};

class SqlPool {
 public:
  explicit SqlPool(const Database& database) : database_(database) {}
  SqlPool(const SqlPool&) = delete;
  SqlPool& operator=(const SqlPool&) = delete;
  // Stops the queries that are running.
  ~SqlPool();

  void submit(std::shared_ptr<SqlJob> job);

 private:
  void work();
  Answer run(SqlJob& job, std::unique_ptr<store::Connection>& connection);
  SqlResult fetch(const SqlJob& job, store::Connection& connection) const;
  std::unique_ptr<store::Connection> connect() const;

  const Database& database_;
  std::mutex mutex_;
  std::condition_variable bell_;
  std::deque<std::shared_ptr<SqlJob>> queue_;
  std::size_t idle_ = 0;
  std::atomic<bool> is_closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace tenet::connect
