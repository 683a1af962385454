// What a scenario's conditions come to, worked out from the stored facts alone, by brute force.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <map>

#include "random_scenario.hpp"

namespace tenet::test {

using Tuples = std::set<std::vector<std::string>>;
using Facts = std::map<std::string, Tuples>;

// The engine may call a condition unknown that a cleverer reader could decide. So where something
// is unknown this gives bounds, and elsewhere the bounds meet.
class Reference {
 public:
  enum Bound : std::uint8_t {
    Least,     // True without negating anything that a doubt could reach.
    Most,      // True however the stale facts turn out.
    Possible,  // True for some way that they could.
  };

  Reference(const Scenario& scenario, const Facts& fresh, const Facts& stale)
      : facts_{fresh, fresh, fresh} {
    for (const Stored& belief : scenario.stored) {
      if (belief.has_refresh || !stale.at(belief.name).empty()) doubted_.insert(belief.name);
      for (std::vector<std::string> args : stale.at(belief.name)) {
        for (int value = 0; value < value_count; ++value) {
          if (belief.has_value) args[1] = std::to_string(value);
          facts_[Possible][belief.name].insert(args);
        }
      }
    }
    for (int group = 0; group <= scenario.defined.back().group; ++group)
      while (extend(scenario, group)) {
      }
  }

  Tuples solutions(const Formula& formula, const std::vector<std::string>& wanted, Bound bound,
                   const std::map<std::string, std::string>& given = {}) {
    Tuples found;
    for (const Conjunction& side : formula) {
      solve(side, 0, bound, given, [&](const Values& values) {
        std::vector<std::string> tuple = wanted;
        for (std::string& name : tuple) name = values.at(name);
        found.insert(tuple);
      });
    }
    return found;
  }

  bool holds(const Formula& formula, const std::string& key, Bound bound) {
    return !solutions(formula, {}, bound, {{"X", key}}).empty();
  }

  const Tuples& facts(const std::string& predicate, Bound bound) {
    return facts_[bound][predicate];
  }

  bool is_doubted(const Formula& formula) const {
    for (const Conjunction& side : formula)
      for (const Alternatives& alternatives : side)
        for (const Atom& atom : alternatives)
          if (doubted_.contains(atom.predicate)) return true;
    return false;
  }

 private:
  using Values = std::map<std::string, std::string>;

  bool extend(const Scenario& scenario, int group) {
    bool has_grown = false;
    for (const Defined& each : scenario.defined) {
      if (each.group != group) continue;
      if (is_doubted(each.when)) has_grown |= doubted_.insert(each.head.predicate).second;
      for (const Bound bound : {Least, Most, Possible})
        for (const auto& tuple : solutions(each.when, each.head.args, bound))
          has_grown |= facts_[bound][each.head.predicate].insert(tuple).second;
    }
    return has_grown;
  }

  static bool match(const Atom& atom, const std::vector<std::string>& tuple, Values& values) {
    for (std::size_t i = 0; i < tuple.size(); ++i) {
      const std::string& arg = atom.args[i];
      if (arg == "_") continue;
      const bool is_variable = std::isupper(arg[0]) != 0;
      if ((is_variable ? values.try_emplace(arg, tuple[i]).first->second : arg) != tuple[i])
        return false;
    }
    return true;
  }

  bool is_absent(const Atom& atom, Bound bound, const Values& values) {
    if (bound == Least && doubted_.contains(atom.predicate)) return false;
    return std::ranges::none_of(facts(atom.predicate, bound == Possible ? Most : Possible),
                                [&](const auto& tuple) {
                                  Values copy = values;
                                  return match(atom, tuple, copy);
                                });
  }

  void solve(const Conjunction& parts, std::size_t next, Bound bound, const Values& values,
             const std::function<void(const Values&)>& found) {
    if (next == parts.size()) {
      found(values);
      return;
    }
    for (const Atom& atom : parts[next]) {
      if (atom.predicate == ">" || atom.is_negated) {
        if (atom.is_negated ? is_absent(atom, bound, values)
                            : values.at(atom.args[0]) > atom.args[1])
          solve(parts, next + 1, bound, values, found);
        continue;
      }
      for (const auto& tuple : facts(atom.predicate, bound))
        if (Values more = values; match(atom, tuple, more))
          solve(parts, next + 1, bound, more, found);
    }
  }

  std::array<Facts, 3> facts_;
  std::set<std::string> doubted_;
};

}  // namespace tenet::test
