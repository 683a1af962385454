#include "connect/gate.hpp"

#include <fmt/format.h>

namespace tenet::connect {
namespace {

constexpr double first_pause_ms = 200;
constexpr double longest_pause_ms = 30'000;
// A retry waits this long for a service that asked for it. Past that, the plan should know.
constexpr std::chrono::minutes longest_hold{10};

Duration milliseconds(double count) {
  return std::chrono::duration_cast<Duration>(
      std::chrono::duration<double, std::milli>(std::min(count, 1e12)));
}

}  // namespace

struct Gate::Job {
  Terms terms;
  Work work;
  Done done;  // Empty once it is over.
  Abort abort{};
  Loop::Alarm alarm{};
};

Connector::Cancel Gate::submit(Terms terms, Work work, Done done) {
  const auto job = std::make_shared<Job>(Job{terms, std::move(work), std::move(done)});
  loop_.post([this, job] { job->terms.retries > 0 ? pause_before(job) : enqueue(job); });
  return [this, weak = std::weak_ptr(job)] {
    loop_.post([this, weak] {
      if (const JobPointer alive = weak.lock()) give_up(alive, {"cancelled", "it was cancelled"});
    });
  };
}

void Gate::pause_before(const JobPointer& job) {
  if (held_until_ > now() + longest_hold) return finish(job, Answer::of(held_back()));
  const double most =
      std::min(first_pause_ms * std::exp2(job->terms.retries - 1), longest_pause_ms);
  const Duration pause = milliseconds(std::uniform_real_distribution(most / 2, most)(jitter_));
  job->alarm = loop_.set_alarm(std::max(now() + pause, held_until_), [this, job] { enqueue(job); });
}

void Gate::enqueue(const JobPointer& job) {
  const Instant deadline = now() + milliseconds(job->terms.timeout_ms) - job->terms.spent;
  if (held_until_ >= std::max(deadline, now())) return finish(job, Answer::of(held_back()));
  job->alarm = loop_.set_alarm(deadline, [this, job] {
    give_up(job, {"timeout", fmt::format(fmt::runtime(job->abort ? "{} gave no answer within {} ms"
                                                                 : "its turn at {} did not come "
                                                                   "within {} ms"),
                                         service_.name, job->terms.timeout_ms)});
  });
  if (deadline <= now()) return;
  queue_.push_back(job);
  admit();
}

void Gate::admit() {
  loop_.cancel(alarm_);
  for (; !queue_.empty(); queue_.pop_front()) {
    const JobPointer& job = queue_.front();
    if (!job->done) continue;
    if (static_cast<double>(running_ + 1) > service_.concurrency) return;
    const Instant time = now();
    if (const Instant turn = std::max(next_turn_, held_until_); turn > time) {
      alarm_ = loop_.set_alarm(turn, [this] { admit(); });
      return;
    }
    // Alarms ring up to a millisecond late, which must not lower a high rate.
    next_turn_ = std::max(next_turn_, time - milliseconds(1)) + milliseconds(1000 / service_.rate);
    ++running_;
    // The job's alarm keeps it alive.
    job->abort = std::exchange(job->work, {})([this, weak = std::weak_ptr(job)](Answer answer) {
      if (const JobPointer alive = weak.lock()) finish(alive, std::move(answer));
    });
  }
}

void Gate::give_up(const JobPointer& job, Fault fault) {
  if (!job->done) return;
  fault.may_have_happened = job->abort && job->abort();
  finish(job, Answer::of(std::move(fault)));
}

void Gate::finish(const JobPointer& job, Answer answer) {
  if (!job->done) return;
  loop_.cancel(job->alarm);
  if (answer.fault && answer.fault->retry_after)
    held_until_ = std::max(held_until_, now() + *answer.fault->retry_after);
  if (std::exchange(job->abort, {})) --running_;
  job->work = {};
  std::exchange(job->done, {})(std::move(answer));
  admit();
}

Fault Gate::held_back() const {
  return {"rate_limited",
          fmt::format("{} asked not to be called for another {} s", service_.name,
                      std::chrono::ceil<std::chrono::seconds>(held_until_ - now()).count())};
}

}  // namespace tenet::connect
