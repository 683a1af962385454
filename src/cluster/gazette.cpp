#include "cluster/gazette.hpp"

namespace tenet::cluster {
namespace {

constexpr std::size_t entries_per_read = 256;
// For nodes that have no partition to hold the trimming back.
constexpr std::int64_t entries_to_spare = 1000;

}  // namespace

Gazette::Gazette(AgentSystem& system, Databases& databases, Tenures& tenures, Register& names,
                 Concierge& concierge)
    : system_(system),
      databases_(databases),
      tenures_(tenures),
      register_(names),
      concierge_(concierge),
      residents_(concierge.residents()) {
  reload();
}

void Gazette::reload() {
  sealed_.clear();
  is_outrun_ = false;
  system_.shared.initial_events.emplace();
  version_ = durable::integer_in(
      databases_.first().query("SELECT coalesce(max(version), 0) FROM tenet_log").at(0)[0]);
  register_.reload();
  residents_.reload_shared();
}

bool Gazette::has_expiries() const {
  return !system_.shared.empty() && !tenures_.empty() &&
         system_.shared.next_due() <= system_.clock.now;
}

bool Gazette::has_proposals() const {
  return !concierge_.petitions.empty() || system_.shared.has_news() || has_expiries();
}

// Those of one database are committed together, so any of its partitions can carry them.
void Gazette::seal() {
  if (concierge_.petitions.empty() && !system_.shared.has_news()) return;
  std::vector<Items> shares(databases_.size());
  Items of_beliefs;
  residents_.take_proposals(of_beliefs);
  for (Item& item : of_beliefs) {
    if (item.agent) {
      shares[databases_.index_of(concierge_.home_of(item.agent))].push_back(std::move(item));
    } else {
      for (Items& share : shares) share.push_back(item);
    }
  }
  for (auto& [partition, item] : std::exchange(concierge_.petitions, {}))
    shares[databases_.index_of(partition)].push_back(std::move(item));
  for (auto& [partition, tenure] : tenures_) {
    Items items = std::exchange(shares[databases_.index_of(partition)], {});
    if (items.empty()) continue;
    tenure.proposal = pack(items);
    sealed_.push_back({partition, ++tenure.proposal_number, std::move(items)});
  }
}

bool Gazette::append() {
  if (has_expiries()) sealed_.push_back({.items = residents_.replica.expiries(system_.clock.now)});
  if (sealed_.empty()) return false;
  append_to_log(databases_, register_, sealed_);
  sealed_.clear();
  for (auto& [partition, tenure] : tenures_) tenure.proposal.clear();
  catch_up();
  return true;
}

void Gazette::append_leftovers(Database& database) {
  std::vector<Proposal> left;
  for (const Values& row : database.query(
           "SELECT part, proposal_number, proposal FROM tenet_partitions WHERE proposal <> ''"))
    left.push_back({static_cast<Partition>(durable::integer_in(row[0])),
                    durable::integer_in(row[1]), unpack_items(durable::text_in(row[2]))});
  for (const Proposal& proposal : left)
    for (const Item& item : proposal.items)
      if (item.kind == Item::Kind::Write && item.after.origin.how == Origin::How::Initial)
        system_.shared.initial_events.value()[item.after.fact].insert(item.agent);
  if (!left.empty()) append_to_log(databases_, register_, left);
}

void Gazette::catch_up_to(std::int64_t version) {
  if (std::max(version, residents_.replica.glimpsed()) > version_) catch_up();
}

void Gazette::catch_up() {
  while (!is_outrun_) {
    std::int64_t heard = version_;
    for (const auto& [partition, tenure] : tenures_) heard = std::min(heard, tenure.heard);
    const Rows entries = databases_.first().query(
        "SELECT version, entry FROM tenet_log WHERE version > $1 ORDER BY version LIMIT $2",
        {heard, std::int64_t{entries_per_read}});
    if (!entries.empty() && entries.front()[0] != Value(heard + 1)) {
      is_outrun_ = true;
      if (tenures_.empty()) reload();
      return;
    }
    hear(entries);
    if (entries.size() < entries_per_read && residents_.replica.glimpsed() <= version_) break;
    if (entries.empty()) break;
  }
  if (sealed_.empty() && !system_.shared.has_news()) system_.shared.initial_events.emplace();
}

void Gazette::hear(const Rows& rows) {
  std::vector<Items> entries;
  std::vector<Term> keys;
  for (const Values& row : rows)
    for (const Item& item : entries.emplace_back(unpack_items(durable::text_in(row[1]))))
      if (item.key) keys.push_back(item.key);
  concierge_.summon_watchers(keys);

  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::int64_t version = durable::integer_in(rows[i][0]);
    for (const Item& item : entries[i]) {
      if (version > version_) {
        residents_.apply(item, version);
        register_.hear(item);
        if (item.kind == Item::Kind::Stop) residents_.stop(item);
      }
      concierge_.hear(item, version);
    }
    version_ = std::max(version_, version);
    for (auto& [partition, tenure] : tenures_) tenure.heard = std::max(tenure.heard, version);
  }
}

void Gazette::trim() {
  std::int64_t heard = version_;
  for (std::size_t index = 0; index < databases_.size(); ++index)
    heard = std::min(heard, durable::integer_in(databases_[index].query(
                                "SELECT min(heard) FROM tenet_partitions")[0][0]));
  if (heard > entries_to_spare)
    databases_.first().query("DELETE FROM tenet_log WHERE version < $1",
                             {heard - entries_to_spare});
}

}  // namespace tenet::cluster
