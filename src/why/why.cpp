#include "why/why.hpp"

#include <fmt/core.h>

#include "runtime/diagnostics.hpp"
#include "why/standing.hpp"
#include "why/why_not.hpp"

namespace tenet::why {
namespace {

constexpr std::size_t max_answers = 5;

std::vector<const Entry*> agents_asked(const Trace& trace, const Request& request) {
  if (!request.agent) return trace.agents();
  std::vector<std::string_view> names;
  for (const Entry* agent : trace.agents()) {
    if (agent->agent == *request.agent) return {agent};
    names.push_back(agent->agent);
  }
  // The tail of a trace has lost its `agent` entries.
  if (std::ranges::count(trace.entries(), *request.agent, &Entry::agent) > 0) return {};
  const std::optional<std::string> nearest = nearest_name(*request.agent, names);
  throw_usage_error("the trace has no agent named " + printable(*request.agent),
                    nearest ? fmt::format("did you mean {}?", *nearest) : "");
}

}  // namespace

Report answer(const Trace& trace, SourceFiles& sources, const Request& request) {
  const std::vector<const Entry*> agents = agents_asked(trace, request);
  const Question& question = request.question;
  Report report{.names_agents = trace.agents().size() > 1};
  const auto has_room = [&] {
    const bool is_full = !request.tells_all && report.answers.size() == max_answers;
    report.left_out += is_full ? 1 : 0;
    return !is_full;
  };

  Narrator narrator(trace, request.tells_all);
  const std::vector<Topic> topics = find_topics(trace, question, request.agent);
  for (const Topic& topic : topics) {
    if (!has_room()) continue;
    report.answers.push_back(request.negated ? narrator.setbacks(topic) : narrator.history(topic));
    if (!request.negated) continue;
    const auto agent = std::ranges::find(agents, topic.agent, &Entry::agent);
    if (const Unit* program = agent != agents.end() ? sources.program((*agent)->at) : nullptr)
      Inquiry(trace, topic.agent, *program, narrator)
          .add_obstacles(report.answers.back().note, topic);
  }

  std::set<std::pair<Topic::Kind, std::string_view>> traced;
  for (const Topic& topic : topics) traced.emplace(topic.kind, topic.agent);
  for (auto& [kind, found] : find_standings(trace, question, request.agent, topics)) {
    traced.emplace(kind, found.agent);
    if (has_room()) report.answers.push_back(std::move(found));
  }
  for (const Entry* agent : agents) {
    const Unit* program = request.negated || topics.empty() ? sources.program(agent->at) : nullptr;
    if (program == nullptr) continue;
    for (const Topic::Kind kind : Inquiry::kinds_of(*program, question)) {
      if (traced.contains({kind, agent->agent}) || traced.contains({kind, ""})) continue;
      Inquiry inquiry(trace, agent->agent, *program, narrator);
      if (request.negated) {
        if (has_room()) report.answers.push_back(inquiry.never(kind, question));
      } else if (kind == Topic::Kind::Belief &&
                 !definitions_of(*program, question.literal).empty()) {
        // What follows from a rule is in no entry.
        Answer found = inquiry.never(kind, question);
        if (found.state != "never" && has_room()) report.answers.push_back(std::move(found));
      }
    }
  }
  return report;
}

std::string advice(const Trace& trace, SourceFiles& sources, const Request& request) {
  const Term& literal = request.question.literal;
  for (const Entry* agent : agents_asked(trace, request)) {
    const Unit* program = sources.program(agent->at);
    if (program == nullptr && request.negated)
      return fmt::format("the program of {} ({}) does not load from here, so it was not consulted",
                         agent->agent, agent->at.substr(0, agent->at.rfind(':')));
    if (program != nullptr && !Inquiry::kinds_of(*program, request.question).empty())
      return "--not says why it did not happen";
  }

  std::map<std::string_view, std::string_view> examples;
  for (const Entry& entry : trace.entries()) {
    const std::string_view text = literal_text(entry);
    if (entry.kind != "agent" && (!request.agent || entry.agent == *request.agent))
      examples[text.substr(0, text.find('('))] = text;
  }
  std::vector<std::string_view> names;
  names.reserve(examples.size());
  for (const auto& [name, example] : examples) names.push_back(name);
  const std::optional<std::string> name = examples.contains(literal.name())
                                              ? std::string(literal.name())
                                              : nearest_name(literal.name(), names);
  return name ? fmt::format("it does have {}", examples[*name]) : "";
}

}  // namespace tenet::why
