// Every program that the project has, run once without a break and once through a store, from which
// it is restored at random steps. Both runs must print, report and trace the same.
//
// For a longer search, TENET_SEEDS and TENET_RESTARTS say how many of each to try. For benchmarks,
// TENET_PROGRAMS names their folder, and a larger TENET_ROUNDS lets them finish, in whole slices.
#include <fmt/format.h>

#include <random>
#include <set>

#include "durable/dossier.hpp"
#include "durable/schema.hpp"
#include "store/store.hpp"
#include "subjects.hpp"

namespace tenet::durable_test {
namespace {

constexpr int usual_rounds = 3000;

// One program, through any number of processes' lives.
class Life {
 public:
  Life(Subject subject, Options options, std::int64_t slice, bool traces)
      : subject_(std::move(subject)), options_(std::move(options)), slice_(slice), traces_(traces) {
    options_.offline = true;
  }

  // False if the program does not load.
  bool start() {
    if (world_) world_->close();
    world_.emplace(options_);
    runtime_of(*world_).chooser = FixedChooser(slice_);
    world_->on_output([this](const Output& output) { log.emplace_back(output.formatted); });
    if (traces_)
      world_->on_trace([this](const Transition& entry) {
        log.push_back(fmt::format("{} {} {} {} {} {}: {} <- {} @{}", entry.seq, entry.time,
                                  entry.agent, entry.kind, entry.subject, entry.to, entry.reason,
                                  fmt::join(entry.causes, " "), entry.line));
      });
    // What is said of the source is said at each start.
    world_->on_diagnostic([this](const Diagnostic& diagnostic) {
      if (diagnostic.code == "run-time" || diagnostic.code == "goal-failed")
        log.push_back(diagnostic.text);
    });
    if (subject_.logs_actions)
      world_->on_action([this](World& world, const Action& action) {
        log.push_back(action.text());
        world.finish(action);
      });
    try {
      world_->load(subject_.path);
    } catch (const Error& error) {
      log.emplace_back(error.what());
      return false;
    }
    return true;
  }

  // False once it has nothing more to do.
  bool step() { return world_->step() && !runtime_of(*world_).system.stopped; }
  World& world() { return *world_; }
  void end() {
    const std::vector<Diagnostic> blocked = world_->blocked();
    world_->close();  // Lines that wait for a commit come out here.
    for (const Diagnostic& each : blocked) log.push_back(each.text);
    log.push_back(fmt::format("at {}", world_->elapsed().count()));
  }

  std::vector<std::string> log;

 private:
  Subject subject_;
  Options options_;
  std::int64_t slice_;
  bool traces_;
  std::optional<World> world_;
};

// Calls `test(subject, random, slice, rounds, log)` with an unbroken run of each subject.
template <class Test>
void for_each_run(int shard, Test test) {
  const int max_rounds = std::stoi(environment("TENET_ROUNDS", std::to_string(usual_rounds)));
  const bool is_long = max_rounds > usual_rounds;
  int compared = 0;
  for (const Subject& subject : subjects_of(shard)) {
    for (int seed = 0; seed < std::stoi(environment("TENET_SEEDS", "1")); ++seed) {
      SCOPED_TRACE(fmt::format("{} with seed {}", subject.path.string(), seed));
      std::mt19937 random(seed * 1000 + compared);
      constexpr std::array slices{1, 2, 3, 5, 17, 1000};
      const std::int64_t slice = is_long ? 1000 - seed : slices[random() % slices.size()];
      const bool traces = !is_long && random() % 2 == 0;
      Life unbroken(subject, {.virtual_clock = true, .threads = 1}, slice, traces);
      if (!unbroken.start()) break;
      int rounds = 1;
      while (unbroken.step() && rounds < max_rounds) ++rounds;
      unbroken.end();
      const auto begin = [&](const Options& options) {
        return std::make_unique<Life>(subject, options, slice, traces);
      };
      EXPECT_NO_THROW(test(begin, random, rounds, unbroken.log));
      ++compared;
    }
  }
  EXPECT_TRUE(compared > 0 || shard > 0);
}

class Simulation : public testing::TestWithParam<int> {};

TEST_P(Simulation, ARunThatIsRestoredAtRandomStepsIsLikeAnUnbrokenOne) {
  const unsigned restarts = std::stoi(environment("TENET_RESTARTS", "6"));
  for_each_run(GetParam(), [&](auto begin, std::mt19937& random, int rounds, const auto& log) {
    const Folder folder;
    Options options = kept_in(folder / "state.db");
    if (random() % 2 == 0) options.state->unload_after = {};
    const auto life = begin(options);
    ASSERT_TRUE(life->start());
    for (int round = 1; round <= rounds; ++round) {
      if (random() % rounds < restarts * 10) commit(life->world());
      if (!life->step() || round == rounds) break;
      if (random() % rounds < restarts) {
        ASSERT_TRUE(life->start()) << life->log.back();
      }
    }
    life->end();
    EXPECT_TRUE(are_same(log, life->log));
  });
}

// Adds the names of the pieces that a row refers to. False if there is none.
bool find_references(std::string_view row, std::set<std::string>& names) {
  bool found = false;
  for (auto at = row.find('#'); at != std::string_view::npos; at = row.find('#', at + 1)) {
    const std::string_view name = row.substr(at + 1, 16);
    if (name.size() < 16 || name.find_first_not_of("0123456789abcdef") != std::string_view::npos)
      continue;
    names.emplace(name);
    found = true;
  }
  return found;
}

// Where a long term is cut into pieces depends on what was written before, so it is put together.
std::string spelled_out(const std::string& column, durable::Pieces& pieces,
                        std::set<std::string>& references) {
  const bool is_sealed = column.size() > 11 && column.compare(column.size() - 11, 3, " //") == 0;
  const durable::Value value = column;
  std::string text(is_sealed ? durable::unsealed(value) : column);
  std::vector<durable::Digest> used;
  return find_references(text, references) ? durable::notation_of(pieces.read(text, used)) : text;
}

// Without the places of plans, which depend on the order of writing. Of the pieces, exactly those
// that are referred to must be there.
std::vector<std::string> rows_in(const fs::path& file) {
  const auto store = store::open_store(file.string(), {.is_reader = true});
  const durable::Schema& all = durable::schema();
  const auto is_part = [&](const durable::Table* table, auto row, std::string_view kind) {
    return table == &all.parts && durable::text_in(row[1]) == kind;
  };
  std::map<std::string, durable::Pieces> pieces;
  std::set<std::string> stored;
  std::set<std::string> references;
  store->read(all.parts, {}, [&](std::span<const durable::Value> row) {
    if (!is_part(&all.parts, row, "piece")) return;
    const std::string text(durable::unsealed(row[3]));
    stored.insert(durable::text_in(row[2]));
    find_references(text, references);
    pieces[durable::text_in(row[0])].offer(durable::from_hex(durable::text_in(row[2])), text);
  });

  std::vector<std::string> lines;
  for (const durable::Table* table :
       {&all.agents, &all.beliefs, &all.desires, &all.intentions, &all.actions, &all.parts,
        &all.timers, &all.watches, &all.services}) {
    store->read(*table, {}, [&](std::span<const durable::Value> row) {
      if (is_part(table, row, "piece")) return;
      std::string line = table->name;
      for (const durable::Value& value : row) {
        if (const auto* text = std::get_if<std::string>(&value))
          line += "|" + spelled_out(*text, pieces[durable::text_in(row[0])], references);
        if (const auto* number = std::get_if<std::int64_t>(&value))
          line += "|" + std::to_string(*number);
      }
      lines.push_back(is_part(table, row, "plan") ? table->name : line);
    });
  }
  EXPECT_EQ(stored, references);
  std::ranges::sort(lines);
  return lines;
}

TEST_P(Simulation, CommittingEveryRoundLeavesTheRowsThatOneCommitWould) {
  for_each_run(GetParam(), [&](auto begin, std::mt19937& random, int rounds, const auto& /*log*/) {
    const Folder folder;
    const int last = 1 + static_cast<int>(random() % std::min(rounds, 300));
    for (const bool is_stepwise : {true, false}) {
      const auto life = begin(kept_in(folder / (is_stepwise ? "stepwise.db" : "whole.db")));
      ASSERT_TRUE(life->start());
      for (int round = 0; round < last; ++round) {
        if (is_stepwise) commit(life->world());
        life->step();
      }
      life->world().close();
    }
    EXPECT_TRUE(are_same(rows_in(folder / "whole.db"), rows_in(folder / "stepwise.db")));
  });
}

INSTANTIATE_TEST_SUITE_P(Shard, Simulation, testing::Range(0, shards));

}  // namespace
}  // namespace tenet::durable_test
