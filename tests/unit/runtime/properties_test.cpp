// What holds of any program with declarations, whatever its inputs. TENET_SCENARIOS sets how many
// random ones are tried, and TENET_FIRST_SEED where they start.
#include "play.hpp"
#include "runtime/runtime.hpp"

namespace tenet::test {
namespace {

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
          require(!play.world
                       .query(agent, "G = " + plan.substr(2) + " & (.intend(G) | .suspended(G, _))")
                       .empty(),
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

TEST(Properties, TheDeclaredLevelHasTheSameEntriesWithAndWithoutTheRest) {
  // The plan of a desire ends earlier in the full trace, if its last step is a goal.
  const auto listener = [](Lines& lines) {
    return [&lines](World& world) {
      runtime_of(world).listen(TraceLevel::Declared, [&lines](const Transition& entry) {
        if (entry.kind != "intention")
          lines.push_back(entry.subject + " " + std::string(entry.to) + ": " + entry.reason);
      });
    };
  };
  const auto property = [&](Play& play, Seen& seen) {
    Lines alone;
    Lines beside_all;
    Play declared(play.scenario, false, listener(alone));
    Play both(play.scenario, true, listener(beside_all));
    declared.play();
    both.play();
    require_same(declared.log, both.log, "the level made a difference");
    require_same(alone, beside_all, "the full trace changed the declared one");
    seen["entries"] += std::ssize(alone);
  };
  expect_always(property, {"entries"});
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
