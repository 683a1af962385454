// Declarations, up to the end of their heads.
#include <cmath>

#include "mind/reconsider/policy.hpp"
#include "syntax/parser.hpp"
#include "term/global_names.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet::syntax {

bool Parser::at_declaration() const {
  if (!at(Kind::Name) ||
      (next_.kind != Kind::Name && next_.kind != Kind::Backquoted && next_.kind != Kind::Tilde))
    return false;
  return std::ranges::find(declaration_keywords, spelling(token_)) != declaration_keywords.end();
}

// `first` was read as a belief, but a name follows it.
std::string Parser::guess_keyword(const Node& first) const {
  if (!first.term.is_atom() || first.range.end != previous_end_) return "";
  return suggestion(first.term.name(), {declaration_keywords.begin(), declaration_keywords.end()});
}

Node Parser::declaration() {
  const Range word{token_.begin, token_.end};
  const std::string_view keyword = spelling(token_);
  const DeclarationKind kind = declaration_kind(keyword);
  advance();
  if (kind == DeclarationKind::Reconsider) return reconsideration(word.begin);
  if (kind == DeclarationKind::Conduct) return conduct(word.begin);

  const std::uint32_t first = height();
  if (kind == DeclarationKind::Derive) {
    push(head("a belief"));
    push({Term::nil()});
  } else {
    signature(kind);
  }
  const Term declared = terms_[first];
  if (!declared.is_literal())
    fail(ranges_[first], "the namespace of a declaration cannot be a variable");
  if (!declared.annotations().is_nil() || at(Kind::OpenBracket))
    fail(ranges_[first], "the head of a declaration cannot have annotations");
  if (declared.identical(words.true_atom) || declared.identical(words.false_atom))
    fail(ranges_[first], quote(ranges_[first]) + " cannot be declared");

  push(clauses(kind, declared.arity()));
  if (kind == DeclarationKind::Derive && terms_.back().is_nil())
    fail_expecting("'when' and a condition", at(Kind::Neck) ? "'derive' has 'when' for ':-'" : "");
  Node node =
      build(intern({kind == DeclarationKind::Norm ? "desire" : keyword, 3}), since(word.begin));
  final_dot("declaration");
  return node;
}

Node Parser::reconsideration(std::uint32_t begin) {
  const Node policy = head("a policy");
  push(policy);
  push({Term::nil()});
  const std::uint32_t first = height();
  const std::string name = to_text(with_space(policy.term, words.default_space));
  if (!reconsider::Policy::named(name)) {
    if (policy.term.is_literal() && policy.term.name() == "every")
      fail(policy.range, "'every' takes a number of actions, as in every(3)",
           "it is a whole number, from 1 to 4294967295");
    if (!policy.term.is_literal() || policy.term.arity() > 0 || !policy.term.annotations().is_nil())
      fail(policy.range, quote(policy.range) + " is no policy",
           "write cautious, bold, every(N), reactive, adaptive or the name of a rule");
    SymbolKey rule = SymbolKey::of(policy.term.symbol());
    for (const std::string_view argument : {"_Current", "_Candidate", "_Facts"}) {
      push({Term::variable(rule.arity++), policy.range});
      variables_.push(argument);
    }
    push(build(intern(rule), policy.range));
    push(build(intern({"when", 1}), policy.range));
  }
  if (const std::uint32_t by = token_.begin; accept_word("by")) {
    if (!at(Kind::Bang)) fail_expecting("'!' and a goal", "the goal's plan does the thinking");
    push(refresh_step());
    push(build(intern({"by", 1}), since(by)));
  }
  push(link_items(first, {Term::nil()}));
  Node node = build(intern({"reconsider", 3}), since(begin));
  final_dot("declaration");
  return node;
}

Node Parser::conduct(std::uint32_t begin) {
  push(one_of("a type of agent", {"social", "selfish", "stable"}));
  push({Term::nil()});
  push({Term::nil()});
  Node node = build(intern({"conduct", 3}), since(begin));
  final_dot("declaration");
  return node;
}

// Pushes the head, and then the list of its parameters.
void Parser::signature(DeclarationKind kind) {
  const std::uint32_t begin = token_.begin;
  const bool is_record = kind == DeclarationKind::Type;
  if (is_record && (at(Kind::Tilde) || next_.kind == Kind::DoubleColon))
    fail({begin, next_.end}, "the name of a type cannot have '~' or a namespace");
  // A record is an argument, and those are outside the module's namespace.
  const Term space = is_record ? words.default_space : space_prefix().term;
  SymbolKey key{.negated = accept(Kind::Tilde)};
  if (!at(Kind::Name) && !at(Kind::Backquoted)) fail_expecting("a name");
  const bool verbatim = at(Kind::Backquoted);
  std::string buffer;
  key.name = name_value(spelling(token_), buffer);
  advance();

  std::vector<Node> parameters;
  if (at(Kind::OpenParen)) {
    const std::uint32_t opened_at = open(Kind::OpenParen, "'('");
    if (at(Kind::CloseParen))
      fail_expecting("an argument", "with no arguments, leave out the '()'");
    do parameters.push_back(parameter(kind));
    while (accept(Kind::Comma));
    close(Kind::CloseParen, opened_at, "',' or ')'");
  }
  key.arity = static_cast<std::uint32_t>(parameters.size());
  if (!space.identical(words.default_space) && (verbatim || !is_global_name(key.name, key.arity)))
    key.space = space;
  push(build(intern(key), since(begin)));

  const std::uint32_t first = height();
  for (Node& node : parameters) push(std::move(node));
  push(link_items(first, {Term::nil()}));
}

// Pushes the head's argument, and returns what is said about it.
Node Parser::parameter(DeclarationKind kind) {
  const Range first{token_.begin, token_.end};
  const bool is_goal = kind == DeclarationKind::Desire || kind == DeclarationKind::Norm;
  const bool is_out = next_.kind == Kind::Variable && accept_word("out");
  if (is_out && kind != DeclarationKind::Desire && kind != DeclarationKind::Action)
    fail(first, "only an action or a desire has 'out' arguments");

  if (is_goal) {
    const std::string owner(keyword_of(kind));
    push(argument());
    if (terms_.back().is_open() && !terms_.back().is_variable()) {
      fail(ranges_.back(), "an argument of a " + owner + " is a variable or a constant",
           "take it apart in a condition or a plan");
    }
    if (at(Kind::Colon))
      fail_expecting("',' or ')'", "the arguments of a " + owner + " have no types");
  } else {
    push(parameter_name());
  }

  const bool is_typed = accept(Kind::Colon);
  if (is_typed && !at(Kind::Name) && !at(Kind::Backquoted))
    fail_expecting("a type such as 'atom' or 'number'");
  push(is_typed ? argument() : Node{Term::atom("term")});
  push({Term::atom(is_out ? "out" : "in")});
  push(!is_goal && accept_word("at") ? pointer() : Node{Term::atom("none")});
  return build(intern({"parameter", 3}), since(first.begin));
}

Node Parser::parameter_name() {
  if (!at(Kind::Variable) || text_[token_.begin] == '_')
    fail_expecting("the name of an argument", "write 'Name: type', with a capital letter");
  const std::uint32_t earlier = variables_.size();
  Node name = variable();
  if (name.term.index() < earlier) fail(name.range, "two arguments are named " + quote(name.range));
  return name;
}

Node Parser::pointer() {
  if (!at(Kind::String)) fail_expecting("a JSON pointer such as \"/price/total\"");
  Node node = operand();
  if (!node.term.text().empty() && !node.term.text().starts_with('/'))
    fail(node.range, "a JSON pointer starts with '/'", "\"\" stands for the whole");
  return node;
}

Node Parser::duration() {
  const std::uint32_t begin = token_.begin;
  const bool negative = next_.kind == Kind::Number && accept(Kind::Minus);
  if (!at(Kind::Number)) {
    fail_expecting("a duration such as 30s",
                   at(Kind::Variable) ? "in a declaration, a duration is a constant" : "");
  }
  Node node = operand();
  if (negative) fail(since(begin), "a duration cannot be negative");
  if (std::isinf(node.term.number())) fail(node.range, "this duration is too long");
  if (at(Kind::Name) && token_.begin == previous_end_) {
    fail({token_.begin, token_.end}, in_quotes(spelling(token_)) + " is no unit of time",
         "the units are ms, s, min, h and d");
  }
  return node;
}

}  // namespace tenet::syntax
