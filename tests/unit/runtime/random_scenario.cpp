#include "random_scenario.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace tenet::test {
namespace {

using Names = std::vector<std::string>;

template <class Items, class Text>
std::string joined(const Items& items, const std::string& separator, Text text) {
  std::string result;
  for (const auto& item : items) result += (result.empty() ? "" : separator) + text(item);
  return result;
}

std::string text_of_formula(const Formula& formula, const std::string& guard = "") {
  return joined(formula, " | ", [&](const Conjunction& conjunction) {
    return guard + joined(conjunction, " & ", [](const Alternatives& alternatives) {
             const std::string text = joined(alternatives, " | ", text_of);
             return alternatives.size() > 1 ? "(" + text + ")" : text;
           });
  });
}

std::string text_of_definitions(const Scenario& scenario, const std::string& guard) {
  std::string text;
  for (const Defined& each : scenario.defined)
    text +=
        (each.is_rule ? text_of(each.head) + " :- " : "derive " + text_of(each.head) + " when ") +
        text_of_formula(each.when, guard) + ".\n";
  return text + "desire watch(X) when " + text_of_formula(scenario.watcher.when, guard) + ".\n";
}

Formula only(const Atom& atom) { return Formula(1, Conjunction(1, Alternatives(1, atom))); }

// NOLINTBEGIN(performance-inefficient-string-concatenation): source text reads best as a sum.
// No expression here draws twice, since compilers differ in the order in which they evaluate.
class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed), scenario_{.seed = seed} {}

  Scenario run() {
    add_stored();
    add_defined();
    scenario_.watcher = {.name = "watch", .when = formula({}, {"X"}, any_group)};
    add_actions();
    add_desires();
    add_reactions();
    for (int i = 0; i < 60; ++i) scenario_.inputs.push_back(input());
    return std::move(scenario_);
  }

 private:
  static constexpr int any_group = 100;

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  bool chance(int percent) { return below(100) < percent; }
  std::string number(int least, int most) {
    return std::to_string(least + below(most - least + 1));
  }
  std::string pick(const Names& names) { return names[below(names.size())]; }
  std::string value() { return number(0, value_count - 1); }
  std::string maybe(int percent, const std::string& text) { return chance(percent) ? text : ""; }

  void add_stored() {
    const bool has_refresh = chance(35);
    const bool goes_stale = chance(75);
    for (const std::string name : {"p", "q", "e"}) {
      Stored belief{.name = name, .has_value = name != "e"};
      belief.declaration =
          "belief " + name + (belief.has_value ? "(K: atom, V: int) key K" : "(K: atom, L: atom)");
      if (goes_stale && chance(70)) {
        belief.stale_after = 40 + below(200);
        belief.declaration += " stale_after " + std::to_string(belief.stale_after) + "ms";
      }
      if (chance(30)) belief.forget_after = 300 + below(300);
      belief.has_refresh = has_refresh && name == "p";
      scenario_.stored.push_back(belief);
    }
    for (const std::string name : {"u", "v"})
      scenario_.stored.push_back({.name = name, .arity = 1});
    for (int i = below(14); i > 0; --i) scenario_.clauses.push_back(fact() + ".");
  }

  void add_defined() {
    int group = 0;
    for (int i = 0, count = 2 + below(4); i < count; ++group) {
      const bool is_rule = chance(15);
      for (int size = !is_rule && chance(25) ? 2 : 1; size > 0; --size)
        scenario_.defined.push_back(
            {{"d" + std::to_string(i++), chance(40) ? Names{"X", "Y"} : Names{"X"}},
             {},
             group,
             is_rule});
    }
    for (Defined& each : scenario_.defined) {
      each.when = formula({}, each.head.args, each.group);
      if (each.is_rule || chance(50)) continue;
      // The plainest recursion is the likeliest to have facts that hold each other up.
      Conjunction step{{{each.head.predicate, each.head.args}}, {{"e", {"Z", "X"}}}};
      step[0][0].args[0] = "Z";
      if (chance(50)) std::swap(step[0], step[1]);
      if (chance(30)) {
        // Here a fact's support can turn circular without any solution being lost.
        Conjunction& side = each.when.front();
        side.push_back(
            {atom(each.head.args, each.group, false), atom(each.head.args, each.group, true)});
      }
      each.when.push_back(chance(60) ? step : conjunction({}, each.head.args, each.group, true));
    }
  }

  // It reads only what lies below `group`, or in it if `is_recursive`.
  Atom atom(const Names& keys, int group, bool is_recursive) {
    std::vector<Atom> shapes;
    for (const Defined& each : scenario_.defined)
      if (is_recursive ? each.group == group : each.group < group) shapes.push_back(each.head);
    Atom result;
    if (!shapes.empty() && (is_recursive || chance(40))) {
      result = shapes[below(shapes.size())];
    } else {
      const Stored& belief = scenario_.stored[below(scenario_.stored.size())];
      result = {belief.name, Names(belief.arity)};
    }
    for (std::string& arg : result.args)
      arg = keys.empty() || chance(8) ? pick(all_keys) : pick(keys);
    if (result.predicate == "p" || result.predicate == "q")
      result.args[1] = chance(50) ? "_" : value();
    return result;
  }

  Conjunction conjunction(Names bound, const Names& wanted, int group, bool is_recursive) {
    const auto is_bound = [&](const std::string& name) {
      return std::ranges::count(bound, name) > 0;
    };
    Conjunction parts;
    for (int more = 1 + below(3); more > 0 || !std::ranges::all_of(wanted, is_bound); --more) {
      if (!bound.empty() && more > 0 && chance(65)) {
        Alternatives tests(chance(30) ? 2 : 1);
        for (Atom& test : tests) {
          test = atom(bound, group, false);
          test.is_negated = chance(60);
        }
        parts.push_back(tests);
        continue;
      }
      Names keys = wanted;
      keys.insert(keys.end(), {"X", chance(40) ? "Z" : "X"});
      // Past its planned length, it only binds what is still wanted.
      if (const auto lacking = std::ranges::find_if_not(wanted, is_bound);
          more <= 0 && lacking != wanted.end())
        keys = {*lacking, *lacking, "Z"};
      Atom positive = atom(keys, group, is_recursive && chance(60));
      for (const std::string& arg : positive.args)
        if (std::ranges::count(keys, arg) > 0) bound.push_back(arg);
      const bool compares = positive.args.back() == "_" && chance(60);
      if (compares) positive.args.back() = "V" + std::to_string(++values_);
      parts.push_back({positive});
      if (compares) parts.push_back({{">", {positive.args.back(), number(0, 1)}}});
    }
    return parts;
  }

  Formula formula(const Names& bound, const Names& wanted, int group) {
    Formula sides(chance(30) ? 2 : 1);
    for (Conjunction& side : sides) side = conjunction(bound, wanted, group, false);
    return sides;
  }

  // Over X, which has a value.
  Formula test() {
    if (chance(40)) return formula({"X"}, {}, any_group);
    Atom single = atom({"X"}, any_group, false);
    single.is_negated = chance(25);
    return only(single);
  }

  void add_actions() {
    scenario_.actions = "action sense(K: atom) yields p(K, _) idempotent timeout 50ms.\n";
    for (const std::string name : {"p", "q"}) {
      scenario_.actions += "action set_" + name + "(K: atom, V: int) ensures " + name + "(K, V)";
      for (const char* clause : {" & not v(K)", " requires not u(K)", " via model", " idempotent",
                                 " retry 1", " timeout 30ms"})
        scenario_.actions += maybe(25, clause);
      scenario_.actions += ".\n";
      if (chance(50)) add_script("set_" + name + "(_, _)", "true");
    }
    if (chance(50)) add_script("sense(K)", ".yield(p(K, " + value() + "))");
  }

  void add_script(const std::string& action, const std::string& result) {
    const std::string wait = ".wait(" + number(1, 60) + "); ";
    scenario_.clauses.push_back("+!script::" + action + " <- " + wait +
                                (chance(20) ? ".fail" : result) + ".");
  }

  void add_desires() {
    scenario_.desires.resize(2 + below(3));
    for (std::size_t i = 0; i < scenario_.desires.size(); ++i)
      scenario_.desires[i].name = "g" + std::to_string(i);
    for (Desired& desire : scenario_.desires) describe_desire(desire);
    // Last first: each calls only later ones, whose own subgoals must be known by then.
    for (std::size_t i = scenario_.desires.size(); i-- > 0;) {
      for (int plans = 1 + below(3); plans > 0; --plans) add_plan(i);
      const std::string& name = scenario_.desires[i].name;
      if (chance(40))
        scenario_.clauses.push_back("-!" + name + "(X)[error(E)] <- .print(lost(" + name +
                                    ", X, E)).");
    }
  }

  void describe_desire(Desired& desire) {
    if (chance(85))
      desire.when = chance(50) ? formula({}, {"X"}, any_group) : only({pick({"u", "v"}), {"X"}});
    if (chance(65)) desire.goal = test();
    desire.maintains = !desire.goal.empty() && chance(45);
    if (!desire.when.empty() && chance(30)) {
      for (Conjunction& side : desire.when) side.push_back({{"q", {"X", "Rank"}}});
      desire.clauses += pick({" priority Rank", " utility Rank"});
    } else if (chance(70)) {
      desire.clauses += " priority " + number(0, 3);
    }
    if (chance(20)) desire.clauses += " unless " + text_of_formula(test());
    if (chance(20)) desire.clauses += " deadline " + number(20, 300) + "ms";
    if (chance(25)) desire.clauses += " retry 2 after " + number(5, 80) + "ms";
    if (chance(40)) desire.clauses += " commitment " + pick({"open_minded", "blind"});
    for (const Desired& other : scenario_.desires)
      if (chance(30)) desire.conflicts.push_back({other.name, &other == &desire || chance(40)});
  }

  // `age` and `absent` tell the test what the context saw.
  void add_plan(std::size_t desire) {
    std::string plan;
    if (chance(25)) {
      plan = "@l" + std::to_string(scenario_.clauses.size());
      plan += chance(30) ? "[atomic] " : "[while(" + text_of_formula(test()) + ")] ";
    }
    plan += "+!" + scenario_.desires[desire].name + "(X)";
    const std::string belief = pick({"p", "q"});
    const int kind = below(10);
    if (kind < 3) {
      plan += " : " + belief + "(X, W) & .age(" + belief + "(X, W), Ms) <- .print(age(" + belief +
              ", Ms)); ";
    } else if (kind < 5) {
      plan += " : not " + belief + "(X, _) & .count(.stale(" + belief +
              "(X, _)), N) <- .print(absent(N)); ";
    } else {
      plan += (kind < 7 ? " : " + text_of_formula(test()) : "") + " <- ";
    }
    scenario_.clauses.push_back(plan + body(desire, "X", 2, false) + ".");
  }

  // Beliefs change and goals are spawned only after a wait, so that no program spins.
  std::string body(std::size_t desire, const std::string& key, int depth, bool has_waited) {
    std::string text;
    for (int steps = 1 + below(depth + 2); steps > 0; --steps)
      text += (text.empty() ? "" : "; ") + step(desire, key, depth, has_waited);
    return text;
  }

  std::string step(std::size_t desire, const std::string& key, int depth, bool& has_waited) {
    const int kind = below(depth > 0 ? 14 : 10);
    if (kind < 4 && has_waited) return change(key);
    if (kind < 6) {
      has_waited = true;
      return ".wait(" + number(10, 90) + ")";
    }
    if (kind == 6) return pick({".fail", "?p(" + key + ", _)", "?u(" + key + ")"});
    if (kind < 9 && desire + 1 < scenario_.desires.size()) return subgoal(desire, key, has_waited);
    if (kind < 10) return ".print(step(" + number(0, 99) + ", " + key + "))";
    if (kind < 12) {
      const std::string undo = "undo { .print(undone(" + key + "))" + maybe(50, "; .wait(15)");
      return undo + (has_waited ? "; " + change(key) : "") + " }";
    }
    if (kind == 12) {
      std::string fork = "((" + body(desire, key, depth - 1, has_waited);
      fork += pick({") |&| (", ") ||| ("});
      return fork + body(desire, key, depth - 1, has_waited) + "))";
    }
    const std::string each = "K" + std::to_string(++values_);
    const std::string options =
        pick({"", "(best_effort)", "(limit(2))", "(best_effort, within(40ms))"});
    return "for (.member(" + each + ", [a, b, c])) parallel" + options + " { " +
           body(desire, each, depth - 1, has_waited) + " }";
  }

  std::string change(const std::string& key) {
    const std::string both = "(" + key + ", " + value() + ")";
    const std::string one = "(" + key + ")";
    return pick({"+p" + both, "+q" + both, "-q(" + key + ", _)", "set_p" + both, "set_q" + both,
                 "sense" + one, "+u" + one, "-u" + one, "+v" + one, "-v" + one});
  }

  std::string subgoal(std::size_t caller, const std::string& key, bool has_waited) {
    const Desired& callee =
        scenario_.desires[caller + 1 + below(scenario_.desires.size() - caller - 1)];
    const std::string goal = "!" + callee.name + "(" + (chance(70) ? key : pick(all_keys)) + ")";
    if (has_waited && chance(25)) return "!" + goal;
    std::set<std::string>& subgoals = scenario_.desires[caller].subgoals;
    subgoals.insert(callee.name);
    subgoals.insert(callee.subgoals.begin(), callee.subgoals.end());
    // Two instances whose subgoals inhibit each other would start over and over.
    return has_waited || !is_in_conflict(callee) ? goal : ".wait(5); " + goal;
  }

  bool is_in_conflict(const Desired& desire) const {
    return !desire.conflicts.empty() ||
           std::ranges::any_of(scenario_.desires, [&](const Desired& other) {
             return std::ranges::count(other.conflicts, desire.name, &Desired::Conflict::desire) >
                    0;
           });
  }

  std::string any_desire() { return scenario_.desires[below(scenario_.desires.size())].name; }

  void add_reactions() {
    for (const Defined& each : scenario_.defined)
      for (const std::string sign : {"+", "-"})
        if (!each.is_rule && chance(40))
          scenario_.clauses.push_back(sign + text_of(each.head) + " <- .print(\"" + sign + "\", " +
                                      each.head.predicate + ", X).");
    // In the intention that added the belief, the desire would be a subgoal that no test knows of.
    if (chance(40))
      scenario_.clauses.push_back("+v(X) <- !!ask(X). +!ask(X) <- !" + any_desire() +
                                  "(X); .print(done(X)).");
    for (const std::string action : {"drop_desire", "succeed_goal", "fail_goal"})
      scenario_.clauses.push_back("+!" + action + "(G) <- ." + action + "(G).");
  }

  std::string fact() {
    const Stored& belief = scenario_.stored[below(scenario_.stored.size())];
    std::string text = belief.name + "(" + pick(all_keys);
    if (belief.arity == 2) text += ", " + (belief.has_value ? value() : pick(all_keys));
    return text + ")";
  }

  Input input() {
    const int kind = below(100);
    // Plans can remove only what has this source.
    if (kind < 38) return {Input::Kind::Add, fact() + "[source(self)]"};
    if (kind < 58) return {Input::Kind::Remove, fact() + "[source(self)]"};
    if (kind < 66) {
      std::string goal = any_desire();
      goal += "(" + pick(all_keys) + ")";
      return {
          Input::Kind::Goal,
          chance(30) ? pick({"drop_desire(", "succeed_goal(", "fail_goal("}) + goal + ")" : goal};
    }
    if (kind < 84) return {Input::Kind::Step, "", 1 + below(6)};
    if (kind < 88) return {Input::Kind::Answer};
    return {Input::Kind::Run, "", 1 + below(chance(10) ? 1500 : 100)};
  }

  std::mt19937_64 random_;
  Scenario scenario_;
  int values_ = 0;
};
// NOLINTEND(performance-inefficient-string-concatenation)

}  // namespace

std::string text_of(const Atom& atom) {
  if (atom.predicate == ">") return atom.args[0] + " > " + atom.args[1];
  return (atom.is_negated ? "not " : "") + atom.predicate + "(" +
         joined(atom.args, ",", [](const std::string& arg) { return arg; }) + ")";
}

Scenario Scenario::random(std::uint64_t seed) {
  Scenario scenario = Generator(seed).run();
  if (seed % 2 == 0) return scenario;
  const std::vector<std::string> policies{"cautious", "bold", "every(2)", "reactive", "adaptive"};
  scenario.clauses.push_back(
      "reconsider " + policies[seed / 2 % policies.size()] +
      (seed % 4 == 1 ? "." : " by !think. +!think <- .wait(" + std::to_string(seed % 30) + ")."));
  return scenario;
}

std::string Scenario::source() const {
  std::string text;
  for (const Stored& belief : stored) {
    if (belief.declaration.empty()) continue;
    text += belief.declaration;
    if (belief.forget_after > 0)
      text += " forget_after " + std::to_string(belief.forget_after) + "ms";
    text += belief.has_refresh ? " refresh sense(K).\n" : ".\n";
  }
  text += actions + text_of_definitions(*this, "");
  for (const Desired& desire : desires) {
    text += "desire " + desire.name + "(X)" + desire.clauses;
    if (!desire.when.empty()) text += " when " + text_of_formula(desire.when);
    if (!desire.goal.empty())
      text += (desire.maintains ? " maintain " : " achieve ") + text_of_formula(desire.goal);
    if (!desire.conflicts.empty())
      text += " conflicts " + joined(desire.conflicts, ", ", [](const Desired::Conflict& conflict) {
                return conflict.desire + (conflict.is_for_any_key ? "(_)" : "(X)");
              });
    text += ".\n";
  }
  for (const std::string& clause : clauses) text += clause + "\n";
  return text;
}

std::string Scenario::source_to_start_afresh() const {
  std::string text;
  for (const Stored& belief : stored)
    if (!belief.declaration.empty()) text += belief.declaration + ".\n";
  return text + text_of_definitions(*this, "go & ");
}

std::string Scenario::describe() const {
  constexpr std::array kinds{"add ", "remove ", "goal ", "step ", "run ", "answer"};
  return "seed " + std::to_string(seed) + "\n" + source() + "inputs: " +
         joined(inputs, "; ",
                [&](const Input& input) {
                  return kinds[static_cast<std::size_t>(input.kind)] + input.literal +
                         (input.amount > 0 ? std::to_string(input.amount) : "");
                }) +
         "\n";
}

}  // namespace tenet::test
