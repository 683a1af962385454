// Artifacts whose operations are C++.
#include "../runtime/support.hpp"
#include "tenet/environment.hpp"

namespace tenet::test {
namespace {

ArtifactClass till() {
  return {
      {"init", [](Operation& call) { call.set("cash", {call[0]}); }},
      {"pay",
       [](Operation& call) {
         call.set("cash", {call.get("cash")[0].number() + call[0].number()});
         call.add("own::payer", {call.agent});
         call.signal(Literal("receipt", {call[0]}));
         call.signal("nobody", "secret");
         call.takes = std::chrono::seconds(1);
       }},
      {"refund",
       [](Operation& call) {
         const double left = call.get("cash")[0].number() - call[0].number();
         call.set("cash", {left});
         if (left < 0) call.refuse("too much", Literal("short", {-left}));
       }},
      {"first_payer",
       [](Operation& call) {
         if (!call.has("own::payer")) return call.wait();
         call[0] = call.get("own::payer")[0];
         call[1] = call.artifact;
       }},
      {"dispose", [](Operation& call) { call.signal("closed"); }},
  };
}

class Hosted : public ::testing::Test {
 protected:
  void load(World& world, const std::string& body) {
    scratch.write("ann.asl", "!go. +!go <- " + body + R"(.
        -!go[error_msg(Why)|Notes]
           <- if (.member(env_failure_reason(Reason), Notes)) { .print(Reason) }; .print(Why).
        +cash(N) <- .print("cash ", N).
        +Signal[percept_type(obs_ev)] <- .print("signal ", Signal).)");
    world.define_artifact("Till", till());
    world.load(scratch.write("p.jcm", R"(mas p {
        agent ann { focus: w.till }
        workspace w { artifact till: shop.Till(10) } })"));
  }

  Lines play(const std::string& body) {
    load(run.world, body);
    run.world.run();
    EXPECT_THAT(run.diagnostics, IsEmpty());
    return run.lines;
  }

  Scratch scratch;
  Observed run;
};

TEST_F(Hosted, ChangesPropertiesSignalsAndTakesTime) {
  EXPECT_THAT(play("pay(5); .print(paid); lookupArtifact(till, Id); disposeArtifact(Id)"),
              ElementsAre("cash 10", "cash 15", "signal receipt(5)", "paid", "signal closed"));
  EXPECT_GE(run.world.elapsed(), std::chrono::seconds(1));
}

TEST_F(Hosted, WaitsAndBindsOutputs) {
  EXPECT_THAT(
      play("(first_payer(Who, Where); .print(Who, Where)) |&| (.wait(5); refund(1); pay(2))"),
      ElementsAre("cash 10", "cash 9", "cash 11", "signal receipt(2)", "ann/main/w/till"));
}

TEST_F(Hosted, ARefusalChangesNothing) {
  EXPECT_THAT(play("refund(12)"), ElementsAre("cash 10", "short(2)", "too much"));
  EXPECT_EQ(run.world.query("/main/w/till", "cash(10)").size(), 1);
}

TEST_F(Hosted, AnExceptionIsARefusal) {
  EXPECT_THAT(play("pay"), ElementsAre("cash 10", HasSubstr("pay has no argument at position 0")));
}

TEST_F(Hosted, LivesBesideAnEnvironment) {
  struct Weather : Environment {
    void start(const List& /*arguments*/) override { add_percept("sunny"); }
    ActionOutcome act(const Action& action) override {
      set_percepts({Literal(action.name, {})});
      return {};
    }
  };
  run.world.set_environment(std::make_shared<Weather>());
  EXPECT_THAT(play("?sunny; rain; ?cash(N); .print(N, .count(sunny) + 0, "
                   ".count(rain[artifact_id(_)]) + 0); ?rain"),
              ElementsAre("cash 10", "1000"));
}

TEST_F(Hosted, ACopyHasAStateOfItsOwn) {
  load(run.world, "pay(1); pay(2)");
  run.world.run(std::chrono::milliseconds(500));
  World copy = run.world;
  copy.run();
  EXPECT_EQ(copy.query("ann", "cash(13)").size(), 1);
  EXPECT_EQ(run.world.query("/main/w/till", "cash(11)").size(), 1);
}

TEST_F(Hosted, ItsStateIsStored) {
  for (const int milliseconds : {500, 5000}) {
    Observed life({.virtual_clock = true, .state = StateOptions{"state.db"}});
    load(life.world, "pay(1); pay(2)");
    life.world.run(std::chrono::milliseconds(milliseconds));
    EXPECT_EQ(life.world.query("ann", milliseconds == 500 ? "cash(11)" : "cash(13)").size(), 1);
    life.world.close();
  }
}

}  // namespace
}  // namespace tenet::test
