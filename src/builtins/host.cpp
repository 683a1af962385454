#include "builtins/host.hpp"

#include "builtins/answers.hpp"

namespace tenet {
namespace {

// A snapshot may be restored into a world that lacks the definition.
HostCode& host_of(const Call& call) {
  if (call.mind().society.host == nullptr) call.error("the host has not defined it");
  return *call.mind().society.host;
}

bool run_host_action(Call& call) {
  const Term arguments = builtins::all_arguments(call);
  const Term solutions =
      call.state()
          ? call.state()
          : host_of(call).run_action(call.name(), call.mind().agent.name, call.detach(arguments));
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
