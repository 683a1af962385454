// A place for one test's store: a file in a folder of its own, or a schema on the tests' server.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "durable/schema.hpp"
#include "store/postgres.hpp"
#include "store/sqlite.hpp"
#include "store/store.hpp"

namespace tenet::store::test {

using durable::Change;
using durable::Table;
using Kind = Change::Kind;
using Type = durable::Column::Type;
using Changes = std::vector<Change>;
using Rows = std::vector<Values>;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
namespace fs = std::filesystem;

inline const Table stock{"shared_stock",
                         {{"shop", Type::Text},
                          {"shelf", Type::Integer},
                          {"item", Type::Text},
                          {"price", Type::Real},
                          {"is_sold", Type::Boolean}},
                         2,
                         {"item"}};

inline Values item(const std::string& shop, int shelf, const std::string& name = "bolt") {
  return {shop, shelf, name, 0.5, 1};
}

inline Rows rows_of(Store& store, const Table& table, const Values& prefix = {}) {
  Rows rows;
  store.read(table, prefix, [&](auto row) { rows.emplace_back(row.begin(), row.end()); });
  return rows;
}

inline StoreError error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const StoreError& error) {
    return error;
  }
  ADD_FAILURE() << "nothing was thrown";
  return StoreError("");
}

inline std::string bytes_of(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

// It starts when it is first wanted, and serves every test of the process.
class Server {
 public:
  static Server& get() {
    static Server server;
    return server;
  }
  ~Server() { order("remove"); }

  std::string order(const std::string& verb) const {
    FILE* const pipe = popen(
        fmt::format("'{}/tests/postgres-server' {} '{}'", TENET_SOURCE_DIR, verb, folder_).c_str(),
        "r");
    std::string said(4096, '\0');
    said.resize(std::fread(said.data(), 1, said.size(), pipe));
    pclose(pipe);
    return said;
  }

  std::string url;

 private:
  Server() {
    std::istringstream said(order("start"));
    std::getline(std::getline(said, folder_), url);
  }

  std::string folder_;
};

class Home {
 public:
  explicit Home(bool on_server) : is_postgres(on_server) {
    static int count = 0;
    schema = fmt::format("test_{}", ++count);
    std::string pattern = fs::temp_directory_path() / "tenet-store-XXXXXX";
    folder = mkdtemp(pattern.data());
    location =
        is_postgres ? Server::get().url + "?schema=" + schema : (folder / "agents.db").string();
  }
  ~Home() { fs::remove_all(folder); }

  std::unique_ptr<Store> open(const StoreOptions& options = {}) const {
    return open_store(location, options);
  }
  std::unique_ptr<Store> open_with_stock() const {
    auto store = open();
    store->commit(Changes{{Kind::Create, &stock}, {Kind::Put, &stock, item("north", 1)}});
    return store;
  }
  // As another program would.
  std::unique_ptr<Connection> connect() const {
    if (!is_postgres) return std::make_unique<SqliteConnection>(location, false);
    auto connection = std::make_unique<PostgresConnection>(Location(location));
    connection->run("SET search_path = " + schema);
    return connection;
  }

  bool is_postgres;
  fs::path folder;
  std::string schema;
  std::string location;
};

}  // namespace tenet::store::test
