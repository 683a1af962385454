// Takes work from the network's thread to the world's, and answers back once they are committed.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <variant>

#include "serve/goals.hpp"
#include "serve/network.hpp"

namespace tenet::serve {

Refusal stopping();
Refusal moving();
Refusal queue_full();
// For the exception being handled.
Refusal refusal_for_exception();

struct Job {
  using Outcome = std::variant<Value, Refusal>;

  std::function<Result()> work;         // On the world's thread.
  std::function<void(Outcome)> answer;  // On the network's thread.
  std::size_t bytes = 0;
  // With a key, what it changes is changed once, and a repeat is given the first answer.
  std::string key{};
  std::uint64_t fingerprint = 0;
  std::optional<Partition> partition{};  // It is refused unless that is here.
};

class Dispatcher {
 public:
  // `before_answers` is called between a commit and the answers that waited for it.
  Dispatcher(Runtime& runtime, Network& network, Goals& goals, const Membership* membership,
             std::chrono::microseconds key_lifetime, std::function<void()> before_answers);

  // These two on the network's thread.
  void submit(Job job);
  void tick();
  // These two on the world's thread.
  void notice_end_of(const std::string& goal);
  // Once the world has stopped: answers all that is left, and refuses what comes after.
  void close();

  std::size_t open_jobs() const { return open_jobs_; }

  bool takes_input = true;  // Of the world's thread.

 private:
  using Steady = std::chrono::steady_clock;

  struct Ticket {
    Job job;
    Job::Outcome outcome{};
    std::function<Value()> aside{};
    std::string agent{};
    std::function<Result()> change{};  // Set while it waits for that agent.
    Steady::time_point deadline{};
    // On a cluster, once the commit of what it changed before it waited has been tried.
    std::optional<bool> was_fenced{};
  };
  using Held = std::shared_ptr<Ticket>;

  void wake();
  void drain();
  // Runs one stage of a job, and sees to the next.
  void advance(const Held& ticket, const std::function<Result()>& stage);
  void give(const Held& ticket, Result result);
  bool try_to_give(const Held& ticket);
  std::optional<Result> recall(const Job& job) const;
  Result change_once(const Job& job, const std::function<Result()>& change);
  void settle(const Held& ticket, Job::Outcome outcome);
  bool is_here(const Job& job) const;
  Notes& notes_for(const Job& job) const;
  void end_waits_in(Partition partition);
  void answer_after_commit();
  void end_waits(Steady::time_point now);
  void send(std::vector<Held> tickets);
  void finish_aside(const Held& ticket);
  void answer(Ticket& ticket);

  Runtime& runtime_;
  Network& network_;
  Goals& goals_;
  const Membership* membership_;
  std::chrono::microseconds key_lifetime_;
  std::function<void()> before_answers_;

  std::mutex mutex_;
  std::vector<Held> arrived_;
  bool is_woken_ = false;
  bool is_closed_ = false;
  std::atomic<std::size_t> open_jobs_ = 0;
  std::atomic<std::size_t> jobs_aside_ = 0;
  std::atomic<bool> has_waits_ = false;
  std::atomic<bool> has_ticked_ = false;
  std::size_t open_bytes_ = 0;  // Of the network's thread.

  // Of the world's thread.
  std::vector<Held> awaiting_agents_;
  std::multimap<std::string, Held> awaiting_goals_;
  std::vector<std::string> ended_goals_;
  std::vector<Held> settled_;
  std::deque<std::vector<Held>> uncommitted_;
};

}  // namespace tenet::serve
