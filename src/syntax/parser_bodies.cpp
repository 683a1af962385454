// Steps, forks and control blocks.
#include <cmath>

#include "syntax/limits.hpp"
#include "syntax/parser.hpp"

namespace tenet::syntax {
namespace {

bool is_sign(Kind kind) { return kind == Kind::Plus || kind == Kind::Minus; }

// Tokens that no formula holds, outside braces.
bool belongs_to_steps(Kind kind) {
  using enum Kind;
  return kind == Semicolon || kind == ForkAnd || kind == ForkOr || kind == Bang ||
         kind == DoubleBang || kind == Question || kind == If || kind == For || kind == While;
}

// Tokens that make a sign before them a change of belief.
bool follows_step_sign(Kind kind) {
  using enum Kind;
  return is_sign(kind) || kind == Less || kind == Greater || kind == Name || kind == Tilde ||
         kind == DoubleColon || kind == OpenBrace;
}

}  // namespace

Node Parser::body() {
  const std::uint32_t first = height();
  steps();
  return link_steps(first);
}

// Pushes one step or more.
void Parser::steps() {
  while (true) {
    const bool ended_in_block = fork(Kind::ForkOr);
    const bool separated = accept(Kind::Semicolon) || ended_in_block;
    if (!at_step()) return;
    if (separated) continue;
    // At the margin, this is more likely the next plan.
    if (is_sign(token_.kind) && indentation(token_) == 0) return;
    warn("old-syntax", {previous_end_, previous_end_}, "missing ';' between two steps",
         "only Jason 2 lets it be left out");
  }
}

bool Parser::at_step() const {
  using enum Kind;
  if (is_sign(token_.kind)) return next_.kind != Bang && next_.kind != Question;
  // `{include(...)}` at the margin follows a plan that lacks its dot.
  if (at(OpenBrace)) return depth_.nesting > 0 || indentation(token_) != 0;
  return at_literal() || at(Bang) || at(DoubleBang) || at(Question) || at(If) || at(For) ||
         at(While) || at(Not) || at(OpenParen) || at(OpenBracket) || at(Number) || at(String);
}

// Pushes a fork of the branches between `separator`s, or else the steps of the only branch. True
// if the last of them ended in a block.
bool Parser::fork(Kind separator) {
  const bool is_race = separator == Kind::ForkOr;
  const auto branch = [&] { return is_race ? fork(Kind::ForkAnd) : step(); };
  const std::uint32_t begin = token_.begin;
  const std::uint32_t first = height();
  bool ended_in_block = branch();
  if (!at(separator)) return ended_in_block;

  Node first_branch = link_steps(first);
  push({is_race ? words.or_atom : words.and_atom});
  push(std::move(first_branch));
  while (accept(separator)) {
    const std::uint32_t start = height();
    ended_in_block = branch();
    push(link_steps(start));
  }
  push(build(intern({".fork", height() - first, Role::InternalAction}), since(begin)));
  return ended_in_block;
}

bool Parser::step() {
  const std::uint32_t begin = token_.begin;
  if (at(Kind::If) || at(Kind::For) || at(Kind::While)) {
    push(at(Kind::If) ? conditional() : loop());
    return true;
  }
  if (next_.kind == Kind::OpenBrace && accept_word("undo")) {
    push(block());
    push(build(intern({".undo", 1, Role::InternalAction}), since(begin)));
    return true;
  }
  if (!at_step()) fail_expecting("a step");
  if (const auto kind = step_operator()) {
    push(operator_step(*kind, begin));
  } else if (at(Kind::OpenParen) && group_holds_steps()) {
    open(Kind::OpenParen, "'('");
    steps();
    close(Kind::CloseParen, begin, "';' or ')'");
  } else {
    Node node = formula();
    if (depth_.quotes == 0 && (node.term.is_number() || node.term.is_string()))
      fail(node.range, "expected a step, found " + quote(node.range));
    push(std::move(node));
  }
  return false;
}

std::optional<StepKind> Parser::step_operator() {
  using enum StepKind;
  if (accept(Kind::Bang)) return Achieve;
  if (accept(Kind::DoubleBang)) return Spawn;
  if (accept(Kind::Question)) return Test;
  if (accept(Kind::Minus))
    return accept(Kind::Plus) ? Replace : accept(Kind::Minus) ? RemoveNewFocus : Remove;
  if (!accept(Kind::Plus)) return std::nullopt;
  if (accept(Kind::Less)) return Add;
  return accept(Kind::Plus) ? AddNewFocus : accept(Kind::Greater) ? AddLast : Add;
}

Node Parser::operator_step(StepKind kind, std::uint32_t begin) {
  using enum StepKind;
  const std::string_view sign = functor_of(kind).name();
  if (kind != Test && at(Kind::DottedName) && text_[token_.begin] == '.') {
    fail({begin, token_.end}, "an internal action cannot follow " + in_quotes(sign),
         "call it by its name alone");
  }
  const bool is_goal = kind == Achieve || kind == Spawn;
  if (is_goal && !at_literal()) fail_expecting("a goal after " + in_quotes(sign));
  Node target =
      is_goal || (kind != Test && at(Kind::DottedName)) ? literal(Dots::Suspect) : formula();
  if (depth_.quotes == 0 && (target.term.is_number() || target.term.is_string()))
    fail(target.range,
         "expected a belief after " + in_quotes(sign) + ", found " + quote(target.range));

  const bool is_plan = target.term.has(words.plan);
  push(std::move(target));
  if (!is_plan) return build(functor_of(kind), since(begin));
  if (kind == Remove) return build(intern({".remove_plan", 1, Role::InternalAction}), since(begin));
  if (kind != Add && kind != AddLast)
    fail(since(begin), "a plan cannot follow " + in_quotes(sign), "use '+', '+>' or '-'");
  push({words.self});
  push({Term::atom(kind == Add ? "begin" : "end")});
  return build(intern({".add_plan", 3, Role::InternalAction}), since(begin));
}

// Tells `(a; b) ||| c` from `(A + B) > C`. One look ahead settles every parenthesis up to the
// matching one, so no token is surveyed twice.
bool Parser::group_holds_steps() {
  if (token_.begin < surveyed_until_) return step_groups_.contains(token_.begin);
  step_groups_.clear();
  Lexer ahead(text_, token_.begin);
  Stack<Token> open_brackets;
  Kind previous = Kind::End;
  bool after_leading_sign = false;
  do {
    const Token token = ahead.next();
    surveyed_until_ = token.end;
    if (token.kind == Kind::End) break;
    // Only `undo` puts a block after a name.
    const bool opens_undo = token.kind == Kind::OpenBrace && previous == Kind::Name;
    if (opens_undo || belongs_to_steps(token.kind) ||
        (after_leading_sign && follows_step_sign(token.kind))) {
      for (std::uint32_t i = open_brackets.size(); i-- > 0;) {
        const Token& bracket = open_brackets[i];
        if (bracket.kind != Kind::OpenParen || !step_groups_.insert(bracket.begin).second) break;
      }
    }
    if (token.kind == Kind::OpenParen || token.kind == Kind::OpenBrace) open_brackets.push(token);
    if (token.kind == Kind::CloseParen || token.kind == Kind::CloseBrace) open_brackets.drop();
    // A clause ends here with a parenthesis open, and the next one has no say in what it holds.
    if (token.kind == Kind::Dot && open_brackets.back().kind == Kind::OpenParen) break;
    after_leading_sign = previous == Kind::OpenParen && is_sign(token.kind);
    previous = token.kind;
  } while (!open_brackets.empty() && open_brackets.size() <= 2 * limits::nesting);
  return step_groups_.contains(token_.begin);
}

Node Parser::conditional() {
  const int outer_elifs = depth_.elifs;
  Stack<std::uint32_t> begins;
  while (true) {
    begins.push(token_.begin);
    guard();
    push(block());
    if (!at(Kind::Elif)) break;
    if (++depth_.elifs > limits::elif_branches) {
      fail_limit("this is past the limit of " + std::to_string(limits::elif_branches) + " 'elif's",
                 "give each case a plan of its own");
    }
  }
  Node otherwise{words.empty_body};
  if (accept(Kind::Else)) {
    if (at(Kind::If)) fail_expecting("'{'", "'else if' is written 'elif'");
    otherwise = block();
  }
  depth_.elifs = outer_elifs;

  while (true) {
    const bool has_else = !otherwise.term.identical(words.empty_body);
    if (has_else) push(otherwise);
    Node node = build(has_else ? words.if_then_else : words.if_then, since(begins.pop()));
    if (begins.empty()) return node;
    push(std::move(node));
    otherwise = link_steps(height() - 1);
  }
}

Node Parser::loop() {
  const std::uint32_t begin = token_.begin;
  Term functor = at(Kind::For) ? words.foreach : words.loop;
  guard();
  if (functor.identical(words.foreach) && accept_word("parallel")) {
    functor = intern({".parallel", 3, Role::InternalAction});
    push(parallel_options());
  }
  push(block());
  return build(functor, since(begin));
}

Node Parser::parallel_options() {
  if (!at(Kind::OpenParen)) return {Term::nil()};
  const std::uint32_t first = height();
  const std::uint32_t begin = open(Kind::OpenParen, "'('");
  do {
    Node option = argument();
    check_parallel_option(option, first);
    push(std::move(option));
  } while (accept(Kind::Comma));
  close(Kind::CloseParen, begin, "',' or ')'");
  return {link_items(first, {Term::nil()}).term, since(begin)};
}

// The options before it are on the stack, from `first` up.
void Parser::check_parallel_option(const Node& option, std::uint32_t first) {
  const Term& term = option.term;
  const std::string_view name = term.is_literal() ? term.name() : "";
  const std::vector<std::string_view> known{"best_effort", "within", "limit"};
  const std::string usage = "the options are best_effort, within(Duration) and limit(Count)";
  if (std::ranges::find(known, name) == known.end()) {
    fail(option.range, quote(option.range) + " is no option of 'parallel'",
         suggestion(name, known, usage));
  }
  if (!term.has(intern({name, name == "best_effort" ? 0U : 1U})))
    fail(option.range, "wrong arguments for " + in_quotes(name), usage);
  for (const Term& earlier : terms_.from(first))
    if (earlier.has(term.functor())) fail(option.range, in_quotes(name) + " is given twice");
  if (term.arity() == 0 || term[0].is_variable() || term[0].is_deferred()) return;

  const double value = term[0].is_number() ? term[0].number() : -1;
  if (name == "within" && value < 0)
    fail(option.range, "'within' needs a duration that is not negative, such as 5s");
  if (name == "limit" && (value < 1 || value != std::trunc(value)))
    fail(option.range, "'limit' needs a whole number, 1 or more");
}

// Pushes the condition of `keyword (condition)`.
void Parser::guard() {
  advance();
  const std::uint32_t opened_at = open(Kind::OpenParen, "'(' and a condition");
  push(condition());
  close(Kind::CloseParen, opened_at, "')'");
}

Node Parser::block() {
  const std::uint32_t begin = open(Kind::OpenBrace, "'{'");
  Term term = at(Kind::CloseBrace) ? words.empty_body : body().term;
  close(Kind::CloseBrace, begin, "';' or '}'");
  return {std::move(term), since(begin)};
}

// Makes a body of the steps from `first` up. As `make_body` in quoted code; elsewhere a last
// variable gets a link too, so that it has a span.
Node Parser::link_steps(std::uint32_t first) {
  Node rest{words.empty_body};
  if (height() == first) return rest;
  const std::uint32_t end = ranges_.back().end;
  if (depth_.quotes > 0) {
    const Term& last = terms_.back();
    const bool is_bare = last.has(words.decorated) && last[0].identical(implicit_space()) &&
                         last[1].is_variable() && last.annotations().is_nil();
    if (is_bare || last.is_variable()) rest = pop();
    if (is_bare) rest.term = rest.term[1];
  }
  while (height() > first) {
    const std::uint32_t begin = ranges_.back().begin;
    push(std::move(rest));
    rest = build(words.body, {begin, end});
  }
  return rest;
}

}  // namespace tenet::syntax
