#include "mind/choice/evidence.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cmath>
#include <functional>
#include <limits>
#include <set>

#include "mind/choice/inquiry.hpp"

namespace tenet {
namespace {

constexpr std::size_t max_situations_reviewed = 128;

std::uint64_t bits_of(Reading value) { return std::bit_cast<std::uint64_t>(value); }

bool says_the_same(const Lesson& a, const Lesson& b) {
  constexpr double tolerance = 0.1;
  const auto rate = [](const Lesson& each) {
    return static_cast<double>(each.successes) / each.trials;
  };
  return std::abs(rate(a) - rate(b)) <= tolerance &&
         std::abs(a.cost - b.cost) <= tolerance * std::abs(a.cost);
}

}  // namespace

Reading symbolic_reading(std::uint32_t code) {
  return std::bit_cast<Reading>(std::uint64_t{0x7FF8} << 48 | code);
}

bool Lesson::Test::passes(Reading other) const {
  if (kind == Kind::Is) return bits_of(other) == bits_of(value);
  return kind == Kind::Below ? other < value : other >= value;
}

bool Lesson::Test::operator==(const Test& other) const {
  return feature == other.feature && kind == other.kind && bits_of(value) == bits_of(other.value);
}

Preference prefer(std::span<const Prospect> prospects, double worth) {
  const auto first_best = [&](auto value) {
    return static_cast<std::size_t>(std::ranges::max_element(prospects, {}, value) -
                                    prospects.begin());
  };
  const auto expected = [&](const Prospect& each) { return each.chance * worth - each.cost; };
  const auto hoped = [&](const Prospect& each) {
    return std::pair(each.highest_chance * worth - each.lowest_cost, expected(each));
  };
  return {first_best(expected), first_best(hoped)};
}

void Evidence::add(const Trial& trial, std::span<const Reading> situation) {
  if (trials_.size() < capacity) {
    trials_.push_back(trial);
    readings_.insert(readings_.end(), situation.begin(), situation.end());
    return;
  }
  trials_[next_] = trial;
  std::ranges::copy(situation, readings_.data() + next_ * features_);
  next_ = (next_ + 1) % capacity;
}

std::vector<Prospect> Evidence::appraise(std::span<const Reading> situation,
                                         std::span<const Candidate> candidates) const {
  using enum Inquiry::Measure;
  const Inquiry inquiry(*this, situation);
  const bool has_costs =
      std::ranges::any_of(trials_, [](const Trial& each) { return each.cost != 0; });
  std::vector<std::pair<Inquiry::Finding, Inquiry::Finding>> findings;
  // If one plan has changed, the others may have too.
  Inquiry::Age change = capacity;
  for (const Candidate& candidate : candidates) {
    const std::vector<Inquiry::Age> trials = inquiry.trials_of(candidate.plan);
    const auto& [success, cost] =
        findings.emplace_back(inquiry.narrow({trials}, Success),
                              has_costs ? inquiry.narrow({trials}, Cost) : Inquiry::Finding());
    for (const Inquiry::Finding* each : {&success, &cost})
      if (each->has_changed) change = std::min(change, each->trials.back());
  }

  std::vector<Prospect> prospects;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto& [success, cost] = findings[i];
    Lesson lesson = inquiry.lesson_from(success);
    const double chance = (lesson.successes + 1.0) / (lesson.trials + 2.0);
    prospects.push_back({std::move(lesson), chance, inquiry.lesson_from(cost).cost,
                         inquiry.highest_chance(success, change, candidates[i].running),
                         inquiry.lowest_cost(cost, change, candidates[i].running)});
  }
  return prospects;
}

// Those that no one plan has met twice, such as ids, give way to others that are like no trial's.
// A situation that is taken from a trial would otherwise single out that trial by them.
Vector<Reading> Evidence::recurring_readings() const {
  Vector<Reading> readings = readings_;
  for (std::size_t feature = 0; feature < features_; ++feature) {
    boost::unordered_flat_set<std::pair<std::uint64_t, std::uint32_t>> met;
    boost::unordered_flat_set<std::uint64_t> recurring;
    for (std::size_t trial = 0; trial < trials_.size(); ++trial) {
      const std::uint64_t bits = bits_of(readings[trial * features_ + feature]);
      if (!met.emplace(bits, trials_[trial].plan).second) recurring.insert(bits);
    }
    for (std::size_t at = feature; at < readings.size(); at += features_)
      if (Reading& value = readings[at]; !recurring.contains(bits_of(value)))
        value = std::isnan(value) ? symbolic_reading(0)
                                  : std::nextafter(value, std::numeric_limits<Reading>::max());
  }
  return readings;
}

std::vector<Lesson> Evidence::lessons(std::uint32_t plan) const {
  const Vector<Reading> readings = recurring_readings();
  const std::vector<Reading> any(features_);
  const Inquiry survey(*this, any);
  const std::vector<Inquiry::Age> trials = survey.trials_of(plan);
  std::set<std::vector<std::uint64_t>> seen;
  std::vector<Inquiry::Finding> findings;
  for (const Inquiry::Age age : trials) {
    const std::span<const Reading> situation(readings.data() + survey.slot(age) * features_,
                                             features_);
    std::vector<std::uint64_t> key(features_);
    std::ranges::transform(situation, key.begin(), bits_of);
    if (!seen.insert(std::move(key)).second) continue;
    const Inquiry inquiry(*this, situation);
    // By success, and then by cost, which may differ where success does not.
    findings.push_back(inquiry.narrow(inquiry.narrow({trials}, Inquiry::Measure::Success),
                                      Inquiry::Measure::Cost));
    if (seen.size() == max_situations_reviewed) break;
  }
  std::ranges::stable_sort(findings, std::greater(),
                           [](const Inquiry::Finding& each) { return each.trials.size(); });

  std::vector<Lesson> lessons;
  std::vector<const Inquiry::Finding*> sources;
  for (const Inquiry::Finding& finding : findings) {
    Lesson lesson = survey.lesson_from(finding);
    bool is_news = true;
    for (std::size_t i = 0; i < lessons.size() && is_news; ++i)
      is_news = !says_the_same(lessons[i], lesson) ||
                !std::ranges::includes(sources[i]->trials, finding.trials);
    if (!is_news) continue;
    lessons.push_back(std::move(lesson));
    sources.push_back(&finding);
  }
  return lessons;
}

}  // namespace tenet
