#include "host.hpp"

#include <sys/eventfd.h>
#include <unistd.h>

namespace tenet::python {
namespace {

// A shorter batch is mostly callbacks, and the next would want the GIL again at once.
constexpr std::chrono::microseconds worth_releasing{100};

}  // namespace

void refuse(const std::string& message, const std::string& help) {
  throw Error({{.code = "usage",
                .message = message,
                .help = help,
                .text = message + (help.empty() ? "" : ": " + help)}});
}

void Family::claim() {
  if (claims_ > 0 && user_ != std::this_thread::get_id())
    refuse("another thread is using this world or a copy of it", "hand it the work with post()");
  user_ = std::this_thread::get_id();
  ++claims_;
}

void Family::release() {
  if (--claims_ == 0) destroy_discarded();
}

void Family::discard(std::shared_ptr<void> member) {
  discarded_.push_back(std::move(member));
  if (claims_ == 0) destroy_discarded();
}

void Family::destroy_discarded() {
  if (discarded_.empty()) return;
  // A world that stops its environment must not find the handlers of some other world.
  const Visit nobody{py::dict()};
  discarded_.clear();
}

void Bell::ring() {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(is_ringing_, true) && descriptor_ >= 0) eventfd_write(descriptor_, 1);
}

void Bell::silence() {
  const std::scoped_lock lock(mutex_);
  eventfd_t count = 0;
  if (std::exchange(is_ringing_, false) && descriptor_ >= 0) eventfd_read(descriptor_, &count);
}

int Bell::open() {
  const std::scoped_lock lock(mutex_);
  if (descriptor_ < 0) descriptor_ = eventfd(is_ringing_ ? 1 : 0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
  return descriptor_;
}

void Bell::close() {
  const std::scoped_lock lock(mutex_);
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

Host::Host(std::shared_ptr<Family> kin, World made) : Member(std::move(kin), std::move(made)) {
  content->on_output(tell_output);
  content->on_diagnostic(tell_diagnostic);
  content->on_wake([waker = bell] { waker->ring(); });
}

bool Host::step() {
  return use([&](World& world, Visit& visit) {
    visit.keeps_gil = !has_store;
    visit.release_gil();
    return world.step();
  });
}

Progress Host::poll(std::optional<std::chrono::microseconds> until,
                    std::chrono::microseconds budget) {
  using Clock = std::chrono::steady_clock;
  return use([&](World& world, Visit& visit) {
    visit.keeps_gil = !has_store;
    visit.on_pending = [&] { world.interrupt(); };
    bell->silence();
    visit.release_gil();
    const Clock::time_point end = Clock::now() + budget;
    for (Clock::time_point start = end - budget;;) {
      const Progress progress = world.poll(until);
      const Clock::time_point now = Clock::now();
      if (progress.ending || progress.pause.count() > 0 || now >= end) return progress;
      if (now - start - std::exchange(visit.waited_for_gil, {}) > worth_releasing)
        visit.release_gil();
      start = now;
    }
  });
}

}  // namespace tenet::python
