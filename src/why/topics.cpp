#include "why/topics.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <ranges>

namespace tenet::why {
namespace {

using Kind = Topic::Kind;

std::string_view mark_of(const Entry& entry) {
  if (entry.kind != "intention") return {};
  return entry.subject.substr(0, entry.subject.find_first_not_of("+-^!?"));
}

// The plan for `+!trip(rail)` belongs to the desire `trip(_)`, whose argument is `out`.
class OpenInstances {
 public:
  std::string_view goal_of(const Entry& entry) {
    const std::string_view text = literal_text(entry);
    if (entry.kind == "desire") {
      if (entry.to == "option" && text.find('_') != std::string_view::npos)
        if (Term goal = parse_subject(text); goal.is_open())
          live_[{entry.agent, text}] = std::move(goal);
      if (entry.to == "achieved" || entry.to == "failed" || entry.to == "dropped")
        live_.erase({entry.agent, text});
      return text;
    }
    const Term goal = live_.empty() ? Term() : parse_subject(text);
    for (const auto& [name, instance] : live_)
      if (name.first == entry.agent && matches(instance, goal)) return name.second;
    return text;
  }

 private:
  std::map<std::pair<std::string_view, std::string_view>, Term> live_;
};

}  // namespace

std::optional<Kind> kind_of(const Entry& entry, std::string_view asked) {
  const std::string_view mark = mark_of(entry);
  if (entry.kind == "desire" || mark == "+!" || mark == "-!")
    return asked.empty() || asked == "!" ? std::optional(Kind::Goal) : std::nullopt;
  if (entry.kind == "intention")
    return !asked.empty() && asked == mark ? std::optional(Kind::Event) : std::nullopt;
  if (!asked.empty()) return std::nullopt;
  if (entry.kind == "belief") return Kind::Belief;
  if (entry.kind == "action") return Kind::Action;
  if (entry.kind == "message") return Kind::Message;
  return std::nullopt;
}

Matcher::Matcher(const Question& question) : literal_(question.literal) {
  SymbolKey without_arguments = SymbolKey::of(literal_.symbol());
  without_arguments.arity = 0;
  name_ = spelled(intern(without_arguments));
}

bool Matcher::operator()(std::string_view text) {
  if (!text.starts_with(name_)) return false;
  const auto [known, is_new] = known_.try_emplace(text);
  if (is_new) known->second = matches(literal_, parse_subject(text));
  return known->second;
}

std::string_view literal_text(const Entry& entry) {
  return entry.subject.substr(mark_of(entry).size());
}

const Entry& Topic::outcome() const {
  const auto latest_first = entries | std::views::reverse;
  const auto desire = std::ranges::find(latest_first, "desire", &Entry::kind);
  if (desire != latest_first.end()) return **desire;
  // How a failure plan ends does not undo the failure.
  const auto own = std::ranges::find_if(latest_first, [](const Entry* entry) {
    return mark_of(*entry) != "-!" || entry->to == "started";
  });
  return own != latest_first.end() ? **own : *entries.back();
}

std::string_view Topic::state() const {
  const Entry& last = outcome();
  if (mark_of(last) == "-!") return "failed";
  if (kind != Kind::Belief || last.to == "stale" || last.to == "removed") return last.to;
  return last.subject == subject ? "believed" : "replaced";
}

std::vector<Topic> find_topics(const Trace& trace, const Question& question,
                               std::optional<std::string_view> agent) {
  std::vector<Topic> topics;
  boost::unordered_flat_map<std::tuple<Kind, std::string_view, std::string_view>, std::size_t>
      places;
  Matcher is_asked_about(question);
  OpenInstances instances;
  for (const Entry& entry : trace.entries()) {
    if (agent && !entry.owner().empty() && entry.owner() != *agent) continue;
    const std::optional<Kind> kind = kind_of(entry, question.mark);
    for (std::string_view subject : {literal_text(entry), entry.replaces}) {
      if (!kind || !is_asked_about(subject)) continue;
      if (kind == Kind::Goal) subject = instances.goal_of(entry);
      const auto [place, is_new] =
          places.try_emplace(std::tuple(*kind, entry.owner(), subject), topics.size());
      if (is_new) topics.push_back({*kind, entry.owner(), subject});
      topics[place->second].entries.push_back(&entry);
    }
  }
  std::ranges::reverse(topics);
  std::ranges::stable_sort(topics, std::greater(),
                           [](const Topic& topic) { return topic.entries.back()->seq; });
  std::ranges::stable_partition(topics, [](const Topic& topic) {
    return topic.kind != Kind::Belief || topic.state() == "believed";
  });
  return topics;
}

}  // namespace tenet::why
