#include "support.hpp"

namespace tenet::checker {
namespace {

TEST(Goals, NeedAPlan) {
  EXPECT_THAT(alone("!ship."), ElementsAre("no-plan <!ship>"));
  EXPECT_THAT(in_project("+!a <- if (true) { !!ship(1) }."), ElementsAre("no-plan <ship(1)>"));
  EXPECT_THAT(alone("!ship. +!ship."), IsEmpty());
}

TEST(Goals, SuggestANearNameOrAnotherArity) {
  EXPECT_THAT(in_project("+!a <- !shpi(1). +!ship(_)."),
              ElementsAre("no-plan <shpi(1)> did you mean ship/1?"));
  EXPECT_THAT(in_project("+!a <- !goHome. +!go_home."),
              ElementsAre("no-plan <goHome> did you mean go_home/0?"));
  EXPECT_THAT(in_project("+!a <- !ship. +!shop. +!ship(_)."),
              ElementsAre("no-plan <ship> did you mean ship/1?"));
}

TEST(Goals, AnAgentWithTestsHasTheAssertions) {
  EXPECT_THAT(in_project("@[test] +!t <- !assert_true(true)."), IsEmpty());
  EXPECT_THAT(in_project("+!t <- !assert_true(true)."), ElementsAre("no-plan <assert_true(true)>"));
}

TEST(Goals, AreReportedAtTheirFirstUseInAFile) {
  EXPECT_THAT(in_project("+!a <- !ship(1); !ship(2)."), ElementsAre("no-plan <ship(1)>"));
}

TEST(Goals, MayFindPlansThatAreNotAtTheTopLevel) {
  for (const char* source :
       {"+!a <- !ship. { +!ship. }", "+!a <- .add_plan({ +!ship <- true }); !ship.",
        "+!a <- +{ +!ship <- true }; !ship.", R"(+!a <- .add_plan("+!ship."); !ship. +!shiip.)",
        "+!a(P) <- .add_plan(P); !ship.", "+!a <- !ship. +!Any.", "+!a(N) <- !N::ship. +!m::ship.",
        "+!a(F) <- .include(F); !ship."})
    EXPECT_THAT(in_project(source), IsEmpty()) << source;
}

TEST(Goals, MayBeMeantToFail) {
  EXPECT_THAT(in_project("!ship. -!ship."), IsEmpty());
  EXPECT_THAT(in_project("!ship. -!_."), IsEmpty());
  EXPECT_THAT(in_project("+!a <- !ship. -!a[error(no_relevant)]."), IsEmpty());
  EXPECT_THAT(in_project("+!a <- !ship. -!a."), ElementsAre("no-plan <ship>"));
}

TEST(Goals, InQuotedCodeMayRunElsewhere) {
  EXPECT_THAT(in_project("+!a <- .print({ !ship })."), IsEmpty());
}

TEST(Goals, MayBeTaught) {
  EXPECT_THAT(in_project("!ship.", "+!a(P) <- .send(ann, tellHow, P)."), IsEmpty());
}

TEST(Goals, OfALibraryAreReportedOnlyAsTypos) {
  EXPECT_THAT(alone("+!a <- !hook."), IsEmpty());
  EXPECT_THAT(alone("+!a <- !delivr. +!deliver."),
              ElementsAre("no-plan <delivr> did you mean deliver/0?"));
}

TEST(Goals, AreLookedUpInTheReceiver) {
  EXPECT_THAT(in_project("+!a <- .send(bob, achieve, ship).", "+!ship."), IsEmpty());
  EXPECT_THAT(in_project("+!a <- .send(bob, achieve, ship). +!ship."),
              ElementsAre("no-plan <ship>"));
  EXPECT_THAT(in_project("+!a(To) <- .send(To, achieve, [ship, pack]).", "+!ship."),
              ElementsAre("no-plan <pack>"));
  EXPECT_THAT(in_project("+!a <- .send(bob, achieve, ship).", "+!kqml_received(_, _, _, _)."),
              IsEmpty());
  EXPECT_THAT(alone("!a. +!a <- .send(bob, achieve, ship)."), IsEmpty());
}

TEST(Goals, OfSharedCodeNeedAPlanInOnlyOneUser) {
  Contents files{{"app.mas2j", "MAS app { agents: ann; bob; }"},
                 {"ann.asl", R"({include("lib.asl")})"},
                 {"bob.asl", R"({include("lib.asl")})"},
                 {"lib.asl", "+!a <- !hook."}};
  EXPECT_THAT(findings(files), ElementsAre("no-plan <hook>"));
  files["bob.asl"] += "+!hook.";
  EXPECT_THAT(findings(files), IsEmpty());
}

TEST(Goals, OfTheProjectAreChecked) {
  EXPECT_THAT(findings({{"app.mas2j", R"(MAS app { agents: ann [goals="strat"]; })"},
                        {"ann.asl", "+!start."}}),
              ElementsAre("no-plan <strat> did you mean start/0?"));
}

TEST(Goals, MayBeInAMissingInclude) {
  EXPECT_THAT(in_project(R"({include("gone.asl")} !ship.)"),
              ElementsAre(R"(missing-file <"gone.asl">)"));
}

}  // namespace
}  // namespace tenet::checker
