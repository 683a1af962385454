#include "foresight/planning/planner.hpp"

#include <fmt/format.h>

#include "foresight/planning/plan_search.hpp"
#include "foresight/planning/proposals.hpp"
#include "mind/names.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet::planning {
namespace {

using Verdict = Planning::Verdict;

// In one pass over an instance's plans,
constexpr std::uint32_t max_attempts = 100;
constexpr std::uint32_t max_questions = 4;
// and for one plan.
constexpr std::size_t max_refreshes = 1000;
constexpr std::size_t max_steps_named = 20;

std::string steps_in_words(const Term& steps) {
  std::vector<std::string> named;
  for (const Term& step : elements(steps))
    if (named.size() < max_steps_named) named.push_back(in_words(step));
  const std::size_t others = length(steps) - named.size();
  if (others > 0) named.push_back(fmt::format("and {} more", others));
  return fmt::to_string(fmt::join(named, "; "));
}

std::uint64_t digest_of_beliefs(Mind& mind, const Domain& domain) {
  std::uint64_t digest = 0;
  for (const Term& functor : domain.predicates)
    Supposition::visit_records(mind, functor, [&](Record::Status status, const Term& fact) {
      digest += mix_hash(static_cast<std::uint64_t>(status), hash(fact));
    });
  return digest;
}

// One stretch of the work for one instance.
class Attempt {
 public:
  Attempt(Mind& mind, const Instance& instance, Planning& planning)
      : mind_(mind), instance_(instance), planning_(planning) {}

  Term go_on() {
    const DesireDeclaration& desire =
        mind_.agent.deliberation->catalog->declarations->desires[instance_.desire];
    if (planning_.attempts >= max_attempts) {
      give_up(fmt::format("the world has outrun {} attempts to plan", max_attempts));
      return {};
    }
    if (planning_.mishap) learn_from_mishap();
    if (desire.ask) return consult(in_words(desire.plan_with[0]));
    search();
    return {};
  }

 private:
  void give_up(std::string account) {
    planning_.verdict = Verdict::GivenUp;
    planning_.account = std::move(account);
  }

  void deliver(const Term& steps, std::string_view account) {
    ++planning_.attempts;
    planning_.verdict = Verdict::Made;
    planning_.steps = steps;
    planning_.account = fmt::format("{}: {}", account, steps_in_words(steps));
  }

  void reject(const Term& proposal, const std::string& reason) {
    planning_.rejections =
        Term::cons(Term::cons(proposal, Term::string(reason)), planning_.rejections);
  }

  // An action that failed, and that would still seem to work, would only be chosen again.
  void learn_from_mishap() {
    const Term failure = std::exchange(planning_.mishap, {});
    const Term code = find_annotation(failure, names.code);
    Situation situation(mind_, instance_, Domain::Scope::AllActions, Term::nil());
    const Action* action =
        code && code[0].is_literal() ? situation.domain.find_action(code[0]) : nullptr;
    if (action == nullptr) return;
    const Term call = action->call(code[0].args());
    if (Simulation(situation, mind_).apply(*action, call).flaw == Flaw::None)
      planning_.failed = Term::cons(call, planning_.failed);
    if (situation.domain.desire->ask)
      reject(list_of({Term::string(readable(call))}), "it failed: " + cause_of(failure));
  }

  // True if any of the keys is still to be refreshed, which comes first.
  bool needs_refresh(const Vector<Term>& keys) {
    if (keys.empty()) return false;
    std::set<Term, TermLess> asked;
    for (const Term& key : elements(planning_.refreshed)) asked.insert(key);
    ListBuilder unknown;
    for (const Term& key : keys)
      if (asked.size() < max_refreshes && asked.insert(key).second) unknown.add(key);
    planning_.unknown = unknown.finish();
    return !planning_.unknown.is_nil();
  }

  // A query that does not bind their keys passes over them, and starts no refresh.
  Vector<Term> stale_keys(const Domain& domain) {
    Vector<Term> keys;
    for (const Term& functor : domain.predicates) {
      const Catalog::Predicate* declared = domain.catalog->predicates.find(functor);
      if (declared == nullptr || declared->belief == nullptr || !declared->belief->refresh)
        continue;
      const Ledger ledger(*declared->belief);
      Supposition::visit_records(mind_, functor, [&](Record::Status status, const Term& fact) {
        if (status == Record::Status::Stale) keys.push_back(ledger.key_of(fact.args()));
      });
    }
    return keys;
  }

  void search() {
    std::shared_ptr<PlanSearch>& search = planning_.search;
    if (!search) {
      search = std::make_shared<PlanSearch>(mind_, instance_, planning_.failed);
      search->beliefs_digest = digest_of_beliefs(mind_, search->domain());
    } else if (search.use_count() > 1) {
      search = std::make_shared<PlanSearch>(*search);
    }
    const Work before = search->work();
    Vector<Term> unknown;
    const PlanSearch::Result result = search->advance(mind_, unknown);
    planning_.work = static_cast<double>(search->work());
    mind_.fuel -= static_cast<std::int64_t>((search->work() - before) / work_of_action);

    const Domain& domain = search->domain();
    const bool is_impossible = result == PlanSearch::Result::Impossible;
    if (needs_refresh(unknown) || (is_impossible && needs_refresh(stale_keys(domain))))
      return search.reset();
    if (result == PlanSearch::Result::Found) return deliver(search->steps(), search->account());
    if (result == PlanSearch::Result::GivenUp) return give_up(search->account());
    if (!is_impossible) return;
    if (search->beliefs_digest != digest_of_beliefs(mind_, domain)) {
      ++planning_.attempts;
      return search.reset();
    }
    ListBuilder reads;
    for (const Term& functor : domain.predicates)
      reads.add(Term::assemble(functor, Term::nil(), &Term::variable));
    if (domain.depends_on_time) reads.add(Term::nil());
    planning_.reads = reads.finish();
    planning_.verdict = Verdict::Impossible;
    planning_.account = search->account();
  }

  Term consult(const std::string& model) {
    Situation situation(mind_, instance_, Domain::Scope::AllActions, planning_.failed);
    const Domain& domain = situation.domain;
    if (!domain.obstacle.empty()) {
      give_up("no plan for it can be checked: its condition " + domain.obstacle);
      return {};
    }
    Simulation simulation(situation, mind_);
    const bool is_new = static_cast<bool>(planning_.proposal);
    for (const Term& proposal :
         is_new ? Vector<Term>{planning_.proposal} : kept_proposals(mind_, instance_.goal)) {
      Term steps;
      const Judgement judgement = judge_proposal(simulation, proposal, steps);
      if (needs_refresh(simulation.supposition.take_unknown_keys())) return {};
      planning_.proposal = steps ? proposal : Term();
      if (steps) {
        deliver(
            steps,
            fmt::format(
                fmt::runtime(
                    is_new
                        ? "the model {} proposed a plan, which passed the check"
                        : "a plan of the model {} has worked before, and passed the check again"),
                model));
        return {};
      }
      if (is_new) reject(proposal, judgement.reason);
    }
    if (planning_.questions >= max_questions) {
      give_up(fmt::format(
          "the model {} was asked {} times{}{}", model, max_questions,
          planning_.rejections.is_nil() ? "" : "; of its last plan, ",
          planning_.rejections.is_nil() ? "" : planning_.rejections.head().tail().text()));
      return {};
    }
    if (needs_refresh(stale_keys(domain))) return {};
    ++planning_.questions;
    return Term::string(prompt_for(mind_, domain, planning_.rejections));
  }

  Mind& mind_;
  const Instance& instance_;
  Planning& planning_;
};

class StandardPlanner final : public Planner {
 public:
  Term work(Mind& mind, const Instance& instance, Planning& planning) const override {
    return Attempt(mind, instance, planning).go_on();
  }

  // What is unknown may yet be refreshed, and each step checks its own `requires` in any case.
  std::optional<std::string> review(Mind& mind, const Instance& instance,
                                    const Term& steps) const override {
    Situation situation(mind, instance, Domain::Scope::AllActions, Term::nil());
    const Judgement judgement = Simulation(situation, mind).judge(steps, horizon);
    if (judgement.flaw == Flaw::None || judgement.flaw == Flaw::Unknown) return std::nullopt;
    return judgement.reason;
  }

  void remember(Mind& mind, const Instance& instance, bool has_worked) const override {
    (has_worked ? keep_proposal : forget_proposal)(mind, instance.goal,
                                                   instance.planning->proposal);
  }
};

}  // namespace

const Planner& planner() {
  static constexpr StandardPlanner standard;
  return standard;
}

}  // namespace tenet::planning
