// `tenet.toml`: the services that `via` clauses name.
#pragma once

#include <cmath>
#include <filesystem>
#include <map>

#include "connect/secrets.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet::connect {

struct Service {
  std::string name;
  // A variable that it needs is not set. That matters only if the service is used.
  std::optional<Problem> unusable;
  bool is_off = false;  // Its `url` is empty. The program runs, and its actions fail.
  double concurrency = INFINITY;
  double rate = INFINITY;  // Calls a second.
  std::size_t max_reply_bytes = std::size_t{16} << 20;
};

struct Endpoint : Service {
  std::string url;
  std::vector<std::string> headers;  // "Name: value"
  std::string ca_file;
};

struct Command {
  std::vector<std::string> command;
  std::vector<std::string> environment;  // "NAME=value"
  std::string folder;                    // Where the command runs.
};

// It has a `command` or a `url`.
struct McpServer : Endpoint, Command {};

// What stands in for a project's Java environment.
struct EnvironmentProgram : Service, Command {
  struct Steps {
    double timeout_seconds = 0;
    double interval_seconds = 0;
    std::string surplus;
  };

  std::optional<Steps> steps;
};

// What stands in for a Java class of artifacts.
struct ArtifactProgram : Service, Command {
  double timeout_seconds = 60;
};

struct Budget {
  double tokens = 1e6;
  double money = INFINITY;
};

struct Model : Endpoint {
  std::string model;
  // Servers differ in what they call the limit, so it is sent under the name it was given.
  std::string reply_tokens_field = "max_completion_tokens";
  double reply_tokens = 4096;
  std::optional<double> temperature;
  std::size_t mind_bytes = 16'000;
  double input_price = 0;  // Of a million tokens.
  double output_price = 0;
  Budget budget;
  Budget agent_budget;
  double budget_hours = INFINITY;  // After which spending is counted afresh.
};

struct Database : Service {
  std::string address;  // An absolute path, or a URL.
  bool is_postgres = false;
  bool is_read_only = false;
  std::size_t max_rows = 10'000;
};

// `[store]`. What it leaves out is as in `StateOptions`.
struct StoreSettings {
  std::optional<bool> syncs;
  std::optional<double> unload_after_seconds;
  std::optional<double> trace_entries;
  bool traces_all = false;
};

struct Config {
  template <class Kind>
  using Table = std::map<std::string, Kind, std::less<>>;

  // The file's table for a connector, such as "endpoints" for "http".
  static std::string_view table_for(std::string_view connector);
  std::vector<const Service*> services_for(std::string_view connector) const;
  // For a class, with or without its package; or for "", when the project names none. May be null.
  const EnvironmentProgram* port_of(std::string_view java_class) const;

  std::string path = "tenet.toml";
  bool exists = false;
  Table<Endpoint> endpoints;
  Table<McpServer> mcp;
  Table<Model> models;
  Table<Database> databases;
  Table<EnvironmentProgram> environments;
  Table<ArtifactProgram> artifacts;
  StoreSettings store;
  Secrets secrets;
};

// Reads the file that was `named`, or else the `tenet.toml` in `folder`, which need not be there.
// No problem shows a value from the file.
Config read_config(const std::optional<std::filesystem::path>& named,
                   const std::filesystem::path& folder, const FileSystem& files,
                   Problems& problems);

}  // namespace tenet::connect
