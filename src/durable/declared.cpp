// The stored form of what an agent keeps for its declarations, which it names by their functors.
#include "durable/damage.hpp"
#include "durable/scribe.hpp"

namespace tenet::durable {
namespace {

// Each is in the order of its enumeration.
constexpr std::array<std::string_view, 3> truth_words{"false", "true", "unknown"};
constexpr std::array<std::string_view, 4> plan_end_words{"finished", "succeeded", "failed",
                                                         "dropped"};
constexpr std::array<std::string_view, 3> standing_words{"behind", "ahead", "admitted"};
constexpr std::array<std::string_view, 4> verdict_words{"none", "made", "impossible", "given_up"};
constexpr std::array<std::string_view, 7> timer_words{"wake",    "post",  "deadline", "expiry",
                                                      "backoff", "after", "held"};

void describe_rank(Form& form, Rank& rank) {
  form.field("rank_standing", rank.standing);
  form.field("priority", rank.priority);
  form.field("utility", rank.utility);
  form.field("intended", rank.is_intended);
  form.field("urgency", rank.urgency, -never);
  form.field("seniority", rank.seniority);
  form.field("slot", rank.instance);
}

void describe_awaiter(Form& form, std::string_view name, Awaiter& awaiter) {
  form.record_if(awaiter.id != 0, name, [&] {
    form.field("slot", awaiter.handle);
    form.field("id", awaiter.id);
  });
}

void describe_strata(Form& form, Deliberation& state) {
  for (std::size_t level = 0; level < state.strata.size(); ++level) {
    Stratum& stratum = state.strata[level];
    form.records("changes_" + std::to_string(level), stratum.changes, [&](ViewChange& change) {
      form.field("node", change.node);
      form.field("fact", change.fact);
      form.field("cause", change.cause);
      form.field("traced", change.traced_fact);
    });
    form.records("touched_" + std::to_string(level), stratum.touched, [&](Touched& touched) {
      form.field("derivation", touched.derivation);
      form.field("literal", touched.literal);
      form.field("doubt", touched.is_doubt);
    });
  }
}

void describe_epilogues(Form& form, Deliberation& state) {
  std::vector<std::pair<std::uint64_t, Epilogue>> all(state.epilogues.begin(),
                                                      state.epilogues.end());
  form.records("epilogues", all, [&](auto& entry) {
    form.field("intention", entry.first);
    describe_awaiters(form, "callers", entry.second.callers);
    form.field("failure", entry.second.failure);
    state.epilogues.insert(entry);
  });
}

void describe_conditions(Form& form, Instance& instance) {
  form.choice("truth", instance.truth, truth_words);
  form.field("impossible", instance.is_impossible);
  form.field("violated", instance.is_violated);
  form.field("awaits_refresh", instance.awaits_refresh);
  form.field("own_doing", instance.is_own_doing);
  form.field("when_holds", instance.when_holds);
  form.field("when_has_held", instance.when_has_held);
  form.field("discharged", instance.is_discharged);
  form.field("breached", instance.is_breached);
  form.field("spent", instance.is_spent);
  form.field("lingering", instance.is_lingering);
  form.field("dirty", instance.is_dirty);
  form.field("changed", instance.has_changed);
  form.field("cause", instance.cause);
}

void describe_standing(Form& form, Instance& instance) {
  form.field("n", instance.serial);
  form.field("own_priority", instance.own_priority);
  form.field("callers_priority", instance.callers_priority);
  form.field("priority", instance.priority);
  form.field("standing", instance.standing);
  form.field("callers_standing", instance.callers_standing);
  form.field("utility", instance.utility);
  form.field("committed", instance.is_committed);
  form.field("stays", instance.stays);
  form.field("on_agenda", instance.is_on_agenda);
  form.field("holder", instance.is_holder);
  form.field("claiming", instance.is_claiming);
  form.field("interruptions", instance.interruptions);
  form.field("interrupted_at", instance.interrupted_at);
  form.field("inhibited", instance.inhibited);
  form.record_if(instance.seat.has_value(), "bench", [&] {
    describe_rank(form, instance.seat ? *instance.seat : instance.seat.emplace());
  });
}

void describe_planning(Form& form, Planning& planning) {
  describe_awaiter(form, "worker", planning.worker);
  form.choice("verdict", planning.verdict, verdict_words);
  form.field("account", planning.account);
  form.field("steps", planning.steps);
  form.field("reads", planning.reads);
  form.field("failure", planning.failure);
  form.field("running", planning.is_running);
  form.field("attempts", planning.attempts);
  form.field("questions", planning.questions);
  form.field("work", planning.work);
  form.field("unknown", planning.unknown, Term::nil());
  form.field("refreshed", planning.refreshed, Term::nil());
  form.field("mishap", planning.mishap);
  form.field("failed", planning.failed, Term::nil());
  form.field("proposal", planning.proposal);
  form.field("rejections", planning.rejections, Term::nil());
}

void describe_sighting(Form& form, Sighting& sighting) {
  form.field("n", sighting.number);
  form.field("since", sighting.since);
  form.field("lapsed_at", sighting.lapsed_at, never);
  form.field("lapsed_by_own_plan", sighting.has_lapsed_by_own_plan);
  form.field("value", sighting.value);
  form.field("effort", sighting.effort, 1);
}

void describe_lifetimes(Form& form, reconsider::Lifetimes& lifetimes) {
  form.field("lifetimes_seen", lifetimes.added);
  form.field_if(lifetimes.size > 0, "lifetimes", [&] {
    form.list(lifetimes.size, [&](std::size_t index) {
      if (index >= lifetimes.samples.size()) throw Damage("a policy has too many samples");
      if (form.is_reading()) ++lifetimes.size;
      reconsider::Lifetimes::Sample& sample = lifetimes.samples[index];
      form.record([&] {
        form.field("age", sample.age);
        form.field("survival", sample.survival);
        form.field("n", sample.serial);
        form.field("vanished", sample.has_vanished);
      });
    });
  });
}

}  // namespace

void describe(Form& form, Refreshing& refreshing) {
  form.field("runner", refreshing.runner);
  form.field("retry_at", refreshing.retry_at);
  form.field("backoff", refreshing.backoff);
  form.field("failure", refreshing.failure);
}

void Scribe::describe(Form& form, Deliberation& state) {
  form.field("has_work", state.has_work);
  form.field("dirty", state.dirty);
  form.field("deferred", state.deferred);
  form.records("agenda", state.agenda, [&](Rank& rank) { describe_rank(form, rank); });
  form.field("dirty_monitors", state.dirty_monitors);
  form.field("refreshes_to_start", state.refreshes_to_start);
  form.field("refreshes_running", state.running_refreshes);
  form.field("catching_up", state.is_catching_up);
  form.field("awaited", state.awaited.key);
  form.field("awaited_at", state.awaited.at);
  form.field("awaited_failure", state.awaited.failure);
  form.field("swapped", state.swapped);
  describe_epilogues(form, state);
  form.field("free_instances", state.instances.free);
  form.field("free_monitors", state.monitors.free);
  if (is_edited) return;
  form.field("free_nodes", state.nodes.free);
  form.field("nodes_made", state.nodes_made);
  describe_strata(form, state);
}

void Scribe::describe(Form& form, Reconsideration& all) {
  // The embedding program may have set another than the declared one.
  const auto* declared = edition.catalog && edition.catalog->declarations->reconsider
                             ? &*edition.catalog->declarations->reconsider
                             : nullptr;
  const Condition* rule = declared != nullptr && declared->rule ? &declared->rule : nullptr;
  const reconsider::Policy usual = declared != nullptr ? declared->policy : reconsider::Policy();
  std::string policy =
      all.rule != rule || all.policy.name() != usual.name() ? all.policy.name() : "";
  form.field("policy", policy);
  if (form.is_reading()) {
    all.policy = reconsider::Policy::named(policy).value_or(usual);
    all.rule = policy.empty() ? rule : nullptr;
  }
  all.experience.visit([&](std::string_view name, double& value) { form.field(name, value); });
  describe_lifetimes(form, all.experience.lifetimes());
  form.field("start_up", all.start_up);
  form.field("sightings_made", all.sightings_made);
  form.field("due", all.due);
  form.field("open", all.open);
  form.record_if(all.thought.has_value(), "thought", [&] {
    Thought& thought = all.thought ? *all.thought : all.thought.emplace();
    form.field("began", thought.began);
    form.field("cost", thought.cost);
    describe_awaiters(form, "paused", thought.paused);
  });
}

bool Scribe::describe(Form& form, Instance& instance, std::uint32_t index) {
  Deliberation& state = *agent.deliberation;
  form.field("goal", instance.goal);
  form.choice("state", instance.state, instance_words);
  form.field("members", instance.members);
  form.field("callers", instance.callers);
  if (form.is_reading()) {
    const std::uint32_t* desire = state.catalog->desires.find(instance.goal.functor());
    if (desire == nullptr ||
        !std::ranges::equal(instance.goal.args(),
                            state.catalog->declarations->desires[*desire].is_out, {},
                            &Term::is_open))
      return false;
    instance.desire = *desire;
  }
  form.field("reason", instance.reason);
  form.field("entry", instance.entry);
  describe_conditions(form, instance);
  watches(form, "watches", state.watches, watcher(WatcherKind::Instance, index), instance.watches);
  describe_standing(form, instance);
  describe_pursuit(form, instance, index);
  if (!state.reconsideration) return true;

  Reconsideration& all = *state.reconsideration;
  form.record_if(index < all.sightings.size() && all.sightings[index].number != 0, "sighting",
                 [&] { describe_sighting(form, all.sightings[index]); });
  form.record_if(all.commitments.contains(index), "commitment",
                 [&] { describe(form, all.commitments[index], index); });
  return true;
}

void Scribe::describe_pursuit(Form& form, Instance& instance, std::uint32_t index) {
  form.field("annotations", instance.annotations);
  form.field("result", instance.result);
  form.field("failure", instance.failure);
  describe_awaiters(form, "awaiters", instance.awaiters);
  describe_tried(form, instance);
  form.record_if(static_cast<bool>(instance.planning), "planning", [&] {
    if (!instance.planning) instance.planning = Box<Planning>::make();
    describe_planning(form, *instance.planning);
  });
  watches(form, "plan_watches", agent.deliberation->watches,
          watcher(WatcherKind::PlanChoice, index), instance.plan_watches);
  form.field("wakes_on_change", instance.wakes_on_change);
  form.field("plan_failed", instance.plan_has_failed);
  form.field("stopping", instance.is_stopping);
  form.field("late", instance.is_late);
  form.field("has_news", instance.has_news);
  form.field_if(instance.plan_end.has_value(), "plan_end", [&] {
    auto word = static_cast<std::size_t>(instance.plan_end.value_or(PlanEnd::Finished));
    form.word(word, plan_end_words);
    instance.plan_end = static_cast<PlanEnd>(word);
  });
  form.field("retries", instance.retries);
  form.field("next_delay", instance.next_delay);
  timer(form, "deadline", instance.deadline, {.kind = Timer::Kind::Late, .intention = index});
  timer(form, "delay", instance.delay, {.kind = Timer::Kind::NextPass, .intention = index});
}

// An edit renumbers the labels of plans, so a program's plan is named by its text. One whose text
// has changed has not been tried.
void Scribe::describe_tried(Form& form, Instance& instance) {
  std::vector<Term> tried;
  for (const Term& label : instance.tried) {
    const Plan* plan = edition.plans->named(label);
    tried.push_back(plan != nullptr ? Term::string(hex(*edition.id_of(*plan))) : label);
  }
  form.field("tried", tried);
  if (!form.is_reading()) return;
  for (const Term& each : tried) {
    if (!each.is_string()) {
      instance.tried.push_back(each);
    } else if (const auto plan = edition.find(from_hex(each.text()))) {
      instance.tried.push_back(static_cast<const Plan&>(*plan).name());
    }
  }
}

void Scribe::describe(Form& form, Commitment& commitment, std::uint32_t index) {
  form.field("actions_since_thought", commitment.situation.actions);
  form.field("changed", commitment.situation.has_changed);
  form.field("lapsed", commitment.situation.has_lapsed);
  form.field("better_option", commitment.situation.has_better_option);
  std::vector<Commitment::Rival> rivals;
  for (const auto& [slot, rival] : commitment.rivals) rivals.push_back(rival);
  form.records("rivals", rivals, [&](Commitment::Rival& rival) {
    form.field("sighting", rival.sighting);
    form.choice("standing", rival.standing, standing_words);
    describe_rank(form, rival.rank);
    if (!form.is_reading()) return;
    commitment.rivals[rival.rank.instance] = rival;
    commitment.ranking.insert(Commitment::place_of(rival));
  });
  form.field("latest_sighting", commitment.latest_sighting);
  form.field("due", commitment.is_due);
  form.field("paused", commitment.is_paused);
  form.field("open", commitment.is_open);
  watches(form, "watches", agent.deliberation->watches, watcher(WatcherKind::Policy, index),
          commitment.watches);
  form.field("decision", commitment.decision);
  form.field("effort", commitment.effort, 1);
  form.field("marked_at", commitment.marked_at);
  form.field("actions", commitment.actions);
  form.field("progressed", commitment.has_progressed);
}

void Scribe::describe(Form& form, ViewNode& node, std::uint32_t index) {
  form.field("values", node.values);
  form.field("view", node.view);
  form.field("stage", node.stage);
  form.field("parent", node.parent, no_row);
  form.field("n", node.serial);
  form.field("doubt", node.is_doubt);
  form.field("queued", node.is_queued);
  watches(form, "watches", agent.deliberation->watches, watcher(WatcherKind::Node, index),
          node.watches);
}

void Scribe::describe(Form& form, Monitor& monitor, std::uint32_t index) {
  form.field("formula", monitor.formula);
  form.field("n", monitor.serial);
  form.field("intention", monitor.intention);
  form.field("dirty", monitor.is_dirty);
  watches(form, "watches", agent.deliberation->watches, watcher(WatcherKind::Monitor, index),
          monitor.watches);
}

void Scribe::describe(Form& form, Flight& flight, std::uint64_t id) {
  const Catalog& catalog = *agent.deliberation->catalog;
  form.field("call", flight.call);
  bool is_undeclared = flight.declaration == nullptr;
  form.field("undeclared", is_undeclared);
  if (const std::uint32_t* action = catalog.actions.find(flight.call.functor());
      action != nullptr && !is_undeclared)
    flight.declaration = &catalog.declarations->actions[*action];
  form.field("sent", flight.is_sent);
  form.field("retries", flight.retries);
  form.field("outcome", flight.outcome);
  // An edit may have taken the chance away.
  if (flight.declaration == nullptr || flight.outcome > flight.declaration->chances.size())
    flight.outcome = 0;
  form.field("requested_at", flight.requested_at);
  form.field("desire", flight.instance, no_instance);
  describe_awaiter(form, "awaiter", flight.awaiter);
  describe_awaiter(form, "script", flight.script);
  form.field("yielded", flight.yielded, Term::nil());
  form.field("for_thought", flight.is_for_thought);
  form.field("entry", flight.entry);
  codebook_.describe(form, "at", flight.at);
  if (flight.declaration == nullptr) return;
  timer(form, "timeout", flight.timer,
        {.kind = Timer::Kind::ActionTimeout, .trigger = Term::number(static_cast<double>(id))});

  // The call has the arguments. What `requires` has bound goes by name.
  const std::vector<std::string>& names = flight.declaration->variables;
  std::vector<std::pair<std::string, Term>> bound;
  for (std::uint32_t i = 0; i < flight.values.size(); ++i)
    if (flight.values[i] && (i >= flight.call.arity() || flight.call[i].is_open()))
      bound.emplace_back(names[i], flight.values[i]);
  if (form.is_reading()) {
    flight.values.resize(names.size());
    for (std::uint32_t i = 0; i < flight.call.arity(); ++i)
      if (!flight.call[i].is_open()) flight.values[i] = flight.call[i];
  }
  form.records("bound", bound, [&](auto& entry) {
    form.field("name", entry.first);
    form.field("value", entry.second);
    const auto name = std::ranges::find(names, entry.first);
    if (form.is_reading() && name != names.end() && *name != "_")
      flight.values[static_cast<std::size_t>(name - names.begin())] = entry.second;
  });
}

bool Scribe::has_owner(const Timer& timer) {
  return timer.kind == Timer::Kind::Wake || timer.kind > Timer::Kind::Held;
}

bool Scribe::describe(Form& form, TimerKey& key, Timer& timer) {
  form.field("due", key.due);
  form.field("n", key.serial);
  form.choice("kind", timer.kind, timer_words);
  form.field("subject", timer.trigger);
  form.field("cause", timer.cause);
  if (timer.kind == Timer::Kind::Deadline) form.field("intention", timer.intention);
  if (timer.kind != Timer::Kind::Expiry && timer.kind != Timer::Kind::Held) return true;

  const Catalog& catalog = *agent.deliberation->catalog;
  const bool is_expiry = timer.kind == Timer::Kind::Expiry;
  Term literal = is_expiry && !form.is_reading()
                     ? catalog.declarations->beliefs[timer.intention].head.functor()
                     : timer.trigger;
  if (is_expiry) form.field("belief", literal);
  const Catalog::Predicate* predicate = catalog.predicates.find(literal.functor());
  if (predicate == nullptr || (predicate->belief != nullptr) != is_expiry ||
      (is_expiry && predicate->belief->shared))
    return false;
  timer.intention = predicate->index;
  return true;
}

}  // namespace tenet::durable
