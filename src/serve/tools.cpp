#include "serve/tools.hpp"

#include <fmt/format.h>

#include "json/mapping.hpp"
#include "serve/api.hpp"
#include "serve/explanation.hpp"

namespace tenet::serve {
namespace {

constexpr std::size_t max_agents_named = 50;
constexpr std::size_t max_tool_name = 56;  // Models allow 64, and a suffix may follow.

struct FixedTool {
  struct Argument {
    std::string_view name;
    std::string_view type;
    std::string_view help;
    bool is_required = true;
  };

  std::string_view name;
  std::string_view help;
  bool only_reads;
  std::vector<Argument> arguments;
  Result (*run)(Api&, const Value&);
};

const std::vector<FixedTool>& fixed_tools() {
  constexpr FixedTool::Argument agent{"agent", "string", "The agent's name"};
  constexpr FixedTool::Argument goal{"id", "string", "The id that the goal was given"};
  static const std::vector<FixedTool> all{
      {"tenet_agents",
       "List the agents.",
       true,
       {},
       [](Api& api, const Value& /*given*/) { return Result{api.agents.list()}; }},
      {"tenet_agent",
       "Show what an agent believes, desires and is doing now.",
       true,
       {agent},
       [](Api& api, const Value& given) {
         return Result{api.agents.describe(given["agent"], false)};
       }},
      {"tenet_goal",
       "Show how a goal stands, or how it ended.",
       true,
       {goal, {"wait", "number", "Seconds to wait for it to end", false}},
       [](Api& api, const Value& given) {
         return api.goals.await(given["id"], nullptr, patience_of(given.value("wait", 0.0)));
       }},
      {"tenet_cancel_goal",
       "Cancel a goal, or stop maintaining it.",
       false,
       {goal},
       [](Api& api, const Value& given) { return api.goals.cancel(given["id"], nullptr); }},
      {"tenet_withdraw_belief",
       "Take back a fact that an agent was told.",
       false,
       {agent, {"term", "string", "The fact as tenet_agent shows it"}},
       [](Api& api, const Value& given) {
         return api.agents.withdraw(given["agent"], {{"term", given["term"]}});
       }},
      {"tenet_why",
       "Explain a belief, goal or action of an agent.",
       true,
       {agent,
        {"term", "string", "Such as stock(bolts, N), or !ship(bolts) for a goal"},
        {"not", "boolean", "Say why it did not happen", false}},
       [](Api& api, const Value& given) {
         return explain(api, {given["agent"], given["term"], given.value("not", false)});
       }},
      {"tenet_approvals",
       "List the actions that wait for a person's approval.",
       true,
       {},
       [](Api& api, const Value& /*given*/) { return Result{api.agents.approvals(nullptr)}; }},
      {"tenet_answer_approval",
       "Pass on a person's yes or no to an action that waits for it. Ask the person first.",
       false,
       {agent,
        {"id", "integer", "From tenet_approvals"},
        {"approved", "boolean", "The person's answer"}},
       [](Api& api, const Value& given) {
         return api.agents.answer_approval(given["agent"], given["id"], given["approved"]);
       }},
  };
  return all;
}

const FixedTool* find_fixed_tool(std::string_view name) {
  const auto found = std::ranges::find(fixed_tools(), name, &FixedTool::name);
  return found != fixed_tools().end() ? &*found : nullptr;
}

Value entry_of(const FixedTool& tool) {
  Value schema{{"type", "object"},
               {"properties", Value::object()},
               {"required", Value::array()},
               {"additionalProperties", false}};
  for (const FixedTool::Argument& each : tool.arguments) {
    schema["properties"][std::string(each.name)] = {{"type", each.type},
                                                    {"description", each.help}};
    if (each.is_required) schema["required"].push_back(each.name);
  }
  return {{"name", tool.name},
          {"description", tool.help},
          {"inputSchema", std::move(schema)},
          {"annotations", {{"readOnlyHint", tool.only_reads}}}};
}

void check_arguments(const FixedTool& tool, const Value& given) {
  for (const auto& [name, value] : given.get_ref<const Value::object_t&>())
    if (std::ranges::count(tool.arguments, name, &FixedTool::Argument::name) == 0)
      throw json::Misfit(
          fmt::format("{} takes no argument \"{}\"", tool.name, json::excerpt(name)));
  for (const FixedTool::Argument& each : tool.arguments) {
    const Value& value = json::member(given, each.name);
    const bool fits =
        each.type == "integer" ? value.is_number_integer() : each.type == value.type_name();
    if (!fits && (each.is_required || given.contains(each.name)))
      throw json::Misfit(
          fmt::format("{} needs \"{}\" of the type {}", tool.name, each.name, each.type));
  }
}

std::string tool_name_for(const Signature& signature) {
  std::string name = (signature.head.symbol().negated ? "not_" : "") +
                     std::string(signature.head.name().substr(0, max_tool_name - 4));
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name.empty() ? "_" : name;
}

// The argument that picks the agent gives way to a declared one of its name.
std::string agent_argument(const Signature& signature) {
  std::string name = "agent";
  const auto is_taken = [&name](const Parameter& each) { return json::same_name(each.name, name); };
  while (std::ranges::any_of(signature.parameters, is_taken)) name.insert(0, "to_");
  return name;
}

Value offer_of(const Signature& signature) {
  return {{"tool", tool_name_for(signature)},
          {"name", signature.name()},
          {"text", signature.text()},
          {"schema", signature.schema()},
          {"is_goal", signature.kind == Signature::Kind::Desire},
          {"maintains", signature.maintains},
          {"choice", agent_argument(signature)},
          {"agents", Value::array()}};
}

// Past those that are named, it only matters that there are more.
void add_agent(Value& offer, const Value& agent) {
  if (offer["agents"].size() <= max_agents_named) offer["agents"].push_back(agent);
}

Value entry_of(const std::string& name, const Value& offer) {
  const Value& agents = offer["agents"];
  Value schema = offer["schema"];
  if (agents.size() > 1) {
    Value& choice = schema["properties"][offer["choice"].get<std::string>()];
    choice = {{"type", "string"}, {"description", "The agent's name"}};
    if (agents.size() <= max_agents_named) choice["enum"] = agents;
    schema["required"].push_back(offer["choice"]);
  }
  const std::string whom =
      agents.size() > 1 ? "an agent" : "the agent " + agents.front().get<std::string>();
  const std::string_view text = json::text_of(offer["text"]);
  const std::string help =
      offer["is_goal"] == false
          ? fmt::format("Tell {} the fact {}.", whom, text)
          : fmt::format(
                "Give {} the goal {}, to {}. If it has not ended within {} seconds, the agent "
                "stays at it, and tenet_goal says how it stands.",
                whom, text, offer["maintains"] == true ? "maintain" : "achieve",
                tool_patience.count());
  return {{"name", name}, {"description", help}, {"inputSchema", std::move(schema)}};
}

Refusal unknown_tool(const std::string& name) {
  return {404, "unknown_tool", "there is no tool named " + json::excerpt(name)};
}

}  // namespace

Value Tools::offers(Api& api) {
  Value found = Value::array();
  std::map<const Signature*, std::size_t> places;
  api.agents.for_each_declaring(
      max_agents_named + 1, [&](const std::string& agent, const std::vector<Signature>& all) {
        for (const Signature& signature : all) {
          const auto [place, is_new] = places.try_emplace(&signature, found.size());
          if (is_new) found.push_back(offer_of(signature));
          add_agent(found[place->second], agent);
        }
      });
  return found;
}

// A tool has the name of its declaration, with a number added if another has taken that.
void Tools::adopt(const Value& offers) {
  declared_.clear();
  for (const Value& offer : offers) {
    const std::string plain = offer["tool"];
    for (int number = 1;; ++number) {
      const std::string name = number == 1 ? plain : fmt::format("{}_{}", plain, number);
      if (find_fixed_tool(name) != nullptr) continue;
      const auto [found, is_new] = declared_.try_emplace(name, offer);
      if (is_new) break;
      Value& tool = found->second;
      const auto agrees = [&](const char* member) { return tool[member] == offer[member]; };
      if (!agrees("is_goal") || !agrees("text") || !agrees("schema")) continue;
      for (const Value& agent : offer["agents"]) add_agent(tool, agent);
      break;
    }
  }
}

Value Tools::list() const {
  Value all = Value::array();
  for (const auto& [name, offer] : declared_) all.push_back(entry_of(name, offer));
  for (const FixedTool& tool : fixed_tools()) all.push_back(entry_of(tool));
  return {{"tools", std::move(all)}};
}

bool Tools::knows(const std::string& name) const {
  return declared_.contains(name) || find_fixed_tool(name) != nullptr;
}

bool Tools::check_fixed(const std::string& name, const Value& arguments) {
  const FixedTool* tool = find_fixed_tool(name);
  if (tool != nullptr) check_arguments(*tool, arguments);
  return tool != nullptr;
}

Result Tools::call_fixed(Api& api, const std::string& name, const Value& arguments) {
  if (!check_fixed(name, arguments)) throw unknown_tool(name);
  return find_fixed_tool(name)->run(api, arguments);
}

bool Tools::only_reads(const std::string& name) { return find_fixed_tool(name)->only_reads; }

Tools::Order Tools::order_for(const std::string& name, Value arguments) const {
  const auto found = declared_.find(name);
  if (found == declared_.end()) throw unknown_tool(name);
  const Value& offer = found->second;
  const std::string choice = offer["choice"];
  const Value& chosen = json::member(arguments, choice);
  if (!chosen.is_string() && (offer["agents"].size() > 1 || !chosen.is_null()))
    throw json::Misfit(fmt::format("{} needs \"{}\", the name of an agent", name, choice));
  std::string agent = chosen.is_string() ? chosen : offer["agents"].front();
  arguments.erase(choice);
  return {std::move(agent),
          offer["is_goal"] == true,
          {{"name", offer["name"]}, {"arguments", std::move(arguments)}}};
}

Result Tools::call(Api& api, const std::string& name, const Value& arguments) {
  if (find_fixed_tool(name) != nullptr) return call_fixed(api, name, arguments);
  // A name keeps the meaning that it had in the last list, for as long as it has one.
  if (!knows(name)) adopt(offers(api));
  const Order order = order_for(name, arguments);
  return order.is_goal ? api.goals.start(order.agent, order.body, tool_patience)
                       : api.agents.believe(order.agent, order.body);
}

}  // namespace tenet::serve
