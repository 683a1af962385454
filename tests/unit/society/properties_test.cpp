// Agents that do random things to a random organisation, in a shuffled order, while another
// watches.
#include <fmt/format.h>

#include <map>
#include <random>

#include "../runtime/support.hpp"

namespace tenet::test {
namespace {

constexpr int roles = 4;
constexpr int actors = 6;
constexpr int missions = 3;

constexpr const char* actor = R"(
pick(List, Item) :- .shuffle(List, [Item|_]).

!act(40).
+!act(0).
+!act(Left)
   <- .wait(math.floor(math.random(3)) * 400);
      ?pick([r0, r1, r2, r3], Role);
      ?pick([m0, m1, m2], Mission);
      .findall(Goal, goalState(_, Goal, _, _, _), Goals);
      ?pick(Goals, Goal);
      ?pick([adoptRole(Role), adoptRole(Role), adoptRole(Role), leaveRole(Role), addScheme(s),
             commitMission(Mission), commitMission(Mission), commitMission(Mission),
             leaveMission(Mission), goalAchieved(Goal), goalAchieved(Goal), goalAchieved(Goal),
             resetGoal(Goal)], Action);
      !try(Action);
      if (math.random < 0.02) { !try(removeScheme(s)) };
      if (math.random < 0.005) { .my_name(Me); .kill_agent(Me) };
      !act(Left - 1).

+!try(Action) <- Action.
-!try(_)[env_failure_reason(_)].
-!try(_)[error_msg(Why)] <- .print("refused ", Why).
)";

// It does all its work as each event is taken, and so in order.
constexpr const char* watcher = R"(
!end.
+!end <- .wait(1h); .print("end"); destroyScheme(s).

+play(_, Role, _) : .print("+", Role).
-play(_, Role, _) : .print("-", Role).
+commitment(_, Mission, _) : .print("+", Mission).
-commitment(_, Mission, _) : .print("-", Mission).
+obligation(Agent, _, What, _) : .print("begun ", Agent, What).
+oblFulfilled(obligation(Agent, _, What, _)) : .print("fulfilled ", Agent, What).
+oblUnfulfilled(obligation(Agent, _, What, _)) : .print("violated ", Agent, What).
+oblInactive(obligation(Agent, _, What, _)) : .print("withdrawn ", Agent, What).
)";

class RandomOrganisation {
 public:
  explicit RandomOrganisation(unsigned seed) : random_(seed) {
    std::string structure;
    for (int role = 0; role < roles; ++role)
      structure += quota("role", fmt::format("r{}", role)) + "/>";
    std::string scheme = goal(2);
    std::string norms;
    for (int mission = 0; mission < missions; ++mission) {
      scheme += quota("mission", fmt::format("m{}", mission)) + ">";
      for (int each = mission; each < goals_; each += missions)
        scheme += fmt::format("<goal id='g{}'/>", each);
      scheme += "</mission>";
      for (int norm = 0; norm < 2; ++norm)
        norms += fmt::format(
            "<norm id='n{}{}' type='{}' role='r{}' mission='m{}' time-constraint='{} seconds'/>",
            mission, norm, below(3) == 0 ? "permission" : "obligation", below(roles), mission,
            1 + below(5));
    }
    xml = fmt::format(
        "<organisational-specification><structural-specification><group-specification id='team'>"
        "<roles>{}</roles><formation-constraints><compatibility from='soc' to='r0'/>"
        "<compatibility from='r1' to='r2'/></formation-constraints></group-specification>"
        "</structural-specification><functional-specification><scheme id='job'>{}</scheme>"
        "</functional-specification><normative-specification>{}</normative-specification>"
        "</organisational-specification>",
        structure, scheme, norms);
  }

  std::string xml;
  std::map<std::string, int> most;  // By role or mission.

 private:
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  std::string quota(const char* element, const std::string& name) {
    most[name] = 1 + below(3);
    return fmt::format("<{} id='{}' min='{}' max='{}'", element, name, below(2), most[name]);
  }

  std::string goal(int depth) {
    std::string text = fmt::format("<goal id='g{}' ttf='{} seconds' type='{}'>", goals_,
                                   1 + below(6), below(4) == 0 ? "achievement" : "performance");
    if (goals_++ == 0 || (depth > 0 && below(2) == 0)) {
      constexpr std::array operators{"sequence", "choice", "parallel"};
      text += fmt::format("<plan operator='{}'>", operators.at(static_cast<std::size_t>(below(3))));
      for (int subgoals = 2 + below(2); subgoals > 0; --subgoals) text += goal(depth - 1);
      text += "</plan>";
    }
    return text + "</goal>";
  }

  std::mt19937 random_;
  int goals_ = 0;
};

std::filesystem::path write_project(const Scratch& scratch,
                                    const RandomOrganisation& organisation) {
  scratch.write("firm.xml", organisation.xml);
  scratch.write("actor.asl", actor);
  scratch.write("watcher.asl", watcher);
  return scratch.write("p.jcm", fmt::format(R"(mas p {{
      agent watcher {{ focus: firm.g, firm.s }}
      agent actor {{ instances: {}  focus: firm.g, firm.s }}
      organisation firm {{ group g: team {{ responsible-for: s }}  scheme s: job }}
  }})",
                                            actors));
}

TEST(Organisations, KeepTheirCardinalitiesAndEndEveryObligationOnce) {
  std::map<std::string, int> endings;
  int times_full = 0;
  for (unsigned seed = 1; seed <= 25; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const Scratch scratch;
    const RandomOrganisation organisation(seed);
    Observed run({.virtual_clock = true, .seed = seed, .shuffle_schedule = true});
    run.world.load(write_project(scratch, organisation));
    run.world.run();
    EXPECT_THAT(run.diagnostics, IsEmpty());

    std::map<std::string, int> counts;
    std::map<std::string, int> open;
    for (const std::string& line : run.lines) {
      const std::string verb = line.substr(0, line.find(' '));
      const std::string rest = line.substr(std::min(verb.size() + 1, line.size()));
      if (line[0] == '+' || line[0] == '-') {
        const int count = counts[line.substr(1)] += line[0] == '+' ? 1 : -1;
        ASSERT_LE(count, organisation.most.at(line.substr(1))) << line;
        times_full += count == organisation.most.at(line.substr(1)) ? 1 : 0;
      } else if (verb == "begun") {
        ASSERT_EQ(++open[rest], 1) << line;
      } else if (verb == "end") {
        // All have deadlines, so none is left for the destruction to withdraw.
        EXPECT_THAT(open, ::testing::Each(::testing::Pair(::testing::_, 0)));
      } else if (verb == "refused") {
        // Any other failure would be a mistake in a board.
        ASSERT_THAT(rest,
                    ::testing::ContainsRegex("does not play|is not committed|is not responsible"));
      } else {
        ASSERT_EQ(--open[rest], 0) << line;
        ++endings[verb];
      }
    }
    EXPECT_THAT(run.lines, ::testing::Contains("end"));
  }
  EXPECT_GT(times_full, 50);
  for (const char* ending : {"fulfilled", "violated", "withdrawn"})
    EXPECT_GT(endings[ending], 10) << ending;
}

TEST(Organisations, ACopyGoesOnAsTheOriginalDoes) {
  const Scratch scratch;
  Observed original({.virtual_clock = true, .seed = 3});
  original.world.load(write_project(scratch, RandomOrganisation(3)));
  original.world.run(std::chrono::seconds(5));
  World copy = original.world;
  Lines lines = original.lines;
  copy.on_output([&](const Output& output) { lines.emplace_back(output.text); });
  const std::size_t before = lines.size();
  original.world.run();
  copy.run();
  EXPECT_GT(lines.size(), before + 10);
  EXPECT_EQ(lines, original.lines);
}

}  // namespace
}  // namespace tenet::test
