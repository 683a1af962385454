#include "runtime/thread_crew.hpp"

#include <pthread.h>
#include <sched.h>

#include <system_error>

#include "term/memory.hpp"

namespace tenet {
namespace {

namespace chrono = std::chrono;

// Rounds follow each other within microseconds, and waking a sleeper takes tens of them.
constexpr chrono::microseconds longest_spin{100};
constexpr std::uint32_t postings_between_handbacks = 256;

// Linux may queue a new thread behind its creator for some milliseconds, with other cores idle.
void move_off_this_core(std::thread& thread) {
  cpu_set_t allowed;
  const int core = sched_getcpu();
  if (core < 0 || sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(core, &others);
  if (pthread_setaffinity_np(thread.native_handle(), sizeof(others), &others) == 0)
    pthread_setaffinity_np(thread.native_handle(), sizeof(allowed), &allowed);
}

template <class T>
void await_change(const std::atomic<T>& value, T old) {
  const auto give_up = chrono::steady_clock::now() + longest_spin;
  while (value.load(std::memory_order_acquire) == old)
    if (chrono::steady_clock::now() > give_up) value.wait(old, std::memory_order_acquire);
}

}  // namespace

unsigned usable_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof(allowed), &allowed) == 0
             ? CPU_COUNT(&allowed)
             : std::max(1U, std::thread::hardware_concurrency());
}

ThreadCrew::ThreadCrew(unsigned threads) : size_(threads != 0 ? threads : usable_cores()) {}

ThreadCrew::~ThreadCrew() {
  board_.is_closed = true;
  ++board_.postings;
  board_.postings.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

bool ThreadCrew::begin_round(std::int64_t expected_steps) {
  round_began_ = chrono::steady_clock::now();
  return governor_.wants_threads(expected_steps);
}

void ThreadCrew::end_round(std::int64_t steps) {
  governor_.note(steps, chrono::steady_clock::now() - round_began_);
}

void ThreadCrew::hire(std::size_t hands) {
  try {
    for (auto hand = static_cast<unsigned>(helpers_.size()) + 1; hand < hands && is_hiring_; ++hand)
      move_off_this_core(helpers_.emplace_back([this, hand] { help(hand); }));
  } catch (const std::system_error&) {
    is_hiring_ = false;  // The process is at a limit. Fewer threads give the same result.
  }
}

// The caller works too, so a helper that is slow to wake delays nothing.
void ThreadCrew::share_out(std::size_t jobs, const Work& work) {
  hire(std::min<std::size_t>(size_, jobs));
  board_.work = &work;
  board_.jobs = jobs;
  board_.unfinished.store(jobs, std::memory_order_relaxed);
  board_.untaken.store(static_cast<std::int64_t>(jobs), std::memory_order_release);
  if (++board_.postings % postings_between_handbacks == 0) memory::give_up_free_blocks();
  board_.postings.notify_all();
  take_jobs(0);
  while (const std::size_t left = board_.unfinished.load(std::memory_order_acquire))
    await_change(board_.unfinished, left);
}

void ThreadCrew::take_jobs(unsigned hand) {
  while (true) {
    const std::int64_t untaken = board_.untaken.fetch_sub(1, std::memory_order_acquire);
    if (untaken <= 0) return;
    (*board_.work)(board_.jobs - untaken, hand);
    if (board_.unfinished.fetch_sub(1, std::memory_order_release) == 1)
      board_.unfinished.notify_one();
  }
}

void ThreadCrew::help(unsigned hand) {
  for (std::uint32_t turns = 1;; ++turns) {
    const std::uint32_t seen = board_.postings.load();
    if (board_.is_closed) break;
    take_jobs(hand);
    if (turns % postings_between_handbacks == 0) memory::give_up_free_blocks();
    await_change(board_.postings, seen);
  }
  memory::give_up_free_blocks();
}

}  // namespace tenet
