// From the agents here to their receivers' partitions, and back-pressure on those that send.
#include "cluster/steward.hpp"
#include "term/collection.hpp"

namespace tenet::cluster {
namespace {

// A sender rests for a millisecond for each so many messages that wait beyond the limit. A rest
// always ends, so agents that flood each other cannot deadlock.
constexpr std::int64_t max_load = std::int64_t{2} * max_backlog;
constexpr std::int64_t load_per_millisecond = 16;

}  // namespace

std::int64_t Steward::load_on(const Term& receiver) const {
  if (!receiver) return post_.mean_load();
  return std::max(concierge_.residents().backlog_of(receiver),
                  post_.load_on(concierge_.home_of(receiver), receiver.name()));
}

void Steward::route_postings() {
  // Mail that cannot be delivered may be answered.
  while (!concierge_.postings.empty()) {
    std::vector<Concierge::Posting> postings = std::exchange(concierge_.postings, {});
    std::vector<Term> receivers;
    for (const auto& [sender, letter] : postings)
      if (letter.receiver) receivers.push_back(letter.receiver);
    concierge_.summon_all(receivers);

    for (auto& [sender, letter] : postings) {
      Tenure& from = *concierge_.tenure_of(sender);
      if (letter.receiver) {
        route(from, concierge_.home_of(letter.receiver), letter);
      } else {
        for (Partition to = 0; to < databases_.partitions; ++to) {
          Letter copy = letter;
          route(from, to, copy);
        }
      }
      if (const std::int64_t excess = load_on(letter.receiver) - max_load; excess > 0)
        resting_[sender] = {
            Steady::now() + std::chrono::milliseconds(1 + excess / load_per_millisecond),
            letter.receiver};
    }
  }
}

void Steward::route(Tenure& from, Partition to, Letter& letter) {
  letter.is_listed = letter.receiver && register_.listing(letter.receiver.name()) != nullptr;
  post_.is_direct(from, to) ? deliver(tenures_.at(to), letter) : post_.draft(from, to, letter);
}

void Steward::deliver(Tenure& tenure, Letter& letter) {
  if (concierge_.deliver(tenure, letter)) return;
  // The sender may have found the name in the store before its birth was heard of here.
  gazette_.catch_up();
  if (!concierge_.deliver(tenure, letter)) concierge_.give_up_on(tenure, letter);
}

void Steward::deliver_parcels() {
  if (arrived_.empty()) return;
  std::vector<Term> receivers;
  for (const auto& [partition, letter] : arrived_)
    if (letter.receiver) receivers.push_back(letter.receiver);
  concierge_.summon_all(receivers);
  for (auto& [partition, letter] : std::exchange(arrived_, {}))
    deliver(tenures_.at(partition), letter);
}

void Steward::bench() {
  const auto is_leaving = [](const auto& entry) { return entry.second.leaves_at.has_value(); };
  if (resting_.empty() && concierge_.residents().benched().empty() &&
      std::ranges::none_of(tenures_, is_leaving))
    return;
  const Steady::time_point now = Steady::now();
  std::erase_if(resting_, [&](const auto& entry) {
    return now >= entry.second.until || load_on(entry.second.receiver) <= max_load;
  });
  concierge_.residents().bench([this](AgentId id) {
    const Term& name = system_.name_of(id);
    return resting_.contains(name) || concierge_.tenure_of(name)->leaves_at;
  });
}

}  // namespace tenet::cluster
