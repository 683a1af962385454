#include "serve/stdio.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <utility>

#include "serve/http.hpp"

namespace tenet::serve {
namespace {

// A client that does not read its answers is not listened to either.
constexpr std::size_t max_open_lines = 1000;
constexpr int poll_milliseconds = 50;

}  // namespace

Stdio::Stdio() : output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

Stdio::~Stdio() {
  stop_reading();
  {
    const std::scoped_lock lock(mutex_);
    stops_writing_ = true;
  }
  changed_.notify_all();
  if (writer_.joinable()) writer_.join();
  close(output_);
}

void Stdio::start(Receiver receive, std::function<void()> end) {
  writer_ = std::thread([this] { write_lines(); });
  reader_ = std::thread([this, receive = std::move(receive), end = std::move(end)] {
    read_lines(receive);
    if (await_open_at_most(0)) end();
  });
}

void Stdio::stop_reading() {
  {
    const std::scoped_lock lock(mutex_);
    stops_reading_ = true;
  }
  changed_.notify_all();
  if (reader_.joinable()) reader_.join();
}

void Stdio::answer(std::string line) {
  const std::scoped_lock lock(mutex_);
  answers_.push_back(std::move(line));
  changed_.notify_all();
}

bool Stdio::await_open_at_most(std::size_t count) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return stops_reading_ || open_ <= count; });
  return !stops_reading_;
}

void Stdio::read_lines(const Receiver& receive) {
  std::string line;
  const auto end_line = [&] {
    std::string whole = std::exchange(line, {});
    if (whole.find_first_not_of(" \t\r") == std::string::npos ||
        !await_open_at_most(max_open_lines))
      return;
    {
      const std::scoped_lock lock(mutex_);
      ++open_;
    }
    receive(whole.size() <= max_body_bytes ? std::optional(std::move(whole)) : std::nullopt);
  };
  std::array<char, 1 << 16> buffer{};
  while (await_open_at_most(max_open_lines)) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, poll_milliseconds) <= 0) continue;
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (count <= 0) return end_line();
    for (const char c : std::string_view(buffer.data(), count)) {
      if (c == '\n') {
        end_line();
      } else if (line.size() <= max_body_bytes) {
        line += c;
      }
    }
  }
}

void Stdio::write_lines() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return stops_writing_ || !answers_.empty(); });
    if (answers_.empty()) return;
    const std::string line = answers_.front().empty() ? "" : std::move(answers_.front()) + '\n';
    answers_.pop_front();
    lock.unlock();
    for (std::string_view rest = line; !rest.empty();) {
      const ssize_t count = write(output_, rest.data(), rest.size());
      pollfd output{output_, POLLOUT, 0};
      if (count < 0 && errno == EAGAIN) poll(&output, 1, -1);
      if (count < 0 && errno != EAGAIN && errno != EINTR) break;
      rest.remove_prefix(std::max<ssize_t>(count, 0));
    }
    lock.lock();
    --open_;
    changed_.notify_all();
  }
}

}  // namespace tenet::serve
