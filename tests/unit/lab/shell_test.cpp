#include <gmock/gmock.h>

#include <cmath>

#include "lab/dice.hpp"
#include "lab/measure.hpp"
#include "lab/parameter.hpp"
#include "lab/refusal.hpp"
#include "lab/table.hpp"

namespace tenet::lab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Parameter whole{"planning_time", "", 0, 100'000, 2};
constexpr Parameter real{"rate", "", 0, 10, 1, Parameter::Kind::Real};

TEST(Parameter, ReadsListsAndRanges) {
  EXPECT_THAT(whole.parse("7, 1..3,10..20:5"), ElementsAre(7, 1, 2, 3, 10, 15, 20));
  EXPECT_THAT(whole.parse("1..5:x1.3"), ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(whole.parse("1..1000:x10"), ElementsAre(1, 10, 100, 1000));
  EXPECT_THAT(real.parse("0..0.3:0.1"), ElementsAre(0, 0.1, 0.2, 0.3));
  EXPECT_THAT(real.parse("0.25..1.9:x2"), ElementsAre(0.25, 0.5, 1));
  EXPECT_THAT(real.parse("2..2"), ElementsAre(2));
  EXPECT_EQ(real.parse("0..1").size(), 11);
}

TEST(Parameter, RefusesABadValueWithItsNameAndRange) {
  for (const char* text : {"-1", "100001", "1.5", "", "two", "nan", "1,", "1..", "0..1e9", "1e999"})
    EXPECT_THAT([&] { whole.parse(text); },
                ThrowsMessage<Refusal>(
                    HasSubstr("--planning-time should be a whole number from 0 to 100000")))
        << text;
}

TEST(Parameter, RefusesABadRange) {
  for (const char* text :
       {"3..1", "1..3:0", "1..3:0.5", "0..8:x2", "1..8:x1", "1..3:", "0..100000"})
    EXPECT_THAT([&] { whole.parse(text); }, ThrowsMessage<Refusal>(HasSubstr(text)));
  EXPECT_THROW(real.parse("0..1:1e-300"), Refusal);
}

TEST(Estimate, MatchesTheTextbook) {
  Estimate estimate;
  for (const double sample : {2, 4, 4, 4, 5, 5, 7, 9}) estimate.add(1e9 + sample);
  EXPECT_NEAR(estimate.mean(), 1e9 + 5, 1e-6);
  EXPECT_NEAR(estimate.standard_error(), std::sqrt(32.0 / 7 / 8), 1e-6);
  EXPECT_NEAR(estimate.margin() / estimate.standard_error(), 2.3646, 1e-4);
  while (estimate.count() < 21) estimate.add(1e9);
  EXPECT_NEAR(estimate.margin() / estimate.standard_error(), 2.0860, 1e-4);
}

double uniform(std::uint64_t seed) { return Dice(seed).fraction(); }

TEST(Measure, IntervalsCoverTheTruthNineteenTimesInTwenty) {
  int covered = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const Estimate estimate = measure(std::vector<Batch>{{uniform, 30}}, {seed, 1}).front();
    covered += std::abs(estimate.mean() - 0.5) <= estimate.margin() ? 1 : 0;
  }
  EXPECT_NEAR(covered, 950, 20);
}

TEST(Measure, DependsOnTheSeedButNotOnThreads) {
  const std::vector<Batch> batches{{uniform, 1001}, {uniform, 3}, {uniform, 1001}};
  const std::vector<Estimate> alone = measure(batches, {5, 1});
  EXPECT_EQ(alone[0].count(), 1001);
  EXPECT_EQ(alone[0].mean(), alone[2].mean());
  EXPECT_NE(alone[0].mean(), measure(batches, {6, 1})[0].mean());
  const std::vector<Estimate> together = measure(batches, {5, 7});
  for (std::size_t i = 0; i < batches.size(); ++i) {
    EXPECT_EQ(alone[i].mean(), together[i].mean());
    EXPECT_EQ(alone[i].margin(), together[i].margin());
  }
}

TEST(Measure, PassesOnWhatATrialThrows) {
  const std::vector<Batch> batches{{[](std::uint64_t) -> double { refuse("no good"); }, 100}};
  EXPECT_THAT([&] { measure(batches, {0, 3}); }, ThrowsMessage<Refusal>(HasSubstr("no good")));
}

TEST(Table, TextStaysTextInCsv) {
  const Table table{{"a", "b"}, {{"x,\"y\"", "-1.5"}, {"=SUM(A1)", "two\nlines"}}};
  EXPECT_EQ(table.as_csv(), "a,b\n\"x,\"\"y\"\"\",-1.5\n'=SUM(A1),\"two\nlines\"\n");
}

}  // namespace
}  // namespace tenet::lab
