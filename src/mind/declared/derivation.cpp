// `derive`: a fact is believed while some leaf of its views gives it.
//
// Counting leaves is not enough under recursion, where facts can hold each other up. There a fact
// that loses any leaf is taken away, with all that follows from it, and put back if a leaf is left.
#include <fmt/format.h>

#include "mind/declared/state.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

Support& support_of(Deliberation& state, const Touched& touched) {
  Derived& derived = state.derived[touched.derivation];
  return (touched.is_doubt ? derived.doubts : derived.facts)[touched.literal];
}

}  // namespace

void Deliberator::touch(std::uint32_t derivation, const Term& literal, bool is_doubt) {
  Touched touched{derivation, literal, is_doubt};
  if (!std::exchange(support_of(state_, touched).is_touched, true))
    state_.strata[catalog_.declarations->derivations[derivation].stratum].touched.push_back(
        std::move(touched));
  wake();
}

void Deliberator::support(std::uint32_t derivation, const Term& literal, Row leaf, bool added) {
  const bool is_doubt = state_.nodes[leaf].is_doubt;
  const Derivation& declaration = catalog_.declarations->derivations[derivation];
  if (!is_doubt && literal.is_open()) {
    if (added)
      mind_.warn(declaration.span,
                 fmt::format("{} is not derived, because it holds a variable", in_words(literal)));
    return;
  }
  Support& support = support_of(state_, {derivation, literal, is_doubt});
  added ? ++support.count : --support.count;
  support.was_weakened |= !added && declaration.is_recursive;
  support.cause = mind_.last_change;
  if (added || support.leaf == leaf) support.leaf = added ? leaf : no_row;
  touch(derivation, literal, is_doubt);
}

// Changes the belief base, but raises no event yet: the fact may come back before the tick ends.
void Deliberator::show_derived(const Touched& touched, bool present) {
  const Restore deriving(state_.is_deriving, true);
  const Term& literal = touched.literal;
  support_of(state_, touched).is_present = present;
  mind_.last_change = support_of(state_, touched).cause;
  BeliefTable& table = touched.is_doubt ? state_.derived[touched.derivation].unknown
                                        : agent_.beliefs.edit(literal.functor());
  const Row row = table.find_variant(literal.args());
  const Term old = row == no_row ? Term::nil() : table.entry(row).annotations;
  const Term annotations = present ? annotation_union(old, names.from_derivation)
                                   : annotation_difference(old, names.from_derivation);
  if (row == no_row) {
    if (present) table.add(literal.args(), annotations, false);
  } else {
    has_source(annotations) ? table.set_annotations(row, annotations) : void(table.remove(row));
  }
  mind_.note_change(literal.functor(), literal.args());
  if (touched.is_doubt || annotations == old) return;
  if (row != no_row)
    mind_.note_revision(TriggerKind::BeliefRemoved, literal.functor(), literal.args(), old);
  if (has_source(annotations))
    mind_.note_revision(TriggerKind::BeliefAdded, literal.functor(), literal.args(), annotations);
}

void Deliberator::derive(std::uint32_t stratum) {
  Stratum& work = state_.strata[stratum];
  Vector<Touched> returning;
  Vector<std::pair<Touched, bool>> changed;  // With whether it was present before.
  while (!work.changes.empty() || !work.touched.empty() || !returning.empty()) {
    if (mind_.is_past_memory_limit()) return give_up_deriving(stratum);
    // Redoing a node adds no change, but it does add to `touched`.
    for (const ViewChange& change : work.changes) redo(change);
    work.changes.clear();

    for (const Touched& touched : std::exchange(work.touched, {})) {
      Support& support = support_of(state_, touched);
      support.is_touched = false;
      if (!std::exchange(support.is_noted, true)) changed.emplace_back(touched, support.is_present);
      const bool is_suspect = std::exchange(support.was_weakened, false) || support.count == 0;
      if (support.count > 0 && (is_suspect || !support.is_present)) returning.push_back(touched);
      if (support.is_present && is_suspect) show_derived(touched, false);
    }
    if (!work.changes.empty()) continue;

    work.is_pruning = false;
    for (const Touched& touched : std::exchange(returning, {})) {
      Support& support = support_of(state_, touched);
      if (support.count == 0 || support.is_present) continue;
      const std::optional<double>& delay =
          catalog_.declarations->derivations[touched.derivation].delay;
      if (touched.is_doubt || !delay || support.has_waited) {
        show_derived(touched, true);
      } else if (support.timer.due == never) {
        support.timer = mind_.set_timer(*delay, {.kind = Timer::Kind::Held,
                                                 .intention = touched.derivation,
                                                 .trigger = touched.literal,
                                                 .cause = support.cause});
      }
    }
  }
  work.is_pruning = true;
  for (const auto& [touched, was_present] : changed) report_derived(touched, was_present);
}

void Deliberator::give_up_deriving(std::uint32_t stratum) {
  const Stratum work = std::exchange(state_.strata[stratum], {});
  const auto derivation =
      std::ranges::find(catalog_.declarations->derivations, stratum, &Derivation::stratum);
  const bool is_derivation = derivation != catalog_.declarations->derivations.end();
  mind_.society.report(
      {.code = "goal-failed",
       .span = is_derivation ? derivation->span : Span(),
       .message = fmt::format("[{}] the agent reached its memory limit while keeping its {} up to "
                              "date (error(memory_limit))",
                              agent_.name.name(), is_derivation ? "derived beliefs" : "options"),
       .help = is_derivation ? "a recursive rule may have no end" : ""});
}

void Deliberator::report_derived(const Touched& touched, bool was_present) {
  Support& support = support_of(state_, touched);
  support.is_noted = false;
  const Derivation& declaration = catalog_.declarations->derivations[touched.derivation];
  const Term& fact = touched.literal;
  if (!touched.is_doubt && support.is_present != was_present && !declaration.delay) {
    if (mind_.society.traces_declared) {
      mind_.cause = mind_.last_change = state_.derived_entries[fact] = mind_.society.trace(
          {.subject = readable(fact),
           .to = support.is_present ? "added" : "removed",
           .reason = support.is_present ? derivation_reason(touched.derivation, fact)
                                        : "its last support went",
           .causes = {support.cause},
           .at = declaration.span,
           .details = {{"annotations", readable(names.from_derivation)}}});
    }
    mind_.post_change(support.is_present ? TriggerKind::BeliefAdded : TriggerKind::BeliefRemoved,
                      fact.functor(), fact.args(), names.from_derivation);
  }
  if (support.count > 0) return;
  if (support.timer.due != never) mind_.cancel_timer(support.timer);
  Derived& derived = state_.derived[touched.derivation];
  (touched.is_doubt ? derived.doubts : derived.facts).erase(fact);
}

std::string Deliberator::derivation_reason(std::uint32_t derivation, const Term& fact) {
  Row leaf = state_.derived[derivation].facts.at(fact).leaf;
  // If the latest leaf has gone, look for the latest of the others.
  const Row searched = leaf == no_row ? state_.nodes.extent() : 0;
  for (Row node = 0; node < searched; ++node) {
    const ViewNode& candidate = state_.nodes.items[node];
    if (leaf != no_row && candidate.serial < state_.nodes.items[leaf].serial) continue;
    const Catalog::ViewInfo& info = catalog_.views[candidate.view];
    const auto gives = [&](const Term& part, const Term& value) {
      return substituted(part, candidate.values.args()) == value;
    };
    if (candidate.values && !candidate.is_doubt && info.is_derivation && info.owner == derivation &&
        candidate.stage == info.view->stages.size() &&
        std::ranges::equal(info.view->result, fact.args(), gives))
      leaf = node;
  }
  std::string parts;
  for (const View::Stage& stage : catalog_.views[state_.nodes[leaf].view].view->stages)
    parts +=
        (parts.empty() ? "" : " & ") + in_words(substituted(stage.condition.rule->source.term[1],
                                                            state_.nodes[leaf].values.args()));
  return "derived from " + parts;
}

}  // namespace tenet
