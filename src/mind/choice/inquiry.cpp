#include "mind/choice/inquiry.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <limits>

namespace tenet {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr int near_shift = 32;
constexpr std::size_t max_paired_features = 8;
constexpr std::size_t max_thresholds = 16;
// Numbers are near within this share of the range that has been seen.
constexpr double nearness = 0.2;
// The logarithms of the odds against a split, beyond those that come from there being many tests.
// A change is looked for after every trial, so it takes far more to be believed.
constexpr double doubt_of_a_split = 0.7;
constexpr double doubt_of_a_range = 1;
constexpr double doubt_of_a_change = 7.5;
// Optimism grows with the logarithm of how often a situation comes up, in units of so many times.
constexpr double optimism = 1.1;
constexpr double unit_of_occasions = 16;
// Old trials give less assurance, so a plan that was given up is tried now and then.
constexpr double fading = 0.8;
constexpr double weight_before_change = 0.1;
// How many trials' worth a neighbourhood takes from the whole: one of a feature, and that of all.
constexpr double borrowed_by_one = 1;
constexpr double borrowed_by_all = 3;

double log_factorial(double count) {
  static const auto table = [] {
    std::array<double, Evidence::capacity + 2> logs{};
    for (std::size_t i = 2; i < logs.size(); ++i)
      logs[i] = logs[i - 1] + std::log(static_cast<double>(i));
    return logs;
  }();
  return table[static_cast<std::size_t>(count)];
}

double weight_of(Inquiry::Age age, Inquiry::Age change) {
  return (1 - fading * age / Evidence::capacity) * (age > change ? weight_before_change : 1);
}

// The square of the number of standard errors to hope for.
double boldness(double occasions) { return optimism * std::log1p(occasions / unit_of_occasions); }

// The upper end of Wilson's interval.
double upper_bound(double rate, double trials, double z_squared) {
  if (trials <= 0) return 1;
  const double spread = std::sqrt(z_squared * (rate * (1 - rate) * trials + z_squared / 4));
  return std::min(1.0, (rate * trials + z_squared / 2 + spread) / (trials + z_squared));
}

// Of two tests that are alike, only the narrower is kept.
void add_test(std::vector<Lesson::Test>& where, const Lesson::Test& test) {
  const auto implies = [](const Lesson::Test& narrow, const Lesson::Test& wide) {
    using enum Lesson::Test::Kind;
    return narrow.feature == wide.feature &&
           (narrow.kind == Is || (narrow.kind == wide.kind && wide.passes(narrow.value)));
  };
  if (std::ranges::any_of(where,
                          [&](const auto& each) { return each == test || implies(each, test); }))
    return;
  std::erase_if(where, [&](const Lesson::Test& each) { return implies(test, each); });
  where.push_back(test);
}

}  // namespace

struct Inquiry::Tally {
  void add(double outcome, double weight = 1) {
    count += weight;
    sum += outcome * weight;
    squares += outcome * outcome * weight;
  }
  Tally& operator+=(const Tally& other) {
    return *this = {count + other.count, sum + other.sum, squares + other.squares};
  }
  Tally operator-(const Tally& other) const {
    return {count - other.count, sum - other.sum, squares - other.squares};
  }
  double scatter() const { return std::max(0.0, squares - sum * sum / count); }
  // The logarithm of how likely these successes are, if all rates are equally so.
  double likelihood() const {
    return log_factorial(sum) + log_factorial(count - sum) - log_factorial(count + 1);
  }

  double count = 0;
  double sum = 0;
  double squares = 0;
};

// The best way so far to cut some trials in two.
struct Inquiry::Split {
  // The logarithm of how much likelier the outcomes are if `part` differs from the rest.
  double support_for(const Tally& part) const {
    const Tally rest = whole - part;
    if (part.count == 0 || rest.count == 0) return -unbounded;
    if (measure == Measure::Success)
      return part.likelihood() + rest.likelihood() - whole.likelihood();
    // A share of the scatter is always left, or two trials would prove anything.
    const double left = part.scatter() + rest.scatter() + whole.scatter() / whole.count;
    return (whole.count - 1) / 2 * std::log(whole.scatter() / left) - std::log(whole.count) / 2;
  }
  bool is_beaten_by(const Tally& part, double doubt) {
    const double other = support_for(part) - doubt - doubt_of_a_split;
    if (!(other > support)) return false;
    support = other;
    return true;
  }

  Measure measure;
  Tally whole{};
  double support = 0;
  std::vector<Lesson::Test> tests{};
};

Inquiry::Inquiry(const Evidence& evidence, std::span<const Reading> situation)
    : evidence_(evidence), situation_(situation), group_of_(evidence.trials_.size()) {
  find_reaches();
  boost::unordered_flat_map<Likeness, std::uint16_t> numbers;
  for (Age age = 0; age < static_cast<Age>(group_of_.size()); ++age) {
    const std::span<const Reading> then = situation_at(age);
    Likeness likeness = 0;
    for (std::size_t i = 0; i < then.size(); ++i) {
      const bool is_same =
          std::bit_cast<std::uint64_t>(then[i]) == std::bit_cast<std::uint64_t>(situation[i]);
      const bool is_near = then[i] >= near_[i].first && then[i] < near_[i].second;
      likeness |= (Likeness{is_same} | Likeness{is_same || is_near} << near_shift) << i;
    }
    const auto [entry, is_new] = numbers.try_emplace(likeness, groups_.size());
    if (is_new) groups_.push_back({likeness});
    ++groups_[group_of_[age] = entry->second].size;
  }
  list_tests();
}

void Inquiry::find_reaches() {
  for (std::size_t i = 0; i < situation_.size(); ++i) {
    double least = situation_[i];
    double most = least;
    for (std::size_t at = i; !std::isnan(least) && at < evidence_.readings_.size();
         at += situation_.size()) {
      least = std::min(least, evidence_.readings_[at]);
      most = std::max(most, evidence_.readings_[at]);
    }
    const double reach = (most - least) * nearness;
    const double from = situation_[i] - reach;
    const double to = situation_[i] + reach;
    near_.emplace_back(from <= least ? -unbounded : from, to > most ? unbounded : to);
  }
}

// Two features may matter together though neither does alone. That is common here, since a plan
// comes to be used where it works, so pairs are tested too. A feature that is never the same twice,
// such as an id, or that is always so, tells nothing.
void Inquiry::list_tests() {
  Likeness sometimes = 0;
  Likeness always = ~Likeness{0};
  Likeness only_near = 0;
  for (const Group& group : groups_) {
    sometimes |= group.likeness;
    always &= group.likeness;
    only_near |= group.likeness >> near_shift & ~group.likeness;
  }
  const Likeness telling = sometimes & ~always;
  Likeness all = 0;
  for (std::size_t i = 0; i < situation_.size(); ++i) {
    const Likeness same = Likeness{1} << i;
    const Likeness alike = (only_near & same) != 0 ? same << near_shift : same;
    if (alike != same && (telling & same) != 0) tests_.push_back(same);
    if ((telling & alike) == 0) continue;
    neighbourhoods_.push_back(alike);
    all |= alike;
  }
  const std::size_t singles = neighbourhoods_.size();
  tests_.insert(tests_.end(), neighbourhoods_.begin(), neighbourhoods_.end());
  for (std::size_t i = 0; i < std::min(singles, max_paired_features); ++i)
    for (std::size_t j = 0; j < i; ++j) tests_.push_back(neighbourhoods_[i] | neighbourhoods_[j]);
  if (singles > 2) tests_.push_back(all);
  if (singles > 1) neighbourhoods_.push_back(all);
}

std::vector<Lesson::Test> Inquiry::spelt_out(Likeness likeness) const {
  using enum Lesson::Test::Kind;
  std::vector<Lesson::Test> tests;
  for (std::uint32_t i = 0; i < situation_.size(); ++i) {
    if ((likeness >> i & 1) != 0) tests.push_back({i, Is, situation_[i]});
    if ((likeness >> (i + near_shift) & 1) == 0) continue;
    if (near_[i].first > -unbounded) tests.push_back({i, AtLeast, near_[i].first});
    if (near_[i].second < unbounded) tests.push_back({i, Below, near_[i].second});
  }
  return tests;
}

std::vector<Inquiry::Age> Inquiry::trials_of(std::uint32_t plan) const {
  std::vector<Age> ages(group_of_.size());
  std::size_t count = 0;
  for (Age age = 0; age < static_cast<Age>(ages.size()); ++age) {
    ages[count] = age;
    count += trial(age).plan == plan ? 1 : 0;
  }
  ages.resize(count);
  return ages;
}

double Inquiry::outcome(Age age, Measure measure) const {
  return measure == Measure::Cost ? trial(age).cost : static_cast<double>(trial(age).has_succeeded);
}

void Inquiry::split_by_likeness(std::span<const Age> trials, Split& best) const {
  std::vector<Tally> tallies(groups_.size());
  for (const Age age : trials) tallies[group_of_[age]].add(outcome(age, best.measure));
  const auto features = static_cast<double>(situation_.size());
  for (const Likeness test : tests_) {
    Tally part;
    double occasions = 0;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      if ((groups_[i].likeness & test) != test) continue;
      part += tallies[i];
      occasions += groups_[i].size;
    }
    // Of two tests that pick out the same trials, the one that covers more situations wins.
    const double doubt = std::log(features) * (std::has_single_bit(test) ? 1 : 2) +
                         (test >> near_shift != 0 ? doubt_of_a_range : 0) - occasions * 1e-9;
    if (best.is_beaten_by(part, doubt)) best.tests = spelt_out(test);
  }
}

// The thresholds are a sample of the values. The next split can then pick a finer one.
void Inquiry::split_by_threshold(std::span<const Age> trials, std::uint32_t feature,
                                 Split& best) const {
  std::vector<Reading> thresholds;
  for (std::size_t i = 0; i < trials.size(); i += trials.size() / max_thresholds + 1)
    if (const Reading value = situation_at(trials[i])[feature]; !std::isnan(value))
      thresholds.push_back(value);
  std::ranges::sort(thresholds);
  thresholds.erase(std::ranges::unique(thresholds).begin(), thresholds.end());
  if (thresholds.size() < 2) return;

  std::vector<Tally> bands(thresholds.size() + 1);
  for (const Age age : trials) {
    const Reading value = situation_at(age)[feature];
    std::size_t band = 0;
    for (const Reading threshold : thresholds) band += threshold <= value ? 1 : 0;
    if (!std::isnan(value)) bands[band].add(outcome(age, best.measure));
  }
  Tally numbers;
  for (const Tally& band : bands) numbers += band;
  const double doubt = std::log(static_cast<double>(situation_.size() * thresholds.size()));
  Tally below;
  for (std::size_t i = 0; i < thresholds.size(); ++i) {
    below += bands[i];
    const bool is_below = situation_[feature] < thresholds[i];
    if (best.is_beaten_by(is_below ? below : numbers - below, doubt))
      best.tests = {{feature, is_below ? Lesson::Test::Kind::Below : Lesson::Test::Kind::AtLeast,
                     thresholds[i]}};
  }
}

// All of them, unless the latest differ from those before, and that is the best split.
std::size_t Inquiry::count_since_change(std::span<const Age> trials, Split& best) const {
  std::size_t kept = trials.size();
  Tally latest;
  for (std::size_t count = 1, next = 2; count < trials.size(); ++count) {
    latest.add(outcome(trials[count - 1], best.measure));
    if (count < next) continue;
    next += next / 8 + 1;
    if (best.is_beaten_by(latest, doubt_of_a_change)) kept = count;
  }
  return kept;
}

Inquiry::Finding Inquiry::narrow(Finding finding, Measure measure) const {
  while (finding.trials.size() > 1) {
    Split best{measure};
    for (const Age age : finding.trials) best.whole.add(outcome(age, measure));
    if (best.whole.scatter() <= best.whole.squares * 1e-12) break;
    split_by_likeness(finding.trials, best);
    for (std::uint32_t feature = 0; feature < situation_.size(); ++feature)
      if (!std::isnan(situation_[feature])) split_by_threshold(finding.trials, feature, best);
    if (const std::size_t kept = count_since_change(finding.trials, best);
        kept < finding.trials.size()) {
      finding.trials.resize(kept);
      finding.has_changed = true;
      continue;
    }
    if (best.tests.empty()) break;
    for (const Lesson::Test& test : best.tests) {
      std::erase_if(finding.trials,
                    [&](Age age) { return !test.passes(situation_at(age)[test.feature]); });
      add_test(finding.where, test);
    }
  }
  return finding;
}

Lesson Inquiry::lesson_from(const Finding& finding) const {
  Lesson lesson{.where = finding.where,
                .trials = static_cast<std::uint32_t>(finding.trials.size()),
                .has_changed = finding.has_changed};
  std::ranges::sort(lesson.where, {},
                    [](const Lesson::Test& test) { return std::pair(test.feature, test.value); });
  for (const Age age : finding.trials) {
    lesson.successes += trial(age).has_succeeded ? 1 : 0;
    lesson.cost += trial(age).cost;
  }
  if (lesson.trials > 0) lesson.cost /= lesson.trials;
  return lesson;
}

// What holds of all the trials may not hold of those like the present one. So each neighbourhood of
// the situation that comes up often gives grounds for hope, until the plan has been tried in it.
double Inquiry::highest_chance(const Finding& finding, Age change, std::uint32_t running) const {
  if (finding.trials.empty()) return 1;
  std::vector<Tally> tallies(groups_.size());
  for (const Age age : finding.trials)
    tallies[group_of_[age]].add(outcome(age, Measure::Success), weight_of(age, change));
  Tally all;
  for (const Tally& each : tallies) all += each;
  const double rate = all.sum / all.count;
  double highest = upper_bound(rate, all.count + running,
                               boldness(unit_of_occasions + static_cast<double>(group_of_.size())));
  for (const Likeness neighbourhood : neighbourhoods_) {
    Tally part;
    double occasions = 0;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      if ((groups_[i].likeness & neighbourhood) != neighbourhood) continue;
      part += tallies[i];
      occasions += groups_[i].size;
    }
    const bool is_of_one = std::has_single_bit(neighbourhood);
    if (is_of_one && part.count > 0 && part.sum == part.count && running == 0) return 1;
    part.add(rate, is_of_one ? borrowed_by_one : borrowed_by_all);
    highest = std::max(
        highest, upper_bound(part.sum / part.count, part.count + running, boldness(occasions)));
  }
  return highest;
}

double Inquiry::lowest_cost(const Finding& finding, Age change, std::uint32_t running) const {
  if (finding.trials.empty()) return 0;
  Tally all;
  for (const Age age : finding.trials) all.add(trial(age).cost, weight_of(age, change));
  const double mean = all.sum / all.count;
  const double count = all.count + running;
  // A few trials that cost the same do not show that all will.
  const double variance = (all.scatter() + mean * mean / count) / count;
  const double lowest =
      mean - std::sqrt(boldness(static_cast<double>(group_of_.size())) * variance / count);
  return std::max(lowest, std::min(0.0, mean));
}

}  // namespace tenet
