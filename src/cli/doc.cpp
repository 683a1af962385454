// `tenet doc`: the declarations of the builtins, as a page of the manual or for a terminal.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "builtins/builtins.hpp"
#include "cli/commands.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet::cli {
namespace {

constexpr std::size_t terminal_columns = 80;

constexpr std::string_view introduction = R"(# Internal actions and functions

<!-- Generated from src/builtins: tenet doc > docs/internal-actions.md -->

An internal action is a step of a plan or a part of a query, and succeeds or fails. A function
stands for a number, wherever a term can. `tenet doc NAME` prints one entry.

| In a usage | The argument |
|-|-|
| `+Name` | must have a value |
| `-Name` | is unified with a result |
| `?Name` | may have a value or not |
| `Name...` | stands for any number of arguments |

Each example is a plan body that succeeds in an agent with no beliefs and no other plans.
)";

bool is_public(const Builtin& builtin) { return !builtin.doc.empty(); }

// `.length` and `.count` are both actions and functions.
std::string title_of(const Builtin& builtin) {
  const bool is_ambiguous = builtin.is_function && builtin.name.starts_with('.');
  return fmt::format("{}{}", builtin.name, is_ambiguous ? " (function)" : "");
}

std::string description_of(const Builtin& builtin) {
  std::string text(builtin.doc);
  if (builtin.has(Builtin::Backtracks)) text += " Gives further solutions on backtracking.";
  if (builtin.has(Builtin::NotInContext)) text += " Not allowed in a plan's context.";
  return text;
}

// The anchor that Markdown viewers give a heading.
std::string anchor_of(std::string_view heading) {
  std::string anchor;
  for (const unsigned char c : heading) {
    if (c == ' ') anchor += '-';
    if (std::isalnum(c) != 0 || c == '_' || c == '-') anchor += static_cast<char>(std::tolower(c));
  }
  return anchor;
}

void print_index(const std::vector<BuiltinGroup>& groups) {
  fmt::print("\n| Group | Names |\n|-|-|\n");
  for (const BuiltinGroup& group : groups) {
    fmt::print("| [{}](#{}) |", group.title, anchor_of(group.title));
    for (const Builtin& builtin : group.builtins)
      if (is_public(builtin)) fmt::print(" `{}`", builtin.name);
    fmt::print(" |\n");
  }
}

void print_reference(const std::vector<BuiltinGroup>& groups) {
  fmt::print("{}", introduction);
  print_index(groups);
  for (const BuiltinGroup& group : groups) {
    fmt::print("\n## {}\n", group.title);
    for (const Builtin& builtin : group.builtins)
      if (is_public(builtin))
        fmt::print("\n### {}\n\n`{}`\n\n{}\n\n```agentspeak body\n{}\n```\n", title_of(builtin),
                   fmt::join(builtin.usages(), "`, `"), description_of(builtin), builtin.example);
  }
}

void print_paragraph(std::string_view text) {
  constexpr std::string_view indent = "  ";
  while (!text.empty()) {
    const std::size_t room = terminal_columns - indent.size();
    std::size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
    if (end == std::string_view::npos) end = std::min(text.find(' '), text.size());
    fmt::print("{}{}\n", indent, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

void print_entry(const Builtin& builtin) {
  for (const std::string& usage : builtin.usages())
    fmt::print("{}{}\n", usage, builtin.is_function ? "  (function)" : "");
  fmt::print("\n");
  print_paragraph(description_of(builtin));
  fmt::print("\n  Example:\n    {}\n", builtin.example);
}

std::string_view without_dot(std::string_view name) {
  return name.substr(name.starts_with('.') ? 1 : 0);
}

// A name without its prefix, such as `sqrt` for `math.sqrt`, or else a slip of the keys.
std::optional<std::string> suggestion_for(std::string_view name, const Builtins& builtins) {
  std::vector<std::string_view> names = builtins.names(false);
  std::ranges::copy(builtins.names(true), std::back_inserter(names));
  const std::string dotted = fmt::format(".{}", without_dot(name));
  const auto prefixed =
      std::ranges::find_if(names, [&](std::string_view each) { return each.ends_with(dotted); });
  if (prefixed != names.end()) return std::string(*prefixed);
  if (auto nearest = nearest_name(dotted, names)) return nearest;
  return nearest_name(name, names);
}

}  // namespace

int doc(const std::string& name) {
  const Builtins& builtins = standard_builtins();
  if (name.empty()) {
    print_reference(builtins.groups());
    return 0;
  }

  bool found = false;
  for (const BuiltinGroup& group : builtins.groups()) {
    for (const Builtin& builtin : group.builtins) {
      if (!is_public(builtin) || without_dot(builtin.name) != without_dot(name)) continue;
      if (std::exchange(found, true)) fmt::print("\n");
      print_entry(builtin);
    }
  }
  if (found) return 0;

  const std::optional<std::string> suggestion = suggestion_for(name, builtins);
  fmt::print(stderr, "{}",
             render({.code = "usage",
                     .message = fmt::format("there is no internal action or function '{}'", name),
                     .help = suggestion ? fmt::format("did you mean '{}'?", *suggestion)
                                        : "'tenet doc' lists them all"}));
  return usage_status;
}

}  // namespace tenet::cli
