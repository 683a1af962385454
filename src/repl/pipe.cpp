#include <unistd.h>

#include <array>

#include "repl/console.hpp"

namespace tenet::repl {
namespace {

class Pipe final : public Console {
 public:
  explicit Pipe(AwaitInput await_input) : await_input_(std::move(await_input)) {}

  Reading read(const std::string& /*prompt*/, std::string& line) override {
    while (unread_.find('\n') == std::string::npos) {
      if (const Reading reading = await_input_(); reading != Reading::Line) return reading;
      std::array<char, 4096> block;
      const ssize_t size = ::read(STDIN_FILENO, block.data(), block.size());
      if (size <= 0 && unread_.empty()) return Reading::Ended;
      unread_ += size > 0 ? std::string_view(block.data(), static_cast<std::size_t>(size)) : "\n";
    }
    line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return Reading::Line;
  }

  void write(std::FILE* stream, std::string_view text) override {
    if (stream != stdout) flush();
    std::fwrite(text.data(), 1, text.size(), stream);
  }

  void flush() override { std::fflush(stdout); }

 private:
  AwaitInput await_input_;
  std::string unread_;
};

}  // namespace

std::unique_ptr<Console> open_pipe(Console::AwaitInput await_input) {
  return std::make_unique<Pipe>(std::move(await_input));
}

}  // namespace tenet::repl
