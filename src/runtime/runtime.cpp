#include "runtime/runtime.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <ctime>
#include <random>

#include "builtins/builtins.hpp"
#include "runtime/custody.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"
#include "runtime/rehearsal.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

namespace chrono = std::chrono;

// Between two looks at the clock and the inputs. It is a fraction of a millisecond.
constexpr std::int64_t steps_per_batch = 40'000;
// A signal handler cannot notify a condition variable, so sleep is broken up.
constexpr chrono::milliseconds longest_sleep{50};
constexpr chrono::sys_days virtual_epoch = chrono::year(2000) / 1 / 1;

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

Transition to_transition(const Traced& traced) {
  constexpr std::array<std::string_view, 8> kinds{"belief",  "desire", "intention", "action",
                                                  "message", "agent",  "decision",  "request"};
  const TraceEntry& entry = *traced.entry;
  Transition transition{traced.id,
                        static_cast<double>(traced.time) / 1000,
                        traced.agent ? std::string(traced.agent.name()) : "",
                        kinds[static_cast<std::size_t>(entry.kind)],
                        entry.to,
                        entry.subject,
                        entry.reason,
                        {},
                        entry.at.file ? entry.at.file->path() : "",
                        entry.at.file ? entry.at.line() : 0,
                        entry.details};
  for (const EntryId cause : entry.causes)
    if (cause != 0 && std::ranges::count(transition.causes, cause) == 0)
      transition.causes.push_back(cause);
  return transition;
}

}  // namespace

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
  system.clock = starting_clock(options.virtual_clock);
  system.limits = {options.agent_memory_bytes, options.query_inferences};
  if (options.state) {
    custody_ =
        std::make_unique<Custody>(*options.state, system, notes, on_diagnostic, is_interrupted_);
    listen(options.state->traces_all ? TraceLevel::All : TraceLevel::Declared,
           [this](const Transition& transition) { custody_->record(transition); });
    run_id();  // It has to be committed before any action that it names.
  }
  started_at_ = system.clock.now;
  if (options.shuffle_schedule)
    chooser = SeededChooser(static_cast<std::int64_t>(mix_hash(system.seed(), 0)));
}

Runtime::~Runtime() = default;

Runtime::Runtime(const Runtime& other)
    : system(other.system),
      actions(other.actions),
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
}

durable::Archive* Runtime::archive() const { return custody_ ? custody_->archive() : nullptr; }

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
  system.trace_level = highest;
  system.compiler->marks_contexts = highest == TraceLevel::All;
  system.compiler->marks_desires = highest != TraceLevel::None;
}

const std::string& Runtime::run_id() {
  const std::string name = "run";
  if (notes.find(name) == nullptr) notes.put(name, random_hex(32));
  return notes.find(name)->value;
}

void Runtime::take_inputs(World& world) {
  if (is_closed_) throw_usage_error("the world has been closed");
  if (custody_ && custody_->prepare()) set_aside_fatal_inputs(*this, world);
  if (system.clock.is_real)
    system.set_time(started_at_ + microseconds(chrono::steady_clock::now() - started_));
  notes.forget_expired(system.clock.now);
  take_tasks();
}

void Runtime::take_tasks() {
  if (inbox_.empty()) return;
  for (const Inbox::Task& task : inbox_.take()) task(*this);
}

void Runtime::run_rounds(std::int64_t steps, Time until) {
  Chooser& choices = std::visit([](auto& each) -> Chooser& { return each; }, chooser);
  system.run_rounds(steps, until, choices, crew_.size() > 1 ? &crew_ : nullptr);
}

bool Runtime::is_idle() const {
  return !system.has_runnable() && system.next_timer() == never && !awaits_outside();
}

// The virtual clock stands still while the outside world works on an action.
void Runtime::wait_for_work(Time until) {
  const Time next = std::min(system.next_timer(), until);
  if (!system.clock.is_real && next != never && !awaits_outside()) return system.set_time(next);
  const Time delay = system.clock.is_real
                         ? std::min(next - system.clock.now, microseconds(longest_sleep))
                         : microseconds(longest_sleep);
  inbox_.wait(chrono::microseconds(delay));
}

bool Runtime::step(World& world) {
  take_inputs(world);
  // An action that is sent again after a restart has to leave before the clock may jump.
  if (!system.has_runnable() && !system.outbox.effects.empty()) settle(world, false);
  // A timer may wake nobody, as when it ends an agent.
  while (!system.stopped && !system.has_runnable() && !system.clock.is_real &&
         system.next_timer() != never && !awaits_outside())
    system.set_time(system.next_timer());
  const bool can_run = system.has_runnable() && !system.stopped;
  run_rounds(1, never);
  settle(world, false);
  return can_run;
}

Ending Runtime::run(World& world, std::optional<chrono::microseconds> limit) {
  take_inputs(world);
  const Time until =
      limit ? system.clock.now + std::clamp<Time>(limit->count(), 0, never / 2) : never;
  for (;; take_inputs(world)) {
    run_rounds(steps_per_batch, until);
    settle(world, system.clock.now >= until);
    if (system.stopped) return Ending::Stopped;
    if (is_interrupted_) {
      settle(world, true);
      is_interrupted_ = false;
      return Ending::Interrupted;
    }
    if (!awaits_input && is_idle()) return Ending::Idle;
    if (system.clock.now >= until) return Ending::TimeUp;
    if (!system.has_runnable()) wait_for_work(until);
  }
}

// The agents take no more steps, so a result only joins what is stored for them.
void Runtime::close(World& world, chrono::microseconds grace) {
  if (!custody_) return services.close();
  settle(world, true);
  const auto end = chrono::steady_clock::now() + grace;
  while ((actions.any_in_flight() || services.any_in_flight()) &&
         chrono::steady_clock::now() < end) {
    inbox_.wait(longest_sleep);
    take_tasks();
  }
  take_tasks();
  settle(world, true);
  services.close();
  is_closed_ = true;
  custody_->close();
}

// Commits are grouped: lines to print can wait for the next, but what the outside answers cannot.
bool Runtime::must_commit() const {
  const auto is_awaited = [](const Effect& effect) {
    return std::holds_alternative<ActionRequest>(effect) ||
           std::holds_alternative<FileToWrite>(effect);
  };
  // The virtual clock is about to jump, which is no pause.
  const bool will_go_on =
      system.has_runnable() ||
      (!system.clock.is_real && system.next_timer() != never && !awaits_outside());
  return !will_go_on || system.stopped || is_commit_awaited_ || custody_->is_due() ||
         std::ranges::any_of(std::span(system.outbox.effects).subspan(effects_told_), is_awaited);
}

void Runtime::settle(World& world, bool is_final) {
  const bool commits = !custody_ || is_final || must_commit();
  tell_listeners();
  if (!commits) return;
  const auto callbacks = std::exchange(callbacks_, {});
  is_commit_awaited_ = false;
  if (custody_) custody_->commit();
  carry_out_effects(world);
  for (const auto& callback : callbacks) callback();
  if (custody_ && !system.has_runnable() && !system.outbox.effects.empty()) settle(world, true);
}

void Runtime::tell_listeners() {
  const std::vector<Effect>& effects = system.outbox.effects;
  for (; effects_told_ < effects.size(); ++effects_told_) {
    const auto* traced =
        listeners_.empty() ? nullptr : std::get_if<Traced>(&effects[effects_told_]);
    if (traced == nullptr) continue;
    const TraceLevel lowest = traced->entry->level;
    const Transition transition = to_transition(*traced);
    for (const auto& [level, handler] : listeners_)
      if (level >= lowest) handler(transition);
  }
}

// A handler may throw, and then the effects after its own are carried out by the next call.
void Runtime::carry_out_effects(World& world) {
  if (system.outbox.effects.empty()) return;
  const std::size_t committed = effects_told_;
  std::size_t done = 0;
  const auto forget_done = [&] {
    system.outbox.effects.erase(system.outbox.effects.begin(),
                                system.outbox.effects.begin() + static_cast<std::ptrdiff_t>(done));
    effects_told_ -= done;
  };
  try {
    // What a handler makes the agents do waits for its own commit.
    while (done < (custody_ ? committed : system.outbox.effects.size())) {
      if (done == effects_told_) tell_listeners();
      const Effect effect = std::move(system.outbox.effects[done++]);
      std::visit([&](const auto& each) { carry_out(each, world); }, effect);
    }
  } catch (...) {
    forget_done();
    throw;
  }
  forget_done();
  std::fflush(stdout);
}

void Runtime::carry_out(const PrintedLine& line, World& /*world*/) {
  line_.clear();
  if (line.with_prefix) line_.append("[").append(line.agent.name()).append("] ");
  line_.append(line.text).append(line.ends_line ? "\n" : "");
  on_output({line.agent.name(), line.text, line_});
}

void Runtime::carry_out(const ActionRequest& request, World& world) {
  request.errand ? services.begin(request) : actions.begin(request, world);
}

void Runtime::carry_out(const ApprovalAsked& asked, World& /*world*/) const {
  if (on_approval) on_approval(asked);
}

void Runtime::carry_out(const ActionCancelled& cancelled, World& /*world*/) {
  services.cancel(cancelled);
  actions.cancel(cancelled);
}

void Runtime::carry_out(const Traced& traced, World& /*world*/) const {
  if (on_trace_) on_trace_(to_transition(traced));
}

void Runtime::carry_out(const FileToWrite& file, World& /*world*/) {
  if (const auto reason = Disk::write(file.path, file.text))
    Desk(system).report(
        {.code = "write-failed", .message = "cannot write " + file.path + ": " + *reason});
}

void Runtime::carry_out(const Problem& problem, World& /*world*/) const {
  on_diagnostic(to_diagnostic(problem));
}

}  // namespace tenet
