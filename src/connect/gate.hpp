// Decides when the calls to one service may go, and how long they may take: concurrency, rate,
// back-off, `Retry-After` and timeouts.
#pragma once

#include <deque>
#include <random>

#include "connect/connector.hpp"
#include "connect/loop.hpp"

namespace tenet::connect {

// Stops work that has not answered. True if its request may have arrived.
using Abort = std::function<bool()>;
// Runs on the loop's thread. It answers once, and never before it has returned.
using Work = std::function<Abort(Done)>;

struct Terms {
  static Terms of(const Call& call) { return {call.declaration().timeout, call.errand->retries}; }

  double timeout_ms;
  std::uint32_t retries = 0;  // The pause before a retry is no part of its timeout.
  Duration spent{};           // Of the timeout, before it came here.
};

class Gate {
 public:
  Gate(Loop& loop, const Service& service) : loop_(loop), service_(service) {}

  // From any thread. `done` is called on the loop's, even after a cancellation.
  Connector::Cancel submit(Terms terms, Work work, Done done);

 private:
  struct Job;
  using JobPointer = std::shared_ptr<Job>;

  void pause_before(const JobPointer& job);
  void enqueue(const JobPointer& job);
  void admit();
  void give_up(const JobPointer& job, Fault fault);
  void finish(const JobPointer& job, Answer answer);
  Fault held_back() const;

  Loop& loop_;
  const Service& service_;
  std::deque<JobPointer> queue_;
  std::size_t running_ = 0;
  Instant next_turn_{};
  Instant held_until_{};  // By `Retry-After`.
  Loop::Alarm alarm_{};
  std::minstd_rand jitter_{std::random_device("getentropy")()};
};

}  // namespace tenet::connect
