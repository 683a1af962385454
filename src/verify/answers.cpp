#include "verify/answers.hpp"

#include <fmt/format.h>

#include <map>

#include "mind/declared/state.hpp"
#include "mind/errand.hpp"
#include "term/list.hpp"

namespace tenet::verify {
namespace {

constexpr std::size_t max_replies = 1000;

// Empty if there is no end to them.
std::vector<Term> values_of(const Type& type) {
  if (type.kind == Type::Kind::Bool) return {words.true_atom, words.false_atom};
  if (type.kind == Type::Kind::OneOf) return type.choices;
  std::vector<Term> values =
      type.kind == Type::Kind::Optional ? values_of(*type.element) : std::vector<Term>();
  if (!values.empty()) values.push_back(Term::atom("none"));
  return values;
}

// The call with each value of each `out` argument.
std::vector<Term> replies_to(const Term& call, const ActionDeclaration& declaration) {
  std::vector<Term> replies{call};
  for (std::size_t i = 0; i < declaration.parameters.size(); ++i) {
    if (!declaration.parameters[i].is_out) continue;
    const std::vector<Term> values = values_of(declaration.parameters[i].type);
    if (values.size() * replies.size() > max_replies) return {};
    for (const Term& partial : std::exchange(replies, {}))
      for (const Term& value : values)
        replies.push_back(Term::assemble(call.functor(), call.annotations(), [&](std::size_t j) {
          return j == i ? value : partial[j];
        }));
  }
  return replies;
}

// The kinds of error that the connector for `via` can give.
std::vector<std::string> errors_of(std::string_view via) {
  std::vector<std::string> errors{"timeout", "unreachable", "wrong_type"};
  if (via == "sql") {
    errors.insert(errors.begin(), {"sql", "no_rows", "too_large"});
  } else {
    errors.insert(errors.begin(), {"action_failed", "rate_limited", "reply_too_large"});
  }
  if (via == "llm") errors.insert(errors.end(), {"refused", "truncated", "budget"});
  return errors;
}

// Each `status(N)` that one of its plans for failure looks for.
std::vector<Term> statuses_handled_by(const Agent& agent) {
  std::vector<Term> statuses;
  for (const Plan* plan : agent.plans->all()) {
    const Term& trigger = plan->source.term[1];
    if (!trigger.has(functor_of(TriggerKind::AchieveFailed))) continue;
    for (const Term& annotation : elements(trigger[0].annotations()))
      if (annotation.is_structure() && annotation.name() == "status")
        statuses.push_back(annotation);
  }
  return statuses;
}

void offer_results(const ActionRequest& call, const Agent& agent, std::set<std::string>& doubts,
                   std::vector<Offer>& offers) {
  const ActionDeclaration* declaration = nullptr;
  if (agent.deliberation && agent.deliberation->flights.contains(call.id))
    declaration = std::as_const(agent.deliberation->flights).at(call.id).declaration;
  const std::vector<Term> replies =
      declaration != nullptr ? replies_to(call.action, *declaration) : std::vector{call.action};
  if (declaration != nullptr ? replies.empty() || declaration->yields : call.action.is_open())
    doubts.insert(
        fmt::format("the replies to {0}/{1} cannot be listed; a +!script::{0} plan can "
                    "stand in for it",
                    call.action.name(), call.action.arity()));
  for (const Term& reply : replies)
    offers.push_back({input::Result{{.id = call.id, .succeeded = true, .action = reply}},
                      in_words(reply) + " succeeds"});
  const auto offer_failure = [&](const std::string& error, const Term& reason = {}) {
    offers.push_back(
        {input::Result{{.id = call.id, .failure = "it failed", .reason = reason, .error = error}},
         fmt::format("{} fails with {}{}", in_words(call.action), error,
                     reason ? " and " + in_words(reason) : "")});
  };
  // For the host's actions, it is the agent that keeps the time.
  if (!call.errand) return offer_failure("action_failed");
  const std::string_view via = call.errand->via.name();
  const bool is_safe = call.errand->declaration->idempotent;
  for (const std::string& error : errors_of(via)) offer_failure(error);
  if (!is_safe) {
    offer_failure("outcome_unknown");
    offer_failure("wrong_type", Term::atom("performed"));
  }
  for (Term status : via == "sql" ? std::vector<Term>() : statuses_handled_by(agent)) {
    if (!status[0].is_number()) {
      doubts.insert("a plan reads the status of a failed call, and only 500 was tried");
      status = Term::structure("status", {Term::number(500)});
    }
    const double code = status[0].number();
    const bool is_unknown = !is_safe && (code == 502 || code == 504);
    offer_failure(is_unknown ? "outcome_unknown" : (code == 429 ? "rate_limited" : "action_failed"),
                  status);
  }
}

}  // namespace

void offer_answers(std::span<const ActionRequest> calls, const Agent& agent,
                   std::set<std::string>& doubts, std::vector<Offer>& offers) {
  std::map<std::uint64_t, std::vector<Offer>> by_age;
  for (const ActionRequest& call : calls) offer_results(call, agent, doubts, by_age[call.id]);
  if (agent.deliberation) {
    for (const auto& [id, flight] : std::as_const(agent.deliberation->flights)) {
      if (flight.is_sent) continue;
      by_age[id] = {{input::Approval{id, true, "a person"}, in_words(flight.call) + " is approved"},
                    {input::Approval{id, false, "a person"}, in_words(flight.call) + " is denied"}};
    }
  }
  for (auto& [id, answers] : by_age) {
    for (Offer& answer : answers) {
      answer.is_owed = id == by_age.begin()->first;
      offers.push_back(std::move(answer));
    }
  }
}

}  // namespace tenet::verify
