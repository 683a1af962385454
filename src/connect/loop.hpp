// One thread that waits on any number of sockets, pipes and timers.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tenet::connect {

using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

inline Instant now() { return std::chrono::steady_clock::now(); }

class Descriptor {
 public:
  Descriptor() = default;
  // Takes what a system call returned, and throws `std::system_error` if that failed.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_ = -1;
};

// Raises the process's limit on descriptors towards `wanted`, and returns what it then is. The
// usual soft limit of 1,024 is there only for programs that use `select`.
std::size_t allow_descriptors(std::size_t wanted);

class Loop {
 public:
  using Task = std::function<void()>;
  using Alarm = std::pair<Instant, std::uint64_t>;

  Loop();
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { stop(); }

  // From any thread. Tasks run in the order in which they were posted.
  void post(Task task);
  // From another thread. Once it returns, nothing runs any more.
  void stop();

  // The rest is for the loop's own thread, or for after `stop`.
  Alarm set_alarm(Instant when, Task task);
  void cancel(const Alarm& alarm) { alarms_.erase(alarm); }
  // `events` are those of epoll.
  void watch(int descriptor, std::uint32_t events, std::function<void(std::uint32_t)> handler);
  void unwatch(int descriptor);

 private:
  void run();
  void run_posted();

  Descriptor poller_;
  Descriptor bell_;
  std::mutex mutex_;
  std::vector<Task> posted_;
  std::map<Alarm, Task> alarms_;
  std::uint64_t alarms_set_ = 0;
  std::unordered_map<int, std::function<void(std::uint32_t)>> handlers_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace tenet::connect
