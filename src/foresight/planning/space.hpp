// What a search walks through. A PDDL problem and an agent's declared actions are both one.
#pragma once

#include <functional>

#include "foresight/planning/tuple_table.hpp"

namespace tenet::planning {

// Only the space knows what its words mean. Equal states have equal words.
using State = Tuple;

class Space {
 public:
  // `after` lasts only for the call.
  using Successor = std::function<void(MoveId move, double cost, State after)>;

  virtual std::vector<std::uint32_t> initial() const = 0;
  virtual bool is_goal(State state) = 0;
  virtual void expand(State state, const Successor& found) = 0;
  // Those of the task from which estimates are made.
  virtual void list_facts(State state, std::vector<FactId>& facts) = 0;

  // For a search that makes a state only when it takes the step. The lists last until the next
  // call.
  virtual const std::vector<MoveId>& applicable(State state) = 0;
  // False if the move does not apply.
  virtual bool apply(MoveId move, std::vector<std::uint32_t>& state) = 0;
  // Those that stand for it in that task.
  virtual Tuple operators_of(MoveId move) = 0;

  // Searches and estimates add theirs.
  Work work = 0;

 protected:
  ~Space() = default;
};

enum class Progress : std::uint8_t { Searching, Solved, Unsolvable, OutOfMemory };

// How a search reached a state.
struct Arrival {
  std::uint32_t parent = no_id;
  MoveId move = no_id;
};

inline std::vector<MoveId> moves_to(std::uint32_t state, const std::vector<Arrival>& arrivals) {
  std::vector<MoveId> backwards;
  for (; arrivals[state].parent != no_id; state = arrivals[state].parent)
    backwards.push_back(arrivals[state].move);
  return {backwards.rbegin(), backwards.rend()};
}

}  // namespace tenet::planning
