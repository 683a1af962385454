#include "testing/harness.hpp"

#include <filesystem>
#include <ranges>

#include "runtime/disk.hpp"
#include "term/literal.hpp"

namespace tenet::testing {
namespace {

Term test_event() { return intern({"tenet_test", 1}); }

std::filesystem::path file_name(const Plan& plan) {
  const Span& span = plan.source.span;
  return span.file ? std::filesystem::path(span.file->path()).filename() : "";
}

// It has its own loader, since `--path jasonJar=...` must not swap in assertions that tell nobody.
Program compile_library(Mind& mind) {
  Problems none;
  const Unit unit = Loader(std::make_shared<Disk>(), {})
                        .load({.path = "$jasonJar/test/runner.asl"}, none)
                        .value();
  return mind.society.compiler->compile(unit, mind.agent.edit_plans().labels, none);
}

// A copy of the same library file does not count: it would report to a test manager.
bool has_own_version(const PlanLibrary& library, const Plan& wanted) {
  return std::ranges::any_of(
      library.plans_for(wanted.kind, wanted.functor).plans(),
      [&](const Plan* plan) { return plan->functor && file_name(*plan) != file_name(wanted); });
}

}  // namespace

bool is_test_label(const Term& label) {
  return label.is_literal() && find_annotation(label.annotations(), Term::atom("test"));
}

std::vector<Test> install_harness(Mind& mind) {
  PlanLibrary& library = mind.agent.edit_plans();
  std::vector<Test> tests;
  for (const Plan* plan : std::deque(library.all())) {
    if (is_test_label(plan->label)) {
      const Clause& source = plan->source;
      tests.push_back(
          {plan->name(), renumbered(source.term[1][0]), source.span_of(source.term, 1)});
    } else if (file_name(*plan) == "tester_agent.asl") {
      library.replace(*plan, nullptr);
    }
  }
  const Program program = compile_library(mind);
  for (const auto& plan : std::views::reverse(program.plans)) {
    if (has_own_version(library, *plan)) continue;
    std::const_pointer_cast<Plan>(plan)->is_builtin = true;
    library.add(plan, false);
  }
  return tests;
}

bool start_test(Mind& mind, const Test& test) {
  const Plan* plan = mind.agent.plans->named(test.label);
  if (plan == nullptr || plan->kind != TriggerKind::Achieve || !plan->functor) return false;
  // Or an earlier plan for the same goal would pass in its place.
  if (mind.agent.plans->plans_for(plan->kind, plan->functor).plans().front() != plan) {
    PlanLibrary& library = mind.agent.edit_plans();
    library.add(library.replace(*plan, nullptr), false);
  }
  mind.post({.literal = Term::structure(test_event(), {test.goal})});
  return true;
}

Progress progress_of_test(const Agent& agent) {
  const Term event = test_event();
  for (const Box<Intention>& intention : agent.intentions) {
    if (!intention || !intention->functor(intention->frames[0]).identical(event)) continue;
    const Frame& top = intention->top();
    const bool has_returned = intention->frames.size() == 1 && top.step != nullptr &&
                              top.step->operand + 1U == top.plan->steps.size();
    return has_returned ? Progress::AllStepsDone : Progress::Underway;
  }
  for (std::uint32_t i = 0; i < agent.events.size(); ++i)
    if (agent.events[i].literal && agent.events[i].literal.has(event)) return Progress::Underway;
  return Progress::Gone;
}

}  // namespace tenet::testing
