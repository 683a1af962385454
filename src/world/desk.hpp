// The world as the running agent sees it. Each thread of a round has a desk of its own.
#pragma once

#include <atomic>
#include <span>

#include "mind/society.hpp"
#include "world/cohort.hpp"
#include "world/outbox.hpp"

namespace tenet {

class Abroad;

class Desk final : public Society {
 public:
  // For use between rounds, or in a round on one thread.
  explicit Desk(AgentSystem& system, const Agent* agent = nullptr, AgentId id = no_agent);
  // For a share of a round. `earlier` tells which of the shares before it are done.
  Desk(AgentSystem& system, Outbox& own_outbox, SpareIntentions& spares,
       std::span<const std::atomic<bool>> earlier);
  ~Desk();

  void serve(const Agent& agent, AgentId id) {
    running_ = &agent;
    running_id_ = id;
  }

  // Waits until every agent before this one has had its slice.
  void await_turn() override;
  bool has_turn() const { return earlier_.empty(); }

  void print(std::string text, bool with_prefix, bool ends_line) override;
  void report(Problem problem) override;
  void write_file(std::string path, std::string text) override;
  bool request_action(std::uint64_t id, Term action) override;
  void request_errand(std::uint64_t id, Term action, std::shared_ptr<const Errand> errand) override;
  void ask_approval(std::uint64_t id, Term action) override;
  void cancel_action(std::uint64_t id) override;
  EntryId trace(TraceEntry entry) override;
  bool send(const Term& receiver, Message&& message) override;
  void broadcast(const Message& message) override;
  bool has_agent(const Term& name) const override;
  Term agent_names() const override;
  Term create_agent(const Term& name, const std::string& source, const Span& from) override;
  Term spare_name(const Term& stem) override;
  Term clone_agent(const Term& name, std::uint64_t cloning) override;
  bool kill_agent(const Term& name, double delay_ms) override;
  void stop(double delay_ms, int status) override;
  void offer_service(const std::string& service, bool offered) override;
  void subscribe(const std::string& service) override;
  Term providers(const std::string& service) const override;
  Loader& loader() override;

  Outbox& outbox;
  Agent* last_idle = nullptr;  // In this round.
  Cohort::Spares spare_agents;

 private:
  Abroad* abroad() const;

  AgentSystem& system_;
  std::span<const std::atomic<bool>> earlier_;
  const Agent* running_ = nullptr;
  AgentId running_id_ = no_agent;
};

}  // namespace tenet
