// Lines from standard input, and their answers to standard output.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace tenet::serve {

class Stdio {
 public:
  // From then on, whatever else writes to standard output writes to standard error.
  Stdio();
  Stdio(const Stdio&) = delete;
  Stdio& operator=(const Stdio&) = delete;
  // Writes the answers that it has.
  ~Stdio();

  // `receive` is given each line, or nothing for one that is too long, and must bring about one
  // call of `answer`. `end` is called when the input has ended and all of it is answered.
  using Receiver = std::function<void(std::optional<std::string>)>;
  void start(Receiver receive, std::function<void()> end);
  void stop_reading();
  // From any thread. An empty answer is not written.
  void answer(std::string line);

 private:
  void read_lines(const Receiver& receive);
  // False once it is to stop.
  bool await_open_at_most(std::size_t count);
  void write_lines();

  int output_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> answers_;
  std::size_t open_ = 0;  // Lines that are read, and whose answers are not written.
  bool stops_reading_ = false;
  bool stops_writing_ = false;
  std::thread reader_;
  std::thread writer_;
};

}  // namespace tenet::serve
