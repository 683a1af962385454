#include <cstdlib>

#include "cli/commands.hpp"

namespace tenet::cli {
namespace {

std::string title_of(const Launch& launch) {
  std::filesystem::path path = std::filesystem::absolute(launch.paths.front()).lexically_normal();
  return (path.has_filename() ? path : path.parent_path()).stem();
}

}  // namespace

int run_with_server(const Launch& launch, RunOptions options, serve::Settings settings,
                    std::optional<inspect::Mode> mode, const Runner& runner) {
  if (const char* token = std::getenv("TENET_TOKEN")) settings.token = token;
  // Clients need a port that they know. The inspector's link has its own in it.
  const bool is_for_clients = !mode || mode == inspect::Mode::Serve;
  if (!settings.listen && !settings.speaks_on_stdio)
    settings.listen = is_for_clients ? "127.0.0.1:8420" : "127.0.0.1:0";
  if (!settings.listen) mode.reset();
  settings.paths = launch.options.paths;

  serve::Server server(std::move(settings));
  std::optional<inspect::Inspector> inspector;
  options.prepare = [&](World& world) {
    server.attach(world);
    if (mode) inspector.emplace(world, server, *mode, title_of(launch));
  };
  options.drive = [&, until = options.until](World& world) {
    return server.run([&] { return inspector ? inspector->run(world, until) : world.run(until); });
  };
  return runner(launch, options);
}

int inspect_recording(const ReplayOptions& replaying, const RunOptions& options,
                      serve::Settings settings) {
  return run_with_server({.paths = {replaying.recording}}, options, std::move(settings),
                         inspect::Mode::Replay,
                         [&](const Launch& /*launch*/, const RunOptions& served) {
                           return replay_recording(replaying, served);
                         });
}

}  // namespace tenet::cli
