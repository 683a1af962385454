#include "compile/dependencies.hpp"

#include <fmt/format.h>

#include "term/print.hpp"

namespace tenet {
namespace {

constexpr std::size_t nowhere = ~std::size_t{0};

bool is_watchable(const Use& use) {
  return use.builtin == nullptr ||
         (use.builtin->reads != Reads::Anything && !use.builtin->has(Builtin::NotInContext));
}

Problem unwatchable(const Builtin& builtin, Span span) {
  const bool acts = builtin.has(Builtin::NotInContext);
  const bool reads_clock = builtin.timed_from == 0 || builtin.name == ".age";
  return {.code = "volatile-condition",
          .span = std::move(span),
          .message = fmt::format("{} cannot be used in a declaration's condition", builtin.name),
          .help = acts          ? "it acts, so it belongs in a plan's body"
                  : reads_clock ? "to depend on time, use 'C for D', .after or 'stale_after'"
                                : "a condition is solved again only when a belief changes; call it "
                                  "in a plan, and keep the answer as a belief"};
}

}  // namespace

std::string predicate_text(const Term& literal) {
  const Symbol& symbol = literal.symbol();
  if (symbol.space && symbol.space.name() == "#for") return fmt::format("'{}'", symbol.name);
  return fmt::format("{}{}{}/{}", symbol.space ? to_text(symbol.space) + "::" : "",
                     symbol.negated ? "~" : "", symbol.name, symbol.arity);
}

Dependencies::Dependencies(const Unit& unit, const Builtins& builtins, Problems& problems)
    : builtins_(builtins), problems_(problems) {
  for (const Clause& clause : unit.beliefs) {
    const bool is_rule = clause.term.has(words.rule);
    const Term& head = is_rule ? clause.term[0] : clause.term;
    if (head.is_literal() && (is_rule || !clause.variables.empty()))
      rules_[head.functor().bits()].push_back(&clause);
  }
}

std::span<const Clause* const> Dependencies::rules_for(const Term& literal) const {
  const auto found = rules_.find(literal.functor().bits());
  if (found == rules_.end()) return {};
  return found->second;
}

std::vector<Use> Dependencies::uses_in_rule(const Clause& rule) const {
  if (!rule.term.has(words.rule)) return uses_in_value({rule.term}, builtins_);
  const Located whole{rule.term};
  std::vector<Use> uses = uses_in_formula(whole[1], builtins_);
  for (const Use& use : uses_in_value(whole[0], builtins_)) uses.push_back(use);
  return uses;
}

void Dependencies::require_watchable(const std::vector<Use>& uses, const Clause& origin) {
  for (const Use& use : uses) {
    const Span span = span_in(origin, use.place);
    if (!is_watchable(use)) problems_.push_back(unwatchable(*use.builtin, span));
    std::vector<Term> pending{use.predicate};
    while (!pending.empty()) {
      const Term predicate = std::move(pending.back());
      pending.pop_back();
      if (rules_for(predicate).empty() || !checked_.insert(predicate.bits()).second) continue;
      for (const Clause* rule : rules_for(predicate)) {
        for (const Use& inner : uses_in_rule(*rule)) {
          pending.push_back(inner.predicate);
          if (is_watchable(inner)) continue;
          Problem& problem = problems_.emplace_back(unwatchable(*inner.builtin, span));
          problem.message += ", but a rule for " + predicate_text(predicate) + " calls it";
          problem.notes.push_back({span_in(*rule, inner.place), "it is called here"});
        }
      }
    }
  }
}

std::size_t Dependencies::number_of(const Term& functor) {
  const auto [entry, is_new] = numbers_.try_emplace(functor.bits(), predicates_.size());
  if (is_new) predicates_.push_back({functor});
  return entry->second;
}

void Dependencies::add_edges(std::size_t reader, const std::vector<Use>& uses,
                             const Clause& origin) {
  for (const Use& use : uses) {
    if (!use.predicate) continue;
    const std::size_t target = number_of(use.predicate);
    predicates_[reader].reads.push_back({target, use.is_negative, span_in(origin, use.place)});
  }
}

void Dependencies::add_derivation(const Term& functor, const Term& formula, const Clause& origin) {
  const std::size_t reader = number_of(functor);
  predicates_[reader].is_derived = true;
  add_edges(reader, uses_in_formula({formula}, builtins_), origin);
}

// The groups of predicates that read one another, each after all that it reads. This is Tarjan's
// algorithm, with a stack of its own, since a chain of rules can be of any length.
std::vector<std::vector<std::size_t>> Dependencies::components() const {
  struct Visit {
    std::size_t predicate;
    std::size_t place;  // In `open`.
    std::size_t next_edge = 0;
  };
  std::vector<std::vector<std::size_t>> found;
  std::vector<std::size_t> open;
  std::vector<Visit> path;
  std::vector<bool> seen(predicates_.size());
  // The lowest place in `open` that each is known to reach; nowhere once its group is complete.
  std::vector<std::size_t> lowest(predicates_.size(), nowhere);
  const auto enter = [&](std::size_t predicate) {
    seen[predicate] = true;
    lowest[predicate] = open.size();
    path.push_back({predicate, open.size()});
    open.push_back(predicate);
  };

  for (std::size_t root = 0; root < predicates_.size(); ++root) {
    if (!seen[root]) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const std::vector<Edge>& edges = predicates_[visit.predicate].reads;
      if (visit.next_edge == edges.size()) {
        if (lowest[visit.predicate] == visit.place) {
          for (const std::size_t member :
               found.emplace_back(open.begin() + visit.place, open.end()))
            lowest[member] = nowhere;
          open.resize(visit.place);
        }
        path.pop_back();
      } else if (const std::size_t target = edges[visit.next_edge].target; !seen[target]) {
        enter(target);
      } else {
        lowest[visit.predicate] = std::min(lowest[visit.predicate], lowest[target]);
        ++visit.next_edge;
      }
    }
  }
  return found;
}

void Dependencies::stratify(std::vector<Derivation>& derivations) {
  // The list grows as rules name more predicates.
  for (std::size_t reader = 0; reader < predicates_.size(); ++reader)
    for (const Clause* rule : rules_for(predicates_[reader].functor))
      add_edges(reader, uses_in_rule(*rule), *rule);

  struct Group {
    std::uint32_t stratum = 0;
    bool is_derived = false;
    bool is_recursive = false;
  };
  std::vector<Group> groups;
  std::vector<std::size_t> group_of(predicates_.size());
  for (const std::vector<std::size_t>& members : components()) {
    Group group;
    for (const std::size_t member : members) {
      group_of[member] = groups.size();
      group.is_derived = group.is_derived || predicates_[member].is_derived;
    }
    // Ordinary rules among themselves may negate as they please.
    bool needs_report = group.is_derived;
    for (const std::size_t member : members) {
      for (const Edge& edge : predicates_[member].reads) {
        if (group_of[edge.target] == groups.size()) {
          group.is_recursive = true;
          if (edge.is_negative && std::exchange(needs_report, false)) report_cycle(member, edge);
        } else {
          const Group& lower = groups[group_of[edge.target]];
          group.stratum = std::max(group.stratum, lower.stratum + (lower.is_derived ? 1 : 0));
        }
      }
    }
    groups.push_back(group);
  }

  for (Derivation& derivation : derivations) {
    const Group& group = groups[group_of[numbers_.at(derivation.functor.bits())]];
    derivation.stratum = group.stratum;
    derivation.is_recursive = group.is_recursive;
  }
  std::ranges::stable_sort(derivations, {}, &Derivation::stratum);
}

// Names the shortest way back from what `negative` reads to its reader.
void Dependencies::report_cycle(std::size_t reader, const Edge& negative) {
  std::unordered_map<std::size_t, std::size_t> reached_from{{negative.target, nowhere}};
  std::vector<std::size_t> queue{negative.target};
  for (std::size_t next = 0; !reached_from.contains(reader); ++next)
    for (const Edge& edge : predicates_[queue[next]].reads)
      if (reached_from.try_emplace(edge.target, queue[next]).second) queue.push_back(edge.target);

  std::vector<std::string> cycle;
  for (std::size_t step = reader; step != nowhere; step = reached_from[step])
    cycle.push_back(predicate_text(predicates_[step].functor));
  cycle.push_back(predicate_text(predicates_[reader].functor));
  std::ranges::reverse(cycle);
  problems_.push_back(
      {.code = "negation-through-recursion",
       .span = negative.span,
       .message = fmt::format("{} depends on itself through 'not' or an aggregate: {}", cycle[0],
                              fmt::join(cycle, " -> ")),
       .help = "what a derived belief negates, counts or collects must not depend on it"});
}

}  // namespace tenet
