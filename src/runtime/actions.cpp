#include "runtime/actions.hpp"

#include <ranges>

#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "runtime/values.hpp"

namespace tenet {
namespace {

// They are remembered only to tell a late `finish` from a mistaken one.
constexpr std::size_t max_cancelled = 1 << 16;

ActionResult to_result(std::uint64_t id, const ActionOutcome& outcome) {
  ActionResult result{.id = id, .succeeded = outcome.succeeded};
  if (!outcome.succeeded) result.failure = outcome.message;
  if (outcome.result) result.action = to_term(*outcome.result);
  for (const Literal& fact : std::views::reverse(outcome.yields))
    result.yields = Term::cons(to_term(fact), result.yields);
  return result;
}

void conclude(Runtime& runtime, const Term& agent, ActionResult&& result,
              std::chrono::microseconds delay) {
  if (delay.count() <= 0) return runtime.receive(agent, std::move(result));
  runtime.actions.delayed_outcomes.add(runtime.system.clock.now, delay,
                                       [agent, result = std::move(result)](Runtime& later) {
                                         later.receive(agent, ActionResult(result));
                                       });
}

}  // namespace

Actions::Actions(Runtime& runtime, const Actions& other)
    : delayed_outcomes(other.delayed_outcomes),
      runtime_(runtime),
      defined_(other.defined_),
      usual_(other.usual_) {
  const std::scoped_lock lock(other.mutex_);
  awaited_ = other.awaited_;
  in_flight_ = other.in_flight_;
  cancelled_ = other.cancelled_;
  has_forgotten_cancelled_ = other.has_forgotten_cancelled_;
  if (const Action* action = other.beginning_.action) {
    in_flight_[{action->agent, action->id}] = {*action, usual_, other.beginning_.is_held};
    awaited_ += other.beginning_.is_held ? 0 : 1;
  }
}

void Actions::define(const std::string& name, Handler handler) {
  defined_[name] = std::make_shared<Handler>(std::move(handler));
  runtime_.system.has_environment = true;
}

void Actions::set_usual(Handler handler) {
  runtime_.system.has_environment = handler.begin || !defined_.empty();
  usual_ = std::make_shared<Handler>(std::move(handler));
}

void Actions::begin(const ActionRequest& request, World& world) {
  const auto found = defined_.find(request.action.name());
  Flight flight{.handler = found != defined_.end() ? found->second : usual_};
  Action& action = flight.action;
  action.agent = request.agent.name();
  action.id = request.id;
  try {
    read_literal(request.action, action);
    if (flight.handler->run) {
      const ActionOutcome outcome = flight.handler->run(action);
      return conclude(runtime_, request.agent, to_result(action.id, outcome), outcome.takes);
    }
    if (!flight.handler->begin) throw_usage_error("the host has no action named " + action.name);
  } catch (...) {
    return runtime_.receive(request.agent,
                            {.id = request.id, .failure = current_exception_message()});
  }
  hand_over(flight, request.agent, world);
}

void Actions::hand_over(Flight& flight, const Term& agent, World& world) {
  const Action& action = flight.action;
  std::unique_lock lock(mutex_);
  beginning_ = {&action};
  lock.unlock();
  std::optional<std::string> failure;
  try {
    flight.handler->begin(world, action);
  } catch (...) {
    failure = current_exception_message();
  }
  lock.lock();
  const Beginning begun = std::exchange(beginning_, {});
  if (begun.action != nullptr && !failure) {
    flight.is_held = begun.is_held;
    awaited_ += begun.is_held ? 0 : 1;
    Key key{action.agent, action.id};
    in_flight_.insert_or_assign(std::move(key), std::move(flight));
    return;
  }
  if (begun.action != nullptr) cancelled_.emplace(action.agent, action.id);
  lock.unlock();
  if (begun.action != nullptr) {
    runtime_.receive(agent, {.id = action.id, .failure = std::move(*failure)});
  } else if (failure) {
    runtime_.report("callback", "the handler of " + action.text() + " failed: " + *failure);
  }
}

void Actions::cancel(const ActionCancelled& cancelled) {
  cancel(Key(cancelled.agent.name(), cancelled.id));
}

void Actions::cancel(const Key& key) {
  std::unique_lock lock(mutex_);
  const auto entry = in_flight_.extract(key);
  if (entry.empty()) return;
  const Flight& flight = entry.mapped();
  awaited_ -= flight.is_held ? 0 : 1;
  if (cancelled_.size() >= max_cancelled) {
    cancelled_.clear();
    has_forgotten_cancelled_ = true;
  }
  cancelled_.insert(key);
  lock.unlock();
  // `on_cancel` may have been set after the action began.
  const auto handler = defined_.contains(flight.action.name) ? flight.handler : usual_;
  if (handler->cancel)
    runtime_.guarded("cancelling " + flight.action.text(), [&] { handler->cancel(flight.action); });
}

void Actions::hold(const Action& action) {
  const std::scoped_lock lock(mutex_);
  if (beginning_.is(action)) {
    beginning_.is_held = true;
  } else if (const auto found = in_flight_.find({action.agent, action.id});
             found != in_flight_.end() && !std::exchange(found->second.is_held, true)) {
    --awaited_;
  }
}

// With the mutex. False if the action has been cancelled.
bool Actions::claim(const Action& action) {
  if (beginning_.is(action)) {
    beginning_ = {};
    return true;
  }
  const Key key{action.agent, action.id};
  if (const auto entry = in_flight_.extract(key)) {
    awaited_ -= entry.mapped().is_held ? 0 : 1;
    return true;
  }
  if (cancelled_.erase(key) > 0 || has_forgotten_cancelled_) return false;
  throw_usage_error("the action " + action.text() + " is not in progress");
}

void Actions::finish(const Action& action, const ActionOutcome& outcome) {
  // From another thread, this is only to refuse a bad value: terms stay where they were made.
  ActionResult result = to_result(action.id, outcome);
  std::unique_lock lock(mutex_);
  if (runtime_.is_between_rounds()) {
    if (!claim(action)) return;
    lock.unlock();
    return conclude(runtime_, Term::atom(action.agent), std::move(result), outcome.takes);
  }
  if (!claim(action)) return;
  runtime_.post([agent = action.agent, id = action.id, outcome](Runtime& runtime) {
    conclude(runtime, Term::atom(agent), to_result(id, outcome), outcome.takes);
  });
}

void Actions::restore(const Actions& snapshot) {
  delayed_outcomes = snapshot.delayed_outcomes;
  const auto has = [](const std::map<Key, Flight>& flights, const auto& wanted) {
    const auto found = flights.find(wanted.first);
    return found != flights.end() && found->second.action == wanted.second.action;
  };
  std::unique_lock lock(mutex_);
  const std::map<Key, Flight> before = in_flight_;
  lock.unlock();
  for (const auto& flight : before)
    if (!has(snapshot.in_flight_, flight)) cancel(flight.first);
  for (const auto& flight : snapshot.in_flight_)
    if (!has(before, flight))
      runtime_.system.outbox.effects.emplace_back(ActionRequest{
          Term::atom(flight.first.first), flight.first.second, to_term(flight.second.action)});
}

}  // namespace tenet
