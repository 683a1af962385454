// Turns an ordinary agent into one whose tests can be started from outside.
#pragma once

#include "mind/mind.hpp"

namespace tenet::testing {

struct Test {
  Term label;  // Without annotations.
  Term goal;
  Span span;
};

// The code of the diagnostic that says that a test's goal has been achieved.
inline constexpr std::string_view achieved_code = "test_achieved";

bool is_test_label(const Term& label);

// Gives the agent the test library, in place of Jason's way to run tests. Returns its tests.
std::vector<Test> install_harness(Mind& mind);

// False if the test cannot be started, because its plan is gone or is not for a `+!` goal.
bool start_test(Mind& mind, const Test& test);

enum class Progress : std::uint8_t {
  Gone,
  Underway,
  AllStepsDone,  // But it has not yet said so.
};
Progress progress_of_test(const Agent& agent);

}  // namespace tenet::testing
