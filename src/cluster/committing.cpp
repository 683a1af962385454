// One commit of a node: a transaction in each of its databases, under the fences of its partitions.
#include <fmt/format.h>

#include "cluster/steward.hpp"
#include "runtime/runtime.hpp"

namespace tenet::cluster {
namespace {

using durable::Change;
using durable::Changes;
using durable::schema;

// A busy node that has mail spends at most a quarter of its time on commits.
constexpr int work_per_mailing = 3;
constexpr std::chrono::milliseconds least_between_mailings{1};

}  // namespace

bool Steward::commit(bool is_awaited) {
  if (!has_joined_) return true;
  bool stands = false;
  guarded([&] {
    const Steady::time_point began = Steady::now();
    stands = write(is_awaited);
    if (stands) {
      concierge_.evict_idle(system_.clock.now - options_.unload_after.count());
      give_up_leavers();
      if (gazette_.append()) fabric_.announce("log", "");
      post_.dispatch(gazette_.version());
      deliver_parcels();
      // The process may have been paused since the fence was checked.
      const auto is_leased = [this](const auto& each) {
        return fabric_.holds(each.first, each.second.lease);
      };
      stands = !is_awaited || std::ranges::all_of(tenures_, is_leased) || is_unfenced();
    }
    if (!stands) {
      runtime_.on_diagnostic(store_warning(
          "another node has taken over partitions of this one, which gives up all that it had",
          "what it had not committed is void, and nothing of that has left"));
      give_up_all();
      gazette_.reload();
    }
    pace_.note_commit(began);
    const Steady::time_point ended = Steady::now();
    mail_due_at_ = ended + std::max<Steady::duration>((ended - began) * work_per_mailing,
                                                      least_between_mailings);
  });
  return stands;
}

void Steward::take_changes(std::vector<Changes>& shares) {
  Changes changes;
  Changes code;
  concierge_.take_changes(changes);
  for (Change& change : changes) {
    if (!is_of_agent(*change.table)) {
      code.push_back(std::move(change));
      continue;
    }
    if (change.table == &schema().services) continue;  // The log has seen to those.
    const std::string& agent = durable::text_in(change.values.front());
    const Partition partition = partition_of(agent, databases_.partitions);
    if (change.table == &schema().timers) {
      change.table = &tables().alarms;
      const auto tie = static_cast<std::int64_t>(durable::digest(agent) >> 1);
      if (change.kind == Change::Kind::Put)
        change.values.insert(change.values.end(), {std::int64_t{partition}, tie});
    }
    shares[databases_.index_of(partition)].push_back(std::move(change));
  }
  write_code(code);
}

// It is named by its content, so it needs no fence.
void Steward::write_code(const Changes& code) {
  for (std::size_t index = 0; !code.empty() && index < databases_.size(); ++index) {
    Database& database = databases_[index];
    database.transact([&] {
      database.take_turn();
      for (const Change& change : code) database.apply(change);
    });
  }
}

bool Steward::write(bool is_awaited) {
  route_postings();
  gazette_.seal();
  post_.seal();
  concierge_.note_crowded();
  std::vector<Changes> shares(databases_.size());
  take_changes(shares);
  if (gazette_.is_outrun()) return false;
  const bool writes_all_rows = std::exchange(writes_all_rows_, false);

  bool stands = true;
  databases_.for_each_with(partitions_in(tenures_), [&](Database& database, auto some) {
    Changes& changes = shares[databases_.index_of(some.front())];
    for (const Partition partition : some) tenures_.at(partition).write_notes(writes_all_rows);
    const auto needs_commit = [&](Partition partition) {
      const Tenure& tenure = tenures_.at(partition);
      return tenure.has_changed(writes_all_rows || tenure.leaves_at);
    };
    if (changes.empty() && std::ranges::none_of(some, needs_commit)) {
      if (is_awaited || writes_all_rows) stands = stands && is_unfenced(database, some, false);
      return;
    }
    Tenure& witness = tenures_.at(some.front());
    ++witness.serial;
    for (const Partition partition : some) tenures_.at(partition).take_changes(changes);
    if (!stands) return;
    database.transact([&] {
      stands = is_unfenced(database, some, true);
      if (stands)
        for (const Change& change : changes) database.apply(change);
    });
    witness.serial_committed = witness.serial;
  });
  return stands;
}

bool Steward::is_unfenced(Database& database, std::span<const Partition> some, bool locks) {
  const Rows rows = database.query(
      fmt::format(
          "SELECT part, fence, serial FROM tenet_partitions WHERE part = ANY($1) ORDER BY part{}",
          locks ? " FOR UPDATE" : ""),
      {array_of(some)});
  return std::ranges::equal(some, rows, [&](Partition partition, const Values& row) {
    const Tenure& tenure = tenures_.at(partition);
    if (row[1] < Value(tenure.fence) || row[2] < Value(tenure.serial_committed))
      throw_store_error(
          database.name() + " has lost commits that this node had made",
          "stop every node before restoring a backup or changing to a replica that lags");
    return row[1] == Value(tenure.fence);
  });
}

bool Steward::is_unfenced() {
  bool stands = true;
  databases_.for_each_with(partitions_in(tenures_), [&](Database& database, auto some) {
    stands = stands && is_unfenced(database, some, false);
  });
  return stands;
}

}  // namespace tenet::cluster
