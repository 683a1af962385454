// Answers a question from a trace.
#pragma once

#include "why/answer.hpp"
#include "why/question.hpp"
#include "why/sources.hpp"

namespace tenet::why {

struct Request {
  Question question;
  std::optional<std::string> agent;
  bool negated = false;    // Why did it not happen?
  bool tells_all = false;  // No limit on the answers, or on the length of a history.
};

// It has no answers if nothing is known. Throws `Error` if there is no such agent.
Report answer(const Trace& trace, SourceFiles& sources, const Request& request);

// For a question without an answer: what may have been meant, or nothing.
std::string advice(const Trace& trace, SourceFiles& sources, const Request& request);

}  // namespace tenet::why
