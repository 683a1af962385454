// Form feeds divide the input into main.asl, a.asl and inc/b.asl, which may include one another.
#include "fuzz/invariants.hpp"
#include "syntax/loader.hpp"
#include "syntax/parse.hpp"
#include "unit/syntax/memory_files.hpp"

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
  return 0;
}
