// The event stream of a cluster. Each node keeps the events of its own agents, and a reader is a
// position in each of their logs. An event's id holds them all, so a reader can resume at any node.
// All of this is for the network's thread.
#pragma once

#include <atomic>
#include <list>

#include "serve/event_log.hpp"
#include "serve/membership.hpp"
#include "serve/result.hpp"

namespace tenet::serve {

struct Api;

class RelayedEvents {
 public:
  explicit RelayedEvents(Api& api);

  // Answers `GET /events`. Throws `Refusal`.
  void open_stream(const Request& request, const Respond& respond);
  // From any thread, when this node's log has grown.
  void wake();
  void tick();

 private:
  using Steady = std::chrono::steady_clock;
  class Reader;

  // Another node's question, which is answered once there is something to tell.
  struct Poll {
    EventLog::Position position;
    Steady::time_point deadline;
    cluster::Fabric::Answer answer;
  };

  void take_poll(const Value& question, cluster::Fabric::Answer answer);
  bool try_to_answer(Poll& poll) const;

  Api& api_;
  std::list<Poll> polls_;
  std::vector<std::shared_ptr<Reader>> opening_;  // Later their connections hold them.
  std::vector<std::weak_ptr<Reader>> readers_;
  std::atomic<bool> is_woken_ = false;
};

}  // namespace tenet::serve
