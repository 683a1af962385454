#include <cstdlib>

#include "cli/commands.hpp"

namespace tenet::cli {

int serve_agents(const Launch& launch, RunOptions options, serve::Settings settings) {
  if (const char* token = std::getenv("TENET_TOKEN")) settings.token = token;
  if (!settings.listen && !settings.speaks_on_stdio) settings.listen = "127.0.0.1:8420";
  settings.paths = launch.options.paths;
  serve::Server server(std::move(settings));
  options.prepare = [&server](World& world) { server.attach(world); };
  options.drive = [&server, until = options.until](World& world) {
    return server.run([&] { return world.run(until); });
  };
  return run(launch, options);
}

}  // namespace tenet::cli
