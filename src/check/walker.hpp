// Goes through a clause in the order in which it runs, and says what each part is there for.
#pragma once

#include "compile/assembler.hpp"
#include "syntax/clause.hpp"
#include "syntax/declaration.hpp"
#include "term/code.hpp"

namespace tenet::checker {

// What a place asks of a variable that stands in it.
enum class Need : std::uint8_t {
  Nothing,     // The place may bind it.
  Usually,     // A belief or message: nothing binds it there, but it may be left open on purpose.
  Eventually,  // Arithmetic, which stays symbolic until its operands are known.
  Now,
};

// It recurses only where the parser limits nesting.
class Walker {
 public:
  explicit Walker(const Clause& clause) : clause_(clause) {}
  virtual ~Walker() = default;

  void walk_belief();
  void walk_goal();
  void walk_declaration();
  void walk_plan() { plan({clause_.term}); }

 protected:
  virtual void on_plan(const Located& /*plan*/) {}
  virtual void on_declaration(DeclarationKind /*kind*/, const Located& /*head*/) {}
  // The action that a belief's `refresh` names.
  virtual void on_refresh(const Located& /*call*/) {}
  // A belief that an action ensures or yields.
  virtual void on_effect(const Located& /*literal*/) {}
  // A fact, or the head of a rule.
  virtual void on_belief(const Located& /*literal*/) {}
  virtual void on_query(const Located& /*literal*/) {}
  virtual void on_step(StepKind /*kind*/, const Located& /*literal*/) {}
  // A step that is neither Tenet's own nor a query. It may be a variable.
  virtual void on_action(const Located& /*call*/) {}
  virtual void on_internal_action(const Located& /*call*/) {}
  // Anything within an argument, other than a variable.
  virtual void on_data(const Term& /*term*/) {}
  virtual void on_variable(const Located& /*variable*/, Need /*need*/) {}
  // What is bound between these two is forgotten afterwards.
  virtual void on_scope_begin() {}
  virtual void on_scope_end() {}

  const Clause& clause() const { return clause_; }
  Span span(const Located& place) const;
  // Quoted code may never run, or run in another agent.
  bool is_quoted() const { return quotes_ > 0; }

 private:
  void declaration_clause(const Located& clause);
  void plan(const Located& plan);
  void rule(const Located& rule);
  void body(const Located& body);
  void step(const Located& step);
  void prefixed_step(StepKind kind, const Located& operand);
  void formula(const Located& formula);
  void formula_in_scope(const Located& query);
  void relation(const Located& relation);
  void internal_action(const Located& call);
  void arguments(const Located& literal, Need need);
  // `whole` applies if `term` is a variable, and `inside` to the variables within it.
  void value(const Located& term, Need whole, Need inside);
  void pattern(const Located& term) { value(term, Need::Nothing, Need::Nothing); }
  void quoted(const Located& code);

  const Clause& clause_;
  int quotes_ = 0;
};

// The name of an internal action as Tenet declares it; empty if there is none such.
std::string_view builtin_name(const Term& call);

}  // namespace tenet::checker
