#include "verify/paths.hpp"

#include <deque>

namespace tenet::verify {
namespace {

constexpr Id nodes_between_polls = 4096;

}  // namespace

PathSearch::PathSearch(const Graph& graph, Tableau& tableau,
                       std::span<const Tableau::Truths> truths, std::function<void()> poll)
    : graph_(graph), tableau_(tableau), truths_(truths), poll_(std::move(poll)) {}

Id PathSearch::node_for(Id state, Id automaton, Id parent, Id move) {
  if (automaton >= node_ids_.size()) node_ids_.resize(automaton + 1);
  if (node_ids_[automaton].empty()) node_ids_[automaton].resize(graph_.size(), no_id);
  Id& id = node_ids_[automaton][state];
  if (id != no_id) return id;
  nodes_.push_back({state, automaton, parent, move, &tableau_.ways(automaton, truths_[state])});
  return id = static_cast<Id>(nodes_.size() - 1);
}

// Any path can be continued fairly, so such a node needs no loop.
bool PathSearch::is_satisfied(Id node) const {
  const std::vector<Tableau::Way>& ways = *nodes_[node].ways;
  return !ways.empty() && ways.front().next == Tableau::satisfied;
}

std::optional<Id> PathSearch::explore(bool stops) {
  for (Id id = 0; id < nodes_.size(); ++id) {
    if (id % nodes_between_polls == nodes_between_polls - 1) poll_();
    if (is_satisfied(id) && stops) return id;
    if (is_satisfied(id)) continue;
    const Node node = nodes_[id];
    for (const Tableau::Way& way : *node.ways)
      for (const Edge& edge : graph_.edges_of(node.state))
        if (edge.state < graph_.size()) node_for(edge.state, way.next, id, edge.move);
  }
  return std::nullopt;
}

std::size_t PathSearch::link_count(Id node) const {
  return is_satisfied(node)
             ? 0
             : nodes_[node].ways->size() * graph_.edges_of(nodes_[node].state).size();
}

PathSearch::Link PathSearch::link(Id node, std::size_t position) const {
  const std::span<const Edge> edges = graph_.edges_of(nodes_[node].state);
  const Tableau::Way& way = (*nodes_[node].ways)[position / edges.size()];
  const Edge& edge = edges[position % edges.size()];
  return {edge.state < graph_.size() ? node_ids_[way.next][edge.state] : no_id, edge.move,
          way.put_off};
}

// Tarjan's algorithm, without recursion.
void PathSearch::for_each_component(const std::function<void(std::span<const Id>)>& visit) {
  struct Call {
    Id node;
    Id lowest;
    std::size_t position = 0;
  };
  components_.assign(nodes_.size(), no_id);
  std::vector<Id> places(nodes_.size(), no_id);  // In `open`.
  std::vector<Id> open;
  std::vector<Call> calls;
  Id entered = 0;
  const auto enter = [&](Id node) {
    if (++entered % nodes_between_polls == 0) poll_();
    calls.push_back({node, places[node] = static_cast<Id>(open.size())});
    open.push_back(node);
  };
  for (Id root = 0; root < nodes_.size(); ++root) {
    if (places[root] == no_id) enter(root);
    while (!calls.empty()) {
      Call& call = calls.back();
      if (call.position < link_count(call.node)) {
        const Id next = link(call.node, call.position++).node;
        if (next == no_id || components_[next] != no_id) continue;
        places[next] == no_id ? enter(next)
                              : void(call.lowest = std::min(call.lowest, places[next]));
        continue;
      }
      const Call ended = call;
      calls.pop_back();
      if (ended.lowest < places[ended.node]) {
        calls.back().lowest = std::min(calls.back().lowest, ended.lowest);
        continue;
      }
      const std::span<const Id> component = std::span(open).subspan(ended.lowest);
      for (const Id node : component) components_[node] = ended.node;
      visit(component);
      open.resize(ended.lowest);
    }
  }
}

PathSearch::Needs PathSearch::all_needs() const {
  Debts all;
  all.of.fill(~Seats{0});
  return {all.without(forgiven), ~Tableau::Set{0}};
}

PathSearch::Needs PathSearch::after(const Needs& needs, const Link& link) const {
  Needs left{needs.debts, needs.promises & link.put_off};
  if (!left.debts.empty())
    left.debts =
        left.debts.without(graph_.paid_by(link.move)) & graph_.owed_in(nodes_[link.node].state);
  return left;
}

// A loop can take every link of a component, and under weak fairness more links never do harm.
bool PathSearch::is_accepting(std::span<const Id> component) const {
  Needs needs = all_needs();
  for (const Id node : component) {
    for (std::size_t position = 0; position < link_count(node); ++position) {
      const Link next = link(node, position);
      if (next.node == no_id || components_[next.node] != components_[node]) continue;
      needs = after(needs, next);
      if (needs == Needs()) return true;
    }
  }
  return false;
}

std::optional<Path> PathSearch::find(Id formula) {
  if (graph_.size() == 0) return std::nullopt;
  node_for(0, tableau_.start(formula), no_id, no_id);
  if (const std::optional<Id> end = explore(true)) return Path{stem_to(*end)};
  Id nearest = no_id;
  for_each_component([&](std::span<const Id> component) {
    const Id first = std::ranges::min(component);
    if (first < nearest && is_accepting(component)) nearest = first;
  });
  return nearest == no_id ? std::nullopt
                          : std::optional(Path{stem_to(nearest), loop_from(nearest)});
}

std::vector<bool> PathSearch::find_all(Id formula) {
  const Id start = tableau_.start(formula);
  for (Id state = 0; state < graph_.size(); ++state) node_for(state, start, no_id, no_id);
  explore(false);
  std::vector<bool> has_path(nodes_.size());
  const auto leads_on = [&](Id node) {
    for (std::size_t position = 0; position < link_count(node); ++position)
      if (const Id next = link(node, position).node; next != no_id && has_path[next]) return true;
    return is_satisfied(node);
  };
  for_each_component([&](std::span<const Id> component) {
    if (std::ranges::any_of(component, leads_on) || is_accepting(component))
      for (const Id node : component) has_path[node] = true;
  });
  has_path.resize(graph_.size());
  return has_path;
}

std::vector<Edge> PathSearch::stem_to(Id node) const {
  std::vector<Edge> stem;
  for (; nodes_[node].parent != no_id; node = nodes_[node].parent)
    stem.push_back({nodes_[node].state, nodes_[node].move});
  std::ranges::reverse(stem);
  return stem;
}

// It goes each time to the nearest link that meets one more need, and then home.
std::vector<Edge> PathSearch::loop_from(Id start) const {
  std::vector<Edge> loop;
  Needs needs = all_needs();
  for (Id at = start; needs != Needs() || at != start;) {
    const auto is_goal = [&](const Link& each) {
      return needs == Needs() ? each.node == start : after(needs, each) != needs;
    };
    for (const Link& each : shortest_way(at, is_goal)) {
      needs = after(needs, each);
      at = each.node;
      loop.push_back({nodes_[at].state, each.move});
    }
  }
  return loop;
}

// Within the component, where there has to be one.
std::vector<PathSearch::Link> PathSearch::shortest_way(
    Id from, const std::function<bool(const Link&)>& is_goal) const {
  boost::unordered_flat_map<Id, std::pair<Id, Link>> arrivals{{from, {no_id, {}}}};
  for (std::deque<Id> pending{from}; !pending.empty(); pending.pop_front()) {
    for (std::size_t position = 0; position < link_count(pending.front()); ++position) {
      const Link next = link(pending.front(), position);
      if (next.node == no_id || components_[next.node] != components_[from]) continue;
      if (!is_goal(next)) {
        if (arrivals.try_emplace(next.node, pending.front(), next).second)
          pending.push_back(next.node);
        continue;
      }
      std::vector<Link> way{next};
      for (Id node = pending.front(); node != from; node = arrivals.at(node).first)
        way.push_back(arrivals.at(node).second);
      std::ranges::reverse(way);
      return way;
    }
  }
  throw std::logic_error("a component has no way to what it was found to have");
}

}  // namespace tenet::verify
