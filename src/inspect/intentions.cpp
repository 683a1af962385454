// The intention graph: who waits for whom, and which desires stand behind which.
#include <fmt/format.h>

#include <set>

#include "inspect/frames.hpp"
#include "inspect/views.hpp"
#include "mind/declared/state.hpp"

namespace tenet::inspect {
namespace {

constexpr std::size_t intentions_per_page = 40;
constexpr std::size_t max_losers_drawn = 3;

class Graph {
 public:
  Graph(Mind& mind, std::vector<Intention*> drawn) : mind_(mind), drawn_(std::move(drawn)) {
    for (Intention* intention : drawn_) add_intention(*intention);
    for (const Intention* intention : drawn_) {
      if (intention->state == Intention::State::Waiting) add_waits(*intention);
      if (const Instance* instance = pursued_by(*intention)) add_losers(*intention, *instance);
    }
  }

  Value nodes = Value::array();
  Value edges = Value::array();

 private:
  static std::string key_of(const Intention& intention) { return fmt::format("i{}", intention.id); }

  const Instance& instance_at(std::size_t index) const {
    return mind_.agent.deliberation->instances.items[index];
  }

  const Instance* pursued_by(const Intention& intention) const {
    const bool pursues = intention.purpose == Purpose::Pursuit && intention.instance != no_instance;
    return pursues && instance_at(intention.instance).goal ? &instance_at(intention.instance)
                                                           : nullptr;
  }

  void add_intention(Intention& intention) {
    Value& node = nodes.emplace_back(describe_intention(mind_, intention));
    node["key"] = key_of(intention);
    if (const Instance* instance = pursued_by(intention))
      node["desire"] = describe_desire(mind_, *instance);
  }

  // For one that no plan is running for. Gives its key.
  std::string add_desire(const Instance& instance) {
    std::string key = fmt::format("d{}", instance.serial);
    if (idle_desires_.insert(instance.serial).second)
      nodes.push_back({{"key", key}, {"desire", describe_desire(mind_, instance)}});
    return key;
  }

  void link(const Intention& from, const std::string& to, std::string_view kind) {
    edges.push_back({{"from", key_of(from)}, {"to", to}, {"kind", kind}});
  }

  bool works_for(const Intention& worker, const Intention& waiter) const {
    if (worker.has_duties() &&
        std::ranges::count(worker.duties().awaiters, waiter.id, &Awaiter::id))
      return true;
    const Wait& wait = waiter.wait;
    if (waiter.waits_for(Wait::Kind::Desire))
      return worker.purpose == Purpose::Pursuit && worker.instance == wait.subject.number();
    if (waiter.waits_for(Wait::Kind::Refresh))
      return worker.purpose == Purpose::Refresh && worker.duties().subject == wait.subject;
    const Box<Deliberation>& state = mind_.agent.deliberation;
    return waiter.waits_for(Wait::Kind::Action) && state && state->flights.contains(wait.serial) &&
           state->flights.at(wait.serial).script.id == worker.id;
  }

  void add_waits(const Intention& waiter) {
    for (const Intention* worker : drawn_)
      if (works_for(*worker, waiter)) link(waiter, key_of(*worker), "waits");
    if (!waiter.waits_for(Wait::Kind::Desire)) return;
    const Instance& subgoal = instance_at(static_cast<std::size_t>(waiter.wait.subject.number()));
    if (subgoal.is_alive() && subgoal.members.empty()) link(waiter, add_desire(subgoal), "waits");
  }

  void add_losers(const Intention& winner, const Instance& instance) {
    std::set<std::uint32_t> losers;
    for (const std::uint32_t index : instance.inhibited)
      if (losers.size() < max_losers_drawn &&
          instance_at(index).state == InstanceState::Inhibited && losers.insert(index).second)
        link(winner, add_desire(instance_at(index)), "inhibits");
  }

  Mind& mind_;
  std::vector<Intention*> drawn_;
  std::set<std::uint64_t> idle_desires_;
};

bool has_goal_found(const Search& search, Intention& intention) {
  if (search.is_empty()) return true;
  for (std::uint32_t depth = 0; depth < intention.frames.size(); ++depth)
    if (!intention.frames[depth].has(Frame::Inline) &&
        search.finds(Mind::goal_of(intention, depth)))
      return true;
  return false;
}

}  // namespace

Value draw_intentions(Mind& mind, const serve::Request& request, std::uint64_t stepping) {
  std::vector<Intention*> all;
  for (const Box<Intention>& intention : mind.agent.intentions)
    if (intention && !intention->frames.empty()) all.push_back(&*intention);
  const bool is_paged = all.size() > intentions_per_page;
  std::ranges::sort(all, {}, [&](const Intention* intention) {
    return is_paged && intention->id == stepping ? 0 : intention->id;
  });

  Listing page(request, intentions_per_page);
  std::vector<Intention*> drawn;
  for (Intention* intention : all)
    if (!page.is_done() && has_goal_found(page.search, *intention) && page.takes_next())
      drawn.push_back(intention);
  Graph graph(mind, std::move(drawn));
  Value view = page.finish(all.size());
  view["items"] = std::move(graph.nodes);
  view["edges"] = std::move(graph.edges);
  return view;
}

}  // namespace tenet::inspect
