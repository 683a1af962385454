// What a commit writes follows what changed, and what is no longer used leaves the store and
// memory.
#include "durable/world_image.hpp"
#include "process.hpp"

namespace tenet::durable_test {
namespace {

// A world whose commits are only weighed.
class Scales {
 public:
  explicit Scales(const std::string& source) : world_({.virtual_clock = true}) {
    const auto nothing = [](const durable::Table& /*table*/, const durable::Values& /*prefix*/) {
      return std::vector<durable::Values>();
    };
    image_.emplace(runtime_of(world_).system, nothing, nullptr, std::vector<durable::Table>());
    world_.add_agent("a", source);
    world_.run(1h);
    bytes_for("");
  }

  std::size_t bytes_for(const std::string& goal) {
    if (!goal.empty()) world_.add_goal("a", goal);
    world_.run(1s);
    durable::Changes changes;
    image_->take_changes(changes);
    std::size_t bytes = 0;
    for (const durable::Change& change : changes)
      for (const durable::Value& value : change.values)
        bytes +=
            std::holds_alternative<std::string>(value) ? std::get<std::string>(value).size() : 8;
    return bytes;
  }

 private:
  World world_;
  std::optional<durable::WorldImage> image_;
};

// Each has N of something, and `!poke` changes one.
constexpr std::pair<const char*, const char*> hoards[] = {
    {"beliefs", "+!g <- for (.range(I, 1, N)) { +b(I) }. +!poke <- -b(7); +b(0)."},
    {"declared",
     "belief b(K: int, V: int) key K. +!g <- for (.range(I, 1, N)) { +b(I, 0) }. +!poke <- +b(7, "
     "1)."},
    {"intentions",
     "+!g <- for (.range(I, 1, N)) { !!w(I) }. +!w(I) <- .wait(go(I)); .wait(9d). +!poke <- "
     "+go(7)."},
    {"desires",
     "desire d(I) when n(I) achieve done(I). +!g <- for (.range(I, 1, N)) { +n(I) }. +!poke <- "
     "+done(7)."},
    {"timers",
     R"(+!g <- for (.range(I, 1, N)) { .at("now +9 d", { +t(I) }) }. +!poke <- .at("now +9 d", { +u }).)"},
    {"plans",
     "+!g <- for (.range(I, 1, N)) { .add_plan({ +!p(I) <- true }) }. +!poke <- .add_plan({ +!q <- "
     "true })."},
    {"list",
     "+!g <- .findall(item(I), .range(I, 1, N), L); !walk(L). +!walk([_|T]) <- .wait({ +!poke }); "
     "!walk(T). +!poke."},
    {"stack",
     "+!g <- !down(N). +!down(0) <- .wait({ +!poke }); .wait(9d). +!down(K) <- !down(K - 1); true. "
     "+!poke."},
    {"map",
     "+!g <- .map.create(M); +m(M); for (.range(I, 1, N)) { .map.put(M, I, v) }. +!poke : m(M) <- "
     ".map.put(M, 7, w)."},
};

TEST(Cost, OneChangeWritesLittleHoweverMuchTheAgentHolds) {
  for (const auto& [what, plans] : hoards) {
    SCOPED_TRACE(what);
    std::string source = std::string("!g. ") + plans;
    source.replace(source.find("N)"), 1, "20000");
    const std::size_t bytes = Scales(source).bytes_for("poke");
    EXPECT_GT(bytes, 0);
    EXPECT_LT(bytes, 16'000);
  }
}

using Housekeeping = Restarts;

TEST_F(Housekeeping, WhatIsNoLongerUsedLeavesTheStore) {
  const std::string source = R"(!g.
    +!g <- .findall(item(I), .range(I, 1, 2000), L); .set.create(S); .set.add_all(S, L);
           .create_agent(helper); .df_register(work); .add_plan({ @p +!p <- .wait(1s) });
           .wait(1s); !p; .remove_plan(p); .kill_agent(helper); .df_deregister(work).)";
  run(source, 500ms);
  EXPECT_GT(rows("tenet_parts").size(), 20);
  run(source);
  EXPECT_THAT(rows("tenet_parts"), testing::Each(testing::Not(HasSubstr("|piece|"))));
  EXPECT_THAT(rows("tenet_agents"), testing::SizeIs(1));
  for (const char* table : {"tenet_intentions", "tenet_timers", "tenet_services"})
    EXPECT_THAT(rows(table), IsEmpty()) << table;
}

TEST_F(Housekeeping, TheTraceKeepsItsLatestEntries) {
  options.state->trace_entries = 100;
  const std::string source = R"(belief n(N: int) key none. !g.
    +!g <- for (.range(I, 1, 1000)) { +n(I); .wait(1s) }.)";
  run(source, 500s);
  run(source);
  const Lines trace = rows("tenet_trace");
  EXPECT_THAT(trace.size(), testing::AllOf(testing::Ge(100), testing::Le(120)));
  EXPECT_THAT(trace.back(), testing::AllOf(testing::StartsWith("1001|"), HasSubstr("n(1000)")));
}

std::size_t agents_in_memory(World& world) {
  return static_cast<durable::WorldImage*>(runtime_of(world).system.keeper)->agents_in_memory();
}

TEST_F(Housekeeping, IdleAgentsLeaveMemoryAndComeBackForAMessageATimerOrAWatch) {
  folder.write("w.asl", R"(belief price(Who: atom, P: int) key Who shared. !g.
    +!g : .my_name(w2) <- .wait(2h); .print(timer).
    +!g : .my_name(Me) <- .wait(price(Me, P)); .print(Me, " ", P).
    +hello <- .print(message).)");
  list("a; w #50;");
  run("belief price(Who: atom, P: int) key Who shared. +!set(W) <- +price(W, 3). +!hi <- .send(w1, "
      "tell, hello).",
      1h);
  EXPECT_EQ(agents_in_memory(*world), 0);
  world->add_goal("a", "set(w3)");
  world->run(1s);
  EXPECT_THAT(printed, ElementsAre("w3 3"));
  EXPECT_EQ(agents_in_memory(*world), 2);

  start().run(1s);
  EXPECT_EQ(agents_in_memory(*world), 0);
  world->add_goal("a", "set(w4)");
  world->add_goal("a", "hi");
  world->run(1s);
  EXPECT_EQ(agents_in_memory(*world), 3);
  world->run(2h);
  EXPECT_THAT(printed, testing::UnorderedElementsAre("w4 3", "message", "timer"));
}

}  // namespace
}  // namespace tenet::durable_test
