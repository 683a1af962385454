// When the filter may displace a running intention.
//
// The filter tells each commitment of the rivals that it meets. Once it has come to rest, the
// policy decides for each commitment that has news. To think is to run the `by` goal, if there is
// one, and then to let the filter meet the same rivals again, this time with a free hand.
#include <fmt/format.h>

#include "mind/declared/reconsideration.hpp"
#include "term/list.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

using Standing = Commitment::Standing;

// A goal's `out` arguments are variables, and a condition takes only values.
Term with_outputs_named(const Term& goal) {
  return map_variables(goal, [](std::uint32_t /*index*/) { return Term::atom("out"); });
}

// The third argument of a policy that is a rule.
Term facts_of(const Contest& contest) {
  const auto fact = [](std::string_view name, double value) {
    return Term::structure(name, {Term::number(value)});
  };
  Term facts = list_of({fact("actions", contest.situation.actions),
                        Term::structure("utilities", {Term::number(contest.current_utility),
                                                      Term::number(contest.candidate_utility)}),
                        fact("thinking_ms", contest.thinking_ms),
                        fact("thinking_cost", contest.thinking_cost)});
  for (const auto& [name, holds] : {std::pair{"pays", contest.pays},
                                    {"outranked", contest.is_outranked},
                                    {"better_option", contest.situation.has_better_option},
                                    {"lapsed", contest.situation.has_lapsed},
                                    {"changed", contest.situation.has_changed}})
    if (holds) facts = Term::cons(Term::atom(name), facts);
  return facts;
}

}  // namespace

void Deliberator::adopt_declared_policy() {
  const std::optional<ReconsiderDeclaration>& declared = catalog_.declarations->reconsider;
  if (!declared) return;
  set_policy(declared->policy, nullptr);
  if (declared->rule) state_.reconsideration->rule = &declared->rule;
}

void Deliberator::set_policy(const reconsider::Policy& policy,
                             std::shared_ptr<const HostPolicy> host) {
  if (!state_.reconsideration) {
    state_.reconsideration = Box<Reconsideration>::make();
    for (std::uint32_t index = 0; index < state_.instances.extent(); ++index) {
      const InstanceState state = state_.instances[index].state;
      if (state == InstanceState::Ended || state == InstanceState::Dormant) continue;
      sight(index);
      if (state == InstanceState::Intended) commit(index);
      mark_dirty(index);
    }
  }
  Reconsideration& all = *state_.reconsideration;
  all.policy = policy;
  all.rule = nullptr;
  all.host = std::move(host);
  for (const auto& [index, commitment] : all.commitments) make_due(index);
}

Commitment* Deliberator::commitment_of(std::uint32_t index) const {
  if (!state_.reconsideration) return nullptr;
  state_.instances.mark(index);  // A store keeps the commitment with its instance.
  const auto found = state_.reconsideration->commitments.find(index);
  return found != state_.reconsideration->commitments.end() ? &found->second : nullptr;
}

void Deliberator::make_due(std::uint32_t holder) {
  Commitment* commitment = commitment_of(holder);
  if (commitment == nullptr || std::exchange(commitment->is_due, true)) return;
  state_.reconsideration->due.push_back(holder);
  wake();
}

// An action counts for every goal that it serves.
void Deliberator::count_action(std::uint32_t actor) {
  if (!state_.reconsideration || actor == no_instance) return;
  for (const std::uint32_t index : with_callers(actor)) {
    Commitment* commitment = commitment_of(index);
    if (commitment == nullptr) continue;
    ++commitment->situation.actions;
    ++commitment->actions;
    make_due(index);
  }
}

void Deliberator::meet_rival(std::uint32_t holder, std::uint32_t rival, bool is_ahead) {
  Commitment* commitment = commitment_of(holder);
  if (commitment == nullptr) return;
  Commitment::Rival& known = commitment->rivals[rival];
  commitment->ranking.erase(Commitment::place_of(known));
  const std::uint64_t sighting = state_.reconsideration->sightings[rival].number;
  const bool is_new = std::exchange(known.sighting, sighting) != sighting;
  const Standing before = is_new ? Standing::Behind : known.standing;
  const bool is_admitted = commitment->is_open || before == Standing::Admitted;
  known.standing = !is_ahead     ? Standing::Behind
                   : is_admitted ? Standing::Admitted
                                 : Standing::Ahead;
  known.rank = rank_of(rival);
  commitment->ranking.insert(Commitment::place_of(known));
  if (is_admitted) return;

  const bool is_news =
      is_ahead ? before == Standing::Behind : is_new && sighting > commitment->latest_sighting;
  commitment->situation.has_changed |= is_news;
  commitment->situation.has_better_option |= is_new && is_ahead;
  if (is_news || is_ahead) make_due(holder);
}

// For one that has ended, or that something else holds back. It will be news if it is met again.
void Deliberator::forget_rival(std::uint32_t holder, std::uint32_t rival) {
  Commitment* commitment = commitment_of(holder);
  if (commitment == nullptr) return;
  if (const auto known = commitment->rivals.extract(rival))
    commitment->ranking.erase(Commitment::place_of(known.mapped()));
}

bool Deliberator::gives_way(std::uint32_t holder, std::uint32_t challenger) {
  Commitment* commitment = commitment_of(holder);
  if (commitment == nullptr || state_.instances[holder].members.empty()) return true;
  meet_rival(holder, challenger, true);
  // With nothing to run first, the challenger need not wait for the answer.
  if (!thinking_goal() && commitment->is_due && decide(holder)) open(holder);
  if (commitment->is_open || commitment->rivals[challenger].standing == Standing::Admitted)
    return true;
  state_.instances[holder].inhibited.push_back(challenger);
  return false;
}

Term Deliberator::thinking_goal() const {
  const std::optional<ReconsiderDeclaration>& declared = catalog_.declarations->reconsider;
  return declared ? declared->thinking : Term();
}

// For when the filter has come to rest.
void Deliberator::reconsider() {
  Reconsideration& all = *state_.reconsideration;
  for (const std::uint32_t index : std::exchange(all.open, {}))
    if (Commitment* commitment = commitment_of(index)) commitment->is_open = false;
  if (all.thought) return;

  Vector<std::uint32_t> contested;
  for (const std::uint32_t index : std::exchange(all.due, {})) {
    const Commitment* commitment = commitment_of(index);
    if (commitment == nullptr || !commitment->is_due) continue;
    // An atomic plan cannot be paused, so it is asked again after its next step.
    if (thinking_goal() && !commitment->rivals.empty() &&
        std::ranges::any_of(workers_of(index), &Intention::is_atomic))
      all.due.push_back(index);
    else if (decide(index))
      contested.push_back(index);
  }
  if (!all.due.empty()) state_.deferred.push_back(all.due.front());
  if (thinking_goal() && !contested.empty()) return begin_thought(contested);
  for (const std::uint32_t index : contested) open(index);
}

// The rival that thinking would probably choose, if any.
std::optional<std::uint32_t> Deliberator::best_rival(std::uint32_t holder) {
  const Commitment& commitment = *commitment_of(holder);
  while (!commitment.ranking.empty()) {
    const std::uint32_t rival = commitment.ranking.begin()->second.instance;
    if (state_.reconsideration->sightings[rival].number == commitment.rivals.at(rival).sighting)
      return rival;
    forget_rival(holder, rival);
  }
  return std::nullopt;
}

bool Deliberator::decide(std::uint32_t holder) {
  Reconsideration& all = *state_.reconsideration;
  Commitment& commitment = *commitment_of(holder);
  Instance& instance = state_.instances[holder];
  reconsider::Situation& situation = commitment.situation;
  commitment.is_due = false;
  const bool is_custom = all.host || all.rule != nullptr;
  const std::optional<std::uint32_t> rival = best_rival(holder);
  // One that has reached its goal only has its last steps to take.
  if (!rival || instance.members.empty() || instance.truth == Truth::True) {
    // There is nothing to choose from, but `every` keeps its rhythm.
    if (!is_custom && !all.policy.learns() && all.policy.decide(situation, all.experience).thinks)
      situation.actions = 0;
    return false;
  }

  const bool is_outranked = commitment.rivals[*rival].standing == Standing::Ahead;
  if (is_custom || all.policy.learns()) estimate(holder, is_outranked ? *rival : holder);
  const reconsider::Policy policy =
      is_custom ? reconsider::Policy(reconsider::Policy::Kind::Adaptive) : all.policy;
  const reconsider::Decision decision = policy.decide(situation, all.experience);
  Ruling ruling{decision.thinks};
  if (is_custom) {
    ruling = ask_custom_policy(holder, {instance.goal, state_.instances[*rival].goal, situation,
                                        instance.utility, state_.instances[*rival].utility,
                                        is_outranked, all.experience.thinking_time() * 1000,
                                        all.experience.thinking_cost(), decision.thinks});
  } else if (mind_.society.traces_declared) {
    ruling.reason =
        fmt::format("{}: {}", policy.name(),
                    policy.learns() && !is_outranked ? "no option looks better"
                                                     : policy.explain(decision, situation));
  }
  if (mind_.society.traces_declared)
    commitment.decision = mind_.society.trace(
        {.kind = TraceEntry::Kind::Decision,
         .subject = in_words(instance.goal, true),
         .to = ruling.thinks ? "think" : "act",
         .reason = std::move(ruling.reason),
         .causes = {state_.instances[*rival].entry},
         .at = catalog_.declarations->reconsider ? catalog_.declarations->reconsider->span : Span(),
         .details = {{"candidate", in_words(state_.instances[*rival].goal, true)}}});
  return ruling.thinks;
}

Ruling Deliberator::ask_custom_policy(std::uint32_t holder, const Contest& contest) {
  const Reconsideration& all = *state_.reconsideration;
  if (all.host) {
    mind_.society.await_turn();
    try {
      return (*all.host)(contest);
    } catch (const StepError& error) {
      mind_.warn({},
                 fmt::format("the host's policy failed, so the agent goes on: {}", error.what()));
      return {false, "the host's policy failed"};
    }
  }
  const std::array values{with_outputs_named(contest.current),
                          with_outputs_named(contest.candidate), facts_of(contest)};
  const bool thinks = test(*all.rule, values) == Truth::True;
  watch_reads(watcher(WatcherKind::Policy, holder), commitment_of(holder)->watches);
  return {thinks, mind_.society.traces_declared ? explain(*all.rule, values) : ""};
}

void Deliberator::open(std::uint32_t holder) {
  Commitment& commitment = *commitment_of(holder);
  commitment.situation = {};
  commitment.is_due = commitment.is_paused = false;
  commitment.is_open = true;
  state_.reconsideration->open.push_back(holder);
  for (const auto& [is_ahead, rank] : commitment.ranking) {
    if (!is_ahead) break;
    state_.instances[rank.instance].cause = commitment.decision;
    put_on_agenda(rank.instance);
  }
  wake();
}

}  // namespace tenet
