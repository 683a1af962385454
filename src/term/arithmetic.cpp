#include "term/arithmetic.hpp"

#include "term/error.hpp"
#include "term/print.hpp"

namespace tenet {

void throw_division_by_zero() { throw StepError("arithmetic_error", "div by zero"); }

Term evaluate_arithmetic(const Term& expression, bool quoted) {
  const auto op = variant<Arithmetic>(expression);
  const Term& a = expression.args().front();
  const Term& b = expression.args().back();
  if (a.is_number() && b.is_number()) {
    if (quoted && op == Arithmetic::Div && std::trunc(b.number()) == 0) return expression;
    return Term::number(calculate(op, a.number(), b.number()));
  }
  for (const Term& operand : expression.args()) {
    if (quoted || operand.is_number() || operand.is_variable() || operand.is_deferred()) continue;
    const PrintOptions brief{.abbreviate_after = 100};
    throw StepError("arithmetic_error",
                    to_text(operand, brief) + " is not a number, in " + to_text(expression, brief));
  }
  return expression;
}

}  // namespace tenet
