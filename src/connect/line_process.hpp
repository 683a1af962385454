// A child process that exchanges lines on its standard streams. All of it is for the loop's thread.
#pragma once

#include <optional>

#include "connect/config.hpp"
#include "connect/subprocess.hpp"

namespace tenet::connect {

class LineProcess {
 public:
  enum class End : std::uint8_t { Exited, LineTooLong, Hung };

  struct Listener {
    std::function<void(std::string_view)> on_line;
    std::function<void(std::string_view)> on_log;  // Pieces of its standard error.
    // At most once, when the process has been ended.
    std::function<void(End)> on_end;
  };

  // Throws `std::system_error`.
  LineProcess(const Command& command, std::size_t max_line_bytes, Loop& loop, Listener listener);
  LineProcess(const LineProcess&) = delete;
  LineProcess& operator=(const LineProcess&) = delete;
  ~LineProcess() { end_process(); }

  bool is_running() const { return process_.has_value(); }
  // Returns the position in its input at which the line starts.
  std::uint64_t send(const std::string& line);
  std::uint64_t bytes_written() const { return written_; }
  // The end of its input asks it to exit. It has this long, and as long again after a SIGTERM.
  void close(Duration patience);

 private:
  void write_some();
  void read_log();
  void read_lines();
  void end(End how);
  void end_process();

  Loop& loop_;
  Listener listener_;
  std::size_t max_line_bytes_;
  std::optional<Subprocess> process_;
  std::string unwritten_;
  std::uint64_t written_ = 0;
  std::string unread_;
  Loop::Alarm alarm_{};
};

// Passes a program's standard error on to ours by whole lines, so that no secret is cut in two.
class ScrubbedLog {
 public:
  // An empty piece is the last.
  void add(std::string_view piece, const Secrets& secrets);

 private:
  std::string unlogged_;
};

// From another thread: has the loop's thread call `launch`, which makes the process for `command`,
// since a process is ended when the thread that made it is. Throws `std::runtime_error`.
void launch_on(Loop& loop, const Command& command, std::function<void()> launch);

}  // namespace tenet::connect
