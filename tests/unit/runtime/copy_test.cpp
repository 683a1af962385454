// A world copied at any step goes on exactly as the original, and neither disturbs the other.
#include <algorithm>
#include <random>
#include <utility>

#include "support.hpp"

namespace tenet::test {
namespace {

namespace fs = std::filesystem;

// Some of the programs never end, and some are meant to run into the limits.
constexpr int most_steps = 3000;
constexpr std::int64_t most_inferences = 20'000;

using Load = std::function<void(World&)>;

// A world with all that it has shown so far.
class Recorded {
 public:
  Recorded(const Load& load, std::uint64_t seed)
      : world_({.virtual_clock = true,
                .seed = seed,
                .shuffle_schedule = true,
                .query_inferences = most_inferences,
                .offline = true}) {
    listen();
    load(world_);
  }
  Recorded(const Recorded& other) : world_(other.world_), log_(other.log_), steps_(other.steps_) {
    listen();
  }
  Recorded& operator=(const Recorded&) = delete;
  ~Recorded() = default;

  bool step() {
    if (steps_ == most_steps || !world_.step()) return false;
    ++steps_;
    return true;
  }
  int steps() const { return steps_; }

  std::string finish() {
    while (step()) {
    }
    for (const Diagnostic& diagnostic : world_.blocked()) note(diagnostic.text);
    for (const std::string& name : world_.agents()) note(name + " is alive\n");
    note("status " + std::to_string(world_.exit_status()));
    return log_;
  }

 private:
  void listen() {
    world_.on_output([this](const Output& output) { note(output.formatted); });
    world_.on_diagnostic([this](const Diagnostic& diagnostic) { note(diagnostic.text); });
    world_.on_action([this](World& world, const Action& action) {
      note(action.text() + "\n");
      world.finish(action);
    });
  }
  void note(std::string_view text) {
    log_.append(std::to_string(steps_) + " @" + std::to_string(world_.elapsed().count()) + " ");
    log_.append(text);
  }

  World world_;
  std::string log_;
  int steps_ = 0;
};

// Copies at about `copies` of the steps, which the seed picks.
void expect_faithful_copies(const Load& load, std::uint64_t seed, int copies) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  Recorded reference(load, seed);
  const std::string expected = reference.finish();

  std::mt19937_64 random(seed);
  std::vector<std::unique_ptr<Recorded>> outliving;
  auto original = std::make_unique<Recorded>(load, seed);
  do {
    if (std::cmp_greater_equal(random() % (reference.steps() + 1), copies)) continue;
    ASSERT_EQ(Recorded(*original).finish(), expected) << "a copy at step " << original->steps();
    outliving.push_back(std::make_unique<Recorded>(*original));
  } while (original->step());
  ASSERT_EQ(original->finish(), expected) << "the original, after its copies ran";

  original.reset();
  for (const auto& copy : outliving) {
    const int step = copy->steps();
    ASSERT_EQ(copy->finish(), expected) << "a copy at step " << step << ", run after the original";
  }

  auto heir = std::make_unique<Recorded>(load, seed);
  while (heir->steps() < 10 * copies && heir->step()) heir = std::make_unique<Recorded>(*heir);
  ASSERT_EQ(heir->finish(), expected) << "copies of copies";
}

struct Program {
  const char* name;
  const char* source;
};

std::ostream& operator<<(std::ostream& out, const Program& program) { return out << program.name; }

// Each keeps one kind of state across many steps. Two agents, `a` and `b`, run it.
constexpr Program programs[] = {
    {"queries", R"(
        edge(1, 2). edge(2, 3). edge(3, 4). edge(1, 3). edge(4, 5). edge(2, 5).
        path(X, X, [X]).
        path(X, Z, [X | Rest]) :- edge(X, Y) & path(Y, Z, Rest).
        !go.
        +!go : .range(N, 1, 200) & N * N > 20000 & not (.range(D, 2, N - 1) & N mod D == 0)
           <- .findall(P, path(1, _, P), Paths); .print(N, Paths, .count(path(_, _, _)));
              .setof(L, path(_, _, P) & .length(P, L), Lengths); .print(Lengths).)"},
    {"loops", R"(
        item(1). item(2). item(3).
        !go. !meddle.
        +!go <- for (item(I) & .member(Side, [left, right])) {
                   if (I < 4) { +>item(I + 3) }; -+count(0);
                   while (count(C) & C < 2) { -+count(C + 1); .print(I, Side, C) }
                }.
        +!meddle <- .wait(item(5)); -item(3); +item(0); .abolish(item(6)).)"},
    {"forks", R"(
        !go.
        +!go <- (!count(x, 5) |&| (!count(y, 3) ||| !count(z, 30)) |&| .wait(3)); .print(joined);
                (!count(v, 20) |&| (!count(w, 2); .fail)).
        -!go[error(E)] <- .print(E).
        +!count(_, 0).
        +!count(Name, N) <- .print(Name, N); !count(Name, N - 1).)"},
    {"waits", R"(
        !condition. !event. !late[hard_deadline(7)]. !paused. !drive.
        +!condition <- .wait(level(N) & N > 3); .print(level, N).
        +!event <- .wait({ +bell }); .wait(never, 4, Waited); .print(Waited).
        +!late <- .wait(100).
        -!late[error(E)] <- .print(E).
        +!paused <- .suspend; .print(resumed).
        +!drive <- .at("now +3", { +bell });
                   for (.range(I, 1, 6)) { .wait(math.random(3)); -+level(I) }; .resume(paused).
        ^!paused[state(S)] <- .print(S).)"},
    {"collections", R"(
        !go.
        +!go <- .set.create(S); .map.create(M); .queue.create(Q); .map.put(M, inner, S);
                +shared(S, M, Q); +alias([f(S)]); !!fill(10); !!drain(Q);
                for (.range(I, 1, 8)) { .set.add(S, I); .print(S, M) };
                for (.member(X, S)) { .map.put(M, X, seen); .send(a, tell, got(M)) };
                ?alias(Alias); .print(Alias, M, Q).
        +!fill(0).
        +!fill(N) : shared(_, M, Q) <- .map.get(M, inner, S); .set.add(S, -N); .queue.add(Q, N);
                                       !fill(N - 1).
        +!drain(Q) <- for (.range(_, 1, 12)) { if (.queue.remove(Q, X)) { .print(X) } }.
        +got(M) <- .map.put(M, mine, yes); .print(M).)"},
    {"collections_in_plans_and_events", R"(
        !go.
        +!go <- .set.create(S); .add_plan({ +!add(X) <- .set.add(S, X); .print(S) });
                +{ holds(X) :- .member(X, S) }; .at("now +2", { +!show(S) });
                for (.range(I, 1, 9)) { !add(I); .print(.count(holds(_))) }; .wait(5); .print(S).
        +!show(S) <- .set.add(S, late); .print(S).)"},
    {"messages", R"(
        price(3).
        !go.
        +!go : .my_name(a)
           <- for (.range(I, 1, 4)) { .send([a, b], askOne, twice(I, _), Both); .print(Both) };
              .send(b, tellHow, { +!greet(N) <- .print(hello, N) }); .send(b, achieve, greet(1));
              .send(b, askOne, slow, Answer, 5); .print(Answer);
              .create_agent(c); .clone(d); .send(c, tell, x); .df_search(s, L); .print(L);
              .kill_agent(b).
        +!go <- .df_register(s); .wait(never).
        +?twice(X, Y) : price(P) <- Y = 2 * X * P.
        +?slow <- .wait(50).)"},
    {"scopes_and_atomic_plans", R"(
        !watch(3). !feed.
        +!watch(Limit) <: seen(Limit) <- .print(watching). {
           +tick(N) <- .print(N, " of ", Limit); +seen(N).
        }
        +!feed <- for (.range(I, 1, 5)) { !tick(I) }.
        @[atomic] +!tick(I) <- ++tick(I); .wait(1); .shuffle([1, 2, 3], L); .print(L).)"},
};

class CopyOfProgram : public ::testing::TestWithParam<Program> {};

TEST_P(CopyOfProgram, GoesOnAsTheOriginal) {
  const Load load = [](World& world) {
    for (const char* name : {"a", "b"}) world.add_agent(name, GetParam().source);
  };
  const std::string log = Recorded(load, 0).finish();
  ASSERT_THAT(log, ::testing::EndsWith("status 0")) << "the program itself is at fault";
  for (std::uint64_t seed = 0; seed < 8; ++seed)
    ASSERT_NO_FATAL_FAILURE(expect_faithful_copies(load, seed, 40));
}

INSTANTIATE_TEST_SUITE_P(, CopyOfProgram, ::testing::ValuesIn(programs),
                         ::testing::PrintToStringParamName());

// As tests/run_scripts.py finds them.
void find_scripts(const fs::path& folder, std::vector<fs::path>& found) {
  std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  std::ranges::sort(entries);
  if (std::ranges::any_of(entries, [](const auto& each) { return each.extension() == ".mas2j"; })) {
    found.push_back(folder);
    return;
  }
  for (const fs::path& entry : entries) {
    if (entry.extension() == ".asl") found.push_back(entry);
    if (fs::is_directory(entry) && entry.filename() != "lib") find_scripts(entry, found);
  }
}

bool loads(const Load& load) {
  try {
    const Recorded trial(load, 0);
    return true;
  } catch (const Error&) {
    return false;
  }
}

TEST(CopyOfScript, GoesOnAsTheOriginal) {
  const Scratch for_files_that_scripts_write;
  std::vector<fs::path> scripts;
  for (const char* folder : {"tests/scripts", "examples"})
    find_scripts(fs::path(TENET_SOURCE_DIR) / folder, scripts);

  std::size_t tried = 0;
  for (const fs::path& script : scripts) {
    SCOPED_TRACE(script.string());
    const Load load = [&](World& world) { world.load(script); };
    if (!loads(load)) continue;  // It tests a load error.
    expect_faithful_copies(load, ++tried, 6);
  }
  EXPECT_GT(tried, scripts.size() / 2);
}

TEST(Copy, TakesInputsApartFromTheOriginal) {
  Observed original;
  original.world.add_agent("a",
                           "start. +!learn <- +{ +!new <- .print(learnt) }. -!new <- .print(no).");
  World copy({.virtual_clock = true});
  copy = original.world;
  copy.add_agent("b", "");
  copy.remove_belief("a", "start[source(self)]");
  copy.add_goal("a", "learn");
  for (World* world : {&copy, &original.world}) {
    world->run();
    world->add_goal("a", "new");
    world->run();
  }
  EXPECT_THAT(original.lines, ElementsAre("learnt", "no"));
  EXPECT_THAT(copy.query("a", "start"), IsEmpty());
  EXPECT_THAT(original.world.query("a", "start"), ElementsAre("start"));
  EXPECT_THAT(original.world.agents(), ElementsAre("a"));
}

}  // namespace
}  // namespace tenet::test
