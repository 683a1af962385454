// For profiling. Code compiled with these says where it is, and counts how often it has been there.
// Something outside the core looks at intervals, and so learns where the time goes.
#pragma once

#include <atomic>
#include <deque>
#include <map>

#include "syntax/source.hpp"

namespace tenet {

class Probes {
 public:
  enum class Kind : std::uint8_t { PlanTried, PlanChosen, RuleCalled, Step, Part };
  using Number = std::int32_t;

  // Where the machine is when it is in no user's code.
  static constexpr Number runtime = -1;
  static constexpr Number asleep = -2;

  struct Probe {
    Kind kind;
    Span clause;
    Span span;
    std::string title;  // The trigger or head, on the first probe of a clause.
    std::uint64_t count = 0;
  };

  // Code that is compiled again and again from one place shares its probes.
  Number add(Probe probe) {
    const auto [place, is_new] = numbers_.try_emplace(
        {probe.span.file.get(), probe.clause.begin, probe.span.begin, probe.kind},
        static_cast<Number>(probes_.size()));
    if (is_new) probes_.push_back(std::move(probe));
    return place->second;
  }
  const std::deque<Probe>& all() const { return probes_; }

  void pass(Number number) {
    ++probes_[number].count;
    move_to(number);
  }
  void move_to(Number number) { current_.store(number, std::memory_order_relaxed); }
  // Any thread may ask.
  Number current() const { return current_.load(std::memory_order_relaxed); }

 private:
  std::deque<Probe> probes_;
  std::map<std::tuple<const SourceFile*, std::uint32_t, std::uint32_t, Kind>, Number> numbers_;
  std::atomic<Number> current_ = asleep;
};

}  // namespace tenet
