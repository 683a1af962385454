// Keeps this node's session alive, ends those of silent nodes, and takes and gives back leases.
//
// A session lasts for `lease_time` from when its node *sent* a renewal, and another node ends it no
// sooner than that long after it *saw* one, by replacing that very revision. So no two nodes count
// on one lease at once, and only the speeds of their clocks matter.
#pragma once

#include <set>

#include "cluster/net/register.hpp"

namespace tenet::cluster::net {

inline constexpr std::chrono::milliseconds lease_time{2500};

class Leases {
 public:
  struct Handlers {
    std::function<void(Partition, Token)> gained;
    std::function<void(Partition, Token)> hand_over;
    std::function<void(Partition, Token)> lost;
    std::function<void()> roster_changed;
    std::function<void(std::string)> warn;
    std::function<void()> turned_away;
  };

  Leases(Register& book, std::string name, Handlers handlers);

  void join(std::string store);
  void retire();
  void release(Partition partition, Token token);
  void decline(Partition partition, Token token);
  void resume();
  void set_trouble(std::string trouble) { trouble_ = std::move(trouble); }
  // Ends the session, which frees what is still leased.
  void leave(const std::function<void()>& done);
  // Ten times a second or so.
  void tend();

  // These three from any thread.
  bool is_renewed() const;
  bool holds(Partition partition, Token token) const;
  std::shared_ptr<const Roster> roster() const;

 private:
  using Appetite = Register::Appetite;

  struct Held {
    Token token = 0;
    bool is_asked_back = false;
  };

  void see_whole();
  void see_session(const NodeId& id);
  void see_lease(Partition partition);
  void begin_session();
  void lose(Partition partition);
  void set_token(Partition partition, Token token);
  void renew();
  void end_silent_sessions();
  void forget_ended_sessions();
  void yield_if_alone_in_trouble();
  void balance_soon();
  void balance();
  std::vector<NodeId> wanted_holders() const;
  bool is_settled() const;
  bool is_foreign(const Register::Session& session) const;
  bool is_at_home() const;
  void write(Partition partition, NodeId holder, Token token);
  void publish_roster();
  bool is_live() const { return book_.is_whole && connect::now() < good_until_; }

  Register& book_;
  std::string name_;
  std::string store_;
  Handlers handlers_;
  NodeId self_;
  bool has_joined_ = false;
  bool is_registered_ = false;
  Appetite appetite_ = Appetite::Share;
  std::string trouble_;
  std::optional<Instant> renewing_since_;
  Instant next_renewal_{};
  Instant confirmed_{};  // When the latest renewal that has come back was sent.
  Instant live_since_{};
  Instant level_at_{};  // When no other node was last better off than this one.
  Instant roster_changed_{};
  bool has_lapsed_ = false;
  bool is_balance_due_ = false;
  std::map<Partition, Held> held_;
  std::vector<Token> given_up_;  // The latest of each partition, which is never used again.
  std::vector<Instant> shunned_until_;
  // What has been written and has yet to come back: the revision that it replaces, and when.
  std::map<Partition, std::pair<std::uint64_t, Instant>> writing_;

  mutable std::mutex mutex_;  // Others read these three.
  Instant good_until_{};
  std::vector<Token> tokens_;
  std::shared_ptr<const Roster> roster_;
};

}  // namespace tenet::cluster::net
