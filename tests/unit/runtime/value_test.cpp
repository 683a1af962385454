#include <cmath>
#include <random>

#include "support.hpp"

namespace tenet::test {
namespace {

TEST(Values, ALiteralIsReadIntoItsParts) {
  const Literal literal = R"(shop::~price(tea, "green", 2.5, [1, X, X])[source(bob)])";
  EXPECT_EQ(literal.space, "shop");
  EXPECT_TRUE(literal.is_negated);
  EXPECT_EQ(literal.name, "price");
  EXPECT_THAT(literal.arguments,
              ElementsAre(atom("tea"), "green", 2.5, List{1, Variable{0}, Variable{0}}));
  EXPECT_THAT(literal.annotations, ElementsAre(Literal("source(bob)")));
}

TEST(Values, AskingForAnotherKindNamesTheValue) {
  const Literal literal = "at(kitchen, 2.5)";
  EXPECT_THAT(errors_of([&] { literal[0].number(); }),
              ElementsAre(says("kitchen is not a number")));
  EXPECT_THAT(errors_of([&] { literal[1].integer(); }), ElementsAre(says("2.5 is not a whole")));
  EXPECT_THAT(errors_of([&] { literal[2]; }), ElementsAre(says("at(kitchen,2.5) has no argument")));
  EXPECT_THAT(errors_of([] { Literal("3"); }), ElementsAre(says("3 is not a literal")));
  EXPECT_THAT(errors_of([] { Literal("at("); }), ElementsAre(has_code("syntax")));
}

TEST(Values, TextInALiteralThatWasBuiltStaysText) {
  Observed observed;
  observed.world.add_agent("a", "+said(Who, What) <- .print(Who, \": \", What).");
  const std::string hostile = "x\"); .stopMAS; .print(\"";
  observed.world.add_belief("a", Literal("said", {atom(".stopMAS"), hostile}));
  EXPECT_EQ(observed.world.run(), Ending::Idle);
  EXPECT_THAT(observed.lines, ElementsAre(".stopMAS: " + hostile));
}

TEST(Values, AnyPatternOfNanIsANumber) {
  Observed observed;
  observed.world.add_agent("a", "");
  observed.world.add_belief("a", Literal("p", {std::bit_cast<double>(~std::uint64_t{0})}));
  EXPECT_TRUE(std::isnan(observed.world.query("a", "p(X)").at(0)["X"].number()));
}

TEST(Values, OneThatIsTooDeepIsRefused) {
  Observed observed;
  observed.world.add_agent("a", "deep(0, x). deep(N, f(T)) :- N > 0 & deep(N - 1, T).");
  EXPECT_EQ(observed.world.query("a", "deep(400, T)").size(), 1U);
  EXPECT_THAT(errors_of([&] { observed.world.query("a", "deep(5000, T)"); }),
              ElementsAre(says("limit of 500 levels")));
}

Value random_value(std::mt19937& random, int depth) {
  const std::vector<std::string> texts{"a", "B c", "é\n\"", "", "[", "not", "x`y", "1"};
  const auto some = [&] {
    List values(random() % 3);
    for (Value& value : values) value = random_value(random, depth - 1);
    return values;
  };
  switch (random() % (depth > 0 ? 5 : 3)) {
    case 0:
      return (static_cast<int>(random() % 2001) - 1000) / 8.0;
    case 1:
      return texts[random() % texts.size()];
    case 2:
      return atom(texts[random() % texts.size()]);
    case 3:
      return some();
    default:
      Literal literal(texts[random() % texts.size()], some());
      literal.is_negated = random() % 4 == 0;
      return literal;
  }
}

TEST(Values, ComeBackFromAnAgentAndFromTheirTextAsTheyWere) {
  Observed observed;
  observed.world.add_agent("a", "");
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int i = 0; i < 500; ++i) {
    const Value value = random_value(random, 3);
    observed.world.add_belief("a", Literal("kept", {i, value}));
    const std::vector<Literal> found = observed.world.find("a", Literal("kept", {i, Variable{}}));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0][1], value);
    EXPECT_EQ(Value::parse(value.text()), value);
  }
}

TEST(Values, AQueryGivesEachVariableByName) {
  Observed observed;
  observed.world.add_agent("a", R"(size(box, 2). size(bag, 7). !g.
    +!g <- .map.create(M); .map.put(M, k, 1); +table(M); +plan({ .print(X, X) }).)");
  observed.world.run();
  const std::vector<Solution> solutions =
      observed.world.query("a", "size(What, N) & N > 5 & size(_, 2)");
  ASSERT_EQ(solutions.size(), 1U);
  EXPECT_EQ(solutions[0]["What"].string(), "bag");
  EXPECT_EQ(solutions[0]["N"].integer(), 7);
  EXPECT_THAT(errors_of([&] { solutions[0]["Other"]; }), ElementsAre(says("no variable Other")));
  EXPECT_EQ(observed.world.query("a", "table(M)").at(0)["M"].text(), "[[k,1]]");
  EXPECT_TRUE(observed.world.query("a", "plan(P)").at(0)["P"].is<Quoted>());
}

}  // namespace
}  // namespace tenet::test
