// The loop of the prompt. There is one thread, which runs the agents whenever it would else wait.
#include "repl/repl.hpp"

#include <poll.h>
#include <unistd.h>

#include <csignal>

#include "repl/commands.hpp"

namespace tenet::repl {
namespace {

using Reading = Console::Reading;

// An entry's consequences are shown before the next prompt, unless they take longer than this.
constexpr int settling_rounds = 1000;
// Between two looks at the keyboard.
constexpr int rounds_per_turn = 20;
constexpr int longest_sleep_ms = 100;

volatile std::sig_atomic_t interrupted = 0;

extern "C" void note_interrupt(int /*signal*/) { interrupted = 1; }

class Repl {
 public:
  Repl(World& world, const std::string& agent)
      : world_(world),
        system_(runtime_of(world).system),
        console_((is_terminal_ ? open_terminal : open_pipe)([this] { return await_input(); })),
        conversation_(world, *console_) {
    conversation_.turn_to(agent);
  }

  int run() {
    if (is_terminal_) {
      std::signal(SIGINT, note_interrupt);
      console_->write(stdout, "Type :help for help, and :quit or Ctrl-D to leave.\n");
    }
    settle();
    std::string text;
    for (std::string line; !system_.stopped && !has_quit_;) {
      const std::string& name = conversation_.agent();
      const Reading reading =
          console_->read(text.empty() ? name + "> " : std::string(name.size(), '.') + "> ", line);
      if (reading == Reading::Ended) break;
      if (reading == Reading::Interrupted) {
        interrupted = 0;
        if (text.empty() && line.empty()) conversation_.interrupt();
        text.clear();
      } else if (classify(text += line).is_complete) {
        carry_out(std::exchange(text, {}));
      } else {
        text += '\n';
      }
    }
    if (!is_terminal_ && !has_quit_ && !system_.stopped) finish_script(text);
    console_->flush();
    return system_.stopped ? system_.exit_status : 0;
  }

 private:
  void carry_out(const std::string& text) {
    const Entry::Kind kind = classify(text).kind;
    try {
      if (kind == Entry::Kind::Command) {
        const Next next = run_command(conversation_, text);
        has_quit_ = next == Next::Quit;
        if (next == Next::WaitUntilIdle) wait_until_idle();
      } else if (kind != Entry::Kind::Blank) {
        conversation_.enter(kind, text);
        settle();
      }
    } catch (const Error& error) {
      console_->write(stderr, error.what());
    }
  }

  void finish_script(const std::string& unfinished_entry) {
    carry_out(unfinished_entry);
    wait_until_idle();
    if (!system_.stopped)
      for (const Diagnostic& blocked : world_.blocked()) runtime_of(world_).on_diagnostic(blocked);
  }

  bool can_run() const { return system_.has_runnable() && !system_.stopped; }

  void settle() {
    while (conversation_.is_busy() && can_run() && interrupted == 0) world_.step();
    for (int i = 0; i < settling_rounds && can_run() && interrupted == 0; ++i) world_.step();
    if (take_interrupt()) conversation_.interrupt();
  }

  void wait_until_idle() {
    while (interrupted == 0 &&
           world_.run(std::chrono::milliseconds(longest_sleep_ms)) == Ending::TimeUp)
      console_->flush();
    take_interrupt();
  }

  bool take_interrupt() {
    if (interrupted == 0) return false;
    interrupted = 0;
    console_->write(stdout, "\n");  // After the terminal's "^C".
    return true;
  }

  // How long the agents can do without the processor.
  int spare_milliseconds() const {
    const Time next = system_.next_timer();
    if (system_.has_runnable() || (next != never && !system_.clock.is_real)) return 0;
    return static_cast<int>(
        std::clamp<Time>((next - system_.clock.now) / 1000 + 1, 0, longest_sleep_ms));
  }

  Reading await_input() {
    for (int patience = 0;; patience = spare_milliseconds()) {
      console_->flush();
      pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
      const bool is_readable = poll(&input, 1, patience) > 0;
      if (interrupted != 0) return Reading::Interrupted;
      if (is_readable) return Reading::Line;
      for (int i = 0; i < rounds_per_turn && world_.step();) ++i;
      if (system_.stopped) return Reading::Ended;
    }
  }

  World& world_;
  AgentSystem& system_;
  bool is_terminal_ = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  bool has_quit_ = false;
  std::unique_ptr<Console> console_;
  Conversation conversation_;
};

}  // namespace

int run(World& world, const std::string& agent) { return Repl(world, agent).run(); }

}  // namespace tenet::repl
