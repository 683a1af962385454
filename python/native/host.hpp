// A world as Python holds it: which thread may use it, and how it runs without the GIL.
#pragma once

#include <mutex>
#include <thread>

#include "callbacks.hpp"

namespace tenet::python {

[[noreturn]] void refuse(const std::string& message, const std::string& help = "");

// A world, its copies and their snapshots share terms, so one thread at a time may use any of them,
// even to destroy it. The GIL guards this record of that.
class Family {
 public:
  bool is_free() const { return claims_ == 0; }
  void claim();
  void release();
  // Destroys it once the family is not in use.
  void discard(std::shared_ptr<void> member);

 private:
  void destroy_discarded();

  std::thread::id user_;
  int claims_ = 0;
  std::vector<std::shared_ptr<void>> discarded_;
};

template <class Kind>
struct Member {
  Member(std::shared_ptr<Family> kin, Kind made)
      : family(std::move(kin)), content(std::make_shared<Kind>(std::move(made))) {}
  Member(const Member&) = delete;
  Member& operator=(const Member&) = delete;
  ~Member() { family->discard(std::move(content)); }

  std::shared_ptr<Family> family;
  std::shared_ptr<Kind> content;
};

// A file descriptor that becomes readable when a world has input. It exists only while a run needs
// it, so that a program can hold more worlds than it may open files.
class Bell {
 public:
  // From any thread.
  void ring();
  void silence();
  int open();
  void close();

 private:
  std::mutex mutex_;
  int descriptor_ = -1;
  bool is_ringing_ = false;
};

class Host : public Member<World> {
 public:
  Host(std::shared_ptr<Family> kin, World made);

  // Calls `work` with the world, if no other thread is using it. `work` may give up the GIL.
  template <class Work>
  auto use(Work work) {
    const Claim claim(*family);
    Visit visit(py::cast(this).attr("handlers"));
    if constexpr (std::is_void_v<decltype(work(*content, visit))>) {
      work(*content, visit);
      visit.raise_pending();
    } else {
      auto result = work(*content, visit);
      visit.raise_pending();
      return result;
    }
  }
  // For work that takes long enough to be worth letting other threads run.
  template <class Work>
  auto use_without_gil(Work work) {
    return use([&](World& world, Visit& visit) {
      visit.release_gil();
      return work(world);
    });
  }

  bool step();
  // Runs until the world ends or would sleep, or for about `budget` of real time.
  Progress poll(std::optional<std::chrono::microseconds> until, std::chrono::microseconds budget);

  const std::shared_ptr<Bell> bell = std::make_shared<Bell>();
  // A commit may take long, so such a world never runs with the GIL.
  bool has_store = false;

 private:
  class Claim {
   public:
    explicit Claim(Family& family) : family_(family) { family_.claim(); }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { family_.release(); }

   private:
    Family& family_;
  };
};

}  // namespace tenet::python
