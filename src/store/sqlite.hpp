#pragma once

#include <filesystem>
#include <memory>
#include <unordered_map>

#include "store/connection.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace tenet::store {

class SqliteConnection final : public Connection {
 public:
  // The file must exist.
  SqliteConnection(const std::filesystem::path& path, bool is_read_only);
  ~SqliteConnection() override;

  void send(const std::string& sql, std::span<const Value> parameters) override;
  void settle() override {}
  void query(const std::string& sql, std::span<const Value> parameters, const Visitor& visit,
             std::vector<ResultColumn>* columns) override;
  void forget_statements() override { statements_.clear(); }
  void abandon() noexcept override;
  bool is_lost() override { return false; }

  // The first 100 bytes of the file, or nothing if it is empty. Reading them changes nothing, where
  // a query might first recover the file.
  std::string header();
  // Whether the last connection to close moves the write-ahead log into the file. It does, unless
  // told otherwise.
  void checkpoint_on_close(bool checkpoints);

 private:
  struct Closer {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  struct Prepared {
    std::unique_ptr<sqlite3_stmt, Closer> statement;
    // SQLite numbers $N by where it first appears. For each of its numbers, N - 1.
    std::vector<std::size_t> parameters;
  };

  const Prepared& prepared(const std::string& sql);
  bool waits_after(int tries);
  void check(int status);

  std::unique_ptr<sqlite3, Closer> database_;
  std::unordered_map<std::string, Prepared> statements_;
};

}  // namespace tenet::store
