#include "fuzz/invariants.hpp"
#include "syntax/project.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace tenet;
  Problems problems;
  const auto project = parse_project("fuzz.mas2j", std::string(data, size), problems);
  fuzz::require(project.has_value() != has_errors(problems), "either a result or an error");
  fuzz::check(problems);
  if (!project) return 0;
  for (const JavaUse& use : project->other_java) fuzz::check(use.problem);
  for (const AgentEntry& agent : project->agents) {
    fuzz::check(agent.span);
    fuzz::check(agent.beliefs);
    fuzz::check(agent.goals);
  }
  return 0;
}
