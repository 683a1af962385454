// A connector performs the actions of one service of `tenet.toml`. It is made, used and destroyed
// on the world's thread, which is the only one that may touch a term.
#pragma once

#include "connect/answer.hpp"
#include "connect/config.hpp"
#include "mind/errand.hpp"

namespace tenet::connect {

class Network;

struct Call {
  const ActionDeclaration& declaration() const { return *errand->declaration; }
  // The positions of the arguments that are neither `out` nor a variable of the `via` clause.
  std::vector<std::size_t> inputs() const;
  bool needs_reply() const;

  std::string agent;
  std::string key;  // The same for each attempt, and for no other action of any run.
  Term action;
  std::shared_ptr<const Errand> errand;
};

// What a connector needs of the world that it serves.
class Host {
 public:
  virtual ~Host() = default;

  // From any thread: runs the task on the world's.
  virtual void post(std::function<void()> task) = 0;
  virtual void when_committed(std::function<void()> task) = 0;
  // Notes last as long as the world's state does. An absent one is empty.
  virtual std::string note(const std::string& name) const = 0;
  virtual void revise_note(const std::string& name,
                           const std::function<std::string(const std::string&)>& revise) = 0;
  virtual Time now() const = 0;
  // What `{mind}` stands for.
  virtual std::string describe_mind(const std::string& agent, std::size_t most_bytes) = 0;
  // Starts its thread on first use.
  virtual Network& network() = 0;
};

class Connector {
 public:
  using Cancel = std::function<void()>;

  virtual ~Connector() = default;

  // Calls `done` once, from any thread, and no later than the declaration's `timeout` in real time:
  // nothing else times the call out. After a cancellation it need not. Throws `json::Misfit` if the
  // arguments cannot be sent. Whoever gets the answer scrubs it of secrets.
  virtual Cancel start(const Call& call, Done done) = 0;
  // Takes leave of the service. The network's loop is stopped next, and then this is destroyed.
  virtual void close() {}
};

// For the service that `via` names, which `config` must define.
std::unique_ptr<Connector> make_connector(const Term& via, const Config& config, Host& host);

}  // namespace tenet::connect
