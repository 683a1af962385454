// Every program that the project has is recorded under a random schedule, with or without a store,
// and then replayed, compared with itself, and looked at from random steps.
//
// For a longer search, TENET_SEEDS and TENET_STEPS say how many of each to try.
#include <random>

#include "../durable/subjects.hpp"
#include "replay/comparison.hpp"
#include "support.hpp"
#include "term/list.hpp"

namespace tenet::replay {
namespace {

using durable_test::are_same;
using durable_test::environment;
using durable_test::Subject;

struct Recorded {
  Recorded(const Subject& subject, const Options& options, const std::filesystem::path& file)
      : world(options), machine(world, dense) {
    Runtime& runtime = runtime_of(world);
    recorder.emplace(file, Chronicle::of(runtime), runtime.archive());
    listen(world, printed);
    if (subject.logs_actions)
      world.on_action([](World& asking, const Action& action) { asking.finish(action); });
  }

  // False if it ends by itself.
  bool run(std::uint64_t steps) {
    while (machine.last() < steps)
      if (!world.step() || runtime_of(world).system.stopped) return false;
    return true;
  }

  Lines printed;
  World world;
  TimeMachine machine;
  std::optional<Recorder> recorder;
};

Lines everything_at(TimeMachine& machine, Step step) {
  machine.seek(step);
  AgentSystem& system = machine.view();
  const Place& place = machine.place();
  Lines lines{fmt::format("{} {} {} {}:{}", place.time, place.agent, place.intention, place.file,
                          place.line)};
  const Term names = system.agent_names();
  for (const Term& name : elements(names)) {
    system.inspect(name, [&](Mind& mind) {
      lines.push_back(fmt::format("{}: {} {}", name.name(), mind.agent.mailbox.size(),
                                  fmt::join(beliefs_in(system, name), " ")));
      for (Intention* each : mind.all_intentions())
        lines.push_back(fmt::format("{} at {}", each->id, mind.current_span(*each).line()));
    });
  }
  return lines;
}

// The first life of a stored world, which leaves it in the middle of its work.
void begin_in_store(const Subject& subject, const Options& options, std::uint64_t steps) {
  const Folder folder;
  Recorded first(subject, options, folder / "unused.rec");
  first.world.load(subject.path);
  first.run(steps);
  first.world.close();
}

void check(const Subject& subject, std::mt19937& random) {
  const std::uint64_t most_steps = std::stoull(environment("TENET_STEPS", "1500"));
  const Folder folder;
  Options options = random() % 3 == 0 ? kept_in(folder / "state.db") : Options{.threads = 1};
  options.virtual_clock = options.offline = true;
  options.shuffle_schedule = random() % 2 == 0;
  options.seed = random();
  if (options.state && random() % 2 == 0) options.state->unload_after = {};
  const bool is_resumed = options.state && random() % 2 == 0;
  SCOPED_TRACE(fmt::format("store: {}, resumed: {}, shuffled: {}", options.state.has_value(),
                           is_resumed, options.shuffle_schedule));
  std::optional<Recorded> live;
  try {
    if (is_resumed) begin_in_store(subject, options, random() % 20);
    live.emplace(subject, options, folder / "run.rec").world.load(subject.path);
  } catch (const Error&) {
    return;  // It is a test of an error.
  }
  live->run(most_steps);
  durable_test::commit(live->world);
  live->machine.pause();
  live->world.poll();
  live->recorder->close({});

  // It is traced, and the recorded run was not.
  Replay replay(folder / "run.rec");
  Lines printed;
  Lines trace;
  listen(replay.world(), printed, &trace);
  replay.prepare_for_time_machine();
  TimeMachine machine(replay.world(), sparse);
  ASSERT_TRUE(replay.run());
  EXPECT_TRUE(are_same(live->printed, printed));
  ASSERT_EQ(machine.last(), live->machine.last());

  Lines told;
  Step latest = 0;
  (is_resumed ? machine : live->machine).entries(0, machine.last(), [&](const Entry& entry) {
    EXPECT_LE(std::exchange(latest, entry.step), entry.step);
    if (entry.transition.seq != 0) told.push_back(why::to_line(entry.transition));
    return true;
  });
  EXPECT_TRUE(are_same(trace, told));

  for (int jumps = 0; jumps < 3 && machine.last() > 0; ++jumps) {
    const Step step = random() % machine.last();
    SCOPED_TRACE(fmt::format("at step {}", step));
    EXPECT_TRUE(are_same(everything_at(machine, step), everything_at(live->machine, step)));
  }

  const Comparison comparison = compare(folder / "run.rec", {subject.path});
  EXPECT_FALSE(comparison.differs) << comparison.account;
}

class Recordings : public testing::TestWithParam<int> {};

TEST_P(Recordings, EveryWayOfRunningThePastAgainAgrees) {
  int count = 0;
  for (const Subject& subject : durable_test::subjects_of(GetParam())) {
    for (int seed = 0; seed < std::stoi(environment("TENET_SEEDS", "1")); ++seed) {
      SCOPED_TRACE(fmt::format("{} with seed {}", subject.path.string(), seed));
      std::mt19937 random(seed * 1000 + count++);
      EXPECT_NO_THROW(check(subject, random));
    }
  }
  EXPECT_TRUE(count > 0 || GetParam() > 0);
}

// Its agents decide at the ends of rounds, wherever in their slices those fall.
TEST(RecordingsOfSwaps, AgreeOnManySchedules) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(fmt::format("with seed {}", seed));
    std::mt19937 random(seed * 1000);
    check({TENET_SOURCE_DIR "/tests/scripts/deliberation/shared/swap/p.mas2j"}, random);
  }
}

INSTANTIATE_TEST_SUITE_P(Shards, Recordings, testing::Range(0, durable_test::shards));

}  // namespace
}  // namespace tenet::replay
