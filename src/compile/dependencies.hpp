// What the conditions of declarations read, directly and through the program's rules.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "compile/declarations.hpp"
#include "compile/formula_analysis.hpp"

namespace tenet {

// "latency/2", "ns::~open/0"; or the text of a `C for D`.
std::string predicate_text(const Term& literal);

class Dependencies {
 public:
  // `unit` must outlive it.
  Dependencies(const Unit& unit, const Builtins& builtins, Problems& problems);

  // The rules for the predicate of `literal`, and its facts that hold variables.
  std::span<const Clause* const> rules_for(const Term& literal) const;

  // Reports each builtin that these reach whose answer could change unnoticed, or that acts.
  void require_watchable(const std::vector<Use>& uses, const Clause& origin);

  // Notes that the facts of `functor` are derived from `formula`, which is made of parts of
  // `origin`.
  void add_derivation(const Term& functor, const Term& formula, const Clause& origin);
  // Gives each its stratum and sorts them by it, or reports negation through recursion.
  void stratify(std::vector<Derivation>& derivations);

 private:
  struct Edge {
    std::size_t target;
    bool is_negative;
    Span span;
  };
  struct Predicate {
    Term functor;
    std::vector<Edge> reads{};
    bool is_derived = false;
  };

  std::vector<Use> uses_in_rule(const Clause& rule) const;
  std::size_t number_of(const Term& functor);
  void add_edges(std::size_t reader, const std::vector<Use>& uses, const Clause& origin);
  std::vector<std::vector<std::size_t>> components() const;
  void report_cycle(std::size_t reader, const Edge& negative);

  const Builtins& builtins_;
  Problems& problems_;
  std::unordered_map<std::uint64_t, std::vector<const Clause*>> rules_;
  std::unordered_set<std::uint64_t> checked_;  // By `require_watchable`.
  std::vector<Predicate> predicates_;
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
};

}  // namespace tenet
