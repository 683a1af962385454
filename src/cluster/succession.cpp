// Taking partitions up, and giving them up.
#include <fmt/format.h>

#include "cluster/steward.hpp"
#include "runtime/runtime.hpp"

namespace tenet::cluster {

void Steward::take_up_waiting() {
  if (gazette_.is_outrun()) return;
  std::map<Partition, Token> leases;
  std::map<Partition, std::vector<std::int64_t>> edited;
  std::erase_if(waiting_leases_, [&](const auto& lease) {
    const auto& [partition, token] = lease;
    // An earlier tenure has to end first. A lease that may have run out must fence nobody out.
    if (tenures_.contains(partition) || !fabric_.holds(partition, token)) return false;
    Problems problems;
    auto programs = editions_.edited_in(partition, problems);
    if (programs) {
      runtime_.accept(problems);
      leases.insert(lease);
      edited[partition] = *std::move(programs);
    } else {
      fabric_.decline(partition, token);
    }
    return true;
  });
  if (leases.empty()) return;

  // So that the log cannot have been trimmed past this node, which the new partitions would take
  // for a sign that they are lost.
  gazette_.catch_up();
  std::vector<Partition> taken;
  taken.reserve(leases.size());
  for (const auto& [partition, token] : leases) taken.push_back(partition);
  databases_.for_each_with(taken, [&](Database& database, std::span<const Partition> some) {
    fence_others_out(database, some, leases);
    gazette_.append_leftovers(database);
  });
  // What was parked is older than anything in the log that has not been heard.
  for (const Partition partition : taken) {
    concierge_.deliver_parked(tenures_.at(partition));
    queue_starters(tenures_.at(partition), edited[partition]);
  }
  gazette_.catch_up();
  for (const Partition partition : taken) {
    Tenure& tenure = tenures_.at(partition);
    tenure.proposal.clear();
    post_.take_up(tenure);
    waking_.insert(partition);
  }
  // Mail that was on its way here is sent again once its senders see the new fence.
  next_look_ = {};
}

void Steward::fence_others_out(Database& database, std::span<const Partition> some,
                               const std::map<Partition, Token>& leases) {
  database.evict_stalled();
  for (const Values& row : database.query(
           "UPDATE tenet_partitions SET fence = fence + 1 WHERE part IN (SELECT part FROM "
           "tenet_partitions WHERE part = ANY($1) ORDER BY part FOR UPDATE) RETURNING *",
           {array_of(some)})) {
    const auto partition = static_cast<Partition>(durable::integer_in(row[0]));
    Notes& notes = tenures_.try_emplace(partition, leases.at(partition), row).first->second.notes;
    notes.changed.emplace();
    notes.fetch = [this, partition](const std::string& name) -> std::optional<Notes::Note> {
      for (const Values& note :
           databases_.of(partition).read(tables().notes, {std::int64_t{partition}, name}))
        if (const Time expires = durable::integer_in(note[3]); expires > system_.clock.now)
          return Notes::Note{durable::text_in(note[2]), expires};
      return std::nullopt;
    };
  }
}

void Steward::queue_starters(Tenure& tenure, std::span<const std::int64_t> edited) {
  if (tenure.roster != register_.digest()) concierge_.queue_listed(tenure);
  for (const std::int64_t program : edited)
    for (const Values& row :
         databases_.of(tenure.partition)
             .query("SELECT agent FROM tenet_agents WHERE seat = $1 AND program = $2",
                    {std::int64_t{tenure.partition}, program}))
      tenure.to_start.push_back(durable::text_in(row[0]));
}

// Right after a commit. A partition stays until its effects have left and its actions have ended.
void Steward::give_up_leavers() {
  std::set<Partition> ready;
  for (const auto& [partition, tenure] : tenures_)
    if (tenure.leaves_at) ready.insert(partition);
  if (ready.empty()) return;
  for (const ActionCancelled& call : runtime_.services.in_flight())
    if (const Tenure* tenure = concierge_.tenure_of(call.agent);
        tenure != nullptr && tenure->leaves_at > Steady::now())
      ready.erase(tenure->partition);
  for (const Effect& effect : system_.outbox.effects) {
    if (const auto* line = std::get_if<PrintedLine>(&effect))
      ready.erase(concierge_.home_of(line->agent));
    if (const auto* request = std::get_if<ActionRequest>(&effect))
      ready.erase(concierge_.home_of(request->agent));
  }
  for (const Partition partition : ready) give_up(partition);
}

void Steward::give_up(Partition partition) {
  for (const ActionCancelled& call : runtime_.services.in_flight())
    if (concierge_.home_of(call.agent) == partition) runtime_.services.cancel(call);
  concierge_.evict_all_of(partition);
  post_.drop(partition);
  const auto gone = tenures_.extract(partition);
  if (on_dropped) on_dropped(partition);
  fabric_.release(partition, gone.mapped().lease);
}

void Steward::give_up_all() {
  for (const Partition partition : partitions_in(tenures_)) give_up(partition);
  concierge_.forget_uncommitted();
  resting_.clear();
  arrived_.clear();
}

}  // namespace tenet::cluster
