// Policies of reconsideration that the host chooses or supplies, and their decisions in the trace.
#include "support.hpp"

namespace tenet::test {
namespace {

using namespace std::chrono_literals;

class Reconsidering : public ::testing::Test, public Observed {
 protected:
  // The agent has begun job a, and every action takes as long as `finish_action` says.
  void start(const std::string& declaration) {
    world.on_trace([this](const Transition& entry) {
      if (entry.kind == "decision")
        decisions.push_back(entry.subject + " " + std::string(entry.to) + ": " + entry.reason);
    });
    world.on_action([this](World& /*world*/, const Action& action) { actions.push_back(action); });
    world.add_agent("ann", declaration + R"(
      desire work(Job) when job(Job, Worth) utility Worth conflicts work(_).
      action consult cost 7.
      job(a, 1).
      +!work(Job) <- for (.range(_, 1, 9)) { step(Job) }.
      +!think <- consult.)");
    settle();
  }

  void settle() {
    while (world.step()) {
    }
  }
  void offer(const Literal& job) {
    world.add_belief("ann", job);
    settle();
  }
  void finish_action(std::chrono::milliseconds time = 1s) {
    world.advance(time);
    world.finish(Action(actions.back()));
    settle();
  }
  std::string doing() const { return actions.back().text(); }

  std::vector<Action> actions;
  Lines decisions;
};

TEST_F(Reconsidering, TracesEachDecisionWithItsReason) {
  start("reconsider every(2).");
  offer("job(b, 2)");
  finish_action();
  EXPECT_EQ(doing(), "step(a)");
  finish_action();
  EXPECT_EQ(doing(), "step(b)");
  EXPECT_THAT(decisions, ElementsAre("work(a) act: every(2): it has done 0 of 2 actions",
                                     "work(a) act: every(2): it has done 1 of 2 actions",
                                     "work(a) think: every(2): it has done 2 of 2 actions"));
}

TEST_F(Reconsidering, TheHostChoosesAPolicyForARunningAgent) {
  start("");
  world.reconsider("ann", "bold");
  offer("job(b, 2)");
  EXPECT_EQ(doing(), "step(a)");
  world.reconsider("ann", "reactive");
  settle();
  EXPECT_EQ(doing(), "step(b)");
}

TEST_F(Reconsidering, TheHostsFunctionDecidesAndLearnsThePrice) {
  start("reconsider bold by !think.");
  std::vector<Dilemma> asked;
  world.reconsider("ann", [&](const Dilemma& dilemma) {
    asked.push_back(dilemma);
    return Verdict{dilemma.candidate_utility > 2 * dilemma.current_utility, "twice or nothing"};
  });
  offer("job(b, 2)");
  EXPECT_EQ(doing(), "step(a)");
  offer("job(c, 3)");
  EXPECT_EQ(doing(), "consult");
  finish_action(4s);
  EXPECT_EQ(doing(), "step(c)");
  offer("job(d, 4)");

  EXPECT_THAT(decisions, ::testing::Contains("work(a) think: twice or nothing"));
  EXPECT_EQ(asked.back().current, "work(c)");
  EXPECT_EQ(asked.back().candidate, "work(d)");
  EXPECT_TRUE(asked.back().is_outranked && asked.back().has_better_option);
  EXPECT_FALSE(asked.back().has_lapsed || asked.back().pays);
  EXPECT_NEAR(asked.back().thinking_ms, 4000, 1);
  EXPECT_EQ(asked.back().thinking_cost, 7);
}

TEST_F(Reconsidering, AFunctionThatThrowsMeansGoOn) {
  start("");
  world.reconsider("ann", [](const Dilemma&) -> Verdict { throw std::runtime_error("no idea"); });
  offer("job(b, 2)");
  EXPECT_EQ(doing(), "step(a)");
  EXPECT_THAT(diagnostics, ElementsAre(says("no idea")));
}

TEST_F(Reconsidering, RefusesWhatIsNotThere) {
  start("");
  EXPECT_THAT(errors_of([&] { world.reconsider("ann", "rash"); }),
              ElementsAre(says("rash is no policy")));
  EXPECT_THAT(errors_of([&] { world.reconsider("bob", "bold"); }),
              ElementsAre(says("no agent named bob")));
  EXPECT_THAT(errors_of([&] { world.advance(-1s); }), ElementsAre(says("cannot go back")));
  EXPECT_THAT(errors_of([] { World().advance(1s); }), ElementsAre(says("only the virtual clock")));
}

}  // namespace
}  // namespace tenet::test
