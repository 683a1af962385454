// The names of workspaces and artifacts.
#include <fmt/format.h>

#include <filesystem>

#include "society/artifacts.hpp"

namespace tenet::society {

Path resolve_path(std::string_view base, std::string_view reference) {
  std::filesystem::path path = (std::filesystem::path(base) / reference).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  return {Term::atom(path.generic_string()), Term::atom(path.parent_path().generic_string()),
          Term::atom(path.filename().generic_string())};
}

std::string_view text_of_name(const Term& term, std::string_view what) {
  const bool is_name = term.is_literal() && term.arity() == 0;
  const std::string_view text = term.is_string() ? term.text() : (is_name ? term.name() : "");
  if (!text.empty()) return text;
  throw StepError("wrong_arguments",
                  fmt::format("{} must be an atom or a string, not {}", what,
                              term.is_variable() ? "a variable with no value" : in_words(term)));
}

}  // namespace tenet::society
