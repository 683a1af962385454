#include "mind/choice/understudy.hpp"

#include "mind/copying.hpp"
#include "mind/names.hpp"
#include "term/list.hpp"

namespace tenet {

Mind& Understudy::with_declarations(const Agent& original, Mind& mind) {
  Agent& copy = mind.agent;
  copy.name = original.name;
  copy.beliefs = original.beliefs;
  copy.plans = original.plans;
  copy.options = original.options;
  copy.rule_traits = original.rule_traits;
  copy.filters_options = original.filters_options;
  copy.serials = original.serials;
  copy.intentions_made = original.intentions_made;
  copy.memory_estimate = original.memory_estimate;
  copy.extra().namespace_properties = original.extras->namespace_properties;
  copy.deliberation = Box<Deliberation>::make(original.deliberation->catalog);
  copy.deliberation->choices = Box<Choices>::make();
  return mind;
}

Understudy::Understudy(const Agent& original, Mind& mind)
    : original_(original),
      real_(*original.deliberation),
      mind_(with_declarations(original, mind)),
      deliberator_(mind),
      state_(deliberator_.state_) {
  const Catalog& catalog = *real_.catalog;
  separate_collections(mind.agent, copier_);
  copy_beliefs();
  for (std::uint32_t derivation = 0; derivation < real_.derived.size(); ++derivation)
    copy_derived(derivation);
  for (const Stratum& stratum : real_.strata) {
    for (const ViewChange& change : stratum.changes) changed_nodes_.insert(change.node);
    for (const Touched& each : stratum.touched)
      deliberator_.touch(each.derivation, own(each.literal), each.is_doubt);
  }
  // The roots were planted first, in this order.
  for (Row view = 0; view < catalog.views.size(); ++view) {
    const Catalog::ViewInfo& info = catalog.views[view];
    if (info.is_derivation || catalog.declarations->desires[info.owner].is_prohibition())
      copy_node(view, no_row);
  }
  for (const std::uint32_t desire : catalog.prohibitions) copy_prohibitions(desire);
  if (state_.nodes.extent() == 0) return;
  for (const double time : state_.alarms = real_.alarms)
    mind.set_timer_at(after(0, time), {.kind = Timer::Kind::After, .trigger = Term::number(time)});
}

Term Understudy::own(const Term& term) {
  return term && (term.flags() & Term::Mutable) != 0 ? copier_(term) : term;
}

// Under the same key, so that timers that are due together keep their order.
TimerKey Understudy::copy_timer(TimerKey key, std::uint32_t owner) {
  const auto& timers = original_.extras->timers;
  if (key.due == never || !timers.contains(key)) return {};
  const Timer& timer = timers.at(key);
  mind_.agent.extra().timers.emplace(key, {timer.kind, owner, own(timer.trigger)});
  mind_.agent.next_timer = std::min(mind_.agent.next_timer, key.due);
  return key;
}

void Understudy::separate(BeliefBase& beliefs, Ledger& ledger) {
  for (const Record::Status status : {Record::Status::Fresh, Record::Status::Stale}) {
    const BeliefTable* table = ledger.table(beliefs, status);
    const bool is_done = status == Record::Status::Fresh && !ledger.declaration().shared;
    if (table != nullptr && table->is_mutable() && !is_done)
      BeliefTable::visit_terms(ledger.edit(beliefs, status), [&](Term& term) { term = own(term); });
  }
}

void Understudy::copy_beliefs() {
  SharedBeliefs& shared = mind_.society.shared;
  for (const Term& functor : shared.functors()) separate(shared.beliefs, shared.ledger(functor));
  for (std::uint32_t belief = 0; belief < real_.ledgers.size(); ++belief) {
    state_.ledgers[belief].borrow(real_.ledgers[belief]);
    if (state_.ledgers[belief].declaration().shared) continue;
    separate(mind_.agent.beliefs, state_.ledgers[belief]);
    state_.expiry_timers[belief] = copy_timer(real_.expiry_timers[belief], belief);
  }
}

void Understudy::copy_derived(std::uint32_t derivation) {
  const Derived& from = real_.derived[derivation];
  Derived& to = state_.derived[derivation];
  for (const auto supports : {&Derived::facts, &Derived::doubts}) {
    (to.*supports).reserve((from.*supports).size());
    for (auto [literal, support] : from.*supports) {
      support.is_touched = false;
      support.leaf = no_row;
      support.timer = copy_timer(support.timer, derivation);
      (to.*supports).emplace(own(literal), support);
    }
  }
  for (Row row = from.unknown.first(); row != no_row; row = from.unknown.next(row))
    to.unknown.add(from.unknown.arguments(row), names.from_derivation, true);
}

void Understudy::copy_node(Row from, Row parent) {
  const ViewNode& original = real_.nodes[from];
  const Catalog::ViewInfo& info = real_.catalog->views[original.view];
  const Row node = state_.nodes.add({.values = own(original.values),
                                     .view = original.view,
                                     .stage = original.stage,
                                     .parent = parent,
                                     .serial = ++state_.nodes_made,
                                     .is_doubt = original.is_doubt});
  if (parent != no_row) deliberator_.link_node(node);
  if (original.stage == info.view->stages.size()) {
    if (!info.is_derivation) deliberator_.count_leaf(node, true);
    return;
  }
  real_.watches.visit(original.watches, [&](const Topic& topic, std::uint64_t /*serial*/) {
    state_.watches.add(watcher(WatcherKind::Node, node), topic, state_.nodes[node].watches);
  });
  if (changed_nodes_.contains(from)) {
    state_.nodes[node].is_queued = true;
    state_.strata[info.stratum].changes.push_back({node, {}});
    deliberator_.wake();
  }
  for (Row child = original.first_child; child != no_row; child = real_.siblings.next(child))
    copy_node(child, node);
}

void Understudy::copy_prohibitions(std::uint32_t desire) {
  Vector<const Instance*> by_age;
  for (const auto& [goal, index] : real_.desires[desire].instances)
    by_age.push_back(&real_.instances[index]);
  std::ranges::sort(by_age, {}, &Instance::serial);
  for (const Instance* original : by_age) {
    const std::uint32_t index = deliberator_.instance_for(desire, own(original->goal));
    Instance& norm = state_.instances[index];
    norm.state = original->state;
    norm.serial = original->serial;
    norm.when_holds = original->when_holds;
    norm.when_has_held = original->when_has_held;
    norm.is_spent = original->is_spent;
    norm.is_late = original->is_late;
    norm.deadline = copy_timer(original->deadline, index);
    deliberator_.mark_dirty(index);
  }
}

void Understudy::adopt_goal(const Term& goal) {
  const Term step =
      goal.is_literal() ? Term::structure(functor_of(StepKind::Achieve), {own(goal)}) : own(goal);
  const Plan& plan = mind_.society.compiler->plan_for(words.body);
  mind_.start_routine(Purpose::Imagined,
                      {&plan, plan.instructions.data(), list_of({step, words.empty_body})}, "", 0);
}

std::uint32_t Understudy::adopt_desire(std::uint32_t index) {
  const Instance& original = real_.instances[index];
  const std::uint32_t number = deliberator_.instance_for(original.desire, own(original.goal));
  deliberator_.arise(number, "");
  Instance& instance = state_.instances[number];
  instance.stays = true;  // Whatever wants the original is not in the copy.
  instance.annotations = own(original.annotations);
  instance.tried = original.tried;
  instance.retries = original.retries;
  instance.is_committed = original.is_committed;
  mind_.cancel_timer(instance.deadline);
  instance.deadline = copy_timer(original.deadline, number);
  return number;
}

}  // namespace tenet
