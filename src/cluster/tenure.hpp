// A partition that this node has taken up.
#pragma once

#include <deque>

#include "cluster/database.hpp"
#include "durable/dossier.hpp"
#include "runtime/notes.hpp"

namespace tenet::cluster {

using Steady = std::chrono::steady_clock;

// The mail between a partition and one other, counted in parcels.
struct Link {
  std::int64_t sent = 0;
  std::int64_t received = 0;
  std::string draft;  // The letters for the next parcel, a line each.
  std::int64_t letters_in_draft = 0;
  std::map<std::int64_t, std::string> early;  // Parcels that have overtaken one, by number.
};
using Links = std::map<Partition, Link>;

Links read_links(std::string_view text);

struct Tenure {
  // From its row among the partitions.
  Tenure(Token token, const Values& stored);

  // Unless `in_any_way`, what can wait for another commit does not count.
  bool has_changed(bool in_any_way) const;
  void take_changes(durable::Changes& all);
  // Adds those that have changed to `changes`. If it `forgets`, all are fetched when next needed.
  void write_notes(bool forgets);

  Partition partition;
  Token lease;
  // Rises whenever a node takes the partition up. A commit fails unless the store has this value.
  std::int64_t fence;
  std::int64_t heard;   // The last version of the log that its agents have been told of.
  std::int64_t serial;  // Numbers its rows and spare names.
  std::int64_t serial_committed = serial;  // A store that has a lesser one has lost commits.
  std::int64_t roster;  // A digest of the project whose agents have all been started.
  // What it has committed for the log, which whoever comes next appends if this node does not.
  std::int64_t proposal_number;
  std::string proposal;
  Links links;
  std::string crowded;  // The agents that have too much to do.

  durable::Changes changes;                  // For the next commit, besides those of its agents.
  std::vector<std::int64_t> delivered_rows;  // Of the outbox, which any later commit may erase.
  Notes notes;
  // While it is being handed over its agents stand still, and their actions have until then.
  std::optional<Steady::time_point> leaves_at;
  // Every agent whose alarm is no later than this time and tie has been given a seat.
  std::pair<Time, std::int64_t> woken_until{-1, 0};
  std::deque<std::string> to_start;    // Agents that are new to the project, or edited.
  std::size_t listeners_to_start = 0;  // The first so many have plans for shared changes.
  bool have_links_changed = false;

 private:
  Values row(const Value& counts) const;

  Values written_;  // Its row, as it is stored.
};

using Tenures = std::map<Partition, Tenure>;

std::vector<Partition> partitions_in(const Tenures& tenures);

}  // namespace tenet::cluster
