#include <fmt/core.h>

#include <cstdlib>

#include "cli/commands.hpp"
#include "replay/chronicle.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "serve/membership.hpp"

namespace tenet::cli {
namespace {

std::string title_of(const Launch& launch) {
  std::filesystem::path path = std::filesystem::absolute(launch.paths.front()).lexically_normal();
  return (path.has_filename() ? path : path.parent_path()).stem();
}

// The server and its inspector, around the world that `options` are for.
class Front {
 public:
  Front(const Launch& launch, RunOptions& options, serve::Settings settings,
        std::optional<inspect::Mode> mode)
      : title_(title_of(launch)),
        mode_(settings.listen || !settings.speaks_on_stdio ? mode : std::nullopt),
        server_(completed(std::move(settings), launch, mode)) {
    options.drive = [this, until = options.until](World& world) {
      return server_.run(
          [&] { return inspector_ ? inspector_->run(world, until) : world.run(until); });
    };
  }

  void attach(World& world, const serve::Membership* membership = nullptr) {
    server_.attach(world, membership);
    if (mode_) inspector_.emplace(world, server_, *mode_, title_);
  }

 private:
  static serve::Settings completed(serve::Settings settings, const Launch& launch,
                                   std::optional<inspect::Mode> mode) {
    if (const char* token = std::getenv("TENET_TOKEN")) settings.token = token;
    // Clients need a port that they know. The inspector's link has its own in it.
    const bool is_for_person = mode == inspect::Mode::Run || mode == inspect::Mode::Replay;
    if (!settings.listen && !settings.speaks_on_stdio)
      settings.listen = is_for_person ? "127.0.0.1:0" : "127.0.0.1:8420";
    settings.paths = launch.options.paths;
    return settings;
  }

  std::string title_;
  std::optional<inspect::Mode> mode_;
  serve::Server server_;
  std::optional<inspect::Inspector> inspector_;
};

void warn_before_joining(std::string message) {
  const Problem problem{
      .severity = Problem::Severity::Warning, .code = "cluster", .message = std::move(message)};
  fmt::print(stderr, "{}", to_diagnostic(problem).text);
}

}  // namespace

int run_with_server(const Launch& launch, RunOptions options, serve::Settings settings,
                    std::optional<inspect::Mode> mode, const Runner& runner) {
  Front front(launch, options, std::move(settings), mode);
  options.prepare = [&front](World& world) { front.attach(world); };
  return runner(launch, options);
}

int run_as_node(const Launch& launch, RunOptions options, serve::Settings settings,
                bool has_inspector, const ClusterOptions& joining) {
  std::shared_ptr<cluster::Node> node;
  std::optional<serve::Membership> membership;
  Front front(launch, options, std::move(settings),
              has_inspector ? std::optional(inspect::Mode::Cluster) : std::nullopt);
  // It ends first, since it calls the others.
  auto fabric = cluster::open_fabric(joining.fabric, warn_before_joining);

  options.prepare = [&](World& world) {
    const cluster::Partition partitions = joining.fabric.partitions;
    cluster::NodeSettings own{joining.stores, partitions, configured_state(launch)};
    if (options.record)
      own.record = std::bind_front(&replay::Chronicle::note_crossing,
                                   &replay::Chronicle::of(runtime_of(world)));
    node = cluster::Node::attach(world, *fabric, own);
    front.attach(world, &membership.emplace(serve::Membership{*fabric, *node, partitions}));
  };
  options.drive = [&node, serve = options.drive](World& world) {
    node->join();
    return serve(world);
  };
  options.after_close = [&fabric] { fabric.reset(); };
  return run(launch, options);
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
