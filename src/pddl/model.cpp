// Reading a domain and a problem. What they use decides whether they are refused, and not what
// their `:requirements` claim, since those are often more or less than the truth.
#include "pddl/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "pddl/vocabulary.hpp"

namespace tenet::pddl {
namespace {

using File = std::shared_ptr<const SourceFile>;

constexpr std::size_t max_parameters = 100;

bool is_total_cost(const Expression& call) {
  return call.items.size() == 1 && call.head() == "total-cost";
}

class ModelReader {
 public:
  // Actions come after the problem's objects, which their parameters range over.
  Model read(const File& domain_file, const File& problem_file) {
    const Expression domain = definition(
        domain_file, "domain",
        {":requirements", ":types", ":constants", ":predicates", ":functions", ":action"});
    for (const Expression* each : sections(domain, ":types")) names_.declare_types(each->rest());
    for (const Expression* each : sections(domain, ":constants"))
      names_.declare_objects(each->rest());
    for (const Expression* each : sections(domain, ":predicates"))
      names_.declare_predicates(each->rest());
    for (const Expression* each : sections(domain, ":functions"))
      names_.declare_functions(each->rest());

    read_problem(definition(problem_file, "problem",
                            {":domain", ":requirements", ":objects", ":init", ":goal", ":metric",
                             ":length"}),
                 domain.items[1].items[1].word);
    names_.file = domain_file;
    for (const Expression* each : sections(domain, ":action")) read_action(*each);
    model_.objects = names_.object_names;
    model_.symbols = names_.symbols();
    return std::move(model_);
  }

 private:
  Expression definition(const File& file, std::string_view kind,
                        std::initializer_list<std::string_view> known) {
    names_.file = file;
    Expression whole = read_expression(file);
    const bool has_name = whole.head() == "define" && whole.items.size() > 1;
    if (!has_name || whole.items[1].head() != kind || whole.items[1].items.size() != 2)
      names_.fail(has_name ? whole.items[1] : whole,
                  fmt::format("expected (define ({} NAME) ...)", kind),
                  "the domain's file comes first, and then the problem's");
    for (const Expression& section : whole.rest().subspan(1)) {
      if (std::ranges::count(known, section.head()) > 0) continue;
      names_.refuse_unsupported(section);
      names_.fail(section.items.empty() ? section : section.items[0],
                  fmt::format("this is no section of a {}", kind),
                  fmt::format("the sections are {}", fmt::join(known, ", ")));
    }
    return whole;
  }

  static std::vector<const Expression*> sections(const Expression& whole, std::string_view name) {
    std::vector<const Expression*> found;
    for (const Expression& section : whole.rest())
      if (section.head() == name) found.push_back(&section);
    return found;
  }

  const Expression& sole_operand(const Expression& list) const {
    if (list.items.size() != 2)
      names_.fail(list, fmt::format("'{}' takes one operand", list.head()));
    return list.items[1];
  }

  void read_problem(const Expression& problem, const std::string& domain_name) {
    for (const Expression* each : sections(problem, ":domain"))
      if (sole_operand(*each).word != domain_name)
        names_.fail(*each, fmt::format("the problem is for another domain than '{}'",
                                       printable(domain_name)));
    for (const Expression* each : sections(problem, ":objects"))
      names_.declare_objects(each->rest());
    for (const Expression* each : sections(problem, ":init"))
      for (const Expression& fact : each->rest()) read_initial(fact);
    if (sections(problem, ":goal").empty()) names_.fail(problem.items[1], "there is no :goal");
    for (const Expression* each : sections(problem, ":goal"))
      read_literals(sole_operand(*each), {}, model_.goal, nullptr);
    for (const Expression* each : sections(problem, ":metric")) {
      if (each->items.size() != 3 || each->items[1].word != "minimize" ||
          !is_total_cost(each->items[2]))
        names_.fail(*each, "no metric is supported but (:metric minimize (total-cost))");
      model_.has_metric = true;
    }
  }

  void read_initial(const Expression& fact) {
    if (fact.head() == "not") {
      names_.atom(sole_operand(fact), {});  // What is not listed is false anyway.
    } else if (fact.head() != "=") {
      model_.initial.push_back(names_.atom(fact, {}));
    } else if (fact.items.size() != 3) {
      names_.fail(fact, "expected (= (FUNCTION ...) NUMBER)");
    } else if (!is_total_cost(fact.items[1])) {
      model_.values.emplace_back(names_.call(fact.items[1], {}), cost(fact.items[2]));
    }
  }

  double cost(const Expression& number) const {
    double value = -1;
    const char* const end = number.word.data() + number.word.size();
    if (std::from_chars(number.word.data(), end, value).ptr != end || std::isnan(value) ||
        value < 0 || value > 1e15)
      names_.fail(number, "expected a cost, which is a number from 0 to 1e15");
    return value;
  }

  // `action` is set in an effect.
  void read_literals(const Expression& formula, const Vocabulary::Numbers& parameters,
                     Literals& literals, Schema* action) const {
    if (formula.is_list() && formula.items.empty()) return;
    if (formula.head() == "and") {
      for (const Expression& part : formula.rest())
        read_literals(part, parameters, literals, action);
    } else if (action != nullptr && formula.head() == "increase" && formula.items.size() == 3 &&
               is_total_cost(formula.items[1])) {
      const Expression& amount = formula.items[2];
      amount.is_list() ? action->further_costs.push_back(names_.call(amount, parameters))
                       : void(action->cost += cost(amount));
    } else {
      const bool is_negative = formula.head() == "not";
      const Expression& atom = is_negative ? sole_operand(formula) : formula;
      if (atom.head() == "and" || atom.head() == "not")
        names_.fail(formula, "'not' of more than an atom is not supported: it needs disjunction");
      if (action != nullptr && atom.head() == "=") names_.fail(atom, "'=' cannot be an effect");
      (is_negative ? literals.negative : literals.positive)
          .push_back(names_.atom(atom, parameters));
    }
  }

  void read_parameters(const Expression& list, Vocabulary::Numbers& parameters, Schema& action) {
    if (!list.is_list()) names_.fail(list, "expected the parameters in parentheses");
    for (const auto& [name, types] : names_.typed_list(list.items)) {
      if (!name->word.starts_with('?')) names_.fail(*name, "a parameter starts with '?'");
      if (!parameters.try_emplace(name->word, action.parameters.size()).second)
        names_.fail(*name, fmt::format("there are two parameters {}", printable(name->word)));
      if (parameters.size() > max_parameters)
        names_.fail(*name, fmt::format("an action has at most {} parameters", max_parameters));
      action.parameters.push_back(names_.objects_of(types));
    }
  }

  void read_action(const Expression& list) {
    if (list.items.size() < 2 || list.items[1].is_list() || list.items[1].word.starts_with(':'))
      names_.fail(list.items[0], "expected the name of the action after this");
    Schema action{.name = list.items[1].word, .span = names_.span_of(list.items[1])};
    Vocabulary::Numbers parameters;
    for (std::size_t i = 2; i < list.items.size(); i += 2) {
      const Expression& key = list.items[i];
      if (key.word != ":parameters" && key.word != ":precondition" && key.word != ":effect")
        names_.fail(key, "expected :parameters, :precondition or :effect");
      if (i + 1 == list.items.size()) names_.fail(key, "expected a list after " + key.word);
      if (key.word == ":parameters") {
        read_parameters(list.items[i + 1], parameters, action);
      } else if (key.word == ":precondition") {
        read_literals(list.items[i + 1], parameters, action.precondition, nullptr);
      } else {
        read_literals(list.items[i + 1], parameters, action.effect, &action);
      }
    }
    model_.schemas.push_back(std::move(action));
  }

  Vocabulary names_;
  Model model_;
};

}  // namespace

Model read_model(const File& domain, const File& problem) {
  return ModelReader().read(domain, problem);
}

}  // namespace tenet::pddl
