// The event loop: gives the core the time and its inputs, and carries out its effects.
#pragma once

#include "runtime/actions.hpp"
#include "runtime/brake.hpp"
#include "runtime/extensions.hpp"
#include "runtime/habitat.hpp"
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

Transition to_transition(const Traced& traced);

class Runtime {
 public:
  explicit Runtime(const Options& options);
  // The copy has no environment.
  Runtime(const Runtime& other);
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  bool step(World& world);
  Ending run(World& world, std::optional<std::chrono::microseconds> limit);
  Progress poll(World& world, std::optional<std::chrono::microseconds> until);
  void on_wake(std::function<void()> handler) { inbox_.on_wake(std::move(handler)); }
  void close(World& world, std::chrono::microseconds grace);
  void restore(World& world, const Runtime& snapshot);
  // These two may be called from any thread.
  void post(Inbox::Task task) { inbox_.post(std::move(task)); }
  void interrupt() { is_interrupted_ = true; }
  const std::atomic<bool>& is_interrupted() const { return is_interrupted_; }
  // For a replay: of the effects, only output, diagnostics and the trace leave.
  void show_effects(World& world, const std::function<void(const ActionRequest&)>& see);
  // Calls it once all that has happened so far is in the store, if there is one.
  void when_committed(std::function<void()> callback) {
    after_next_commit(std::move(callback));
    is_commit_awaited_ = true;
  }
  // The same, but a busy world does not commit any sooner for it.
  void after_next_commit(std::function<void()> callback) {
    callbacks_.push_back(std::move(callback));
  }
  // Within such a callback: another node has taken over, and nothing that it waited for is stored.
  bool was_fenced() const { return was_fenced_; }
  // Before loading, for a world that was given no store.
  void entrust(std::shared_ptr<Custody> custody) { custody_ = std::move(custody); }
  // The notes that are committed with an agent, and go where it goes.
  Notes& notes_of(std::string_view agent);
  // Those that all the nodes of a cluster have in common. An absent one is empty.
  std::string common_note(const std::string& name) const;
  void revise_common_note(const std::string& name,
                          const std::function<std::string(const std::string&)>& revise);
  // What is committed, for reading. Null without a store.
  durable::Archive* archive() const;
  // Random, and the same after a restart from a store. With an agent's name and an action's id, it
  // makes a key that no other action of any run has.
  const std::string& run_id();
  bool is_idle() const;
  bool is_held() const { return brake && brake->holds_world; }
  std::vector<std::string> agent_names() const;
  std::chrono::microseconds elapsed() const;

  // The one that this thread is running, unless it is in the middle of a round.
  static Runtime* between_rounds();
  bool is_between_rounds() const { return between_rounds() == this; }
  bool is_in_round() const { return is_in_round_; }
  // While it runs.
  World& world() const { return *world_; }

  // These two throw `Error`.
  void add_agents(const AgentEntry& entry, const std::string& source);
  void give(const std::string& agent, AgentSystem::Input input);
  void receive(const Term& agent, ActionResult&& result);

  // From now on the core may call the host in the middle of a step.
  Extensions& extend();
  void settle_in(const EnvironmentMaker& make);
  // Reports an exception from the host's code, rather than let it out.
  void guarded(std::string_view what, const std::function<void()>& code);
  void report(std::string code, std::string message);
  // Reports the warnings, or throws if there is an error.
  void accept(const Problems& problems) const;
  using TraceHandler = std::function<void(const Transition&)>;
  // The host's handler, which gets every entry.
  void on_trace(TraceHandler handler);
  // Adds a listener, before loading. It hears of an entry before that is committed, so what it
  // notes is committed with it. A copy of the world does not have it.
  void listen(TraceLevel level, TraceHandler handler);

  AgentSystem system;
  // A copy of the world has neither.
  std::shared_ptr<Witness> witness;
  std::shared_ptr<Brake> brake;
  Actions actions{*this};
  Extensions extensions;
  std::shared_ptr<Habitat> habitat;  // Null without an environment.
  Notes notes;
  std::atomic<bool> awaits_input = false;  // `run` goes on when the world is idle.
  std::function<void(const Output&)> on_output;
  std::function<void(const Diagnostic&)> on_diagnostic;
  std::function<void(const ApprovalAsked&)> on_approval;  // A copy of the world does not have it.
  // Replaces the schedule that the options chose.
  std::variant<FixedChooser, SeededChooser> chooser;

 private:
  Runtime(const Options& options, std::uint64_t chosen_seed);

  class Running;

  bool awaits_outside() const {
    return actions.any_in_flight() || services.any_in_flight() || !inbox_.empty() ||
           (habitat && habitat->awaits_answers());
  }
  bool can_run() const { return system.has_runnable() && !(habitat && habitat->holds_up_agents()); }
  // When the host has something to do, and when anybody has.
  Time next_task() const {
    return std::min(actions.delayed_outcomes.next(), habitat ? habitat->timers.next() : never);
  }
  Time next_timer() const { return std::min(system.next_timer(), next_task()); }
  void set_trace_level();
  void take_inputs(World& world);
  void take_tasks();
  void attend_to_host();
  void stop_environment(World& world);
  void run_rounds(std::int64_t steps, Time until);
  Time real_time() const;
  Progress take_turn(World& world, Time until);
  std::chrono::microseconds pause_before(Time until);
  void settle(World& world, bool is_final);
  void tell_listeners();
  bool must_commit() const;
  bool is_put_off(const Effect& effect) const;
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
  bool has_printed_ = false;
  std::size_t effects_told_ = 0;      // How many of the effects the listeners have heard of.
  std::shared_ptr<Custody> custody_;  // Null without a store.
  bool was_fenced_ = false;
  bool is_closed_ = false;
  World* world_ = nullptr;  // Set while it runs.
  bool is_in_round_ = false;
  bool heeds_interrupts_ = false;

 public:
  Services services;  // Last, since it uses the rest.
};

}  // namespace tenet
