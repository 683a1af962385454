// Actions, internal actions, functions and hooks that the host defines.
#include <algorithm>
#include <cmath>
#include <thread>

#include "support.hpp"

namespace tenet::test {
namespace {

using namespace std::chrono_literals;

struct Extending : ::testing::Test, Observed {
  Lines run(const std::string& source) {
    world.add_agent("a", source);
    world.run();
    return lines;
  }
};

TEST_F(Extending, AnActionMayReturnNothingATruthOrAnOutcome) {
  int beeps = 0;
  world.define_action("beep", [&](const Action& /*action*/) { ++beeps; });
  world.define_action("open", [](const Action& action) { return action[0].string() == "door"; });
  world.define_action("weigh", [](const Action& action) {
    return ActionOutcome{.result = Literal("weigh", {action[0], 12}), .takes = 3s};
  });
  EXPECT_THAT(
      run(R"(!g. +!g <- beep; open(door); weigh(box, W); .print(W); !try({ open(safe) }); !try({ fly }).
                     +!try(Step) <- Step. -!try(Step)[error(E), error_msg(M)] <- .print(E, " ", M).)"),
      ElementsAre("12", HasSubstr("action_failed"),
                  "action_failed the host has no action named fly"));
  EXPECT_EQ(beeps, 1);
  EXPECT_GE(world.elapsed(), 3s);
}

TEST_F(Extending, AnActionIsCancelledWhenItsIntentionOrItsAgentEnds) {
  Lines cancelled;
  std::vector<Action> begun;
  world.define_action(
      "drive", [&](World& /*world*/, const Action& action) { begun.push_back(action); },
      [&](const Action& action) { cancelled.push_back(action.text()); });
  world.add_agent("b", "!go. +!go <- drive(far).");
  run("!go. !stop. +!go <- drive(home). +!stop <- true; true; .drop_intention(go); "
      ".kill_agent(b).");
  EXPECT_THAT(cancelled, ElementsAre("drive(home)", "drive(far)"));
  for (const Action& action : begun) EXPECT_NO_THROW(world.finish(action));
}

TEST_F(Extending, AnInterruptDoesNotWaitForTheRestOfTheActions) {
  int done = 0;
  world.define_action("work", [&](const Action& /*action*/) {
    if (++done == 2) world.interrupt();
  });
  world.add_agents("a", "!g. +!g <- work; .print(done).", 5);
  EXPECT_EQ(world.run(), Ending::Interrupted);
  EXPECT_EQ(done, 2);
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_EQ(lines.size(), 5U);
}

TEST_F(Extending, AnInternalActionBindsAndBacktracks) {
  world.define_internal_action("geo.distance", [](Invocation& call) {
    call[2] = std::hypot(call[0].number(), call[1].number());
    return true;
  });
  world.define_internal_action(".divisor", [](Invocation& call) {
    for (int i = 1; i <= call[0].integer(); ++i) {
      if (call[0].integer() % i != 0) continue;
      call[1] = i;
      call.offer();
    }
    return false;
  });
  EXPECT_THAT(run(R"(!g. +!g : not geo.distance(3, 4, 6) & .divisor(12, D) & D > 3
                       <- geo.distance(3, D, Far); .findall(X, .divisor(6, X), All); .print(Far, All).)"),
              ElementsAre("5[1,2,3,6]"));
}

TEST_F(Extending, AFunctionStandsWhereverANumberCan) {
  world.define_function("geo.twice", [](const List& values) { return 2 * values.at(0).number(); });
  EXPECT_THAT(
      run("!g(geo.twice(2)). +!g(N) : geo.twice(N) > 7 <- X = geo.twice(N); .print(X + 1)."),
      ElementsAre("9"));
}

TEST_F(Extending, AnExceptionInAnInternalActionFailsTheStep) {
  world.define_internal_action(".boom", [](Invocation& /*call*/) -> bool { throw 7; });
  world.define_internal_action("my.read", [](Invocation& call) { return call[0].number() > 0; });
  EXPECT_THAT(run(R"(!try({ .boom }). !try({ my.read(x) }).
                     +!try(Step) <- Step. -!try(_)[error_msg(M)] <- .print(M).)"),
              ElementsAre(HasSubstr(".boom: an exception"), "my.read: x is not a number"));
}

TEST_F(Extending, WithinAStepTheWorldCanBeReadAndNotChanged) {
  world.define_internal_action(".peek", [&](Invocation& call) {
    call[0] = world.query(call.agent, "secret(X)").at(0)["X"];
    EXPECT_THAT(errors_of([&] { world.add_belief("a", "late"); }), ElementsAre(says("middle of")));
    EXPECT_THAT(errors_of([&] { world.run(); }), ElementsAre(says("is running")));
    world.post([](World& same) { same.add_belief("a", "late"); });
    return true;
  });
  EXPECT_THAT(run("secret(4). !g. +!g <- .peek(X); .print(X). +late <- .print(late)."),
              ElementsAre("4", "late"));
}

TEST_F(Extending, ANameMustHaveADotAndBeFree) {
  const auto yes = [](Invocation& /*call*/) { return true; };
  EXPECT_THAT(errors_of([&] { world.define_internal_action("shout", yes); }),
              ElementsAre(says("is no name")));
  EXPECT_THAT(errors_of([&] { world.define_internal_action(".print", yes); }),
              ElementsAre(says("built in")));
  world.define_internal_action("my.own", yes);
  World other;
  EXPECT_THAT(errors_of([&] { other.add_agent("a", "+!g <- my.own."); }),
              ElementsAre(has_code("needs-java")));
}

TEST_F(Extending, TheHostsCodeStaysOnTheThreadThatRunsTheWorld) {
  World crowd({.virtual_clock = true, .threads = 2});
  int calls = 0;
  crowd.define_internal_action(".here",
                               [&, here = std::this_thread::get_id()](Invocation& /*call*/) {
                                 ++calls;
                                 return std::this_thread::get_id() == here;
                               });
  crowd.add_agents("a", "!g(900). +!g(0) <- .here. +!g(N) <- !g(N - 1).", 200);
  crowd.run();
  EXPECT_EQ(calls, 200);
  EXPECT_EQ(crowd.exit_status(), 0);
}

TEST_F(Extending, AHookChoosesTheEvent) {
  world.add_agent("a", "!job(1). !job(3). !job(2). +!job(N) <- .print(N).");
  world.set_hooks("a", {.select_event = [](const std::string& /*agent*/, auto events) {
                    const auto urgency = [](const PendingEvent& each) {
                      return each.literal[0].number();
                    };
                    EXPECT_EQ(events[0].kind, "+!");
                    return static_cast<std::size_t>(std::ranges::max_element(events, {}, urgency) -
                                                    events.begin());
                  }});
  world.run();
  EXPECT_THAT(lines, ElementsAre("3", "2", "1"));
}

Hooks cheapest_plan() {
  const auto cost = [](const ApplicablePlan& plan) {
    for (const Value& note : plan.label.annotations)
      if (note.literal().name == "cost") return note.literal()[0].number();
    return 0.0;
  };
  return {.select_plan = [cost](const std::string& /*agent*/, const PendingEvent& /*event*/,
                                auto plans) {
    return static_cast<std::size_t>(std::ranges::min_element(plans, {}, cost) - plans.begin());
  }};
}

const std::string traveller = R"(fare(bus, 3). fare(bus, 1). fare(taxi, 9). !go(home).
  @taxi[cost(C)] +!go(To) : fare(taxi, C) <- .print(taxi, To, C).
  @walk[cost(0)] +!go(To) : near(To) <- .print(walk).
  @bus[cost(C)] +!go(To) : fare(bus, C) <- .print(bus, To, C).)";

TEST_F(Extending, AHookChoosesAmongTheApplicablePlans) {
  world.add_agent("a", traveller);
  world.add_agent("b", traveller);
  world.set_hooks("a", cheapest_plan());
  world.run();
  EXPECT_THAT(lines, ElementsAre("bushome3", "taxihome9"));
}

TEST_F(Extending, AProjectsAgentClassIsASetOfHooks) {
  const Scratch folder;
  folder.write("a.asl", traveller);
  folder.write("p.mas2j", "MAS p { agents: a agentClass my.Thrifty #2; }");
  EXPECT_THAT(errors_of([&] { world.load("p.mas2j"); }), ElementsAre(has_code("needs-java")));
  world.define_agent_class("my.Thrifty", cheapest_plan());
  world.load("p.mas2j");
  world.run();
  EXPECT_THAT(lines, ElementsAre("bushome3", "bushome3"));
}

TEST_F(Extending, AHookChoosesTheIntention) {
  world.add_agent("a", R"(!slow. !quick. +!slow <- .print(s1); .print(s2); .print(s3).
                          @first +!quick <- .print(q1); .print(q2); .print(q3).)");
  world.set_hooks("a", {.select_intention = [](const std::string& /*agent*/, auto ready) {
                    EXPECT_EQ(ready[0].origin.literal.name == "quick",
                              ready[0].plan.name == "first");
                    return std::size_t{ready[0].plan.name == "first" ? 0U : 1U};
                  }});
  world.run();
  EXPECT_THAT(lines, ElementsAre("s1", "q1", "q2", "q3", "s2", "s3"));
}

TEST_F(Extending, AHookRevisesBeliefsFromPlansMessagesAndTheHost) {
  world.add_agent("a", R"(door(open). count(0). !g.
    +!g <- +~door(open); +secret; -+count(1); -count(N); .print(N). -door(X) <- .print(gone, X).)");
  world.add_agent("b", "!g. +!g <- .send(a, tell, secret); .send(a, tell, news).");
  world.set_hooks("a", {.revise_beliefs = [](const std::string& /*agent*/, Revision change) {
                    std::erase_if(change.added,
                                  [](const Literal& each) { return each.name == "secret"; });
                    if (change.added.size() == 1 && change.added[0].is_negated)
                      change.removed.emplace_back(change.added[0].name, change.added[0].arguments);
                    return change;
                  }});
  world.add_belief("a", "secret");
  world.run();
  EXPECT_THAT(lines, ElementsAre("goneopen", "1"));
  EXPECT_THAT(world.query("a", "secret | door(_) | count(_)"), IsEmpty());
  EXPECT_THAT(world.query("a", "~door(open) & news"), ::testing::SizeIs(1));
}

TEST_F(Extending, AHookThatGoesWrongIsReportedAndTheUsualChoiceIsMade) {
  world.add_agent("a", "!one. !two. +!one <- +p; .print(one). +!one. +!two <- .print(two).");
  world.set_hooks("a",
                  {.select_event = [](auto&&...) -> std::size_t { return 7; },
                   .select_plan = [](auto&&...) -> std::size_t { throw std::logic_error("oh"); },
                   .revise_beliefs = [](auto&&...) -> Revision { throw std::logic_error("no"); }});
  world.run();
  EXPECT_THAT(lines, ::testing::UnorderedElementsAre("one", "two"));
  EXPECT_THAT(diagnostics, ::testing::IsSupersetOf({says("select_event chose position 7 of only 2"),
                                                    says("select_plan failed: oh"),
                                                    says("revise_beliefs failed: no")}));
  EXPECT_THAT(world.query("a", "p"), ::testing::SizeIs(1));
}

TEST_F(Extending, ASnapshotCanBeRestoredAgainAndAgain) {
  world.define_action("nap", [](const Action& /*action*/) { return ActionOutcome{.takes = 1s}; });
  world.add_agent("a", "!g(1). +!g(4). +!g(N) <- nap; .print(N, \" \", math.random); !g(N + 1).");
  world.run(1500ms);
  const Snapshot snapshot = world.snapshot();
  lines.clear();
  world.run();
  const Lines rest = std::exchange(lines, {});
  ASSERT_EQ(rest.size(), 2U);
  for (int again = 0; again < 2; ++again) {
    world.restore(snapshot);
    EXPECT_EQ(world.elapsed(), 1500ms);
    world.run();
    EXPECT_EQ(std::exchange(lines, {}), rest);
  }
}

TEST_F(Extending, RestoringBeginsTheSnapshotsActionsAgainAndCancelsTheOthers) {
  std::vector<Action> begun;
  Lines cancelled;
  world.define_action(
      "go", [&](World& /*world*/, const Action& action) { begun.push_back(action); },
      [&](const Action& action) { cancelled.push_back(action.text()); });
  world.add_agent("a", "!g. +!g <- go(1); go(2).");
  while (world.step()) continue;
  const Snapshot snapshot = world.snapshot();
  world.finish(begun.at(0));
  while (world.step()) continue;
  world.restore(snapshot);
  while (world.step()) continue;
  EXPECT_THAT(cancelled, ElementsAre("go(2)"));
  ASSERT_EQ(begun.size(), 3U);
  EXPECT_EQ(begun[2].text(), "go(1)");
}

TEST_F(Extending, APortraitHasBeliefsDesiresAndIntentions) {
  run("desire fed achieve full.\nhungry.\n!fed.\n+!fed <- !cook.\n+!cook <- .wait(ready).");
  const Portrait portrait = world.portrait("a");
  EXPECT_THAT(portrait.beliefs, ElementsAre(Literal("hungry[source(self)]")));
  ASSERT_EQ(portrait.desires.size(), 1U);
  EXPECT_EQ(portrait.desires[0].status, "intended");
  const auto cooks = [](const Portrait::Intention& each) {
    return each.goals == Lines{"+!fed", "+!cook"} && each.line == 5 && each.state == "waiting";
  };
  EXPECT_EQ(std::ranges::count_if(portrait.intentions, cooks), 1);
}

TEST(Polling, SaysHowLongThereIsNothingToDoAndWakesForInput) {
  Observed observed{Options()};
  World& world = observed.world;
  int wakes = 0;
  world.on_wake([&] { ++wakes; });
  world.add_agent("a", "!g. +!g <- .wait(1h). +news <- .stopMAS.");
  Progress waiting;
  for (int turn = 0; turn < 5; ++turn) waiting = world.poll();
  EXPECT_FALSE(waiting.ending);
  EXPECT_GT(waiting.pause, 0ms);
  std::thread([&] { world.post([](World& same) { same.add_belief("a", "news"); }); }).join();
  EXPECT_EQ(wakes, 1);
  EXPECT_EQ(world.poll().ending, Ending::Stopped);
}

TEST(Misuse, AWorldThatWasMovedFromSaysSo) {
  World world;
  const World other = std::move(world);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  EXPECT_THAT(errors_of([&] { world.run(); }), ElementsAre(says("moved from")));
}

}  // namespace
}  // namespace tenet::test
