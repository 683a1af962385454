#include "profile/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace tenet::profile {
namespace {

constexpr std::size_t max_rows = 20;
constexpr std::size_t max_title_bytes = 60;

struct Row {
  Span place;
  std::string title;
  Milliseconds time{};
  std::uint64_t count = 0;
  std::uint64_t tried = 0;
};

// By file, and by offset or line.
using Table = std::map<std::pair<std::string, std::uint32_t>, Row>;

std::string shortened(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (text.size() <= max_title_bytes) return std::string(text);
  std::size_t end = max_title_bytes;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // Not within a character.
  return fmt::format("{}...", text.substr(0, end));
}

std::string place_of(const Row& row) {
  return fmt::format("{}:{}", row.place.file->path(), row.place.line());
}

void append_table(std::string& out, const Table& table, Milliseconds total, std::string_view counts,
                  std::string_view what) {
  std::vector<Row> rows;
  for (const auto& [key, row] : table)
    if (row.count > 0 || row.tried > 0) rows.push_back(row);
  if (rows.empty()) return;
  std::ranges::stable_sort(rows, std::greater(), [](const Row& row) {
    return std::pair(row.time, std::max(row.count, row.tried));
  });
  const std::size_t shown = std::min(rows.size(), max_rows);
  const bool has_tries = std::ranges::any_of(rows, &Row::tried);
  std::size_t width = 0;
  for (std::size_t i = 0; i < shown; ++i) width = std::max(width, place_of(rows[i]).size());

  const auto tries = [&](auto value) { return has_tries ? fmt::format(" {:>12}", value) : ""; };
  out += fmt::format("\n{:>10} {:>6} {:>12}{}  {}\n", "ms", "share", counts, tries("tried"), what);
  for (std::size_t i = 0; i < shown; ++i) {
    const Row& row = rows[i];
    out += fmt::format("{:10.1f} {:5.1f}% {:12}{}  {:{}}  {}\n", row.time.count(),
                       total.count() > 0 ? 100 * row.time / total : 0, row.count, tries(row.tried),
                       place_of(row), width, shortened(row.title));
  }
  if (shown < rows.size()) out += fmt::format("{:>10} and {} more\n", "", rows.size() - shown);
}

}  // namespace

std::string write_report(const Probes& probes, const Times& times) {
  const auto time_of = [&](Probes::Number number) {
    return times.contains(number) ? times.at(number) : Milliseconds();
  };
  Table plans;
  Table rules;
  Table lines;
  Milliseconds total = time_of(Probes::runtime);
  Probes::Number number = 0;
  for (const Probes::Probe& probe : probes.all()) {
    const Milliseconds time = time_of(number++);
    total += time;
    // A clause's first probe comes before its others.
    const std::pair clause(probe.clause.file->path(), probe.clause.begin);
    if (probe.kind == Probes::Kind::PlanTried)
      plans.try_emplace(clause, Row{probe.clause, probe.title}).first->second.tried += probe.count;
    if (probe.kind == Probes::Kind::PlanChosen) plans[clause].count += probe.count;
    if (probe.kind == Probes::Kind::RuleCalled)
      rules.try_emplace(clause, Row{probe.clause, probe.title}).first->second.count += probe.count;
    for (Table* table : {&plans, &rules})
      if (const auto row = table->find(clause); row != table->end()) row->second.time += time;

    const std::uint32_t line = probe.span.line();
    Row& row = lines
                   .try_emplace({probe.span.file->path(), line},
                                Row{probe.span, std::string(probe.span.file->line_text(line))})
                   .first->second;
    row.time += time;
    row.count = std::max(row.count, probe.count);
  }

  std::string out =
      fmt::format("Profile: {:.1f} ms of work, {:.1f} ms of it on mail and scheduling.\n",
                  total.count(), time_of(Probes::runtime).count());
  append_table(out, plans, total, "chosen", "plan");
  append_table(out, rules, total, "calls", "rule");
  append_table(out, lines, total, "runs", "line");
  return out;
}

}  // namespace tenet::profile
