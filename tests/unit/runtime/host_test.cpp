// What a host program gives to a world and gets from it: sources, beliefs, goals and actions.
#include <thread>

#include "support.hpp"

namespace tenet::test {
namespace {

using namespace std::chrono_literals;

class Loading : public ::testing::Test, public Observed {
 protected:
  Scratch folder;
};

TEST_F(Loading, NamesAnAgentAfterItsFile) {
  world.load(folder.write("greeter.asl", "!go. +!go <- .my_name(Me); .print(Me)."));
  EXPECT_THAT(world.agents(), ElementsAre("greeter"));
  EXPECT_THAT(lines, IsEmpty());
  world.run();
  EXPECT_THAT(lines, ElementsAre("greeter"));
}

TEST_F(Loading, FindsTheProjectInAFolder) {
  folder.write("shop/src/worker.asl", "");
  folder.write(
      "shop/shop.mas2j",
      R"(MAS shop { agents: clerk worker.asl [beliefs="open"] #2; aslSourcePath: "src"; })");
  world.load("shop");
  EXPECT_THAT(world.agents(), ElementsAre("clerk1", "clerk2"));
  EXPECT_THAT(world.query("clerk2", "open"), ElementsAre("open"));
}

TEST_F(Loading, LocatesEachSyntaxError) {
  const auto errors = errors_of([&] { world.add_agent("a", "ok.\np(1,).\nq(]).\n"); });
  ASSERT_THAT(errors, ElementsAre(has_code("syntax"), has_code("syntax")));
  EXPECT_EQ(errors[0].severity, Diagnostic::Severity::Error);
  EXPECT_EQ(errors[0].file, "a");
  EXPECT_EQ(errors[0].line, 2U);
  EXPECT_EQ(errors[0].column, 5U);
  EXPECT_THAT(errors[0].text, HasSubstr("p(1,)."));
  EXPECT_EQ(errors[1].line, 3U);
  EXPECT_THAT(world.agents(), IsEmpty());
}

TEST_F(Loading, AddsNoAgentIfAnyFileHasAnError) {
  const std::vector paths{folder.write("good.asl", "!go. +!go <- .print(ran)."),
                          folder.write("bad.asl", "p(."), folder.write("worse.asl", "q(.")};
  EXPECT_EQ(errors_of([&] { world.load(paths); }).size(), 2U);
  EXPECT_THAT(world.agents(), IsEmpty());
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(lines, IsEmpty());

  world.load(paths[0]);
  world.run();
  EXPECT_THAT(lines, ElementsAre("ran"));
}

TEST_F(Loading, AddsNoAgentIfAFileIsMissing) {
  const std::vector<std::filesystem::path> paths{folder.write("good.asl", ""), "absent.asl"};
  EXPECT_THAT(errors_of([&] { world.load(paths); }), ElementsAre(says("absent.asl")));
  EXPECT_THAT(world.agents(), IsEmpty());
}

TEST_F(Loading, RefusesANameThatIsTakenOrEmpty) {
  world.add_agent("a", "first.");
  EXPECT_THAT(errors_of([&] { world.add_agent("a", "second."); }),
              ElementsAre(says("already is an agent named a")));
  EXPECT_THAT(errors_of([&] { world.add_agent("", ""); }), ElementsAre(has_code("usage")));
  EXPECT_THAT(world.agents(), ElementsAre("a"));
  EXPECT_THAT(world.query("a", "first"), ElementsAre("first"));
}

TEST_F(Loading, HandsWarningsToTheHandler) {
  world.add_agent("a", "+!go <- .prnt(hello).");
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_EQ(diagnostics[0].severity, Diagnostic::Severity::Warning);
  EXPECT_THAT(diagnostics[0].help, HasSubstr(".print"));
  EXPECT_THAT(world.agents(), ElementsAre("a"));
}

TEST_F(Loading, NeedsAnActionHandlerInPlaceOfAJavaEnvironment) {
  folder.write("robot.asl", "");
  const auto project = folder.write("p.mas2j", "MAS p { environment: my.Room agents: robot; }");
  EXPECT_THAT(errors_of([&] { world.load(project); }),
              ElementsAre(AllOf(has_code("needs-java"), says("my.Room"))));
  EXPECT_THAT(world.agents(), IsEmpty());

  world.on_action([](World&, const Action&) {});
  world.load(project);
  EXPECT_THAT(world.agents(), ElementsAre("robot"));
}

TEST_F(Loading, ResolvesNamedPathsInIncludes) {
  const auto included = folder.write("elsewhere/facts.asl", "included.");
  World named({.paths = {{"lib", included.parent_path()}}});
  named.add_agent("a", R"({ include("$lib/facts.asl") })");
  EXPECT_THAT(named.query("a", "included"), ElementsAre("included"));
}

TEST_F(Loading, AddsAgentsToAWorldThatHasRun) {
  world.add_agent("old", "+hello[source(S)] <- .print(S).");
  world.run();
  world.add_agent("young", "!go. +!go <- .send(old, tell, hello).");
  world.run();
  EXPECT_THAT(lines, ElementsAre("young"));
}

class Host : public ::testing::Test, public Observed {};

TEST_F(Host, GetsEachLineWithItsAgent) {
  Lines parts;
  world.on_output([&](const Output& output) {
    for (const auto part : {output.agent, output.text, output.formatted}) parts.emplace_back(part);
  });
  world.add_agent("a", R"(!go. +!go <- .print("n = ", 1).)");
  world.run();
  EXPECT_THAT(parts, ElementsAre("a", "n = 1", "[a] n = 1\n"));
}

TEST_F(Host, LosesNoLaterLineWhenItsHandlerThrows) {
  world.on_output([&](const Output& output) {
    if (output.text == "2") throw std::logic_error("from the host");
    lines.emplace_back(output.text);
  });
  world.add_agent("a", "!go. +!go <- .print(1); .print(2); .print(3).");
  EXPECT_THROW(world.run(), std::logic_error);
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(lines, ElementsAre("1", "3"));
}

TEST_F(Host, AddsAndRemovesPercepts) {
  world.add_agent("a", R"(+door(D)[source(S)] <- .print(D, " from ", S).
                          -door(D) <- .print("no longer ", D).)");
  world.add_belief("a", "door(open)");
  world.add_belief("a", "door(red)[source(camera)]");
  world.run();
  world.remove_belief("a", "door(open)");
  world.run();
  EXPECT_THAT(lines, ElementsAre("open from percept", "red from camera", "no longer open"));
  EXPECT_THAT(world.query("a", "door(X)"), ElementsAre("door(red)"));
}

TEST_F(Host, RemovesOnlyItsOwnSource) {
  world.add_agent("a", "light.");
  world.add_belief("a", "light");
  world.remove_belief("a", "light");
  world.run();
  EXPECT_THAT(world.query("a", "light[source(S)]"), ElementsAre("light[source(self)]"));
}

TEST_F(Host, WakesAWaitWithABelief) {
  world.add_agent("a", "!go. +!go <- .wait(level(N) & N > 5); .print(N).");
  world.add_belief("a", "level(3)");
  world.run();
  EXPECT_THAT(lines, IsEmpty());
  world.add_belief("a", "level(8)");
  world.run();
  EXPECT_THAT(lines, ElementsAre("8"));
}

TEST_F(Host, PostsGoalsInOrder) {
  world.add_agent("a", "+!say(X)[source(self)] <- .print(X).");
  world.add_goal("a", "say(1 + 1)");
  world.add_goal("a", "say(later)");
  world.run();
  EXPECT_THAT(lines, ElementsAre("2", "later"));
}

TEST_F(Host, QueriesFactsAndRules) {
  world.add_agent("a", R"(size(box, 2). size("big \"one\"", 9). big(X) :- size(X, N) & N > 5.)");
  EXPECT_THAT(world.query("a", "size(X, N)"),
              ElementsAre("size(box,2)", R"(size("big \"one\"",9))"));
  EXPECT_THAT(world.query("a", "big(X)"), ElementsAre(R"(big("big \"one\""))"));
  EXPECT_THAT(world.query("a", "size(X, N) & N < 5"), ElementsAre("(size(box,2) & (2 < 5))"));
  EXPECT_THAT(world.query("a", "big(box)"), IsEmpty());
}

TEST_F(Host, GetsAnErrorFromAnEndlessQuery) {
  world.add_agent("a", "ok.");
  EXPECT_THAT(errors_of([&] { world.query("a", ".range(I, 1, 1e15) & I < 0"); }),
              ElementsAre(says("given up")));
  EXPECT_THAT(world.query("a", "ok"), ElementsAre("ok"));
}

TEST_F(Host, GetsErrorsForUnknownAgentsAndBadText) {
  world.add_agent("a", "");
  const auto nobody = ElementsAre(says("no agent named b"));
  EXPECT_THAT(errors_of([&] { world.add_belief("b", "p"); }), nobody);
  EXPECT_THAT(errors_of([&] { world.remove_belief("b", "p"); }), nobody);
  EXPECT_THAT(errors_of([&] { world.add_goal("b", "p"); }), nobody);
  EXPECT_THAT(errors_of([&] { world.query("b", "p"); }), nobody);
  EXPECT_THAT(errors_of([&] { world.add_belief("a", "p("); }), ElementsAre(has_code("syntax")));
  EXPECT_THAT(errors_of([&] { world.query("a", "p &"); }), ElementsAre(has_code("syntax")));
  EXPECT_THAT(errors_of([&] { world.add_goal("a", "42"); }), ElementsAre(says("not a literal")));
}

TEST_F(Host, EvaluatesArithmeticInWhatItGives) {
  world.add_agent("a", "");
  world.add_belief("a", "n(1 + 1)");
  world.run();
  EXPECT_THAT(world.query("a", "n(2)"), ElementsAre("n(2)"));
  EXPECT_THROW(world.add_belief("a", "p(1 div 0)"), Error);
  EXPECT_THROW(world.add_goal("a", "p(1 div 0)"), Error);
  EXPECT_THROW(world.query("a", "X = 1 div 0"), Error);
}

class Actions : public ::testing::Test, public Observed {
 protected:
  void hold_actions() {
    world.on_action([this](World&, const Action& action) { held.push_back(action); });
  }
  void step_until_waiting() {
    while (world.step()) {
    }
  }

  std::vector<Action> held;
};

TEST_F(Actions, FailWithoutAHandler) {
  world.add_agent("a", "!go. +!go <- move. -!go[error(E)] <- .print(E).");
  world.run();
  EXPECT_THAT(lines, ElementsAre("action_failed"));
}

TEST_F(Actions, ReportFacts) {
  world.on_action([](World& same, const Action& action) {
    same.finish(action, {.yields = {"seen(1)", "seen(2)"}});
  });
  world.add_agent("a", "belief seen(N: int). action look yields seen(_). !go. +!go <- look.");
  world.run();
  EXPECT_THAT(world.query("a", "seen(N)"), ::testing::UnorderedElementsAre("seen(1)", "seen(2)"));
}

TEST_F(Actions, AreCancelledWithTheirPlan) {
  hold_actions();
  std::vector<std::string> cancelled;
  world.on_cancel([&](const Action& action) { cancelled.push_back(action.text()); });
  world.add_agent(
      "a", "action look idempotent. desire go achieve there. !go. +!go <- look; .print(late).");
  step_until_waiting();
  ASSERT_EQ(held.size(), 1U);
  world.add_belief("a", "there");
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(cancelled, ElementsAre("look"));
  world.finish(held[0]);
  world.run();
  EXPECT_TRUE(lines.empty());
}

TEST_F(Actions, CanFinishAtOnce) {
  world.on_action([&](World& same, const Action& action) {
    held.push_back(action);
    same.finish(action);
  });
  world.add_agent("a", R"(!go. +!go <- put(1 + 2, "a b", [x]); .print(done).)");
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(lines, ElementsAre("done"));
  ASSERT_EQ(held.size(), 1U);
  EXPECT_EQ(held[0].agent, "a");
  EXPECT_EQ(held[0].name, "put");
  EXPECT_THAT(held[0].arguments, ElementsAre(3, "a b", List{atom("x")}));
  EXPECT_EQ(held[0].text(), R"(put(3,"a b",[x]))");
}

TEST_F(Actions, CanFinishLaterAndInAnyOrder) {
  hold_actions();
  world.add_agent("a", R"(!do(first). !do(second). !other.
                          +!do(X) <- act(X); .print(X).
                          +!other <- .print(meanwhile).)");
  step_until_waiting();
  EXPECT_THAT(lines, ElementsAre("meanwhile"));
  ASSERT_EQ(held.size(), 2U);
  world.finish(held[1]);
  step_until_waiting();
  world.finish(held[0]);
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(lines, ElementsAre("meanwhile", "second", "first"));
}

TEST_F(Actions, CanFinishOnAnotherThread) {
  std::vector<std::jthread> workers;
  world.on_action([&](World& same, const Action& action) {
    workers.emplace_back([&same, action] {
      const std::string n = action[0].text();
      same.finish(action, {.result = "twice(" + n + "," + std::to_string(2 * std::stoi(n)) + ")"});
    });
  });
  world.add_agent("a",
                  "!go. +!go <- for (.range(I, 1, 50)) { !!ask(I) }. "
                  "+!ask(I) <- twice(I, J); +got(J).");
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_EQ(world.query("a", ".range(I, 1, 50) & got(2 * I)").size(), 50U);
}

TEST_F(Actions, BindVariablesAndAddPercepts) {
  world.on_action([](World& same, const Action& action) {
    same.add_belief(action.agent, "holding(cup)");
    same.finish(action, {.result = "pick(cup)"});
  });
  world.add_agent("a", "!go. +!go <- pick(What); ?holding(What); .print(What).");
  world.run();
  EXPECT_THAT(lines, ElementsAre("cup"));
}

TEST_F(Actions, FailWithTheHostsMessage) {
  world.on_action([](World& same, const Action& action) {
    same.finish(action, {.succeeded = false, .message = "it is stuck"});
  });
  world.add_agent("a", R"(!go. +!go <- open; .print(opened).
                          -!go[error(E), error_msg(M)] <- .print(E, ": ", M).)");
  world.run();
  EXPECT_THAT(lines, ElementsAre("action_failed: it is stuck"));
}

TEST_F(Actions, FailIfTheResultDoesNotMatch) {
  world.on_action(
      [](World& same, const Action& action) { same.finish(action, {.result = "pick(plate)"}); });
  world.add_agent("a", "!go. +!go <- pick(cup); .print(picked). -!go <- .print(failed).");
  world.run();
  EXPECT_THAT(lines, ElementsAre("failed"));
}

TEST_F(Actions, FinishOnceAndOnlyWithAReadableResult) {
  hold_actions();
  world.add_agent("a", "!go. +!go <- act; .print(done).");
  step_until_waiting();
  ASSERT_EQ(held.size(), 1U);
  EXPECT_THAT(errors_of([&] { world.finish(held[0], {.result = "act("}); }),
              ElementsAre(has_code("syntax")));
  world.finish(held[0]);
  EXPECT_THAT(errors_of([&] { world.finish(held[0]); }), ElementsAre(says("not in progress")));
  world.run();
  EXPECT_THAT(lines, ElementsAre("done"));
}

TEST_F(Actions, MayOutliveTheirIntentionOrAgent) {
  hold_actions();
  world.add_agent("a",
                  "!go. +!go <- act; .print(a). +!drop <- .drop_intention(go); .kill_agent(b).");
  world.add_agent("b", "!go. +!go <- act; .print(b).");
  step_until_waiting();
  world.add_goal("a", "drop");
  step_until_waiting();
  ASSERT_EQ(held.size(), 2U);
  for (const Action& action : held) world.finish(action);
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(lines, IsEmpty());
  EXPECT_THAT(world.agents(), ElementsAre("a"));
}

TEST_F(Actions, KeepTheVirtualClockFromJumping) {
  hold_actions();
  world.add_agent("a",
                  "!go. !tick. +!go <- act; .print(acted). +!tick <- .wait(1000); .print(tick).");
  step_until_waiting();
  EXPECT_LT(world.elapsed(), 1ms);
  ASSERT_EQ(held.size(), 1U);
  world.finish(held[0]);
  world.run();
  EXPECT_THAT(lines, ElementsAre("acted", "tick"));
}

TEST_F(Actions, InProgressAreFinishedApartInACopy) {
  hold_actions();
  world.add_agent("a", "!go. +!go <- pick(X); .print(X).");
  step_until_waiting();
  ASSERT_EQ(held.size(), 1U);
  World copy = world;
  copy.finish(held[0], {.result = "pick(plate)"});
  world.finish(held[0], {.result = "pick(cup)"});
  copy.run();
  world.run();
  EXPECT_THAT(lines, ElementsAre("plate", "cup"));
}

}  // namespace
}  // namespace tenet::test
