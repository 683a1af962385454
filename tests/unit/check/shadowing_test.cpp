#include "support.hpp"

namespace tenet::checker {
namespace {

TEST(Shadowing, AMoreGeneralPlanHidesLaterOnes) {
  EXPECT_THAT(alone("+!f(N). +!f(0)."), ElementsAre("unreachable-plan <+!f(0)>"));
  EXPECT_THAT(alone("+!f(a, _). +!f(a, 1) : ready."), ElementsAre("unreachable-plan <+!f(a, 1)>"));
  EXPECT_THAT(alone("+!f([H|T]). +!f([A|B])."), ElementsAre("unreachable-plan <+!f([A|B])>"));
  EXPECT_THAT(alone("+b. +b[source(bob)]."), ElementsAre("unreachable-plan <+b[source(bob)]>"));
  EXPECT_THAT(alone("-!Any. -!f."), ElementsAre("unreachable-plan <-!f>"));
}

TEST(Shadowing, NeedsEveryEventToBeTaken) {
  for (const char* source :
       {"+!f(0). +!f(N).", "+!f(N) : N > 0. +!f(0).", "+!f(X, X). +!f(1, 2).", "+!f. -!f. +f.",
        "+b[source(bob)]. +b.", "+!f(X)[by(X)]. +!f(1)[by(Y)].", "+!f(X). +!f(shop::item).",
        "+!f(X). +!f(N::X).", "+!shop::f. +!f.", "+!Any. +!shop::f.", "+!f(N). +!f(N, M)."})
    EXPECT_THAT(alone(source), IsEmpty()) << source;
}

TEST(Shadowing, IsNoMistakeWherePlansAreChosenOrRemoved) {
  for (const char* source :
       {"@a[priority(1)] +!f. @b[priority(2)] +!f.", "@a +!f <- .remove_plan(a). +!f.",
        "select__option(_, _, _, _). +!f. +!f <- .print(1)."})
    EXPECT_THAT(alone(source), IsEmpty()) << source;
}

TEST(Shadowing, SparesThePlansThatAPatternAdds) {
  EXPECT_THAT(alone("{begin smc(done, hopeless)} +!done <- act. {end}"), IsEmpty());
}

TEST(Shadowing, AnIncludedPlanMayBeOverridden) {
  EXPECT_THAT(findings({{"ann.asl", R"(+!f. {include("lib.asl")} {include("lib.asl")})"},
                        {"lib.asl", "+!f <- .print(1). +!g."}}),
              IsEmpty());
}

TEST(Shadowing, AFalseContextMattersOnlyIfTheGoalThenFails) {
  EXPECT_THAT(alone("!f. +!f : false."), ElementsAre("unreachable-plan <false>"));
  EXPECT_THAT(alone("!f. +!f : false. +!f."), IsEmpty());
  EXPECT_THAT(alone("!f. +!f : false. -!f."), IsEmpty());
}

}  // namespace
}  // namespace tenet::checker
