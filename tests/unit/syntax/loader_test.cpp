#include <filesystem>

#include "support.hpp"
#include "term/code.hpp"

namespace tenet {
namespace {

TEST(Includes, SearchTheProjectThenSourcePathsThenBesideTheIncluder) {
  const Loaded unit = load_files(
      {{"p/sub/a.asl", R"({include("1.asl")} {include("2.asl")} {include("file:x\\3.asl")}
                          {include("4.asl")} {include("$lib/5.asl")})"},
       {"p/1.asl", "project."},
       {"p/src/1.asl", "hidden."},
       {"p/src/2.asl", "source."},
       {"p/sub/2.asl", "hidden."},
       {"p/sub/x/3.asl", "beside."},
       {"src/4.asl", "working."},
       {"/opt/5.asl", "named."}},
      {"p", {"src"}, {{"lib", "/opt"}}}, {"./sub/a.asl"});
  EXPECT_THAT(show(unit.problems), IsEmpty());
  EXPECT_THAT(show(unit.beliefs), ElementsAre("project", "source", "beside", "working", "named"));
  EXPECT_EQ(unit.beliefs.at(1).span.file->path(), "p/src/2.asl");
  EXPECT_EQ(unit.beliefs.at(1).span.file->url(), "file:src/2.asl");
  EXPECT_EQ(unit.beliefs.at(2).span.file->url(), "file:sub/x/3.asl");
}

TEST(Includes, AMissingOneIsAWarningButAMissingAgentIsAnError) {
  const Loaded unit = load("\n{include(\"gone.asl\")} b.");
  EXPECT_THAT(show(unit.problems), ElementsAre("2:10 cannot find 'gone.asl'"));
  EXPECT_FALSE(has_errors(unit.problems));
  EXPECT_TRUE(has_errors(load_files({}).problems));
}

TEST(Includes, EveryLibraryIsBundledAndLoadsCleanly) {
  EXPECT_FALSE(bundled_source("asl/absent.asl"));
  const std::filesystem::path folder = TENET_SOURCE_DIR "/lib";
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, no_folder)) {
    if (entry.path().extension() != ".asl") continue;
    const std::string path = entry.path().lexically_relative(folder).generic_string();
    EXPECT_THAT(show(load_files({}, {}, {"$jasonJar/" + path}).problems), IsEmpty()) << path;
  }
}

TEST(Includes, JavaIsNamed) {
  EXPECT_EQ(load(R"({register_function("my.Function")})").problems.at(0).code, "needs-java");
}

TEST(Includes, ACycleShowsItsChain) {
  const Loaded unit =
      load_files({{"a.asl", R"({include("b.asl")})"}, {"b.asl", R"({include("./a.asl")})"}});
  EXPECT_THAT(show(unit.problems),
              ElementsAre("1:10 the includes form a cycle: a.asl -> b.asl -> a.asl"));
}

TEST(Includes, ExpansionIsBounded) {
  MemoryFiles::Contents files{{"40.asl", "b."}};
  for (int i = 0; i < 40; ++i)
    files[std::to_string(i) + ".asl"] =
        repeat("{include(\"" + std::to_string(i + 1) + ".asl\")}", 2);
  EXPECT_THAT(show(load_files(files, {}, {"0.asl"}).problems), ElementsAre(HasSubstr("limit")));
}

TEST(Namespaces, ReachQueriesButNotArgumentsOrOperands) {
  const Loaded unit = load_files({{"a.asl", R"(b(x, ::y, this_ns).
      @l +!g(X) : p & X = q & N + 1 > 0 & default::r & Q & self <- !X; act; .include("f").)"}},
                                 {}, {"a.asl", Term::atom("m")});
  EXPECT_THAT(show(unit.beliefs), ElementsAre("m::b(x,m::y,m)"));
  EXPECT_THAT(
      show(unit.plans),
      ElementsAre("@m::l +!m::g(X) : (m::p & ((X = q) & (((N+1) > 0) & (r & (m::Q & self))))) "
                  "<- !m::X; m::act; .include(\"f\",m)."));
}

TEST(Namespaces, LocalOnesArePrivateToAnInclusion) {
  const Loaded unit =
      load_files({{"a.asl", R"({include("m.asl", one)} {include("m.asl", _)} own::z.)"},
                  {"m.asl", "{begin namespace(own, local)} x. {end} own::y. open."}});
  EXPECT_THAT(show(unit.beliefs), ElementsAre("#1own::x", "#1own::y", "one::open", "#3own::x",
                                              "#3own::y", "ns2::open", "own::z"));
}

TEST(Directives, ARegisteredFunctionCallsItsRule) {
  const Loaded unit = load(R"({register_function("my.f", 1, "pred")} b(my.f(2)).)");
  const Term& call = unit.beliefs.at(0).term[0];
  EXPECT_TRUE(call.has(words.rule_function));
  EXPECT_EQ(to_text(call[0]), "pred(2)");
}

TEST(Directives, BlocksMustMatch) {
  EXPECT_THAT(show(load("{end} a.").problems), ElementsAre("1:1 this '{end}' has no '{begin}'"));
  EXPECT_THAT(show(load("{begin dg(g)}").problems),
              ElementsAre("1:1 this '{begin}' has no '{end}'"));
  EXPECT_THAT(show(load("{begin smc(g)} {end}").problems),
              ElementsAre("1:8 wrong arguments for 'smc'"));
}

TEST(Patterns, DeclarativeGoalsAreConfirmedAndKeepTheirSpans) {
  const Loaded unit = load("{begin dg(at(X))} +!at(P) <- go(P). +!other. {end}");
  EXPECT_THAT(show(unit.plans), ElementsAre("+!at(X) : at(X).", "+!at(X) : .intend(at(X)).",
                                            "+!at(P) <- go(P); ?at(P).", "+!other.",
                                            "+at(X) <- .succeed_goal(at(X))."));
  EXPECT_EQ(text_at(unit.plans[2].span_of(unit.plans[2].term[3], 0)), "go(P)");
}

TEST(Patterns, ARetryGetsPastTheGuard) {
  EXPECT_THAT(show(load("{begin smc(g, f)} +!g <- a. {end}").plans),
              ElementsAre("+!g : g.", "+!g[|_0] : (not (.member(p__retry,_0)) & .intend(g)).",
                          "+!g <- a; ?g.", "+g <- .succeed_goal(g).", "-!g : f <- .fail.",
                          "-!g <- !g[p__retry].", "+!g <- !g[p__retry].", "+f <- .fail_goal(g)."));
}

TEST(Patterns, ExclusivePlansLeaveMarks) {
  const Loaded unit = load("{begin mg(g(1), ebdg(g(X)))} +!g(Y) : c <- a. {end}");
  EXPECT_THAT(show(unit.beliefs), ElementsAre("g(1)"));
  EXPECT_THAT(
      show(unit.plans),
      ElementsAre("+!g(X) : g(X).", "+!g(Y) : (not (p__f(1,g(Y))) & c) <- +p__f(1,g(Y)); a; ?g(Y).",
                  "-!g(X) <- !g(X).", "+g(X) <- .abolish(p__f(_,g(X))); .succeed_goal(g(X)).",
                  "-g(X) <- .abolish(p__f(_,g(X))).", "-g(1) <- !g(1)."));
}

TEST(Patterns, SequencedGoalsShareVariablesWithTheirStrings) {
  const Clause plan = load(R"x({sga("+go(X)", "free", at(X))})x").plans.at(0);
  EXPECT_EQ(to_text(plan.term), "{ +go(_0) : (not (f__l(_1::_2)) & free) <- !f__g(at(_0)) }");
}

}  // namespace
}  // namespace tenet
