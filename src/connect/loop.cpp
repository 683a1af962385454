#include "connect/loop.hpp"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <span>
#include <system_error>

namespace tenet::connect {

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category());
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::size_t allow_descriptors(std::size_t wanted) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, wanted));
  setrlimit(RLIMIT_NOFILE, &limit);
  getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

Loop::Loop()
    : poller_(epoll_create1(EPOLL_CLOEXEC)), bell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  watch(bell_.get(), EPOLLIN, [this](std::uint32_t /*events*/) { run_posted(); });
  thread_ = std::thread([this] { run(); });
}

void Loop::post(Task task) {
  const std::scoped_lock lock(mutex_);
  posted_.push_back(std::move(task));
  if (posted_.size() == 1) eventfd_write(bell_.get(), 1);
}

void Loop::stop() {
  if (!thread_.joinable()) return;
  post([this] { is_stopping_ = true; });
  thread_.join();
  // What they hold may use the loop as it is destroyed.
  const auto dropped = std::tuple(std::exchange(posted_, {}), std::exchange(alarms_, {}),
                                  std::exchange(handlers_, {}));
}

Loop::Alarm Loop::set_alarm(Instant when, Task task) {
  return alarms_.emplace(Alarm(when, ++alarms_set_), std::move(task)).first->first;
}

void Loop::watch(int descriptor, std::uint32_t events, std::function<void(std::uint32_t)> handler) {
  epoll_event wanted{.events = events, .data = {.fd = descriptor}};
  handlers_[descriptor] = std::move(handler);
  if (epoll_ctl(poller_.get(), EPOLL_CTL_MOD, descriptor, &wanted) != 0)
    epoll_ctl(poller_.get(), EPOLL_CTL_ADD, descriptor, &wanted);
}

void Loop::unwatch(int descriptor) {
  if (handlers_.erase(descriptor) > 0) epoll_ctl(poller_.get(), EPOLL_CTL_DEL, descriptor, nullptr);
}

void Loop::run_posted() {
  eventfd_t rings = 0;
  eventfd_read(bell_.get(), &rings);
  std::unique_lock lock(mutex_);
  const std::vector<Task> tasks = std::exchange(posted_, {});
  lock.unlock();
  for (const Task& task : tasks) task();
}

void Loop::run() {
  // Signals are the host's business, and a write to a closed pipe must only fail.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);

  using std::chrono::milliseconds;
  std::array<epoll_event, 256> events{};
  while (!is_stopping_) {
    const milliseconds wait =
        alarms_.empty()
            ? milliseconds(-1)
            : std::clamp(std::chrono::ceil<milliseconds>(alarms_.begin()->first.first - now()),
                         milliseconds(0), milliseconds(60'000));
    const int count =
        epoll_wait(poller_.get(), events.data(), events.size(), static_cast<int>(wait.count()));
    for (const epoll_event& event : std::span(events.data(), std::max(count, 0))) {
      const int descriptor = event.data.fd;
      // A copy, since a handler may replace itself.
      if (const auto found = handlers_.find(descriptor); found != handlers_.end())
        std::function(found->second)(event.events);
    }
    for (const Instant due = now(); !alarms_.empty() && alarms_.begin()->first.first <= due;)
      alarms_.extract(alarms_.begin()).mapped()();
  }
}

}  // namespace tenet::connect
