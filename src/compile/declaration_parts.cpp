#include "compile/declaration_parts.hpp"

#include <fmt/format.h>

#include "syntax/declaration.hpp"
#include "syntax/reporter.hpp"

namespace tenet {

DeclarationParts::DeclarationParts(DeclarationContext& context, const Clause& source)
    : context_(context),
      builtins_(context.compiler.builtins()),
      source_(source),
      head_(Located{source.term}[0]),
      conditions_(context, source) {}

const Term* DeclarationParts::clause(std::string_view keyword) const {
  return find_clause(source_.term, keyword);
}

std::optional<Located> DeclarationParts::argument(std::string_view keyword) const {
  const Term* found = clause(keyword);
  return found != nullptr ? std::optional(Located{*found}[0]) : std::nullopt;
}

std::optional<double> DeclarationParts::number(std::string_view keyword) const {
  const Term* found = clause(keyword);
  return found != nullptr ? std::optional((*found)[0].number()) : std::nullopt;
}

Problem& DeclarationParts::error(std::string code, const Located& place, std::string message,
                                 std::string help) {
  return context_.problems.emplace_back(Problem{.code = std::move(code),
                                                .span = span(place),
                                                .message = std::move(message),
                                                .help = std::move(help)});
}

VariableSet DeclarationParts::bound_by(const Term& formula, VariableSet given) const {
  add_bound(formula, builtins_, given);
  return given;
}

void DeclarationParts::require_bound(const Located& term, VariableSet bound, Blanks blanks,
                                     std::string_view fault, const std::string& help) {
  std::vector<std::string_view> names;
  for (const std::uint32_t index : bound) names.emplace_back(source_.variables[index]);
  for (const Located& variable : variables_needed(term)) {
    const std::string& name = source_.variables[variable.term.index()];
    if (blanks == Blanks::Allowed && name.starts_with('_')) continue;
    if (!bound.insert(variable.term.index()).second) continue;
    // Any short name is a slip away from any other.
    error("unbound-variable", variable, fmt::format("{} {}", name, fault),
          name.size() > 2 ? syntax::suggestion(name, names, help) : help);
  }
}

void DeclarationParts::require_watchable(const Located& value) {
  context_.dependencies.require_watchable(uses_in_value(value, builtins_), source_);
}

}  // namespace tenet
