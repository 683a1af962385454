// The node itself: takes partitions up and gives them up, and commits for those that it has.
#pragma once

#include <mutex>

#include "cluster/editions.hpp"
#include "cluster/gazette.hpp"
#include "cluster/node.hpp"
#include "runtime/custody.hpp"

namespace tenet::cluster {

class Steward final : public Node, public Custody, public Fabric::Member {
 public:
  Steward(Runtime& runtime, Fabric& fabric, const NodeSettings& settings);

  // steward.cpp
  void join() override;
  bool is_here(Partition partition) const override;
  void catch_up() override;
  Notes& notes_of(Partition partition) override { return tenures_.at(partition).notes; }
  std::uint64_t backlog() const override { return post_.backlog(); }
  std::vector<std::string> agents_with_actions() override;
  std::vector<std::string> agents_of_each_program(std::size_t count) override;

  bool prepare() override;
  bool admits_rounds() override;
  bool is_due() const override;
  durable::Archive* archive() const override { return nullptr; }
  void spoil() override { is_spoilt_ = true; }
  void close() override;
  Notes* notes_of(std::string_view agent) override;
  std::optional<std::string> common_note(const std::string& name) override;
  bool revise_common_note(const std::string& name, const Revision& revise) override;

  // These come on the fabric's threads.
  void gained(Partition partition, Token token) override;
  void received(Delivery delivery) override;
  void hand_over(Partition partition, Token token) override;
  void lost(Partition partition, Token token) override;
  void warn(std::string message) override;
  void turned_away() override;

  // committing.cpp
  bool commit(bool is_awaited) override;

 private:
  struct Lease {
    Partition partition;
    Token token;
  };

  // What the fabric has said since the world's thread last looked.
  struct News {
    std::map<Partition, Token> gained;
    std::vector<Lease> ending;
    std::vector<std::string> batches;
    std::vector<std::string> receipts;
    std::vector<std::string> warnings;
    bool has_log_grown = false;
    bool is_turned_away = false;
  };

  // A sender that sits out, because its receiver has too much to do.
  struct Rest {
    Steady::time_point until;
    Term receiver;
  };

  // steward.cpp
  void patiently(const std::string& database, const std::function<void()>& attempt);
  void guarded(const std::function<void()>& work);
  void tell(const std::function<void(News&)>& add);
  void take_news();
  void do_chores();
  void sweep();
  void wake();

  // mailing.cpp
  void route_postings();
  void route(Tenure& from, Partition to, Letter& letter);
  void deliver(Tenure& tenure, Letter& letter);
  void deliver_parcels();
  std::int64_t load_on(const Term& receiver) const;
  void bench();

  // succession.cpp
  void take_up_waiting();
  void fence_others_out(Database& database, std::span<const Partition> some,
                        const std::map<Partition, Token>& leases);
  void queue_starters(Tenure& tenure, std::span<const std::int64_t> edited);
  void give_up_leavers();
  void give_up(Partition partition);
  void give_up_all();

  // committing.cpp
  void take_changes(std::vector<durable::Changes>& shares);
  void write_code(const durable::Changes& code);
  bool write(bool is_awaited);
  bool is_unfenced(Database& database, std::span<const Partition> some, bool locks);
  bool is_unfenced();

  Runtime& runtime_;
  AgentSystem& system_;
  Fabric& fabric_;
  StateOptions options_;
  Databases databases_;
  Tenures tenures_;
  Register register_{databases_};
  Concierge concierge_;
  Editions editions_{databases_, concierge_.residents()};
  Gazette gazette_;
  Post post_;

  std::mutex mutex_;
  News news_;
  std::atomic<bool> has_news_ = false;

  std::map<Partition, Token> waiting_leases_;  // Gained, and not taken up yet.
  std::vector<std::pair<Partition, Letter>> arrived_;
  std::map<Term, Rest, TermLess> resting_;
  std::set<Partition> waking_;  // Those that may have agents to wake.
  CommitPace pace_;
  Steady::time_point mail_due_at_;
  Steady::time_point next_look_;
  Steady::time_point next_sweep_;
  bool writes_all_rows_ = false;  // In the next commit, even if nothing else has changed.
  bool has_joined_ = false;
  bool is_spoilt_ = false;
};

}  // namespace tenet::cluster
