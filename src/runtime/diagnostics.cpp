#include "runtime/diagnostics.hpp"

namespace tenet {
namespace {

std::string joined(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += diagnostic.text;
  return text;
}

}  // namespace

Error::Error(std::vector<Diagnostic> diagnostics)
    : runtime_error(joined(diagnostics)),
      diagnostics_(std::make_shared<std::vector<Diagnostic>>(std::move(diagnostics))) {}

Diagnostic to_diagnostic(const Problem& problem) {
  const Span& span = problem.span;
  return {.severity = problem.severity == Problem::Severity::Error ? Diagnostic::Severity::Error
                                                                   : Diagnostic::Severity::Warning,
          .code = problem.code,
          .file = span.file ? span.file->path() : "",
          .line = span.line(),
          .column = span.file ? span.file->column_at(span.begin) : 0,
          .message = problem.message,
          .help = problem.help,
          .text = render(problem)};
}

std::vector<Diagnostic> to_diagnostics(const Problems& problems) {
  std::vector<Diagnostic> diagnostics;
  for (const Problem& problem : problems) diagnostics.push_back(to_diagnostic(problem));
  return diagnostics;
}

void throw_usage_error(std::string message, std::string help) {
  throw Error(
      {to_diagnostic({.code = "usage", .message = std::move(message), .help = std::move(help)})});
}

void require_agent(bool exists, const std::string& name) {
  if (!exists) throw_usage_error("there is no agent named " + name);
}

}  // namespace tenet
