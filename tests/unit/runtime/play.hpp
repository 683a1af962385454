// Plays random scenarios, and shrinks one that breaks a property.
#pragma once

#include <deque>
#include <utility>

#include "reference.hpp"
#include "support.hpp"

namespace tenet::test {

inline const std::string agent = "ann";

// How often each situation came up, so that no property passes for want of a chance to fail.
using Seen = std::map<std::string, long>;

struct Violation : std::runtime_error {
  Violation(const std::string& broken, const std::string& detail)
      : std::runtime_error(broken + ": " + detail), rule(broken) {}

  std::string rule;
};

inline void require(bool holds, const char* rule, const std::string& detail) {
  if (!holds) throw Violation(rule, detail);
}

// "p(a,1.5)" gives p, a and 1.5.
inline Lines words_of(std::string_view text) {
  Lines words(1);
  for (const char c : text) {
    if (std::isalnum(c) != 0 || c == '_' || c == '.') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

inline std::string text_of_tuples(const Tuples& tuples) {
  std::string text = "{";
  for (const Lines& tuple : tuples) text += " " + text_of({"", tuple});
  return text + " }";
}

// No key is bound, so asking starts no refresh.
inline Tuples ask(World& world, const std::string& predicate, std::size_t arity,
                  bool stale = false) {
  const std::string literal = predicate + (arity == 1 ? "(A)" : "(A, B)");
  Tuples tuples;
  for (const Solution& solution : world.query(agent, stale ? ".stale(" + literal + ")" : literal)) {
    const Lines words = words_of(solution.text);
    const auto first = words.begin() + (stale ? 2 : 1);
    tuples.emplace(first, first + static_cast<std::ptrdiff_t>(arity));
  }
  return tuples;
}

using Instance = std::pair<std::string, std::string>;  // A desire and its key.

inline std::string name_of(const Instance& instance) {
  return instance.first + "(" + instance.second + ")";
}

inline std::map<Instance, std::string> statuses(World& world) {
  std::map<Instance, std::string> found;
  for (const Solution& solution : world.query(agent, ".status(G, S)")) {
    const Lines words = words_of(solution.text);
    found[{words[1], words[2]}] = words.back();
  }
  return found;
}

inline bool has_intentions(World& world) {
  return !world.query(agent, ".intention(Id, State)").empty();
}

// A scenario in a world of its own, with the test as the environment.
class Play {
 public:
  Play(const Scenario& played, bool traces, const std::function<void(World&)>& prepare = {})
      : scenario(played), world({.virtual_clock = true, .seed = played.seed}), traces_(traces) {
    listen();
    if (prepare) prepare(world);
    world.add_agent(agent, scenario.source());
  }
  Play(const Play& other)
      : scenario(other.scenario),
        world(other.world),
        log(other.log),
        trace(other.trace),
        traces_(other.traces_),
        next_(other.next_),
        pending_(other.pending_),
        answers_(other.answers_) {
    listen();
  }
  Play& operator=(const Play&) = delete;
  ~Play() = default;

  void play_until(std::size_t end, const std::function<void()>& after_step = [] {}) {
    for (; next_ < end; ++next_) {
      const Input& input = scenario.inputs[next_];
      give(input);
      // After `run`, timers may be due that the agent has not yet seen.
      for (int steps = input.kind == Input::Kind::Step ? input.amount
                                                       : int{input.kind == Input::Kind::Run};
           steps > 0; --steps) {
        world.step();
        note("time " + std::to_string(world.elapsed().count()));
        for (const Solution& status : world.query(agent, ".status(G, S) & .why(G, Text)"))
          note(status.text);
        after_step();
      }
    }
  }
  void play(const std::function<void()>& after_step = [] {}) {
    play_until(scenario.inputs.size(), after_step);
  }
  bool owes_answers() const { return !pending_.empty(); }

  const Scenario& scenario;
  World world;
  Lines log;
  std::vector<Transition> trace;

 private:
  void note(std::string_view line) { log.emplace_back(line); }

  void listen() {
    world.on_output([this](const Output& output) { note(output.text); });
    world.on_diagnostic([this](const Diagnostic& diagnostic) { note(diagnostic.text); });
    world.on_cancel([this](const Action& action) { note("cancel " + action.text()); });
    world.on_action([this](World& /*world*/, const Action& action) {
      note("action " + action.text());
      pending_.push_back(action);
      if (answers_at_once_) answer();
    });
    if (traces_) world.on_trace([this](const Transition& entry) { trace.push_back(entry); });
  }

  void answer() {
    for (const Action& action : std::exchange(pending_, {})) {
      ActionOutcome outcome{.succeeded = ++answers_ % 5 != 0, .message = "refused"};
      if (action.name == "sense" && answers_ % 7 != 0)
        outcome.yields = {"p(" + action[0].text() + ", " + std::to_string(answers_ % value_count) +
                          ")"};
      world.finish(action, outcome);
    }
  }

  void give(const Input& input) {
    switch (input.kind) {
      case Input::Kind::Add:
        world.add_belief(agent, input.literal);
        return;
      case Input::Kind::Remove:
        world.remove_belief(agent, input.literal);
        return;
      case Input::Kind::Goal:
        world.add_goal(agent, input.literal);
        return;
      case Input::Kind::Answer:
        answer();
        return;
      case Input::Kind::Run:
        // The virtual clock stands still while an action is unanswered.
        answer();
        answers_at_once_ = true;
        world.run(std::chrono::milliseconds(input.amount));
        answers_at_once_ = false;
        return;
      case Input::Kind::Step:
        return;
    }
  }

  bool traces_;
  std::size_t next_ = 0;
  std::vector<Action> pending_;
  int answers_ = 0;
  bool answers_at_once_ = false;
};

inline std::string text_of_entry(const Transition& entry) {
  std::string text = "#" + std::to_string(entry.seq) + " " + std::to_string(entry.time) + " " +
                     std::string(entry.kind) + " " + entry.subject + " " + std::string(entry.to) +
                     ": " + entry.reason;
  for (const std::uint64_t cause : entry.causes) text += " #" + std::to_string(cause);
  for (const auto& [name, value] : entry.details)
    if (name == "intention") text += " (intention " + value + ")";
  return text;
}

inline Lines lines_of(const std::vector<Transition>& trace) {
  Lines lines;
  for (const Transition& entry : trace) lines.push_back(text_of_entry(entry));
  return lines;
}

// Calls `on_entry` for each entry of the trace, and `after_step` whenever it has caught up.
inline void follow(Play& play, const std::function<void(const Transition&)>& on_entry,
                   const std::function<void()>& after_step) {
  std::size_t done = 0;
  play.play([&] {
    while (done < play.trace.size()) on_entry(play.trace[done++]);
    after_step();
  });
}

using Property = std::function<void(Play&, Seen&)>;

// With the end of the trace.
inline std::optional<Violation> violation_of(const Property& property, const Scenario& scenario,
                                             Seen& seen, std::string* history = nullptr) {
  Play play(scenario, true);
  try {
    property(play, seen);
    return std::nullopt;
  } catch (const Violation& violation) {
    const Lines lines = lines_of(play.trace);
    for (std::size_t i = lines.size() - std::min<std::size_t>(lines.size(), 40);
         history != nullptr && i < lines.size(); ++i)
      *history += lines[i] + "\n";
    return violation;
  }
}

// Leaves out every input and clause that the violation can do without.
inline std::string smallest_case(const Property& property, Scenario scenario,
                                 const std::string& rule) {
  Seen ignored;
  const auto shrink = [&](auto& items) {
    for (std::size_t i = items.size(); i-- > 0;) {
      const auto whole = items;
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
      const std::optional<Violation> violation = violation_of(property, scenario, ignored);
      if (!violation || violation->rule != rule) items = whole;
    }
  };
  shrink(scenario.inputs);
  shrink(scenario.clauses);
  shrink(scenario.inputs);
  std::string history;
  const std::optional<Violation> violation = violation_of(property, scenario, ignored, &history);
  return (violation ? violation->what() : rule) + "\n" + scenario.describe() + history;
}

inline std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread runs yet.
  return text != nullptr ? std::stoull(text) : otherwise;
}

inline void expect_always(const Property& property, const Lines& situations) {
  const std::uint64_t first = setting("TENET_FIRST_SEED", 0);
  const std::uint64_t count = setting("TENET_SCENARIOS", 100);
  Seen seen;
  std::set<std::string> broken;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    const Scenario scenario = Scenario::random(seed);
    try {
      const std::optional<Violation> violation = violation_of(property, scenario, seen);
      if (violation) ++seen["broken: " + violation->rule];
      if (violation && broken.insert(violation->rule).second)
        ADD_FAILURE() << smallest_case(property, scenario, violation->rule);
    } catch (const Error& error) {
      FAIL() << error.what() << "\n" << scenario.describe();
    }
  }
  for (const std::string& situation : situations)
    EXPECT_GT(seen[situation], 0) << "never seen: " << situation;
  for (const auto& [situation, times] : seen)
    ::testing::Test::RecordProperty(situation, std::to_string(times));
}

}  // namespace tenet::test
