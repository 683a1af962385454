// Finds the part of a condition that fails, given the beliefs at the end of a trace.
#pragma once

#include "why/final_beliefs.hpp"
#include "why/narrator.hpp"
#include "why/outline.hpp"

namespace tenet::why {

class Examiner {
 public:
  Examiner(const Trace& trace, std::string_view agent, const Unit& program, Narrator& narrator)
      : trace_(trace),
        agent_(agent),
        program_(program),
        narrator_(narrator),
        beliefs_(trace, agent, program) {}

  // Says whether the condition, which it calls `name`, holds where the head matches `literal`.
  Note examine(const Definition& definition, const Term& literal, std::string_view name);
  bool holds(const Term& literal);

 private:
  class Search;

  Note blame_literal(const Term& literal, const std::string& text);
  bool is_unknown(const Term& formula, int depth = 0);
  std::vector<Note> latest_change(const Term& pattern, bool is_held);

  const Trace& trace_;
  std::string_view agent_;
  const Unit& program_;
  Narrator& narrator_;
  FinalBeliefs beliefs_;
  int depth_ = 0;
};

// What a definition's condition is called in an answer.
std::string_view condition_name(const Definition& definition);

}  // namespace tenet::why
