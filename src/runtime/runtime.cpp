#include "runtime/runtime.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <ctime>
#include <random>

#include "builtins/builtins.hpp"
#include "foresight/planning/planner.hpp"
#include "mind/restore.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"
#include "runtime/rehearsal.hpp"
#include "runtime/sole_custody.hpp"
#include "runtime/values.hpp"
#include "term/list.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

namespace chrono = std::chrono;

// Between two looks at the clock and the inputs. It is a fraction of a millisecond.
constexpr std::int64_t steps_per_batch = 40'000;
// A signal handler cannot notify a condition variable, so sleep is broken up.
constexpr chrono::milliseconds longest_sleep{50};
constexpr chrono::sys_days virtual_epoch = chrono::year(2000) / 1 / 1;

thread_local Runtime* running_here = nullptr;

Time microseconds(auto duration) {
  return chrono::duration_cast<chrono::microseconds>(duration).count();
}

Clock starting_clock(bool is_virtual) {
  if (is_virtual)
    return {.now = microseconds(virtual_epoch.time_since_epoch()),
            .start = microseconds(virtual_epoch.time_since_epoch())};
  const Time now = microseconds(chrono::system_clock::now().time_since_epoch());
  const std::time_t seconds = now / 1'000'000;
  std::tm local{};
  localtime_r(&seconds, &local);
  return {.now = now,
          .start = now,
          .is_real = true,
          .utc_offset_seconds = static_cast<std::int32_t>(local.tm_gmtoff)};
}

std::uint64_t choose_seed(const Options& options) {
  if (options.seed) return *options.seed;
  return options.virtual_clock ? 0 : std::random_device("getentropy")();
}

void write(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
}

}  // namespace

// Marks the thread that runs a world. A handler may run another world, but not this one.
class Runtime::Running {
 public:
  Running(Runtime& runtime, World& world)
      : world_(unless_running(runtime).world_, &world), here_(running_here, &runtime) {}

 private:
  static Runtime& unless_running(Runtime& runtime) {
    if (runtime.world_ != nullptr)
      throw_usage_error("the world is running, so it cannot be run, closed or restored now",
                        "`interrupt` makes `run` return");
    return runtime;
  }

  Restore<World*> world_;
  Restore<Runtime*> here_;
};

Runtime* Runtime::between_rounds() {
  return running_here != nullptr && !running_here->is_in_round_ ? running_here : nullptr;
}

std::string random_hex(std::size_t digits) {
  std::random_device random("getentropy");
  std::string text;
  while (text.size() < digits) text += fmt::format("{:08x}", random());
  return text.substr(0, digits);
}

Runtime::Runtime(const Options& options) : Runtime(options, choose_seed(options)) {}

Runtime::Runtime(const Options& options, std::uint64_t chosen_seed)
    : system(standard_builtins(), Loader(std::make_shared<Disk>(), {.named = options.paths}),
             chosen_seed),
      on_output([](const Output& output) { write(stdout, output.formatted); }),
      on_diagnostic([](const Diagnostic& diagnostic) {
        std::fflush(stdout);
        write(stderr, diagnostic.text);
      }),
      crew_(options.threads),
      services(*this, options) {
  system.planner = &planning::planner();
  system.clock = starting_clock(options.virtual_clock);
  system.limits = {options.agent_memory_bytes, options.query_inferences};
  if (options.state) {
    const auto sole = std::make_shared<SoleCustody>(*options.state, system, notes, on_diagnostic,
                                                    is_interrupted_);
    custody_ = sole;
    listen(options.state->traces_all ? TraceLevel::All : TraceLevel::Declared,
           [store = sole.get()](const Transition& transition) { store->record(transition); });
    run_id();  // It has to be committed before any action that it names.
  }
  started_at_ = system.clock.now;
  if (options.shuffle_schedule)
    chooser = SeededChooser(static_cast<std::int64_t>(mix_hash(system.seed(), 0)));
}

Runtime::~Runtime() {
  if (!habitat) return;
  habitat->stop();
  habitat->detach();
}

Runtime::Runtime(const Runtime& other)
    : system(other.system),
      actions(*this, other.actions),
      extensions(other.extensions),
      notes(other.notes),
      on_output(other.on_output),
      on_diagnostic(other.on_diagnostic),
      chooser(other.chooser),
      on_trace_(other.on_trace_),
      crew_(other.crew_),
      inbox_(other.inbox_),
      started_(other.started_),
      started_at_(other.started_at_),
      services(*this, other.services) {
  if (other.custody_ || other.is_closed_)
    throw_usage_error("a world that has a store cannot be copied");
  system.separate();
  system.witness = nullptr;
  if (system.host != nullptr) extend();
}

// The handlers stay as they are, and so does what follows from them.
void Runtime::restore(World& world, const Runtime& snapshot) {
  const Running running(*this, world);
  if (custody_ || is_closed_) throw_usage_error("a world that has a store cannot be restored");
  take_tasks();
  settle(world, true);
  if (habitat) habitat->pass_on_percepts();
  services.close();
  Runtime fresh(snapshot);
  AgentSystem& restored = fresh.system;
  restored.host = system.host;
  restored.has_environment = system.has_environment;
  restored.review = system.review;
  restored.witness = system.witness;
  if (witness) witness->note_gap("the host restored a snapshot");
  if (system.clock.is_real != restored.clock.is_real)
    throw_usage_error("the snapshot is of a world with the other kind of clock");
  if (habitat && !system.clock.is_real)
    habitat->timers.shift(restored.clock.now - system.clock.now);
  std::destroy_at(&system);
  std::construct_at(&system, std::as_const(restored));
  effects_told_ = 0;
  chooser = snapshot.chooser;
  set_trace_level();
  actions.restore(snapshot.actions);
  for (Inbox::Task& task : fresh.inbox_.take()) post(std::move(task));
}

std::vector<std::string> Runtime::agent_names() const {
  std::vector<std::string> all;
  const Term list = system.agent_names();
  for (const Term& name : elements(list)) all.emplace_back(name.name());
  return all;
}

void Runtime::add_agents(const AgentEntry& entry, const std::string& source) {
  if (entry.name.empty()) throw_usage_error("an agent needs a name");
  Problems problems;
  const Unit unit = system.loader().load_text(entry.name, source, problems);
  system.add_agent(entry, unit, problems);
  accept(problems);
}

void Runtime::give(const std::string& agent, AgentSystem::Input input) {
  // The input may call a hook.
  const Restore busy(is_in_round_, true);
  try {
    require_agent(system.give(Term::atom(agent), std::move(input)), agent);
  } catch (const StepError& error) {
    throw_usage_error(error.what());
  }
}

void Runtime::receive(const Term& agent, ActionResult&& result) {
  system.give(agent, input::Result{std::move(result)});
}

Extensions& Runtime::extend() {
  system.host = &extensions;
  return extensions;
}

void Runtime::settle_in(const EnvironmentMaker& make) {
  if (actions.usual().begin)
    throw_usage_error("the world already has an environment, or a handler for all actions");
  const auto fresh = std::make_shared<Habitat>(*this);
  fresh->adopt(make(*fresh));
  habitat = fresh;
}

void Runtime::guarded(std::string_view what, const std::function<void()>& code) {
  try {
    code();
  } catch (...) {
    report("callback", fmt::format("{} failed: {}", what, current_exception_message()));
  }
}

void Runtime::report(std::string code, std::string message) {
  Desk(system).report({.code = std::move(code), .message = std::move(message)});
}

durable::Archive* Runtime::archive() const { return custody_ ? custody_->archive() : nullptr; }

Notes& Runtime::notes_of(std::string_view agent) {
  Notes* const own = custody_ ? custody_->notes_of(agent) : nullptr;
  return own != nullptr ? *own : notes;
}

std::string Runtime::common_note(const std::string& name) const {
  if (auto value = custody_ ? custody_->common_note(name) : std::nullopt) return *std::move(value);
  const Notes::Note* found = notes.find(name);
  return found != nullptr ? found->value : "";
}

void Runtime::revise_common_note(const std::string& name, const Custody::Revision& revise) {
  if (!custody_ || !custody_->revise_common_note(name, revise))
    notes.put(name, revise(common_note(name)));
}

void Runtime::accept(const Problems& problems) const {
  if (has_errors(problems)) {
    if (custody_) custody_->spoil();
    throw Error(to_diagnostics(problems));
  }
  for (const Problem& problem : problems) on_diagnostic(to_diagnostic(problem));
}

void Runtime::on_trace(TraceHandler handler) {
  on_trace_ = std::move(handler);
  set_trace_level();
}

void Runtime::listen(TraceLevel level, TraceHandler handler) {
  listeners_.emplace_back(level, std::move(handler));
  set_trace_level();
}

void Runtime::set_trace_level() {
  TraceLevel highest = on_trace_ ? TraceLevel::All : TraceLevel::None;
  for (const auto& [level, handler] : listeners_) highest = std::max(highest, level);
  system.set_trace_level(highest);
}

const std::string& Runtime::run_id() {
  const std::string name = "run";
  if (notes.find(name) == nullptr) notes.put(name, random_hex(32));
  return notes.find(name)->value;
}

Time Runtime::real_time() const {
  return started_at_ + microseconds(chrono::steady_clock::now() - started_);
}

chrono::microseconds Runtime::elapsed() const {
  const bool is_behind = system.clock.is_real && world_ == nullptr && !system.stopped;
  return chrono::microseconds((is_behind ? real_time() : system.clock.now) - system.clock.start);
}

void Runtime::take_inputs(World& world) {
  if (is_closed_) throw_usage_error("the world has been closed");
  if (habitat) habitat->start();
  if (custody_ && custody_->prepare()) set_aside_fatal_inputs(*this, world);
  if (is_held()) return take_tasks();
  if (system.clock.is_real) system.set_time(real_time());
  notes.forget_expired(system.clock.now);
  take_tasks();
  attend_to_host();
}

void Runtime::attend_to_host() {
  actions.delayed_outcomes.run_due(system.clock.now, *this);
  if (habitat) habitat->attend();
}

void Runtime::take_tasks() {
  if (inbox_.empty()) return;
  for (const Inbox::Task& task : inbox_.take()) task(*this);
}

void Runtime::run_rounds(std::int64_t steps, Time until) {
  if (!can_run() || (custody_ && !custody_->admits_rounds())) return;
  const Restore busy(is_in_round_, true);
  // The virtual clock stops for the host's next task.
  if (!system.clock.is_real) until = std::min(until, std::max(next_task(), system.clock.now + 1));
  Chooser& choices = std::visit([](auto& each) -> Chooser& { return each; }, chooser);
  system.run_rounds(steps, until, choices, crew_.size() > 1 ? &crew_ : nullptr);
  // A node's agents may have mail for each other, which needs no commit.
  if (custody_) custody_->admits_rounds();
}

bool Runtime::is_idle() const {
  return !system.has_runnable() && next_timer() == never && !awaits_outside() &&
         !(habitat && habitat->has_news());
}

// The virtual clock stands still while the outside world works on an action.
chrono::microseconds Runtime::pause_before(Time until) {
  if (can_run() || !inbox_.empty() || (habitat && habitat->has_news())) return {};
  const Time next = std::min(next_timer(), until);
  if (!system.clock.is_real && next != never && !awaits_outside()) {
    system.set_time(std::max(next, system.clock.now));
    return {};
  }
  const bool watches_clock = system.clock.is_real && !(habitat && habitat->holds_up_agents());
  return watches_clock ? chrono::microseconds(std::clamp<Time>(next - system.clock.now, 0,
                                                               microseconds(longest_sleep)))
                       : longest_sleep;
}

bool Runtime::step(World& world) {
  const Running running(*this, world);
  take_inputs(world);
  // An action that is sent again after a restart has to leave before the clock may jump.
  if (!system.has_runnable() && !system.outbox.effects.empty()) {
    settle(world, false);
    attend_to_host();
  }
  // A timer may wake nobody, as when it ends an agent. The host's could go on so for ever.
  bool has_run_task = false;
  while (!system.stopped && !system.has_runnable() && !system.clock.is_real &&
         next_timer() != never && !awaits_outside() && !has_run_task) {
    has_run_task = next_task() == next_timer();
    system.set_time(std::max(next_timer(), system.clock.now));
    attend_to_host();
  }
  const bool has_work = (can_run() || has_run_task) && !system.stopped;
  run_rounds(1, never);
  settle(world, false);
  if (system.stopped) stop_environment(world);
  return has_work;
}

Ending Runtime::run(World& world, std::optional<chrono::microseconds> limit) {
  const Running running(*this, world);
  take_inputs(world);
  const Time until =
      limit ? system.clock.now + std::clamp<Time>(limit->count(), 0, never / 2) : never;
  for (;; take_inputs(world)) {
    const Progress progress = take_turn(world, until);
    if (progress.ending) return *progress.ending;
    if (progress.pause.count() == 0) continue;
    if (witness) witness->note_rest();
    inbox_.wait(progress.pause);
  }
}

Progress Runtime::poll(World& world, std::optional<chrono::microseconds> until) {
  const Running running(*this, world);
  take_inputs(world);
  return take_turn(
      world, until ? system.clock.start + std::clamp<Time>(until->count(), 0, never / 2) : never);
}

Progress Runtime::take_turn(World& world, Time until) {
  if (!is_held()) run_rounds(brake && brake->goes_by_rounds ? 1 : steps_per_batch, until);
  const bool is_brake_busy = brake && brake->work();
  const Restore heeding(heeds_interrupts_, !system.stopped);
  settle(world, system.clock.now >= until);
  if (system.stopped && !is_held()) {
    stop_environment(world);
    return {Ending::Stopped};
  }
  if (is_interrupted_) {
    settle(world, true);
    is_interrupted_ = false;
    return {Ending::Interrupted};
  }
  if (is_held()) return {.pause = is_brake_busy ? chrono::microseconds() : longest_sleep};
  if (!system.has_runnable() && !awaits_input && !(habitat && habitat->is_kept_alive()) &&
      is_idle())
    return {Ending::Idle};
  if (system.clock.now >= until) return {Ending::TimeUp};
  return {.pause = pause_before(until)};
}

void Runtime::stop_environment(World& world) {
  if (!habitat) return;
  habitat->stop();
  settle(world, true);
}

// The agents take no more steps, so a result only joins what is stored for them.
void Runtime::close(World& world, chrono::microseconds grace) {
  const Running running(*this, world);
  if (!custody_) {
    stop_environment(world);
    return services.close();
  }
  settle(world, true);
  const auto end = chrono::steady_clock::now() + grace;
  while ((actions.any_in_flight() || services.any_in_flight()) &&
         chrono::steady_clock::now() < end) {
    inbox_.wait(longest_sleep);
    take_tasks();
  }
  take_tasks();
  settle(world, true);
  stop_environment(world);
  services.close();
  is_closed_ = true;
  custody_->close();
}

}  // namespace tenet
