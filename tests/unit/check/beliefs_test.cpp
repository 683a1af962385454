#include "support.hpp"

namespace tenet::checker {
namespace {

TEST(Beliefs, ThatNothingAddsAreReportedWhereverTheyAreRead) {
  for (const char* source :
       {"+!a : stock(1).", "+!a : not stock(1).", "+!a <- ?stock(1).", "+stock(1).",
        "low :- stock(1).", "+!a <- while (stock(1)) { .print(1) }.", "+!a <- .wait(stock(1)).",
        "+!a <- .findall(1, stock(1), _).", "+!a <- .print(.count(stock(1)))."})
    EXPECT_THAT(in_project(source), ElementsAre("no-belief <stock(1)>")) << source;
}

TEST(Beliefs, MayBeAddedInManyWays) {
  for (const std::string source :
       {"stock(2).", "stock(X) :- X = 1.", "+!b <- -+stock(2).", "+!b <- .asserta(stock(2)).",
        "+!b(X) <- +X.", "+!b(X) <- .assertz(X).", "+?stock(2).", "+!b <- +{ stock(2) :- true }.",
        "+!b <- .at(\"now +1 s\", {+stock(2)}).", "+!b <- +shop::stock(2).", "+!b <- open_door.",
        "+!b <- .send(bob, askOne, stock(_))."})
    EXPECT_THAT(in_project("+!a : stock(1). " + source), IsEmpty()) << source;
}

TEST(Beliefs, MayComeFromOtherAgents) {
  for (const char* bob :
       {"+!b <- .send(ann, tell, stock(2)).", "+!b <- .broadcast(tell, [open, stock(2)]).",
        "+!b <- .send(ann, signal, stock(2)).", "+!b(X) <- .send(ann, tell, X).",
        "+!b(F) <- .create_agent(eve, F)."})
    EXPECT_THAT(in_project("+!a : stock(1).", bob), IsEmpty()) << bob;
  EXPECT_THAT(in_project("+!a : stock(1).", "stock(1). +!b <- .send(ann, untell, stock(1))."),
              ElementsAre("no-belief <stock(1)>"));
}

TEST(Beliefs, MayComeFromTheProjectOrTheRuntime) {
  EXPECT_THAT(findings({{"app.mas2j", R"x(MAS app { agents: ann [beliefs="stock(1)"]; })x"},
                        {"ann.asl", "+!a : stock(1)."}}),
              IsEmpty());
  EXPECT_THAT(in_project("+jag_sleeping. +provider(_, _). +!a <- .df_subscribe(tea)."), IsEmpty());
}

TEST(Beliefs, MayBePercepts) {
  EXPECT_THAT(findings({{"app.mas2j", "MAS app { environment: Shop agents: ann; }"},
                        {"ann.asl", "+!a : stock(1)."}}),
              ElementsAre("needs-java <Shop>"));
}

TEST(Beliefs, AreNotTheirStrongNegation) {
  EXPECT_THAT(in_project("open. +!a : ~open."), ElementsAre("no-belief <~open>"));
}

TEST(Beliefs, OfALoneFileAreReportedOnlyAsTypos) {
  EXPECT_THAT(alone("+!a : stock(1)."), IsEmpty());
  EXPECT_THAT(alone("stock(1). +!a : stokc(1)."),
              ElementsAre("no-belief <stokc(1)> did you mean stock/1?"));
  EXPECT_THAT(alone("stock(nut, 1). +!a : stock(1)."),
              ElementsAre("no-belief <stock(1)> did you mean stock/2?"));
  EXPECT_THAT(alone("+pressure(_). +!a : presure(1)."),
              ElementsAre("no-belief <presure(1)> did you mean pressure/1?"));
}

TEST(Beliefs, OfOneFamilyAreNoTypos) {
  for (const char* source :
       {"tasks(1). +!a : task(1).", "step1. +!a : step2.", "posX(1). +!a : posY(1).",
        "free. +!a : tree.", "room_a_open. +!a : room_b_open.", "+offer <- +offer(1).",
        "at(1, 2). +!a : at(_, _) & at(3)."})
    EXPECT_THAT(alone(source), IsEmpty()) << source;
}

TEST(Beliefs, AreMatchedAcrossNeighbouringFiles) {
  EXPECT_THAT(
      findings({{"ann.asl", "+!a <- .send(bob, tell, offer(1))."}, {"bob.asl", "+ofer(1)."}}),
      ElementsAre("no-belief <ofer(1)> did you mean offer/1?"));
}

}  // namespace
}  // namespace tenet::checker
