// What a builtin is given: its arguments, and the means to answer.
//
// Returning false fails the call, with `error(ia_failed)` if it is a step. Bindings made before a
// failure are undone by the VM.
#pragma once

#include <string>

#include "compile/builtin.hpp"
#include "mind/random.hpp"
#include "mind/time.hpp"
#include "syntax/source.hpp"
#include "term/bindings.hpp"

namespace tenet {

class Mind;
struct Intention;

enum class LogLevel : std::uint8_t { Fine, Info, Warning, Severe };

class Call {
 public:
  Call(Mind& mind, Intention& intention, Bindings& bindings, Functions& functions,
       const Builtin& builtin, std::span<const Term> args, Term state = {}, bool is_step = false)
      : mind_(mind),
        intention_(intention),
        bindings_(bindings),
        functions_(functions),
        builtin_(builtin),
        args_(args),
        state_(std::move(state)),
        is_step_(is_step) {}

  std::string_view name() const { return builtin_.name; }
  // Arguments are instantiated: a variable among them is unbound, and arithmetic is done.
  std::size_t size() const { return args_.size(); }
  std::span<const Term> args() const { return args_; }
  const Term& operator[](std::size_t position) const { return args_[position]; }

  // Each of these fails the step with `error(wrong_arguments)` if the argument is something else.
  double number(std::size_t position) const {
    return expect(position, args_[position].is_number(), "a number").number();
  }
  // Truncated towards zero, and clamped to +-2^53.
  std::int64_t integer(std::size_t position) const;
  std::string_view string(std::size_t position) const {
    return expect(position, args_[position].is_string(), "a string").text();
  }
  const Term& list(std::size_t position) const {
    return expect(position, args_[position].is_list(), "a list");
  }
  const Term& literal(std::size_t position) const {
    return expect(position, args_[position].is_literal(), "a literal");
  }
  const Term& expect(std::size_t position, bool holds, std::string_view what) const {
    if (!holds) [[unlikely]]
      wrong_argument(position, what);
    return args_[position];
  }
  [[noreturn]] void wrong_argument(std::size_t position, std::string_view expected) const;
  // Fails the step with `error(internal_action)`. The builtin's name is put before `message`.
  [[noreturn]] void error(std::string_view message) const;

  // The annotations of `a` must be a subset of those of `b`. A failure leaves no bindings.
  [[gnu::noinline]] bool unify(const Term& a, const Term& b) {
    return bindings_.try_unify(a, b, functions_);
  }
  // Unifies an argument with a result.
  [[gnu::always_inline]] bool give(std::size_t position, const Term& value) {
    const Term& argument = args_[position];
    if (!bindings_.is_unbound(argument) || value.is_open() || value.is_qualified())
      return unify(argument, value);
    bindings_.bind(argument.index(), value);
    return true;
  }
  // Whether they would unify. Binds nothing.
  bool matches(const Term& a, const Term& b) {
    const std::uint32_t before = bindings_.trail.size();
    const bool result = unify(a, b);
    bindings_.undo(before);
    return result;
  }
  Term instantiate(const Term& term) const { return bindings_.instantiate(term, functions_); }
  // A term with variables means something only within one intention. Detach what outlives the call,
  // such as a member of a collection, and attach it before it is unified again.
  Term detach(const Term& term) const { return bindings_.detach(term); }
  Term attach(const Term& detached) { return bindings_.attach(detached); }
  Term fresh() { return bindings_.fresh(); }

  // Backtracking. `retry(state)` asks to be called again, with the same arguments and that state,
  // if this answer is rejected or the call returns false. The first call's state is none. A state
  // must not hold variables made during the call.
  const Term& state() const { return state_; }
  void retry(Term state) { next_state_ = std::move(state); }
  // For the VM: moves on to the state given to `retry`, if there is one.
  bool advance() { return static_cast<bool>(state_ = std::move(next_state_)); }

  // `term` as printed inside another, with variables under their names in the calling plan.
  void append_term(std::string& out, const Term& term) const;
  // The same, but a string without its quotes.
  void append_text(std::string& out, const Term& term) const;
  std::string text(const Term& term) const;
  // The calling plan's variables by name, in source order, with their instantiated values.
  std::vector<std::pair<std::string_view, Term>> variables() const;

  // One line of the agent's output, if its verbosity lets `level` through. At verbosity 0, lines of
  // level Info have no prefix, and a line end only if `ends_line`.
  void print(std::string text, LogLevel level = LogLevel::Info, bool ends_line = true);
  void set_verbosity(int verbosity);
  // The step that made the call.
  Span span() const;
  // Where a term with this functor stands in that step, or else in the steps that led to it.
  Span span_of(const Term& functor) const;
  // In [0, bound), and in [0, 1).
  std::uint32_t draw_below(std::uint32_t bound);
  double draw_fraction();
  // The model checker cannot follow what is done with this.
  Random& random();
  const Clock& clock() const;

  // Whether the call is a whole step, rather than part of a formula. Only a step can wait.
  bool is_step() const { return is_step_; }
  Mind& mind() const { return mind_; }
  Intention& intention() const { return intention_; }

 private:
  Mind& mind_;
  Intention& intention_;
  Bindings& bindings_;
  Functions& functions_;
  const Builtin& builtin_;
  std::span<const Term> args_;
  Term state_;
  Term next_state_;
  bool is_step_;
};

}  // namespace tenet
