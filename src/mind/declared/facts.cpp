// Declared beliefs: types, keys, ages, and the events that their changes raise.
#include "mind/declared/place.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

using Status = Record::Status;

bool same_fact(const Record& a, const Record& b) {
  return std::ranges::equal(a.fact.args(), b.fact.args());
}

bool is_fact(const Record& record) {
  return record.status == Status::Fresh || record.status == Status::Stale;
}

}  // namespace

bool Deliberator::is_declared(const Term& functor) const {
  return static_cast<bool>(place_of(functor));
}

bool Deliberator::replaces_by_key(const Term& functor, std::span<const Term> args) const {
  const Place place = place_of(functor);
  if (!place) return false;
  check_types(functor, place.declaration->parameters, args, false);
  return std::ranges::count(place.declaration->is_key, false) > 0;
}

const BeliefTable* Deliberator::shared_table(const Term& functor) const {
  const Place place = place_of(functor);
  return place && place.declaration->shared ? place.beliefs->find(functor) : nullptr;
}

void Deliberator::check_types(const Term& owner, const std::vector<Parameter>& parameters,
                              std::span<const Term> args, bool outputs) {
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (parameters[i].is_out != outputs) continue;
    if (const auto mismatch = find_mismatch(owner, parameters[i], args[i]))
      throw StepError("wrong_type", *mismatch);
  }
}

Term Deliberator::add(const Term& functor, std::span<const Term> args, const Term& annotations,
                      bool at_end) {
  const Place place = place_of(functor);
  check_types(functor, place.declaration->parameters, args, false);
  state_.watches.prefetch(beliefs_of(functor), args);
  if (annotations.is_open())
    throw StepError("wrong_type",
                    "the annotations of " + std::string(functor.name()) + " hold a variable");
  const Record before = place.find(args);
  Record after{Status::Fresh, make_literal(functor, args, annotations), mind_.society.clock.now,
               mind_.origin_of_change(annotations)};
  const bool holds = before.status == Status::Fresh && same_fact(before, after);
  if (after.origin.how == Origin::How::Initial && place.declaration->shared) {
    SharedBeliefs& shared = mind_.society.shared;
    const bool is_new = shared.is_new_initial(after.fact);
    const bool raises_event =
        is_new ? !holds : holds && !shared.is_initial_news(place.ledger->key_of(args));
    if (raises_event && shared.initial_events)
      (*shared.initial_events)[after.fact].insert(agent_.name);
    if (!is_new) return raises_event ? annotations : Term::nil();
  }
  if (holds) after.fact = annotate(after.fact, before.fact.annotations());
  return change(place, before, std::move(after), at_end);
}

bool Deliberator::retract(const Term& functor, Row row, const Term& annotations) {
  const Catalog::Predicate* predicate = catalog_.predicates.find(functor);
  if (predicate == nullptr) return false;
  const BeliefTable& table = *mind_.find_table(functor);
  if (predicate->belief == nullptr) {
    // What is still supported comes back.
    const auto derived = state_.derived[predicate->index].facts.find(table.bare_literal(row));
    if (state_.is_deriving || derived == state_.derived[predicate->index].facts.end() ||
        !annotation_difference(names.from_derivation, annotations).is_nil())
      return false;
    derived->second.is_present = false;
    touch(predicate->index, derived->first, false);
    return false;
  }
  const Place place = place_of(functor);
  const Record before = place.find(table.arguments(row));
  Record after = before;
  after.fact =
      with_annotations(before.fact, annotation_difference(before.fact.annotations(), annotations));
  if (!has_source(after.fact.annotations()))
    after = {.fact = before.fact, .origin = mind_.origin_of_change()};
  const Restore posted_by_caller(state_.posts_removals, false);
  change(place, before, std::move(after));
  return true;
}

void Deliberator::forget_stale(const Term& pattern) {
  for (const Record& record : records(pattern, false)) {
    Intention scratch;
    if (!mind_.unify_detached(scratch, scratch.bindings.attach(pattern), record.fact)) continue;
    const Place place = place_of(pattern.functor());
    change(place, place.find(record.fact.args()),
           {.fact = record.fact, .origin = mind_.origin_of_change()});
  }
}

// Returns the annotations for a `+` event, which the caller raises; or `[]`. A replacement raises
// both of its own.
Term Deliberator::change(const Place& place, const Record& before, Record after, bool at_end) {
  if (mind_.society.traces_declared) mind_.last_change = after.entry = trace_change(before, after);
  if (place.declaration->shared) {
    mind_.society.shared.write(
        {agent_.name, before, after, place.ledger->key_of(after.fact.args())}, at_end);
  } else {
    place.ledger->put(*place.beliefs, before, after, at_end);
    arm_expiry(place.index);
  }
  return react(before, after, state_.posts_removals);
}

Term Deliberator::react(const Record& before, const Record& after, bool posts_removal) {
  const bool is_renewal = before.status == after.status &&
                          (before.status == Status::Absent || same_fact(before, after));
  if (!is_renewal || before.fact.annotations() != after.fact.annotations())
    mind_.note_change(after.fact.functor(), after.fact.args());
  if (is_renewal) return Term::nil();
  for (const auto& [record, kind] : {std::pair(&before, TriggerKind::BeliefRemoved),
                                     std::pair(&after, TriggerKind::BeliefAdded)})
    if (const Term& fact = record->fact; record->status == Status::Fresh)
      mind_.note_revision(kind, fact.functor(), fact.args(), fact.annotations());
  if (before.status == Status::Fresh && posts_removal) {
    const Term& annotations = before.fact.annotations();
    mind_.post_change(TriggerKind::BeliefRemoved, before.fact.functor(), before.fact.args(),
                      after.status == Status::Stale
                          ? annotation_union(annotations, list_of({names.stale}))
                          : annotations);
  }
  if (after.status != Status::Fresh) return Term::nil();
  if (!is_fact(before) || same_fact(before, after)) return after.fact.annotations();
  mind_.post_change(TriggerKind::BeliefAdded, after.fact.functor(), after.fact.args(),
                    after.fact.annotations());
  return Term::nil();
}

EntryId Deliberator::trace_change(const Record& before, const Record& after) {
  if (!is_fact(before) && !is_fact(after)) return 0;
  TraceEntry entry = describe_change(before, after);
  if (after.origin.how != Origin::How::Age) {
    entry.causes = {mind_.current_cause()};
    entry.at = mind_.span_of_change();
  }
  const BeliefDeclaration& declaration = *place_of(after.fact.functor()).declaration;
  if (!entry.at.file) entry.at = declaration.span;
  if (declaration.shared) entry.details.emplace_back("shared", "true");
  return mind_.society.trace(std::move(entry));
}

TraceEntry describe_change(const Record& before, const Record& after) {
  const Term& fact = is_fact(after) ? after.fact : before.fact;
  TraceEntry entry{.subject = readable(with_annotations(fact, Term::nil())),
                   .to = "added",
                   .reason = after.origin.text()};
  if (after.origin.how == Origin::How::Age) entry.causes = {before.entry};
  if (after.status != Status::Fresh) {
    entry.to = after.status == Status::Stale ? "stale" : "removed";
  } else if (is_fact(before) && same_fact(before, after)) {
    entry.to = "renewed";
  } else if (is_fact(before)) {
    entry.to = "replaced";
    entry.details.emplace_back("replaces", readable(with_annotations(before.fact, Term::nil())));
  }
  entry.details.emplace_back("annotations", readable(fact.annotations()));
  return entry;
}

// The timer is left alone when facts are renewed. It then rings early, and is set again.
void Deliberator::arm_expiry(std::uint32_t belief) {
  TimerKey& timer = state_.expiry_timers[belief];
  const Time due = state_.ledgers[belief].next_due();
  if (due != never ? due >= timer.due : timer.due == never) return;
  mind_.cancel_timer(timer);
  timer = due == never
              ? TimerKey()
              : mind_.set_timer_at(due, {.kind = Timer::Kind::Expiry, .intention = belief});
}

void Deliberator::expire(std::uint32_t belief) {
  const Place place = place_of(catalog_.declarations->beliefs[belief].head.functor());
  while (const auto expiry = place.ledger->next_expiry(*place.beliefs, mind_.society.clock.now))
    change(place, expiry->first, expiry->second);
  mind_.cancel_timer(std::exchange(state_.expiry_timers[belief], {}));
  arm_expiry(belief);
}

void Deliberator::hear(const SharedBeliefs::Change& change) {
  mind_.society.note(Fate::Use::SharedBelief);
  mind_.cause = mind_.last_change = change.after.entry;
  if (!mind_.note_change(change.key.functor(), change.key.args()))
    mind_.society.shared.unwatch(agent_.name, change.key);
  if (!change.after.fact) return;
  const Term added = react(change.before, change.after, true);
  if (!added.is_nil())
    mind_.post_change(TriggerKind::BeliefAdded, change.key.functor(), change.after.fact.args(),
                      added);
}

void Deliberator::listen_to_shared(bool to_all) {
  for (const BeliefDeclaration& belief : catalog_.declarations->beliefs) {
    if (!belief.shared) continue;
    mind_.society.note(Fate::Use::SharedBelief);
    const Term& functor = belief.head.functor();
    const PlanLibrary& plans = *agent_.plans;
    if (to_all || plans.has_subplans ||
        !plans.plans_for(TriggerKind::BeliefAdded, functor).empty() ||
        !plans.plans_for(TriggerKind::BeliefRemoved, functor).empty())
      mind_.society.shared.listen(agent_.name, functor);
  }
}

Vector<Record> Deliberator::records(const Term& pattern, bool with_fresh) {
  Vector<Record> found;
  for (const BeliefDeclaration& belief : catalog_.declarations->beliefs) {
    if (pattern.is_literal() && !pattern.has(belief.head.functor())) continue;
    const Place place = place_of(belief.head.functor());
    if (!place) continue;
    const std::span<const Term> args = (pattern.is_literal() ? pattern : belief.head).args();
    if (agent_.noting_reads) mind_.note_read(belief.head.functor(), args);
    for (const BeliefTable* table :
         {with_fresh ? place.beliefs->find(belief.head.functor()) : nullptr,
          &place.ledger->stale()}) {
      if (table == nullptr) continue;
      for (BeliefTable::Scan scan = table->scan(args); !scan.done();)
        found.push_back(place.find(table->arguments(table->take(scan, args))));
    }
  }
  return found;
}

bool Deliberator::request_swap(const Term& expected, const Term& replacement) {
  const Place place = place_of(replacement.functor());
  if (!place)
    throw StepError("wrong_arguments", ".swap needs a declared belief, and " +
                                           std::string(replacement.name()) + " is none");
  check_types(replacement.functor(), place.declaration->parameters, replacement.args(), false);
  if (!expected.identical(names.none) && !expected.has(replacement.functor()))
    throw StepError("wrong_arguments",
                    ".swap needs two facts of one predicate, or none and a fact");
  SharedBeliefs::Swap request{
      agent_.name,
      expected,
      {Status::Fresh, with_annotations(replacement, with_default_source(replacement.annotations())),
       mind_.society.clock.now, mind_.origin_of_change()}};
  place.declaration->shared ? mind_.society.shared.request(std::move(request))
                            : settle_swap(request);
  return !place.declaration->shared;
}

// The two facts may have different keys, as when the whole fact is the key.
void Deliberator::settle_swap(const SharedBeliefs::Swap& request) {
  const Term& replacement = request.replacement.fact;
  const Place place = place_of(replacement.functor());
  state_.swapped = Term();
  if (request.expected.identical(names.none) &&
      place.find(replacement.args()).status != Status::Fresh)
    state_.swapped = names.none;
  for (const Record& record : request.expected.has(replacement.functor())
                                  ? records(request.expected, true)
                                  : Vector<Record>()) {
    Intention scratch;
    if (record.status != Status::Fresh ||
        !mind_.unify_detached(scratch, scratch.bindings.attach(request.expected), record.fact))
      continue;
    state_.swapped = record.fact;
    if (place.ledger->key_of(record.fact.args()) != place.ledger->key_of(replacement.args()))
      change(place, record, {.fact = record.fact, .origin = request.replacement.origin});
    break;
  }
  if (!state_.swapped) return;
  if (place.declaration->shared) mind_.society.shared.note_swap_won(agent_.name);
  const Term added = change(place, place.find(replacement.args()), request.replacement);
  if (!added.is_nil())
    mind_.post_change(TriggerKind::BeliefAdded, replacement.functor(), replacement.args(), added);
}

Term Deliberator::take_swapped() { return std::move(state_.swapped); }

bool Deliberator::is_after(double milliseconds) {
  const Time due = after(0, milliseconds);
  if (mind_.society.clock.now >= due) return true;
  if (!agent_.noting_reads) return false;
  const Term time = Term::number(milliseconds);
  agent_.extra().reads.push_back(Topic::of(time));
  if (agent_.journal) agent_.journal->patterns.emplace(Topic::of(time), time);
  if (state_.alarms.insert(milliseconds).second)
    mind_.set_timer_at(due, {.kind = Timer::Kind::After, .trigger = time});
  return false;
}

}  // namespace tenet
