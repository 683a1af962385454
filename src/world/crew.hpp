#pragma once

#include <cstdint>
#include <functional>

namespace tenet {

// The threads that a round may run on. The core starts none itself, and gives the same result
// whichever way the crew decides.
class Crew {
 public:
  // Smaller rounds are over before a second thread could start on them.
  static constexpr std::int64_t min_steps = 1500;
  // Larger ones are always worth sharing.
  static constexpr std::int64_t sure_steps = 400'000;

  virtual unsigned size() const = 0;
  // Before a round of about this many steps: whether to share it out.
  virtual bool begin_round(std::int64_t expected_steps) = 0;
  virtual void end_round(std::int64_t steps) = 0;
  // Calls `work(job, hand)` for each job, and returns when all are done. Jobs start in order, and
  // those that run at the same time have different hands, from 0 to `size() - 1`.
  using Work = std::function<void(std::size_t job, unsigned hand)>;
  virtual void share_out(std::size_t jobs, const Work& work) = 0;

 protected:
  ~Crew() = default;
};

}  // namespace tenet
