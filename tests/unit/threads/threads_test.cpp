// The `threads` preset runs these under ThreadSanitizer.

#include <sstream>

#include "../runtime/support.hpp"
#include "runtime/runtime.hpp"

namespace tenet::test {
namespace {

// So many busy agents make a round that is always shared out, however the timing goes.
constexpr int crowd = 420;

const std::string working = R"(
  +!work(0).
  +!work(N) <- !work(N - 1).
  number(N) :- .my_name(Me) & .term2string(Me, Name) & .substring(Name, Digits, 1) & .term2string(N, Digits).
  neighbour(Step, Name) :- number(N) & .concat("w", (N + Step) mod 420 + 1, Text) & .term2string(Name, Text).
  !start.
  +!start : number(N) <- !work(2100); !act(N); !work(1500); !report(N).
)";

std::size_t threads_in_process() {
  return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
}

Lines run_crowd(unsigned threads) {
  const std::size_t before = threads_in_process();
  Observed observed({.virtual_clock = true, .threads = threads});
  runtime_of(observed.world).listen(TraceLevel::Declared, [&](const Transition& entry) {
    observed.lines.push_back(std::to_string(entry.seq) + " " + entry.agent + " " + entry.subject);
  });
  observed.world.load("crowd.mas2j");
  EXPECT_EQ(observed.world.run(), Ending::Idle);
  EXPECT_EQ(threads_in_process() > before, threads > 1);
  for (const Diagnostic& diagnostic : observed.diagnostics)
    observed.lines.push_back(diagnostic.text);
  observed.lines.push_back(std::to_string(observed.world.elapsed().count()));
  return observed.lines;
}

// The workers run `+!act` and `+!report`, each in the middle of other work.
Lines same_on_any_threads(const std::string& plans) {
  const Scratch scratch;
  std::ofstream("w.asl") << plans << working;
  std::ofstream("child.asl") << "!cry. +!cry <- .my_name(Me); .random(X); .print(Me, X).";
  std::ofstream("crowd.mas2j") << "MAS crowd { agents: w #" << crowd << "; }";
  Lines alone = run_crowd(1);
  EXPECT_GT(alone.size(), crowd);
  for (const unsigned threads : {2, 5}) EXPECT_EQ(run_crowd(threads), alone) << threads;
  return alone;
}

TEST(Threads, PrintInTheOrderOfTheAgents) {
  const Lines lines = same_on_any_threads(
      "+!act(N) <- .random(X); +drawn(X). +!report(N) : drawn(X) <- .print(N, \" \", X).");
  for (int i = 0; i < crowd; ++i) EXPECT_TRUE(lines[i].starts_with(std::to_string(i + 1) + " "));
}

TEST(Threads, ShareTheTermsInMessages) {
  same_on_any_threads(R"(
    +!act(N) : neighbour(0, Next) & neighbour(209, Far)
       <- .findall(item(I, Text, Atom), .range(I, 1, 5) & .concat(N mod 3, "x", I, Text) & .term2string(Atom, "made"), Items);
          +kept(Items); .send([Next, Far], tell, gift(Items));
          .set.create(Set); .set.add(Set, Items); .send(Far, achieve, fill(Set));
          if (N mod 100 == 0) { .broadcast(tell, news(Items)); }.
    +!fill(Set) <- .set.add(Set, more); .print(Set).
    +gift(Items) <- for (.member(Item, Items)) { +owned(Item); }; -gift(Items)[source(_)].
    +!report(N) : neighbour(209, Far)
       <- .send(Far, askOne, kept(_), kept(Theirs)); .abolish(news(_)); .print(.count(owned(_)), Theirs).
  )");
}

TEST(Threads, ShareInitialBeliefsAndPlans) {
  std::ostringstream source;
  for (int i = 0; i < 30; ++i) {
    source << "road(" << i << ", town(\"t" << i << "\"), " << i % 4 << "). ";
    source << "+!pick(" << i << ", [" << i << "]).\n";
  }
  same_on_any_threads(source.str() + R"(
    +!act(N) : road(N mod 30, Town, _) & road(_, Town, Kind) & .count(road(_, _, Kind), Count)
       <- !pick(Count, List); Step = { +seen(Town, List) }; Step;
          if (N mod 3 == 0) { -road(N mod 30, _, _); .add_plan({ +!pick(99, mine) }); !pick(99, _); }.
    +!report(N) : seen(Town, List) & Query = (road(_, _, 1) & true) <- .print(Town, List, .count(Query)).
  )");
}

TEST(Threads, MakeAndPutAwayTheAgentsOfACrowd) {
  const Scratch scratch;
  std::ofstream("w.asl") << R"(
    +!greet([Text]) <- .random(X); if (X < 0.01) { +heard(Text); .send(w1, tell, drew(X)); .print(X) }.
  )";
  std::ofstream("crier.asl") << R"(
    !cry(3).
    +!cry(0).
    +!cry(N) <- .concat("news ", N, Text); .broadcast(achieve, greet([Text])); .wait(1); !cry(N - 1).
  )";
  std::ofstream("crowd.mas2j") << "MAS crowd { agents: crier; w #30000; }";
  const Lines alone = run_crowd(1);
  EXPECT_GT(alone.size(), 700);
  EXPECT_EQ(run_crowd(3), alone);
}

TEST(Threads, NameNewAgentsInOrder) {
  same_on_any_threads(R"(
    +!act(N) : N mod 40 == 0 <- .create_agent(child, "child.asl"); .df_register(parent); !!shared_with_clone([N]); .clone(twin).
    +!act(N) : N mod 40 == 1 & neighbour(0, Next) <- .kill_agent(Next); .create_agent(_, "child.asl").
    +!act(N) : N mod 40 == 3 <- ?missing.
    +!act(_).
    +!shared_with_clone(List) <- for (.range(_, 1, 1500)) { -+held(List); }; .my_name(Me); .print(Me).
    +!report(N) <- .df_search(parent, Parents); .wait(N mod 7); .print(Parents).
  )");
}

TEST(Threads, WriteSharedBeliefsInOrder) {
  same_on_any_threads(R"(
    belief tally(Kind: int, Last: int) key Kind shared.
    +!act(N) <- +tally(N mod 5, N).
    +!report(N) : tally(N mod 5, Last) <- .print(Last).
  )");
}

TEST(Threads, KeepEachAgentsDesiresApart) {
  same_on_any_threads(R"(
    belief level(Tank: string, Depth: number) key Tank stale_after 1h.
    derive low(T) when level(T, D) & D < 2.
    desire full(T) when tank(T) maintain level(T, D) & D > 5.
    tank("north").
    +!full(T) : number(N) <- +level(T, 6 + N).
    +!act(_) <- +level("north", 1).
    +!report(_) : level(T, D) <- .print(T, D).
  )");
}

}  // namespace
}  // namespace tenet::test
