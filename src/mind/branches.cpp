// `for (C) parallel { ... }`. Each branch is an intention of its own, with a copy of the plan's
// variables, and the plan waits for them.
#include <fmt/format.h>

#include "mind/declared/deliberator.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"
#include "term/rewrite.hpp"

namespace tenet {

void Mind::start_branches(Intention& intention, Pc code, const Term& options,
                          const Term& solutions) {
  Deliberator::enable(*this);
  Branches branches{.code = code, .unstarted = solutions};
  double timeout = -1;
  for (const Term& option : elements(options)) {
    const bool has_number = option.is_literal() && option.arity() == 1 && option[0].is_number();
    if (option.is_atom() && option.name() == "best_effort") {
      branches.is_best_effort = true;
    } else if (has_number && option.name() == "within" && option[0].number() >= 0) {
      timeout = option[0].number();
    } else if (has_number && option.name() == "limit" && option[0].number() >= 1) {
      branches.limit = std::floor(option[0].number());
    } else {
      throw StepError(
          "wrong_arguments",
          in_words(option) +
              " is no option of parallel: there are best_effort, within(Time) and limit(Count)");
    }
  }
  intention.duties().branches = std::move(branches);
  intention.wait.timeout = timeout;
  intention.wait.yields_floor = true;
  block(intention, Wait::Kind::Branches);
  wake(intention);
}

void Mind::tend_branches(Intention& intention) {
  Duties& duties = intention.duties();
  Branches& branches = duties.branches;
  if (const Term failure = std::move(branches.failure)) {
    withdraw(intention);
    return fail(intention, {.annotations = failure});
  }
  const Span span = current_span(intention);
  for (; branches.unstarted.is_cons() && duties.outstanding < branches.limit;
       branches.unstarted = branches.unstarted.tail()) {
    Intention& branch = start_routine(
        Purpose::Branch,
        {intention.top().plan, branches.code, renumbered(branches.unstarted.head()), span},
        "a solution of the step's condition", cause_of(intention));
    branch.instance = intention.instance;
    branch.duties().awaiters.push_back(await(intention));
  }
  if (duties.outstanding > 0) return;
  end_wait(intention);
  make_ready(intention);
}

void Mind::end_branch(Intention& branch, PlanEnd how, const Term& failure) {
  Intention* parent = find(branch.duties().awaiters.front());
  if (parent == nullptr || !parent->waits_for(Wait::Kind::Branches)) return;
  Branches& branches = parent->duties().branches;
  if (how == PlanEnd::Finished) {
    // They are the plan's to run, if it fails later.
    const std::uint32_t depth = parent->event_frame();
    for (Undo& undo : branch.duties().undos) undo.depth = depth;
    adopt_undos(*parent, std::exchange(branch.duties().undos, {}));
  } else if (!branches.is_best_effort && !branches.failure) {
    branches.failure = failure && !failure.is_nil()
                           ? failure
                           : failure_annotations("dropped", "a parallel branch was dropped");
    wake(*parent);
  }
}

// The plan no longer waits for them.
void Mind::stop_branches(Intention& intention) {
  const bool is_late = intention.wait.timer.due <= society.clock.now;
  intention.duties().branches = {.is_best_effort = true};
  if (intention.duties().outstanding == 0) return;
  for (Handle handle = 0; handle < agent.intentions.size(); ++handle) {
    if (!agent.intentions[handle]) continue;
    Intention& branch = agent.intention(handle);
    if (branch.purpose == Purpose::Branch && branch.duties().awaiters.front().id == intention.id)
      stop(branch, false,
           is_late ? "it was not done in time" : "the step that it belongs to was stopped");
  }
}

void Mind::time_out_branches(Intention& intention) {
  const Branches branches = intention.duties().branches;
  if (branches.failure) return tend_branches(intention);
  const bool is_done = branches.is_best_effort ||
                       (intention.duties().outstanding == 0 && branches.unstarted.is_nil());
  const double timeout = intention.wait.timeout;
  withdraw(intention);
  is_done
      ? settle_up(intention, no_frame, Sequel::GoOn)
      : fail(intention,
             {"timeout", fmt::format("the parallel branches were not done within {} ms", timeout)});
}

}  // namespace tenet
