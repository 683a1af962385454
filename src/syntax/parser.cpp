// The parser's machinery: brackets, the stack of nodes, spans and variables.
#include "syntax/parser.hpp"

#include "syntax/limits.hpp"

namespace tenet::syntax {

Term Module::space_named(std::string_view name) const {
  const auto found = private_spaces.find(name);
  return found != private_spaces.end() ? found->second : Term::atom(name);
}

Parser::Parser(std::shared_ptr<const SourceFile> file, std::string_view text, std::uint32_t begin,
               const Module& module, Reporter& reporter)
    : file_(std::move(file)),
      text_(text),
      module_(module),
      reporter_(reporter),
      lexer_(text, begin),
      token_(lexer_.next()),
      next_(lexer_.next()),
      previous_end_(begin) {}

std::optional<std::uint32_t> Parser::indentation(const Token& token) const {
  std::uint32_t start = token.begin;
  while (start > 0 && (text_[start - 1] == ' ' || text_[start - 1] == '\t')) --start;
  if (start > 0 && text_[start - 1] != '\n' && text_[start - 1] != '\r') return std::nullopt;
  return token.begin - start;
}

void Parser::enter() {
  if (++depth_.nesting <= limits::nesting) return;
  fail_limit("this is nested deeper than the limit of " + std::to_string(limits::nesting),
             "move an inner part to a variable, a rule or a plan of its own");
}

std::uint32_t Parser::open(Kind kind, std::string_view what) {
  const std::uint32_t begin = token_.begin;
  enter();
  expect(kind, what);
  return begin;
}

void Parser::close(Kind kind, std::uint32_t opened_at, std::string_view what) {
  if (!accept(kind)) fail_unclosed(opened_at, what);
  leave();
}

// Takes the arguments from the stack.
Node Parser::build(const Term& functor, Range range, Node annotations) {
  const std::uint32_t arity = functor.arity();
  const std::uint32_t first = height() - arity;
  Term term = Term::structure(functor, terms_.from(first), std::move(annotations.term));
  if (records_spans && term.is_structure()) {
    const Range* ranges = ranges_.begin() + first;
    for (std::uint32_t i = 0; i < arity; ++i) record(term, i, ranges[i]);
    record(term, arity, annotations.range);
  }
  terms_.forget(arity);
  ranges_.forget(arity);
  return {std::move(term), range};
}

// Gives the node built last another term with the same parts, keeping their spans.
void Parser::replace(Node& node, Term term) {
  std::uint32_t first = entries_.size();
  while (first > 0 && entries_[first - 1].parent.identical(node.term))
    entries_[--first].parent = term;
  if (!term.has_parts()) entries_.truncate(first);
  node.term = std::move(term);
}

Node Parser::variable() {
  // Most clauses have a few variables, which a search finds faster than a table.
  constexpr std::uint32_t searched = 16;
  const Range range{token_.begin, token_.end};
  const std::string_view name = spelling(token_);
  advance();

  std::uint32_t index = variables_.size();
  // As in Jason, `_Hint` is as anonymous as `_`, while `_12` is how a variable prints.
  const bool anonymous = name[0] == '_' && (name.size() == 1 || name[1] > '9');
  if (!anonymous) {
    const auto first = variables_.from(0).first(std::min(index, searched));
    if (const auto found = std::ranges::find(first, name); found != first.end()) {
      index = static_cast<std::uint32_t>(found - first.begin());
    } else if (index >= searched) {
      index = later_variables_.try_emplace(name, index).first->second;
    }
  }
  if (index == variables_.size()) variables_.push(name);
  return {Term::variable(index), range};
}

Clause Parser::finish(Node node) {
  Clause clause{std::move(node.term), {variables_.begin(), variables_.end()}, span(node.range)};
  if (!entries_.empty()) {
    clause.map = std::make_shared<SourceMap>(
        std::vector(std::move_iterator(entries_.begin()), std::move_iterator(entries_.end())));
  }
  abandon();
  return clause;
}

int Parser::abandon() {
  terms_.clear();
  ranges_.clear();
  operators_.clear();
  entries_.clear();
  variables_.clear();
  // `clear` would keep the buckets of one huge clause, and wipe them again after every other.
  if (!later_variables_.empty()) later_variables_ = decltype(later_variables_)();
  return std::exchange(depth_, {}).subplans;
}

}  // namespace tenet::syntax
