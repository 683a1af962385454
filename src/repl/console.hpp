// Where the prompt gets its lines and shows its answers.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>

namespace tenet::repl {

class Console {
 public:
  enum class Reading : std::uint8_t { Line, Interrupted, Ended };
  // Returns `Line` once standard input can be read.
  using AwaitInput = std::function<Reading()>;

  virtual ~Console() = default;

  // Gives `line` without its end; if interrupted, as far as it had been typed.
  virtual Reading read(const std::string& prompt, std::string& line) = 0;
  // May be called while `read` waits.
  virtual void write(std::FILE* stream, std::string_view text) = 0;
  // Shows all that has been written.
  virtual void flush() = 0;
};

// With a prompt, line editing and history.
std::unique_ptr<Console> open_terminal(Console::AwaitInput await_input);
// With none of those.
std::unique_ptr<Console> open_pipe(Console::AwaitInput await_input);

}  // namespace tenet::repl
