// Between terms and the values of the public interface.
#pragma once

#include "tenet/value.hpp"
#include "term/term.hpp"

namespace tenet {

// Sets, maps and queues become lists. These throw `StepError` for a term past the limits of size
// and depth.
Value to_value(const Term& term);
// `literal` must be one.
void read_literal(const Term& literal, Literal& into);
Literal to_literal(const Term& literal);
List to_values(std::span<const Term> terms);

// The result is detached. These throw `Error`.
Term to_term(const Value& value);
Term to_term(const Literal& literal);

// The message of the exception that is being handled, whatever its type.
std::string current_exception_message();

}  // namespace tenet
