// The event loop: gives the core the time and its inputs, and carries out its effects.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <set>

#include "runtime/thread_crew.hpp"
#include "tenet/world.hpp"
#include "world/agent_system.hpp"

namespace tenet {

class Runtime {
 public:
  explicit Runtime(const Options& options);
  Runtime(const Runtime& other);
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime() = default;

  bool step(World& world);
  Ending run(World& world, std::optional<std::chrono::microseconds> limit);
  void finish(const Action& action, const ActionOutcome& outcome);
  void interrupt() { inbox_.interrupted = true; }
  bool is_idle() const;
  // Reports the warnings, or throws if there is an error.
  void accept(const Problems& problems) const;

  AgentSystem system;
  std::uint64_t seed;
  std::function<void(const Output&)> on_output;
  std::function<void(const Diagnostic&)> on_diagnostic;
  std::function<void(World&, const Action&)> on_action;
  std::function<void(const Action&)> on_cancel;
  std::function<void(const Transition&)> on_trace;
  // Replaces the schedule that the options chose.
  std::variant<FixedChooser, SeededChooser> chooser;

 private:
  struct Finished {
    std::string agent;
    std::uint64_t id;
    ActionOutcome outcome;
  };

  // What other threads may touch.
  struct Inbox {
    mutable std::mutex mutex;
    std::condition_variable changed;
    std::map<std::pair<std::string, std::uint64_t>, Action> in_flight;
    std::set<std::pair<std::string, std::uint64_t>> cancelled;
    std::vector<Finished> finished;
    std::atomic<bool> has_news = false;
    std::atomic<bool> interrupted = false;
  };

  Runtime(const Options& options, std::uint64_t chosen_seed);

  void take_inputs();
  void run_rounds(std::int64_t steps, Time until);
  void wait_for_work(Time until);
  void carry_out_effects(World& world);
  void carry_out(const PrintedLine& line, World& world);
  void carry_out(const ActionRequest& request, World& world);
  void carry_out(const ActionCancelled& cancelled, World& world);
  void carry_out(const Traced& traced, World& world) const;
  void carry_out(const FileToWrite& file, World& world);
  void carry_out(const Problem& problem, World& world) const;

  ThreadCrew crew_;
  Inbox inbox_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::string line_;
};

}  // namespace tenet
