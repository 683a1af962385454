// Form feeds divide the input into main.asl, a.asl and inc/b.asl, which may include one another.
#include "compile/compiler.hpp"
#include "compile/declarations.hpp"
#include "fuzz/invariants.hpp"
#include "syntax/loader.hpp"
#include "syntax/parse.hpp"
#include "unit/compile/sample_builtins.hpp"
#include "unit/syntax/memory_files.hpp"

namespace tenet::fuzz {
namespace {

void check_views(const std::vector<View>& views) {
  for (const View& view : views) {
    require(!view.stages.empty(), "a view has a stage");
    for (const View::Stage& stage : view.stages)
      require(stage.condition.rule->head().arity() == view.variables, "stages share variables");
  }
}

void compile_declarations(const Unit& unit) {
  Problems problems;
  std::uint32_t labels = 0;
  const Program program = Compiler(sample_builtins()).compile(unit, labels, problems);
  check(problems);
  const Declarations& compiled = *program.declarations;
  require(std::ranges::is_sorted(compiled.derivations, {}, &Derivation::stratum), "strata ascend");
  for (const Derivation& derivation : compiled.derivations) check_views(derivation.views);
  for (const DesireDeclaration& desire : compiled.desires) check_views(desire.when);
}

}  // namespace
}  // namespace tenet::fuzz

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace tenet;
  std::string_view rest(data, size);
  MemoryFiles::Contents files;
  for (const char* path : {"main.asl", "a.asl", "inc/b.asl"}) {
    const std::string& text = files[path] = rest.substr(0, rest.find('\f'));
    rest.remove_prefix(std::min(text.size() + 1, rest.size()));
  }

  for (const auto parse : {parse_term, parse_trigger, parse_plan, parse_body}) {
    Problems problems;
    const auto clause = parse(files["main.asl"], "text", problems);
    fuzz::require(clause.has_value() != has_errors(problems), "either a result or an error");
    fuzz::check(problems);
    if (clause && clause->term.has_parts()) fuzz::check(*clause);
  }

  Problems problems;
  Loader loader(std::make_shared<MemoryFiles>(std::move(files)), {.search = {"inc"}});
  const Unit unit = loader.load({"main.asl"}, problems).value();
  fuzz::check(problems);
  fuzz::check(unit.beliefs);
  fuzz::check(unit.goals);
  fuzz::check(unit.plans);
  fuzz::check(unit.declarations);
  if (!unit.declarations.empty()) fuzz::compile_declarations(unit);
  return 0;
}
