// The event loop: gives the core the time and its inputs, and carries out its effects.
#pragma once

#include "runtime/actions.hpp"
#include "runtime/notes.hpp"
#include "runtime/services.hpp"
#include "runtime/thread_crew.hpp"
#include "tenet/world.hpp"
#include "world/agent_system.hpp"

namespace tenet {

class Custody;
namespace durable {
class Archive;
}

// From the system's entropy, and so fit for a secret.
std::string random_hex(std::size_t digits);

class Runtime {
 public:
  explicit Runtime(const Options& options);
  Runtime(const Runtime& other);
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  bool step(World& world);
  Ending run(World& world, std::optional<std::chrono::microseconds> limit);
  void close(World& world, std::chrono::microseconds grace);
  // These three may be called from any thread.
  void post(Inbox::Task task) { inbox_.post(std::move(task)); }
  void finish(const Action& action, const ActionOutcome& outcome) {
    actions.finish(action, outcome, inbox_);
  }
  void interrupt() { is_interrupted_ = true; }
  // Calls it once all that has happened so far is in the store, if there is one.
  void when_committed(std::function<void()> callback) {
    after_next_commit(std::move(callback));
    is_commit_awaited_ = true;
  }
  // The same, but a busy world does not commit any sooner for it.
  void after_next_commit(std::function<void()> callback) {
    callbacks_.push_back(std::move(callback));
  }
  // What is committed, for reading. Null without a store.
  durable::Archive* archive() const;
  // Random, and the same after a restart from a store. With an agent's name and an action's id, it
  // makes a key that no other action of any run has.
  const std::string& run_id();
  bool is_idle() const;
  // Reports the warnings, or throws if there is an error.
  void accept(const Problems& problems) const;
  using TraceHandler = std::function<void(const Transition&)>;
  // The host's handler, which gets every entry.
  void on_trace(TraceHandler handler);
  // Adds a listener, before loading. It hears of an entry before that is committed, so what it
  // notes is committed with it. A copy of the world does not have it.
  void listen(TraceLevel level, TraceHandler handler);

  AgentSystem system;
  Actions actions;
  Notes notes;
  bool awaits_input = false;  // `run` goes on when the world is idle.
  std::function<void(const Output&)> on_output;
  std::function<void(const Diagnostic&)> on_diagnostic;
  std::function<void(const ApprovalAsked&)> on_approval;  // A copy of the world does not have it.
  // Replaces the schedule that the options chose.
  std::variant<FixedChooser, SeededChooser> chooser;

 private:
  Runtime(const Options& options, std::uint64_t chosen_seed);

  bool awaits_outside() const {
    return actions.any_in_flight() || services.any_in_flight() || !inbox_.empty();
  }
  void set_trace_level();
  void take_inputs(World& world);
  void take_tasks();
  void run_rounds(std::int64_t steps, Time until);
  void wait_for_work(Time until);
  void settle(World& world, bool is_final);
  void tell_listeners();
  bool must_commit() const;
  void carry_out_effects(World& world);
  void carry_out(const PrintedLine& line, World& world);
  void carry_out(const ActionRequest& request, World& world);
  void carry_out(const ApprovalAsked& asked, World& world) const;
  void carry_out(const ActionCancelled& cancelled, World& world);
  void carry_out(const Traced& traced, World& world) const;
  void carry_out(const FileToWrite& file, World& world);
  void carry_out(const Problem& problem, World& world) const;

  TraceHandler on_trace_;
  std::vector<std::pair<TraceLevel, TraceHandler>> listeners_;
  ThreadCrew crew_;
  Inbox inbox_;
  std::atomic<bool> is_interrupted_ = false;
  std::vector<std::function<void()>> callbacks_;
  bool is_commit_awaited_ = false;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  Time started_at_ = 0;  // The same moment on the world's clock.
  std::string line_;
  std::size_t effects_told_ = 0;      // How many of the effects the listeners have heard of.
  std::unique_ptr<Custody> custody_;  // Null without a store.
  bool is_closed_ = false;

 public:
  Services services;  // Last, since it uses the rest.
};

}  // namespace tenet
