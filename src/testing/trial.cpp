#include "testing/trial.hpp"

#include <fmt/format.h>

#include <ctime>

#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"

namespace tenet::testing {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

// A busy loop would take minutes to get through an hour of virtual time.
constexpr double processor_seconds_per_hour = 5;
constexpr unsigned rounds_between_processor_checks = 64;
// What a test has started may be meant to go on for ever.
constexpr std::chrono::microseconds longest_aftermath = 1min;
constexpr std::chrono::microseconds busiest_aftermath = 1s;
constexpr std::size_t max_failures = 20;
constexpr std::size_t max_output_bytes = 32 << 10;

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// Keeps the end, which is nearest to a failure.
void abridge(std::string& output) {
  if (output.size() <= max_output_bytes) return;
  const std::size_t excess = output.size() - max_output_bytes;
  const std::size_t line_end = output.find('\n', excess);
  output.replace(0, line_end < output.size() - 1 ? line_end + 1 : excess, "...\n");
}

class Referee {
 public:
  Referee(World& world, const Trial& trial, Result& result)
      : world_(world),
        runtime_(runtime_of(world)),
        system_(runtime_.system),
        trial_(trial),
        result_(result),
        name_(Term::atom(trial.agent)),
        earlier_intentions_(tester()->intentions_made),
        processor_limit_(processor_seconds_per_hour * std::max(1.0, trial.timeout / Seconds(1h))) {
    world.on_output([this](const Output& output) { keep(output.formatted); });
    world.on_diagnostic([this](const Diagnostic& diagnostic) { hear(diagnostic); });
  }

  // False if the world is unfit for another test.
  bool run() {
    bool started = false;
    // The agent takes no input in the middle of a query, but it is runnable then, and so can be
    // changed.
    const auto start = [&](Mind& mind) { started = start_test(mind, trial_.test); };
    tester()->preempted == no_handle ? system_.give(name_, start) : system_.inspect(name_, start);
    if (!started) {
      fail("the test cannot be started", "it must be a plan for a +! goal, and not be removed");
      return true;
    }
    if (!pursue_goal()) return false;
    let_aftermath_end();
    if (system_.stopped && system_.exit_status != 0)
      fail(fmt::format(".stopMAS ended the run with status {}", system_.exit_status));
    return !system_.stopped && tester() != nullptr;
  }

 private:
  const Agent* tester() const { return system_.find(name_); }

  // False if the test was cut short.
  bool pursue_goal() {
    const Time deadline = system_.clock.now + trial_.timeout.count();
    while (!achieved_) {
      if (tester() == nullptr) return fail("the agent was killed before the test ended");
      const Progress progress = progress_of_test(*tester());
      if (progress == Progress::Gone) {
        if (result_.passed())
          fail("the test was dropped, or failed by .fail_goal, before it ended");
        return true;
      }
      if (system_.stopped)
        return progress == Progress::AllStepsDone ||
               fail(".stopMAS ended the run before the test did");
      if (runtime_.is_idle()) return fail_as_blocked();
      if (next_activity() > deadline)
        return fail(fmt::format("the test has not ended after {:g} s of virtual time",
                                Seconds(trial_.timeout).count()),
                    "if it needs longer, raise --timeout");
      if (is_out_of_processor_time())
        return fail(
            fmt::format("the test has not ended after {:g} s of processor time", processor_limit_),
            "look for an endless loop; if there is none, raise --timeout");
      world_.step();
    }
    return true;
  }

  // Assertions may still come from the goals that the test has spawned.
  void let_aftermath_end() {
    const Time deadline = system_.clock.now + longest_aftermath.count();
    for (Time work = 0; work < busiest_aftermath.count();) {
      const bool is_busy = system_.has_runnable();
      if (system_.stopped || next_activity() > deadline || is_out_of_processor_time()) return;
      if (!is_busy && !trial_.is_last && !has_spawned_goals()) return;
      const Time before = next_activity();
      world_.step();
      work += system_.clock.now - before;
    }
  }

  Time next_activity() const {
    return system_.has_runnable() ? system_.clock.now : system_.next_timer();
  }

  bool has_spawned_goals() const {
    return tester() != nullptr &&
           std::ranges::any_of(tester()->intentions, [this](const Box<Intention>& intention) {
             return intention && intention->id > earlier_intentions_;
           });
  }

  bool is_out_of_processor_time() {
    return ++rounds_ % rounds_between_processor_checks == 0 &&
           processor_seconds() - processor_start_ > processor_limit_;
  }

  void record(Diagnostic failure) {
    if (result_.failures.size() < max_failures) result_.failures.push_back(std::move(failure));
  }

  // Always false, for the caller to return.
  bool fail(std::string message, std::string help = {}) {
    record(to_diagnostic({.code = "test-failed",
                          .span = trial_.test.span,
                          .message = std::move(message),
                          .help = std::move(help)}));
    return false;
  }

  bool fail_as_blocked() {
    fail("the test is blocked for ever");
    std::ranges::copy(world_.blocked(), std::back_inserter(result_.failures));
    return false;
  }

  // Another agent's goal may fail by design, as when a test sends it something wrong.
  void hear(const Diagnostic& diagnostic) {
    const bool is_others_goal = diagnostic.code == "goal-failed" &&
                                !diagnostic.message.starts_with("[" + trial_.agent + "] ");
    if (diagnostic.code == achieved_code) {
      achieved_ = true;
    } else if (diagnostic.severity == Diagnostic::Severity::Warning || is_others_goal) {
      keep(diagnostic.text);
    } else if (diagnostic.file.empty()) {
      fail(diagnostic.message, diagnostic.help);
    } else {
      record(diagnostic);
    }
  }

  void keep(std::string_view text) {
    result_.output += text;
    if (result_.output.size() > 2 * max_output_bytes) abridge(result_.output);
  }

  World& world_;
  Runtime& runtime_;
  AgentSystem& system_;
  const Trial& trial_;
  Result& result_;
  Term name_;
  std::uint64_t earlier_intentions_;
  double processor_limit_;
  double processor_start_ = processor_seconds();
  unsigned rounds_ = 0;
  bool achieved_ = false;
};

}  // namespace

void run_trial(World& world, const Trial& trial, Result& result) {
  const auto start = std::chrono::steady_clock::now();
  World before = world;
  if (!Referee(world, trial, result).run()) world = std::move(before);
  result.seconds = Seconds(std::chrono::steady_clock::now() - start).count();
}

}  // namespace tenet::testing
