// `plan_with search`, while it is under way. It is plain data, and goes on a stretch at a time.
#pragma once

#include "foresight/planning/cheapest_search.hpp"
#include "foresight/planning/greedy_search.hpp"
#include "foresight/planning/relaxation.hpp"

namespace tenet {

class PlanSearch {
 public:
  enum class Result : std::uint8_t { Searching, Found, Impossible, GivenUp };

  PlanSearch(Mind& mind, const Instance& instance, const Term& left_out);

  // `unknown` gets the keys that it met and that could be refreshed.
  Result advance(Mind& mind, Vector<Term>& unknown);

  const planning::Domain& domain() const { return situation_.domain; }
  planning::Work work() const { return work_; }
  // Once it is found: a list of actions, with a variable for each result.
  const Term& steps() const { return steps_; }
  // What it found, or why it found nothing.
  const std::string& account() const { return account_; }

  std::uint64_t beliefs_digest = 0;  // As they were when it began.

 private:
  class Explorer;

  void relax(Explorer& explorer);
  planning::Progress explore(Explorer& explorer, planning::Work work);
  Result conclude(Explorer& explorer, planning::Progress progress);
  void write_plan(planning::Simulation& simulation);

  planning::Situation situation_;
  std::optional<planning::Candidates> candidates_;
  // One or the other.
  std::optional<planning::CheapestSearch> cheapest_;
  std::optional<planning::GreedySearch> greedy_;
  std::optional<planning::Relaxation> relaxation_;
  Vector<Term> moves_;
  TermMap<planning::MoveId> move_numbers_;
  // The first call that was left out for each kind of flaw.
  std::map<planning::Flaw, std::string> notes_;
  planning::Work budget_ = 0;
  planning::Work work_ = 0;
  planning::Work relaxing_work_ = 0;
  Term steps_;
  std::string account_;
};

}  // namespace tenet
