#include "support.hpp"

namespace tenet::replay {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Kind = Breakpoint::Kind;
constexpr Direction forwards = Direction::Forwards;
constexpr Direction backwards = Direction::Backwards;

constexpr const char* counting = R"(!count(1).
+!count(N) : N <= 3 <-
  +seen(N);
  .print("at ", N);
  !count(N + 1).
@last[breakpoint]
+!count(N) <-
  launch;
  .print("done").
)";

class Machine : public testing::Test {
 protected:
  void start(const std::string& source, const Budget& budget = {}) {
    machine.reset();
    world.reset();
    world.emplace(options);
    listen(*world, printed);
    world->on_action([this](World& asking, const Action& action) {
      done.push_back(action.text());
      asking.finish(action);
    });
    machine.emplace(*world, budget);
    file = folder.write("a.asl", source).string();
    world->load(project.empty() ? std::filesystem::path(file) : folder.write("p.mas2j", project));
  }
  std::uint32_t step(Direction direction, const std::string& agent = {}) {
    machine->step(direction, agent);
    settle(*world, *machine);
    return machine->place().line;
  }
  std::uint32_t resume(Direction direction) {
    machine->resume(direction);
    settle(*world, *machine);
    return machine->place().line;
  }
  Lines beliefs(const std::string& agent = "a") {
    return beliefs_in(machine->view(), Term::atom(agent));
  }

  Folder folder;
  Options options{.virtual_clock = true, .threads = 1};
  std::string project;
  std::string file;
  Lines printed;
  Lines done;
  std::optional<World> world;
  std::optional<TimeMachine> machine;
};

TEST_F(Machine, StepsLineByLineInBothDirections) {
  start(counting);
  machine->pause();
  std::vector<std::uint32_t> lines(5);
  for (std::uint32_t& line : lines) line = step(forwards);
  EXPECT_THAT(lines, ElementsAre(3, 4, 5, 3, 4));
  EXPECT_THAT(beliefs(), ElementsAre("seen(1)", "seen(2)"));
  EXPECT_EQ(step(backwards), 3);
  EXPECT_THAT(beliefs(), ElementsAre("seen(1)"));
  EXPECT_EQ(step(backwards), 5);
  EXPECT_EQ(machine->place().agent, "a");
  EXPECT_EQ(machine->place().file, file);
}

TEST_F(Machine, AnActionDoesNotLeaveWhileABreakpointStandsBeforeIt) {
  start(counting);
  EXPECT_TRUE(machine->has_annotated_plans());
  machine->set_breakpoints(
      {{.kind = Kind::Belief, .pattern = "other"}, {.kind = Kind::Annotation}});
  EXPECT_EQ(resume(forwards), 8);
  EXPECT_EQ(machine->hit(), 1);
  world->poll();
  EXPECT_THAT(done, IsEmpty());
  resume(forwards);
  EXPECT_THAT(done, ElementsAre("launch"));
  EXPECT_THAT(printed, ElementsAre("[a] at 1\n", "[a] at 2\n", "[a] at 3\n", "[a] done\n"));
}

TEST_F(Machine, FindsBreakpointsBackwardsAndForwards) {
  for (const Budget& budget : {dense, sparse}) {
    start(counting, budget);
    runtime_of(*world).chooser = FixedChooser(2);
    while (world->step()) continue;
    machine->pause();
    machine->set_breakpoints({{.kind = Kind::Belief, .pattern = "seen(2)"}});
    resume(backwards);
    EXPECT_EQ(machine->hit(), 0);
    EXPECT_THAT(beliefs(), ElementsAre("seen(1)", "seen(2)"));
    const Step second = machine->position();
    machine->seek(second - 1);
    EXPECT_THAT(beliefs(), ElementsAre("seen(1)"));

    machine->set_breakpoints({{.kind = Kind::Goal, .pattern = "count(3)"}});
    resume(forwards);
    EXPECT_THAT(beliefs(), ElementsAre("seen(1)", "seen(2)"));
    EXPECT_GT(machine->position(), second);

    machine->set_breakpoints({{.file = file, .line = 2}});
    while (resume(backwards) == 3 && machine->hit() && !beliefs().empty()) continue;
    EXPECT_THAT(beliefs(), IsEmpty());
    resume(backwards);
    EXPECT_EQ(machine->position(), 0);
    EXPECT_FALSE(machine->hit());
  }
}

TEST_F(Machine, StepsThroughOneAgentOnly) {
  project = "MAS p { agents: a #2; }";
  start(counting);
  machine->pause();
  EXPECT_EQ(step(forwards, "a2"), 3);
  EXPECT_EQ(machine->place().agent, "a2");
  EXPECT_THAT(beliefs("a1"), Contains("seen(3)"));
  EXPECT_THAT(beliefs("a2"), IsEmpty());
}

TEST_F(Machine, AnEntryShowsAtItsPositionAndNotAtTheLineBefore) {
  start(
      "r(0). r(N) :- N > 0 & r(N - 1). !a(0). !a(100). +n(X) : r(5) <- .send(self, tell, m(X))."
      "+!a(N) : N mod 100 < 6 & r(3) <- +n(N); .wait(1); !a(N + 1). +!a(_).");
  world->run();
  std::vector<Entry> added;
  machine->entries(1, machine->last(), [&](const Entry& entry) {
    if (entry.transition.kind == "belief") added.push_back(entry);
    return true;
  });
  ASSERT_EQ(added.size(), 24);
  for (const Entry& entry : added) {
    machine->seek(entry.step);
    EXPECT_THAT(beliefs(), Contains(entry.transition.subject));
    step(backwards);
    EXPECT_THAT(beliefs(), testing::Not(Contains(entry.transition.subject)));
  }
}

TEST_F(Machine, APrintedLineIsAnEntryWithItsPlace) {
  start(counting);
  world->run();
  Lines lines;
  machine->entries(0, machine->last(), [&](const Entry& entry) {
    const Transition& told = entry.transition;
    if (told.kind == "output") lines.push_back(fmt::format("{}: {}", told.line, told.subject));
    return lines.size() < 2;
  });
  EXPECT_THAT(lines, ElementsAre("4: at 1", "4: at 2"));
}

TEST_F(Machine, OldHistoryIsDroppedAndTheRestStillRuns) {
  start("+tick(N) <- -tick(N)[source(percept)]; -+last(N).", {.events = 4096});
  std::vector<Step> ends;
  for (int i = 0; i < 2000; ++i) {
    world->add_belief("a", fmt::format("tick({})", i));
    world->run();
    ends.push_back(machine->last());
  }
  EXPECT_GT(machine->first(), ends[1800]);
  EXPECT_LT(machine->first(), ends[1950]);
  machine->seek(0);
  EXPECT_EQ(machine->position(), machine->first());
  machine->seek(ends[1950]);
  EXPECT_THAT(beliefs(), Contains("last(1950)"));
}

TEST_F(Machine, ShowsAgentsAsTheyWereThoughTheyHaveLeftMemoryOrEnded) {
  options = kept_in(folder / "state.db");
  options.state->unload_after = {};
  project = "MAS p { agents: a #3; }";
  const std::string source = "+n(N) <- -+last(N). +kill(A) <- .kill_agent(A).";
  start(source);
  for (const char* agent : {"a2", "a3"}) world->add_belief(agent, "n(1)");
  world->run();
  start(source);
  world->add_belief("a1", "n(5)");
  world->run();
  const Step early = machine->last() - 1;
  world->add_belief("a2", "n(2)");
  world->run();
  world->add_belief("a1", "kill(a3)");
  world->run();
  machine->seek(early);
  EXPECT_THAT(beliefs("a2"), ElementsAre("last(1)", "n(1)"));
  EXPECT_THAT(beliefs("a3"), ElementsAre("last(1)", "n(1)"));
}

TEST_F(Machine, ASnapshotBringsNoAgentNearerItsMemoryLimit) {
  start("!fill. +!fill <- for (.range(I, 1, 10000)) { +n(I) }. +more(N) <- +n(N); .print(ok).");
  world->run();
  const Agent& agent = *runtime_of(*world).system.find(Term::atom("a"));
  const std::int64_t before = agent.memory_estimate;
  machine->set_breakpoints({{.kind = Kind::Annotation}});  // It takes a snapshot.
  world->add_belief("a", "more(20000)");
  world->run();
  EXPECT_THAT(printed, ElementsAre("[a] ok\n"));
  EXPECT_LT(agent.memory_estimate, before + before / 2);
}

TEST_F(Machine, HistoryBeginsAnewAfterCodeOfTheHost) {
  start(counting);
  world->run();
  const Step before = machine->last();
  world->add_agent("b", "!go. +!go <- +one; +two.");
  world->run();
  EXPECT_EQ(machine->first(), before);
  machine->pause();
  EXPECT_EQ(step(backwards), 1);
  EXPECT_THAT(beliefs("b"), ElementsAre("one"));
}

TEST_F(Machine, APatternMustBeALiteral) {
  start(counting);
  EXPECT_THAT([&] { machine->set_breakpoints({{.kind = Kind::Goal, .pattern = "3"}}); },
              testing::ThrowsMessage<Error>(HasSubstr("is no belief, goal or action")));
}

}  // namespace
}  // namespace tenet::replay
