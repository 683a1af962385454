#include "check/facts.hpp"

#include <algorithm>
#include <cctype>

#include "check/walker.hpp"
#include "term/literal.hpp"

namespace tenet::checker {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

// The elements of a list, and its tail if that is open; anything else by itself.
std::vector<Located> one_or_many(const Located& content) {
  if (!content.term.is_list()) return {content};
  std::vector<Located> items;
  const Term* cell = &content.term;
  for (; cell->is_cons(); cell = &cell->tail()) items.push_back({cell->head(), cell, 0});
  if (!cell->is_nil()) items.push_back({*cell});
  return items;
}

bool is_script(const Term& goal) {
  return goal.is_literal() && goal.symbol().space && goal.symbol().space.name() == "script";
}

constexpr std::string_view norm_events[] = {"oblCreated", "oblFulfilled", "oblUnfulfilled",
                                            "oblInactive"};

bool is_norm_event(const Term& literal) {
  return literal.is_literal() && literal.arity() == 1 &&
         std::ranges::find(norm_events, literal.name()) != std::end(norm_events);
}

class Gatherer final : public Walker {
 public:
  Gatherer(const Clause& clause, Facts& facts) : Walker(clause), facts_(facts) {}

 private:
  Mention mention(const Located& literal) const {
    return {predicate_of(literal.term), span(literal)};
  }

  void add(Predicates& known, bool& has_unknown, const Located& literal) {
    const Mention found = mention(literal);
    found.predicate ? known.add(found) : void(has_unknown = true);
  }

  void read(const Located& literal, bool is_trigger) {
    const Mention found = mention(literal);
    if (!found.predicate) return;
    is_quoted() ? on_data(found.predicate) : facts_.reads.push_back({found, is_trigger});
  }

  bool has_clause(std::string_view keyword) const {
    return find_clause(clause().term, keyword) != nullptr;
  }

  void norm(const Mention& declared) {
    facts_.norms.add(declared);
    for (const std::string_view event : norm_events)
      facts_.beliefs.add({intern({event, 1}), declared.span});
    if (const Term* forbids = find_clause(clause().term, "forbids")) {
      for (std::size_t i = 0; i < forbids->arity(); ++i)
        facts_.forbidden.add(mention(Located{*forbids}[i]));
    } else if (!has_clause("achieve") || !has_clause("deadline")) {
      // With both, it may only be watching someone else.
      facts_.goals.push_back(declared);
    }
  }

  void on_declaration(DeclarationKind kind, const Located& head) override {
    const Mention declared = mention(head);
    if (!declared.predicate) return;
    if (kind == DeclarationKind::Desire) {
      facts_.desires.add(declared);
      has_clause("norm") ? norm(declared) : facts_.goals.push_back(declared);
      if (has_clause("plan_with")) facts_.plans.add(declared);
      facts_.adopts_desires |= has_clause("when");
    } else if (kind == DeclarationKind::Action) {
      facts_.declared_actions.add(declared);
      if (has_clause("approval")) facts_.beliefs.add({intern({"approval", 2}), declared.span});
    } else {
      facts_.declared_beliefs.add(declared);
      facts_.beliefs.add(declared);
    }
  }

  void on_refresh(const Located& call) override {
    add(facts_.refreshes, facts_.has_environment, call);
  }

  void on_effect(const Located& literal) override {
    add(facts_.effects, facts_.has_unknown_beliefs, literal);
    on_belief(literal);
  }

  void on_plan(const Located& plan) override {
    const Term& label = plan.term[0];
    // `tenet test` gives the assertions to an agent with tests.
    if (label.is_literal() && find_annotation(label.annotations(), Term::atom("test")))
      facts_.included.push_back({"$jason/test/jason/inc/test_assert.asl", span(plan)});
    const Term& trigger = plan.term[1];
    if (!trigger.is(Role::Trigger)) return;
    const Located literal = plan[1][0];
    switch (variant<TriggerKind>(trigger)) {
      case TriggerKind::Achieve:
        goal_plan(literal, plan[2]);
        break;
      case TriggerKind::AchieveFailed:
        add(facts_.failure_plans, facts_.handles_any_goal, literal);
        break;
      case TriggerKind::Test:
      case TriggerKind::TestFailed:
        on_belief(literal);
        break;
      case TriggerKind::BeliefAdded:
      case TriggerKind::BeliefRemoved:
        read(literal, true);
        if (is_norm_event(literal.term) && predicate_of(literal.term[0]))
          facts_.norms_awaited.add(mention(literal[0]));
        break;
      default:
        break;
    }
  }

  void goal_plan(const Located& goal, const Located& context) {
    const Term predicate = predicate_of(goal.term);
    if (is_script(goal.term)) {
      facts_.scripts.add(mention(goal));
      return;
    }
    if (predicate && predicate.name() == "kqml_received") facts_.handles_messages = true;
    if (predicate && context.term.identical(words.false_atom)) {
      facts_.disabled_plans.add({predicate, span(context)});
    } else {
      add(facts_.plans, facts_.handles_any_goal, goal);
    }
  }

  void on_belief(const Located& literal) override {
    add(facts_.beliefs, facts_.has_unknown_beliefs, literal);
    if (literal.term.is_literal() && literal.term.name() == "select__option")
      facts_.manages_plans = true;
  }

  void on_query(const Located& literal) override { read(literal, false); }

  void on_step(StepKind kind, const Located& literal) override {
    const Mention found = mention(literal);
    if (kind == StepKind::Remove || kind == StepKind::RemoveNewFocus) {
      if (found.predicate) on_data(found.predicate);
    } else if (kind != StepKind::Achieve && kind != StepKind::Spawn) {
      on_belief(literal);
      // The variable may hold a plan.
      if (!found.predicate) facts_.has_unknown_plans = true;
    } else if (found.predicate && found.predicate.name() == "kqml_received") {
      facts_.assume_anything();
    } else if (found.predicate && !is_quoted()) {
      facts_.goals.push_back(found);
    }
  }

  void on_action(const Located& call) override {
    add(facts_.performed, facts_.has_environment, call);
  }

  void on_internal_action(const Located& call) override {
    const std::string_view name = builtin_name(call.term);
    if (name.empty()) {
      // Java code has the run of the agent.
      if (!call.term.name().starts_with('.')) facts_.has_environment = true;
    } else if (name == ".send") {
      message(call.term[0], call.term[1], call[2]);
    } else if (name == ".broadcast") {
      message({}, call.term[0], call[1]);
    } else if (is_one_of(name, {".asserta", ".assertz"})) {
      if (!is_code(call.term[0])) on_belief(call[0]);
    } else if (is_one_of(name, {".at", ".signal"})) {
      if (!is_code(call.term[name == ".at" ? 1 : 0])) facts_.has_unknown_beliefs = true;
    } else if (name == ".df_subscribe") {
      facts_.beliefs.add({intern({"provider", 2}), span(call)});
    } else if (name == ".add_plan") {
      if (!is_code(call.term[0])) facts_.assume_anything();
    } else if (name == ".include") {
      if (!use_file(facts_.included, call[0])) facts_.assume_anything();
    } else if (name == ".create_agent" && call.term.arity() > 1) {
      if (!use_file(facts_.created, call[1]) || call.term.arity() > 2)
        facts_.creates_unknown_agents = true;
    } else if (is_one_of(name,
                         {".remove_plan", ".plan_label", ".relevant_plan", ".relevant_plans"})) {
      facts_.manages_plans = true;
    }
  }

  bool use_file(std::vector<Facts::FileUse>& uses, const Located& path) {
    if (path.term.is_string()) uses.push_back({std::string(path.term.text()), span(path)});
    return path.term.is_string();
  }

  void message(const Term& receiver, const Term& performative, const Located& content) {
    const std::string_view kind = performative.is_atom() ? performative.name() : "";
    if (is_one_of(kind, {"", "tellHow", "askHow", "untellHow"})) facts_.passes_plans = true;
    if (is_one_of(kind, {"untell", "unachieve", "tellHow", "askHow", "untellHow"})) return;
    for (const Located& item : one_or_many(content)) {
      if (kind == "achieve") {
        const Mention goal = mention(item);
        if (goal.predicate && !is_quoted()) facts_.requests.push_back({goal, receiver});
      } else if (is_one_of(kind, {"askOne", "askAll"})) {
        on_belief(item);  // The answer may come back as one.
      } else {
        add(facts_.told, facts_.tells_unknown_beliefs, item.term.has(words.rule) ? item[0] : item);
      }
    }
  }

  void on_data(const Term& term) override {
    if (term.is_string()) add_words_of_code(term.text());
    if (!term.is_literal()) return;
    facts_.data.insert(term.name());
    if (term.name() == "no_relevant") facts_.handles_any_goal = true;
  }

  // Plans and triggers may be given as text.
  void add_words_of_code(std::string_view text) {
    if (!text.starts_with('+') && !text.starts_with('-') && !text.starts_with('@')) return;
    const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    while (!text.empty()) {
      const std::size_t length = std::ranges::find_if_not(text, in_word) - text.begin();
      facts_.data.insert(text.substr(0, length));
      text.remove_prefix(std::max<std::size_t>(length, 1));
    }
  }

  Facts& facts_;
};

}  // namespace

void Facts::add(const Unit& unit) {
  for (const Clause& declaration : unit.declarations)
    Gatherer(declaration, *this).walk_declaration();
  for (const Clause& belief : unit.beliefs) Gatherer(belief, *this).walk_belief();
  for (const Clause& goal : unit.goals) Gatherer(goal, *this).walk_goal();
  for (const Clause& plan : unit.plans) Gatherer(plan, *this).walk_plan();
  const auto is_undeclared = [this](const Mention& action) {
    return declared_actions.find(action.predicate) == nullptr;
  };
  has_environment |= std::ranges::any_of(performed.all(), is_undeclared) ||
                     std::ranges::any_of(refreshes.all(), is_undeclared);
}

}  // namespace tenet::checker
