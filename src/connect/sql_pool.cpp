#include "connect/sql_pool.hpp"

#include <fmt/core.h>

#include "store/postgres.hpp"
#include "store/private_file.hpp"
#include "store/sqlite.hpp"

namespace tenet::connect {

SqlPool::~SqlPool() {
  std::unique_lock lock(mutex_);
  is_closing_ = true;
  lock.unlock();
  bell_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void SqlPool::submit(std::shared_ptr<SqlJob> job) {
  const std::scoped_lock lock(mutex_);
  if (is_closing_) return;
  queue_.push_back(std::move(job));
  if (queue_.size() > idle_ && static_cast<double>(threads_.size() + 1) <= database_.concurrency)
    threads_.emplace_back([this] { work(); });
  bell_.notify_one();
}

void SqlPool::work() {
  std::unique_ptr<store::Connection> connection;
  for (std::unique_lock lock(mutex_);; lock.lock()) {
    ++idle_;
    bell_.wait(lock, [this] { return is_closing_ || !queue_.empty(); });
    --idle_;
    if (is_closing_) return;
    const std::shared_ptr<SqlJob> job = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    if (job->stage == SqlJob::Stage::Open) job->done(run(*job, connection));
  }
}

Answer SqlPool::run(SqlJob& job, std::unique_ptr<store::Connection>& connection) {
  Fault fault;
  try {
    if (!connection || connection->is_lost()) connection = connect();
    connection->should_stop = [&] { return is_closing_ || job.stage == SqlJob::Stage::Stopped; };
    connection->send(database_.is_read_only && database_.is_postgres ? "BEGIN READ ONLY" : "BEGIN",
                     {});
    SqlResult result = fetch(job, *connection);
    Answer answer = job.answer(result);
    if (!job.advance(SqlJob::Stage::Committing)) throw Fault{"cancelled", "it was cancelled"};
    connection->run("COMMIT");
    connection->should_stop = nullptr;
    return answer;
  } catch (const Fault& own) {
    fault = own;
  } catch (const store::StoreError& error) {
    const bool is_cut_off = error.kind() == store::StoreError::Kind::Unavailable;
    fault = {is_cut_off ? "unreachable" : "sql",
             fmt::format("{}: {}", database_.name, error.what()),
             is_cut_off && job.stage == SqlJob::Stage::Committing};
  } catch (const std::exception& error) {
    fault = {"unreachable", fmt::format("{}: {}", database_.name, error.what())};
  }
  if (connection) {
    connection->should_stop = nullptr;
    connection->abandon();
  }
  return Answer::of(std::move(fault));
}

SqlResult SqlPool::fetch(const SqlJob& job, store::Connection& connection) const {
  SqlResult result;
  std::size_t bytes = 0;
  const auto keep = [&](store::Values& row) {
    for (const store::Value& value : row) {
      const auto* text = std::get_if<std::string>(&value);
      bytes += text != nullptr ? text->size() : sizeof(double);
    }
    if (result.rows.size() == database_.max_rows)
      throw Fault{"too_large", fmt::format("{} gave more than {} rows, which is its max_rows",
                                           database_.name, database_.max_rows)};
    if (bytes > database_.max_reply_bytes)
      throw Fault{"too_large",
                  fmt::format("{} gave more than {} bytes, which is its max_reply_bytes",
                              database_.name, database_.max_reply_bytes)};
    result.rows.push_back(std::exchange(row, {}));
  };
  connection.query(job.sql, job.parameters, keep, &result.columns);
  return result;
}

std::unique_ptr<store::Connection> SqlPool::connect() const {
  if (database_.is_postgres) {
    const store::Location location(database_.address);
    auto connection = std::make_unique<store::PostgresConnection>(location);
    if (!location.schema.empty())
      connection->value_of("SELECT set_config('search_path', $1, false)", {location.schema});
    return connection;
  }
  {
    // Opening it twice here would take SQLite's locks from another thread.
    static std::mutex making;
    const std::scoped_lock lock(making);
    if (!database_.is_read_only && !std::filesystem::exists(database_.address))
      store::make_private(database_.address);
  }
  auto connection =
      std::make_unique<store::SqliteConnection>(database_.address, database_.is_read_only);
  connection->run("PRAGMA foreign_keys = ON");
  return connection;
}

}  // namespace tenet::connect
