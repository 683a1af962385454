#include "compile/declarations.hpp"

#include "../syntax/support.hpp"
#include "compile/compiler.hpp"
#include "sample_builtins.hpp"
#include "syntax/parse.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

Program compile(std::string text, Problems& problems) {
  const Loaded unit = load(std::move(text));
  EXPECT_THAT(show(unit.problems), IsEmpty());
  std::uint32_t labels = 0;
  return Compiler(sample_builtins()).compile(unit, labels, problems);
}

Declarations declare(std::string text) {
  Problems problems;
  const Program program = compile(std::move(text), problems);
  EXPECT_THAT(show(problems), IsEmpty());
  return *program.declarations;
}

void expect_problem(const std::string& text, std::string_view message) {
  Problems problems;
  compile(text, problems);
  ASSERT_EQ(problems.size(), 1) << text << "\n" << testing::PrintToString(show(problems));
  EXPECT_THAT(render(problems[0]), HasSubstr(message));
}

std::string text_of(const Condition& condition) {
  return condition.rule->source_text(condition.rule->source.term[1]);
}

// A generator is marked with a star.
Lines stages_of(const View& view) {
  Lines lines;
  for (const View::Stage& stage : view.stages) {
    EXPECT_EQ(stage.condition.rule->head().arity(), view.variables);
    lines.push_back((stage.generator ? "*" : "") + text_of(stage.condition));
  }
  return lines;
}

TEST(Declarations, AreNullWhenThereAreNone) {
  Problems problems;
  EXPECT_EQ(compile("a. +!g <- b.", problems).declarations, nullptr);
}

TEST(Declarations, KeepTheirSettings) {
  const Declarations all = declare(R"(
    belief a(K: atom, V: int) key K stale_after 1s forget_after 2s refresh get(K, _) shared.
    belief b(V) key none.
    belief c(V).
    desire d(X, out Y) maintain a(X, Y) conflicts d(_, _) deadline 3s retry 2 after 4s
        commitment blind.
    action get(K: atom, out V: int at "/v") ensures a(K, V) & not b(_) yields c(_) at "/c"
        via http(get, e, "/") timeout 5s retry 1 approval.
    action put.)");
  EXPECT_THAT(all.beliefs[0].is_key, ElementsAre(true, false));
  EXPECT_THAT(all.beliefs[1].is_key, ElementsAre(false));
  EXPECT_THAT(all.beliefs[2].is_key, ElementsAre(true));
  EXPECT_EQ(all.beliefs[0].stale_after, 1000);
  EXPECT_EQ(all.beliefs[0].forget_after, 2000);
  const DesireDeclaration& desire = all.desires[0];
  EXPECT_THAT(desire.is_out, ElementsAre(false, true));
  EXPECT_TRUE(desire.maintains && desire.when.empty() && !desire.unless);
  EXPECT_EQ(desire.retry_after, 4000);
  EXPECT_EQ(desire.commitment, DesireDeclaration::Commitment::Blind);
  const ActionDeclaration& get = all.actions[0];
  EXPECT_TRUE(get.idempotent && get.needs_approval && get.effects[0].holds &&
              !get.effects[1].holds);
  EXPECT_EQ(get.parameters[1].pointer, "/v");
  EXPECT_EQ(get.yields_pointer, "/c");
  EXPECT_EQ(to_text(all.actions[1].via), "host");
  EXPECT_FALSE(all.actions[1].idempotent);
}

TEST(Views, StartAStageAtEachRead) {
  const Declarations all = declare(
      "r(X) :- a(X).\n"
      "derive d(Y + 1) when (a(X) & X > 1) & .atom(X) & .member(Y, X) & not b(Y) & r(Y) & c(Y + 1)"
      " | e(Y)[k].");
  const std::vector<View>& views = all.derivations[0].views;
  EXPECT_THAT(stages_of(views.at(0)),
              ElementsAre("*(a(X) & ((X > 1) & .atom(X)))", ".member(Y,X)", "not (b(Y))", "r(Y)",
                          "(c((Y+1)) & (_Value = (Y+1)))"));
  EXPECT_THAT(stages_of(views.at(1)), ElementsAre("(e(Y)[k] & (_Value = (Y+1)))"));
}

TEST(Views, OfADesireEndInItsPriorityAndUtility) {
  const Declarations all = declare(
      "desire d(S) when a(S, N) priority N utility .count(b(S, _)) achieve c(S).\n"
      "desire e(x) when a(x, 1) priority 3.");
  const DesireDeclaration& desire = all.desires[0];
  EXPECT_THAT(stages_of(desire.when[0]),
              ElementsAre("*a(S,N)", "((_Priority = N) & (_Utility = .count(b(S,_2))))"));
  EXPECT_EQ(desire.goal.rule->head().arity(), desire.when[0].variables);
  EXPECT_EQ(desire.variables.size(), desire.when[0].variables);
  std::vector<Term> result = all.desires[1].when[0].result;
  EXPECT_EQ(to_text(make_list(result)), "[x,3,0]");
}

TEST(Delays, WatchOnlyTheSharedVariables) {
  const Declarations all = declare("derive slow(S) when ms(S, M) &\n  M > 5 for 30s.");
  const Derivation& hidden = all.derivations.at(0);
  EXPECT_EQ(hidden.functor.name(), "ms(S, M) & M > 5 for 30s");
  EXPECT_EQ(hidden.functor.arity(), 1);
  EXPECT_EQ(hidden.delay, 30'000);
  EXPECT_THAT(stages_of(all.derivations.at(1).views[0]),
              ElementsAre("*#for::ms(S, M) & M > 5 for 30s(S)"));
}

TEST(Delays, TakeInWhatBindsTheirVariables) {
  const auto stages = [](std::string text) {
    return stages_of(declare(std::move(text)).derivations.at(0).views.at(0));
  };
  EXPECT_THAT(stages("derive d(S) when a(S) & (b(S) for 1s)."), ElementsAre("*b(S)"));
  EXPECT_THAT(stages("derive d(S) when a(S) & (not b(S) for 1s)."),
              ElementsAre("*a(S)", "not (b(S))"));
  EXPECT_THAT(stages("desire d(S) when a(S, N) unless not b(S) & c(N) for 1s."),
              ElementsAre("*a(S,_N)", "not (b(S))", "*c(N)"));
  EXPECT_THAT(stages("action a(S, N) requires N > 0 & b(S) & (not c(S) for 1s)."),
              ElementsAre("*b(S)", "not (c(S))"));
  expect_problem("desire d(S) unless not b(S) for 1s.", "which values of S to watch");
}

TEST(Delays, OfTheSameTextStayApart) {
  const Declarations all = declare(
      "derive d(S) when a(S) & (not c(S) for 1s). derive e(S) when b(S) & (not c(S) for 1s).");
  ASSERT_EQ(all.derivations.size(), 4);
  EXPECT_FALSE(all.derivations[0].functor.identical(all.derivations[1].functor));
}

TEST(Strata, FollowRules) {
  const Declarations all = declare(
      "derive top when not middle. middle :- path(a, b). odd :- not odd.\n"
      "derive path(A, B) when edge(A, B) & odd. derive path(A, C) when step(A, B) & edge(B, C).\n"
      "step(A, B) :- path(A, B).");
  EXPECT_EQ(all.derivations[0].functor.name(), "path");
  EXPECT_TRUE(all.derivations[0].is_recursive);
  EXPECT_FALSE(all.derivations[1].is_recursive);
  EXPECT_LT(all.derivations[0].stratum, all.derivations[1].stratum);
  expect_problem("derive a when not b. b :- c. derive c when a.", "a/0 -> b/0 -> c/0 -> a/0");
  expect_problem("derive a(N) when .count(a(_), N).", "a/1 -> a/1");
  expect_problem("derive a(L) when .findall(X, b(X), L). b(X) :- .belief(a(X)).", "a/1 -> b/1");
}

TEST(Strata, LongChainsNeedNoRecursion) {
  std::string text = "derive p0 when not p1.";
  for (int i = 1; i < 30'000; ++i)
    text += " p" + std::to_string(i) + " :- p" + std::to_string(i + 1) + ".";
  EXPECT_EQ(declare(text + " derive p30000 when q.").derivations.at(1).stratum, 1);
}

TEST(Checks, RefuseWhatCannotWork) {
  expect_problem("belief b(X). belief b(Y: int).", "the belief b/1 is declared twice");
  expect_problem("belief b shared. derive b when c.", "b/0 is shared, so it cannot be derived");
  expect_problem("belief b. b :- c.", "cannot have rules");
  expect_problem("belief b(K, V) key K refresh get(V).", "V is no part of the key");
  expect_problem("derive d(X) when a(X) | b.", "X is not bound by 'when'");
  expect_problem("derive d(X) when .findall(X, a(X), _).", "X is not bound by 'when'");
  expect_problem("desire d(X) when not a(X).", "X is not bound by 'when'");
  expect_problem("desire d when a(Level) priority Levl.", "did you mean 'Level'?");
  expect_problem("desire d when a(X) conflicts d2(X). desire d2(_).", "X has no value in");
  expect_problem("desire d conflicts stdy. desire study.", "did you mean 'study'?");
  expect_problem("desire d when a(L) maintain b(M) & M < L.", "warning: L does not keep");
  expect_problem("action a ensures b(_).", "_ has no value in 'ensures'");
  expect_problem("action a ensures b | c.", "'ensures' takes beliefs");
  expect_problem("action a(out X) cost X.", "X has no value in 'cost'");
  expect_problem("derive d when .random(X) & X > 0.", ".random cannot be used");
  expect_problem("desire d priority system.time.", "system.time cannot be used");
  expect_problem("action a requires r. r :- s. s :- .wait(1).", "a rule for s/0 calls it");
}

TEST(Types, MustBeKnownAndFinite) {
  expect_problem("belief b(X: numbr).", "did you mean 'number'?");
  expect_problem("belief b(X: list).", "write list(Type)");
  expect_problem("belief b(X: one_of(a, Y)).", "a choice of one_of");
  expect_problem("type a(X: list(b)). type b(Y: a).", "a -> b -> a");
  expect_problem("type int(X).", "int is a built-in type");
  std::string chain = "type t0.";
  for (int i = 1; i <= 100; ++i)
    chain += " type t" + std::to_string(i) + "(X: t" + std::to_string(i - 1) + ").";
  expect_problem(chain, "nested deeper than the limit");
}

TEST(Types, AreCheckedWhereTheyShow) {
  const std::string known =
      "type o(P: number). belief b(N: int, L: list(o)). action act(S: atom, out R: int).\n";
  expect_problem(known + "b(1.5, []).", "error: argument N of b must be an integer, but is 1.5");
  expect_problem(known + "+!g <- if (a) { -+b(X, [o(X + 1), o(x)|T]) }.",
                 "field P of item 2 of argument L of b must be a number, but is x");
  expect_problem(known + "+!g <- act(X + 1, 3).", "S of act must be an atom, but is a number");
  expect_problem(known + "action a ensures b(x, []).", "error: argument N");
  expect_problem(known + "action a yields b(_, 1).", "must be a list(o), but is 1");
  expect_problem(known + "derive b(x, []) when a.", "error: argument N");
  expect_problem(known + "+b(x, _).", "warning: argument N");
  expect_problem(known + "r :- not b(\"1\", _).", "warning: argument N");
}

TEST(Types, TellWhichValuesFit) {
  const auto mismatch = [](const std::string& type, std::string_view value) {
    const BeliefDeclaration belief = declare("belief b(X: " + type + ").").beliefs[0];
    EXPECT_EQ(belief.parameters[0].type.text(), type);
    Problems problems;
    const Term term = parse_term(value, "value", problems)->term;
    return find_mismatch(belief.head, belief.parameters[0], term).value_or("fits");
  };
  EXPECT_EQ(mismatch("number", "fast"), "argument X of b must be a number, but is fast");
  EXPECT_EQ(mismatch("list(optional(int))", "[" + repeat("1, none, ", 100'000) + "-3]"), "fits");
  EXPECT_EQ(mismatch("one_of(a, \"b\", 3)", "\"b\""), "fits");
  EXPECT_EQ(mismatch("bool", "false"), "fits");
  EXPECT_EQ(mismatch("term", "f([1])"), "fits");
  EXPECT_THAT(mismatch("int", "1e16"), HasSubstr("within 2^53"));
  EXPECT_THAT(mismatch("term", "f(Y)"), HasSubstr("must be ground, but is f(_)"));
  EXPECT_THAT(mismatch("list(int)", "[1, Y]"), HasSubstr("item 2 of argument X of b must be an"));
  EXPECT_THAT(mismatch("optional(string)", "x"), HasSubstr("a string or none"));
  for (const char* value : {"~a", "n::a", "a[k]", "a(1)", "\"a\"", "[]"})
    EXPECT_THAT(mismatch("atom", value), HasSubstr("must be an atom"));
}

TEST(Types, SharedBeliefsAgreeUpToNames) {
  const auto belief = [](std::string text) { return declare(std::move(text)).beliefs[0]; };
  const BeliefDeclaration first = belief("type r(A: int). belief b(X: r) shared.");
  EXPECT_TRUE(first.agrees_with(belief("type r(B: int). belief b(Y: r) shared key Y.")));
  EXPECT_FALSE(first.agrees_with(belief("type r(A: atom). belief b(X: r) shared.")));
  EXPECT_FALSE(first.agrees_with(belief("type r(A: int). belief b(X: r) shared key none.")));
}

}  // namespace
}  // namespace tenet
