// What an agent notes only because a store keeps it.
#pragma once

#include <unordered_map>

#include "mind/marks.hpp"
#include "mind/watches.hpp"

namespace tenet {

namespace durable {
class Edition;
}

struct Journal {
  struct TopicHash {
    std::size_t operator()(const Topic& topic) const { return topic.key; }
  };

  std::shared_ptr<durable::Edition> edition;  // Its program. Only the store looks into it.
  Marks intentions;
  // A topic is only a hash, and is stored as the pattern that it was made from.
  std::unordered_map<Topic, Term, TopicHash> patterns;
};

}  // namespace tenet
