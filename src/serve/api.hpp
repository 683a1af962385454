#pragma once

#include "serve/dispatcher.hpp"
#include "serve/event_log.hpp"
#include "serve/metrics.hpp"
#include "serve/relay.hpp"
#include "serve/relayed_events.hpp"
#include "serve/server.hpp"
#include "serve/tools.hpp"

namespace tenet::serve {

// All that a route or a tool can use. Each part says on which thread.
struct Api {
  Api(Runtime& world, Network& connections, const Settings& given, const Membership* member)
      : runtime(world),
        network(connections),
        settings(given),
        membership(member),
        agents(world, secrets, member),
        goals(world, agents, member),
        dispatcher(world, connections, goals, member, given.key_lifetime,
                   [this] { publish_events(); }) {}

  // On the world's thread, just after a commit.
  void publish_events();

  Runtime& runtime;
  Network& network;
  const Settings& settings;
  const Membership* membership;  // Null unless it is on a cluster.
  std::string address;
  connect::Secrets secrets;  // Fixed before the first request.
  EventLog events;
  Agents agents;
  Goals goals;
  Dispatcher dispatcher;
  Tools tools;
  Metrics metrics;
  // On a cluster.
  std::optional<Relay> relay;
  std::optional<RelayedEvents> relayed_events;
};

}  // namespace tenet::serve
