// A folder with a program and its store, run as often as a test likes.
#pragma once

#include <fmt/format.h>

#include "durable/schema.hpp"
#include "store/store.hpp"
#include "support.hpp"

namespace tenet::durable_test {

using namespace std::chrono_literals;
using Lines = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Restarts : public testing::Test {
 protected:
  // The project lists these; by default there is one agent, `a`.
  void list(const std::string& agents) {
    folder.write("p.mas2j", "MAS p { agents: " + agents + " }");
  }
  void SetUp() override { list("a;"); }

  // Ends the last life as a crash would, after its latest commit, and begins another.
  World& start() {
    world.reset();
    printed.clear();
    reported.clear();
    asked.clear();
    world.emplace(options);
    world->on_output([this](const Output& output) { printed.emplace_back(output.text); });
    world->on_diagnostic([this](const Diagnostic& diagnostic) { reported += diagnostic.text; });
    world->on_action([this](World& /*world*/, const Action& action) { asked.push_back(action); });
    world->load(folder / "p.mas2j");
    return *world;
  }
  // What a life with this source for `a` prints.
  Lines run(const std::string& source, std::optional<std::chrono::microseconds> limit = {}) {
    folder.write("a.asl", source);
    start().run(limit);
    return printed;
  }
  // Without waiting for the actions in flight.
  void run_while_busy() {
    while (world->step()) continue;
  }
  // Why a life with this source does not begin. The store must stay as it was.
  std::string refusal(const std::string& source) {
    world.reset();
    const Lines before = dump();
    folder.write("a.asl", source);
    std::string message;
    try {
      start().run();
    } catch (const Error& error) {
      message = error.what();
    }
    world.reset();
    EXPECT_EQ(dump(), before);
    return message;
  }

  // Each row as its values, joined by `|`.
  Lines rows(const std::string& table_name) const {
    const auto store = store::open_store(options.state->location, {.is_reader = true});
    Lines lines;
    for (const durable::Table& table : store->tables()) {
      if (!table_name.empty() && table.name != table_name) continue;
      store->read(table, {}, [&](std::span<const durable::Value> row) {
        Lines values;
        for (const durable::Value& value : row)
          std::visit(
              [&]<class T>(const T& each) {
                if constexpr (std::is_same_v<T, std::monostate>) {
                  values.emplace_back("null");
                } else {
                  values.push_back(fmt::format("{}", each));
                }
              },
              value);
        lines.push_back(fmt::format("{}", fmt::join(values, "|")));
      });
    }
    return lines;
  }
  Lines dump() const { return rows(""); }
  // As someone with a SQL prompt might.
  void tamper(const std::vector<durable::Change>& changes) {
    world.reset();
    store::open_store(options.state->location)->commit(changes);
  }

  Folder folder;
  Options options = kept_in(folder / "state.db");
  std::optional<World> world;
  Lines printed;
  std::string reported;
  std::vector<Action> asked;
};

}  // namespace tenet::durable_test
