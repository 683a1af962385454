// One run of one test.
#pragma once

#include "testing/harness.hpp"
#include "testing/result.hpp"

namespace tenet::testing {

struct Trial {
  std::string agent;
  Test test;
  std::chrono::microseconds timeout;
  bool is_last = false;  // So nobody else will notice what the other agents have yet to do.
};

// Adds the failures and output to `result`. If the test leaves `world` unfit for another, because
// it hangs, stops the run or loses its agent, the world is put back as it was.
void run_trial(World& world, const Trial& trial, Result& result);

}  // namespace tenet::testing
