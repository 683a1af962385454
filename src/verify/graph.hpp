// The states that have been explored, in the order of their distance from the first.
#pragma once

#include <functional>
#include <stdexcept>

#include "verify/interning.hpp"
#include "verify/move.hpp"

namespace tenet::verify {

struct Edge {
  Id state;
  Id move;
};

struct Graph {
  Id size() const { return static_cast<Id>(starts.size() - 1); }
  // They may lead to states beyond the last, which have been seen but not explored.
  std::span<const Edge> edges_of(Id state) const {
    return {edges.data() + starts[state], edges.data() + starts[state + 1]};
  }

  std::vector<Edge> edges;
  std::vector<std::size_t> starts{0};
  std::function<Debts(Id state)> owed_in;
  std::function<Debts(Id move)> paid_by;
};

// A bound has been met. It says which.
class Cut : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tenet::verify
