// The `:commands` of the prompt.
#pragma once

#include "repl/conversation.hpp"

namespace tenet::repl {

enum class Next : std::uint8_t { Prompt, WaitUntilIdle, Quit };

// `line` starts with a colon. Throws `Error` for a command that is unknown or misused.
Next run_command(Conversation& conversation, const std::string& line);

}  // namespace tenet::repl
