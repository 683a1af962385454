// Literals, calls and lists.
#include "syntax/parser.hpp"
#include "term/global_names.hpp"
#include "term/literal.hpp"
#include "term/order.hpp"

namespace tenet::syntax {
namespace {

bool is_function(std::string_view name, std::uint32_t arity) {
  return name.starts_with("math.") || name == "system.time" ||
         (arity == 1 &&
          (name == ".length" || name == ".count" || name == words.rule_function.name()));
}

bool is_name(Kind kind) {
  return kind == Kind::Name || kind == Kind::DottedName || kind == Kind::Backquoted;
}

}  // namespace

bool Parser::at_literal() const {
  return is_name(token_.kind) || at(Kind::Variable) || at(Kind::Tilde) || at(Kind::DoubleColon);
}

const Term& Parser::implicit_space() const {
  return depth_.arguments > 0 ? words.default_space : module_.space;
}

Node Parser::space_prefix() {
  if (accept(Kind::DoubleColon)) return {module_.space};
  if (next_.kind != Kind::DoubleColon || !(is_name(token_.kind) || at(Kind::Variable)))
    return {implicit_space()};
  Node space;
  if (at(Kind::Variable)) {
    space = variable();
  } else {
    std::string buffer;
    const std::string_view written = spelling(token_);
    space = {
        written == "this_ns" ? module_.space : module_.space_named(name_value(written, buffer)),
        {token_.begin, token_.end}};
    advance();
  }
  advance();
  return space;
}

Node Parser::literal(Dots dots) {
  const std::uint32_t begin = token_.begin;
  if (at(Kind::Variable) && next_.kind != Kind::DoubleColon && next_.kind != Kind::OpenBracket &&
      implicit_space().identical(words.default_space))
    return variable();
  const Node space = space_prefix();
  const bool negated = accept(Kind::Tilde);
  if (at(Kind::Variable)) {
    const Node core = variable();
    const Node notes = annotations();
    return decorated(space, negated, core, notes, since(begin));
  }
  if (!is_name(token_.kind)) fail_expecting("a name or a variable");

  const Token word = token_;
  std::string buffer;
  SymbolKey key{.name = name_value(spelling(word), buffer), .negated = negated};
  advance();
  key.arity = arguments();
  if (word.kind == Kind::DottedName && dots == Dots::Call) {
    if (negated) fail(since(begin), "an internal action cannot take '~'", "negate it with 'not'");
    if (at(Kind::OpenBracket)) fail(since(begin), "an internal action cannot have annotations");
    return call(key.name, key.arity, space.term, since(begin));
  }
  if (word.kind == Kind::DottedName && dots == Dots::Suspect) {
    warn("dotted-name", {word.begin, word.end},
         in_quotes(key.name) + " is read as a plain name here, and calls nothing",
         key.name.starts_with('.')
             ? "if this is a step, the one before it must end in ';' and not in '.'"
             : "a dot that ends a clause needs a space after it");
  }
  Node notes = annotations();

  const bool verbatim = word.kind == Kind::Backquoted;
  if (!verbatim && key.name == "this_ns" && depth_.arguments > 0 && word.begin == begin &&
      word.end == previous_end_) {
    return {module_.space, since(begin)};
  }
  const bool placed = !space.term.identical(words.default_space) &&
                      (verbatim || !is_global_name(key.name, key.arity));
  if (placed && space.term.is_symbol()) key.space = space.term;
  Node node = build(intern(key), since(begin), std::move(notes));
  if (!placed || key.space) return node;
  return decorated(space, false, node, {Term::nil()}, node.range);
}

// A literal in a place that no variable may take.
Node Parser::head(std::string_view what) {
  if (!at_literal()) fail_expecting(what);
  Node node = literal(Dots::Suspect);
  const Term& core = node.term.is(Role::Decorated) ? node.term[1] : node.term;
  if (core.is_variable()) {
    fail(node.range, "expected " + std::string(what) + ", found the variable " + quote(node.range),
         "a name starts with a lower-case letter");
  }
  return node;
}

Node Parser::decorated(const Node& space, bool negated, const Node& core, const Node& annotations,
                       Range range) {
  Term term = decorate(space.term, negated, core.term, annotations.term);
  if (term.is(Role::Decorated)) {
    record(term, 0, space.range);
    record(term, 1, core.range);
    record(term, 2, annotations.range);
  }
  return {std::move(term), range};
}

Node Parser::argument(Kind terminator) {
  ++depth_.arguments;
  Node node = formula(terminator);
  --depth_.arguments;
  return node;
}

// Pushes them, and returns how many there are.
std::uint32_t Parser::arguments() {
  if (!at(Kind::OpenParen)) return 0;
  const std::uint32_t first = height();
  const std::uint32_t opened_at = open(Kind::OpenParen, "'('");
  if (at(Kind::CloseParen)) fail_expecting("an argument", "with no arguments, leave out the '()'");
  do push(argument());
  while (accept(Kind::Comma));
  close(Kind::CloseParen, opened_at, "',' or ')'");
  return height() - first;
}

Node Parser::call(std::string_view name, std::uint32_t arity, const Term& space, Range range) {
  if (module_.functions != nullptr && !module_.functions->empty()) {
    const auto found = module_.functions->find({std::string(name), arity});
    if (found != module_.functions->end()) {
      push(build(intern({found->second, arity}), range));
      return build(words.rule_function, range);
    }
  }
  if (name == ".include" && arity == 1 && !space.identical(words.default_space)) {
    push({space});
    ++arity;
  }
  const bool gives_number =
      is_function(name, arity) || std::ranges::count(module_.host_functions, name) > 0;
  const Role role = gives_number ? Role::Function : Role::InternalAction;
  return build(intern({name, arity, role}), range);
}

Node Parser::annotations() { return at(Kind::OpenBracket) ? list(true) : Node{Term::nil()}; }

Node Parser::list(bool is_set) {
  const std::uint32_t first = height();
  const std::uint32_t begin = open(Kind::OpenBracket, "'['");
  Node rest{Term::nil()};
  // `[a|[b|[c]]]` is one list, so its inner brackets are only counted.
  std::uint32_t inner_lists = 0;
  while (true) {
    if (!at(Kind::CloseBracket) && !at(Kind::Bar)) {
      do
        push(is_set && at(Kind::While) && depth_.labels > 0 ? while_annotation()
                                                            : argument(Kind::Bar));
      while (accept(Kind::Comma));
    }
    if (!accept(Kind::Bar)) break;
    if (at(Kind::Variable)) {
      rest = variable();
      break;
    }
    if (!accept(Kind::OpenBracket))
      fail_expecting("a variable or a list after '|'", "in a list, 'a | b' needs parentheses");
    ++inner_lists;
  }
  for (; inner_lists > 0; --inner_lists) expect(Kind::CloseBracket, "']'");
  close(Kind::CloseBracket, begin, rest.term.is_nil() ? "',' or ']'" : "']'");

  if (is_set) sort_from(first);
  return {link_items(first, std::move(rest)).term, since(begin)};
}

// Makes a list of the nodes from `first` up.
Node Parser::link_items(std::uint32_t first, Node rest) {
  while (height() > first) {
    Node item = pop();
    Term cell = Term::cons(std::move(item.term), std::move(rest.term));
    record(cell, 0, item.range);
    record(cell, 1, rest.range);
    rest = {std::move(cell), {item.range.begin, previous_end_}};
  }
  return rest;
}

// As `annotation_set` would, but before the cells exist, so that each item keeps its span.
void Parser::sort_from(std::uint32_t first) {
  if (height() - first < 2) return;
  Stack<Node> items;
  while (height() > first) items.push(pop());
  std::ranges::sort(items, [](const Node& a, const Node& b) {
    const int order = compare(a.term, b.term);
    return order != 0 ? order < 0 : a.range.begin < b.range.begin;
  });
  for (Node& item : items)
    if (height() == first || compare(item.term, terms_.back()) != 0) push(std::move(item));
}

// A literal takes the module's namespace before it is known to be a mere operand.
void Parser::remove_implicit_space(Node& node) {
  const Term& space = implicit_space();
  if (space.identical(words.default_space)) return;
  const Term& term = node.term;
  if (term.is(Role::Decorated) && term[0].identical(space)) {
    replace(node,
            decorate(words.default_space, term.symbol().negated, term[1], term.annotations()));
  } else if (term.is_literal() && space_of(term).identical(space)) {
    replace(node, with_space(term, words.default_space));
  }
}

}  // namespace tenet::syntax
