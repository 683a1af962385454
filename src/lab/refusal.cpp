#include "lab/refusal.hpp"

#include "syntax/diagnostic.hpp"

namespace tenet::lab {

Refusal::Refusal(std::string_view message) : std::runtime_error(printable(message)) {}

}  // namespace tenet::lab
