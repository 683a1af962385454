// Answers from how things stand, for what a trace has no entries of.
#pragma once

#include "why/answer.hpp"
#include "why/topics.hpp"

namespace tenet::why {

struct Standing {
  Topic::Kind kind;
  Answer answer;
};

// The present facts and the standings that match, apart from those of `topics`.
std::vector<Standing> find_standings(const Trace& trace, const Question& question,
                                     std::optional<std::string_view> agent,
                                     const std::vector<Topic>& topics);

}  // namespace tenet::why
