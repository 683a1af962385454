#include "mind/reconsider/policy.hpp"

#include <gtest/gtest.h>

namespace tenet::reconsider {
namespace {

constexpr Policy adaptive(Policy::Kind::Adaptive);

bool thinks(std::string_view name, const Situation& situation) {
  return Policy::named(name)->decide(situation, {}).thinks;
}

// A unit of effort takes a unit of time, and options last from 20 to 29.
Experience seasoned(double thinking_time, double thinking_cost = 0) {
  Experience experience;
  for (int i = 0; i < 500; ++i) {
    experience.worked(1, 1);
    experience.option_vanished(20 + i % 10);
    experience.thought(thinking_time, thinking_cost);
  }
  return experience;
}

TEST(Policies, ReadBackTheirNames) {
  for (const std::string_view name : {"cautious", "bold", "every(12)", "reactive", "adaptive"})
    EXPECT_EQ(Policy::named(name)->name(), name);
  for (const std::string_view name : {"", "every", "every()", "every(0)", "every(-1)", "every(1.5)",
                                      "every(2", "every(4294967296)", "Bold"})
    EXPECT_FALSE(Policy::named(name)) << name;
}

TEST(Policies, TheFixedOnesHeedOnlyTheirOwnSigns) {
  EXPECT_FALSE(thinks("bold", {100, true, true, true}));
  EXPECT_TRUE(thinks("cautious", {.has_changed = true}));
  EXPECT_FALSE(thinks("cautious", {.actions = 100}));
  EXPECT_TRUE(thinks("every(3)", {.actions = 3}));
  EXPECT_FALSE(thinks("every(3)", {2, true, true, true}));
  EXPECT_TRUE(thinks("reactive", {.has_lapsed = true}));
  EXPECT_TRUE(thinks("reactive", {.has_better_option = true}));
  EXPECT_FALSE(thinks("reactive", {.actions = 100, .has_changed = true}));
}

TEST(Adaptive, WeighsTheGainAgainstTimeAndCost) {
  const Situation tempted{.current = {10, 5, 0}, .candidate = {30, 5, 0}};
  EXPECT_TRUE(adaptive.decide(tempted, {}).thinks);
  EXPECT_TRUE(adaptive.decide(tempted, seasoned(1)).thinks);
  EXPECT_FALSE(adaptive.decide(tempted, seasoned(1, 25)).thinks);
  EXPECT_FALSE(adaptive.decide(tempted, seasoned(30)).thinks);
}

TEST(Adaptive, NeverThinksToChooseTheSameAgain) {
  const Situation content{.current = {10, 5, 3}, .candidate = {10, 5, 3}};
  for (const double time : {0, 1, 10})
    EXPECT_FALSE(adaptive.decide(content, seasoned(time)).thinks);
}

TEST(Adaptive, LeavesAnOptionThatWillNotLast) {
  const Experience experience = seasoned(1);
  EXPECT_FALSE(
      adaptive.decide({.current = {30, 12, 1}, .candidate = {10, 5, 0}}, experience).thinks);
  EXPECT_TRUE(
      adaptive.decide({.current = {30, 12, 19}, .candidate = {10, 5, 0}}, experience).thinks);
}

TEST(Adaptive, PaysAnyPriceForWhatIsUrgentUnlessItWouldBeGone) {
  const Situation alarmed{.current = {10, 1, 0}, .candidate = {1, 5, 0}, .is_urgent = true};
  EXPECT_TRUE(adaptive.decide(alarmed, seasoned(15, 1000)).thinks);
  EXPECT_FALSE(adaptive.decide(alarmed, seasoned(35)).thinks);
}

TEST(Adaptive, TriesThinkingAgainInTheEndAndBelievesWhatItFinds) {
  const Situation tempted{.current = {10, 5, 0}, .candidate = {30, 5, 0}};
  Experience experience = seasoned(100);
  int steps = 0;
  for (; steps < 10'000 && !adaptive.decide(tempted, experience).thinks; ++steps)
    experience.worked(1, 1);
  EXPECT_GT(steps, 200);
  EXPECT_LT(steps, 10'000);
  for (int i = 0; i < 3; ++i) experience.thought(1, 0);
  EXPECT_TRUE(adaptive.decide(tempted, experience).thinks);
}

TEST(Lifetimes, FollowTheLatestOptions) {
  Lifetimes lifetimes;
  EXPECT_EQ(lifetimes.chance(0, 1e9), 1);
  for (int i = 0; i < 200; ++i) lifetimes.add(10 + i % 2 * 10, true);
  EXPECT_EQ(lifetimes.chance(0, 9), 1);
  EXPECT_NEAR(lifetimes.chance(0, 15), 0.5, 0.01);
  EXPECT_EQ(lifetimes.chance(12, 3), 1);
  for (int i = 0; i < 64; ++i) lifetimes.add(100, true);
  EXPECT_EQ(lifetimes.chance(0, 99), 1);
}

TEST(Lifetimes, AnOptionThatWasTakenDidNotVanish) {
  Lifetimes lifetimes;
  for (int i = 0; i < 20; ++i) {
    lifetimes.add(1, false);
    lifetimes.add(10, true);
  }
  EXPECT_EQ(lifetimes.chance(0, 5), 1);
  EXPECT_LT(lifetimes.chance(0, 10), 0.05);
}

}  // namespace
}  // namespace tenet::reconsider
