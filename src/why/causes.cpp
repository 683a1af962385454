#include "why/causes.hpp"

#include <algorithm>
#include <ranges>

namespace tenet::why {
namespace {

// Mail arrives within a round, so a search that goes further back would find nothing.
constexpr std::ptrdiff_t max_entries_in_transit = 100'000;

// The entry for the state that a desire or a plan had before, which `cause` always lists.
const Entry* previous_state(const Trace& trace, const Entry& entry) {
  if (entry.kind != "desire" && (entry.kind != "intention" || entry.to == "started"))
    return nullptr;
  for (const std::uint64_t seq : entry.causes) {
    const Entry* cause = seq < entry.seq ? trace.find(seq) : nullptr;
    if (cause != nullptr && cause->kind == entry.kind && cause->subject == entry.subject)
      return cause;
  }
  return nullptr;
}

// What made an adopted goal wanted, past the times that it had to wait.
const Entry* motive(const Trace& trace, const Entry& adoption) {
  const Entry* state = previous_state(trace, adoption);
  while (state != nullptr && state->to != "dormant") {
    const Entry* before = previous_state(trace, *state);
    if (before == nullptr || before->to == "dormant") return state;
    state = before;
  }
  return nullptr;
}

// No `cause` leads from one agent to another.
const Entry* sending(const Trace& trace, const Entry& receipt) {
  const auto& entries = trace.entries();
  const auto end = std::ranges::lower_bound(entries, receipt.seq, {}, &Entry::seq);
  const auto begin = end - std::min(end - entries.begin(), max_entries_in_transit);
  for (const Entry& entry : std::ranges::subrange(begin, end) | std::views::reverse)
    if (entry.to == "sent" && entry.agent == receipt.peer && entry.peer == receipt.agent &&
        entry.subject == receipt.subject && entry.performative == receipt.performative)
      return &entry;
  return nullptr;
}

}  // namespace

std::vector<const Entry*> causes_of(const Trace& trace, const Entry& entry) {
  std::vector<const Entry*> causes;
  const Entry* previous = previous_state(trace, entry);
  for (const std::uint64_t seq : entry.causes) {
    const Entry* cause = trace.find(seq);
    if (cause == nullptr || cause == previous) continue;
    const Entry* sent = cause->to == "received" ? sending(trace, *cause) : nullptr;
    causes.push_back(sent != nullptr ? sent : cause);
  }
  if (entry.to == "intended") causes.push_back(motive(trace, entry));
  if (entry.to == "received") causes.push_back(sending(trace, entry));
  std::erase(causes, nullptr);
  return causes;
}

}  // namespace tenet::why
