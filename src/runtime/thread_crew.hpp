// The threads behind a world's rounds. They start when a round first needs them.
#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "runtime/governor.hpp"
#include "world/crew.hpp"

namespace tenet {

unsigned usable_cores();

class ThreadCrew final : public Crew {
 public:
  // Counting the calling thread. Zero means one for each core that the process may use.
  explicit ThreadCrew(unsigned threads);
  ThreadCrew(const ThreadCrew& other) : ThreadCrew(other.size_) {}
  ThreadCrew& operator=(const ThreadCrew&) = delete;
  ~ThreadCrew();

  unsigned size() const override { return size_; }
  bool begin_round(std::int64_t expected_steps) override;
  void end_round(std::int64_t steps) override;
  void share_out(std::size_t jobs, const Work& work) override;

 private:
  void hire(std::size_t hands);
  void help(unsigned hand);
  void take_jobs(unsigned hand);

  const unsigned size_;
  bool is_hiring_ = true;
  Governor governor_;
  std::chrono::steady_clock::time_point round_began_;
  std::vector<std::thread> helpers_;

  // On a cache line of their own, which idle helpers keep reading.
  struct alignas(64) Board {
    std::atomic<std::uint32_t> postings = 0;
    std::atomic<std::int64_t> untaken = 0;
    std::atomic<std::size_t> unfinished = 0;
    std::atomic<bool> is_closed = false;
    const Work* work = nullptr;
    std::size_t jobs = 0;
  };
  Board board_;
};

}  // namespace tenet
