#include <gmock/gmock.h>

#include "brute_force.hpp"
#include "lab/estimate.hpp"
#include "lab/mdp/angel.hpp"
#include "lab/mdp/model_reader.hpp"
#include "lab/mdp/observer.hpp"
#include "lab/mdp/optimum.hpp"
#include "lab/mdp/random_model.hpp"
#include "lab/refusal.hpp"

namespace tenet::lab::mdp {
namespace {

// The left door pays 1. The right one pays 10 once it opens, which it does for good.
Task doors(double opens) {
  return {read_model("doors.json", fmt::format(R"({{"states": {{
      "hall": {{"actions": {{"left": {{"to": "hall", "reward": 1}}, "right": "vault"}}}},
      "vault": {{"reward": 10, "present": false, "appears": {}, "actions": {{"stay": "vault"}}}}
    }}}})",
                                               opens))};
}

// Uneven rewards leave no two plans equally good.
Task tiny_task(std::uint64_t seed) {
  Task task{random_model({4, 2, 1, 1, 1}, seed), 0.8, 7};
  Dice dice(seed);
  for (State& state : task.model.states)
    for (Action& action : state.actions) action.reward.values = {dice.fraction() - 0.5};
  task.model.hasten(5);
  task.think_time = seed % 3;
  task.think_cost = seed % 2 == 0 ? 0.7 : 0;
  return task;
}

double earned_by(const Task& task, std::string_view policy, std::uint64_t seed = 0) {
  return Run(task, seed).finish(Observer(task, *reconsider::Policy::named(policy)));
}

TEST(ValueIteration, FindsTheValuesOfAKnownMdp) {
  const Mdp open = doors(0).model.in({1});
  const Solution solution = iterate_values(open, 0.9);
  EXPECT_THAT(solution.plan, testing::ElementsAre(1, 0));
  EXPECT_NEAR(solution.values[0], 100, 1e-3);
  const Solution closed = iterate_values(doors(0).model.in({0}), 0.9);
  EXPECT_EQ(closed.plan[0], 0);
  EXPECT_NEAR(closed.values[0], 10, 1e-3);
  EXPECT_EQ(closed.values[1], 0);
}

TEST(ValueIteration, FindsTheBestOfAllPlans) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Task task = tiny_task(seed);
    const Scenario scenario = task.model.first_scenario();
    EXPECT_EQ(iterate_values(task.model.in(scenario), task.discount).plan,
              BruteForce(task).best_plan(scenario))
        << seed;
  }
}

TEST(Optimum, MatchesASumDoneByHand) {
  Task task = doors(0.5);
  task.steps = 3;
  // One step to the left. If the door has opened, think and go in; if not, two more to the left.
  EXPECT_DOUBLE_EQ(Optimum(task).total(), 1 + 0.5 * 10 + 0.5 * 2);
  task.think_cost = 9;
  EXPECT_DOUBLE_EQ(Optimum(task).total(), 3);
}

TEST(Optimum, MatchesBruteForce) {
  int helped_by_thinking = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Task task = tiny_task(seed);
    const double total = Optimum(task).total();
    EXPECT_NEAR(total, BruteForce(task).optimum(), 1e-9) << seed;
    task.think_cost = 1e6;
    helped_by_thinking += total > Optimum(task).total() + 0.01 ? 1 : 0;
  }
  EXPECT_GE(helped_by_thinking, 6);
}

TEST(Optimum, AgreesWithWhatRunsEarn) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Task task = tiny_task(seed);
    task.steps = 20;
    const Optimum optimum(task);
    const Reconsiderer best = [&](const Moment& now) {
      return optimum.gain_from_thinking(now) > 0;
    };
    const Reconsiderer habit = [](const Moment& now) { return now.step % 4 == 1; };
    Estimate by_best;
    Estimate share_error;
    for (std::uint64_t run = 0; run < 500; ++run) {
      by_best.add(mdp::Run(task, run).finish(best));
      mdp::Run judged(task, run);
      share_error.add(optimum.share_reached(judged, habit) -
                      mdp::Run(task, run).finish(habit) / optimum.total());
    }
    EXPECT_NEAR(by_best.mean(), optimum.total(), 3.5 * by_best.standard_error()) << seed;
    EXPECT_NEAR(share_error.mean(), 0, 3.5 * share_error.standard_error()) << seed;
  }
}

TEST(Optimum, RefusesWhatIsTooLarge) {
  EXPECT_THROW(Optimum::check_size({random_model({100, 2, 70, 0, 0}, 1)}), Refusal);
  EXPECT_THROW(Optimum::check_size({random_model({}, 1), 0.9, 1'000'000}), Refusal);
}

TEST(Angel, IsWithinTwoPercentOfTheOptimum) {
  Estimate never_thinking;
  for (std::uint64_t instance = 500; instance < 504; ++instance) {
    Task task{random_model({6, 2, 2, 1, 1}, instance), 0.9, 80};
    task.think_time = 1 + instance % 2;
    const Optimum optimum(task);
    Estimate share;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      mdp::Run run(task, seed);
      share.add(optimum.share_reached(run, Angel(task, run.scenes(), {}, Dice::stream(seed, 1))));
      mdp::Run idle(task, seed);
      never_thinking.add(optimum.share_reached(idle, [](const Moment&) { return false; }));
    }
    EXPECT_GT(share.mean(), 0.98) << instance;
  }
  EXPECT_LT(never_thinking.mean(), 0.95);
}

TEST(Angel, WorksWhereNoExactSolutionFits) {
  Task task{random_model({20, 2, 8, 6, 2}, 1), 0.8, 40};
  ASSERT_THROW(Optimum::check_size(task), Refusal);
  double lead = 0;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    mdp::Run run(task, seed);
    lead += run.finish(Angel(task, run.scenes(), {8, 12}, Dice::stream(seed, 1))) -
            earned_by(task, "cautious", seed);
  }
  EXPECT_GT(lead, 0);
}

TEST(Policies, ReactToADoorThatOpens) {
  Task task = doors(1);
  task.steps = 10;
  task.think_time = 2;
  EXPECT_EQ(earned_by(task, "bold"), 10);
  for (const char* policy : {"cautious", "reactive", "adaptive"})
    EXPECT_EQ(earned_by(task, policy), 1 + 7 * 10) << policy;
  EXPECT_EQ(earned_by(task, "every(3)"), 3 + 3 * 10);
}

TEST(Policies, ReactiveIgnoresWhatIsNoBetterAndNoticesALoss) {
  Task task = doors(1);
  task.steps = 10;
  task.model.states[1].reward.values = {0.5};
  EXPECT_EQ(earned_by(task, "reactive"), 10);
  EXPECT_EQ(earned_by(task, "cautious"), 9);

  task.model = read_model("shop.json", R"({"states": {
      "street": {"actions": {"busk": {"to": "street", "reward": 1}, "enter": "shop"}},
      "shop": {"reward": 10, "vanishes": 1, "actions": {"leave": "street"}}}})");
  EXPECT_EQ(earned_by(task, "bold"), 10);
  EXPECT_EQ(earned_by(task, "reactive"), 10 + 7);
}

}  // namespace
}  // namespace tenet::lab::mdp
