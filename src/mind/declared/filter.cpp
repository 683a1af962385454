// The filter: which instances to commit to.
//
// Going through all of them by rank would give the same answer. This goes through only those whose
// situation has changed, and each of these meets only the holders that it conflicts with.
#include <fmt/format.h>

#include "mind/declared/state.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

// Two instances can stop each other for ever through their subgoals, so in the end one has to rest.
constexpr Time quick_succession = 10'000;
constexpr std::uint32_t max_interruptions = 100;
constexpr double rest_after_interruptions = 1000;

// It has a plan, or one that is still winding up, or is between two plans.
bool is_active(const Instance& instance) {
  return instance.state == InstanceState::Intended || !instance.members.empty();
}

std::string why_outranked(const Rank& winner, const Rank& loser, Conduct conduct) {
  const auto number = [](double value) { return to_text(Term::number(value)); };
  if (winner < loser) return "it is already intended, and has not been reconsidered";
  if (winner.standing != loser.standing) {
    return conduct == Conduct::Social    ? "a social agent puts obligations first"
           : conduct == Conduct::Selfish ? "a selfish agent puts desires first"
                                         : "a stable agent keeps to what it intends";
  }
  if (winner.priority != loser.priority)
    return fmt::format("priority {} > {}", number(winner.priority), number(loser.priority));
  if (winner.utility != loser.utility)
    return fmt::format("utility {} > {}", number(winner.utility), number(loser.utility));
  if (winner.is_intended != loser.is_intended) return "it is already intended";
  return winner.urgency != loser.urgency ? "its deadline is earlier" : "it is older";
}

}  // namespace

Rank Deliberator::rank_of(std::uint32_t index) const {
  const Instance& instance = state_.instances[index];
  const bool is_intended = instance.state == InstanceState::Intended;
  const bool is_firm = is_intended && catalog_.declarations->conduct == Conduct::Stable;
  return {is_firm ? 1 : instance.standing,
          instance.priority,
          instance.utility,
          is_intended,
          -instance.deadline.due,
          -static_cast<std::int64_t>(instance.serial),
          index};
}

void Deliberator::put_on_agenda(std::uint32_t index) {
  if (!state_.instances[index].is_alive() ||
      std::exchange(state_.instances[index].is_on_agenda, true))
    return;
  state_.agenda.push_back(rank_of(index));
  std::ranges::push_heap(state_.agenda);
  wake();
}

// It stops whenever something needs checking first.
void Deliberator::filter() {
  while (!state_.agenda.empty() && state_.dirty.empty() && !state_.is_pondering) {
    std::ranges::pop_heap(state_.agenda);
    const Rank queued = state_.agenda.back();
    state_.agenda.pop_back();
    Instance& instance = state_.instances[queued.instance];
    if (!std::exchange(instance.is_on_agenda, false) || !instance.is_alive()) continue;
    rank_of(queued.instance) == queued ? consider(queued.instance) : put_on_agenda(queued.instance);
  }
  state_.has_work |= !state_.agenda.empty() && !state_.is_pondering;
}

// Whether `inner` is `outer`, or is pursued on its behalf. `path` gets the way from one to the
// other.
bool Deliberator::calls(std::uint32_t outer, std::uint32_t inner,
                        Vector<std::uint32_t>* path) const {
  Map<std::uint32_t, std::uint32_t> callee_of;
  Stack<std::uint32_t, 8> pending;
  for (std::uint32_t current = inner; current != outer; current = pending.pop()) {
    for (const Handle handle : state_.instances[current].callers) {
      const std::uint32_t caller = agent_.intention(handle).instance;
      if (caller != no_instance && callee_of.try_emplace(caller, current).second)
        pending.push(caller);
    }
    if (pending.empty()) return false;
  }
  for (std::uint32_t each = outer; path != nullptr; each = callee_of[each]) {
    path->push_back(each);
    if (each == inner) break;
  }
  return true;
}

// The holders that it conflicts with.
Vector<std::uint32_t> Deliberator::rivals_of(std::uint32_t index) {
  const Instance& instance = state_.instances[index];
  Vector<std::uint32_t> rivals;
  for (const Catalog::Conflict& conflict : catalog_.conflicts[instance.desire]) {
    const DesireState& others = state_.desires[conflict.other];
    if (others.holders.size() == 0) continue;
    Bindings bindings;
    const Term both = bindings.attach(Term::cons(conflict.mine, conflict.theirs));
    if (!bindings.unify(both.head(), bindings.attach(instance.goal), mind_)) continue;
    const Term pattern = bindings.resolve(both.tail());
    const Bindings::Mark before = bindings.mark();
    for (BeliefTable::Scan scan = others.holders.scan(pattern.args()); !scan.done();
         bindings.restore(before)) {
      const Term goal = others.holders.bare_literal(others.holders.take(scan, pattern.args()));
      const std::uint32_t rival = others.instances.at(goal);
      if (bindings.unify(pattern, bindings.attach(goal), mind_) && !calls(index, rival) &&
          !calls(rival, index) && !thinks_for(index, rival) && !thinks_for(rival, index))
        rivals.push_back(rival);
    }
  }
  std::ranges::sort(rivals, std::greater(), [this](std::uint32_t rival) { return rank_of(rival); });
  rivals.erase(std::ranges::unique(rivals).begin(), rivals.end());
  return rivals;
}

// A violated `maintain` with no plan running holds back only lower priorities.
bool Deliberator::outranks(std::uint32_t holder, std::uint32_t other) const {
  const Instance& instance = state_.instances[holder];
  if (instance.state == InstanceState::Intended) return rank_of(holder) > rank_of(other);
  // What it displaced must not start again meanwhile, unless the winding up itself needs that.
  const Instance& loser = state_.instances[other];
  const auto cannot_be_stopped = [this](Handle caller) {
    return agent_.intention(caller).purpose == Purpose::Undo ||
           agent_.intention(caller).is_atomic();
  };
  if (instance.is_claiming && loser.state == InstanceState::Inhibited &&
      std::ranges::none_of(loser.callers, cannot_be_stopped))
    return rank_of(holder) > rank_of(other);
  return holds_passively(instance) && std::pair(instance.standing, instance.priority) >
                                          std::pair(rank_of(other).standing, loser.priority);
}

bool Deliberator::holds_passively(const Instance& instance) const {
  return desire_of(instance).maintains && instance.is_violated &&
         (instance.state == InstanceState::Option || instance.state == InstanceState::Waiting);
}

void Deliberator::update_holder(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  const bool holds = is_active(instance) || instance.is_claiming || holds_passively(instance);
  if (!is_active(instance)) release_losers(instance);
  if (catalog_.conflicts[instance.desire].empty() ||
      std::exchange(instance.is_holder, holds) == holds)
    return;
  BeliefTable& holders = state_.desires[instance.desire].holders;
  holds ? void(holders.add(instance.goal.args(), Term::nil(), true))
        : void(holders.remove(holders.find_variant(instance.goal.args())));
}

std::string Deliberator::why_inhibited(std::uint32_t loser, std::uint32_t winner) const {
  return fmt::format(
      "conflicts with {}: {}", in_words(state_.instances[winner].goal),
      why_outranked(rank_of(winner), rank_of(loser), catalog_.declarations->conduct));
}

void Deliberator::inhibit(std::uint32_t loser, std::uint32_t winner) {
  Instance& instance = state_.instances[loser];
  std::string reason = why_inhibited(loser, winner);
  wait_behind(loser, winner);
  if (instance.state == InstanceState::Intended) {
    const Time now = mind_.society.clock.now;
    const bool is_quick = now - std::exchange(instance.interrupted_at, now) < quick_succession;
    instance.interruptions = is_quick ? instance.interruptions + 1 : 1;
  }
  if ((instance.state == InstanceState::Inhibited && instance.reason == reason) ||
      !stop_plan(loser, false, reason))
    return;
  // An obligation that has used up its plans does not get them back by losing a conflict.
  if (!desire_of(instance).is_norm || instance.state == InstanceState::Intended ||
      instance.state == InstanceState::Waiting)
    begin_pass(instance);
  instance.is_committed = false;
  instance.cause = state_.instances[winner].entry;
  move_to(instance, InstanceState::Inhibited, "inhibited", std::move(reason));
  update_holder(loser);
  if (!is_wanted(instance)) mark_dirty(loser);
}

void Deliberator::consider(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  const DesireDeclaration& desire = desire_of(instance);
  if (instance.state == InstanceState::Dormant) return;
  if (std::exchange(instance.is_claiming, false)) update_holder(index);
  Vector<std::uint32_t> rivals = rivals_of(index);
  const auto winner = std::ranges::find_if(rivals, [&](std::uint32_t rival) {
    return outranks(rival, index) && gives_way(index, rival);
  });
  // One that waits out a delay is not asking to run.
  const bool is_resting = instance.state == InstanceState::Waiting &&
                          (instance.delay.due != never || instance.wakes_on_change);
  if (winner != rivals.end() && (!is_resting || holds_passively(instance))) {
    for (const std::uint32_t rival : rivals)
      rival == *winner ? meet_rival(rival, index, false) : forget_rival(rival, index);
    return inhibit(index, *winner);
  }
  leave_bench(index);
  if (!instance.members.empty()) return;
  if (instance.state == InstanceState::Inhibited && instance.interruptions >= max_interruptions) {
    instance.interruptions = 0;
    wait_for_next_pass(index, rest_after_interruptions,
                       "it keeps being inhibited as soon as it starts");
    return update_holder(index);
  }

  const bool may_start = !is_resting && !instance.awaits_refresh &&
                         (!desire.maintains || instance.truth == Truth::False);
  Intention* intention = may_start ? choose_plan(index) : nullptr;
  if (!instance.is_alive()) return;
  if (state_.is_pondering) return put_on_agenda(index);
  if (intention == nullptr && !is_planning(instance) &&
      (instance.state == InstanceState::Inhibited || instance.state == InstanceState::Intended))
    move_to(instance, InstanceState::Option, "option",
            "it waits until what it needs to know is known");
  update_holder(index);

  // Each is asked, so that all that are contested can be reconsidered together.
  std::optional<std::uint32_t> firm;
  std::erase_if(rivals, [&](std::uint32_t rival) {
    if ((intention == nullptr && !outranks(index, rival)) || gives_way(rival, index)) return false;
    firm = firm.value_or(rival);
    return true;
  });
  if (firm && intention != nullptr) {
    mind_.release(*intention);
    return inhibit(index, *firm);
  }

  // While one rival is inside `atomic` this cannot start, so the others would only start again.
  const auto is_atomic = [this](std::uint32_t rival) {
    const Instance& other = state_.instances[rival];
    return !other.is_stopping && std::ranges::any_of(other.members, [this](Handle member) {
      return agent_.intention(member).is_atomic();
    });
  };
  const bool has_to_wait = intention != nullptr && std::ranges::any_of(rivals, is_atomic);
  bool is_clear = true;
  for (const std::uint32_t rival : rivals) {
    if (has_to_wait && !is_atomic(rival)) continue;
    Instance& other = state_.instances[rival];
    if (other.state == InstanceState::Intended && (intention != nullptr || outranks(index, rival)))
      inhibit(rival, index);
    if (intention == nullptr || !is_active(other)) continue;
    // Its plan has still to wind up.
    other.inhibited.push_back(index);
    is_clear = false;
  }
  if (intention == nullptr) return;
  if (is_clear) return pursue(index, *intention);
  mind_.release(*intention);
  instance.is_claiming = true;
  update_holder(index);
}

}  // namespace tenet
