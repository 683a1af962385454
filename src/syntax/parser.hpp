// The grammar of AgentSpeak, by recursive descent with two tokens in view and no backtracking. It
// builds the terms of term/code.hpp directly. Sequences wait on a stack of the parser's own, so
// only true nesting uses the native one. A rule that cannot go on reports why and throws
// `SyntaxError`.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "syntax/clause.hpp"
#include "syntax/declaration.hpp"
#include "syntax/lexer.hpp"
#include "syntax/reporter.hpp"
#include "syntax/source_map.hpp"
#include "term/code.hpp"

namespace tenet::syntax {

struct Node {
  Term term;
  Range range;  // Empty for a term that was not written.
};

// From a function's name and arity to the predicate that computes it.
using RuleFunctions = std::map<std::pair<std::string, std::uint32_t>, std::string>;

// What directives have made names mean.
struct Module {
  Term space = words.default_space;
  std::map<std::string, Term, std::less<>> private_spaces{};
  const RuleFunctions* functions = nullptr;
  std::span<const std::string> host_functions{};

  // The namespace that `name::` stands for.
  Term space_named(std::string_view name) const;
};

// Reports a token that is a lexical fault, and says whether it was one.
bool report_fault(const Token& token, const std::shared_ptr<const SourceFile>& file,
                  Reporter& reporter);

class Parser {
 public:
  // Reads `text` from `begin` on. Its offsets are those of `file`.
  Parser(std::shared_ptr<const SourceFile> file, std::string_view text, std::uint32_t begin,
         const Module& module, Reporter& reporter);

  const Token& token() const { return token_; }
  const Token& next_token() const { return next_; }
  std::string_view spelling(const Token& token) const {
    return {text_.data() + token.begin, token.end - token.begin};
  }
  bool at(Kind kind) const { return token_.kind == kind; }
  void advance() {
    previous_end_ = token_.end;
    token_ = std::exchange(next_, lexer_.next());
  }
  bool accept(Kind kind) { return at(kind) && (advance(), true); }
  // `what` completes "expected ...".
  void expect(Kind kind, std::string_view what) {
    if (!accept(kind)) fail_expecting(what);
  }
  // How far `token` is indented, if it is the first on its line.
  std::optional<std::uint32_t> indentation(const Token& token) const;
  bool at_literal() const;
  bool at_plan() const;
  bool at_subplans() const;
  bool at_declaration() const;

  Range since(std::uint32_t begin) const { return {begin, previous_end_}; }
  Span span(Range range) const { return {file_, range.begin, range.end}; }
  [[noreturn]] void fail(Range range, std::string message, std::string help = {});
  [[noreturn]] void fail_expecting(std::string_view what, std::string help = {});

  Node formula(Kind terminator = Kind::End);
  // A formula as an argument would be read: outside any module's namespace.
  Node argument(Kind terminator = Kind::End);
  Node belief();
  Node goal();
  Node trigger();
  Node plan();
  Node body();
  Node declaration();
  // `what` names the clause. At the end of a file the dot may be missing.
  void final_dot(std::string_view what);

  // Ends a clause, and starts the numbering of variables afresh.
  Clause finish(Node node);
  // Forgets a broken clause. Returns how many blocks of sub-plans it left open.
  int abandon();

  // Set for text that is one piece, rather than a file: it needs no final dot.
  bool is_fragment = false;
  bool records_spans = true;

 private:
  struct Operator {
    const Term* functor;
    int precedence;
    std::uint32_t begin;
  };
  // What encloses the current token.
  struct Depth {
    int nesting = 0;
    int elifs = 0;
    int arguments = 0;  // And lists.
    int quotes = 0;
    int subplans = 0;
    int labels = 0;
    int delays = 0;
    bool allows_delay = false;  // In a declaration's condition.
  };
  // Where only a literal can stand, a dotted name calls nothing.
  enum class Dots : std::uint8_t { Call, Plain, Suspect };

  // parser.cpp
  void enter();
  void leave() { --depth_.nesting; }
  std::uint32_t open(Kind kind, std::string_view what);
  void close(Kind kind, std::uint32_t opened_at, std::string_view what);
  [[gnu::always_inline]] void push(Node node) {
    terms_.push(std::move(node.term));
    ranges_.push(node.range);
  }
  [[gnu::always_inline]] Node pop() { return {terms_.pop(), ranges_.pop()}; }
  std::uint32_t height() const { return terms_.size(); }
  [[gnu::always_inline]] void record(const Term& parent, std::size_t part, Range range) {
    if (records_spans && range.end > range.begin)
      entries_.push({parent, static_cast<std::uint32_t>(part), range});
  }
  Node build(const Term& functor, Range range, Node annotations = {Term::nil()});
  void replace(Node& node, Term term);
  Node variable();
  bool at_word(std::string_view word) const { return at(Kind::Name) && spelling(token_) == word; }
  bool accept_word(std::string_view word) { return at_word(word) && (advance(), true); }

  // parser_errors.cpp
  [[noreturn]] void fail_unclosed(std::uint32_t opened_at, std::string_view what);
  [[noreturn]] void fail_limit(std::string message, std::string help);
  void warn(std::string_view code, Range range, std::string message, std::string help);
  std::string quote(Range range) const;
  std::string guess_intent() const;

  // parser_terms.cpp
  const Term& implicit_space() const;
  Node literal(Dots dots);
  Node head(std::string_view what);
  Node space_prefix();
  Node decorated(const Node& space, bool negated, const Node& core, const Node& annotations,
                 Range range);
  std::uint32_t arguments();
  Node call(std::string_view name, std::uint32_t arity, const Term& space, Range range);
  Node list(bool is_set);
  Node link_items(std::uint32_t first, Node rest);
  Node annotations();
  void sort_from(std::uint32_t first);
  void remove_implicit_space(Node& node);

  // parser_formulas.cpp
  Node condition();
  Node operand();
  Node signed_operand();
  void negations();
  bool ends_formula(Kind terminator) const;
  void prepare_operand(const Term& functor);
  void require_condition(const Node& node);
  void reduce();
  void delay();
  Node quantity();

  // parser_bodies.cpp
  void steps();
  bool at_step() const;
  bool fork(Kind separator);
  bool step();
  std::optional<StepKind> step_operator();
  Node operator_step(StepKind kind, std::uint32_t begin);
  bool group_holds_steps();
  Node conditional();
  Node loop();
  Node parallel_options();
  void check_parallel_option(const Node& option, std::uint32_t first);
  void guard();
  Node block();
  Node link_steps(std::uint32_t first);

  // parser_plans.cpp
  Node label();
  Node while_annotation();
  Node plan_after(Node label, Node trigger);
  Node subplans();
  Node quoted_code();
  Node quoted_steps();

  // parser_declarations.cpp
  std::string guess_keyword(const Node& first) const;
  Node reconsideration(std::uint32_t begin);
  Node conduct(std::uint32_t begin);
  void signature(DeclarationKind kind);
  Node parameter(DeclarationKind kind);
  Node parameter_name();
  Node pointer();
  Node duration();

  // parser_clauses.cpp
  Node clauses(DeclarationKind kind, std::uint32_t arity);
  void refuse_clause(DeclarationKind kind);
  void check_clause_is_new(std::uint32_t first);
  void complete_norm(std::uint32_t first);
  Node forbidden_action();
  void key_names(std::uint32_t arity);
  Node refresh_step();
  Node retry_count();
  Node one_of(std::string_view what, const std::vector<std::string_view>& choices);
  Node connector();
  Node planner();

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  const Module& module_;
  Reporter& reporter_;
  Lexer lexer_;
  Token token_;
  Token next_;
  std::uint32_t previous_end_;
  Depth depth_;

  // Nodes that await their parent, split so that the terms can be moved into it together.
  Stack<Term, 32> terms_;
  Stack<Range, 32> ranges_;
  Stack<Operator> operators_;
  Stack<SourceMap::Entry> entries_;
  Stack<std::string_view> variables_;
  std::unordered_map<std::string_view, std::uint32_t> later_variables_;

  // The parentheses before `surveyed_until_` that hold steps rather than a formula.
  std::set<std::uint32_t> step_groups_;
  std::uint32_t surveyed_until_ = 0;
};

}  // namespace tenet::syntax
