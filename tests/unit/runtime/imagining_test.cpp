// Nothing that is imagined reaches the outside, another agent, or the agent itself.
#include "builtins/builtins.hpp"
#include "support.hpp"

namespace tenet::test {
namespace {

// All that can be seen of a run, with `step` between setting the scene and looking at it.
Lines all_seen_of(const std::string& step, const std::string& body) {
  const Scratch folder;
  folder.write("child.asl", "!g. +!g <- .print(born).");
  Observed run({.virtual_clock = true, .seed = 7});
  World& world = run.world;
  Lines& seen = run.lines;
  world.on_trace([&](const Transition& entry) {
    seen.push_back(entry.agent + " " + entry.subject + " " + std::string(entry.to));
  });
  world.on_action([&](World& host, const Action& action) {
    seen.push_back("action " + action.text());
    host.finish(action, {});
  });
  world.define_internal_action("host.launch", [&](const auto& /*call*/) {
    seen.emplace_back("launched");
    return true;
  });
  world.add_agent("bob", R"(
    belief stock(N: int) key none shared.
    +stock(N) <- .print(N).
    +hello <- .print(hello).)");
  world.add_agent("ann", R"(
    belief stock(N: int) key none shared.
    belief level(N: int) key none stale_after 1ms refresh sense.
    action sense yields level(_).
    action pay approval ensures paid via model.
    action sell ensures sold chance 0.5: fail.
    derive rich when sold.
    desire learner choose_by experience.
    desire waiter when plain(1).
    stock(1). level(1). plain(1).
    +!learner. @second +!learner.
    +!waiter <- .wait(1s); .print(waited).
    +!payer <- pay; .print(paid).
    +!nothing.
    +!body <- )" + body + R"(.
    !main. !payer.
    +!main <- .set.create(Set); +set(Set); !learner; .wait(10); !step; .wait(1min); !look.
    +!step <- )" + step + R"(.
    -!step.
    +!look <- .all_names(Names); .df_search("baker", Bakers); .print(Names, Bakers, math.random);
      .findall(B, .belief(B), Beliefs); .print(Beliefs);
      .findall(L, .plan_label(_, L), Labels); .print(Labels);
      .findall([P, S, T], .learned(_, P, _, S, T, _), Lessons); .print(Lessons).)");
  seen.push_back(std::to_string(static_cast<int>(world.run(std::chrono::hours(1)))));
  seen.push_back(std::to_string(world.exit_status()));
  for (const Diagnostic& each : run.diagnostics) seen.push_back(each.code);
  for (const auto& file : std::filesystem::directory_iterator(".")) seen.push_back(file.path());
  return seen;
}

const Lines deeds{"act",
                  "sell",
                  "pay",
                  "?level(_)",
                  "!learner",
                  "host.launch",
                  "+stock(2)",
                  ".swap(stock(1), stock(3))",
                  "-plain(1); +plain(2)",
                  "?set(S); .set.add(S, 1)",
                  "?approval(Id, _); .approve(Id)",
                  ".print(secret)",
                  ".send(bob, tell, hello)",
                  ".send(ann, tell, hello)",
                  ".broadcast(tell, hello)",
                  ".create_agent(cy, \"child.asl\")",
                  ".clone(twin)",
                  ".kill_agent(bob)",
                  ".kill_agent(ann)",
                  ".df_register(\"baker\")",
                  ".save_agent(\"ann.asl\")",
                  ".include(\"child.asl\")",
                  ".stopMAS(0, 3)",
                  ".add_plan({ +!extra })",
                  ".remove_plan(second)",
                  ".drop_all_desires",
                  ".at(\"now +1 s\", { +!payer })",
                  ".random(_)",
                  ".set_random_seed(3)"};

TEST(Imagining, NoDeedShows) {
  for (const std::string& deed : deeds) {
    const Lines unmoved = all_seen_of(".imagine(nothing, _)", deed);
    EXPECT_EQ(all_seen_of(".imagine(body, _)", deed), unmoved) << deed;
    // Done for real, it shows in more than the entries for its own plan.
    EXPECT_NE(all_seen_of("!body", deed), all_seen_of("!body", "true")) << deed;
  }
}

// The compiler refuses such a rule, but cannot see one that is added later.
TEST(Imagining, ASearchCallsTheHostsFunctionsAndNothingElse) {
  Observed run({.virtual_clock = true});
  int launches = 0;
  run.world.define_internal_action("host.launch",
                                   [&](const auto& /*call*/) { return ++launches > 0; });
  run.world.define_function("host.twice", [](const List& args) { return args.at(0).number() * 2; });
  run.world.add_agent("ann", R"(
    action arm ensures armed via model.
    action fire requires ready ensures done via model.
    action walk requires host.twice(2) == 4 ensures done & walked cost 5 via model.
    desire finish achieve done plan_with search.
    !main.
    +!main <- +{ ready :- armed & host.launch }; !finish; ?walked; .print(walked).)");
  run.world.run();
  EXPECT_EQ(run.lines, Lines{"walked"});
  EXPECT_EQ(launches, 0);
}

TEST(Imagining, NoBuiltinShows) {
  std::size_t achieved = 0;
  Lines others;
  for (const BuiltinGroup& group : standard_builtins().groups()) {
    for (const Builtin& builtin : group.builtins) {
      if (builtin.example.empty()) continue;
      const std::string example(builtin.example);
      Lines seen = all_seen_of(".imagine(body, O); .print(O)", example);
      if (std::ranges::count(seen, "achieved") > 0) {
        ++achieved;
      } else {
        others.emplace_back(builtin.name);
        seen = all_seen_of(".imagine(body, _); .print(achieved)", example);
      }
      EXPECT_EQ(seen, all_seen_of(".imagine(nothing, O); .print(O)", example)) << builtin.name;
    }
  }
  EXPECT_LT(others.size() * 10, achieved) << ::testing::PrintToString(others);
}

}  // namespace
}  // namespace tenet::test
