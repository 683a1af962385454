#pragma once

#include <functional>
#include <string>

#include "term/term.hpp"

namespace tenet {

struct PrintOptions {
  // A variable's name, or nothing for `_` and its index.
  std::function<std::string_view(std::uint32_t)> variable_name{};
  // Escape strings and put odd names in backquotes, so that the text parses to an equal term.
  bool readable = false;
  // Write a plan, rule, trigger or body as in a source file: without braces around the whole.
  bool bare_code = false;
  // Stop with "..." after about this many bytes. Zero: no stop, but an error past `max_text_bytes`.
  std::size_t abbreviate_after = 0;
};

// Appends `term` as Jason would print it inside another term.
void print(std::string& out, const Term& term, const PrintOptions& options = {});
std::string to_text(const Term& term, const PrintOptions& options = {});

// Whether `name` needs no backquotes.
bool reads_as_atom(std::string_view name);

// Whole numbers in full, and others as Java writes a double.
void print_number(std::string& out, double value);

}  // namespace tenet
