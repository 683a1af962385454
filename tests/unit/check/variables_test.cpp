#include "support.hpp"

namespace tenet::checker {
namespace {

TEST(Variables, NeedAValue) {
  for (const char* source :
       {"+!a <- .print(X).", "+!a : X > 3.", "+!a <- Y = X + 1; .print(Y).", "+!a <- !a(X * 2).",
        "+!a <- .length(X, _).", "+!a <- .send(X, tell, b).", "+!a <- .wait(X).", "+!a <- !X.",
        "+!a <- +X.", "+!a <- X.", "low(N) :- N < math.abs(X).", "+!a <- .print(X); .print(X)."})
    EXPECT_THAT(alone(std::string("+!a(_). ") + source), ElementsAre("unbound-variable <X>"))
        << source;
}

TEST(Variables, SuggestANearName) {
  EXPECT_THAT(alone("+!a(Count) <- .print(Cuont)."),
              ElementsAre("unbound-variable <Cuont> did you mean Count?"));
}

TEST(Variables, AreBoundInManyWays) {
  for (const char* source :
       {"+!a[source(X)] <- .print(X).", "+!a : p(X) | q <- .print(X).", "+!a <- !b(X); .print(X).",
        "+!a <- -p(X); .print(X).", "+!a <- sense(X); .print(X).", "+!a <- .my_name(X); .print(X).",
        "+!a <- if (p(X)) { true }; .print(X).", "+!a(L) <- .member(p(1), [p(X)|L]); .print(X).",
        "+!a(P) <- P = { +!g(X) : true <- true }; .print(X).",
        "+!a(X) <- !b. { +!b <- .print(X). }", "+!a <- .wait({+p(X)}); .print(X).",
        "+!a <- .send(bob, askOne, p(_), p(X)); .print(X).",
        "+!a <- .findall(Y, p(Y), X); .print(X).", "+!a <: p(X) & X > 1 <- true.",
        "next(N, N + 1)."})
    EXPECT_THAT(alone(source), IsEmpty()) << source;
}

TEST(Variables, InArithmeticMayBeBoundLater) {
  EXPECT_THAT(alone("+!a <- Y = X + 1; X = 2; .print(Y)."), IsEmpty());
  EXPECT_THAT(alone("+!a : X > 1 & p(X)."), ElementsAre("unbound-variable <X>"));
}

TEST(Variables, LoseTheirValueAtTheEndOfAScope) {
  for (const char* source :
       {"+!a <- for (p(X)) { .print(X) }; .print(X).", "+!a : not p(X) <- .print(X).",
        "+!a <- .findall(X, p(X), _); .print(X).", "+!a <- !b. { +!b(X). +!b <- .print(X). }"})
    EXPECT_THAT(alone(source), ElementsAre("unbound-variable <X>")) << source;
}

TEST(Variables, MayBeLeftOpenInABeliefUnlessMisspelt) {
  EXPECT_THAT(alone("+!a <- +likes(ann, Anyone); .print(_)."), IsEmpty());
  EXPECT_THAT(alone("+!a(Price) <- .send(bob, tell, bid(Pirce))."),
              ElementsAre("unbound-variable <Pirce> did you mean Price?"));
}

TEST(Variables, InQuotedCodeAreLeftAlone) {
  EXPECT_THAT(alone("+!a <- .print({ .print(X + 1) })."), IsEmpty());
}

}  // namespace
}  // namespace tenet::checker
