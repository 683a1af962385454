// The search for a cheapest plan. It is plain data that is given its space at each call, so it can
// be put aside or copied between any two steps.
#pragma once

#include <optional>

#include "foresight/planning/landmark_cut.hpp"
#include "foresight/planning/space.hpp"

namespace tenet::planning {

// Without a heuristic it takes the states in the order of their costs.
class AStar {
 public:
  AStar(const Space& space, std::optional<LandmarkCut> heuristic);

  // Estimates or expands one state.
  Progress step(Space& space);
  std::vector<MoveId> plan() const { return moves_to(last_, arrivals_); }
  std::uint32_t states() const { return states_.size(); }
  std::size_t bytes() const;
  // No plan is cheaper.
  double bound() const { return bound_; }

 private:
  struct Node {
    double cost;
    double estimate;  // Until it has its own, what follows from its parent's.
    bool is_estimated;
  };
  struct Entry {
    auto operator<=>(const Entry&) const = default;

    double total;
    double estimate;
    std::uint32_t state;
  };

  void enqueue(std::uint32_t state);
  void arrive(State state, Arrival arrival, double cost, double estimate);

  std::optional<LandmarkCut> heuristic_;
  TupleTable states_;
  std::vector<Node> nodes_;
  std::vector<Arrival> arrivals_;
  std::vector<Entry> open_;  // A heap.
  std::uint32_t last_ = 0;
  double bound_ = 0;
  std::vector<std::uint32_t> words_;
  std::vector<FactId> facts_;
};

// An estimate costs as much as hundreds of states, and in some tasks spares few. So two searches
// take turns, one blind and one informed, and the first to finish gives the answer.
class CheapestSearch {
 public:
  CheapestSearch(const Space& space, std::size_t most_bytes);

  // Adds the informed search. Any plan of the space must be one of the task too, if deletes are
  // ignored, and cost no more there.
  void inform(const Space& space, const Task& task);
  // Stops once the space has done this much more work.
  Progress advance(Space& space, Work work);

  const std::vector<MoveId>& plan() const { return plan_; }
  std::uint64_t states() const;

 private:
  std::size_t most_bytes_;
  std::optional<AStar> blind_;
  std::optional<AStar> informed_;
  std::int64_t blind_credit_ = 0;
  std::uint64_t forgotten_states_ = 0;
  std::vector<MoveId> plan_;
};

}  // namespace tenet::planning
