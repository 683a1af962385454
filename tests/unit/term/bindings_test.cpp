#include "term/bindings.hpp"

#include <gtest/gtest.h>

#include "random_terms.hpp"
#include "term/error.hpp"
#include "term/order.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

Term f(const Term& arg) { return Term::structure("f", {arg}); }
Term p(const Term& annotations) { return with_annotations(atom("p"), annotations); }

struct NoFunctions final : Functions {
  Term evaluate(const Term& /*call*/) override { return {}; }
};

class Unify : public testing::Test {
 protected:
  bool unify(const Term& a, const Term& b) { return bindings.try_unify(a, b, functions); }
  std::string value(const Term& term) { return to_text(bindings.instantiate(term, functions)); }

  NoFunctions functions;
  Bindings bindings;
  Term x = bindings.fresh();
  Term y = bindings.fresh();
};

TEST_F(Unify, SuccessMakesTermsEqualAndUndoLeavesNoTrace) {
  int successes = 0;
  for (std::uint32_t seed = 0; seed < 20'000; ++seed) {
    const Term pattern = RandomTerms(seed, 2).data(1);
    const Term ground = RandomTerms(seed % 2 == 0 ? seed : seed + 1, 0).data(1);
    const Bindings::Mark mark = bindings.mark();
    if (unify(pattern, ground)) {
      ++successes;
      const Term instance = bindings.resolve(pattern);
      ASSERT_FALSE(instance.is_open()) << seed;
      ASSERT_TRUE(instance == ground || to_text(ground).find('[') != std::string::npos) << seed;
      bindings.restore(mark);
    }
    ASSERT_TRUE(bindings.deref(x).identical(x) && bindings.deref(y).identical(y)) << seed;
  }
  EXPECT_GT(successes, 5000);
}

TEST_F(Unify, LeftAnnotationsAreASubset) {
  const Term both = p(list_of({atom("a"), atom("b")}));
  EXPECT_TRUE(unify(f(atom("p")), f(both)));
  EXPECT_FALSE(unify(f(both), f(atom("p"))));
  ASSERT_TRUE(unify(p(Term::cons(atom("a"), x)), both));
  EXPECT_EQ(value(x), "[b]");
}

TEST_F(Unify, OnlyADecoratedVariableMatchesAQualifiedLiteral) {
  const Term qualified = with_sign(with_space(atom("p"), atom("ns")), true);
  EXPECT_FALSE(unify(x, qualified));
  ASSERT_TRUE(unify(decorate(x, true, y, Term::nil()), qualified));
  EXPECT_EQ(value(list_of({x, y})), "[ns,p]");
}

TEST_F(Unify, ArithmeticWaitsForItsOperands) {
  ASSERT_TRUE(unify(x, Term::structure(functor_of(Arithmetic::Add), {y, Term::number(1)})));
  EXPECT_EQ(value(x), "(_1+1)");
  ASSERT_TRUE(unify(y, Term::number(2)));
  EXPECT_EQ(value(x), "3");
}

TEST_F(Unify, CyclicTermsEndInAnError) {
  ASSERT_TRUE(unify(x, f(x)));
  ASSERT_TRUE(unify(y, f(f(y))));
  EXPECT_THROW(bindings.resolve(x), StepError);
  EXPECT_THROW(unify(x, y), StepError);
}

TEST_F(Unify, AMillionLevelsNeedNoRecursion) {
  const auto nest = [](Term term) {
    for (int i = 0; i < 1'000'000; ++i) term = Term::cons(std::move(term), Term::nil());
    return term;
  };
  ASSERT_TRUE(unify(nest(x), nest(atom("core"))));
  EXPECT_EQ(value(x), "core");
}

TEST_F(Unify, DetachRenumbersAndAttachMakesFreshCells) {
  ASSERT_TRUE(unify(x, atom("a")));
  const Term detached = bindings.detach(list_of({x, y, y}));
  EXPECT_EQ(to_text(detached), "[a,_0,_0]");
  EXPECT_EQ(to_text(bindings.attach(detached)), "[a,_2,_2]");
}

TEST_F(Unify, SettleKeepsWhatOlderCellsMean) {
  for (std::uint32_t seed = 0; seed < 2000; ++seed) {
    RandomTerms random(seed, 4);
    Bindings scope = bindings;
    const Bindings::Mark mark = scope.mark();
    for (int i = 0; i < 4; ++i) scope.fresh();
    for (const Term& old : {x, y})
      ASSERT_TRUE(scope.unify(old, f(shift_variables(f(random.data(2)), mark.cells)), functions));
    ASSERT_TRUE(
        scope.unify(Term::variable(mark.cells + random.below(4)), random.number(), functions));
    const std::string before = to_text(scope.detach(list_of({x, y})));
    scope.settle(mark);
    ASSERT_EQ(to_text(scope.detach(list_of({x, y}))), before) << seed;
    ASSERT_LE(scope.cells.size(), mark.cells + 3) << seed;
  }
}

}  // namespace
}  // namespace tenet
