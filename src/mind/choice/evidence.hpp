// The statistics behind `choose_by experience`. It knows nothing of terms or agents.
//
// The latest trials of a desire's plans are kept, each with the situation that it was made in. To
// judge a plan in a situation, its trials are narrowed down, as along one path of a decision tree,
// for as long as some test tells success from failure better than luck would. Being recent is one
// such test, which is how a change in the world is noticed. Nothing else is kept, so what is
// learned follows from the trials alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "term/memory.hpp"

namespace tenet {

// A feature's value: a finite number, or a NaN that stands for something else.
using Reading = double;
Reading symbolic_reading(std::uint32_t code);

struct Trial {
  std::uint32_t plan = 0;
  bool has_succeeded = false;
  double cost = 0;
};

// How a plan has done in some situations.
struct Lesson {
  struct Test {
    enum class Kind : std::uint8_t { Is, Below, AtLeast };

    bool passes(Reading other) const;
    bool operator==(const Test& other) const;

    std::uint32_t feature;
    Kind kind;
    Reading value;
  };

  bool operator==(const Lesson&) const = default;

  std::vector<Test> where;
  std::uint32_t successes = 0;
  std::uint32_t trials = 0;
  double cost = 0;           // The mean.
  bool has_changed = false;  // Earlier trials went otherwise, and are left out.
};

// What a plan can be expected to do in one situation, and what it may do for all that is known.
struct Prospect {
  Lesson lesson;
  double chance = 0;
  double cost = 0;
  double highest_chance = 1;
  double lowest_cost = 0;
};

struct Preference {
  std::size_t best = 0;
  std::size_t worth_trying = 0;  // The best, unless another may well be better.
};
// `worth` is that of a success, in units of cost. The first of equals wins.
Preference prefer(std::span<const Prospect> prospects, double worth);

class Evidence {
 public:
  static constexpr std::size_t capacity = 2048;

  struct Candidate {
    std::uint32_t plan;
    std::uint32_t running = 0;  // Trials that have begun, and not yet ended.
  };

  explicit Evidence(std::size_t features) : features_(features) {}

  // Once it is full, the oldest makes way.
  void add(const Trial& trial, std::span<const Reading> situation);
  std::vector<Prospect> appraise(std::span<const Reading> situation,
                                 std::span<const Candidate> candidates) const;
  // The different lessons that the situations of its latest trials lead to.
  std::vector<Lesson> lessons(std::uint32_t plan) const;

 private:
  friend class Inquiry;

  Vector<Reading> recurring_readings() const;

  std::size_t features_;
  std::size_t next_ = 0;  // Where the next goes, once it is full.
  Vector<Trial> trials_;
  Vector<Reading> readings_;  // Trial by trial.
};

}  // namespace tenet
