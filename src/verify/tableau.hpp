// An automaton for a formula about paths, built as it is needed. Its state is the set of formulas
// that the rest of the path has to satisfy.
#pragma once

#include <memory>

#include "verify/interning.hpp"

namespace tenet::verify {

class Tableau {
 public:
  using Set = std::uint64_t;     // Of formulas.
  using Truths = std::uint64_t;  // Of the propositions, in one state.

  // One way to satisfy a state's formulas.
  struct Way {
    Id next;
    Set put_off;  // No `until` may be among these for ever.
  };

  // Nothing is left to satisfy, whatever follows.
  static constexpr Id satisfied = 0;

  Tableau() { state_for(0); }

  // Each of these gives a formula. There may be 64.
  Id constant(bool value) { return add({value ? Kind::True : Kind::False}); }
  Id proposition(std::uint32_t number, bool value) {
    return add({value ? Kind::Holds : Kind::Fails, number});
  }
  Id both(Id left, Id right) { return add({Kind::And, left, right}); }
  Id either(Id left, Id right) { return add({Kind::Or, left, right}); }
  Id until(Id left, Id right) { return add({Kind::Until, left, right}); }
  // `right` holds up to and including a state in which `left` does, or for ever.
  Id release(Id left, Id right) { return add({Kind::Release, left, right}); }

  Id start(Id formula) { return state_for(Set{1} << formula); }
  // They stay where they are.
  const std::vector<Way>& ways(Id state, Truths truths);

 private:
  enum class Kind : std::uint8_t { True, False, Holds, Fails, And, Or, Until, Release };

  struct Node {
    bool operator==(const Node&) const = default;

    Kind kind;
    Id left = 0;
    Id right = 0;
  };
  struct Partial {
    Set to_do;
    Set done = 0;
    Set next = 0;
    Set put_off = 0;
  };

  Id add(Node node);
  Id state_for(Set formulas);
  void complete(Partial partial, Truths truths, std::vector<Partial>& found) const;

  std::vector<Node> nodes_;
  std::vector<Set> states_;
  boost::unordered_flat_map<std::pair<Id, Truths>, std::unique_ptr<std::vector<Way>>> ways_;
};

}  // namespace tenet::verify
