// What a crash leaves undone, what downtime does, and what a store refuses.
#include <sys/wait.h>

#include <thread>

#include "process.hpp"

namespace tenet::durable_test {
namespace {

using durable::Change;
using durable::schema;
using Recovery = Restarts;

TEST_F(Recovery, AnActionIsCommittedBeforeItLeaves) {
  folder.write("a.asl", "action pay(N: int). !g. +!g <- +paying; pay(5).");
  start().on_action([this](World& /*world*/, const Action& action) {
    asked.push_back(action);
    EXPECT_THAT(rows("tenet_actions"), ElementsAre(HasSubstr("|pay(5)|sent|")));
    EXPECT_THAT(rows("tenet_beliefs"), ElementsAre(HasSubstr("paying")));
  });
  run_while_busy();
  EXPECT_EQ(asked.size(), 1);
}

TEST_F(Recovery, OnlyAnIdempotentActionIsSentAgainAndWithItsId) {
  folder.write("a.asl",
               R"(action pay retry 3. action look idempotent. !do(pay). !do(look). !do(plain).
    +!do(A) <- A; .print(A, " done"). -!do(A)[error(E)] <- .print(A, " ", E).)");
  start();
  run_while_busy();
  ASSERT_EQ(asked.size(), 3);
  const Action look = asked[1];
  const std::string run_id = runtime_of(*world).run_id();

  start();
  run_while_busy();
  EXPECT_THAT(printed, ElementsAre("pay outcome_unknown", "plain outcome_unknown"));
  ASSERT_EQ(asked.size(), 1);
  EXPECT_EQ(asked[0].text(), "look");
  EXPECT_EQ(asked[0].id, look.id);
  EXPECT_EQ(runtime_of(*world).run_id(), run_id);
  world->finish(asked[0]);
  world->run();
  EXPECT_EQ(printed.back(), "look done");
}

TEST_F(Recovery, AResultThatArrivesWhileClosingIsKept) {
  folder.write("a.asl", "action pay. !g. +!g <- pay; .print(paid).");
  start();
  run_while_busy();
  const std::jthread service([this] { world->finish(asked.at(0)); });
  world->close(1min);
  EXPECT_THAT(printed, IsEmpty());
  start().run();
  EXPECT_THAT(printed, ElementsAre("paid"));
}

TEST_F(Recovery, AnApprovalWaitsThroughRestarts) {
  const std::string source = R"(action wipe approval via model. !g. +!g <- wipe; .print(wiped).
    +yes : approval(Id, _) <- .approve(Id).)";
  run(source);
  EXPECT_THAT(run(source), IsEmpty());
  start().add_belief("a", "yes");
  world->run();
  EXPECT_THAT(printed, ElementsAre("wiped"));
}

TEST_F(Recovery, ARunThatStoppedGoesOn) {
  const std::string source = "!g. +!g <- .print(1); .stopMAS(0, 3); .print(2).";
  EXPECT_THAT(run(source), ElementsAre("1"));
  EXPECT_EQ(world->exit_status(), 3);
  EXPECT_THAT(run(source), ElementsAre("2"));
  EXPECT_EQ(world->exit_status(), 0);
}

// The first life is on the virtual clock, in the year 2000, so the second begins decades later.
TEST_F(Recovery, DeadlinesAndStalenessCountTheDowntime) {
  const std::string source = R"(belief t(X: int) stale_after 1d. t(1). desire d deadline 2d. !d. !w.
    +!d <- .wait(never). -!d[error(E)] <- .print(E). -t(_)[stale] <- .print(stale).
    +!w <- .wait(3d); .print(woke).)";
  EXPECT_THAT(run(source, 1h), IsEmpty());
  options.virtual_clock = false;
  EXPECT_THAT(run(source), testing::UnorderedElementsAre("stale", "deadline", "woke"));
}

TEST_F(Recovery, OverdueAgentsWakeInBatches) {
  list("a #1000;");
  run("!g. +!g <- .wait(1d); ring.", 1s);
  options.virtual_clock = false;
  start().step();
  world->step();
  EXPECT_THAT(asked.size(), testing::AllOf(testing::Gt(0), testing::Le(512)));
  run_while_busy();
  EXPECT_EQ(asked.size(), 1000);
}

TEST_F(Recovery, OverdueRefreshesRunAFewAtATime) {
  const std::string source = R"(belief t(N: int, V: int) key N stale_after 1d refresh sense(N).
    action sense(N: int) ensures t(N, 1). desire cool(N) when room(N) maintain t(N, V) & V < 5.
    !g. +!g <- for (.range(N, 1, 1000)) { +t(N, 1); +room(N) }.)";
  run(source, 1s);
  options.virtual_clock = false;
  start();
  std::size_t finished = 0;
  for (run_while_busy(); finished < asked.size(); run_while_busy()) {
    EXPECT_LE(asked.size() - finished, 256);
    while (finished < asked.size()) world->finish(asked[finished++]);
  }
  EXPECT_EQ(finished, 1000);
}

// Lives a life in a process of its own, and says whether that ended well.
template <class Life>
bool survives(Life life) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    life();
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return status == 0;
}

TEST_F(Recovery, AnActionThatCrashesItsHandlerThreeTimesIsSetAside) {
  folder.write("a.asl", R"(action parse(X: atom) idempotent. !p(bad). !p(good).
    +!p(X) <- parse(X); .print(X). -!p(X)[error(E)] <- .print(X, " ", E).)");
  const auto life = [this] {
    start().on_action([](World& host, const Action& action) {
      if (action[0].string() == "bad") raise(SIGKILL);
      host.finish(action);
    });
    world->run();
  };
  for (int crash = 0; crash < 3; ++crash) EXPECT_FALSE(survives(life));
  life();
  EXPECT_THAT(printed, testing::UnorderedElementsAre("bad crashed", "good"));
  EXPECT_THAT(reported, HasSubstr("[a] the action parse(bad) crashed the process three times"));
  EXPECT_THAT(rows("tenet_notes"), testing::Contains(HasSubstr("parse(bad)")));
}

TEST_F(Recovery, AMessageThatCrashesTheProcessThreeTimesIsSetAside) {
  folder.write("b.asl",
               R"(!g. +!g <- .wait(1s); .send(a, tell, note(before)); .send(a, tell, job(b, 9));
    .send(a, tell, note(after)); .stopMAS.)");
  list("a; b;");
  run(R"(desire work(J) when job(J, P) priority P conflicts work(_). job(a, 1).
    +!work(_) <- .wait(1d). +note(X) <- .print(X).)");
  const auto life = [this] {
    start().reconsider("a", [](const Dilemma& /*dilemma*/) {
      raise(SIGKILL);
      return Verdict();
    });
    world->run(1s);
  };
  world->close();
  for (int crash = 0; crash < 3; ++crash) EXPECT_FALSE(survives(life));
  life();
  EXPECT_THAT(printed, ElementsAre("before", "after"));
  EXPECT_THAT(reported,
              HasSubstr("[a] the message tell job(b,9) from b crashed the process three times"));
}

TEST_F(Recovery, BeingKilledAgainAndAgainSetsNothingAside) {
  folder.write("a.asl", "action look idempotent. !g. +!g <- look; .print(seen).");
  const auto killed = [this] {
    start();
    world->step();
    raise(SIGKILL);
  };
  for (int crash = 0; crash < 5; ++crash) EXPECT_FALSE(survives(killed));
  start().on_action([](World& host, const Action& action) { host.finish(action); });
  world->run();
  EXPECT_THAT(printed, ElementsAre("seen"));
  EXPECT_THAT(reported, IsEmpty());
}

TEST_F(Recovery, AChangedOrMissingRowIsRefused) {
  const std::string source = "!g. !h. +!g <- .wait(1d). +!h <- .wait(2d).";
  run(source, 1s);
  const Lines intentions = rows("tenet_intentions");
  std::string state = intentions[0].substr(intentions[0].rfind('|') + 1);
  state.replace(state.find("id(1)"), 5, "id(7)");
  tamper({{Change::Kind::Put, &schema().intentions, {"a", std::int64_t{0}, "", "", "", state}}});
  EXPECT_THAT(refusal(source),
              HasSubstr("is damaged: in tenet_intentions, a row does not match its check sum"));
  tamper({{Change::Kind::Erase, &schema().intentions, {"a", std::int64_t{0}}}});
  EXPECT_THAT([&] { run(source); }, testing::ThrowsMessage<Error>(
                                        HasSubstr("agent a: one of its intentions is missing")));
}

TEST_F(Recovery, AStoredWorldCannotBeCopied) {
  run("");
  EXPECT_THROW(World{*world}, Error);
}

}  // namespace
}  // namespace tenet::durable_test
