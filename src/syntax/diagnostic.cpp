#include "syntax/diagnostic.hpp"

#include <fmt/core.h>
#include <utf8/core.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace tenet {
namespace {

// How much of a long line is shown on each side of the caret.
constexpr std::size_t context_bytes = 100;
constexpr std::string_view indent = "    ";

struct Glyph {
  std::string text;
  std::size_t width;
};

bool is_invisible(std::uint32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x200B && c <= 0x200F) ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2060 && c <= 0x2069) || c == 0xFEFF;
}

// `wcwidth` would depend on the process's locale.
std::size_t terminal_width(std::uint32_t c) {
  if ((c >= 0x300 && c <= 0x36F) || (c >= 0xFE00 && c <= 0xFE0F)) return 0;
  const bool wide = (c >= 0x1100 && c <= 0x115F) || (c >= 0x2E80 && c <= 0xA4CF) ||
                    (c >= 0xAC00 && c <= 0xD7A3) || (c >= 0xF900 && c <= 0xFAFF) ||
                    (c >= 0xFF00 && c <= 0xFF60) || (c >= 0x1F300 && c <= 0x1FAFF) ||
                    (c >= 0x20000 && c <= 0x3FFFD);
  return wide ? 2 : 1;
}

Glyph spelled_out(std::string text) {
  const std::size_t width = text.size();
  return {std::move(text), width};
}

Glyph take_glyph(std::string_view& text) {
  const std::string_view start = text;
  const std::string_view longest = text.substr(0, 4);
  if (utf8::find_invalid(longest.begin(), longest.end()) == longest.begin()) {
    text.remove_prefix(1);
    return spelled_out(fmt::format("<{:02X}>", static_cast<unsigned char>(start[0])));
  }
  const char* next = text.data();
  const std::uint32_t c = utf8::unchecked::next(next);
  text.remove_prefix(static_cast<std::size_t>(next - text.data()));
  if (c == '\t') return spelled_out("    ");
  if (is_invisible(c)) return spelled_out(fmt::format("<U+{:04X}>", c));
  return {std::string(start.substr(0, start.size() - text.size())), terminal_width(c)};
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += take_glyph(text).width;
  return width;
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  for (int i = 0; i < 3 && offset > 0 && offset < text.size() && (text[offset] & 0xC0) == 0x80; ++i)
    --offset;
  return std::min(offset, text.size());
}

std::string excerpt(const Span& span) {
  const std::string_view line = span.file->line_text(span.line());
  if (line.empty()) return "";
  const std::size_t caret =
      std::min<std::size_t>(span.begin - span.file->line_start(span.line()), line.size());
  const std::size_t first = character_start(line, caret - std::min(caret, context_bytes));
  const std::size_t last = character_start(line, caret + context_bytes);
  const std::size_t length = std::min<std::size_t>(span.end - span.begin, last - caret);
  const std::string_view cut = first > 0 ? "..." : "";
  const std::string margin(cut.size() + width_of(line.substr(first, caret - first)), ' ');
  const std::string tail(std::max<std::size_t>(width_of(line.substr(caret, length)), 1) - 1, '~');
  return fmt::format("{0}{1}{2}{3}\n{0}{4}^{5}\n", indent, cut,
                     printable(line.substr(first, last - first)), last < line.size() ? "..." : "",
                     margin, tail);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string located(const Span& span, std::string_view kind, std::string_view message) {
  const std::string first = printable(take_line(message));
  std::string text =
      span.file ? fmt::format("{}:{}:{}: {}: {}\n{}", printable(span.file->path()), span.line(),
                              span.file->column_at(span.begin), kind, first, excerpt(span))
                : fmt::format("{}: {}\n", kind, first);
  // Further lines, as of a traceback, are marked, so that none can pass for a diagnostic.
  while (!message.empty()) text += fmt::format("  | {}\n", printable(take_line(message)));
  return text;
}

// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  };
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = previous[j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1);
      row[j] = std::min({replaced, previous[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

bool has_errors(const Problems& problems) {
  return std::ranges::find(problems, Problem::Severity::Error, &Problem::severity) !=
         problems.end();
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) shown += take_glyph(text).text;
  return shown;
}

std::string render(const Problem& problem) {
  const bool is_error = problem.severity == Problem::Severity::Error;
  std::string text = located(problem.span, is_error ? "error" : "warning", problem.message);
  if (!problem.help.empty()) text += fmt::format("  help: {}\n", printable(problem.help));
  for (const Problem::Note& note : problem.notes) text += located(note.span, "note", note.message);
  return text;
}

std::optional<std::string> nearest_name(std::string_view name,
                                        const std::vector<std::string_view>& candidates) {
  constexpr std::size_t longest_name = 200;
  if (name.size() > longest_name) return std::nullopt;
  std::optional<std::string> nearest;
  std::size_t to_beat = std::min<std::size_t>(name.size() / 3, 3) + 1;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({name.size(), candidate.size()});
    if (candidate == name || longer - shorter >= to_beat) continue;
    if (const std::size_t distance = edit_distance(name, candidate); distance < to_beat) {
      to_beat = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace tenet
