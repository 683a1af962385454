// On a cluster: takes each request to the node that has its agent, and waits while that moves. The
// node that a client calls admits the request, and the others rely on it. All of this is for the
// network's thread.
#pragma once

#include <atomic>
#include <set>

#include "serve/dispatcher.hpp"
#include "serve/routes.hpp"

namespace tenet::serve {

class Relay {
 public:
  // `table` may still grow.
  Relay(Api& api, const std::vector<Route>& table);

  // For a route whose reach is not `Node`. Throws `Refusal`.
  void pass_on(const Route& route, Request request, Respond respond);
  // These two also reach the routes that only nodes may call.
  void send(Partition partition, Request request, Respond respond);
  void send_to_all(Request request, Respond respond);
  void tick();
  // From any thread.
  void close() { is_closed_ = true; }

 private:
  using Steady = std::chrono::steady_clock;

  struct Errand {
    // At the next tick.
    void try_again() { is_due = has_been_tried = true; }

    Request request;
    Respond respond;
    Steady::time_point ends_waiting{};   // For its goal.
    std::optional<Response> accepted{};  // Its goal has been set, and it now only waits for that.
    bool is_due = false;
    bool has_been_tried = false;
    bool is_unsure = false;       // An attempt has ended without word of what it did.
    bool may_have_acted = false;  // That, or one is under way.
  };
  using Held = std::shared_ptr<Errand>;
  // Nothing, if the node did not answer.
  using Replied = std::function<void(std::optional<Response>)>;

  void begin(Request request, Respond respond);
  void attempt(const Held& errand);
  void attempt_at_all(const Held& errand, const cluster::Roster& roster);
  void take_reply(const Held& errand, std::optional<Response> reply);
  void merge(const Held& errand, std::vector<Value> parts);
  void give_up(const Held& errand);
  void finish(const Held& errand, Response response);
  void ask(const cluster::NodeId& node, const cluster::Roster& roster, const Request& request,
           Replied replied);
  void serve_here(Request request, const Respond& respond);
  void answer_figures(const cluster::Fabric::Answer& answer);
  const Route* route_for(const Request& request) const;

  Api& api_;
  const Membership& membership_;
  const std::vector<Route>& table_;
  std::set<Held> errands_;
  std::atomic<bool> is_closed_ = false;
  int ticks_since_closing_ = 0;
};

// What a response that came through the relay stands for.
Job::Outcome outcome_of(const Response& response);

}  // namespace tenet::serve
