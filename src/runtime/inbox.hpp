// How other threads reach a world: they leave tasks, which its own thread runs between rounds.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace tenet {

class Runtime;

class Inbox {
 public:
  // Takes the runtime as its argument, so that it survives a copy.
  using Task = std::function<void(Runtime&)>;

  Inbox() = default;
  Inbox(const Inbox& other) {
    const std::scoped_lock lock(other.mutex_);
    tasks_ = other.tasks_;
    has_tasks_ = !tasks_.empty();
  }
  Inbox& operator=(const Inbox&) = delete;
  ~Inbox() = default;

  void post(Task task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    if (has_tasks_.exchange(true)) return;
    changed_.notify_one();
    if (on_wake_) on_wake_();
  }
  // It is called with the lock, so that it never runs once it has been replaced.
  void on_wake(std::function<void()> handler) {
    const std::scoped_lock lock(mutex_);
    on_wake_.swap(handler);
  }
  bool empty() const { return !has_tasks_; }
  std::vector<Task> take() {
    const std::scoped_lock lock(mutex_);
    has_tasks_ = false;
    return std::exchange(tasks_, {});
  }
  void wait(std::chrono::microseconds at_most) {
    std::unique_lock lock(mutex_);
    if (empty()) changed_.wait_for(lock, at_most);
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Task> tasks_;
  std::function<void()> on_wake_;
  std::atomic<bool> has_tasks_ = false;
};

}  // namespace tenet
