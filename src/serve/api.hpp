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
        agents(world, given.token),
        goals(world, agents),
        dispatcher(world, connections, goals, given.key_lifetime) {}

  Runtime& runtime;
  Network& network;
  const Settings& settings;
  Agents agents;
  Goals goals;
  Dispatcher dispatcher;
  Tools tools;
  EventLog events;
  Metrics metrics;
};

}  // namespace tenet::serve
