// What an agent can find out about itself: `.why` and `.status`. They read the reasons that live
// facts and instances keep, and never the trace.
#include <fmt/format.h>

#include "mind/declared/place.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

std::string_view name_of(InstanceState state) {
  constexpr std::array<std::string_view, 6> spellings{"ended",   "option",   "dormant",
                                                      "waiting", "intended", "inhibited"};
  return spellings[static_cast<std::size_t>(state)];
}

}  // namespace

std::optional<std::uint32_t> Deliberator::live_instance(const Term& goal) const {
  const std::uint32_t desire = *catalog_.desires.find(goal.functor());
  const auto& instances = state_.desires[desire].instances;
  const auto entry = instances.find(identity(desire, goal.args()));
  if (entry == instances.end() || !state_.instances[entry->second].is_alive()) return std::nullopt;
  return entry->second;
}

Vector<std::uint32_t> Deliberator::live_instances(const Term& pattern) const {
  Vector<std::uint32_t> found;
  const std::uint32_t* desire =
      pattern.is_literal() ? catalog_.desires.find(pattern.functor()) : nullptr;
  if (pattern.is_literal() && desire == nullptr) return found;
  if (desire != nullptr && !pattern.is_open()) {
    if (const auto index = live_instance(pattern)) found.push_back(*index);
    return found;
  }
  for (std::uint32_t index = 0; index < state_.instances.extent(); ++index)
    if (state_.instances[index].is_alive() &&
        (desire == nullptr || state_.instances[index].desire == *desire))
      found.push_back(index);
  std::ranges::sort(found, {},
                    [this](std::uint32_t index) { return state_.instances[index].serial; });
  return found;
}

Vector<Term> Deliberator::statuses(const Term& pattern) const {
  Vector<Term> result;
  for (const std::uint32_t index : live_instances(pattern))
    result.push_back(Term::cons(state_.instances[index].goal,
                                Term::atom(name_of(state_.instances[index].state))));
  return result;
}

Deliberator::Progress Deliberator::progress(std::uint32_t index) {
  return {state_.instances[index].goal, name_of(state_.instances[index].state), reason_of(index)};
}

Vector<Deliberator::Progress> Deliberator::progress_of_all(const Term& pattern) {
  Vector<Progress> result;
  for (const std::uint32_t index : live_instances(pattern)) result.push_back(progress(index));
  return result;
}

std::optional<Deliberator::Progress> Deliberator::progress_of(const Term& goal) {
  const auto index = live_instance(goal);
  return index ? std::optional(progress(*index)) : std::nullopt;
}

Vector<Term> Deliberator::reasons(const Term& pattern) {
  Vector<Term> result;
  const auto add = [&](const Term& subject, const std::string& reason) {
    result.push_back(Term::cons(subject, Term::string(reason)));
  };
  for (const Progress& each : progress_of_all(pattern))
    add(each.goal, fmt::format("{}: {}", each.status, each.reason));
  for (const Record& record : records(pattern, true))
    add(record.fact,
        (record.status == Record::Status::Stale ? "stale: " : "") + record.origin.text());

  const Catalog::Predicate* predicate =
      pattern.is_literal() ? catalog_.predicates.find(pattern.functor()) : nullptr;
  const BeliefTable* table = pattern.is_literal() && !place_of(pattern.functor())
                                 ? agent_.beliefs.find(pattern.functor())
                                 : nullptr;
  for (BeliefTable::Scan scan = table != nullptr ? table->scan(pattern.args())
                                                 : BeliefTable::Scan();
       !scan.done();) {
    const Row row = table->take(scan, pattern.args());
    if (table->entry(row).rule != nullptr) continue;
    const Term bare = table->bare_literal(row);
    const auto* facts = predicate != nullptr ? &state_.derived[predicate->index].facts : nullptr;
    const bool is_derived = facts != nullptr && facts->contains(bare) && facts->at(bare).count > 0;
    add(table->literal(row), is_derived
                                 ? derivation_reason(predicate->index, bare)
                                 : "believed with " + in_words(table->entry(row).annotations));
  }
  return result;
}

}  // namespace tenet
