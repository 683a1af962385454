#include "foresight/planning/task.hpp"

#include <algorithm>

namespace tenet::planning {

void normalise(std::vector<FactId>& facts) {
  std::ranges::sort(facts);
  facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
}

}  // namespace tenet::planning
