// The search for any plan, which goes on from wherever the relaxed plan is shortest. A step waits
// under the estimate of the state that it leaves, so only the steps that are taken cost an
// estimate.
#pragma once

#include <array>
#include <deque>
#include <map>

#include "foresight/planning/relaxed_plan.hpp"
#include "foresight/planning/space.hpp"

namespace tenet::planning {

class GreedySearch {
 public:
  GreedySearch(const Space& space, const Task& task, std::size_t most_bytes);

  // Stops once the space has done this much more work.
  Progress advance(Space& space, Work work);

  const std::vector<MoveId>& plan() const { return plan_; }
  std::uint64_t states() const { return states_.size(); }

 private:
  // Lowest estimate first, and then oldest first.
  struct Queue {
    std::map<std::uint32_t, std::deque<Arrival>> steps;
    std::int64_t turns = 0;
  };
  // The queues take turns. The first has every step, so the search misses no plan.
  enum QueueName : std::uint8_t {
    All,
    Helpful,  // The steps of the relaxed plan.
    Novel,    // Those that add a fact for the first time at this estimate, which gets off plateaus.
  };

  void enqueue(QueueName name, std::uint32_t estimate, Arrival step);
  Arrival dequeue();
  bool is_novel(Tuple operators, std::uint32_t estimate);
  bool visit(Space& space, Arrival arrival);

  std::size_t most_bytes_;
  RelaxedPlan heuristic_;
  TupleTable states_;
  std::vector<Arrival> arrivals_;
  std::array<Queue, 3> queues_;
  std::size_t queued_ = 0;
  std::uint32_t best_estimate_ = no_id;
  std::map<std::uint32_t, std::vector<bool>> seen_facts_;  // By estimate.
  std::vector<std::uint32_t> words_;
  std::vector<FactId> facts_;
  std::vector<MoveId> plan_;
};

}  // namespace tenet::planning
