// The inspector: a page, and the routes through which it reads a world at any step of its run.
#pragma once

#include "serve/server.hpp"

namespace tenet::inspect {

enum class Mode : std::uint8_t {
  Serve,    // Others depend on the agents, so only the user stops them. It ends when they do.
  Run,      // It begins paused, and stays after the agents have ended.
  Replay,   // The run is over already.
  Cluster,  // As `Serve`, for any agent of the cluster, and only as it is now.
};

class Inspector {
 public:
  // After `Server::attach`, and before the world is loaded. `title` names the program.
  Inspector(World& world, serve::Server& server, Mode mode, const std::string& title);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  // Within `Server::run`, in place of `World::run`. Prints the link.
  Ending run(World& world, std::optional<std::chrono::microseconds> limit);

 private:
  struct Parts;

  serve::Server& server_;
  std::unique_ptr<Parts> parts_;  // Null on a cluster.
};

}  // namespace tenet::inspect
