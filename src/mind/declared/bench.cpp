// Where many instances of one desire all conflict with each other, the losers sit on a bench, in
// order of rank. Whatever holds back the first of them holds back the rest, so a change of winner
// makes the filter look at one loser, not at all.
#include "mind/declared/state.hpp"

namespace tenet {
namespace {

// Up to this many, each loser has a trace entry for each new winner.
constexpr std::size_t max_standing_losers = 16;

}  // namespace

// So that it is considered again when the winner changes.
void Deliberator::wait_behind(std::uint32_t loser, std::uint32_t winner) {
  Instance& instance = state_.instances[loser];
  Instance& holder = state_.instances[winner];
  auto& bench = state_.desires[instance.desire].bench;
  const bool may_sit = catalog_.excludes_itself[instance.desire] &&
                       holder.desire == instance.desire && instance.callers.empty() &&
                       instance.members.empty() && instance.state != InstanceState::Intended &&
                       !holder.is_claiming && outranks(winner, loser);
  if (!may_sit || (bench.empty() && holder.inhibited.size() < max_standing_losers)) {
    leave_bench(loser);
    return holder.inhibited.push_back(loser);
  }
  const Rank rank = rank_of(loser);
  if (instance.seat == rank) return;
  leave_bench(loser);
  bench.insert(instance.seat.emplace(rank));
}

void Deliberator::leave_bench(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  if (!instance.seat) return;
  state_.desires[instance.desire].bench.erase(*std::exchange(instance.seat, std::nullopt));
  call_from_bench(instance.desire);
}

void Deliberator::call_from_bench(std::uint32_t desire) {
  const auto& bench = state_.desires[desire].bench;
  if (!bench.empty()) put_on_agenda(bench.rbegin()->instance);
}

void Deliberator::release_losers(Instance& winner) {
  for (const std::uint32_t loser : std::exchange(winner.inhibited, {})) put_on_agenda(loser);
  if (winner.is_holder) call_from_bench(winner.desire);
}

// The reason that it was given on taking its seat may name a winner that has long gone.
std::string Deliberator::reason_of(std::uint32_t index) {
  if (state_.instances[index].seat)
    for (const std::uint32_t rival : rivals_of(index))
      if (outranks(rival, index)) return why_inhibited(index, rival);
  return state_.instances[index].reason;
}

}  // namespace tenet
