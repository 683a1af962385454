#include "tenet/environment.hpp"

#include <random>
#include <set>
#include <thread>

#include "support.hpp"

namespace tenet::test {
namespace {

using namespace std::chrono_literals;
using ::testing::UnorderedElementsAre;

template <class Base>
struct Scripted : Base {
  using Base::Base;

  void start(const List& given) override {
    arguments = given;
    if (on_start) on_start();
  }
  ActionOutcome act(const Action& action) override {
    if (on_act) on_act(action);
    return {};
  }
  void stop() override { ++stops; }

  std::function<void()> on_start;
  std::function<void(const Action&)> on_act;
  List arguments;
  int stops = 0;
};

struct Perceiving : ::testing::Test, Observed {
  Perceiving() { world.set_environment(place); }

  const std::shared_ptr<Scripted<Environment>> place = std::make_shared<Scripted<Environment>>();
};

TEST_F(Perceiving, AnAgentBelievesTheSharedPerceptsAndItsOwn) {
  place->add_percept("day");
  place->add_percept("a", "at(home)");
  world.add_agent("a", "");
  world.add_agent("b", "!g. +!g <- .create_agent(c).");
  world.run();
  EXPECT_THAT(world.portrait("a").beliefs,
              ElementsAre(Literal("at(home)[source(percept)]"), Literal("day[source(percept)]")));
  for (const char* other : {"b", "c"})
    EXPECT_THAT(world.portrait(other).beliefs, ElementsAre(Literal("day[source(percept)]")));
}

TEST_F(Perceiving, OnlyWhatHasChangedIsAnEventAndRemovalsComeFirst) {
  place->set_percepts({"wall(1)", "at(1)"});
  place->on_act = [&](const Action& /*action*/) {
    place->clear_all_percepts();
    place->add_percept("a", "at(2)");
    place->add_percept("wall(1)");
  };
  world.add_agent("a", R"(!g. +!g <- go; ?at(X); .print(now, X).
    +at(X) <- .print("+", X). -at(X) <- .print("-", X). +wall(X) <- .print(wall). -wall(X) <- .print(gone).)");
  world.run();
  EXPECT_THAT(lines, ElementsAre("wall", "+1", "-1", "+2", "now2"));
}

TEST_F(Perceiving, TheNextPerceptionUndoesWhatTheAgentDidToItsPercepts) {
  place->set_percepts({"at(1)", "door"});
  place->on_act = [&](const Action& /*action*/) { place->add_percept("tick"); };
  world.add_agent("a", R"(door. old[source(percept)]. !g.
    +!g <- .abolish(door); -+at(5)[source(percept)]; +at(7); look.)");
  world.run();
  EXPECT_THAT(world.query("a", "X[source(percept)]").size(), 3U);
  EXPECT_THAT(world.query("a", "at(X)"), UnorderedElementsAre("at(1)", "at(7)"));
  EXPECT_THAT(world.query("a", "door & tick & not old"), ::testing::SizeIs(1));
}

TEST_F(Perceiving, ABeliefWithAnotherSourceOutlivesThePercept) {
  place->add_percept("rain[strength(2)]");
  place->add_percept("sun[strength(1)]");
  world.add_agent("a", "rain.");
  world.run();
  place->set_percepts({"sun[strength(3)]"});
  world.run();
  EXPECT_THAT(world.query("a", "rain[source(S)]"), ElementsAre("rain[source(self)]"));
  EXPECT_THAT(world.query("a", "sun[strength(S)]"), ElementsAre("sun[strength(3)]"));
}

TEST_F(Perceiving, ADeclaredPerceptIsCheckedAndStaysFreshWhileItIsRenewed) {
  world.add_agent("a", "belief heat(Degrees: number) stale_after 10s. belief order(N: number).");
  world.add_belief("a", "order(1)");
  place->set_percepts({"heat(20)", "heat(warm)"});
  place->after(8s, [&] { place->set_percepts({"heat(20)"}); });
  world.run(15s);
  EXPECT_THAT(world.query("a", "heat(D) & order(1)"), ::testing::SizeIs(1));
  EXPECT_THAT(diagnostics, ElementsAre(says("a percept is refused")));
}

TEST_F(Perceiving, AnAgentInALongQueryPerceivesWhenItIsThrough) {
  world.add_agent("a", "!g. +!g <- .count(.range(_, 1, 20000), N); .wait(news); .print(N).");
  world.step();
  world.step();
  place->add_percept("news");
  world.run();
  EXPECT_THAT(lines, ElementsAre("20000"));
}

TEST_F(Perceiving, BeliefsFollowAnyChanges) {
  world.add_agents("a", "", 2);
  std::mt19937 random(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  std::map<std::string, std::set<int>> expected;
  const auto fact = [](int n) { return Literal("p", {n % 3, n}); };
  for (int round = 0; round < 300; ++round) {
    for (auto changes = random() % 20; changes > 0; --changes) {
      const std::string who = std::array{"", "a1", "a2"}[random() % 3];
      const int n = static_cast<int>(random() % 15);
      const auto kind = random() % 20;
      if (kind < 14) {
        who.empty() ? place->add_percept(fact(n)) : place->add_percept(who, fact(n));
        expected[who].insert(n);
      } else if (kind < 18) {
        const Literal pattern("p", {n % 3, Variable{}});
        who.empty() ? place->remove_percepts(pattern) : place->remove_percepts(who, pattern);
        std::erase_if(expected[who], [&](int each) { return each % 3 == n % 3; });
      } else if (kind < 19) {
        who.empty() ? place->set_percepts({fact(n)}) : place->set_percepts(who, {fact(n)});
        expected[who] = {n};
      } else {
        place->clear_all_percepts();
        expected.clear();
      }
    }
    world.run();
    for (const char* agent : {"a1", "a2"}) {
      std::set<int> wanted = expected[""];
      wanted.insert(expected[agent].begin(), expected[agent].end());
      std::set<int> believed;
      for (const Solution& each : world.query(agent, "p(_, N)"))
        believed.insert(each["N"].integer());
      ASSERT_EQ(believed, wanted) << "round " << round;
    }
  }
}

TEST_F(Perceiving, ItIsStartedWithTheProjectsArgumentsAndStoppedOnce) {
  const Scratch folder;
  folder.write("a.asl", "!g. +!g <- .stopMAS.");
  world.load(folder.write(
      "p.mas2j", R"(MAS p { environment: my.Env(3, gui, "a b", f(1, 2), Big) agents: a; })"));
  world.run();
  EXPECT_THAT(place->arguments, ElementsAre(3, atom("gui"), "a b", Literal("f(1,2)"), "Big"));
  EXPECT_EQ(place->stops, 1);
  world.close();
  EXPECT_EQ(place->stops, 1);
}

TEST_F(Perceiving, WhatItThrowsLeavesTheWorldUsable) {
  world.add_agent("a", "!g. +!g <- jump. -!g[error_msg(M)] <- .print(M).");
  place->on_start = [] { throw std::runtime_error("no map"); };
  EXPECT_THAT(errors_of([&] { world.run(); }), ElementsAre(says("did not start: no map")));
  place->on_start = {};
  place->on_act = [&](const Action& /*action*/) { place->add_percept("at(X)"); };
  place->after(1s, [] { throw std::runtime_error("late"); });
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(lines, ElementsAre(HasSubstr("holds a variable")));
  EXPECT_THAT(diagnostics, ElementsAre(says("a timer of the environment failed: late")));
}

TEST_F(Perceiving, ItServesOneWorldAndMayOutliveIt) {
  World other;
  EXPECT_THAT(errors_of([&] { other.set_environment(place); }),
              ElementsAre(says("only one world")));
  EXPECT_THAT(errors_of([&] { World{world}.step(); }), ElementsAre(says("cannot be copied")));
  world = World();
  place->add_percept("late");
  EXPECT_THAT(place->agents(), IsEmpty());
}

TEST_F(Perceiving, ASnapshotHasThePerceptsOfItsMoment) {
  int place_reached = 0;
  place->on_act = [&](const Action& /*action*/) {
    place->set_percepts({Literal("at", {++place_reached})});
  };
  world.add_agent("a", "!g. +!g <- go; go.");
  while (place_reached < 1) world.step();
  const Snapshot snapshot = world.snapshot();
  while (place_reached < 2) world.step();
  world.restore(snapshot);
  place->on_act = {};
  world.run();
  EXPECT_THAT(world.query("a", "at(X)"), ElementsAre("at(1)"));
}

TEST_F(Perceiving, AnotherThreadMayAddPercepts) {
  world.add_agent("a", "+seen(50) <- .print(all); .stopMAS.");
  place->keep_alive();
  std::jthread sensor([&] {
    for (int i = 1; i <= 50; ++i) place->add_percept(Literal("seen", {i}));
  });
  EXPECT_EQ(world.run(), Ending::Stopped);
  EXPECT_EQ(world.query("a", "seen(_)").size(), 50U);
}

using Stepped = Scripted<SteppedEnvironment>;

struct Board : Stepped {
  explicit Board(const Pace& pace = {}) : Stepped(pace) {
    on_act = [this](const Action& action) { current += action.agent + ":" + action.text() + " "; };
  }
  int steps_for(const Action& action) override { return action.name == "dig" ? 2 : 1; }
  void end_step(std::uint64_t step) override {
    steps.push_back(std::exchange(current, {}));
    set_percepts({Literal("step", {step})});
  }

  std::string current;
  Lines steps;
};

struct Stepping : ::testing::Test, Observed {
  Board& board(const SteppedEnvironment::Pace& pace = {}) {
    const auto made = std::make_shared<Board>(pace);
    world.set_environment(made);
    return *made;
  }
};

TEST_F(Stepping, AStepWaitsForEveryAgent) {
  const Board& place = board();
  world.add_agent("a", "!g. +!g <- go(1); ?step(S); .print(S); go(2); go(3).");
  world.add_agent("b", "!g. +!g <- .wait(5s); dig; ?step(S); .print(S).");
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(place.steps, ElementsAre("a:go(1) ", "b:dig a:go(2) "));
  EXPECT_THAT(lines, ElementsAre("1", "2"));
}

TEST_F(Stepping, ATimeoutOrADeathEndsTheWait) {
  const Board& place = board({.timeout = 1s});
  world.add_agent("a", "!g. +!g <- go(1); .kill_agent(b); go(2); .stopMAS.");
  world.add_agent("b", "");
  world.run();
  EXPECT_THAT(place.steps, ElementsAre("a:go(1) ", "a:go(2) "));
  EXPECT_GE(world.elapsed(), 1s);
  EXPECT_LT(world.elapsed(), 2s);
}

TEST_F(Stepping, StepsKeepTheirInterval) {
  board({.interval = 1s});
  world.add_agent("a", "!g. +!g <- go; go; go.");
  world.run();
  EXPECT_EQ(std::chrono::floor<std::chrono::seconds>(world.elapsed()), 3s);
}

TEST(Surplus, ASecondActionInAStepIsQueuedFailedOrIgnored) {
  using enum SteppedEnvironment::Surplus;
  const auto outcome = [](SteppedEnvironment::Surplus surplus) {
    Observed observed;
    const auto place = std::make_shared<Board>(SteppedEnvironment::Pace{.surplus = surplus});
    observed.world.set_environment(place);
    observed.world.add_agent("a",
                             "!g(1). !g(2). +!g(N) <- go(N); .print(N). -!g(N) <- .print(no, N).");
    observed.world.run();
    observed.lines.push_back(std::to_string(place->steps.size()) + " steps");
    return observed.lines;
  };
  EXPECT_THAT(outcome(Queue), ElementsAre("1", "2", "2 steps"));
  EXPECT_THAT(outcome(Fail), UnorderedElementsAre("no2", "1", "1 steps"));
  EXPECT_THAT(outcome(Ignore), UnorderedElementsAre("2", "1", "1 steps"));
}

}  // namespace
}  // namespace tenet::test
