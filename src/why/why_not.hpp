// Why something did not happen to one agent: from the trace, and then from its program.
#pragma once

#include "why/conditions.hpp"

namespace tenet::why {

class Inquiry {
 public:
  Inquiry(const Trace& trace, std::string_view agent, const Unit& program, Narrator& narrator)
      : trace_(trace), agent_(agent), program_(program), narrator_(narrator) {}

  // What the program takes the literal for.
  static std::vector<Topic::Kind> kinds_of(const Unit& program, const Question& question);

  // For something that the trace does not have.
  Answer never(Topic::Kind kind, const Question& question);
  // For something that it has: adds what holds it back at the end, if the program tells.
  void add_obstacles(Note& note, const Topic& topic);

 private:
  void add_conditions(Note& note, Topic::Kind kind, const Term& literal);
  Note why_not(Topic::Kind kind, const Term& literal);
  void add_contexts(Note& note, TriggerKind event, const Term& literal);
  void add_sources(Note& note, Topic::Kind kind, const Term& literal);
  Note why_not_reached(const Mention& step, const Term& literal);
  Examiner& examiner();

  const Trace& trace_;
  std::string_view agent_;
  const Unit& program_;
  Narrator& narrator_;
  std::optional<Examiner> examiner_;
  std::set<std::pair<Topic::Kind, std::string>> asked_;
  int depth_ = 0;
};

}  // namespace tenet::why
