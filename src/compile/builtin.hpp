// The declaration of an internal action or function. The compiler, the checker, the VM and the
// reference manual all read this one record.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "term/term.hpp"

namespace tenet {

class Call;

// What a builtin's answer depends on, which tells a `.wait` when to look again.
enum class Reads : std::uint8_t {
  Arguments,  // Pure.
  Beliefs,    // Through watches, so a wait wakes only for what it read.
  Anything,   // Volatile: a wait on it is checked after every cycle.
};

struct Builtin {
  enum Trait : std::uint16_t {
    Backtracks = 1,      // May call `Call::retry`.
    NotInContext = 2,    // A load error in a plan's context.
    SeesGoals = 4,       // Reads or changes intention stacks, so no frame may be dropped early.
    AddsPlans = 8,       // So an event without a plan now may have one by its turn.
    Collects = 16,       // Given `(Template, Query, Result)`, `run` gets `(Solutions, Result)`.
    OpenArguments = 32,  // A function that can answer although its argument holds variables.
    // The VM finds the further answers itself, if the first argument is unbound. They are:
    Counts = 64,   // the numbers from the state up to the last of three arguments,
    Walks = 128,   // or the elements of the state, if the second argument is a list.
    Serves = 256,  // An agent that has a plan with it is an artifact.
  };

  std::string_view name;
  // Each way to call it, separated by " | ": "+List, -Least | ?Term, ?Query, -Least". `+` must be
  // bound, `-` gets bound, `?` is either; "Item..." stands for any number. Empty: no arguments.
  std::string_view signature;
  // Markdown. Empty for one that only Tenet's own libraries call, which the manual leaves out.
  std::string_view doc;
  // A plan body that succeeds. The tests run it.
  std::string_view example;
  // An internal action has `run`, and a function `evaluate`. Control forms, which the compiler
  // translates itself, have neither.
  bool (*run)(Call&) = nullptr;
  double (*evaluate)(Call&) = nullptr;
  Reads reads = Reads::Arguments;
  unsigned traits = 0;
  bool is_function = false;
  // With at least this many arguments it reads the clock or sets a timer.
  std::size_t timed_from = ~std::size_t{0};

  bool has(Trait trait) const { return (traits & trait) != 0; }
  bool accepts(std::size_t arity) const;
  // One of "+-?" for each argument, in the first form that takes this many. Empty if none does.
  std::string modes(std::size_t arity) const;
  // Each form as it would be called: ".min(+List, -Least)".
  std::vector<std::string> usages() const;
};

struct BuiltinGroup {
  std::string_view title;
  std::span<const Builtin> builtins;
};

class Builtins {
 public:
  explicit Builtins(std::vector<BuiltinGroup> groups);

  // For an embedding program. It must not be there already.
  void add(std::string name, Builtin builtin);
  // The action or function that `call` names, whatever its arity; or null.
  const Builtin* find(const Term& call) const;
  // Whether `step` calls a Java class, and there is a ported environment to take it as an action.
  bool is_left_to_environment(const Term& step) const {
    return has_ported_environment && step.is(Role::InternalAction) &&
           !step.name().starts_with('.') && find(step) == nullptr;
  }
  // Instructions refer to a builtin by number.
  std::uint16_t number_of(const Builtin& builtin) const;
  const Builtin& operator[](std::uint16_t number) const { return *sorted_[number]; }
  const std::vector<BuiltinGroup>& groups() const { return groups_; }
  // For "did you mean".
  std::vector<std::string_view> names(bool functions) const;

  bool has_ported_environment = false;

 private:
  // By whether it is a function, and its name. Past the end if there is none.
  std::size_t position_of(const std::pair<bool, std::string_view>& key) const;

  std::vector<BuiltinGroup> groups_;
  std::vector<const Builtin*> sorted_;  // Those that were added come last, in no order.
  std::vector<std::shared_ptr<const std::pair<std::string, Builtin>>> added_;
};

}  // namespace tenet
