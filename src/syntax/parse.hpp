// Parsing of single pieces of AgentSpeak, for text that comes from a running program or a prompt.
// Each gives nothing, and adds to `problems`, unless the whole text is one such piece.
#pragma once

#include <optional>

#include "syntax/clause.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet {

// `origin` names the text in diagnostics.
std::optional<Clause> parse_term(std::string_view text, std::string_view origin,
                                 Problems& problems);
std::optional<Clause> parse_trigger(std::string_view text, std::string_view origin,
                                    Problems& problems);
// The final dot is optional in these two.
std::optional<Clause> parse_plan(std::string_view text, std::string_view origin,
                                 Problems& problems);
std::optional<Clause> parse_body(std::string_view text, std::string_view origin,
                                 Problems& problems);

}  // namespace tenet
