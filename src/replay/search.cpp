#include "replay/search.hpp"

#include "term/literal.hpp"
#include "why/question.hpp"

namespace tenet::replay {
namespace {

using Kind = Breakpoint::Kind;

constexpr std::chrono::milliseconds spell_of_work{10};

bool is_for(const Breakpoint& breakpoint, const Term& agent) {
  return breakpoint.agent.empty() || (agent && breakpoint.agent == agent.name());
}

// The literal that an entry is about, if a breakpoint of this kind looks at such entries.
std::string_view subject_for(Kind kind, const TraceEntry& entry) {
  using Entry = TraceEntry::Kind;
  const std::string_view subject = entry.subject;
  if (kind == Kind::Belief)
    return entry.kind == Entry::Belief && entry.to != "renewed" ? subject : "";
  if (kind != Kind::Goal) return {};
  if (entry.kind == Entry::Desire) return subject;
  const bool starts_goal = entry.kind == Entry::Intention && entry.to == "started" &&
                           (subject.starts_with("+!") || subject.starts_with("+?"));
  return starts_goal ? subject.substr(2) : "";
}

bool fits_pattern(const Term& pattern, std::string_view subject) {
  if (subject.find(pattern.name()) == std::string_view::npos) return false;
  // A long subject is cut short in the trace, and then its name has to do.
  if (pattern.arity() == 0 && subject.substr(0, subject.find_first_of("([")) == pattern.name())
    return true;
  const Term literal = why::parse_subject(subject);
  return literal && why::matches(pattern, literal);
}

bool is_annotated(const Plan& plan) {
  const Term& label = plan.label;
  return label && label.is_literal() &&
         find_annotation(label.annotations(), Term::atom("breakpoint"));
}

}  // namespace

Stops::Stops(std::vector<Breakpoint> breakpoints) : breakpoints_(std::move(breakpoints)) {
  for (const Breakpoint& each : breakpoints_)
    patterns_.push_back(each.kind == Kind::Goal || each.kind == Kind::Belief
                            ? why::parse_question(each.pattern).literal
                            : Term());
}

Stops Stops::at_every_line(const std::string& agent) {
  Stops stops({{.agent = agent}});
  stops.takes_any_line_ = true;
  return stops;
}

bool Stops::needs_trace() const {
  return std::ranges::any_of(patterns_, [](const Term& each) { return static_cast<bool>(each); });
}

std::optional<std::size_t> Stops::at(const Line& line) const {
  for (std::size_t i = 0; i < breakpoints_.size(); ++i) {
    const Breakpoint& each = breakpoints_[i];
    const auto is_on = [&](const Span& span) {
      return span.line() == each.line && span.file && span.file->path() == each.file;
    };
    // A label may stand on a line of its own.
    const auto begins_there = [&] {
      const Clause& source = line.plan.source;
      return is_on(source.span) || is_on(source.span_of(source.term, 1));
    };
    const bool matches =
        takes_any_line_ ||
        (each.kind == Kind::Line && (is_on(line.span) || (line.is_first && begins_there()))) ||
        (each.kind == Kind::Annotation && line.is_first && is_annotated(line.plan));
    if (matches && is_for(each, line.mind.agent.name)) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> Stops::at(const Traced& traced) const {
  for (std::size_t i = 0; i < breakpoints_.size(); ++i) {
    const std::string_view subject = subject_for(breakpoints_[i].kind, *traced.entry);
    if (!subject.empty() && is_for(breakpoints_[i], traced.agent) &&
        fits_pattern(patterns_[i], subject))
      return i;
  }
  return std::nullopt;
}

Search::Search(History& history, Stops stops, Direction way, Step from, bool is_from_present)
    : direction(way), history_(history), stops_(std::move(stops)) {
  lookout_.on_line = [this](const Line& line) { note(line.step, stops_.at(line)); };
  lookout_.on_effect = [this](Step step, const Effect& effect) {
    if (const auto* traced = std::get_if<Traced>(&effect)) note(step, stops_.at(*traced));
  };
  if (direction == Direction::Backwards) {
    beyond_ = from;
    begin(history.snapshot_for(from - std::min<Step>(from, 1)));
  } else if (is_from_present) {
    begin(history.take_snapshot());
  } else {
    least_ = from + 1;
    is_skipping_ = true;
    begin(history.snapshot_for(from));
  }
}

void Search::begin(History::Snapshots::const_iterator snapshot) {
  stretch_start_ = snapshot->first;
  rerun_.reset();
  rerun_.emplace(history_, snapshot);
  lookout_.rewind();
}

void Search::note(Step step, std::optional<std::size_t> breakpoint) {
  if (!breakpoint || step < least_ || step >= beyond_) return;
  if (!hit || hit->step != step) hit = {step, *breakpoint};
  lookout_.is_done = direction == Direction::Forwards;
}

void Search::play() {
  if (stops_.needs_trace()) rerun_->system().trace_level = TraceLevel::All;
  lookout_.play(*rerun_);
}

bool Search::advance() {
  const auto end = std::chrono::steady_clock::now() + spell_of_work;
  while (direction == Direction::Forwards ? go_forwards() : go_backwards())
    if (std::chrono::steady_clock::now() >= end) return true;
  return false;
}

bool Search::go_forwards() {
  is_skipping_ = is_skipping_ && rerun_->skip_towards(least_ - 1);
  if (is_skipping_) return true;
  if (hit || rerun_->is_at_end()) return false;
  play();
  return !hit;
}

bool Search::go_backwards() {
  if (!rerun_->is_at_end() && rerun_->offset() < stretch_end_ && rerun_->steps() < beyond_) {
    play();
    return true;
  }
  const auto later = history_.snapshots().lower_bound(stretch_start_);
  if (hit || later == history_.snapshots().begin()) return false;
  stretch_end_ = stretch_start_;
  begin(std::prev(later));
  return true;
}

}  // namespace tenet::replay
