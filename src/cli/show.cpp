// `tenet show`: the columns of a store that are meant for people.
#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "durable/choice_rows.hpp"
#include "durable/schema.hpp"
#include "json/value.hpp"
#include "runtime/diagnostics.hpp"
#include "store/store.hpp"

namespace tenet::cli {
namespace {

// One list of an agent's.
struct Section {
  std::string name;
  const durable::Table& table;
  std::vector<std::string> columns;  // The first is what it is about.
};

std::vector<Section> sections() {
  const durable::Schema& schema = durable::schema();
  return {{"beliefs", schema.beliefs, {"fact", "status", "observed"}},
          {"desires", schema.desires, {"goal", "status", "reason"}},
          {"intentions", schema.intentions, {"goal", "status", "place"}},
          {"actions", schema.actions, {"action", "status"}}};
}

// For each section, its rows. A row has a text for each column, which is empty for a null.
using Item = std::vector<std::string>;
struct Lists : std::array<std::vector<Item>, 4> {
  json::Value learned = json::Value::array();
};

std::string shown_text(const durable::Value& value) {
  if (const auto* microseconds = std::get_if<std::int64_t>(&value))
    return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(std::time_t{*microseconds / 1'000'000}),
                       *microseconds / 1000 % 1000);
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? *text : "";
}

// A store has the episodes, and the lessons follow from those.
void read_lessons(store::Store& source, const std::string& agent, json::Value& lessons) {
  durable::Dossier::Parts parts = durable::Dossier(agent).read_parts(
      [&](const durable::Table& table, const durable::Values& key) {
        std::vector<durable::Values> rows;
        source.read(table, key, [&](auto row) { rows.emplace_back(row.begin(), row.end()); });
        return rows;
      });
  for (const auto& [desire, features, experience] : durable::read_experiences(parts))
    for (const auto& [plan, where, lesson] : experience.lessons(features))
      lessons.push_back({{"desire", fmt::format("{}/{}", desire.name(), desire.arity())},
                         {"plan", plan_in_words(plan)},
                         {"where", where},
                         {"successes", lesson.successes},
                         {"trials", lesson.trials},
                         {"cost", lesson.cost},
                         {"record", record_of(lesson)}});
}

// Shared beliefs are under the empty name.
std::map<std::string, Lists> read_agents(store::Store& source,
                                         const std::optional<std::string>& only) {
  std::map<std::string, Lists> agents;
  source.read(durable::schema().agents, only ? durable::Values{*only} : durable::Values{},
              [&](auto row) { agents[shown_text(row[0])]; });
  if (only && agents.empty())
    throw_usage_error(fmt::format("{} has no agent named {}", source.name(), printable(*only)));

  const auto prefixes =
      only ? std::vector<durable::Values>{{*only}, {""}} : std::vector<durable::Values>(1);
  for (std::size_t place = 0; const Section& section : sections()) {
    for (const durable::Values& prefix : prefixes)
      source.read(section.table, prefix, [&](auto row) {
        Item& item = agents[shown_text(row[0])][place].emplace_back();
        for (const std::string& column : section.columns)
          item.push_back(shown_text(row[section.table.position_of(column)]));
      });
    ++place;
  }
  std::vector<std::string> learners;
  source.read(durable::schema().parts, prefixes.front(), [&](auto row) {
    if (shown_text(row[1]) == "choices") learners.push_back(shown_text(row[0]));
  });
  for (const std::string& name : learners) read_lessons(source, name, agents[name].learned);
  return agents;
}

void print_as_text(const std::map<std::string, Lists>& agents) {
  const std::vector<Section> all = sections();
  for (const auto& [name, lists] : agents) {
    fmt::print("{}\n", name.empty() ? "(shared)" : printable(name));
    for (std::size_t place = 0; place < all.size(); ++place) {
      if (!lists[place].empty()) fmt::print("  {}\n", all[place].name);
      for (const Item& item : lists[place]) {
        std::string line = printable(item[0]);
        for (std::size_t column = 1; column < item.size(); ++column) {
          if (item[column].empty() || item[column] == "fresh") continue;
          line += all[place].columns[column] == "observed" ? "  observed " : "  ";
          line += printable(item[column]);
        }
        fmt::print("    {}\n", line);
      }
    }
    if (!lists.learned.empty()) fmt::print("  learned\n");
    for (const json::Value& lesson : lists.learned) {
      const auto text = [&](const char* field) {
        return printable(lesson[field].get<std::string>());
      };
      fmt::print("    {}  {}  {}{}\n", text("desire"), text("plan"),
                 text("where").empty() ? "" : "where " + text("where") + ", ", text("record"));
    }
  }
}

json::Value list_as_json(const Section& section, const std::vector<Item>& items) {
  json::Value list = json::Value::array();
  for (const Item& item : items) {
    json::Value& object = list.emplace_back();
    for (std::size_t place = 0; place < item.size(); ++place)
      if (!item[place].empty()) object[section.columns[place]] = item[place];
  }
  return list;
}

// An agent at a time, since there may be millions.
void print_as_json(const std::map<std::string, Lists>& agents) {
  const std::vector<Section> all = sections();
  const auto shared = agents.find("");
  fmt::print(R"({{"version":1,"shared":{},"agents":[)",
             shared == agents.end() ? "[]" : json::write(list_as_json(all[0], shared->second[0])));
  for (std::string_view separator; const auto& [name, lists] : agents) {
    if (name.empty()) continue;
    json::Value agent{{"name", name}};
    for (std::size_t place = 0; place < all.size(); ++place)
      agent[all[place].name] = list_as_json(all[place], lists[place]);
    if (!lists.learned.empty()) agent["learned"] = lists.learned;
    fmt::print("{}\n{}", std::exchange(separator, ","), json::write(agent));
  }
  fmt::print("\n]}}\n");
}

}  // namespace

int show(const StoreCommand& command) {
  // The store is closed before a slow reader of the output can hold it up.
  const auto agents =
      read_agents(*store::open_store(command.store, {.is_reader = true}), command.agent);
  command.as_json ? print_as_json(agents) : print_as_text(agents);
  return 0;
}

}  // namespace tenet::cli
