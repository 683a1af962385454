#include "replay/time_machine.hpp"

#include "replay/search.hpp"
#include "runtime/brake.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"

namespace tenet::replay {
namespace {

constexpr std::chrono::milliseconds spell_of_survey{10};

std::string account_of(const Departure& departure) {
  return std::string("the past does not run again as it did: ") + departure.what();
}

template <class Work>
auto or_error(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const Departure& departure) {
    throw_usage_error(account_of(departure));
  }
}

std::optional<Transition> transition_of(const Effect& effect, const AgentSystem& system,
                                        const Term& running) {
  if (const auto* traced = std::get_if<Traced>(&effect)) return to_transition(*traced);
  Transition transition;
  transition.time = place_of_present(system).time;
  if (const auto* line = std::get_if<PrintedLine>(&effect)) {
    transition.agent = line->agent.name();
    transition.kind = "output";
    transition.to = "printed";
    transition.subject = line->text;
  } else if (const auto* problem = std::get_if<Problem>(&effect)) {
    transition.agent = running ? running.name() : "";
    transition.kind = "problem";
    transition.to = problem->severity == Problem::Severity::Error ? "error" : "warning";
    transition.subject = problem->message;
    transition.reason = problem->help;
    transition.file = problem->span.file ? problem->span.file->path() : "";
    transition.line = problem->span.line();
  } else {
    return std::nullopt;
  }
  return transition;
}

}  // namespace

struct TimeMachine::Parts final : Brake {
  Parts(Runtime& runtime, const Budget& budget)
      : history(Chronicle::of(runtime), budget), has_ended(history.chronicle().is_replay) {
    set_brake();
  }

  Step first() { return opened().snapshots().begin()->second.steps; }
  Step last() const { return history.live().steps_taken(); }
  History& opened() {
    history.open();
    return history;
  }

  void move_to(std::optional<Step> step);
  void start(const Stops& wanted, Direction direction);
  bool go_on_searching();
  bool survey();
  void set_brake();
  bool work() override;

  History history;
  Stops stops;
  bool has_ended;
  bool is_paused = false;
  bool is_stepping = false;
  bool is_behind = false;        // The search has yet to reach the present.
  std::optional<Step> position;  // Nothing at the present.
  std::optional<std::size_t> hit;
  std::string trouble;
  std::optional<Search> search;
  std::unique_ptr<Rerun> view;
  Place place;
  // A view that is no longer wanted. It is freed later, since that takes as long as making one.
  std::unique_ptr<Rerun> old_view;
  std::optional<Rerun> surveyor;
  Step surveyed = 0;
};

void TimeMachine::Parts::move_to(std::optional<Step> step) {
  if (step && *step >= last()) step.reset();
  if (step) step = std::max(*step, first());
  if (step != position && view) old_view = std::move(view);
  position = step;
  history.focus = step.value_or(~Step{0});
  hit.reset();
  trouble.clear();
  search.reset();
  is_behind = is_stepping = false;
}

void TimeMachine::Parts::start(const Stops& wanted, Direction direction) {
  const std::optional<Step> from = position;
  move_to(from);
  is_paused = direction == Direction::Backwards;
  if (wanted.breakpoints().empty() || (has_ended && !from && !is_paused)) {
    move_to(is_paused ? std::optional(first()) : std::nullopt);
  } else {
    search.emplace(opened(), wanted, direction, from.value_or(last()), !from);
    is_behind = from || is_paused;
  }
  set_brake();
}

bool TimeMachine::Parts::go_on_searching() {
  try {
    is_behind = search->advance();
  } catch (const Departure& departure) {
    move_to(position);
    trouble = account_of(departure);
    is_paused = true;
    return false;
  }
  if (is_behind) return true;
  if (const std::optional<Search::Hit> found = search->hit) {
    const bool was_stepping = is_stepping;
    move_to(found->step);
    if (!was_stepping) hit = found->breakpoint;
    is_paused = true;
  } else if (search->direction == Direction::Backwards) {
    move_to(first());
  } else if (has_ended) {
    move_to(std::nullopt);
  } else {
    position.reset();
    view.reset();
  }
  return false;
}

// A live world has few snapshots. While it stands still, they are filled in for the jumps to come.
bool TimeMachine::Parts::survey() {
  const Step present = last();
  if (!surveyor && (history.chronicle().is_replay || surveyed >= present)) return false;
  try {
    if (!surveyor) surveyor.emplace(opened(), history.snapshot_for(surveyed)).is_survey = true;
    const auto end = std::chrono::steady_clock::now() + spell_of_survey;
    while (surveyor->skip_towards(present))
      if (std::chrono::steady_clock::now() >= end) return true;
  } catch (const Departure&) {
    surveyed = present;  // A jump to there will say so.
  }
  surveyed = present;
  surveyor.reset();
  return false;
}

void TimeMachine::Parts::set_brake() {
  holds_world = is_paused || is_behind || has_ended;
  holds_effects = is_behind || position.has_value();
  goes_by_rounds = search.has_value();
  if (!holds_world) surveyor.reset();
}

bool TimeMachine::Parts::work() {
  old_view.reset();
  if (!search && !holds_world) return false;
  const bool has_more = search ? go_on_searching() : survey();
  set_brake();
  return has_more;
}

TimeMachine::TimeMachine(World& world, const Budget& budget)
    : parts_(std::make_shared<Parts>(runtime_of(world), budget)) {
  runtime_of(world).brake = parts_;
}

// The world keeps the parts, and goes on as if there were none.
TimeMachine::~TimeMachine() {
  parts_->search.reset();
  parts_->holds_world = parts_->holds_effects = parts_->goes_by_rounds = false;
}

Step TimeMachine::first() const { return parts_->first(); }
Step TimeMachine::last() const { return parts_->last(); }
Step TimeMachine::position() const { return parts_->position.value_or(last()); }
bool TimeMachine::has_ended() const { return parts_->has_ended; }
std::optional<std::size_t> TimeMachine::hit() const { return parts_->hit; }
const std::string& TimeMachine::trouble() const { return parts_->trouble; }

TimeMachine::State TimeMachine::state() const {
  if (parts_->is_behind) return State::Searching;
  return parts_->is_paused || parts_->has_ended ? State::Paused : State::Running;
}

void TimeMachine::pause() {
  if (state() != State::Paused) seek(position());
}

void TimeMachine::seek(Step position) {
  parts_->move_to(position);
  parts_->is_paused = true;
  parts_->set_brake();
}

void TimeMachine::resume(Direction direction) { parts_->start(parts_->stops, direction); }

void TimeMachine::step(Direction direction, const std::string& agent) {
  parts_->start(Stops::at_every_line(agent), direction);
  parts_->is_stepping = parts_->search.has_value();
}

void TimeMachine::set_breakpoints(std::vector<Breakpoint> breakpoints) {
  Parts& self = *parts_;
  self.stops = Stops(std::move(breakpoints));
  self.hit.reset();
  if (state() != State::Paused && !self.is_stepping)
    resume(self.search ? self.search->direction : Direction::Forwards);
}

const std::vector<Breakpoint>& TimeMachine::breakpoints() const {
  return parts_->stops.breakpoints();
}

bool TimeMachine::has_annotated_plans() const {
  const Outside& files = parts_->history.chronicle().outside();
  return std::ranges::any_of(files.list(""), [&](const std::string& path) {
    const std::string text = files.read(path).value_or("");
    const std::string_view word = "breakpoint";
    for (auto at = text.find(word, 1); at != std::string::npos; at = text.find(word, at + 1)) {
      const std::size_t before = text.find_last_not_of(" \t\r\n", at - 1);
      if (before != std::string::npos && (text[before] == '[' || text[before] == ',')) return true;
    }
    return false;
  });
}

std::shared_ptr<const FileSystem> TimeMachine::sources() const {
  return std::make_shared<Outside>(parts_->history.chronicle().outside());
}

AgentSystem& TimeMachine::view() {
  Parts& self = *parts_;
  // An input may have pushed the oldest history out.
  if (self.position && *self.position < first()) seek(first());
  if (!self.position) {
    self.place = place_of_present(self.history.live());
    return self.history.live();
  }
  if (self.view) return self.view->system();
  return or_error([&]() -> AgentSystem& {
    auto rerun = std::make_unique<Rerun>(self.history, self.history.snapshot_for(*self.position));
    self.place = halt_at(*rerun, *self.position);
    self.view = std::move(rerun);
    return self.view->system();
  });
}

const Place& TimeMachine::place() {
  view();
  return parts_->place;
}

void TimeMachine::entries(Step from, Step to, const std::function<bool(const Entry&)>& visit) {
  History& history = parts_->opened();
  or_error([&] {
    std::optional<Rerun> rerun;
    if (from == 0 && history.has_origin()) {
      rerun.emplace(history);
    } else {
      const Step before = from - std::min<Step>(from, 1);
      rerun.emplace(history, history.snapshot_for(before));
      while (from > 0 && rerun->skip_towards(before)) continue;
      rerun->system().trace_level = TraceLevel::All;
    }
    Lookout lookout;
    Span line;  // The latest that ran, which is the one that prints.
    lookout.on_line = [&](const Line& next) {
      line = next.span;
      lookout.is_done = next.step > to;
    };
    lookout.on_effect = [&](Step step, const Effect& effect) {
      lookout.is_done = step > to;
      if (step < from || step > to) return;
      std::optional<Transition> told = transition_of(effect, rerun->system(), lookout.running);
      if (told && told->kind == "output" && line.file) {
        told->file = line.file->path();
        told->line = line.line();
      }
      lookout.is_done = told && !visit({step, *std::move(told)});
    };
    while (!lookout.is_done && !rerun->is_at_end() && rerun->steps() <= to) lookout.play(*rerun);
  });
}

void TimeMachine::linger(World& world) {
  parts_->has_ended = true;
  if (!parts_->is_behind) parts_->search.reset();
  parts_->set_brake();
  world.run();
}

}  // namespace tenet::replay
