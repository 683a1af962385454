#include "support.hpp"
#include "syntax/parse.hpp"
#include "term/order.hpp"

namespace tenet {
namespace {

Loaded load_cleanly(std::string text) {
  Loaded unit = load(std::move(text));
  EXPECT_THAT(show(unit.problems), IsEmpty());
  return unit;
}

std::string clauses_of(std::string text) {
  Clause declaration = load_cleanly(std::move(text)).declarations.at(0);
  declaration.term = declaration.term[2];
  return show(declaration);
}

void expect_error(const std::string& text, std::string_view message) {
  const Problems problems = load(text).problems;
  ASSERT_EQ(problems.size(), 1) << text;
  EXPECT_THAT(render(problems[0]), HasSubstr(message));
}

TEST(Declarations, HaveAHeadParametersAndClauses) {
  EXPECT_THAT(
      show(load_cleanly(R"(type offer(Price: number at "/p").
                           belief ~up(S: list(atom), T) shared key S, T.
                           derive hot(R) when temp(R, 30).
                           desire trip(rome, out How) retry 2 after 1s.
                           action get(out X: int) yields p(_) at "" via mcp(s, t).)")
               .declarations),
      ElementsAre(R"(type(offer(Price),[parameter(number,in,"/p")],[]))",
                  "belief(~up(S,T),[parameter(list(atom),in,none),parameter(term,in,none)],"
                  "[shared,key(S,T)])",
                  "derive(hot(R),[],[when(temp(R,30))])",
                  "desire(trip(rome,How),[parameter(term,in,none),parameter(term,out,none)],"
                  "[retry(2,1000)])",
                  R"(action(get(X),[parameter(int,out,none)],[yields(p(_),""),via(mcp(s,t))]))"));
}

TEST(Declarations, LeaveTheirKeywordsFreeAsNames) {
  const Loaded unit = load_cleanly(
      "belief. type(x). desire[a]. action :- derive. belief::x. reconsider(1).\n"
      "+!g <- undo; undo(1); parallel; for (a) { parallel }.");
  EXPECT_THAT(unit.declarations, IsEmpty());
  EXPECT_EQ(unit.beliefs.size(), 6);
  EXPECT_THAT(show(unit.plans),
              ElementsAre("+!g <- undo; undo(1); parallel; .foreach(a,parallel)."));
}

TEST(Declarations, TakeTheNamespaceOfTheirModule) {
  const Loaded unit = load_files({{"a.asl", R"({include("m.asl", m)})"},
                                  {"m.asl",
                                   "type r. belief b(X: r) refresh !g(X).\n"
                                   "desire d when b(y) conflicts e priority .count(c).\n"
                                   "@l[while(b(z) & not c)] +!d."}});
  EXPECT_THAT(
      show(unit.declarations),
      ElementsAre("type(r,[],[])", "belief(m::b(X),[parameter(r,in,none)],[refresh(!m::g(X))])",
                  "desire(m::d,[],[when(m::b(y)),conflicts(m::e),priority(.count(c))])"));
  EXPECT_THAT(show(unit.plans), ElementsAre("@m::l[while((m::b(z) & not (m::c)))] +!m::d."));
}

TEST(Declarations, CountOnceWhenRepeated) {
  const Loaded unit =
      load_files({{"a.asl", R"({include("b.asl")} {include("b.asl")} belief b(Y).)"},
                  {"b.asl", "belief b(X). derive d when b(_) for 1s."}});
  EXPECT_EQ(unit.declarations.size(), 3);
}

TEST(Declarations, ForTakesEverythingToItsLeft) {
  EXPECT_EQ(clauses_of("derive d when a | not b for 1s & c."),
            "[when((((a | not (b)) for 1000) & c))]");
  EXPECT_EQ(clauses_of("derive d when a & (b for 5) for 6."), "[when(((a & (b for 5)) for 6))]");
  expect_error("+!g : a for 1s.", "'for' is a reserved word");
  expect_error("derive d when a(D) for D.", "a duration is a constant");
  expect_error("derive d when X = (a for 1s).", "is a condition, and has no value");
  expect_error("derive d when a" + repeat(" for 1", 101) + ".", "past the limit of 100");
}

TEST(Declarations, ErrorsNameTheCause) {
  expect_error("beleif b(X: int).", "did you mean 'belief'?");
  expect_error("belief b stale_afer 1s.", "did you mean 'stale_after'?");
  expect_error("belief b priority 1.", "it belongs to 'desire'");
  expect_error("belief b(Room) key Rom.", "did you mean 'Room'?");
  expect_error("belief b(Room) key room.", "did you mean 'Room'?");
  expect_error("belief b(A) key A, A.", "the key has 'A' twice");
  expect_error("belief b(A, A).", "two arguments are named 'A'");
  expect_error("belief b(out A).", "only an action or a desire has 'out'");
  expect_error("belief b shared shared.", "'shared' is given twice");
  expect_error("belief b stale_after -1s.", "a duration cannot be negative");
  expect_error("belief b stale_after 5m.", "'m' is no unit of time");
  expect_error("belief b refresh .print(1).", "write 'refresh !goal'");
  expect_error("belief b[x].", "cannot have annotations");
  expect_error("belief b\nbelief c.", "missing '.' at the end of this declaration");
  expect_error("type t(A: int at \"x\").", "a JSON pointer starts with '/'");
  expect_error("derive d :- a.", "'derive' has 'when' for ':-'");
  expect_error("desire d achieve a maintain b.", "both 'achieve' and 'maintain'");
  expect_error("desire d(f(X)).", "a variable or a constant");
  expect_error("desire d priority high.", "expected a number, found 'high'");
  expect_error("desire d commitment blnd.", "did you mean 'blind'?");
  expect_error("desire d retry 5s.", "expected the number of retries");
  expect_error("desire d plan_with serch.", "did you mean 'search'?");
  expect_error("desire d plan_with search(0).", "wrong arguments for 'search'");
  expect_error("desire d plan_with llm.", "wrong arguments for 'llm'");
  expect_error("reconsider every(0).", "'every' takes a number of actions");
  expect_error("reconsider every(1.5).", "'every' takes a number of actions");
  expect_error("reconsider every.", "'every' takes a number of actions");
  expect_error("reconsider bold(2).", "is no policy");
  expect_error("reconsider bold by think.", "expected '!' and a goal");
  expect_error("action a via htp(get, e, \"/\").", "did you mean 'http'?");
  expect_error("action a via http(get).", "write http(Method, Endpoint, Path)");
}

TEST(Declarations, ReadingGoesOnAfterABrokenOne) {
  const Loaded unit = load("belief a(X: int)\n  key Y\n  shared.\nbelief b.\nc.");
  EXPECT_THAT(show(unit.problems), ElementsAre("2:7 the key 'Y' names no argument"));
  EXPECT_THAT(show(unit.declarations), ElementsAre("belief(b,[],[])"));
  EXPECT_THAT(show(unit.beliefs), ElementsAre("c"));
}

TEST(Durations, AreNumbersOfMilliseconds) {
  EXPECT_THAT(show(load_cleanly("p(250ms, 30s, 5min, 2h, 7d, 1.1s, -2s, 0.5ms, 1e2s).").beliefs),
              ElementsAre("p(250,30000,300000,7200000,604800000,1100,-2000,0.5,100000)"));
  EXPECT_THAT(show(load_cleanly("p(7div 2, 5mod 2).").beliefs),
              ElementsAre("p((7 div 2),(5 mod 2))"));
  expect_error("p(5s_).", "found 's_'");
}

TEST(Steps, UndoAndParallelAreInternalActions) {
  EXPECT_THAT(show(load_cleanly("+!g <- undo { a; b } c.\n"
                                "+!g <- (undo { a }) |&| b.\n"
                                "+!g <- for (p(X)) parallel { a }.\n"
                                "+!g <- for (p) parallel(best_effort, within(5s), limit(N)) {}.")
                       .plans),
              ElementsAre("+!g <- .undo({ a; b }); c.", "+!g <- .fork(and,.undo({ a }),b).",
                          "+!g <- .parallel(p(X),[],{ a }).",
                          "+!g <- .parallel(p,[best_effort,within(5000),limit(N)],{ })."));
  expect_error("+!g <- for (p) parallel(best_efort) {}.", "did you mean 'best_effort'?");
  expect_error("+!g <- for (p) parallel(within) {}.", "wrong arguments for 'within'");
  expect_error("+!g <- for (p) parallel(within(-1s)) {}.", "not negative");
  expect_error("+!g <- for (p) parallel(limit(0)) {}.", "1 or more");
  expect_error("+!g <- for (p) parallel(limit(1), limit(2)) {}.", "'limit' is given twice");
}

TEST(Steps, PrintAsTheyParse) {
  const Clause plan = load_cleanly(
                          "@l[while(a & X > 1)] +!g(X) <- undo { !h(X); -b }; for (p(Y)) "
                          "parallel(limit(2)) { +q(Y) }.")
                          .plans.at(0);
  for (const bool readable : {true, false}) {
    Problems problems;
    const std::string text = to_text(plan.term, {.readable = readable, .bare_code = true});
    const auto again = parse_plan(text, "text", problems);
    ASSERT_TRUE(again) << text;
    EXPECT_TRUE(again->term == plan.term) << text;
  }
}

}  // namespace
}  // namespace tenet
