#include "verify/story.hpp"

#include <fmt/format.h>

#include "replay/recorder.hpp"
#include "verify/model.hpp"

namespace tenet::verify {
namespace {

// Empty for what would only be noise.
std::string words_for(const TraceEntry& entry) {
  using Kind = TraceEntry::Kind;
  const std::string& subject = entry.subject;
  switch (entry.kind) {
    case Kind::Belief:
      if (entry.to == "stale") return subject + " goes stale";
      return (entry.to == "removed" ? "no longer believes " : "believes ") + subject;
    case Kind::Message:
      return fmt::format("{} {} ({})", entry.to == "sent" ? "sends" : "reads", subject,
                         entry.reason);
    case Kind::Intention:
      if (entry.to == "finished" || subject.find("kqml_received") != std::string::npos) return "";
      if (entry.to == "started") return "starts " + subject;
      break;
    case Kind::Action:
      if (entry.to == "requested") return "does " + subject;
      return fmt::format("{} {}", subject, entry.to);
    case Kind::Agent:
      return std::string(entry.to);
    default:
      break;
  }
  return fmt::format("{} {}: {}", subject, entry.to, entry.reason);
}

void add_effects(std::span<const Effect> effects, std::size_t move, Story& story) {
  for (const Effect& effect : effects) {
    if (const auto* line = std::get_if<PrintedLine>(&effect)) {
      story.lines.push_back({move, std::string(line->agent.name()), "prints " + line->text});
    } else if (const auto* traced = std::get_if<Traced>(&effect)) {
      if (std::string text = words_for(*traced->entry); !text.empty())
        story.lines.push_back({move, traced->agent ? std::string(traced->agent.name()) : "",
                               std::move(text), traced->entry->at});
    }
  }
}

std::string sightings_in(const Stage& stage) {
  std::string text;
  bool has_shared = false;
  for (Seat seat = 0; seat < stage.seats(); ++seat)
    if (stage.name_at(seat)) text += Model::text_of(stage.observe(seat, has_shared));
  return text;
}

bool is_at_rest(Stage& stage) {
  for (Seat seat = 0; seat < stage.seats(); ++seat)
    if (stage.name_at(seat) && stage.status_of(seat).has_work) return false;
  return stage.mail().empty() && !stage.status().is_open;
}

}  // namespace

Story tell(const Inquiry& inquiry, const Example& example,
           const std::optional<std::filesystem::path>& recording) {
  Production production;
  production.probes = example.probes;
  Stage stage(production, inquiry.loader, false);
  AgentSystem& system = stage.system();
  system.set_trace_level(TraceLevel::All);
  const std::shared_ptr<replay::Chronicle> chronicle = replay::Chronicle::attach(system);
  chronicle->has_moves = true;
  std::optional<replay::Recorder> recorder;
  if (recording) recorder.emplace(*recording, *chronicle, nullptr);
  // It has to read them itself, for the recording to have them.
  Problems problems;
  const std::vector<std::string>& files = inquiry.sources.files;
  stage.load(read_sources({files.begin(), files.end()}, system.loader().files(), problems),
             problems);

  Story story;
  const auto expect = [&](bool agrees, std::size_t move) {
    if (!agrees)
      throw std::logic_error(
          fmt::format("the run that was found departs from a real one at move {}", move));
  };
  expect(sightings_in(stage) == example.sightings.front(), 0);
  Time passed = 0;
  for (std::size_t number = 1; number <= example.moves.size(); ++number) {
    const Move& move = example.moves[number - 1];
    bool has_shared = false;
    if (move.kind == Move::Kind::Input)
      story.lines.push_back(
          {number, std::string(stage.name_at(move.seat).name()),
           "outside: " + stage.offers(move.seat, has_shared).at(move.number).words});
    // Moves of the clock alone are told as one, unless the loop begins among them.
    if (move.kind != Move::Kind::Advance || number + example.loop == example.moves.size() + 1)
      passed = 0;
    if (move.kind == Move::Kind::Advance) {
      if (passed == 0) story.lines.push_back({number, "", ""});
      passed += move.delay;
      story.lines.back().text = fmt::format("{} ms pass", static_cast<double>(passed) / 1000);
    }
    if (move.kind == Move::Kind::Close) story.lines.push_back({number, "", "the round ends"});
    add_effects(stage.make(move).effects, number, story);
    expect(sightings_in(stage) == example.sightings[number], number);
  }
  const bool is_idle = is_at_rest(stage) && !system.stopped && system.next_timer() == never;
  if (example.ends_in_deadlock) {
    story.blocked = system.blocked_intentions();
    expect(is_at_rest(stage), example.moves.size());
  }
  if (recorder) recorder->close({.was_idle = is_idle, .status = system.exit_status});
  return story;
}

}  // namespace tenet::verify
