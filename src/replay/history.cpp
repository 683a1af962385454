#include "replay/history.hpp"

#include <unistd.h>

#include "mind/copying.hpp"
#include "mind/footprint.hpp"
#include "replay/player.hpp"

namespace tenet::replay {
namespace {

static_assert(CLOCKS_PER_SEC == 1'000'000);

constexpr std::size_t max_snapshots = 256;
// Times the cost of a snapshot. A replay is there to be inspected, and can spend more.
constexpr std::clock_t work_per_live_snapshot = 200;
constexpr std::clock_t work_per_snapshot = 1;
// Copying and freeing go at about these rates, which is all there is to go by at first.
constexpr std::size_t bytes_per_microsecond = 500;
constexpr std::size_t agents_per_microsecond = 4;
// Reading the processor's clock is a call of the system.
constexpr Step steps_between_looks = 20'000;
// History is dropped a part at a time.
constexpr std::size_t parts_of_history = 4;
constexpr std::size_t large_snapshot = std::size_t{8} << 20;

// Unlike a server, a replay has nothing else to use it for.
std::size_t memory_for_replay() {
  const auto physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(physical / 6, std::size_t{4} << 30);
}

}  // namespace

std::unique_ptr<AgentSystem> copy_of(const AgentSystem& system) {
  auto copy = std::make_unique<AgentSystem>(system);
  copy->separate();
  copy->outbox.effects = {};
  copy->keeper = nullptr;
  copy->witness = nullptr;
  copy->watcher = nullptr;
  return copy;
}

History::History(Chronicle& chronicle, const Budget& budget)
    : chronicle_(&chronicle),
      chronicle_if_there_(chronicle.weak_from_this()),
      budget_(budget),
      is_open_(chronicle.is_replay),
      // One that has a store cannot be copied once it has been built again.
      needs_base_(chronicle.setup.has_store) {
  if (!needs_base_) snapshots_[0];
  if (chronicle.is_replay) budget_.snapshots = std::max(budget_.snapshots, memory_for_replay());
  chronicle.add(*this);
}

History::~History() {
  if (const auto chronicle = chronicle_if_there_.lock()) chronicle->remove(*this);
}

void History::open() {
  is_open_ = true;
  if (is_base_wanted()) begin_anew();
}

// A store gives its facts of a shared belief to the world when the first program declares it.
bool History::is_base_wanted() const {
  return needs_base_ ||
         (live().clock.resumed != 0 && live().shared.functors().size() != shared_predicates_);
}

void History::begin_anew() {
  has_gap_ = has_gap_ || !needs_base_;
  while (!snapshots_.empty()) erase(snapshots_.begin());
  needs_base_ = false;
  shared_predicates_ = live().shared.functors().size();
  take_snapshot();
  if (has_gap_) drop_before(snapshots_.begin());
}

void History::begin_batch() {
  if (needs_base_) return begin_anew();
  if (events_.size() + return_bytes_ > bytes_at_snapshot_ + part_size()) return drop_old_events();
  if (live().steps_taken() < next_look_) return;
  next_look_ = live().steps_taken() + (budget_.spacing.count() > 0 ? steps_between_looks : 1);
  consider_snapshot();
}

std::clock_t History::spacing() const {
  return budget_.spacing.count() > 0
             ? std::max<std::clock_t>(budget_.spacing.count(), snapshot_cost_ * work_per_snapshot)
             : 0;
}

void History::consider_snapshot() {
  const std::clock_t now = std::clock();
  const std::clock_t factor = chronicle_->is_replay ? work_per_snapshot : work_per_live_snapshot;
  const auto is_worth = [&](std::size_t microseconds) {
    next_try_ = snapshot_time_ + static_cast<std::clock_t>(microseconds) * factor;
    return now >= next_try_;
  };
  if (now < std::max(next_try_, snapshot_time_ + spacing())) return;
  if (!is_worth(std::max<std::size_t>(snapshot_cost_, live().size() / agents_per_microsecond)))
    return;
  const std::size_t bytes = scales_.guess(live());
  if (!is_worth(bytes / bytes_per_microsecond)) return;
  if (bytes > snapshot_budget() / 2) {
    snapshot_time_ = now;
  } else if (is_base_wanted()) {
    begin_anew();
  } else {
    take_snapshot();
  }
}

History::Snapshots::const_iterator History::take_snapshot() {
  chronicle_->note_time();
  keep(end(), live(), chronicle_->outside(), returns_noted_);
  bytes_at_snapshot_ = events_.size() + return_bytes_;
  snapshot_time_ = std::clock();
  return std::prev(snapshots_.end());
}

void History::keep(Offset offset, const AgentSystem& system, const Outside& outside,
                   Offset absent_since) {
  if (const auto same = snapshots_.find(offset); same != snapshots_.end()) erase(same);
  const std::clock_t began = std::clock();
  const std::int64_t heap_before = memory::heap.used;
  std::unique_ptr<AgentSystem> copy = copy_of(system);
  const std::size_t bytes_before = scales_.bytes();
  Scales::Weight weight = scales_.add(
      *copy, static_cast<std::size_t>(std::max<std::int64_t>(memory::heap.used - heap_before, 0)));
  // A large table that has changed since the last snapshot will again, and is then copied.
  const std::size_t table_bytes = scales_.bytes() - bytes_before - weight.own;
  snapshots_[offset] = {std::move(copy), outside, system.steps_taken(), absent_since,
                        std::move(weight)};
  snapshot_cost_ =
      std::clock() - began + static_cast<std::clock_t>(table_bytes / bytes_per_microsecond);
  is_full_ = is_open_ && scales_.bytes() > snapshot_budget();
  thin_out();
}

// The first and the last stay. Of the others, that one goes which leaves the least to run again,
// counting for more the nearer it is to the focus.
void History::thin_out() {
  while (snapshots_.size() > 2 &&
         (snapshots_.size() > max_snapshots || scales_.bytes() > snapshot_budget())) {
    const Step last = snapshots_.rbegin()->second.steps;
    const Step centre = std::min(focus, last);
    const auto loss = [&](Snapshots::iterator each) {
      const Step at = each->second.steps;
      const Step distance = std::max(at, centre) - std::min(at, centre);
      return static_cast<double>(std::next(each)->second.steps - std::prev(each)->second.steps) /
             static_cast<double>(distance + (last - snapshots_.begin()->second.steps) + 1);
    };
    auto least = std::next(snapshots_.begin());
    for (auto each = least; std::next(each) != snapshots_.end(); ++each)
      if (loss(each) < loss(least)) least = each;
    erase(least);
  }
}

// Each part takes a snapshot, which would cost a large world too much if the parts were small.
std::size_t History::part_size() const {
  const std::size_t snapshot = snapshots_.empty() ? 0 : snapshots_.rbegin()->second.weight.own;
  return std::max(budget_.events, snapshot > large_snapshot ? snapshot * 2 : 0) / parts_of_history;
}

void History::drop_old_events() {
  if (is_base_wanted()) return begin_anew();
  take_snapshot();
  // Until then one more part fits.
  const std::size_t most = part_size() * (parts_of_history - 1);
  if (events_.size() + return_bytes_ <= most) return;
  const double share_dropped =
      1 - static_cast<double>(most) / static_cast<double>(events_.size() + return_bytes_);
  drop_before(snapshots_.lower_bound(
      start_ + static_cast<Offset>(static_cast<double>(events_.size()) * share_dropped)));
  while (events_.size() + return_bytes_ > most && snapshots_.size() > 1)
    drop_before(std::next(snapshots_.begin()));
}

void History::drop_before(Snapshots::iterator first) {
  while (snapshots_.begin() != first) erase(snapshots_.begin());
  events_.erase(0, first->first - start_);
  start_ = first->first;
  Offset oldest = returns_noted_;
  for (const auto& [offset, snapshot] : snapshots_)
    oldest = std::min(oldest, snapshot.absent_since);
  std::erase_if(returns_, [&](const auto& each) {
    const bool is_old = each.first.second < oldest;
    if (is_old) return_bytes_ -= each.second.bytes;
    return is_old;
  });
  bytes_at_snapshot_ = events_.size() + return_bytes_;
}

void History::erase(Snapshots::iterator snapshot) {
  scales_.remove(snapshot->second.weight);
  snapshots_.erase(snapshot);
}

History::Snapshots::const_iterator History::snapshot_for(Step steps) const {
  auto found = std::prev(snapshots_.end());
  while (found != snapshots_.begin() && found->second.steps > steps) --found;
  return found;
}

std::string_view History::events_from(Offset offset) const {
  if (offset < start_) throw Departure("that part of history has been dropped meanwhile");
  return std::string_view(events_).substr(offset - start_);
}

void History::note_fetch(AgentId id) {
  if (needs_base_) return;
  Return back{Box<Agent>::make(*live().find(live().name_of(id)))};
  separate_collections(*back.agent);
  const auto swap = live().shared.last_wins.find(back.agent->name);
  if (swap != live().shared.last_wins.end()) back.last_swap = swap->second;
  // The store has just measured it.
  back.bytes = sizeof(Agent) + static_cast<std::size_t>(back.agent->memory_estimate);
  return_bytes_ += back.bytes;
  returns_.emplace(std::pair(id, returns_noted_++), std::move(back));
}

const History::Return& History::return_of(AgentId id, Offset absent_since) {
  const auto find = [&] {
    const auto found = returns_.lower_bound({id, absent_since});
    return found != returns_.end() && found->first.first == id ? &found->second : nullptr;
  };
  // Then it has been in the store all along.
  if (find() == nullptr) live().find(live().name_of(id));
  if (const Return* back = find()) return *back;
  throw Departure("that part of history has been dropped meanwhile");
}

}  // namespace tenet::replay
