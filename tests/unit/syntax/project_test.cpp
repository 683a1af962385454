#include "syntax/project.hpp"

#include "support.hpp"

namespace tenet {
namespace {

Project project(const std::string& sections) {
  Problems problems;
  auto parsed = parse_project("x.mas2j", "MAS x {\n" + sections + "\n}", problems);
  EXPECT_THAT(show(problems), IsEmpty());
  return std::move(parsed).value();
}

Lines problems_in_project(const std::string& sections) {
  Problems problems;
  EXPECT_FALSE(parse_project("x.mas2j", "MAS x {\n" + sections + "\n}", problems));
  return show(problems);
}

TEST(Project, AgentsAndSectionsInAnyOrder) {
  const Project x = project(R"x(aslSourcePath: "src"; "lib";
      agents: boss; clerk ../staff/worker [beliefs="a, b(\"hi\")", goals="go(X)"] #3 at "host";
              guest "my folder/g.asl" [events=requeue, intBels=newFocus, tro=false, other=1];
      classpath: "a.jar"; infrastructure: Centralised)x");
  EXPECT_THAT(x.source_paths, ElementsAre("src", "lib"));
  ASSERT_EQ(x.agents.size(), 3);
  EXPECT_EQ(x.agents[0].source, "boss.asl");
  EXPECT_EQ(x.agents[1].source, "../staff/worker.asl");
  EXPECT_EQ(x.agents[1].instances, 3);
  EXPECT_THAT(show(x.agents[1].beliefs), ElementsAre("a", "b(\"hi\")"));
  EXPECT_THAT(show(x.agents[1].goals), ElementsAre("go(X)"));
  EXPECT_EQ(x.agents[2].source, "my folder/g.asl");
  const AgentOptions& options = x.agents[2].options;
  EXPECT_TRUE(options.requeue_events && options.beliefs_new_focus && !options.tail_calls);
}

TEST(Project, CyclesComeFromTheInfrastructureUnlessTheAgentHasItsOwn) {
  const auto cycles = [](const std::string& parameters) {
    const AgentOptions options =
        project("agents: a [cycles_act=9]; infrastructure: Local(" + parameters + ")")
            .agents.at(0)
            .options;
    return std::vector<int>{options.sense_cycles, options.deliberate_cycles, options.act_cycles};
  };
  EXPECT_THAT(cycles("threaded, 5"), ElementsAre(5, 5, 9));
  EXPECT_THAT(cycles("pool, 4, 5"), ElementsAre(1, 1, 9));
  EXPECT_THAT(cycles("pool, 4, 2, 3, 4"), ElementsAre(2, 3, 9));
  EXPECT_THAT(cycles("asynch, 4, 4, 4, 2, 3, 4"), ElementsAre(2, 3, 9));
}

TEST(Project, JavaIsKeptApart) {
  const Project x = project(R"(environment: my.World(3, [a, "b"])
agents: a agentClass jason.asSemantics.Agent agentArchClass my.Arch;)");
  EXPECT_EQ(x.java_environment.value().message, "the environment 'my.World' needs Java");
  EXPECT_THAT(x.java_environment->help, HasSubstr("--environment log"));
  ASSERT_EQ(x.other_java.size(), 1);
  EXPECT_THAT(show(Problems{x.other_java[0].problem}),
              ElementsAre("3:61 the agent architecture 'my.Arch' needs Java"));
}

TEST(Project, ErrorsPointIntoTheFile) {
  EXPECT_THAT(problems_in_project(R"x(agents: a [beliefs="p(\"s\") q"]; b [tro=maybe]; c #x;)x"),
              ElementsAre("2:30 expected ',', found 'q'",
                          "2:53 the number of agents must be a whole number from 0 up, not 'x'",
                          "2:42 'maybe' is no value for 'tro'"));
  EXPECT_THAT(problems_in_project("agent: a; b;"), ElementsAre("2:1 unknown section 'agent'"));
  EXPECT_THAT(problems_in_project("agents: a; a;"),
              ElementsAre("2:12 there are two agents named 'a'"));
  EXPECT_THAT(problems_in_project("agents: a2; a #3;"),
              ElementsAre("2:9 there are two agents named 'a2'"));
}

}  // namespace
}  // namespace tenet
