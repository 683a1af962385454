#pragma once

#include "serve/dispatcher.hpp"
#include "serve/event_log.hpp"
#include "serve/metrics.hpp"
#include "serve/server.hpp"
#include "serve/tools.hpp"

namespace tenet::serve {

// All that a route or a tool can use. Each part says on which thread.
struct Api {
  Api(Runtime& world, Network& connections, const Settings& given)
      : runtime(world),
        network(connections),
        settings(given),
        agents(world, secrets),
        goals(world, agents),
        dispatcher(world, connections, goals, given.key_lifetime, [this] { publish_events(); }) {}

  // On the world's thread, just after a commit.
  void publish_events() {
    if (events.publish()) network.wake_streams();
  }

  Runtime& runtime;
  Network& network;
  const Settings& settings;
  connect::Secrets secrets;  // Fixed before the first request.
  EventLog events;
  Agents agents;
  Goals goals;
  Dispatcher dispatcher;
  Tools tools;
  Metrics metrics;
};

}  // namespace tenet::serve
