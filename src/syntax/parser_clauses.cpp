// The clauses of declarations.
#include <fmt/format.h>

#include <cmath>

#include "syntax/parser.hpp"

namespace tenet::syntax {
namespace {

// What follows a clause's keyword.
enum class Form : std::uint8_t {
  Nothing,
  Condition,
  Effects,
  Quantity,
  Duration,
  Keys,
  Refresh,
  Goals,
  Actions,
  Retry,
  RetryAfter,
  Commitment,
  Yield,
  Connector,
  Planner,
  Chance,
  Choice,
  Conditions,
};

struct ClauseForm {
  DeclarationKind owner;
  std::string_view keyword;
  Form form;
};

constexpr ClauseForm clause_forms[] = {
    {DeclarationKind::Belief, "key", Form::Keys},
    {DeclarationKind::Belief, "stale_after", Form::Duration},
    {DeclarationKind::Belief, "forget_after", Form::Duration},
    {DeclarationKind::Belief, "refresh", Form::Refresh},
    {DeclarationKind::Belief, "shared", Form::Nothing},
    {DeclarationKind::Derive, "when", Form::Condition},
    {DeclarationKind::Desire, "when", Form::Condition},
    {DeclarationKind::Desire, "achieve", Form::Condition},
    {DeclarationKind::Desire, "maintain", Form::Condition},
    {DeclarationKind::Desire, "unless", Form::Condition},
    {DeclarationKind::Desire, "priority", Form::Quantity},
    {DeclarationKind::Desire, "utility", Form::Quantity},
    {DeclarationKind::Desire, "conflicts", Form::Goals},
    {DeclarationKind::Desire, "deadline", Form::Duration},
    {DeclarationKind::Desire, "retry", Form::RetryAfter},
    {DeclarationKind::Desire, "commitment", Form::Commitment},
    {DeclarationKind::Desire, "plan_with", Form::Planner},
    {DeclarationKind::Desire, "choose_by", Form::Choice},
    {DeclarationKind::Desire, "given", Form::Conditions},
    {DeclarationKind::Action, "requires", Form::Condition},
    {DeclarationKind::Action, "ensures", Form::Effects},
    {DeclarationKind::Action, "chance", Form::Chance},
    {DeclarationKind::Action, "yields", Form::Yield},
    {DeclarationKind::Action, "cost", Form::Quantity},
    {DeclarationKind::Action, "via", Form::Connector},
    {DeclarationKind::Action, "timeout", Form::Duration},
    {DeclarationKind::Action, "retry", Form::Retry},
    {DeclarationKind::Action, "idempotent", Form::Nothing},
    {DeclarationKind::Action, "approval", Form::Nothing},
    {DeclarationKind::Norm, "when", Form::Condition},
    {DeclarationKind::Norm, "achieve", Form::Condition},
    {DeclarationKind::Norm, "unless", Form::Condition},
    {DeclarationKind::Norm, "deadline", Form::Duration},
    {DeclarationKind::Norm, "priority", Form::Quantity},
    {DeclarationKind::Norm, "utility", Form::Quantity},
    {DeclarationKind::Norm, "conflicts", Form::Goals},
    {DeclarationKind::Norm, "retry", Form::RetryAfter},
    {DeclarationKind::Norm, "forbids", Form::Actions},
    {DeclarationKind::Norm, "violable", Form::Nothing},
};

const ClauseForm* find_form(DeclarationKind owner, std::string_view keyword) {
  for (const ClauseForm& form : clause_forms)
    if (form.owner == owner && form.keyword == keyword) return &form;
  return nullptr;
}

struct ConnectorForm {
  std::string_view name;
  std::uint32_t arity;
  std::string_view usage;
};

constexpr ConnectorForm connector_forms[] = {
    {"host", 0, "host"},
    {"model", 0, "model"},
    {"http", 3, "http(Method, Endpoint, Path)"},
    {"mcp", 2, "mcp(Server, Tool)"},
    {"llm", 2, "llm(Model, Prompt)"},
    {"sql", 2, "sql(Database, Query)"},
};

// "did you mean ...?", or else all the choices.
std::string advice(std::string_view name, const std::vector<std::string_view>& choices) {
  return suggestion(name, choices, fmt::format("the choices are {}", fmt::join(choices, ", ")));
}

}  // namespace

Node Parser::clauses(DeclarationKind kind, std::uint32_t arity) {
  const std::uint32_t first = height();
  while (at(Kind::Name)) {
    const ClauseForm* clause = find_form(kind, spelling(token_));
    if (clause == nullptr) {
      refuse_clause(kind);
      break;
    }
    if (clause->form != Form::Chance) check_clause_is_new(first);
    const std::uint32_t begin = token_.begin;
    const std::uint32_t base = height();
    advance();
    switch (clause->form) {
      case Form::Nothing:
        break;
      case Form::Condition:
      case Form::Effects:
        depth_.allows_delay = clause->form == Form::Condition;
        push(condition());
        depth_.allows_delay = false;
        break;
      case Form::Quantity:
        push(quantity());
        break;
      case Form::Duration:
        push(duration());
        break;
      case Form::Keys:
        key_names(arity);
        break;
      case Form::Refresh:
        push(refresh_step());
        break;
      case Form::Goals:
        do push(head("a desire"));
        while (accept(Kind::Comma));
        break;
      case Form::Actions:
        do push(forbidden_action());
        while (accept(Kind::Comma));
        break;
      case Form::Retry:
      case Form::RetryAfter:
        push(retry_count());
        if (clause->form == Form::RetryAfter && accept_word("after")) push(duration());
        break;
      case Form::Commitment:
        push(one_of("a kind of commitment", {"single_minded", "open_minded", "blind"}));
        break;
      case Form::Yield:
        push(head("a belief"));
        if (accept_word("at")) push(pointer());
        break;
      case Form::Chance:
        push(quantity());
        if (!accept(Kind::Colon))
          fail_expecting("':' and what happens", "write 'chance 0.1: fail' or 'chance 0.1: wet'");
        push(condition());
        break;
      case Form::Choice:
        push(one_of("a way to choose", {"look_ahead", "experience"}));
        if (terms_.back().name() == "look_ahead" && at(Kind::OpenParen)) {
          const std::uint32_t opened_at = open(Kind::OpenParen, "'('");
          push(argument());
          close(Kind::CloseParen, opened_at, "')'");
        }
        break;
      case Form::Conditions:
        do push(condition());
        while (accept(Kind::Comma));
        break;
      case Form::Connector:
        push(connector());
        break;
      case Form::Planner:
        push(planner());
        break;
    }
    push(build(intern({clause->keyword, height() - base}), since(begin)));
  }
  if (kind == DeclarationKind::Norm) complete_norm(first);
  return link_items(first, {Term::nil()});
}

// Its clauses are on the stack, from `first` up.
void Parser::complete_norm(std::uint32_t first) {
  const auto has = [&](std::string_view keyword) {
    return std::ranges::any_of(terms_.from(first),
                               [&](const Term& clause) { return clause.name() == keyword; });
  };
  const bool forbids = has("forbids");
  for (std::uint32_t i = first; i < height(); ++i) {
    const std::string_view word = terms_[i].name();
    const bool fits_both = word == "when" || word == "unless" || word == "deadline";
    if (fits_both || forbids == (word == "forbids" || word == "violable")) continue;
    fail(ranges_[i],
         in_quotes(word) + " is no clause of " + (forbids ? "a prohibition" : "an obligation"),
         "a norm with 'forbids' is a prohibition, and one without it is an obligation");
  }
  if (forbids && !has("when")) push({Term::structure("when", {words.true_atom})});
  push({Term::atom("norm")});
}

Node Parser::forbidden_action() {
  if (at(Kind::DottedName) || at(Kind::Bang))
    fail_expecting("an action", "goals and internal actions cannot be forbidden");
  Node action = head("an action");
  if (!action.term.is_literal() || !action.term.annotations().is_nil()) {
    fail(action.range, "a forbidden action has no annotations, and no variable for a namespace",
         "without them it is forbidden however it is called");
  }
  return action;
}

// Returns only if the name more likely starts the next clause of the file, after a missing dot.
void Parser::refuse_clause(DeclarationKind kind) {
  const Range range{token_.begin, token_.end};
  const std::string_view word = spelling(token_);
  if (indentation(token_) && (indentation(token_) == 0 || at_declaration())) return;

  std::vector<std::string_view> own;
  for (const ClauseForm& form : clause_forms)
    if (form.owner == kind) own.push_back(form.keyword);
  const auto* other = std::ranges::find(clause_forms, word, &ClauseForm::keyword);
  fail(range, fmt::format("{} is no clause of '{}'", in_quotes(word), keyword_of(kind)),
       own.empty() ? "a type has no clauses"
       : other != std::end(clause_forms)
           ? fmt::format("it belongs to '{}'; the choices here are {}", keyword_of(other->owner),
                         fmt::join(own, ", "))
           : advice(word, own));
}

// The clauses before it are on the stack, from `first` up.
void Parser::check_clause_is_new(std::uint32_t first) {
  const Range range{token_.begin, token_.end};
  const std::string_view word = spelling(token_);
  const auto is_goal = [](std::string_view name) {
    return name == "achieve" || name == "maintain";
  };
  for (const Term& earlier : terms_.from(first)) {
    if (earlier.name() == word) fail(range, in_quotes(word) + " is given twice");
    if (is_goal(word) && is_goal(earlier.name())) {
      fail(range, "a desire cannot have both 'achieve' and 'maintain'",
           "'achieve' ends once its condition holds, and 'maintain' goes on watching it");
    }
  }
}

// Pushes them.
void Parser::key_names(std::uint32_t arity) {
  if (accept_word("none")) return;
  const std::vector<std::string_view> names(variables_.begin(), variables_.begin() + arity);
  std::vector<bool> is_key(arity);
  do {
    if (!at(Kind::Variable) && !at(Kind::Name)) fail_expecting("an argument's name or 'none'");
    const Range range{token_.begin, token_.end};
    const std::string_view name = spelling(token_);
    const std::uint32_t index = at(Kind::Variable) ? variable().term.index() : arity;
    if (index >= arity) {
      std::vector<std::string_view> choices = names;
      choices.emplace_back("none");
      fail(range, "the key " + in_quotes(name) + " names no argument", advice(name, choices));
    }
    if (is_key[index]) fail(range, "the key has " + in_quotes(name) + " twice");
    is_key[index] = true;
    push({Term::variable(index), range});
  } while (accept(Kind::Comma));
}

Node Parser::refresh_step() {
  const std::uint32_t begin = token_.begin;
  const bool is_goal = accept(Kind::Bang);
  if (at(Kind::DottedName))
    fail_expecting("an action or a goal", "call it from a plan, and write 'refresh !goal'");
  Node target = head(is_goal ? "a goal" : "an action or '!goal'");
  if (!is_goal) return target;
  push(std::move(target));
  return build(functor_of(StepKind::Achieve), since(begin));
}

Node Parser::retry_count() {
  constexpr double most = 1e9;
  const bool is_plain = at(Kind::Number) && text_[token_.end - 1] <= '9';
  const double count = is_plain ? number_value(spelling(token_)) : -1;
  if (count < 0 || count > most || count != std::trunc(count))
    fail_expecting("the number of retries", "it is a whole number, from 0 to 1000000000");
  return operand();
}

Node Parser::one_of(std::string_view what, const std::vector<std::string_view>& choices) {
  const Token word = token_;
  if (std::ranges::find(choices, spelling(word)) == choices.end())
    fail_expecting(what, advice(spelling(word), choices));
  advance();
  return {Term::atom(spelling(word)), since(word.begin)};
}

Node Parser::planner() {
  const std::string_view name = spelling(token_);
  if (name != "search" && name != "llm")
    fail_expecting("a way to make plans", advice(name, {"search", "llm"}));
  Node node = argument();
  const bool is_plain = node.term.is_literal() && node.term.annotations().is_nil() &&
                        !node.term.is_qualified() && node.term.arity() <= 1;
  const Term given = is_plain && node.term.arity() == 1 ? node.term[0] : Term();
  if (name == "llm" && !given.is_atom())
    fail(node.range, "wrong arguments for 'llm'", "write llm(name), for a model of tenet.toml");
  const bool is_budget = given.is_number() && given.number() >= 1;
  if (name == "search" && (!is_plain || (given && !is_budget)))
    fail(node.range, "wrong arguments for 'search'", "write search, or search(N) with a budget");
  return node;
}

Node Parser::connector() {
  const std::string_view name = spelling(token_);
  const auto* form = std::ranges::find(connector_forms, name, &ConnectorForm::name);
  if (form == std::end(connector_forms)) {
    std::vector<std::string_view> names;
    for (const ConnectorForm& known : connector_forms) names.push_back(known.name);
    fail_expecting("a way to carry out the action", advice(name, names));
  }
  Node node = argument();
  if (!node.term.has(intern({form->name, form->arity})) || !node.term.annotations().is_nil()) {
    fail(node.range, "wrong arguments for " + in_quotes(name),
         fmt::format("write {}", form->usage));
  }
  return node;
}

}  // namespace tenet::syntax
