// Narrows down the evidence to what bears on one situation.
#pragma once

#include "mind/choice/evidence.hpp"

namespace tenet {

class Inquiry {
 public:
  enum class Measure : std::uint8_t { Success, Cost };

  // How many trials have been made since one.
  using Age = std::uint16_t;

  struct Finding {
    std::vector<Age> trials;  // Latest first.
    std::vector<Lesson::Test> where{};
    bool has_changed = false;
  };

  Inquiry(const Evidence& evidence, std::span<const Reading> situation);

  std::vector<Age> trials_of(std::uint32_t plan) const;
  Finding narrow(Finding finding, Measure measure) const;
  Lesson lesson_from(const Finding& finding) const;
  // The most that the chance of success could plausibly be. Trials older than `change` count for
  // little.
  double highest_chance(const Finding& finding, Age change, std::uint32_t running) const;
  double lowest_cost(const Finding& finding, Age change, std::uint32_t running) const;

  // Where the evidence has that trial.
  std::size_t slot(Age age) const {
    return (age < evidence_.next_ ? evidence_.next_ : evidence_.next_ + evidence_.trials_.size()) -
           1 - age;
  }

 private:
  // A bit for each feature that is as it is now, and above those, for each that is nearly so.
  using Likeness = std::uint64_t;

  // The trials that have one likeness.
  struct Group {
    Likeness likeness;
    std::uint32_t size = 0;
  };
  struct Tally;
  struct Split;

  std::span<const Reading> situation_at(Age age) const {
    return {evidence_.readings_.data() + slot(age) * evidence_.features_, evidence_.features_};
  }
  const Trial& trial(Age age) const { return evidence_.trials_[slot(age)]; }
  double outcome(Age age, Measure measure) const;
  void find_reaches();
  void list_tests();
  std::vector<Lesson::Test> spelt_out(Likeness likeness) const;

  void split_by_likeness(std::span<const Age> trials, Split& best) const;
  void split_by_threshold(std::span<const Age> trials, std::uint32_t feature, Split& best) const;
  std::size_t count_since_change(std::span<const Age> trials, Split& best) const;

  const Evidence& evidence_;
  std::span<const Reading> situation_;
  std::vector<std::pair<Reading, Reading>> near_;  // By feature: from, and up to.
  std::vector<Group> groups_;
  std::vector<std::uint16_t> group_of_;  // By age.
  std::vector<Likeness> tests_;
  std::vector<Likeness> neighbourhoods_;
};

}  // namespace tenet
