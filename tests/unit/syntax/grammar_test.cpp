#include <limits>

#include "support.hpp"
#include "syntax/parse.hpp"
#include "term/code.hpp"

namespace tenet {
namespace {

Term term(std::string_view text) {
  Problems problems;
  return parse_term(text, "text", problems).value().term;
}

std::string shown(std::string_view text) {
  Problems problems;
  const auto clause = parse_term(text, "text", problems);
  return clause ? show(*clause, false) : problems.at(0).message;
}

TEST(Terms, OperatorsGroupAsInJason) {
  EXPECT_EQ(shown("1 - 2 - 3 * X mod 2"), "((1-2)-((3*X) mod 2))");
  EXPECT_EQ(shown("-2 ** 2 ** -X"), "(-2**(2**(-X)))");
  EXPECT_EQ(shown("a & not X < 1 & b | c | d"), "((a & (not ((X < 1)) & b)) | (c | d))");
  EXPECT_EQ(shown("1 < X < 3"), "comparisons cannot be chained");
  EXPECT_EQ(shown("a + 1"), "'a' is not a number, so arithmetic cannot use it");
}

TEST(Terms, Numbers) {
  EXPECT_EQ(shown("[1, .5, 2e-3, - 4, +5, 1e-999]"), "[1,0.5,0.002,-4,5,0]");
  EXPECT_EQ(term("1e999").number(), std::numeric_limits<double>::infinity());
}

TEST(Terms, StringsDecodeOnlySomeEscapes) {
  EXPECT_EQ(term(R"("a\n\"\t\\\d")").text(), "a\n\"\\t\\\\\\d");
  EXPECT_EQ(term(R"("\\n")").text(), "\\\n");
  EXPECT_EQ(term(R"("\u{e9}\u{d800}\u{")").text(), "é\\u{d800}\\u{");
}

TEST(Terms, QuotedNamesKeepTheirQuotesAndBackquotedOnesDoNot) {
  EXPECT_EQ(term("'a.b'").name(), "'a.b'");
  EXPECT_TRUE(term("`.Any text`").identical(Term::atom(".Any text")));
}

TEST(Terms, ListsAndAnnotations) {
  EXPECT_EQ(shown("[a, X > 1 & b | [(c | d) | T]]"), "[a,((X > 1) & b),(c | d)|T]");
  EXPECT_TRUE(term("[|T]").is_variable());
  EXPECT_TRUE(term("p[|T]").annotations().is_variable());
  EXPECT_EQ(shown("ns::~p(1)[z, a, 3, a | T]"), "ns::~p(1)[3,a,z|T]");
  for (const char* text : {"~X", "X[a]", "N::X", "N::p(1)"})
    EXPECT_TRUE(term(text).is(Role::Decorated)) << text;
}

TEST(Terms, OnlyVariablesWithNamesAreShared) {
  EXPECT_EQ(to_text(term("f(X, _, _, _Hint, _Hint, _7, _7, X)")), "f(_0,_1,_2,_3,_4,_5,_5,_0)");
  std::string many = "f(";
  for (int i = 0; i < 100; ++i) many += "V" + std::to_string(i % 50) + (i < 99 ? "," : ")");
  const Term parsed = term(many);
  for (std::uint32_t i = 0; i < 100; ++i) EXPECT_EQ(parsed[i].index(), i % 50);
}

TEST(Terms, DottedNamesAreActionsOrFunctions) {
  for (const char* text : {".print", ".length(L, N)", "lib.act(1)"})
    EXPECT_TRUE(term(text).is(Role::InternalAction)) << text;
  for (const char* text : {"math.pi", "system.time", ".length(L)", ".count(p)"})
    EXPECT_TRUE(term(text).is(Role::Function) && term(text).is_structure()) << text;
  EXPECT_TRUE(term("lib.f(1) + 1")[0].is(Role::Function));
}

TEST(QuotedCode, BracesHoldBodiesTriggersPlansAndRules) {
  EXPECT_TRUE(term("{}").identical(words.empty_body));
  EXPECT_TRUE(term("{X}").is_variable());
  EXPECT_TRUE(term("{H; T}")[1].is_variable());
  EXPECT_TRUE(term("{+b}").has(words.body));
  EXPECT_TRUE(term("{-!g}").has(functor_of(TriggerKind::AchieveFailed)));
  EXPECT_TRUE(term("{h(X) :- f(X)}").has(words.rule));
  EXPECT_TRUE(term("{-b : c}")[1].has(functor_of(TriggerKind::BeliefRemoved)));
  EXPECT_EQ(to_text(term("{@L +!G : C <- B}")), "{ @_0 +!_1 : _2 <- _3 }");
  EXPECT_TRUE(term("{+!g <- B}")[3].is_variable());
}

TEST(Bodies, Steps) {
  EXPECT_EQ(shown("{!a; !!b; ?c & d; +e; +<f; +>g; ++h; -i; --j; -+k;}"),
            "{ !a; !!b; ?(c & d); +e; +f; +>g; ++h; -i; --j; -+k }");
  EXPECT_EQ(shown("{+{+!a <- b}; +>{+!a <- b}; -{+!a <- b}; +{h :- f}}"),
            "{ .add_plan({ +!a <- b },self,begin); .add_plan({ +!a <- b },self,end); "
            ".remove_plan({ +!a <- b }); +{ h :- f } }");
}

TEST(Bodies, Blocks) {
  EXPECT_EQ(shown("{if (a) {b} elif (c) {d} else {e} for (f) {g}; while (h) {} i}"),
            "{ .if_then_else(a,b,.if_then_else(c,d,e)); .foreach(f,g); .loop(h,); i }");
}

TEST(Bodies, ParenthesesHoldStepsOrAFormula) {
  EXPECT_EQ(shown("{a |&| b |&| c ||| ((d; !e)) ||| (-+f); ((X + 1) * 2 > (-Y))}"),
            "{ .fork(or,.fork(and,a,b,c),d; !e,-+f); (((X+1)*2) > (-Y)) }");
  EXPECT_EQ(shown("{(X = {(a; b)})}"), "{ (X = { a; b }) }");
}

TEST(Plans, AllParts) {
  const Loaded unit = load("@[atomic] +!g(X) : c <: d <- true; X. { +e <- f(X). } ^?t. {}");
  EXPECT_THAT(show(unit.problems), IsEmpty());
  EXPECT_THAT(show(unit.plans),
              ElementsAre("@undefined[atomic] +!g(X) : c <: d <- X. { +e <- f(X). }", "^?t."));
  EXPECT_TRUE(PlanParts(unit.plans[0].term).body.has(words.body));
}

TEST(Pieces, MustBeTheWholeText) {
  Problems problems;
  EXPECT_TRUE(parse_trigger("+b", "text", problems)->term.is(Role::Trigger));
  EXPECT_EQ(show(*parse_plan("+!g <- a", "text", problems)), "+!g <- a.");
  EXPECT_EQ(show(*parse_body("a; b.", "text", problems)), "a; b");
  EXPECT_THAT(show(problems), IsEmpty());
  EXPECT_FALSE(parse_term("a b", "text", problems));
  EXPECT_THAT(show(problems), ElementsAre("1:3 expected the end of the text, found 'b'"));
}

TEST(Spans, LeadToEveryPart) {
  const Loaded unit = load("a.\n@l +!g(X)[z, b] : p(X) & X > 1 <- !h; Y. { +s <- t. }");
  const Clause& clause = unit.plans.at(0);
  const PlanParts plan(clause.term);
  const auto at = [&](const Term& parent, int part) {
    return text_at(clause.span_of(parent, part));
  };
  EXPECT_EQ(clause.span.line(), 2);
  EXPECT_EQ(at(clause.term, 0), "@l");
  EXPECT_EQ(at(clause.term, 1), "+!g(X)[z, b]");
  EXPECT_EQ(at(plan.trigger[0].annotations(), 0), "b");
  EXPECT_EQ(at(plan.context, 1), "X > 1");
  EXPECT_EQ(at(plan.body, 0), "!h");
  EXPECT_EQ(at(plan.body[1], 0), "Y");
  EXPECT_EQ(at(plan.subplans, 0), "+s <- t.");
  EXPECT_EQ(at(Term::nil(), 0), text_at(clause.span));
}

}  // namespace
}  // namespace tenet
