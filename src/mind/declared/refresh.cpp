// Stale is not false: which literals are unknown, and how they come to be known again.
#include <fmt/format.h>

#include "mind/declared/place.hpp"
#include "mind/names.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

constexpr double first_backoff = 1000;
constexpr double longest_backoff = 60'000;
// After downtime everything may be stale at once.
constexpr std::size_t max_refreshes_catching_up = 256;

}  // namespace

// A declared fact changes by its key, whatever else a query asks of it.
Topic Deliberator::topic_of(const Term& functor, std::span<const Term> args) {
  const Catalog::Predicate* predicate = catalog_.predicates.find(functor);
  const Topic topic =
      Topic::of(beliefs_of(functor), args,
                closed_positions(args) & (predicate != nullptr ? predicate->key : ~Positions{0}));
  if (predicate != nullptr && predicate->belief != nullptr && predicate->belief->shared) {
    mind_.society.note(Fate::Use::SharedBelief);
    mind_.society.shared.watch(agent_.name, functor, args, topic);
  }
  return topic;
}

// A predicate's stale facts, or the patterns of its derived facts that are unknown.
const BeliefTable* Deliberator::doubtful(const Term& functor) const {
  const Catalog::Predicate* predicate = catalog_.predicates.find(functor);
  if (predicate == nullptr) return nullptr;
  return predicate->belief != nullptr ? &place_of(functor).ledger->stale()
                                      : &state_.derived[predicate->index].unknown;
}

void Deliberator::meet(const Term& functor, std::span<const Term> args) {
  const BeliefTable* doubts = state_.ignores_doubt ? nullptr : doubtful(functor);
  const Place place = place_of(functor);
  const bool can_refresh = place && place.declaration->refresh && place.ledger->has_bound_key(args);
  if (doubts == nullptr || (doubts->size() == 0 && !can_refresh)) return;
  if (!can_refresh) {
    const Term key = place ? place.ledger->key_of(args) : Term();
    if (!doubts->scan(place ? key.args() : args).done()) ++agent_.unknowns;
    return;
  }
  const Record::Status status = place.ledger->status_of(*place.beliefs, args);
  if (status == Record::Status::Fresh || status == Record::Status::Absent) return;

  state_.awaited = {place.ledger->key_of(args), ++agent_.unknowns};
  if (!state_.starts_refreshes) return;
  Refreshing& refreshing = place.ledger->refreshes[state_.awaited.key];
  if (refreshing.runner) return;
  if (refreshing.retry_at > mind_.society.clock.now) {
    state_.awaited.failure = refreshing.failure;
    return;
  }
  refreshing.runner = agent_.name;
  state_.refreshes_to_start.push(state_.awaited.key);
  wake();
}

const Awaited* Deliberator::awaited_since(std::uint32_t since) const {
  const Awaited& awaited = state_.awaited;
  return awaited.key && awaited.at - since - 1 < agent_.unknowns - since ? &awaited : nullptr;
}

void Deliberator::start_refreshes() {
  auto& waiting = state_.refreshes_to_start;
  while (!waiting.empty()) {
    if (state_.is_catching_up && state_.running_refreshes >= max_refreshes_catching_up) return;
    const Term key = waiting.pop();
    ++state_.running_refreshes;
    const BeliefDeclaration& belief = *place_of(key.functor()).declaration;
    Vector<Term> values(key.args().begin(), key.args().end());
    values.resize(std::max(values.size(), belief.variables.size()));
    const Plan& plan = mind_.society.compiler->plan_for(words.body);
    Intention& intention = mind_.start_routine(
        Purpose::Refresh,
        {&plan, plan.instructions.data(),
         list_of({renumbered(substituted(belief.refresh, values)), words.empty_body}), belief.span},
        fmt::format("{} is unknown", in_words(key)),
        place_of(key.functor()).find(key.args()).entry);
    intention.duties().subject = key;
  }
}

void Deliberator::end_refresh(const Term& key, const Term& failure) {
  --state_.running_refreshes;
  state_.is_catching_up &= !state_.refreshes_to_start.empty();
  if (state_.is_catching_up) wake();
  const Place place = place_of(key.functor());
  if (!place) return;  // An edit has taken the declaration away.
  const Record before = place.find(key.args());
  const bool is_known =
      before.status == Record::Status::Fresh || before.status == Record::Status::Absent;
  if (is_known || !failure) {
    place.ledger->refreshes.erase(key);
    if (before.status != Record::Status::Fresh)
      change(place, before,
             {Record::Status::Absent, key, mind_.society.clock.now, {Origin::How::Refresh}});
  } else {
    Refreshing& refreshing = place.ledger->refreshes[key];
    if (refreshing.backoff == 0)
      mind_.warn(place.declaration->span,
                 fmt::format("the refresh of {} failed, and is tried again later: {}",
                             in_words(key), cause_of(failure)));
    const double backoff = std::clamp(refreshing.backoff * 2, first_backoff, longest_backoff);
    refreshing = {.retry_at = after(mind_.society.clock.now, backoff),
                  .backoff = backoff,
                  .failure = failure};
    mind_.set_timer(backoff, {.kind = Timer::Kind::Backoff, .trigger = key});
  }
  wake_askers(key);
}

void Deliberator::wake_askers(const Term& key) {
  mind_.note_change(key.functor(), key.args());
  if (const Place place = place_of(key.functor()); place && place.declaration->shared)
    mind_.society.shared.touch(key);
}

}  // namespace tenet
