#include "why/why.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "store/location.hpp"
#include "store/store.hpp"
#include "syntax/diagnostic.hpp"
#include "why/output.hpp"
#include "why/stored.hpp"

namespace tenet::cli {
namespace {

std::unique_ptr<why::Trace> read_trace(const WhyOptions& options) {
  if (!store::names_store(options.trace)) return std::make_unique<why::Trace>(options.trace);
  const auto source = store::open_store(options.trace.string(), {.is_reader = true});
  return why::read_stored_trace(*source, options.agent);
}

}  // namespace

int explain(const Launch& launch, const WhyOptions& options) {
  const why::Request request{why::parse_question(options.term), options.agent, options.negated,
                             options.tells_all};
  const std::unique_ptr<why::Trace> whole = read_trace(options);
  const why::Trace& trace = *whole;
  if (trace.truncated_line() != 0)
    fmt::print(stderr, "{}:{}: warning: the last line breaks off, and is left out\n",
               options.trace.string(), trace.truncated_line());
  why::SourceFiles sources(options.trace, launch.options.paths);
  const why::Report report = why::answer(trace, sources, request);
  std::fputs((options.as_json ? why::to_json : why::to_text)(report, sources).c_str(), stdout);
  if (!report.answers.empty()) return 0;

  const std::string advice = why::advice(trace, sources, request);
  fmt::print(stderr, "The trace says nothing about {}{}{}{}.\n", request.question.mark,
             printable(request.question.text), advice.empty() ? "" : "; ", printable(advice));
  return 1;
}

}  // namespace tenet::cli
