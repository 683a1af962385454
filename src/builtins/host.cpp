#include "builtins/host.hpp"

#include <utility>

#include "builtins/answers.hpp"

namespace tenet {
namespace {

// A snapshot may be restored into a world that lacks the definition.
HostCode& host_of(const Call& call) {
  if (call.mind().society.host == nullptr) call.error("the host has not defined it");
  return *call.mind().society.host;
}

// The usual call has values and one variable for its result, and needs no walk to be detached.
Term detached_arguments(const Call& call) {
  ListBuilder list;
  bool has_variable = false;
  for (const Term& argument : call.args()) {
    if (argument.is_variable() && !std::exchange(has_variable, true)) {
      list.add(Term::variable(0));
    } else if (argument.is_number() || argument.is_string() || argument.is_symbol()) {
      list.add(argument);
    } else {
      return call.detach(builtins::all_arguments(call));
    }
  }
  return list.finish();
}

bool give_each(Call& call, const Term& values) {
  std::size_t position = 0;
  for (const Term& value : elements(values)) {
    if (!value.identical(call[position]) && !call.give(position, value)) return false;
    ++position;
  }
  return true;
}

bool run_host_action(Call& call) {
  const Term solutions =
      call.state()
          ? call.state()
          : host_of(call).run_action(call.name(), call.mind().agent.name, detached_arguments(call));
  if (solutions.is_cons() && solutions.tail().is_nil() && !solutions.is_open())
    return give_each(call, solutions.head());
  const Term arguments = builtins::all_arguments(call);
  return builtins::answer_from_list(call, builtins::unifying(call, arguments), solutions);
}

double evaluate_host_function(Call& call) {
  return host_of(call).evaluate(call.name(), call.args());
}

}  // namespace

Builtin host_action() {
  return {.signature = "?Argument...",
          .run = run_host_action,
          .reads = Reads::Anything,
          .traits = Builtin::Backtracks};
}

Builtin host_function() {
  return {.signature = "+Argument...", .evaluate = evaluate_host_function, .is_function = true};
}

}  // namespace tenet
