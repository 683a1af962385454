// Clocks, the ways in which a run ends, seeds and threads.
#include <future>
#include <set>
#include <thread>

#include "support.hpp"

namespace tenet::test {
namespace {

using namespace std::chrono_literals;

constexpr auto busy = "!spin. +!spin <- !spin.";

class Running : public ::testing::Test, public Observed {};

TEST_F(Running, AnEmptyWorldIsIdle) {
  EXPECT_FALSE(world.step());
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_EQ(world.exit_status(), 0);
  EXPECT_EQ(world.elapsed(), 0us);
}

TEST_F(Running, TheVirtualClockJumpsToEachTimer) {
  world.add_agent("a", R"(!go. +!go <- .date(Y, M, D); .print([Y, M, D]); .wait(86400000 * 366);
                                       .date(Y2, M2, D2); .print([Y2, M2, D2]).)");
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(lines, ElementsAre("[2000,1,1]", "[2001,1,1]"));
  EXPECT_GE(world.elapsed(), 366 * 24h);
  EXPECT_LT(world.elapsed(), 366 * 24h + 1ms);
}

TEST_F(Running, ABusyAgentCannotStopTheVirtualClock) {
  world.add_agent("busy", busy);
  world.add_agent("timer", "!go. +!go <- .wait(20); .stopMAS.");
  EXPECT_EQ(world.run(1s), Ending::Stopped);
  EXPECT_GE(world.elapsed(), 20ms);
}

TEST_F(Running, ALimitCountsFromEachCall) {
  world.add_agent("a", "!tick(1). +!tick(N) <- .wait(1000); .print(N); !tick(N + 1).");
  EXPECT_EQ(world.run(2500ms), Ending::TimeUp);
  EXPECT_EQ(world.elapsed(), 2500ms);
  EXPECT_THAT(lines, ElementsAre("1", "2"));
  EXPECT_EQ(world.run(1s), Ending::TimeUp);
  EXPECT_EQ(world.elapsed(), 3500ms);
  EXPECT_THAT(lines, ElementsAre("1", "2", "3"));
}

TEST_F(Running, ALimitOfZeroRunsNothing) {
  world.add_agent("a", "!go. +!go <- .print(ran).");
  EXPECT_EQ(world.run(0s), Ending::TimeUp);
  EXPECT_THAT(lines, IsEmpty());
}

TEST_F(Running, SteppingReachesTheEnd) {
  world.add_agent("a", "!go. +!go <- .wait(500); .print(1); .wait(never, 500, _); .print(2).");
  while (world.step()) {
  }
  EXPECT_THAT(lines, ElementsAre("1", "2"));
}

TEST_F(Running, SteppingGoesPastATimeoutThatWasNotNeeded) {
  world.add_agent("a", R"(!go. !ring.
                          +!go <- .wait(bell, 100); .wait(500); .print(done).
                          +!ring <- .wait(10); +bell.)");
  while (world.step()) {
  }
  EXPECT_THAT(lines, ElementsAre("done"));
}

TEST(RealClock, WaitsInEarnest) {
  const auto before = std::chrono::steady_clock::now();
  Observed real{Options()};
  real.world.add_agent("a", "!go. +!go <- .wait(30); .print(woke).");
  EXPECT_EQ(real.world.run(), Ending::Idle);
  EXPECT_THAT(real.lines, ElementsAre("woke"));
  EXPECT_GE(std::chrono::steady_clock::now() - before, 30ms);
}

TEST(RealClock, ALimitEndsSleepAndWorkAlike) {
  for (const char* source : {busy, "!go. +!go <- .wait(3600000)."}) {
    Observed real{Options()};
    real.world.add_agent("a", source);
    EXPECT_EQ(real.world.run(20ms), Ending::TimeUp);
    EXPECT_GE(real.world.elapsed(), 20ms);
  }
}

TEST(RealClock, AStepDoesNotSleep) {
  Observed real{Options()};
  real.world.add_agent("a", "!go. +!go <- .print(before); .wait(3600000); .print(after).");
  while (real.world.step()) {
  }
  EXPECT_THAT(real.lines, ElementsAre("before"));
}

TEST(Interrupt, ComesFromAnotherThreadWhateverTheWorldDoes) {
  for (const std::string rest :
       {"while (true) { true }", ".wait(3600000)", "unanswered", "?(.range(I, 1, 1e15) & I < 0)"}) {
    World world({.query_inferences = std::int64_t{1} << 60});
    std::promise<void> started;
    world.on_output([&](const Output&) { started.set_value(); });
    world.on_action([](World&, const Action&) {});
    world.add_agent("a", "!go. +!go <- .print(started); " + rest + ".");
    const std::jthread other([&] {
      started.get_future().wait();
      world.interrupt();
    });
    EXPECT_EQ(world.run(60s), Ending::Interrupted) << rest;
  }
}

TEST_F(Running, GoesOnAfterAnInterrupt) {
  world.add_agent("a", "!go. +!go <- .wait(1000); .print(done).");
  world.interrupt();
  EXPECT_EQ(world.run(), Ending::Interrupted);
  EXPECT_THAT(lines, IsEmpty());
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(lines, ElementsAre("done"));
}

TEST_F(Running, StopsForGoodWithTheGivenStatus) {
  world.add_agent("a", "!go. +!go <- .stopMAS(0, 7). +!more <- .print(more).");
  EXPECT_EQ(world.run(), Ending::Stopped);
  EXPECT_EQ(world.exit_status(), 7);
  world.add_goal("a", "more");
  EXPECT_FALSE(world.step());
  EXPECT_EQ(world.run(), Ending::Stopped);
  EXPECT_THAT(lines, IsEmpty());
}

TEST_F(Running, AnUnhandledFailureSetsTheStatusOnceIdle) {
  world.add_agent("a", "!go. !rest.\n+!go <- .fail.\n+!rest <- .wait(1000); .print(rested).");
  EXPECT_EQ(world.run(1ms), Ending::TimeUp);
  EXPECT_EQ(world.exit_status(), 0);
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_EQ(world.exit_status(), 1);
  EXPECT_THAT(lines, ElementsAre("rested"));
  ASSERT_THAT(diagnostics, ElementsAre(has_code("goal-failed")));
  EXPECT_EQ(diagnostics[0].line, 2U);
}

TEST_F(Running, AHandledFailureIsSilent) {
  world.add_agent("a", "!go. +!go <- .fail. -!go.");
  world.run();
  EXPECT_EQ(world.exit_status(), 0);
  EXPECT_THAT(diagnostics, IsEmpty());
}

TEST_F(Running, NamesTheIntentionsThatAreBlocked) {
  world.add_agent("a", "!eat. !nap.\n+!eat <- .wait(food).\n+!nap <- .suspend.");
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_EQ(world.exit_status(), 0);
  const std::vector<Diagnostic> blocked = world.blocked();
  ASSERT_THAT(blocked, ElementsAre(AllOf(has_code("blocked"), says("eat"), says("condition")),
                                   AllOf(says("nap"), says("suspended"))));
  EXPECT_EQ(blocked[0].line, 2U);
  world.add_belief("a", "food");
  world.run();
  EXPECT_THAT(world.blocked(), ElementsAre(says("nap")));
}

TEST(Limits, FailOnlyTheGoalThatPassesThem) {
  Observed small({.virtual_clock = true, .agent_memory_bytes = 1 << 20, .query_inferences = 50000});
  small.world.add_agent("a", R"(
      !all.
      +!all <- !try(grow([])); !try(search); .print(alive).
      +!try(Goal) <- !Goal.
      -!try(_)[error(E)] <- .print(E).
      +!grow(List) <- !grow([x | List]).
      +!search <- .count(.range(_, 1, 1000000), _).)");
  EXPECT_EQ(small.world.run(), Ending::Idle);
  EXPECT_THAT(small.lines, ElementsAre("memory_limit", "query_limit", "alive"));
}

constexpr auto gambler = R"(
    !play.
    +!play <- .my_name(Me);
       for (.range(I, 1, 20)) {
          .random(X); .shuffle([a, b, c, d], Hand); .wait(X * 10);
          .broadcast(tell, drew(I, Hand)); .print(Me, " ", X)
       }.
    +drew(I, Hand)[source(Who)] <- .concat(Who, I, Hand, Text); .term2string(T, Text); .print(T).)";

std::string gamble(std::uint64_t seed, bool shuffled) {
  World world({.virtual_clock = true, .seed = seed, .shuffle_schedule = shuffled});
  std::string bytes;
  world.on_output([&](const Output& output) { bytes += output.formatted; });
  world.on_diagnostic([](const Diagnostic& diagnostic) { ADD_FAILURE() << diagnostic.text; });
  for (const char* name : {"ann", "bob", "cy"}) world.add_agent(name, gambler);
  world.run();
  return bytes;
}

TEST(Seeds, DecideEveryByte) {
  for (const bool shuffled : {false, true}) {
    EXPECT_EQ(gamble(7, shuffled), gamble(7, shuffled));
    EXPECT_NE(gamble(7, shuffled), gamble(8, shuffled));
  }
}

TEST(Seeds, GiveEachAgentAStreamOfItsOwn) {
  const auto draws = [](const std::string& first_source) {
    Observed run({.virtual_clock = true, .seed = 3});
    const std::string draw = "!go. +!go <- .wait(5); .random(X); .print(X).";
    run.world.add_agent("first", first_source);
    run.world.add_agent("second", draw);
    run.world.add_agent("third", draw);
    run.world.run();
    return run.lines;
  };
  const Lines undisturbed = draws("");
  ASSERT_EQ(undisturbed.size(), 2U);
  EXPECT_NE(undisturbed[0], undisturbed[1]);
  EXPECT_EQ(draws("!go. +!go <- .random(_); .random(_)."), undisturbed);
}

TEST(Seeds, CanBeReadBackToRepeatARun) {
  const auto draw = [](Observed& run) {
    run.world.add_agent("a", "!go. +!go <- .print(math.random).");
    EXPECT_FALSE(run.world.has_drawn_random_numbers());
    run.world.run();
    EXPECT_TRUE(run.world.has_drawn_random_numbers());
    return run.lines;
  };
  Observed first{Options()};
  Observed again({.seed = first.world.seed()});
  EXPECT_EQ(draw(first), draw(again));
  EXPECT_EQ(World({.virtual_clock = true}).seed(), 0U);
}

TEST(Seeds, ShuffleTheScheduleOnlyOnRequest) {
  const auto orders = [](bool shuffled) {
    std::set<Lines> seen;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      Observed run({.virtual_clock = true, .seed = seed, .shuffle_schedule = shuffled});
      for (const char* name : {"a", "b"})
        run.world.add_agent(name, "!go. +!go <- .my_name(Me); .print(Me).");
      run.world.run();
      seen.insert(run.lines);
    }
    return seen;
  };
  EXPECT_THAT(orders(false), ElementsAre(Lines{"a", "b"}));
  EXPECT_THAT(orders(true), ElementsAre(Lines{"a", "b"}, Lines{"b", "a"}));
}

TEST(Threads, RunSeparateWorldsAsIfAlone) {
  std::vector<std::future<std::string>> runs;
  runs.reserve(16);
  for (std::uint64_t seed = 0; seed < 16; ++seed)
    runs.push_back(std::async(std::launch::async, gamble, seed, true));
  for (std::uint64_t seed = 0; seed < runs.size(); ++seed)
    EXPECT_EQ(runs[seed].get(), gamble(seed, true));
}

TEST_F(Running, AWorldCanPassFromThreadToThread) {
  world.add_agent("a", R"(seen([]).
      +!note(X) : seen(L) <- .concat("n", X, S); .term2string(A, S); -+seen([A | L]).)");
  for (int i = 0; i < 3; ++i) {
    std::jthread([&] {
      world.add_goal("a", "note(" + std::to_string(i) + ")");
      world.run();
    }).join();
  }
  EXPECT_THAT(world.query("a", "seen(L)"), ElementsAre("seen([n2,n1,n0])"));
}

}  // namespace
}  // namespace tenet::test
