#include "support.hpp"
#include "syntax/limits.hpp"

namespace tenet {
namespace {

Lines problems_in(std::string text) { return show(load(std::move(text)).problems); }

std::string rendered(std::string text) { return render(load(std::move(text)).problems.at(0)); }

TEST(Errors, ShowTheLineAndACaret) {
  EXPECT_EQ(rendered("a.\n+!g <-\tp(\"日本\" oops)."),
            "a.asl:2:15: error: expected ',' or ')', found 'oops'\n"
            "    +!g <-    p(\"日本\" oops).\n"
            "                       ^~~~\n");
}

TEST(Errors, CutLongLinesAndSpellOutControlCharacters) {
  const std::string text = rendered(repeat("a. ", 5000) + "\x1b[2J" + repeat(" a.", 5000));
  EXPECT_LT(text.size(), 500);
  EXPECT_THAT(text, HasSubstr("a.asl:1:15001: error: unexpected character '<U+001B>'"));
  EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

TEST(Errors, EachIsReportedOnceAndTheRestIsRead) {
  const Loaded unit = load(R"(+!a <- if (x) {
    b.
    c
  }.
+!b <- .print("open).
+!c <- d(. { +s <- t. }
+!d. {
  +s <- ).
  +t.
}
{include("x.asl"}
+!e <- f
+!good.)");
  EXPECT_THAT(
      show(unit.problems),
      ElementsAre("2:6 expected ';' or '}', found '.'", "5:15 this string has no closing quote",
                  "6:10 expected a term, found '.'", "8:9 expected a step, found ')'",
                  "11:17 expected ',' or ')', found '}'",
                  "12:9 missing '.' at the end of this plan"));
  EXPECT_THAT(show(unit.plans), ElementsAre("+!good."));
}

TEST(Errors, SuggestTheAgentSpeakSpelling) {
  EXPECT_THAT(rendered("+!g : X != 1."), HasSubstr("'not equal' is written '\\=='"));
  EXPECT_THAT(rendered("+!g <- if (a) {} else if (b) {}."), HasSubstr("is written 'elif'"));
  EXPECT_THAT(rendered("{inclde(\"a\")}"), HasSubstr("did you mean 'include'?"));
}

TEST(Errors, AreCapped) { EXPECT_EQ(problems_in(repeat("a(.\n", 1000)).size(), limits::errors); }

TEST(OldSyntax, IsReadWithAWarning) {
  const Loaded unit = load("@l(1) +!g : not not p <- a\n  !b\n  +c");
  EXPECT_FALSE(has_errors(unit.problems));
  EXPECT_THAT(
      show(unit.problems),
      ElementsAre("1:1 a label with arguments is Jason 2 syntax",
                  "1:13 'not not' is Jason 2 syntax", "1:27 missing ';' between two steps",
                  "2:5 missing ';' between two steps", "3:5 missing '.' at the end of this plan"));
  EXPECT_THAT(show(unit.plans), ElementsAre("@l(1) +!g : not (not (p)) <- a; !b; +c."));
}

TEST(OldSyntax, SignalGoalsWarnUnlessPosted) {
  EXPECT_THAT(problems_in("+!idle."), ElementsAre("1:1 nothing posts the goal 'idle'"));
  EXPECT_THAT(problems_in("+!idle. +b <- !idle."), IsEmpty());
}

TEST(Encodings, OrdinaryVariantsReadAlike) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const Loaded unit = load(std::string("\xEF\xBB\xBF// caf\xE9")
                                 .append(end)
                                 .append("p(\"é\", 'a")
                                 .append(end)
                                 .append("b')."));
    EXPECT_THAT(show(unit.problems), IsEmpty());
    EXPECT_THAT(show(unit.beliefs), ElementsAre("p(\"é\",'a\nb')"));
    EXPECT_EQ(unit.beliefs[0].span.line(), 2);
  }
}

TEST(Encodings, OthersAreNamed) {
  EXPECT_THAT(problems_in("a.\np(\"caf\xE9\")."), ElementsAre("2:7 this is not valid UTF-8"));
  EXPECT_THAT(problems_in({"\xFF\xFE"
                           "a\0.\0",
                           6}),
              ElementsAre("1:1 the file is in UTF-16"));
}

TEST(Limits, LongSequencesDoNotNest) {
  constexpr std::size_t count = 100'000;
  for (const char* link : {" & X", " | X", " + X", " ** X", "; X", " ||| X", "; (a; b)"})
    EXPECT_THAT(problems_in("+!g <- X" + repeat(link, count) + "."), IsEmpty()) << link;
  EXPECT_THAT(problems_in("p([0" + repeat(",1", count) + "])."), IsEmpty());
}

TEST(Limits, NestingEndsInOneError) {
  const std::pair<const char*, const char*> brackets[] = {
      {"f(", ")"},       {"[", "]"},        {"(", ")"},   {"{", "}"},
      {"if (a) {", "}"}, {"{+!g <- ", "}"}, {"(a; ", ")"}};
  for (const auto& [open, close] : brackets) {
    const auto nested = [&](std::size_t depth) {
      return "+!g <- " + repeat(open, depth) + "X" + repeat(close, depth) + ".";
    };
    EXPECT_THAT(problems_in(nested(limits::nesting)), IsEmpty()) << open;
    EXPECT_THAT(problems_in(nested(100'000)), ElementsAre(HasSubstr("limit of 500"))) << open;
  }
  EXPECT_THAT(problems_in(repeat("{begin namespace(n)}", 1000)),
              ElementsAre(HasSubstr("limit of 64")));
}

TEST(Limits, ElifChainsAndFileSize) {
  const auto chain = [](int count) {
    return "+!g <- if (a) {}" + repeat(" elif (a) {}", count) + ".";
  };
  EXPECT_THAT(problems_in(chain(limits::elif_branches)), IsEmpty());
  EXPECT_THAT(problems_in(chain(limits::elif_branches + 1)), ElementsAre(HasSubstr("limit")));
  EXPECT_THAT(problems_in(std::string(limits::file_bytes + 1, ' ')),
              ElementsAre(HasSubstr("16 MB")));
}

TEST(NearestName, FindsSlipsOnly) {
  EXPECT_EQ(nearest_name(".pirnt", {".printf", ".print"}), ".print");
  EXPECT_EQ(nearest_name("go", {"do", "no"}), std::nullopt);
}

}  // namespace
}  // namespace tenet
