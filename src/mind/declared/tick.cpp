// The order of the loop, and how changes and timers get into it.
#include "mind/choice/selector.hpp"
#include "mind/declared/reconsideration.hpp"
#include "mind/restore.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

// Only a context that changes beliefs can keep a tick going. Then it goes on in the next cycle.
constexpr int max_passes = 100'000;

// Whether its arguments are variables that occur nowhere else, in it or in `head`.
bool matches_any(const Term& pattern, const Term& head) {
  return std::ranges::all_of(pattern.args(), [&](const Term& argument) {
    const auto is_same = [&](const Term& other) { return other.identical(argument); };
    return argument.is_variable() && std::ranges::count_if(pattern.args(), is_same) == 1 &&
           std::ranges::none_of(head.args(), is_same);
  });
}

Deliberation& state_of(Agent& agent) {
  if (!agent.deliberation) [[unlikely]] {
    agent.deliberation =
        Box<Deliberation>::make(Deliberator::catalog_for(std::make_shared<Declarations>()));
    agent.extra();
  }
  return *agent.deliberation;
}

}  // namespace

Agent::Agent() = default;
Agent::Agent(const Agent& other) = default;
Agent::~Agent() = default;

Catalog::Catalog(std::shared_ptr<const Declarations> compiled)
    : declarations(std::move(compiled)),
      conflicts(declarations->desires.size()),
      excludes_itself(conflicts.size()) {
  const auto& [beliefs, derivations, all_desires, all_actions, policy, conduct] = *declarations;
  obligation_standing = conduct == Conduct::Social ? 1 : conduct == Conduct::Selfish ? -1 : 0;
  for (std::uint32_t i = 0; i < beliefs.size(); ++i) {
    Positions key = 0;
    for (std::size_t position = 0; position < std::min<std::size_t>(beliefs[i].is_key.size(), 32);
         ++position)
      if (beliefs[i].is_key[position]) key |= Positions{1} << position;
    predicates[beliefs[i].head.functor()] = {&beliefs[i], i, key};
  }
  for (std::uint32_t i = 0; i < derivations.size(); ++i) {
    predicates[derivations[i].functor] = {.index = i};
    for (const View& view : derivations[i].views)
      views.push_back({&view, true, i, derivations[i].stratum});
    strata = std::max(strata, derivations[i].stratum + 2);
  }
  for (std::uint32_t i = 0; i < all_desires.size(); ++i) {
    desires[all_desires[i].head.functor()] = i;
    if (all_desires[i].is_prohibition()) prohibitions.push_back(i);
    for (const View& view : all_desires[i].when) views.push_back({&view, false, i, strata - 1});
  }
  for (std::uint32_t i = 0; i < all_desires.size(); ++i) {
    for (const Term& pattern : all_desires[i].conflicts) {
      const std::uint32_t other = *desires.find(pattern.functor());
      conflicts[i].push_back({other, all_desires[i].head, pattern});
      conflicts[other].push_back({i, pattern, all_desires[i].head});
      if (other == i && matches_any(pattern, all_desires[i].head)) excludes_itself[i] = true;
    }
  }
  for (std::uint32_t i = 0; i < all_actions.size(); ++i) actions[all_actions[i].head.functor()] = i;
}

Deliberation::Deliberation(std::shared_ptr<const Catalog> declared)
    : catalog(std::move(declared)), strata(catalog->strata) {
  for (const BeliefDeclaration& belief : catalog->declarations->beliefs)
    ledgers.emplace_back(belief);
  expiry_timers.resize(ledgers.size());
  for (const Derivation& derivation : catalog->declarations->derivations)
    derived.push_back({.unknown = BeliefTable(derivation.functor)});
  for (const DesireDeclaration& desire : catalog->declarations->desires) {
    const BeliefTable goals(desire.head.functor());
    desires.push_back({.doubts = goals, .lingering = goals, .holders = goals});
  }
}

Deliberation::Deliberation(const Deliberation& other) = default;
Deliberation::~Deliberation() = default;

Deliberator::Deliberator(Mind& mind)
    : mind_(mind), agent_(mind.agent), state_(state_of(mind.agent)), catalog_(*state_.catalog) {}

std::shared_ptr<const Catalog> Deliberator::catalog_for(
    std::shared_ptr<const Declarations> declarations) {
  return std::make_shared<Catalog>(std::move(declarations));
}

void Deliberator::declare(Mind& mind, std::shared_ptr<const Catalog> catalog) {
  mind.agent.deliberation = Box<Deliberation>::make(std::move(catalog));
  mind.agent.extra();
  Deliberator self(mind);
  self.plant_views();
  self.listen_to_shared();
  self.adopt_declared_policy();
  self.wake();
}

void Deliberator::wake() { state_.has_work = agent_.has_tasks = mind_.attention = true; }

void Deliberator::tick(std::uint32_t actor) {
  if ((!state_.has_work && state_.deferred.empty()) || state_.is_ticking) return;
  const Restore ticking(state_.is_ticking, true);
  const Restore acting(state_.actor, actor);
  const Restore unhurried(mind_.fuel, mind_.fuel);
  for (const std::uint32_t index : std::exchange(state_.deferred, {})) mark_dirty(index);
  const auto are_views_settled = [this] {
    return std::ranges::all_of(state_.strata,
                               [](const Stratum& each) { return each.changes.empty(); });
  };
  for (int pass = 0; state_.has_work && pass < max_passes; ++pass) {
    state_.has_work = false;
    settle_views();
    if (mind_.society.traces_declared) state_.derived_entries = {};
    check_monitors();
    // NOLINTNEXTLINE(modernize-loop-convert): checking one may add others.
    for (std::size_t i = 0; i < state_.dirty.size(); ++i) check(state_.dirty[i]);
    state_.dirty.clear();
    start_refreshes();
    if (state_.has_work && !are_views_settled()) continue;
    filter();
    if (state_.reconsideration && state_.agenda.empty() && state_.dirty.empty() &&
        are_views_settled())
      reconsider();
  }
  if (!state_.deferred.empty()) mind_.attention = true;
}

bool Deliberator::begin_cycle() {
  tick();
  if (state_.is_pondering) [[unlikely]]
    Selector(mind_).ponder();
  return !state_.is_pondering;
}

bool Deliberator::notice(Subject subject, const Term& functor, std::span<const Term> args) {
  Term fact;
  bool is_watched = false;
  state_.watches.notify(subject, args, [&](Watches::Watcher who) {
    const std::uint32_t index = who >> 3;
    is_watched = true;
    switch (static_cast<WatcherKind>(who & 7)) {
      case WatcherKind::Node: {
        ViewNode& node = state_.nodes[index];
        if (node.is_queued) return;
        const Catalog::ViewInfo& info = catalog_.views[node.view];
        node.is_queued = !functor || !info.view->stages[node.stage].generator;
        if (!fact && functor && (!node.is_queued || mind_.society.traces_declared))
          fact = make_literal(functor, args, Term::nil());
        state_.strata[info.stratum].changes.push_back(
            {index, node.is_queued ? Term() : fact, mind_.last_change,
             mind_.society.traces_declared ? fact : Term()});
        return;
      }
      case WatcherKind::Instance:
        state_.instances[index].cause = mind_.last_change;
        return mark_dirty(index, false);
      case WatcherKind::PlanChoice:
        if (!state_.instances[index].wakes_on_change) return;
        state_.instances[index].cause = mind_.last_change;
        if (state_.instances[index].state == InstanceState::Waiting)
          begin_pass(state_.instances[index]);
        return put_on_agenda(index);
      case WatcherKind::Policy:
        return make_due(index);
      case WatcherKind::Monitor:
        if (!std::exchange(state_.monitors[index].is_dirty, true))
          state_.dirty_monitors.push_back(index);
    }
  });
  if (is_watched) wake();
  return is_watched;
}

void Deliberator::notice_new_plans() {
  listen_to_shared();
  for (std::uint32_t index = 0; index < state_.instances.extent(); ++index)
    if (state_.instances[index].wakes_on_change) put_on_agenda(index);
}

void Deliberator::ring(const Timer& timer) {
  const std::uint32_t index = timer.intention;
  mind_.last_change = mind_.cause = 0;
  switch (timer.kind) {
    case Timer::Kind::Expiry:
      return expire(index);
    case Timer::Kind::Backoff:
      return wake_askers(timer.trigger);
    case Timer::Kind::After:
      state_.alarms.erase(timer.trigger.number());
      mind_.note_change(clock_subject, {}, {&timer.trigger, 1});
      return;
    case Timer::Kind::Held:
      state_.derived[index].facts[timer.trigger].has_waited = true;
      state_.derived[index].facts[timer.trigger].cause = timer.cause;
      return touch(index, timer.trigger, false);
    case Timer::Kind::Late:
      state_.instances[index].is_late = true;
      return mark_dirty(index);
    case Timer::Kind::NextPass:
      begin_pass(state_.instances[index]);
      return put_on_agenda(index);
    default:
      return time_out(static_cast<std::uint64_t>(timer.trigger.number()));
  }
}

bool Deliberator::has_work() const { return state_.has_work || state_.is_pondering; }

std::size_t Deliberator::bytes(const Agent& agent) {
  if (!agent.deliberation) return 0;
  const Deliberation& state = *agent.deliberation;
  constexpr std::size_t overhead = 128;  // For their terms, watches and index entries.
  std::size_t total = state.nodes.extent() * (sizeof(ViewNode) + overhead) +
                      state.instances.extent() * (sizeof(Instance) + overhead);
  for (const Ledger& ledger : state.ledgers) total += ledger.stale().bytes();
  return total;
}

}  // namespace tenet
