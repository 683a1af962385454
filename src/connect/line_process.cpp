#include "connect/line_process.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <future>
#include <system_error>

namespace tenet::connect {
namespace {

// False at the end.
bool read_into(std::string& text, const Descriptor& from) {
  std::array<char, 1 << 16> buffer;  // NOLINT(*-member-init)
  const ssize_t count = read(from.get(), buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), count);
  return count > 0 || (count < 0 && errno == EAGAIN);
}

}  // namespace

LineProcess::LineProcess(const Command& command, std::size_t max_line_bytes, Loop& loop,
                         Listener listener)
    : loop_(loop),
      listener_(std::move(listener)),
      max_line_bytes_(max_line_bytes),
      process_(std::in_place, command.command, command.environment, command.folder) {
  loop.watch(process_->output.get(), EPOLLIN, [this](auto /*events*/) { read_lines(); });
  loop.watch(process_->errors.get(), EPOLLIN, [this](auto /*events*/) { read_log(); });
}

std::uint64_t LineProcess::send(const std::string& line) {
  const std::uint64_t start = written_ + unwritten_.size();
  const bool is_backed_up = !unwritten_.empty();
  unwritten_.append(line).push_back('\n');
  if (process_ && !is_backed_up) write_some();
  return start;
}

void LineProcess::close(Duration patience) {
  if (!process_) return;
  write_some();
  loop_.unwatch(process_->input.get());
  process_->input = {};
  alarm_ = loop_.set_alarm(now() + patience, [this, patience] {
    process_->signal(SIGTERM);
    alarm_ = loop_.set_alarm(now() + patience, [this] { end(End::Hung); });
  });
}

void LineProcess::write_some() {
  const int input = process_->input.get();
  const ssize_t count = write(input, unwritten_.data(), unwritten_.size());
  if (count > 0) {
    unwritten_.erase(0, count);
    written_ += count;
  }
  // If it has gone, the end of its output says so.
  if (unwritten_.empty() || (count < 0 && errno != EAGAIN)) return loop_.unwatch(input);
  loop_.watch(input, EPOLLOUT, [this](auto /*events*/) { write_some(); });
}

void LineProcess::read_log() {
  std::string piece;
  if (!read_into(piece, process_->errors)) loop_.unwatch(process_->errors.get());
  if (!piece.empty()) listener_.on_log(piece);
}

void LineProcess::read_lines() {
  std::size_t searched = unread_.size();
  if (!read_into(unread_, process_->output)) return end(End::Exited);
  std::size_t begin = 0;
  for (std::size_t stop = 0; (stop = unread_.find('\n', searched)) != std::string::npos &&
                             stop - begin <= max_line_bytes_;
       searched = begin = stop + 1)
    listener_.on_line(std::string_view(unread_).substr(begin, stop - begin));
  unread_.erase(0, begin);
  if (unread_.size() > max_line_bytes_) end(End::LineTooLong);
}

void LineProcess::end(End how) {
  read_log();
  end_process();
  listener_.on_end(how);
}

void LineProcess::end_process() {
  loop_.cancel(alarm_);
  if (!process_) return;
  for (const Descriptor* pipe : {&process_->input, &process_->output, &process_->errors})
    loop_.unwatch(pipe->get());
  process_.reset();
}

void ScrubbedLog::add(std::string_view piece, const Secrets& secrets) {
  constexpr std::size_t most_kept = 1 << 16;
  unlogged_ += piece;
  const bool takes_all = piece.empty() || unlogged_.size() > most_kept;
  std::string lines = unlogged_.substr(0, takes_all ? unlogged_.size() : unlogged_.rfind('\n') + 1);
  unlogged_.erase(0, lines.size());
  secrets.scrub(lines);
  std::fwrite(lines.data(), 1, lines.size(), stderr);
}

void launch_on(Loop& loop, const Command& command, std::function<void()> launch) {
  std::packaged_task<void()> task(std::move(launch));
  std::future<void> launched = task.get_future();
  loop.post([&task] { task(); });
  try {
    launched.get();
  } catch (const std::system_error& error) {
    throw std::runtime_error("cannot run " + command.command.front() + ": " +
                             error.code().message());
  }
}

}  // namespace tenet::connect
