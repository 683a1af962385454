// A stored world under a program that has been edited.
#include <random>

#include "process.hpp"

namespace tenet::durable_test {
namespace {

using Edits = Restarts;

TEST_F(Edits, ARunningIntentionFinishesOnItsOldTextAndNewGoalsUseTheNew) {
  EXPECT_THAT(run(R"(!job. +!job <- X = 1; .wait(10s); .print(old, X); !next.
                     +!next <- .print("old next").)",
                  1s),
              IsEmpty());
  EXPECT_THAT(run(R"(!job. +!unrelated. +!job <- .print("new job").
                     +!next <- .print("new next").)"),
              ElementsAre("old1", "new next"));
}

TEST_F(Edits, AnOldPlanOutlastsSeveralEditsAndFailsAtItsOldPlace) {
  run("!job.\n+!job <- for (.member(X, [1, 2])) { .wait(10s); .print(X) };\n.fail.", 1s);
  EXPECT_THAT(run("!job. +!job.", 10s), ElementsAre("1"));
  EXPECT_THAT(run("!job. +!job <- true."), ElementsAre("2"));
  EXPECT_THAT(reported, HasSubstr("a.asl:3:1"));
}

TEST_F(Edits, ALoopOverARuleThatHasGoneFinishes) {
  run("n(X) :- .member(X, [1, 2, 3]). !go. +!go <- for (n(X)) { .print(X); .wait(10s) }.", 1s);
  EXPECT_THAT(run("!go.", 10s), ElementsAre("2"));
  EXPECT_THAT(run("!go."), ElementsAre("3"));
}

TEST_F(Edits, AddedBeliefsAndGoalsTakeEffectOnce) {
  const std::string plans = "+b(X) <- .print(b, X). +!g(X) <- .print(g, X); -b(X).";
  EXPECT_THAT(run("b(1). !g(1). " + plans), ElementsAre("b1", "g1"));
  EXPECT_THAT(run("b(1). b(2). !g(1). !g(2). " + plans), ElementsAre("b2", "g2"));
  EXPECT_THAT(run("b(1). b(2). !g(1). !g(2). " + plans), IsEmpty());
  EXPECT_THAT(run("b(2). b(1). !g(2). !g(1). /* reordered */" + plans), IsEmpty());
  EXPECT_THAT(world->query("a", "b(_)"), IsEmpty());
}

TEST_F(Edits, AFactThatTheEditRemovesIsKeptAndNamed) {
  run("limit(5).");
  run("limit(7).");
  EXPECT_THAT(world->query("a", "limit(X)"), ElementsAre("limit(7)", "limit(5)"));
  EXPECT_THAT(reported, HasSubstr("no longer among its initial beliefs: limit(5)"));
}

TEST_F(Edits, RulesAreReplacedAndKeepTheOrderOfTheSource) {
  run("size(0, none). size(N, small) :- N < 5. size(_, large). !g. +!g <- +{ own(X) :- X = 1 }.");
  run("size(0, none). size(N, tiny) :- N < 2. size(N, small) :- N < 9. size(_, large). !g.");
  EXPECT_THAT(world->query("a", "size(0, X)"),
              ElementsAre("size(0,none)", "size(0,tiny)", "size(0,small)", "size(0,large)"));
  start();
  EXPECT_THAT(world->query("a", "size(7, X) & own(Y)"), testing::SizeIs(2));
}

TEST_F(Edits, AWaitSeesAChangedRule) {
  run("level(3). high :- level(L) & L > 5. !g. +!g <- .wait(high); .print(high).");
  EXPECT_THAT(run("level(3). high :- level(L) & L > 2. !g."), ElementsAre("high"));
}

TEST_F(Edits, PlansAddedAndRemovedAtRunTimeStaySo) {
  const std::string rest = R"(@gone +!hi <- .print(gone). +!hi <- .print(kept).
    !learn. +!learn <- .add_plan({ +!bye <- .print(bye) }); .remove_plan(gone);
                       .add_plan({ +!first <- .print(mine) }, self, begin).)";
  run(rest);
  EXPECT_THAT(
      run("+!x. +!y. +!z. +!first <- .print(theirs). !use. +!use <- !hi; !bye; !first. " + rest),
      ElementsAre("kept", "bye", "mine"));
  EXPECT_THAT(reported, IsEmpty());
}

TEST_F(Edits, ADesireDoesNotRetryAPlanWhoseLabelHasMoved) {
  const std::string plans = R"(desire d. !d.
    +!d <- .print(one); .fail. +!d <- .wait(10s); .print(two); .fail. +!d <- .print(three).)";
  EXPECT_THAT(run(plans, 1s), ElementsAre("one"));
  EXPECT_THAT(run("+!other. +!another. " + plans), ElementsAre("two", "three"));
}

TEST_F(Edits, DerivedFactsChangeOnlyWhereTheirRuleHas) {
  const std::string rest =
      "t(a, 5). t(b, 9). +hot(X) <- .print(hot, X). -hot(X) <- .print(cool, X).";
  EXPECT_THAT(run("derive hot(X) when t(X, T) & T > 8. " + rest), ElementsAre("hotb"));
  EXPECT_THAT(run("derive hot(X) when t(X, T) & T > 4. " + rest), ElementsAre("hota"));
  EXPECT_THAT(run("derive hot(X) when t(X, T) & T < 6. " + rest), ElementsAre("coolb"));
  run(rest);
  EXPECT_THAT(world->query("a", "hot(X)"), IsEmpty());
}

TEST_F(Edits, RecursiveFactsDoNotHoldEachOtherUp) {
  const std::string rest = "link(a, b). link(b, a). derive on(Y) when on(X) & link(X, Y).";
  run("derive on(X) when power(X). power(a). " + rest);
  EXPECT_THAT(world->query("a", "on(X)"), testing::SizeIs(2));
  run("derive on(X) when battery(X). power(a). " + rest);
  EXPECT_THAT(world->query("a", "on(X)"), IsEmpty());
}

TEST_F(Edits, AnOptionThatHadNoPlanGetsTheNewOne) {
  run("desire tidy(R) when dirty(R). dirty(hall).");
  EXPECT_THAT(run("desire tidy(R) when dirty(R). dirty(hall). +!tidy(R) <- .print(R)."),
              ElementsAre("hall"));
  EXPECT_THAT(run("desire tidy(R) when dirty(R). dirty(hall). +!tidy(R) <- .print(R, again)."),
              IsEmpty());
}

TEST_F(Edits, ADesireCanLoseItsClauses) {
  const std::string plans = "x. ok. +!slow <- .wait(1h); .print(slow). +!calm <- .print(calm).";
  EXPECT_THAT(run("desire slow when x deadline 1min. desire calm when x maintain ok. " + plans, 1s),
              IsEmpty());
  EXPECT_THAT(run("desire slow when x. desire calm when x. " + plans), ElementsAre("calm", "slow"));
}

// Whichever clauses a desire has before and after, and wherever the run stops, the edit is taken.
TEST_F(Edits, AnyClausesMayFollowAnyOthers) {
  constexpr std::array clauses{"when n(X)",   "achieve done(X)",  "maintain done(X)",
                               "unless off",  "priority X",       "conflicts d(_)",
                               "deadline 5s", "retry 2 after 1s", "commitment blind"};
  constexpr std::array policies{"", "reconsider adaptive.", "reconsider every(2) by !think."};
  std::mt19937 random(3);  // NOLINT(cert-msc51-cpp): a failure must repeat.
  for (int life = 0; life < 60; ++life) {
    if (life % 6 == 0) options.state->location = folder / fmt::format("{}.db", life);
    std::string declaration = "desire d(X)";
    for (const std::string_view clause : clauses)
      if (random() % 2 == 0 &&
          !(clause.starts_with("maintain") && declaration.ends_with("done(X)")))
        declaration.append(" ").append(clause);
    const std::string source = fmt::format(
        R"({}. {} belief done(X: int) {}. n(1). n(2). n(3). !d(2). !alive({}).
           +!d(X) <- .wait(1s); X < 3; +done(X). -!d(_). +!think <- .wait(300).
           +!alive(_) <- .print(alive).)",
        declaration, policies[random() % policies.size()],
        random() % 2 == 0 ? "stale_after 2s" : "", life);
    SCOPED_TRACE(source);
    EXPECT_THAT(run(source, std::chrono::milliseconds(1 + random() % 4000)), ElementsAre("alive"));
  }
}

TEST_F(Edits, ADesireThatIsBeingPursuedMustStayDeclared) {
  run("desire d. desire e when x. x. !d. +!d <- .wait(10s); .print(done).", 1s);
  EXPECT_THAT(refusal("x. !d."), HasSubstr("[a] is pursuing d"));
  EXPECT_THAT(run("desire d. x. !d."), ElementsAre("done"));
  EXPECT_THAT(reported, HasSubstr("the desire e is dropped"));
}

TEST_F(Edits, FactsThatDoNotFitAChangedDeclarationAreNamedAndNothingChanges) {
  const std::string adding = "!g. +!g <- +price(tea, 2.5); +price(jam, 4); +price(jam, 5).";
  run("belief price(Item: atom, Amount: number). " + adding);
  EXPECT_THAT(refusal("belief price(Item: atom, Amount: int). !g. !h."),
              testing::AllOf(HasSubstr("a.asl:1:"), HasSubstr("[a] price(tea,2.5)"),
                             HasSubstr("Amount"), testing::Not(HasSubstr("jam"))));
  EXPECT_THAT(refusal("belief price(Item: atom, Amount: number) key Item. !g."),
              HasSubstr("same key, price(jam,_)"));
  EXPECT_THAT(refusal("belief price(Item: atom, Amount: number, Unit: atom). !g."),
              HasSubstr("number of arguments"));
  EXPECT_THAT(refusal("belief price(Item: atom, Amount: number) shared. !g."),
              HasSubstr("now shared"));
  run("belief price(Item: term, Amount: number). !g.");
  EXPECT_THAT(world->query("a", "price(_, _)"), testing::SizeIs(3));
}

TEST_F(Edits, ARefusalNamesAFewFactsAndCountsTheRest) {
  run("!g. +!g <- for (.range(I, 1, 500)) { +n(I) }.");
  EXPECT_THAT(refusal("belief n(N: atom). !g."), HasSubstr("and 490 more"));
}

TEST_F(Edits, SharedFactsAreCheckedToo) {
  run("belief price(Item: atom, Amount: number) shared. price(tea, 2.5).");
  EXPECT_THAT(refusal("belief price(Item: atom, Amount: int) shared."),
              HasSubstr("shared price(tea,2.5)"));
  EXPECT_THAT(refusal("belief price(Item: atom, Amount: number)."), HasSubstr("no longer shared"));
  EXPECT_THAT(refusal("belief price(Item: atom) shared."), HasSubstr("number of arguments"));
  run("belief price(Thing: atom, InEuros: number) shared. price(tea, 2.5). price(jam, 4).");
  EXPECT_THAT(rows("shared_price"), ElementsAre(HasSubstr("|jam|4|"), HasSubstr("|tea|2.5|")));
}

TEST_F(Edits, ABeliefCanGainAndLoseItsDeclaration) {
  run("!g. +!g <- +seen(cat).");
  const std::string declared =
      "belief seen(What: atom) stale_after 10s. !g. -seen(X)[stale] <- .print(X).";
  EXPECT_THAT(run(declared, 9s), IsEmpty());
  EXPECT_THAT(run(declared, 2s), ElementsAre("cat"));
  run("!g.");
  EXPECT_THAT(world->query("a", "seen(X)"), ElementsAre("seen(cat)"));
  EXPECT_THAT(rows("tenet_beliefs"), ElementsAre(HasSubstr("|fresh|")));
}

TEST_F(Edits, AnAgentThatLeavesTheProjectIsKeptForItsReturn) {
  folder.write("b.asl", "!g. +!g <- .wait(10s); .print(back).");
  list("a; b;");
  run("", 1s);
  list("a;");
  EXPECT_THAT(run("!h. +!h <- .create_agent(b); .all_names(Names); .print(Names)."),
              ElementsAre("[a,b_1]"));
  EXPECT_THAT(reported, HasSubstr("does not list: b"));
  list("a; b;");
  EXPECT_THAT(run("!h."), ElementsAre("back"));
}

TEST_F(Edits, MoreInstancesStartOnlyTheNewOnesAndTheDeadStayDead) {
  folder.write("w.asl", "!g. +!g <- .my_name(Me); .print(Me); if (Me == w1) { .kill_agent(Me) }.");
  list("a; w #2;");
  EXPECT_THAT(run(""), ElementsAre("w1", "w2"));
  list("a; w #3;");
  EXPECT_THAT(run(""), ElementsAre("w3"));
  EXPECT_THAT(world->agents(), testing::UnorderedElementsAre("a", "w2", "w3"));
}

TEST_F(Edits, CreatedAgentsAndClonesTakeTheEditsOfTheirSources) {
  folder.write("child.asl", "+!hi <- .print(old).");
  run(R"(!g. +!g <- .create_agent(child, "child.asl"); .clone(twin).)");
  folder.write("child.asl", "+!hi <- .print(new).");
  EXPECT_THAT(
      run("!g. !h. +!h : .my_name(a) <- .broadcast(achieve, hi). +!h. +!hi <- .print(twin)."),
      testing::UnorderedElementsAre("new", "twin"));
  fs::remove(folder / "child.asl");
  EXPECT_THAT(refusal("!g. !h."), HasSubstr("created from child.asl"));
}

TEST_F(Edits, PrivateNamespacesKeepTheirFactsWhenOthersAreAdded) {
  const std::string module =
      "{ namespace(mine, local) } !g. +!g <- +secret(1).\n"
      "+default::ask <- ?secret(X); .print(X).";
  folder.write("b.asl", "{ namespace(theirs, local) } x.");
  run(module);
  list("b; a;");
  folder.write("a.asl", "{ begin namespace(first, local) } y. { end }\n" + module);
  start().add_belief("a", "ask");
  world->run();
  EXPECT_THAT(printed, ElementsAre("1"));
}

TEST_F(Edits, AnApprovalThatIsNoLongerDeclaredIsDenied) {
  run("action wipe approval. !g. +!g <- wipe. -!g[error(E)] <- .print(E).");
  EXPECT_THAT(run("!g. -!g[error(E)] <- .print(E)."), ElementsAre("denied"));
  EXPECT_THAT(world->query("a", "approval(_, _)"), IsEmpty());
}

}  // namespace
}  // namespace tenet::durable_test
