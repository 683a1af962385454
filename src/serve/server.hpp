// `tenet serve`: the HTTP API and the MCP server around a world.
#pragma once

#include "tenet/world.hpp"

namespace tenet::serve {

struct Settings {
  std::optional<std::string> listen;  // "HOST:PORT".
  std::vector<std::string> allowed_hosts;
  bool speaks_on_stdio = false;
  std::string token;  // If empty, one is made and printed.
  double requests_per_second = 200'000;
  std::chrono::microseconds key_lifetime = std::chrono::hours(24);
  std::map<std::string, std::string> paths;  // As in `Options`.
};

class Server {
 public:
  // Takes the address, or throws `Error`.
  explicit Server(Settings settings);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Before anything is loaded.
  void attach(World& world);
  // As `World::run`, but it goes on when the agents are idle. Before it returns, every request has
  // had its answer.
  Ending run(World& world, std::optional<std::chrono::microseconds> limit);

 private:
  struct Parts;

  void start();
  void stop();

  std::unique_ptr<Parts> parts_;
};

}  // namespace tenet::serve
