#include "check/output.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace tenet::checker {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Json located(const Span& span, const std::string& message) {
  const SourceFile* file = span.file.get();
  const auto line = [&](std::uint32_t offset) {
    return file ? Json(file->line_at(offset)) : Json();
  };
  const auto column = [&](std::uint32_t offset) {
    return file ? Json(file->column_at(offset)) : Json();
  };
  return {{"file", file ? Json(file->path()) : Json()},
          {"line", line(span.begin)},
          {"column", column(span.begin)},
          {"end_line", line(span.end)},
          {"end_column", column(span.end)},
          {"message", message}};
}

Json diagnostic(const Problem& problem) {
  Json json{{"severity", problem.severity == Problem::Severity::Error ? "error" : "warning"},
            {"code", problem.code}};
  json.update(located(problem.span, problem.message));
  json["help"] = problem.help.empty() ? Json() : Json(problem.help);
  json["notes"] = Json::array();
  for (const Problem::Note& note : problem.notes)
    json["notes"].push_back(located(note.span, note.message));
  return json;
}

}  // namespace

std::string summary(const Report& report) {
  const std::size_t total = report.errors + report.warnings;
  const std::size_t unlisted = total - report.problems.size();
  const std::string found =
      total == 0 ? "no problems"
                 : counted(report.errors, "error") + ", " + counted(report.warnings, "warning");
  return fmt::format("{} checked: {}{}\n", counted(report.files, "file"), found,
                     unlisted == 0 ? "" : fmt::format(" ({} not shown)", unlisted));
}

std::string to_json(const Report& report) {
  Json json{{"version", format_version},
            {"files", report.files},
            {"errors", report.errors},
            {"warnings", report.warnings},
            {"diagnostics", Json::array()}};
  for (const Problem& problem : report.problems) json["diagnostics"].push_back(diagnostic(problem));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace tenet::checker
