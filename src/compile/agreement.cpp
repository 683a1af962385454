#include "compile/agreement.hpp"

#include <fmt/format.h>

#include <map>

#include "syntax/declaration.hpp"
#include "syntax/reporter.hpp"

namespace tenet {
namespace {

class Agreement {
 public:
  Agreement(const Dependencies& dependencies, Problems& problems)
      : dependencies_(dependencies), problems_(problems) {}

  std::vector<const Clause*> run(const std::vector<Clause>& declarations) {
    for (const Clause& declaration : declarations) add(declaration);
    for (const Clause* declaration : accepted_) {
      if (kind_of(*declaration) == DeclarationKind::Belief) check_belief(*declaration);
      if (const Term* conflicts = find_clause(declaration->term, "conflicts"))
        check_conflicts(*declaration, *conflicts);
    }
    return accepted_;
  }

 private:
  static DeclarationKind kind_of(const Clause& clause) {
    return declaration_kind(clause.term.name());
  }

  const Clause* find(DeclarationKind kind, const Term& literal) const {
    const auto found = first_.find({kind, literal.functor().bits()});
    return found != first_.end() ? found->second : nullptr;
  }

  void add(const Clause& declaration) {
    const DeclarationKind kind = kind_of(declaration);
    if (kind == DeclarationKind::Type) return;
    const Term& head = declaration.term[0];
    const auto [first, is_new] = first_.try_emplace({kind, head.functor().bits()}, &declaration);
    if (is_new || kind == DeclarationKind::Derive) {
      accepted_.push_back(&declaration);
      return;
    }
    const bool is_norm = find_clause(declaration.term, "norm") != nullptr;
    problems_.push_back(
        {.code = "duplicate-declaration",
         .span = declaration.span_of(declaration.term, 0),
         .message = fmt::format("the {} {} is declared twice", is_norm ? "norm" : keyword_of(kind),
                                predicate_text(head)),
         .notes = {{first->second->span, "this is the other one"}}});
  }

  void check_belief(const Clause& belief) {
    const Term& head = belief.term[0];
    const std::string name = predicate_text(head);
    const Clause* derive = find(DeclarationKind::Derive, head);
    if (derive != nullptr && find_clause(belief.term, "shared") != nullptr) {
      problems_.push_back({.code = "declaration",
                           .span = derive->span_of(derive->term, 0),
                           .message = name + " is shared, so it cannot be derived",
                           .help = "each agent derives its own; share what it is derived from",
                           .notes = {{belief.span, "it is declared here"}}});
    }
    for (const Clause* rule : dependencies_.rules_for(head)) {
      const bool is_rule = rule->term.has(words.rule);
      problems_.push_back(
          {.code = "declaration",
           .span = rule->span,
           .message = name + " is a declared belief, so " +
                      (is_rule ? "it cannot have rules" : "its facts must be ground"),
           .help = "write 'derive Head when Condition.'",
           .notes = {{belief.span, "it is declared here"}}});
    }
  }

  void check_conflicts(const Clause& desire, const Term& conflicts) {
    for (std::size_t i = 0; i < conflicts.arity(); ++i) {
      const Term& goal = conflicts[i];
      const Clause* rival = goal.is_literal() ? find(DeclarationKind::Desire, goal) : nullptr;
      if (rival != nullptr && find_clause(rival->term, "forbids") != nullptr) {
        problems_.push_back({.code = "declaration",
                             .span = desire.span_of(conflicts, i),
                             .message = predicate_text(goal) + " is a prohibition, and no goal",
                             .help = "only desires and obligations can conflict"});
      }
      if (rival != nullptr) continue;
      problems_.push_back({.code = "unknown-desire",
                           .span = desire.span_of(conflicts, i),
                           .message = goal.is_literal()
                                          ? "no desire " + predicate_text(goal) + " is declared"
                                          : "the namespace of a desire cannot be a variable",
                           .help = goal.is_literal() ? guess_desire(goal.name()) : ""});
    }
  }

  std::string guess_desire(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const Clause* declaration : accepted_) {
      if (kind_of(*declaration) != DeclarationKind::Desire) continue;
      const Term& head = declaration->term[0];
      if (head.name() == name) return "did you mean " + predicate_text(head) + "?";
      names.push_back(head.name());
    }
    return syntax::suggestion(name, names, "only declared desires can conflict");
  }

  const Dependencies& dependencies_;
  Problems& problems_;
  std::map<std::pair<DeclarationKind, std::uint64_t>, const Clause*> first_;
  std::vector<const Clause*> accepted_;
};

}  // namespace

std::vector<const Clause*> check_agreement(const Unit& unit, const Dependencies& dependencies,
                                           Problems& problems) {
  return Agreement(dependencies, problems).run(unit.declarations);
}

}  // namespace tenet
