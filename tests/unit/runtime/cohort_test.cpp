// Agents of one entry are made when they are needed, and may be put away when idle. No program can
// tell: each is compared with the same agents made one by one and kept.
#include <random>
#include <sstream>

#include "support.hpp"

namespace tenet::test {
namespace {

const std::string member_plans = R"(
  +!say <- .random(X); .intention(Id, running); .my_name(Me); .print(Me, " ", X, " ", Id).
  +!draw <- .random(_).
  +!pass(To, Goal) <- .send(To, achieve, Goal).
  +!shout <- .broadcast(achieve, draw).
  +!learn <- +learnt.
  +!forget <- .abolish(level(_)).
  +!grow <- .add_plan({ +!grown <- .print(grown) }).
  +!chat <- .verbose(2).
  +!nap <- .wait(3); !say.
  +!twice <- !!draw; !!say.
  +!fill(Set) <- .my_name(Me); .set.add(Set, Me); if (.length(Set) > 1) { .print(shared) }.
  +!copy <- .clone(twin).
  +!quit <- .my_name(Me); .kill_agent(Me).
  +!confess <- .findall(B, .belief(B), Beliefs); .print(Beliefs); .log(fine, chatty); !say.
  -!_.
)";

// A function among its initial beliefs has each agent take them on for itself.
Lines run_members(bool are_kept, const std::string& stem, int count, const std::string& start,
                  const std::string& orders, const Options& options) {
  const Scratch scratch;
  scratch.write("member.asl",
                (are_kept ? "level(math.floor(1)). " : "level(1). ") + start + member_plans);
  scratch.write("main.asl", "!go. +!go <- " + orders + R"( .print(done).
    +!order(To, Goal) <- .send(To, achieve, Goal).
    -!order(_, _).
    +!draw.)");
  scratch.write("all.mas2j", "MAS all { agents: main; " + stem + " member.asl #" +
                                 std::to_string(count) + "; }");
  Observed observed(options);
  observed.world.load("all.mas2j");
  observed.world.run();
  for (const Diagnostic& each : observed.diagnostics) observed.lines.push_back(each.message);
  observed.lines.push_back(std::to_string(observed.world.elapsed().count()));
  observed.lines.push_back(std::to_string(observed.world.agents().size()));
  return observed.lines;
}

Lines same_if_kept(const std::string& stem, int count, const std::string& start,
                   const std::string& orders, const Options& options = {.virtual_clock = true}) {
  Lines lines = run_members(false, stem, count, start, orders, options);
  EXPECT_THAT(lines, ::testing::Contains("done")) << orders;
  EXPECT_EQ(lines, run_members(true, stem, count, start, orders, options)) << orders;
  return lines;
}

std::string random_orders(std::mt19937& random, int count) {
  const std::array goals{"say",  "draw", "shout", "learn", "forget", "grow",
                         "chat", "nap",  "twice", "copy",  "quit",   "grown"};
  std::ostringstream orders;
  for (int i = 0; i < 12; ++i) {
    const std::string_view goal = goals[random() % goals.size()];
    if (random() % 5 == 0 && goal != "quit") {
      orders << ".broadcast(achieve, ";
    } else {
      orders << "!!order(m" << 1 + random() % count << ", ";
    }
    if (random() % 4 == 0) {
      orders << "pass(m" << 1 + random() % count << ", " << goal << ")); ";
    } else {
      orders << goal << "); ";
    }
    if (random() % 2 == 0) orders << ".wait(1); ";
  }
  return orders.str() + ".wait(10); .broadcast(achieve, confess);";
}

TEST(Cohorts, FollowRandomOrdersAsKeptAgentsDo) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    same_if_kept("m", 8, seed % 3 == 0 ? "!draw." : "", random_orders(random, 8),
                 {.virtual_clock = true, .seed = seed, .shuffle_schedule = seed % 2 == 1});
  }
}

TEST(Cohorts, GetMailInOrderAndACollectionEach) {
  const Lines lines = same_if_kept("m", 3, "", R"(
    .broadcast(tell, a); .send(m2, untell, a); .broadcast(tell, b); .send(m3, tell, c);
    .set.create(Set); .broadcast(achieve, fill(Set)); .wait(1); .broadcast(achieve, confess);)");
  EXPECT_THAT(lines, ::testing::Not(::testing::Contains("shared")));
}

TEST(Cohorts, MissNoMailWhileResting) {
  same_if_kept("rester", 9000, "",
               ".broadcast(achieve, pass(main, draw)); .wait(2); .broadcast(achieve, say);");
}

// So many have their names in a series, and are put away after every slice that leaves them idle.
TEST(Cohorts, OfACrowdKeepTheirNamesAndStreams) {
  const Lines lines = same_if_kept("folk", 16500, "", R"(
    .broadcast(achieve, draw); .wait(1);
    .send(folk7, achieve, shout); .wait(1);
    .concat("folk", 16500, Last); .send([folk7, Last], achieve, say); .wait(1);
    .concat("folk", 9, Text); .term2string(Ninth, Text); .kill_agent(Ninth);
    .create_agent(other, "member.asl"); .create_agent(Ninth, "member.asl");
    .send([Ninth, other], achieve, say); .wait(1);
    .all_names(All);
    for (.member(End, ["0", "09", "9", "16500", "16501", "9x", ""])) {
        .concat("folk", End, Spelt); .term2string(Name, Spelt);
        if (.member(Name, All)) { .print(Name, " lives") }
    };)");
  EXPECT_THAT(lines, ::testing::IsSupersetOf({"folk9 lives", "folk16500 lives", "16502"}));
  EXPECT_THAT(lines, ::testing::Contains(HasSubstr("lives")).Times(2));
  EXPECT_THAT(lines, ::testing::Contains(HasSubstr(" 0.")).Times(4));
}

TEST(Cohorts, RefuseANameThatIsTaken) {
  const Scratch scratch;
  scratch.write("a.asl", "");
  scratch.write("all.mas2j", "MAS all { agents: town5000 a.asl; town a.asl #6000; }");
  Observed observed;
  EXPECT_THAT(errors_of([&] { observed.world.load("all.mas2j"); }), ElementsAre(says("town5000")));
  EXPECT_THAT(observed.world.agents(), IsEmpty());
}

}  // namespace
}  // namespace tenet::test
