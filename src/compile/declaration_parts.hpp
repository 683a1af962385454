// One declaration while it is compiled: its clauses, and the checks that all kinds share.
#pragma once

#include "compile/conditions.hpp"

namespace tenet {

class DeclarationParts {
 public:
  DeclarationParts(DeclarationContext& context, const Clause& source);

 protected:
  enum class Blanks : std::uint8_t { Allowed, Refused };

  const Term* clause(std::string_view keyword) const;
  std::optional<Located> argument(std::string_view keyword) const;
  std::optional<double> number(std::string_view keyword) const;
  Span span(const Located& place) const { return span_in(source_, place); }

  Problem& error(std::string code, const Located& place, std::string message,
                 std::string help = {});
  VariableSet bound_by(const Term& formula, VariableSet given) const;
  void require_bound(const Located& term, VariableSet bound, Blanks blanks, std::string_view fault,
                     const std::string& help);
  void require_watchable(const Located& value);

  template <class Compiled>
  Compiled finish(Compiled compiled) {
    conditions_.finish();
    static_cast<Declared&>(compiled) = {head_.term, conditions_.variables(), source_.span};
    return compiled;
  }

  DeclarationContext& context_;
  const Builtins& builtins_;
  const Clause& source_;
  Located head_;
  Conditions conditions_;
};

}  // namespace tenet
