#include "why/narrator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "why/causes.hpp"
#include "why/wording.hpp"

namespace tenet::why {
namespace {

// Of a history with more changes than this, only the first and the last are told.
constexpr std::size_t max_changes = 24;
constexpr std::size_t first_changes = 2;
constexpr std::size_t last_changes = 10;
// How many levels of causes to tell. The shorter the history, and the later the change, the more.
int cause_depth(std::size_t position, std::size_t changes) {
  if (changes <= 4) return 5;
  return position + 6 >= changes ? 4 : 2;
}

bool is_setback(const Entry& entry) {
  constexpr std::array<std::string_view, 9> setbacks{"dormant", "waiting", "inhibited",
                                                     "failed",  "dropped", "suspended",
                                                     "stopped", "denied",  "cancelled"};
  return std::ranges::count(setbacks, entry.to) > 0 ||
         (entry.kind == "desire" && !entry.plans.empty());
}

bool repeats(const Entry* a, const Entry* b) {
  if (a->to != b->to) return false;
  return a->to == "renewed" || (a->kind == "message" && a->reason == b->reason);
}

Note summary(std::span<const Entry* const> entries) {
  std::map<std::string_view, std::size_t> counts;
  for (const Entry* entry : entries) ++counts[entry->to];
  std::string parts;
  for (const auto& [to, count] : counts)
    parts += fmt::format("{}{} {}", parts.empty() ? "" : ", ", count, to);
  return {fmt::format("From {} to {} came {} more changes, which --all shows: {}",
                      duration_text(entries.front()->time), duration_text(entries.back()->time),
                      entries.size(), parts)};
}

}  // namespace

std::vector<PassedOver> plans_passed_over(const Entry& entry) {
  std::vector<PassedOver> plans;
  for (std::string_view rest = entry.plans; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    std::size_t end = line.find(": ");
    while (end != std::string_view::npos &&
           (end == 0 || line[end - 1] < '0' || line[end - 1] > '9'))
      end = line.find(": ", end + 1);
    plans.push_back(end == std::string_view::npos
                        ? PassedOver{"", line}
                        : PassedOver{line.substr(0, end), line.substr(end + 2)});
  }
  return plans;
}

Answer Narrator::history(const Topic& topic) { return narrate(topic, topic.entries); }

Answer Narrator::setbacks(const Topic& topic) {
  std::vector<const Entry*> entries;
  const Entry* outcome = &topic.outcome();
  for (const Entry* entry : topic.entries)
    if (entry == outcome || is_setback(*entry)) entries.push_back(entry);
  return narrate(topic, entries);
}

Note Narrator::tell(const Entry& entry, std::string_view agent) {
  Note note{fmt::format("At {} {}", duration_text(entry.time), what_happened(entry, agent)),
            std::string(entry.at), &entry};
  if (told_.insert(&entry).second) explain(note, agent, 1);
  return note;
}

Answer Narrator::narrate(const Topic& topic, Entries entries) {
  std::vector<Entries> runs;
  for (auto begin = entries.begin(); begin != entries.end();) {
    const auto end = std::find_if_not(begin + 1, entries.end(),
                                      [&](const Entry* entry) { return repeats(*begin, entry); });
    runs.emplace_back(std::exchange(begin, end), end);
  }
  Answer answer{topic.agent, name_of(topic.kind), std::string(topic.subject), topic.state(),
                Note{headline(topic)}};
  const bool is_cut = !tells_all_ && runs.size() > max_changes;
  const std::size_t resumes = is_cut ? runs.size() - last_changes : 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (is_cut && i == first_changes) {
      answer.note.notes.push_back(summary({runs[i].begin(), runs[resumes].begin()}));
      i = resumes;
    }
    answer.note.notes.push_back(change(topic, runs[i], cause_depth(i, runs.size())));
  }
  return answer;
}

Note Narrator::change(const Topic& topic, Entries run, int depth) {
  const Entry& entry = *run.back();
  const std::string time = duration_text(entry.time);
  Note note{.at = std::string(entry.at), .entry = &entry};
  told_.insert(&entry);
  if (run.size() > 1) {
    note.text =
        fmt::format("From {} to {} it was {} {} times, the last: {}",
                    duration_text(run.front()->time), time, entry.to, run.size(), entry.reason);
    return note;
  }
  note.text = fmt::format("At {} {}", time, what_happened(entry, topic.agent, &topic));
  // Its own earlier changes are above it, or were left out on purpose.
  for (const Entry* cause : causes_of(trace_, entry))
    if (std::ranges::binary_search(topic.entries, cause->seq, {}, &Entry::seq)) told_.insert(cause);
  explain(note, topic.agent, depth);
  return note;
}

void Narrator::explain(Note& note, std::string_view agent, int depth) {
  for (const auto& [at, reason] : plans_passed_over(*note.entry))
    note.notes.push_back({fmt::format("A plan was passed over: {}", reason), std::string(at)});
  if (depth == 0) return;
  for (const Entry* cause : causes_of(trace_, *note.entry)) {
    if (!told_.insert(cause).second) continue;
    Note because{
        fmt::format("Because at {} {}", duration_text(cause->time), what_happened(*cause, agent)),
        std::string(cause->at), cause};
    explain(because, agent, depth - 1);
    note.notes.push_back(std::move(because));
  }
}

}  // namespace tenet::why
