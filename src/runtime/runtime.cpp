#include "runtime/runtime.hpp"

#include <cstdio>
#include <ctime>
#include <random>
#include <ranges>

#include "builtins/builtins.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"
#include "syntax/parse.hpp"
#include "term/print.hpp"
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

}  // namespace

Runtime::Runtime(const Options& options) : Runtime(options, choose_seed(options)) {}

Runtime::Runtime(const Options& options, std::uint64_t chosen_seed)
    : system(standard_builtins(), Loader(std::make_shared<Disk>(), {.named = options.paths}),
             chosen_seed),
      seed(chosen_seed),
      on_output([](const Output& output) { write(stdout, output.formatted); }),
      on_diagnostic([](const Diagnostic& diagnostic) {
        std::fflush(stdout);
        write(stderr, diagnostic.text);
      }),
      crew_(options.threads) {
  system.clock = starting_clock(options.virtual_clock);
  system.limits = {options.agent_memory_bytes, options.query_inferences};
  if (options.shuffle_schedule)
    chooser = SeededChooser(static_cast<std::int64_t>(mix_hash(seed, 0)));
}

Runtime::Runtime(const Runtime& other)
    : system(other.system),
      seed(other.seed),
      on_output(other.on_output),
      on_diagnostic(other.on_diagnostic),
      on_action(other.on_action),
      on_cancel(other.on_cancel),
      on_trace(other.on_trace),
      chooser(other.chooser),
      crew_(other.crew_),
      started_(other.started_) {
  system.separate();
  const std::scoped_lock lock(other.inbox_.mutex);
  inbox_.in_flight = other.inbox_.in_flight;
  inbox_.cancelled = other.inbox_.cancelled;
  inbox_.finished = other.inbox_.finished;
  inbox_.has_news = !inbox_.finished.empty();
}

void Runtime::accept(const Problems& problems) const {
  if (has_errors(problems)) throw Error(to_diagnostics(problems));
  for (const Problem& problem : problems) on_diagnostic(to_diagnostic(problem));
}

void Runtime::finish(const Action& action, const ActionOutcome& outcome) {
  Problems problems;
  if (!outcome.result.empty() && !parse_term(outcome.result, "the result", problems))
    throw Error(to_diagnostics(problems));
  for (const std::string& fact : outcome.yields)
    if (!parse_term(fact, "a yielded fact", problems)) throw Error(to_diagnostics(problems));
  const std::scoped_lock lock(inbox_.mutex);
  if (inbox_.in_flight.erase({action.agent, action.id}) == 0) {
    if (inbox_.cancelled.erase({action.agent, action.id}) > 0) return;
    throw_usage_error("the action " + action.text + " is not in progress");
  }
  inbox_.finished.push_back({action.agent, action.id, outcome});
  inbox_.has_news = true;
  inbox_.changed.notify_one();
}

void Runtime::take_inputs() {
  if (system.clock.is_real)
    system.set_time(system.clock.start + microseconds(chrono::steady_clock::now() - started_));
  if (!inbox_.has_news) return;
  std::unique_lock lock(inbox_.mutex);
  inbox_.has_news = false;
  const std::vector<Finished> finished = std::exchange(inbox_.finished, {});
  lock.unlock();
  for (const auto& [agent, id, outcome] : finished) {
    ActionResult result{.id = id, .succeeded = outcome.succeeded, .failure = outcome.message};
    Problems none;
    if (!outcome.result.empty()) result.action = parse_term(outcome.result, "", none)->term;
    for (const std::string& fact : std::views::reverse(outcome.yields))
      result.yields = Term::cons(parse_term(fact, "", none)->term, result.yields);
    system.give(Term::atom(agent), [result](Mind& mind) { mind.receive(result); });
  }
}

void Runtime::run_rounds(std::int64_t steps, Time until) {
  Chooser& choices = std::visit([](auto& each) -> Chooser& { return each; }, chooser);
  system.run_rounds(steps, until, choices, crew_.size() > 1 ? &crew_ : nullptr);
}

bool Runtime::is_idle() const {
  const std::scoped_lock lock(inbox_.mutex);
  return !system.has_runnable() && system.next_timer() == never && inbox_.in_flight.empty() &&
         inbox_.finished.empty();
}

// The virtual clock stands still while the outside world works on an action.
void Runtime::wait_for_work(Time until) {
  const Time next = std::min(system.next_timer(), until);
  std::unique_lock lock(inbox_.mutex);
  if (!inbox_.finished.empty()) return;
  if (!system.clock.is_real && inbox_.in_flight.empty()) return system.set_time(next);
  const Time delay = system.clock.is_real
                         ? std::min(next - system.clock.now, microseconds(longest_sleep))
                         : microseconds(longest_sleep);
  inbox_.changed.wait_for(lock, chrono::microseconds(delay));
}

bool Runtime::step(World& world) {
  take_inputs();
  // A timer may wake nobody, as when it ends an agent.
  while (!system.stopped && !system.has_runnable() && !system.clock.is_real &&
         system.next_timer() != never) {
    const std::scoped_lock lock(inbox_.mutex);
    if (!inbox_.in_flight.empty() || !inbox_.finished.empty()) break;
    system.set_time(system.next_timer());
  }
  const bool can_run = system.has_runnable() && !system.stopped;
  run_rounds(1, never);
  carry_out_effects(world);
  return can_run;
}

Ending Runtime::run(World& world, std::optional<chrono::microseconds> limit) {
  take_inputs();
  const Time until =
      limit ? system.clock.now + std::clamp<Time>(limit->count(), 0, never / 2) : never;
  for (;; take_inputs()) {
    run_rounds(steps_per_batch, until);
    carry_out_effects(world);
    if (system.stopped) return Ending::Stopped;
    if (inbox_.interrupted.load() && inbox_.interrupted.exchange(false)) return Ending::Interrupted;
    if (!system.has_runnable() && is_idle()) return Ending::Idle;
    if (system.clock.now >= until) return Ending::TimeUp;
    if (!system.has_runnable()) wait_for_work(until);
  }
}

// A handler may throw, and then the effects after its own are carried out by the next call.
void Runtime::carry_out_effects(World& world) {
  if (system.outbox.effects.empty()) return;
  std::size_t done = 0;
  const auto forget_done = [&] {
    system.outbox.effects.erase(system.outbox.effects.begin(),
                                system.outbox.effects.begin() + static_cast<std::ptrdiff_t>(done));
  };
  try {
    while (done < system.outbox.effects.size()) {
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
  const PrintOptions readable{.readable = true};
  Action action{std::string(request.agent.name()),
                request.id,
                std::string(request.action.name()),
                {},
                to_text(request.action, readable)};
  for (const Term& argument : request.action.args())
    action.arguments.push_back(to_text(argument, readable));
  {
    const std::scoped_lock lock(inbox_.mutex);
    inbox_.in_flight[{action.agent, action.id}] = action;
  }
  on_action(world, action);
}

void Runtime::carry_out(const ActionCancelled& cancelled, World& /*world*/) {
  std::unique_lock lock(inbox_.mutex);
  const auto action = inbox_.in_flight.extract({std::string(cancelled.agent.name()), cancelled.id});
  if (action.empty()) return;
  inbox_.cancelled.insert(action.key());
  lock.unlock();
  if (on_cancel) on_cancel(action.mapped());
}

void Runtime::carry_out(const Traced& traced, World& /*world*/) const {
  constexpr std::array<std::string_view, 7> kinds{"belief",  "desire", "intention", "action",
                                                  "message", "agent",  "decision"};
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
  if (on_trace) on_trace(transition);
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
