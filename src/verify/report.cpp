#include "verify/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace tenet::verify {
namespace {

constexpr std::array<std::string_view, 3> verdict_words{"holds", "violated", "unknown"};

std::string_view verdict_of(const Finding& finding) {
  return verdict_words.at(static_cast<std::size_t>(finding.verdict));
}

bool is_deadlock(const Finding& finding) {
  return finding.example && finding.example->ends_in_deadlock;
}

std::string place_of(const Span& span) {
  return span.file ? fmt::format("{}:{}", span.file->path(), span.line()) : "";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string story_text(const Story& story, const Example& example) {
  constexpr std::size_t widest_aligned = 56;
  std::size_t agent_width = 0;
  std::size_t text_width = 0;
  for (const Story::Line& line : story.lines) {
    agent_width = std::max(agent_width, line.agent.size());
    text_width = std::max(text_width, std::min(line.text.size(), widest_aligned));
  }
  const std::size_t loop_from = example.moves.size() - example.loop + 1;
  std::string text;
  bool is_in_loop = false;
  for (const Story::Line& line : story.lines) {
    if (line.move >= loop_from && !std::exchange(is_in_loop, true))
      text += "and then, again and again:\n";
    std::string row = fmt::format("{:>5}  {:<{}}  {:<{}}  {}", line.move, printable(line.agent),
                                  agent_width, printable(line.text), text_width, place_of(line.at));
    text += row.erase(row.find_last_not_of(' ') + 1) + "\n";
  }
  if (example.moves.empty()) text += "in the first state, before any step\n";
  if (example.loop > 0 && !is_in_loop)
    text += example.moves.back().kind == Move::Kind::Rest ? "and then nothing more happens\n"
                                                          : "and then the agents loop for ever\n";
  for (const Problem& problem : story.blocked)
    text += fmt::format("{}: {}\n", place_of(problem.span), printable(problem.message));
  return text;
}

}  // namespace

std::string to_text(const Report& report) {
  const Finding& finding = report.finding;
  std::string text = finding.example ? story_text(report.story, *finding.example) : "";
  if (!text.empty()) text += "\n";
  text += fmt::format(
      "{}: {}\n", verdict_of(finding),
      is_deadlock(finding) ? "no deadlock" : printable(report.property.value_or("no deadlock")));
  for (const auto& [name, value] : finding.values)
    text += fmt::format("  with {} = {}\n", name, printable(in_words(value)));
  for (const std::string& doubt : finding.doubts) text += fmt::format("  because {}\n", doubt);
  for (const std::string& each : finding.assumptions)
    text += fmt::format("  assuming that {}\n", each);
  for (const std::string& note : finding.notes)
    text += fmt::format("  note: {}\n", printable(note));
  if (report.recording) text += fmt::format("  the run is recorded in {}\n", *report.recording);
  return text + fmt::format("{} and {} explored\n", counted(finding.states, "state"),
                            counted(finding.moves, "move"));
}

std::string to_json(const Report& report) {
  using Json = nlohmann::ordered_json;
  const Finding& finding = report.finding;
  Json values = Json::object();
  for (const auto& [name, value] : finding.values) values[name] = readable(value);
  Json run;
  if (const std::optional<Example>& example = finding.example) {
    run = {
        {"moves", example->moves.size()},
        {"loop_from", example->loop > 0 ? Json(example->moves.size() - example->loop + 1) : Json()},
        {"events", Json::array()},
        {"blocked", Json::array()}};
    for (const Story::Line& line : report.story.lines)
      run["events"].push_back({{"move", line.move},
                               {"agent", line.agent},
                               {"text", line.text},
                               {"at", place_of(line.at)}});
    for (const Problem& problem : report.story.blocked)
      run["blocked"].push_back({{"text", problem.message}, {"at", place_of(problem.span)}});
  }
  const Json json{{"verdict", verdict_of(finding)},
                  {"property", report.property ? Json(*report.property) : Json()},
                  {"deadlock", is_deadlock(finding)},
                  {"values", values},
                  {"because", finding.doubts},
                  {"assuming", finding.assumptions},
                  {"notes", finding.notes},
                  {"states", finding.states},
                  {"moves", finding.moves},
                  {"agent_states", finding.agent_states},
                  {"depth", finding.depth},
                  {"seconds", report.seconds},
                  {"run", run},
                  {"recording", report.recording ? Json(*report.recording) : Json()}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace tenet::verify
