// Tells a history, with the causes of each change. It tells no cause twice.
#pragma once

#include <set>

#include "why/answer.hpp"
#include "why/topics.hpp"

namespace tenet::why {

// One line of an entry's `plans`.
struct PassedOver {
  std::string_view at, reason;
};
std::vector<PassedOver> plans_passed_over(const Entry& entry);

class Narrator {
 public:
  Narrator(const Trace& trace, bool tells_all) : trace_(trace), tells_all_(tells_all) {}

  Answer history(const Topic& topic);
  // Only what stood in its way.
  Answer setbacks(const Topic& topic);
  // One entry, for an answer about `agent`.
  Note tell(const Entry& entry, std::string_view agent);

 private:
  using Entries = std::span<const Entry* const>;

  Answer narrate(const Topic& topic, Entries entries);
  Note change(const Topic& topic, Entries run, int depth);
  void explain(Note& note, std::string_view agent, int depth);

  const Trace& trace_;
  bool tells_all_;
  std::set<const Entry*> told_;
};

}  // namespace tenet::why
