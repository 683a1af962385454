#include "runtime/actions.hpp"

#include <ranges>

#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "syntax/parse.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

ActionResult to_result(std::uint64_t id, const ActionOutcome& outcome) {
  const auto parsed = [](const std::string& text, const std::string& what) {
    Problems problems;
    const std::optional<Clause> clause = parse_term(text, what, problems);
    if (!clause) throw Error(to_diagnostics(problems));
    return clause->term;
  };
  ActionResult result{.id = id, .succeeded = outcome.succeeded, .failure = outcome.message};
  if (!outcome.result.empty()) result.action = parsed(outcome.result, "the result");
  for (const std::string& fact : std::views::reverse(outcome.yields))
    result.yields = Term::cons(parsed(fact, "a yielded fact"), result.yields);
  return result;
}

}  // namespace

Actions::Actions(const Actions& other) : on_action(other.on_action), on_cancel(other.on_cancel) {
  const std::scoped_lock lock(other.mutex_);
  in_flight_ = other.in_flight_;
  cancelled_ = other.cancelled_;
}

void Actions::begin(const ActionRequest& request, World& world) {
  const PrintOptions readable{.readable = true};
  Action action{std::string(request.agent.name()),
                request.id,
                std::string(request.action.name()),
                {},
                to_text(request.action, readable)};
  for (const Term& argument : request.action.args())
    action.arguments.push_back(to_text(argument, readable));
  {
    const std::scoped_lock lock(mutex_);
    in_flight_[{action.agent, action.id}] = action;
  }
  on_action(world, action);
}

void Actions::cancel(const ActionCancelled& cancelled) {
  std::unique_lock lock(mutex_);
  const auto action = in_flight_.extract({std::string(cancelled.agent.name()), cancelled.id});
  if (action.empty()) return;
  cancelled_.insert(action.key());
  lock.unlock();
  if (on_cancel) on_cancel(action.mapped());
}

void Actions::finish(const Action& action, const ActionOutcome& outcome, Inbox& inbox) {
  // Only to refuse bad text now: terms stay on the thread that made them.
  to_result(action.id, outcome);
  const std::scoped_lock lock(mutex_);
  if (in_flight_.erase({action.agent, action.id}) == 0) {
    if (cancelled_.erase({action.agent, action.id}) > 0) return;
    throw_usage_error("the action " + action.text + " is not in progress");
  }
  inbox.post([agent = action.agent, id = action.id, outcome](Runtime& runtime) {
    runtime.system.give(Term::atom(agent),
                        [result = to_result(id, outcome)](Mind& mind) { mind.receive(result); });
  });
}

bool Actions::any_in_flight() const {
  const std::scoped_lock lock(mutex_);
  return !in_flight_.empty();
}

}  // namespace tenet
