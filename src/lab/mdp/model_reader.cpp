#include "lab/mdp/model_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "lab/mdp/json_tree.hpp"
#include "lab/parameter.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet::lab::mdp {
namespace {

using enum Json::Kind;
using Names = std::vector<std::string_view>;

constexpr double max_reward = 1e12;
// Enough for thirds written as 0.333.
constexpr double slack_in_sum = 0.0011;

std::string suggestion(std::string_view name, const Names& known) {
  const std::optional<std::string> nearest = nearest_name(name, known);
  return nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "";
}

void expect_object(const Json& json, std::string_view what, const Names& fields) {
  const std::string listed = fmt::format("its fields are \"{}\"", fmt::join(fields, "\", \""));
  if (json.kind != Object) json.reject(fmt::format("{} should be an object", what), listed);
  for (const Json& item : json.items) {
    if (std::ranges::find(fields, item.key) != fields.end()) continue;
    const std::string help = suggestion(item.key, fields);
    item.reject(fmt::format("{} has no field \"{}\"", what, item.key),
                help.empty() ? listed : help);
  }
}

const Json& required(const Json& json, std::string_view name) {
  const Json* const field = json.find(name);
  if (field == nullptr) json.reject(fmt::format("\"{}\" is missing here", name));
  return *field;
}

double number_for(const Json& json, const Parameter& parameter) {
  if (json.kind != Number || !parameter.allows(json.number))
    json.reject(fmt::format("{} should be {}", parameter.name, parameter.range()));
  return json.number;
}

double chance_in(const Json& json) {
  return number_for(json, {"a probability", "", 0, 1, 0, Parameter::Kind::Real});
}

double reward_in(const Json& json) {
  return number_for(json, {"a reward", "", -max_reward, max_reward, 0, Parameter::Kind::Real});
}

const std::vector<Json>& named_items(const Json& json, std::size_t limit) {
  if (json.kind != Object)
    json.reject(fmt::format("\"{}\" should be an object, with their names as keys", json.key));
  if (json.items.size() > limit) json.reject(fmt::format("more than {} {}", limit, json.key));
  return json.items;
}

class ModelReader {
 public:
  Model model_in(const Json& root, const std::string& usual_name) {
    expect_object(root, "an MDP", {"name", "start", "states"});
    const Json* const name = root.find("name");
    if (name != nullptr && name->kind != String) name->reject("the name should be a string");
    model_.name = name != nullptr ? name->text : usual_name;

    const Json& states = required(root, "states");
    for (const Json& state : named_items(states, max_states)) ids_.emplace(state.key, ids_.size());
    if (ids_.empty()) states.reject("an MDP needs at least one state");
    for (const Json& state : states.items) model_.states.push_back(state_in(state));
    if (const Json* start = root.find("start")) {
      if (start->kind != String) start->reject("the start should be the name of a state");
      model_.start = id_of(start->text, *start);
    }
    return std::move(model_);
  }

 private:
  StateId id_of(std::string_view name, const Json& place) const {
    if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
    Names known;
    for (const auto& [each, id] : ids_) known.push_back(each);
    place.reject(fmt::format("there is no state \"{}\"", name), suggestion(name, known));
  }

  State state_in(const Json& json) {
    expect_object(json, "a state", {"reward", "appears", "vanishes", "present", "actions"});
    State state{json.key, reward_of(json)};
    const Json* const appears = json.find("appears");
    const Json* const vanishes = json.find("vanishes");
    const Json* const present = json.find("present");
    if (present != nullptr && present->kind != Boolean)
      present->reject("\"present\" should be true or false");
    if (appears != nullptr || vanishes != nullptr || present != nullptr)
      state.presence = model_.add({.leaving = {appears != nullptr ? chance_in(*appears) : 0,
                                               vanishes != nullptr ? chance_in(*vanishes) : 0},
                                   .start = present == nullptr || present->number != 0});
    if (const Json* actions = json.find("actions"))
      for (const Json& action : named_items(*actions, max_actions))
        state.actions.push_back(action_in(action));
    return state;
  }

  Action action_in(const Json& json) {
    if (json.kind == String) return {json.key, {{outcomes_in(json)}}};
    expect_object(json, "an action", {"to", "reward"});
    const Json& to = required(json, "to");
    // States may be called "levels" or "drift", but a chance is never an array.
    const bool drifts = to.kind == Object && std::ranges::count(to.items, Array, &Json::kind) > 0;
    const auto read = [this](const Json& level) { return outcomes_in(level); };
    return {json.key, varying<std::vector<Outcome>>(to, drifts, read), reward_of(json)};
  }

  Varying<double> reward_of(const Json& owner) {
    const Json* const reward = owner.find("reward");
    if (reward == nullptr) return {};
    return varying<double>(*reward, reward->kind == Object, reward_in);
  }

  std::vector<Outcome> outcomes_in(const Json& json) const {
    if (json.kind == String) return {{id_of(json.text, json), 1}};
    if (json.kind != Object)
      json.reject("expected the name of a state, or an object that gives states their chances");
    std::vector<Outcome> outcomes;
    double sum = 0;
    for (const Json& item : json.items) {
      const Outcome outcome{id_of(item.key, item), chance_in(item)};
      if (outcome.chance > 0) outcomes.push_back(outcome);
      sum += outcome.chance;
    }
    if (std::abs(sum - 1) > slack_in_sum)
      (json.items.empty() || !json.key.empty() ? json : json.items.front())
          .reject(fmt::format("the probabilities add up to {:g}, not 1", sum));
    for (Outcome& outcome : outcomes) outcome.chance /= sum;
    return outcomes;
  }

  template <class Value, class Read>
  Varying<Value> varying(const Json& json, bool drifts, Read read) {
    if (!drifts) return {{read(json)}};
    expect_object(json, "a value that drifts", {"levels", "drift", "start"});
    const Json& levels = required(json, "levels");
    const std::size_t count = levels.items.size();
    if (levels.kind != Array || count < 2 || count > max_levels)
      levels.reject(fmt::format("\"levels\" should be an array of 2 to {} values", max_levels));
    Feature feature{std::vector(count, chance_in(required(json, "drift")))};
    if (const Json* start = json.find("start"))
      feature.start = number_for(*start, {"the index of the first level", "", 0, count - 1.0});
    Varying<Value> result{{}, model_.add(std::move(feature))};
    for (const Json& level : levels.items) result.values.push_back(read(level));
    return result;
  }

  Model model_;
  std::map<std::string_view, StateId> ids_;
};

}  // namespace

Model read_model(const std::string& path, std::string text) {
  const Json root = Json::parse(std::make_shared<const SourceFile>(path, path, std::move(text)));
  return ModelReader().model_in(root, std::filesystem::path(path).stem());
}

}  // namespace tenet::lab::mdp
