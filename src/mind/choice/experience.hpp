// What one desire has learned of its plans: its latest episodes, as terms and as evidence.
#pragma once

#include <string>

#include "compile/program.hpp"
#include "mind/choice/evidence.hpp"
#include "mind/marks.hpp"
#include "term/order.hpp"

namespace tenet {

// One run of a plan.
struct Episode {
  Term plan{};               // Its label, or else its text as a string.
  Vector<Term> situation{};  // A ground value for each feature.
  bool has_succeeded = false;
  double cost = 0;
};

// A lesson, for people and programs.
struct Learned {
  Term plan;
  std::string where;  // As in "W = rain & Kg < 20". Empty if it holds everywhere.
  Lesson lesson;
};

// As in "it has succeeded in 41 of 44 trials".
std::string record_of(const Lesson& lesson);
// A label as it is written, or the text.
std::string plan_in_words(const Term& plan);

class Experience {
 public:
  using Features = std::span<const std::string>;

  // `forgotten` episodes came before the first that it is given.
  explicit Experience(std::size_t features, std::uint64_t forgotten = 0)
      : evidence_(features), count_(forgotten) {}

  // Of a plan that has no label.
  static Term key_for(const Plan& plan);

  void add(Episode episode);
  // A trial of the plan is under way between these.
  void begin(const Term& plan) { ++running_[plan]; }
  void end(const Term& plan);

  std::vector<Prospect> appraise(std::span<const Term> situation,
                                 std::span<const Term> plans) const;
  std::vector<Learned> lessons(Features features) const;
  std::string where(const Lesson& lesson, Features features) const;

  // For a store. Episodes are numbered from zero, and those from `first` up to `count` are kept.
  std::uint64_t count() const { return count_; }
  std::uint64_t first() const { return count_ - episodes_.size(); }
  Episode& episode(std::uint64_t number) {
    return episodes_[(oldest_ + number - first()) % episodes_.size()];
  }
  std::uint64_t saved = 0;

 private:
  Evidence evidence_;
  Vector<Episode> episodes_;  // A ring.
  std::size_t oldest_ = 0;
  std::uint64_t count_;
  Map<Term, std::uint32_t, TermLess> running_;
};

}  // namespace tenet
