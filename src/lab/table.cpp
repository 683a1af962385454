#include "lab/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lab/svg.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet::lab {
namespace {

bool is_numeric(std::string_view cell) {
  return cell.find_first_not_of("0123456789.-+e%") == std::string_view::npos;
}

std::string csv_field(const std::string& cell) {
  const bool is_formula = cell.find_first_of("=+-@\t\r") == 0 && !is_numeric(cell);
  std::string field = is_formula ? "'" + cell : cell;
  if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string Table::as_csv() const {
  std::string text;
  const auto append = [&](const Row& row) {
    for (std::size_t i = 0; i < row.size(); ++i) text += (i == 0 ? "" : ",") + csv_field(row[i]);
    text += '\n';
  };
  append(header);
  std::ranges::for_each(rows, append);
  return text;
}

std::string Table::as_text() const {
  std::vector<std::string> lines(rows.size() + 1);
  for (std::size_t column = 0; column < header.size(); ++column) {
    Row cells{header[column]};
    for (const Row& row : rows) cells.push_back(printable(row[column]));
    const bool holds_numbers = std::all_of(cells.begin() + 1, cells.end(), is_numeric);
    std::size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, letters_in(cell));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(width - letters_in(cells[i]), ' ');
      lines[i] += (holds_numbers ? padding + cells[i] : cells[i] + padding) + "  ";
    }
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

}  // namespace tenet::lab
