// `tenet serve`: the HTTP API and the MCP server around a world.
#pragma once

#include "tenet/world.hpp"

namespace tenet::serve {

struct Membership;
struct Route;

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

  // Before anything is loaded. The fabric of a `membership` has to end before the server does.
  void attach(World& world, const Membership* membership = nullptr);
  // Before it runs. They are left out of the OpenAPI document.
  void add_routes(const std::vector<Route>& more);
  // For a browser. A token that the server made is in the fragment; one that was given is not.
  std::string link_to(std::string_view path) const;
  // On the world's thread, once its run is over. It can still be read.
  void refuse_input();
  // Serves while `drive` runs the world, which goes on when the agents are idle. Before it returns,
  // every request has had its answer.
  Ending run(const std::function<Ending()>& drive);

 private:
  struct Parts;

  void start();
  void stop();

  std::unique_ptr<Parts> parts_;
};

}  // namespace tenet::serve
