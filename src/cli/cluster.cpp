// `tenet cluster status`.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cluster/net/survey.hpp"
#include "cluster/partition.hpp"
#include "json/value.hpp"

namespace tenet::cli {
namespace {

using json::Value;

Value view_of_node(const cluster::Survey& found, const cluster::Survey::Node& node) {
  const Value figures = Value::parse(node.figures.value_or(""), nullptr, false);
  Value view{{"name", node.name},
             {"id", node.id},
             {"state", !node.trouble.empty() ? "waiting" : (node.figures ? node.state : "silent")},
             {"address", json::member(figures, "address")},
             {"partitions", Value::array()},
             {"backlog", json::member(figures, "backlog")}};
  for (std::size_t number = 0; number < found.partitions.size(); ++number)
    if (found.partitions[number].holder == node.id) view["partitions"].push_back(number);
  if (!node.trouble.empty()) view["trouble"] = node.trouble;
  return view;
}

Value view_of_cluster(cluster::Survey found) {
  std::ranges::sort(found.nodes, {}, &cluster::Survey::Node::name);
  Value view{{"cluster", found.cluster},
             {"server", found.server},
             {"healthy", true},
             {"nodes", Value::array()},
             {"partitions", Value::array()}};
  for (const cluster::Survey::Node& node : found.nodes)
    view["nodes"].push_back(view_of_node(found, node));
  for (const auto& [holder, token, waiting] : found.partitions) {
    const auto node = std::ranges::find(found.nodes, holder, &cluster::Survey::Node::id);
    const bool is_held = node != found.nodes.end();
    if (!is_held || !node->figures || !node->trouble.empty()) view["healthy"] = false;
    view["partitions"].push_back({{"number", view["partitions"].size()},
                                  {"node", is_held ? Value(node->name) : Value()},
                                  {"token", token},
                                  {"batches_waiting", waiting}});
  }
  return view;
}

// "0-20 31".
std::string as_ranges(const std::vector<std::size_t>& numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(numbers[first])
                                   : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return fmt::format("{}", fmt::join(ranges, " "));
}

void print_nodes(const Value& nodes) {
  using Line = std::array<std::string, 5>;
  const auto text = [](const Value& value) -> std::string {
    return value.is_string() ? value.get<std::string>() : (value.is_null() ? "?" : value.dump());
  };
  std::vector<Line> lines{{"NODE", "STATE", "ADDRESS", "BACKLOG", "PARTITIONS"}};
  for (const Value& node : nodes) {
    const std::vector<std::size_t> held = node["partitions"];
    lines.push_back({text(node["name"]), text(node["state"]), text(node["address"]),
                     text(node["backlog"]),
                     held.empty() ? "0" : fmt::format("{} ({})", held.size(), as_ranges(held))});
  }
  std::array<std::size_t, 4> widths{};
  for (const Line& line : lines)
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  for (const Line& line : lines)
    fmt::print("{:{}}  {:{}}  {:{}}  {:>{}}  {}\n", line[0], widths[0], line[1], widths[1], line[2],
               widths[2], line[3], widths[3], line[4]);
  for (const Value& node : nodes)
    if (node.contains("trouble"))
      fmt::print("{} waits: {}\n", text(node["name"]), text(node["trouble"]));
}

void print_cluster(const Value& view) {
  std::vector<std::size_t> free;
  std::uint64_t waiting = 0;
  for (const Value& partition : view["partitions"]) {
    if (partition["node"].is_null()) free.push_back(partition["number"]);
    waiting += partition["batches_waiting"].get<std::uint64_t>();
  }
  fmt::print("cluster {} at {}\n", json::text_of(view["cluster"]), json::text_of(view["server"]));
  fmt::print("nodes: {}, partitions: {}, batches of mail waiting: {}\n", view["nodes"].size(),
             view["partitions"].size(), waiting);
  if (!free.empty()) fmt::print("partitions without a node: {}\n", as_ranges(free));
  if (const Value& agent = json::member(view, "agent"); !agent.is_null())
    fmt::print("{} belongs to partition {}, on {}\n", json::text_of(agent["name"]),
               agent["partition"].dump(),
               agent["node"].is_null() ? "no node" : json::text_of(agent["node"]));
  if (view["nodes"].empty()) return;
  fmt::print("\n");
  print_nodes(view["nodes"]);
}

}  // namespace

int show_cluster(const std::string& url, const std::optional<std::string>& agent, bool as_json) {
  Value view = view_of_cluster(cluster::survey(url));
  if (agent) {
    const Value home = view["partitions"][cluster::partition_of(*agent, view["partitions"].size())];
    view["agent"] = {{"name", *agent}, {"partition", home["number"]}, {"node", home["node"]}};
  }
  as_json ? fmt::print("{}\n", json::write(view, 2)) : print_cluster(view);
  return view["healthy"] == true ? 0 : 1;
}

}  // namespace tenet::cli
