// A node's side of the cluster's log: what its agents propose, and reading what was decided.
//
// No round runs between a proposal and its answer, so an agent's next step sees what it did, as on
// one machine. Mail carries the version that its sender had heard, so the receiver sees it too.
#pragma once

#include "cluster/concierge.hpp"
#include "cluster/sequencer.hpp"

namespace tenet::cluster {

class Gazette {
 public:
  Gazette(AgentSystem& system, Databases& databases, Tenures& tenures, Register& names,
          Concierge& concierge);

  std::int64_t version() const { return version_; }
  // The log no longer has what this node was to hear next, so its partitions are others' by now.
  bool is_outrun() const { return is_outrun_; }
  // Whether there is something to append before the next round.
  bool has_proposals() const;

  // Starts again from what is stored now. No partition may be here.
  void reload();

  // Before a commit, which then stores the proposals with the agents that made them.
  void seal();
  // After it. False if there was nothing to append.
  bool append();
  // For partitions that were taken up: appends what earlier nodes committed and did not append.
  void append_leftovers(Database& database);
  // Hears all that this node, or any partition here, has not.
  void catch_up();
  // The same, unless it has heard that version and all that it has seen something of.
  void catch_up_to(std::int64_t version);
  // Removes the entries that all partitions have heard.
  void trim();

 private:
  bool has_expiries() const;
  void hear(const Rows& rows);

  AgentSystem& system_;
  Databases& databases_;
  Tenures& tenures_;
  Register& register_;
  Concierge& concierge_;
  Residents& residents_;
  std::vector<Proposal> sealed_;
  std::int64_t version_ = 0;
  bool is_outrun_ = false;
};

}  // namespace tenet::cluster
