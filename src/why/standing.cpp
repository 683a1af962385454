#include "why/standing.hpp"

#include <fmt/core.h>

#include <set>

#include "term/literal.hpp"
#include "why/wording.hpp"

namespace tenet::why {

std::vector<Standing> find_standings(const Trace& trace, const Question& question,
                                     std::optional<std::string_view> agent,
                                     const std::vector<Topic>& topics) {
  std::set<std::tuple<Topic::Kind, std::string_view, std::string>> told;
  for (const Topic& topic : topics) told.emplace(topic.kind, topic.agent, topic.subject);
  std::vector<Standing> found;
  Matcher is_asked_about(question);
  const auto consider = [&](const Entry& entry) {
    const std::optional<Topic::Kind> kind = kind_of(entry, question.mark);
    if (!kind || (agent && !entry.agent.empty() && entry.agent != *agent) ||
        !is_asked_about(literal_text(entry)))
      return;
    const std::string subject =
        spelled(with_annotations(parse_subject(literal_text(entry)), Term::nil()));
    if (!told.emplace(*kind, entry.agent, subject).second) return;
    Note note{.at = std::string(entry.at)};
    if (*kind == Topic::Kind::Belief) {
      note.text = fmt::format("{} is {}, and the trace does not say why", subject, entry.to);
    } else {
      note.text = fmt::format("The {} {} is {}{}{}", name_of(*kind), subject, entry.to,
                              entry.reason.empty() ? "" : ": ", entry.reason);
      note.notes.push_back({"The trace does not have its history"});
    }
    found.push_back({*kind, {entry.agent, name_of(*kind), subject, entry.to, std::move(note)}});
  };
  for (const Entry& entry : trace.standings()) consider(entry);
  for (const auto& [owner, facts] : trace.present())
    for (const std::string& fact : facts)
      consider({.agent = owner, .kind = "belief", .subject = fact, .to = "believed"});
  return found;
}

}  // namespace tenet::why
