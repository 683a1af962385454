// What holds of any program with declarations, whatever its inputs. TENET_SCENARIOS sets how many
// random ones are tried, and TENET_FIRST_SEED where they start.
#include <deque>
#include <utility>

#include "reference.hpp"
#include "support.hpp"

namespace tenet::test {
namespace {

const std::string agent = "ann";

// How often each situation came up, so that no property passes for want of a chance to fail.
using Seen = std::map<std::string, long>;

struct Violation : std::runtime_error {
  Violation(const std::string& broken, const std::string& detail)
      : std::runtime_error(broken + ": " + detail), rule(broken) {}

  std::string rule;
};

void require(bool holds, const char* rule, const std::string& detail) {
  if (!holds) throw Violation(rule, detail);
}

// "p(a,1.5)" gives p, a and 1.5.
Lines words_of(std::string_view text) {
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

std::string text_of_tuples(const Tuples& tuples) {
  std::string text = "{";
  for (const Lines& tuple : tuples) text += " " + text_of({"", tuple});
  return text + " }";
}

// No key is bound, so asking starts no refresh.
Tuples ask(World& world, const std::string& predicate, std::size_t arity, bool stale = false) {
  const std::string literal = predicate + (arity == 1 ? "(A)" : "(A, B)");
  Tuples tuples;
  for (const std::string& solution :
       world.query(agent, stale ? ".stale(" + literal + ")" : literal)) {
    const Lines words = words_of(solution);
    const auto first = words.begin() + (stale ? 2 : 1);
    tuples.emplace(first, first + static_cast<std::ptrdiff_t>(arity));
  }
  return tuples;
}

using Instance = std::pair<std::string, std::string>;  // A desire and its key.

std::string name_of(const Instance& instance) {
  return instance.first + "(" + instance.second + ")";
}

std::map<Instance, std::string> statuses(World& world) {
  std::map<Instance, std::string> found;
  for (const std::string& solution : world.query(agent, ".status(G, S)")) {
    const Lines words = words_of(solution);
    found[{words[1], words[2]}] = words.back();
  }
  return found;
}

bool has_intentions(World& world) { return !world.query(agent, ".intention(Id, State)").empty(); }

// A scenario in a world of its own, with the test as the environment.
class Play {
 public:
  Play(const Scenario& played, bool traces)
      : scenario(played), world({.virtual_clock = true, .seed = played.seed}), traces_(traces) {
    listen();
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
        for (const std::string& status : world.query(agent, ".status(G, S) & .why(G, Text)"))
          note(status);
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
    world.on_cancel([this](const Action& action) { note("cancel " + action.text); });
    world.on_action([this](World& /*world*/, const Action& action) {
      note("action " + action.text);
      pending_.push_back(action);
      if (answers_at_once_) answer();
    });
    if (traces_) world.on_trace([this](const Transition& entry) { trace.push_back(entry); });
  }

  void answer() {
    for (const Action& action : std::exchange(pending_, {})) {
      ActionOutcome outcome{.succeeded = ++answers_ % 5 != 0, .message = "refused"};
      if (action.name == "sense" && answers_ % 7 != 0)
        outcome.yields = {"p(" + action.arguments[0] + ", " +
                          std::to_string(answers_ % value_count) + ")"};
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

std::string text_of_entry(const Transition& entry) {
  std::string text = "#" + std::to_string(entry.seq) + " " + std::to_string(entry.time) + " " +
                     std::string(entry.kind) + " " + entry.subject + " " + std::string(entry.to) +
                     ": " + entry.reason;
  for (const std::uint64_t cause : entry.causes) text += " #" + std::to_string(cause);
  for (const auto& [name, value] : entry.details)
    if (name == "intention") text += " (intention " + value + ")";
  return text;
}

Lines lines_of(const std::vector<Transition>& trace) {
  Lines lines;
  for (const Transition& entry : trace) lines.push_back(text_of_entry(entry));
  return lines;
}

// Calls `on_entry` for each entry of the trace, and `after_step` whenever it has caught up.
void follow(Play& play, const std::function<void(const Transition&)>& on_entry,
            const std::function<void()>& after_step) {
  std::size_t done = 0;
  play.play([&] {
    while (done < play.trace.size()) on_entry(play.trace[done++]);
    after_step();
  });
}

using Property = std::function<void(Play&, Seen&)>;

// With the end of the trace.
std::optional<Violation> violation_of(const Property& property, const Scenario& scenario,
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
std::string smallest_case(const Property& property, Scenario scenario, const std::string& rule) {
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

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread runs yet.
  return text != nullptr ? std::stoull(text) : otherwise;
}

void expect_always(const Property& property, const Lines& situations) {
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

struct Beliefs {
  Beliefs(const Scenario& scenario, World& world) {
    for (const Stored& belief : scenario.stored) {
      fresh[belief.name] = ask(world, belief.name, belief.arity);
      stale[belief.name] = ask(world, belief.name, belief.arity, true);
    }
  }

  Facts fresh;
  Facts stale;
};

void count_entry(const Transition& entry, Seen& seen) {
  ++seen[std::string(entry.kind) + " " + std::string(entry.to)];
}

bool is_ending(std::string_view to) {
  return to == "achieved" || to == "failed" || to == "dropped";
}

Instance instance_of(const Transition& entry) {
  const Lines words = words_of(entry.subject);
  return {words[0], words.size() > 1 ? words[1] : ""};
}

void compare_derived(Play& play, Reference& reference, Seen& seen) {
  for (const Defined& each : play.scenario.defined) {
    if (each.is_rule) continue;
    const std::string& name = each.head.predicate;
    const Tuples held = ask(play.world, name, each.head.args.size());
    const Tuples& least = reference.facts(name, Reference::Least);
    const Tuples& most = reference.facts(name, Reference::Most);
    require(std::ranges::includes(held, least), "a derived fact is missing",
            name + " has " + text_of_tuples(held) + ", not " + text_of_tuples(least));
    require(std::ranges::includes(most, held), "a derived fact has no support",
            name + " has " + text_of_tuples(held) + ", not " + text_of_tuples(most));
    ++seen[least == most ? "exact comparisons" : "bounded comparisons"];
    seen["derived facts"] += std::ssize(held);
  }
}

// `spent` holds those that have ended since their `when` was last surely false.
void compare_instance(const Desired& desire, const std::string& key, const std::string& status,
                      Reference& reference, std::set<Instance>& spent, Seen& seen) {
  const Instance instance{desire.name, key};
  const bool is_offered = reference.holds(desire.when, key, Reference::Least);
  const bool is_withdrawn = !is_offered && !reference.is_doubted(desire.when);
  if (is_withdrawn) spent.erase(instance);
  require(!is_offered || !status.empty() || spent.contains(instance), "an option is missing",
          name_of(instance));
  require(desire.name != "watch" || !is_withdrawn || status.empty(), "an option was not withdrawn",
          name_of(instance));
  seen["options"] += int{is_offered};
  if (desire.goal.empty() || status.empty() || status == "intended") return;
  const bool is_met = reference.holds(desire.goal, key, Reference::Least);
  require(!is_met || status == "dormant", "a desire that is met is still pursued",
          name_of(instance) + " is " + status);
  require(is_met || reference.is_doubted(desire.goal) || status != "dormant",
          "a violated desire is dormant", name_of(instance));
}

TEST(Properties, DerivedFactsAndOptionsAreThoseOfTheReference) {
  const auto property = [](Play& play, Seen& seen) {
    std::set<Instance> spent;
    std::set<Instance> ended;  // Until its plan has wound up, an instance cannot arise again.
    const auto on_entry = [&](const Transition& entry) {
      count_entry(entry, seen);
      if (entry.kind == "belief" && entry.to == "removed" && entry.subject.starts_with('d'))
        ++seen["retractions"];
      if (entry.kind == "desire" && is_ending(entry.to) && !entry.subject.starts_with("watch"))
        ended.insert(instance_of(entry));
    };
    follow(play, on_entry, [&] {
      const Beliefs beliefs(play.scenario, play.world);
      Reference reference(play.scenario, beliefs.fresh, beliefs.stale);
      compare_derived(play, reference, seen);
      auto live = statuses(play.world);
      spent.insert(ended.begin(), ended.end());
      if (!has_intentions(play.world) && !play.owes_answers()) ended.clear();
      for (const std::string& key : all_keys) {
        compare_instance(play.scenario.watcher, key, live[{"watch", key}], reference, spent, seen);
        for (const Desired& desire : play.scenario.desires)
          compare_instance(desire, key, live[{desire.name, key}], reference, spent, seen);
      }
    });
  };
  expect_always(property,
                {"exact comparisons", "bounded comparisons", "derived facts", "retractions",
                 "options", "belief stale", "belief replaced", "desire dormant", "desire dropped"});
}

// This one is exact even where something is unknown.
void compare_with_new_world(Play& play, Seen& seen) {
  const Scenario& scenario = play.scenario;
  const Beliefs beliefs(scenario, play.world);
  Observed afresh;
  afresh.world.add_agent(agent, scenario.source_to_start_afresh());
  const auto add = [&](const Facts& facts) {
    for (const auto& [name, tuples] : facts)
      for (const Lines& tuple : tuples) afresh.world.add_belief(agent, text_of({name, tuple}));
  };
  add(beliefs.stale);
  afresh.world.run();
  add(beliefs.fresh);
  afresh.world.add_belief(agent, "go");
  afresh.world.run(std::chrono::milliseconds(10));

  for (const Defined& each : scenario.defined) {
    const std::string& name = each.head.predicate;
    const Tuples held = ask(play.world, name, each.head.args.size());
    const Tuples expected = ask(afresh.world, name, each.head.args.size());
    require(held == expected, "a new world derives other facts",
            name + " has " + text_of_tuples(held) + ", not " + text_of_tuples(expected));
    seen["derived facts"] += std::ssize(held);
  }
  // The old world may have more, since a `when` that is unknown keeps its last value.
  const auto live = statuses(play.world);
  for (const auto& [instance, status] : statuses(afresh.world)) {
    require(live.contains(instance), "a new world has another option", name_of(instance));
    ++seen["options"];
  }
  ++seen[std::ranges::all_of(beliefs.stale, [](const auto& each) { return each.second.empty(); })
             ? "worlds with no stale fact"
             : "worlds with stale facts"];
}

TEST(Properties, DerivedFactsAndOptionsAreThoseOfANewWorld) {
  const auto property = [](Play& play, Seen& seen) {
    // What a refresh has found absent cannot be handed to another world.
    if (std::ranges::any_of(play.scenario.stored, &Stored::has_refresh)) return;
    int steps = 0;
    play.play([&] {
      if (++steps % 4 == 0) compare_with_new_world(play, seen);
    });
  };
  expect_always(property, {"derived facts", "options", "worlds with stale facts"});
}

bool names_conflict(const Scenario& scenario, const Instance& one, const Instance& other) {
  const auto desire = std::ranges::find(scenario.desires, one.first, &Desired::name);
  return desire != scenario.desires.end() &&
         std::ranges::any_of(desire->conflicts, [&](const Desired::Conflict& conflict) {
           return conflict.desire == other.first &&
                  (conflict.is_for_any_key || one.second == other.second);
         });
}

bool conflict(const Scenario& scenario, const Instance& a, const Instance& b) {
  return a != b && (names_conflict(scenario, a, b) || names_conflict(scenario, b, a));
}

bool may_call(const Scenario& scenario, const Instance& caller, const Instance& callee) {
  return std::ranges::find(scenario.desires, caller.first, &Desired::name)
      ->subgoals.contains(callee.first);
}

void require_no_conflict(const Scenario& scenario, const std::multiset<Instance>& instances,
                         const char* rule) {
  for (const Instance& a : instances)
    for (const Instance& b : instances)
      if (conflict(scenario, a, b))
        require(may_call(scenario, a, b) || may_call(scenario, b, a), rule,
                name_of(a) + " and " + name_of(b));
}

bool ends_plan(std::string_view to) {
  return to == "finished" || to == "failed" || to == "stopped";
}

TEST(Properties, NoTwoConflictingInstancesAreIntended) {
  const auto property = [](Play& play, Seen& seen) {
    const Scenario& scenario = play.scenario;
    std::multiset<Instance> intended;
    std::multiset<Instance> running;
    const auto on_entry = [&](const Transition& entry) {
      count_entry(entry, seen);
      if (entry.kind == "desire") {
        intended.erase(instance_of(entry));
        if (entry.to == "intended") intended.insert(instance_of(entry));
        require_no_conflict(scenario, intended, "rivals are both intended");
      } else if (entry.kind == "intention" && entry.subject.starts_with("+!g")) {
        if (entry.to == "started") running.insert(instance_of(entry));
        if (ends_plan(entry.to)) running.extract(instance_of(entry));
        require(running.count(instance_of(entry)) < 2, "an instance runs two plans", entry.subject);
        require_no_conflict(scenario, running, "the plans of rivals both run");
      }
    };
    follow(play, on_entry, [&] {
      std::multiset<Instance> reported;
      for (const auto& [instance, status] : statuses(play.world))
        if (status == "intended") reported.insert(instance);
      require(reported == intended, ".status and the trace disagree", "on what is intended");
    });
  };
  expect_always(property, {"desire intended", "desire inhibited", "intention stopped"});
}

// Once no intention or action is left, nothing is winding up, and only a violated `maintain` can
// inhibit.
TEST(Properties, NoInstanceIsLeftBehind) {
  const auto property = [](Play& play, Seen& seen) {
    play.play([&] {
      if (has_intentions(play.world) || play.owes_answers()) return;
      const auto live = statuses(play.world);
      for (const auto& [instance, status] : live) {
        require(status != "intended", "an intended instance has no intention", name_of(instance));
        if (status != "inhibited") continue;
        const auto holds_it_back = [&, &loser = instance](const auto& other) {
          return conflict(play.scenario, loser, other.first) &&
                 (other.second == "option" || other.second == "waiting");
        };
        require(std::ranges::any_of(live, holds_it_back), "an inhibited instance has no rival",
                name_of(instance));
        ++seen["inhibited at rest"];
      }
      ++seen["moments of rest"];
    });
  };
  expect_always(property, {"moments of rest", "inhibited at rest"});
}

TEST(Properties, NoIntentionEndsWithoutAnEntryAndEveryEntryHasAReason) {
  const auto property = [](Play& play, Seen& seen) {
    std::multiset<std::string> open;
    std::set<Instance> alive;
    const auto on_entry = [&](const Transition& entry) {
      count_entry(entry, seen);
      require(!entry.reason.empty(), "an entry has no reason", text_of_entry(entry));
      for (const std::uint64_t cause : entry.causes)
        require(cause < entry.seq, "a cause is not earlier", text_of_entry(entry));
      if (entry.kind == "desire")
        is_ending(entry.to) ? void(alive.erase(instance_of(entry)))
                            : void(alive.insert(instance_of(entry)));
      if (entry.kind != "intention") return;
      if (entry.to == "started") open.insert(entry.subject);
      if (ends_plan(entry.to))
        require(!open.extract(entry.subject).empty(), "a plan ends that is not running",
                text_of_entry(entry));
    };
    follow(play, on_entry, [&] {
      std::set<Instance> live;
      for (const auto& [instance, status] : statuses(play.world)) live.insert(instance);
      require(live == alive, ".status and the trace disagree", "on what is alive");
      for (const std::string& plan : open)
        if (plan.starts_with("+!g"))
          require(!play.world.query(agent, ".intend(" + plan.substr(2) + ")").empty(),
                  "a plan ended without an entry", plan);
      if (has_intentions(play.world)) return;
      require(open.empty(), "a plan ended without an entry", open.empty() ? "" : *open.begin());
      ++seen["moments of rest"];
    });
  };
  expect_always(property, {"moments of rest", "intention finished", "intention failed",
                           "intention stopped", "action succeeded", "action failed",
                           "action cancelled", "desire achieved", "desire failed"});
}

TEST(Properties, NoContextIsSatisfiedByAStaleBelief) {
  const auto property = [](Play& play, Seen& seen) {
    follow(
        play,
        [&](const Transition& entry) {
          count_entry(entry, seen);
          for (const auto& [name, value] : entry.details)
            if (name == "plans" && value.find("unknown") != std::string::npos)
              ++seen["contexts that were unknown"];
        },
        [] {});
    for (const std::string& line : play.log) {
      const Lines words = words_of(line);
      if (line.starts_with("absent(")) {
        require(words[1] == "0", "a stale fact counted as false", line);
        ++seen["absences"];
      } else if (line.starts_with("age(")) {
        const int limit =
            std::ranges::find(play.scenario.stored, words[1], &Stored::name)->stale_after;
        // The clock moves by a few microseconds within a round.
        require(limit == 0 || std::stod(words[2]) < limit + 1, "a stale fact counted as true",
                line);
        seen["ages"] += int{limit > 0};
      }
    }
  };
  expect_always(property, {"ages", "absences", "belief stale", "contexts that were unknown"});
}

// The scenarios wait before they change anything, so only the engine could keep one busy.
TEST(Properties, NothingSpins) {
  const auto property = [](Play& play, Seen& seen) {
    constexpr std::size_t most_entries_per_millisecond = 1000;
    std::map<long, std::size_t> entries;
    const auto on_entry = [&](const Transition& entry) {
      count_entry(entry, seen);
      require(++entries[static_cast<long>(entry.time)] <= most_entries_per_millisecond,
              "the agent spins", text_of_entry(entry));
    };
    follow(play, on_entry, [] {});
  };
  expect_always(property, {"desire waiting", "desire inhibited"});
}

void require_same(const Lines& a, const Lines& b, const char* rule) {
  const auto [left, right] = std::ranges::mismatch(a, b);
  require(left == a.end() && right == b.end(), rule,
          (left == a.end() ? "the end" : *left) + " against " +
              (right == b.end() ? "the end" : *right));
}

TEST(Properties, TracingChangesNothing) {
  const auto property = [](Play& play, Seen& seen) {
    Play untraced(play.scenario, false);
    play.play();
    untraced.play();
    require_same(play.log, untraced.log, "tracing made a difference");
    seen["lines"] += std::ssize(play.log);
    seen["entries"] += std::ssize(play.trace);
  };
  expect_always(property, {"lines", "entries"});
}

TEST(Properties, ACopyGoesOnAsTheOriginal) {
  const auto property = [](Play& play, Seen& seen) {
    std::deque<Play> copies;
    for (std::size_t at = play.scenario.seed % 15; at < play.scenario.inputs.size(); at += 15) {
      play.play_until(at);
      copies.emplace_back(play);
      ++seen[play.world.query(agent, ".status(G, intended)").empty() ? "copies at rest"
                                                                     : "copies at work"];
    }
    play.play();
    for (Play& copy : copies) {
      copy.play();
      require_same(play.log, copy.log, "a copy did something else");
      require_same(lines_of(play.trace), lines_of(copy.trace), "a copy has another trace");
    }
  };
  expect_always(property, {"copies at rest", "copies at work"});
}

}  // namespace
}  // namespace tenet::test
