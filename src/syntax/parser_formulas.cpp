// Logic, relations and arithmetic. Operators wait on a stack, so a chain of any length is a loop.
#include "syntax/limits.hpp"
#include "syntax/parser.hpp"
#include "term/literal.hpp"

namespace tenet::syntax {
namespace {

enum Precedence : std::uint8_t { Or, And, Not, Comparison, Sum, Product, Power };

struct Infix {
  const Term* functor = nullptr;
  Precedence precedence = Or;
};

Infix infix(Kind kind) {
  switch (kind) {
      // clang-format off
    case Kind::Bar:            return {&functor_of(Connective::Or), Or};
    case Kind::Ampersand:      return {&functor_of(Connective::And), And};
    case Kind::Less:           return {&functor_of(Relation::Less), Comparison};
    case Kind::LessOrEqual:    return {&functor_of(Relation::LessOrEqual), Comparison};
    case Kind::Greater:        return {&functor_of(Relation::Greater), Comparison};
    case Kind::GreaterOrEqual: return {&functor_of(Relation::GreaterOrEqual), Comparison};
    case Kind::Equal:          return {&functor_of(Relation::Equal), Comparison};
    case Kind::NotEqual:       return {&functor_of(Relation::NotEqual), Comparison};
    case Kind::Unify:          return {&functor_of(Relation::Unify), Comparison};
    case Kind::Decompose:      return {&functor_of(Relation::Decompose), Comparison};
    case Kind::Plus:           return {&functor_of(Arithmetic::Add), Sum};
    case Kind::Minus:          return {&functor_of(Arithmetic::Subtract), Sum};
    case Kind::Star:           return {&functor_of(Arithmetic::Multiply), Product};
    case Kind::Slash:          return {&functor_of(Arithmetic::Divide), Product};
    case Kind::Div:            return {&functor_of(Arithmetic::Div), Product};
    case Kind::Mod:            return {&functor_of(Arithmetic::Mod), Product};
    case Kind::DoubleStar:     return {&functor_of(Arithmetic::Power), Power};
    default:                   return {};
      // clang-format on
  }
}

// The usual ends of a formula that is a single term.
bool closes_operand(Kind kind) {
  return kind == Kind::Comma || kind == Kind::CloseParen || kind == Kind::CloseBracket ||
         kind == Kind::Semicolon || kind == Kind::Dot || kind == Kind::End;
}

bool binds_first(int earlier, Precedence later) {
  return earlier > later || (earlier == later && (later == Sum || later == Product));
}

// `lib.f(X)` reads as an action until it turns out to be an operand.
bool may_be_java_function(const Term& term) {
  return term.is(Role::InternalAction) && !term.name().starts_with('.');
}

bool may_be_number(const Term& term) {
  if (term.is(Role::Decorated)) return term[1].is_variable();
  return term.is_number() || term.is_variable() || term.is_deferred() || may_be_java_function(term);
}

}  // namespace

Node Parser::formula(Kind terminator) {
  const std::uint32_t base = operators_.size();
  const auto waiting = [&] { return operators_.size() > base ? operators_.back().precedence : -1; };
  while (true) {
    if (at(Kind::Not)) negations();
    Node node = operand();
    if (operators_.size() == base && closes_operand(token_.kind)) return node;
    push(std::move(node));
    while (at(Kind::For) && depth_.allows_delay && depth_.arguments + depth_.quotes == 0) {
      while (operators_.size() > base) reduce();
      delay();
    }
    const auto [functor, precedence] = infix(token_.kind);
    if (functor == nullptr || ends_formula(terminator)) break;
    while (binds_first(waiting(), precedence)) reduce();
    if (precedence == Comparison && waiting() == Comparison)
      fail({token_.begin, token_.end}, "comparisons cannot be chained", "write 'A < B & B < C'");
    prepare_operand(*functor);
    operators_.push({functor, precedence, ranges_.back().begin});
    advance();
  }
  while (operators_.size() > base) reduce();
  return pop();
}

// A sign may instead open the next plan or step, where a '.' or a ';' was left out.
bool Parser::ends_formula(Kind terminator) const {
  if (at(terminator)) return true;
  if (!at(Kind::Plus) && !at(Kind::Minus)) return false;
  if (next_.kind == Kind::Bang || next_.kind == Kind::Question) return true;
  return depth_.arguments == 0 && !may_be_number(terms_.back()) && indentation(token_);
}

void Parser::negations() {
  while (at(Kind::Not)) {
    if (next_.kind == Kind::Not) {
      warn("old-syntax", {token_.begin, next_.end}, "'not not' is Jason 2 syntax",
           "write 'not (not ...)'");
    }
    enter();
    operators_.push({&functor_of(Connective::Not), Not, token_.begin});
    advance();
  }
}

void Parser::reduce() {
  const Operator op = operators_.pop();
  if (op.precedence == Not) leave();
  prepare_operand(*op.functor);
  push(build(*op.functor, {op.begin, ranges_.back().end}));
}

// Puts `for D` after the node on top of the stack.
void Parser::delay() {
  if (++depth_.delays > limits::delays) {
    fail_limit("this is past the limit of " + std::to_string(limits::delays) + " 'for's",
               "give a part of the condition a 'derive' of its own");
  }
  prepare_operand(delay_functor());
  const std::uint32_t begin = ranges_.back().begin;
  advance();
  push(duration());
  push(build(delay_functor(), since(begin)));
}

// An expression whose value is a number.
Node Parser::quantity() {
  push(argument());
  if (!may_be_number(terms_.back()))
    fail(ranges_.back(), "expected a number, found " + quote(ranges_.back()));
  prepare_operand(functor_of(Arithmetic::Identity));
  return pop();
}

// Checks the node on top of the stack, and adapts it to its operator.
void Parser::prepare_operand(const Term& functor) {
  if (terms_.back().is_variable()) return;
  Node node = pop();
  if (functor.is(Role::Connective)) {
    require_condition(node);
    push(std::move(node));
    return;
  }
  if (depth_.delays > 0 && node.term.has(delay_functor()))
    fail(node.range, quote(node.range) + " is a condition, and has no value");
  remove_implicit_space(node);
  if (functor.is(Role::Arithmetic)) {
    if (!may_be_number(node.term)) {
      fail(node.range, quote(node.range) + " is not a number, so arithmetic cannot use it",
           node.term.is_string() ? "join strings with .concat"
           : node.term.is_atom() ? "a variable starts with a capital letter"
                                 : "");
    }
    if (may_be_java_function(node.term)) {
      const Term function = intern({node.term.name(), node.term.arity(), Role::Function});
      replace(node, make_literal(function, node.term.args(), Term::nil()));
    }
  }
  push(std::move(node));
}

// Data and quoted code may hold anything, since any value can be substituted into them.
void Parser::require_condition(const Node& node) {
  if (depth_.arguments == 0 && depth_.quotes == 0 &&
      (node.term.is_number() || node.term.is_string())) {
    fail(node.range, quote(node.range) + " is neither true nor false, so it is no condition");
  }
}

Node Parser::condition() {
  Node node = formula();
  require_condition(node);
  return node;
}

Node Parser::operand() {
  const Token first = token_;
  if (at_literal()) return literal(Dots::Call);
  switch (first.kind) {
    case Kind::Number:
      advance();
      return {Term::number(number_value(spelling(first))), since(first.begin)};
    case Kind::String: {
      std::string buffer;
      advance();
      return {Term::string(unquote(spelling(first), buffer)), since(first.begin)};
    }
    case Kind::OpenBracket:
      return list(false);
    case Kind::OpenBrace:
      return quoted_code();
    case Kind::Plus:
    case Kind::Minus:
      return signed_operand();
    case Kind::OpenParen: {
      open(Kind::OpenParen, "'('");
      Node inner = formula();
      close(Kind::CloseParen, first.begin, "')'");
      return {std::move(inner.term), since(first.begin)};
    }
    default:
      fail_expecting("a term");
  }
}

Node Parser::signed_operand() {
  const std::uint32_t begin = token_.begin;
  const bool negative = at(Kind::Minus);
  advance();
  if (at(Kind::Number)) {
    const double value = operand().term.number();
    return {Term::number(negative ? -value : value), since(begin)};
  }
  const Term& functor = functor_of(negative ? Arithmetic::Negate : Arithmetic::Identity);
  enter();
  push(operand());
  leave();
  prepare_operand(functor);
  return build(functor, since(begin));
}

}  // namespace tenet::syntax
