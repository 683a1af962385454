#include "serve/dispatcher.hpp"

#include <fmt/format.h>

#include "runtime/runtime.hpp"

namespace tenet::serve {
namespace {

constexpr std::size_t max_open_jobs = 10'000;
constexpr std::size_t max_open_bytes = std::size_t{64} << 20;
constexpr std::size_t max_jobs_aside = 16;
constexpr std::size_t max_notes = 4'000'000;
constexpr std::chrono::seconds longest_wait_for_agent{30};

std::string note_for_key(const Job& job) { return "key/" + job.key; }

}  // namespace

Refusal stopping() { return {503, "stopping", "the server is stopping"}; }

Refusal moving() { return {503, "moving", "a partition of the agents has no node just now"}; }

Refusal queue_full() { return {429, "queue_full", "too many requests are waiting"}; }

Refusal refusal_for_exception() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const json::Misfit& misfit) {
    return {422, "invalid_input", misfit.what()};
  } catch (const StepError& error) {
    return {422, "invalid_input", error.what()};
  } catch (const Error& error) {
    return {422, "invalid_input", error.diagnostics().front().message};
  } catch (const std::exception& error) {
    return {500, "internal_error", error.what()};
  }
}

Dispatcher::Dispatcher(Runtime& runtime, Network& network, Goals& goals,
                       const Membership* membership, std::chrono::microseconds key_lifetime,
                       std::function<void()> before_answers)
    : runtime_(runtime),
      network_(network),
      goals_(goals),
      membership_(membership),
      key_lifetime_(key_lifetime),
      before_answers_(std::move(before_answers)) {
  if (membership != nullptr)
    membership->node.on_dropped = [this](Partition partition) { end_waits_in(partition); };
}

void Dispatcher::submit(Job job) {
  if (open_jobs_ >= max_open_jobs || open_bytes_ + job.bytes > max_open_bytes)
    return job.answer(queue_full());
  std::unique_lock lock(mutex_);
  if (is_closed_) {
    lock.unlock();
    return job.answer(stopping());
  }
  ++open_jobs_;
  open_bytes_ += job.bytes;
  arrived_.push_back(std::make_shared<Ticket>(Ticket{std::move(job)}));
  lock.unlock();
  wake();
}

void Dispatcher::tick() {
  if (!has_waits_) return;
  has_ticked_ = true;
  wake();
}

void Dispatcher::notice_end_of(const std::string& goal) {
  if (!awaiting_goals_.contains(goal)) return;
  ended_goals_.push_back(goal);
  wake();
}

void Dispatcher::wake() {
  const std::scoped_lock lock(mutex_);
  if (!is_closed_ && !std::exchange(is_woken_, true))
    runtime_.post([this](Runtime& /*runtime*/) { drain(); });
}

void Dispatcher::drain() {
  std::unique_lock lock(mutex_);
  is_woken_ = false;
  const std::vector<Held> arrived = std::exchange(arrived_, {});
  lock.unlock();
  if (membership_ != nullptr && !arrived.empty()) membership_->node.catch_up();

  for (const std::string& goal : std::exchange(ended_goals_, {}))
    while (const auto waiting = awaiting_goals_.extract(goal))
      advance(waiting.mapped(), [&] { return Result{goals_.status(goal)}; });
  std::erase_if(awaiting_agents_, [this](const Held& ticket) { return try_to_give(ticket); });
  if (has_ticked_.exchange(false)) end_waits(Steady::now());
  for (const Held& ticket : arrived) {
    advance(ticket, [&] {
      std::optional<Result> earlier = recall(ticket->job);
      return earlier ? *std::move(earlier) : ticket->job.work();
    });
  }
  has_waits_ = !awaiting_goals_.empty() || !awaiting_agents_.empty();
  // The agent may be free for no longer than until the next batch of rounds.
  if (!awaiting_agents_.empty() && !runtime_.is_held()) wake();
  answer_after_commit();
}

void Dispatcher::answer_after_commit() {
  if (settled_.empty()) return;
  uncommitted_.push_back(std::exchange(settled_, {}));
  runtime_.when_committed([this] {
    if (uncommitted_.empty()) return;
    before_answers_();
    for (const Held& ticket : uncommitted_.front()) {
      if (!runtime_.was_fenced() && !ticket->was_fenced.value_or(false)) continue;
      if (std::exchange(ticket->aside, {})) --jobs_aside_;
      ticket->outcome = Refusal(503, "outcome_unknown", "another node has taken the agent over");
    }
    send(std::move(uncommitted_.front()));
    uncommitted_.pop_front();
  });
}

void Dispatcher::advance(const Held& ticket, const std::function<Result()>& stage) {
  Result result;
  try {
    if (!is_here(ticket->job)) throw moving();
    result = stage();
    if (!result.agent.empty() && !takes_input)
      throw Refusal(409, "run_ended", "the run is over, and takes no input");
    if (result.aside && jobs_aside_ >= max_jobs_aside) throw queue_full();
  } catch (...) {
    return settle(ticket, refusal_for_exception());
  }
  if (result.change) return give(ticket, std::move(result));
  if (result.patience.count() > 0) {
    ticket->deadline = Steady::now() + result.patience;
    awaiting_goals_.emplace(result.goal, ticket);
    // The answer, should its partition leave meanwhile.
    ticket->outcome = result.value.is_null() ? Job::Outcome(moving()) : std::move(result.value);
    if (membership_ != nullptr)
      runtime_.after_next_commit([this, ticket] { ticket->was_fenced = runtime_.was_fenced(); });
    if (goals_.has_ended(result.goal)) notice_end_of(result.goal);
    return;
  }
  if (result.aside) ++jobs_aside_;
  ticket->aside = std::move(result.aside);
  settle(ticket, std::move(result.value));
}

void Dispatcher::give(const Held& ticket, Result result) {
  ticket->agent = std::move(result.agent);
  ticket->change = std::move(result.change);
  if (try_to_give(ticket)) return;
  ticket->deadline = Steady::now() + longest_wait_for_agent;
  awaiting_agents_.push_back(ticket);
}

// False if the agent is in the middle of a query.
bool Dispatcher::try_to_give(const Held& ticket) {
  const Term agent = Term::atom(ticket->agent);
  if (is_here(ticket->job) && !runtime_.system.knock(agent)) return false;
  advance(ticket, [&] {
    if (!runtime_.system.has_agent(agent)) throw unknown_agent(ticket->agent);
    return change_once(ticket->job, std::exchange(ticket->change, {}));
  });
  return true;
}

std::optional<Result> Dispatcher::recall(const Job& job) const {
  const Notes::Note* note = job.key.empty() ? nullptr : notes_for(job).find(note_for_key(job));
  if (note == nullptr) return std::nullopt;
  const Value kept = json::parse(note->value);
  if (kept[0] != fmt::format("{:x}", job.fingerprint))
    throw Refusal(422, "key_reused", "this Idempotency-Key was used for another request");
  return Result{.value = kept[1],
                .goal = kept[2],
                .patience = std::chrono::milliseconds(kept[3].get<std::int64_t>())};
}

// The note is committed together with the change, so that neither is ever there alone.
Result Dispatcher::change_once(const Job& job, const std::function<Result()>& change) {
  if (job.key.empty()) return change();
  if (std::optional<Result> earlier = recall(job)) return *std::move(earlier);
  if (notes_for(job).all().size() >= max_notes)
    throw Refusal(429, "too_many_keys", "too many keys are kept; see --key-lifetime");
  Result result = change();
  notes_for(job).put(note_for_key(job),
                     json::write(Value::array({fmt::format("{:x}", job.fingerprint), result.value,
                                               result.goal, result.patience.count()})),
                     runtime_.system.clock.now + key_lifetime_.count());
  return result;
}

void Dispatcher::settle(const Held& ticket, Job::Outcome outcome) {
  ticket->outcome = std::move(outcome);
  settled_.push_back(ticket);
}

bool Dispatcher::is_here(const Job& job) const {
  return !job.partition || membership_->node.is_here(*job.partition);
}

Notes& Dispatcher::notes_for(const Job& job) const {
  return job.partition ? membership_->node.notes_of(*job.partition) : runtime_.notes;
}

void Dispatcher::end_waits_in(Partition partition) {
  const std::size_t ended = std::erase_if(awaiting_goals_, [&](const auto& waiting) {
    if (waiting.second->job.partition != partition) return false;
    settled_.push_back(waiting.second);
    return true;
  });
  if (ended > 0) wake();
}

void Dispatcher::end_waits(Steady::time_point now) {
  std::erase_if(awaiting_goals_, [&](const auto& waiting) {
    if (now < waiting.second->deadline) return false;
    advance(waiting.second, [&] { return Result{goals_.status(waiting.first)}; });
    return true;
  });
  std::erase_if(awaiting_agents_, [&](const Held& ticket) {
    if (now < ticket->deadline) return false;
    settle(ticket, Refusal(429, "agent_busy", "the agent is in the middle of a long query"));
    return true;
  });
}

void Dispatcher::send(std::vector<Held> tickets) {
  std::erase_if(tickets, [this](const Held& ticket) {
    if (!ticket->aside) return false;
    network_.run_aside([this, ticket] { finish_aside(ticket); });
    return true;
  });
  network_.post([this, tickets = std::move(tickets)] {
    for (const Held& ticket : tickets) answer(*ticket);
  });
}

void Dispatcher::finish_aside(const Held& ticket) {
  try {
    ticket->outcome = ticket->aside();
  } catch (...) {
    ticket->outcome = refusal_for_exception();
  }
  --jobs_aside_;
  network_.post([this, ticket] { answer(*ticket); });
}

void Dispatcher::answer(Ticket& ticket) {
  --open_jobs_;
  open_bytes_ -= ticket.job.bytes;
  std::exchange(ticket.job.answer, {})(std::move(ticket.outcome));
}

void Dispatcher::close() {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  const std::vector<Held> arrived = std::exchange(arrived_, {});
  lock.unlock();

  std::vector<Held> unsure = std::exchange(settled_, {});
  for (const std::vector<Held>& batch : std::exchange(uncommitted_, {}))
    unsure.insert(unsure.end(), batch.begin(), batch.end());
  // On a cluster, the next node goes on waiting for the goal.
  if (membership_ != nullptr)
    for (const auto& [goal, ticket] : std::exchange(awaiting_goals_, {}))
      (ticket->was_fenced.value_or(true) ? unsure : settled_).push_back(ticket);
  for (const Held& ticket : unsure) {
    ticket->aside = {};
    settle(ticket, Refusal(503, "outcome_unknown", "the server stopped before it could commit"));
  }
  for (const Held& ticket : arrived) settle(ticket, stopping());
  for (const Held& ticket : std::exchange(awaiting_agents_, {})) settle(ticket, stopping());
  end_waits(Steady::time_point::max());
  send(std::exchange(settled_, {}));
}

}  // namespace tenet::serve
