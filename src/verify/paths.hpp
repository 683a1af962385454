// Looks for a fair path through a graph that satisfies a tableau, in the product of the two.
#pragma once

#include <optional>

#include "verify/graph.hpp"
#include "verify/tableau.hpp"

namespace tenet::verify {

struct Path {
  std::vector<Edge> stem;
  std::vector<Edge> loop{};  // Empty if it does not matter how the path goes on.
};

class PathSearch {
 public:
  // `truths` has an entry for each state of the graph. `poll` is called now and then, and may
  // throw.
  PathSearch(const Graph& graph, Tableau& tableau, std::span<const Tableau::Truths> truths,
             std::function<void()> poll);

  // From the first state. If one needs no loop, it is a shortest such.
  std::optional<Path> find(Id formula);
  // For each state, whether there is one from it.
  std::vector<bool> find_all(Id formula);

  Debts forgiven;  // A path is fair even if it never pays these.

 private:
  struct Node {
    Id state;
    Id automaton;
    Id parent;
    Id move;
    const std::vector<Tableau::Way>* ways = nullptr;
  };
  struct Link {
    Id node;
    Id move;
    Tableau::Set put_off;
  };
  // What a loop has yet to do, to be fair and to satisfy the tableau.
  struct Needs {
    bool operator==(const Needs&) const = default;

    Debts debts{};
    Tableau::Set promises = 0;
  };

  Id node_for(Id state, Id automaton, Id parent, Id move);
  // Returns the first node that satisfies the tableau outright, if it `stops` there.
  std::optional<Id> explore(bool stops);
  std::size_t link_count(Id node) const;
  // Its node is `no_id` if it leads out of the graph.
  Link link(Id node, std::size_t position) const;
  bool is_satisfied(Id node) const;
  // Calls `visit` with each strongly connected component, after those that it leads to.
  void for_each_component(const std::function<void(std::span<const Id>)>& visit);
  Needs all_needs() const;
  Needs after(const Needs& needs, const Link& link) const;
  bool is_accepting(std::span<const Id> component) const;
  std::vector<Edge> stem_to(Id node) const;
  std::vector<Edge> loop_from(Id start) const;
  std::vector<Link> shortest_way(Id from, const std::function<bool(const Link&)>& is_goal) const;

  const Graph& graph_;
  Tableau& tableau_;
  std::span<const Tableau::Truths> truths_;
  std::function<void()> poll_;
  std::vector<Node> nodes_;
  std::vector<std::vector<Id>> node_ids_;  // By the state of the tableau, then of the graph.
  std::vector<Id> components_;
};

}  // namespace tenet::verify
