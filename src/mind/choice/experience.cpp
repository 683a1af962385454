#include "mind/choice/experience.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mind/wording.hpp"
#include "term/hash.hpp"

namespace tenet {
namespace {

std::uint32_t code_of(const Term& term) {
  return static_cast<std::uint32_t>(mix_hash(hash(term), 0));
}

Reading reading_of(const Term& value) {
  return value.is_number() ? value.number() + 0.0 : symbolic_reading(code_of(value));
}

std::vector<Reading> readings_of(std::span<const Term> situation) {
  std::vector<Reading> readings(situation.size());
  std::ranges::transform(situation, readings.begin(), reading_of);
  return readings;
}

bool is_variable_name(std::string_view feature) {
  return feature.find_first_of(" (") == std::string_view::npos && feature[0] >= 'A' &&
         feature[0] <= 'Z';
}

std::string test_in_words(std::string_view feature, const Term& value) {
  if (is_variable_name(feature)) return fmt::format("{} = {}", feature, in_words(value));
  if (value.identical(words.true_atom)) return std::string(feature);
  return value.identical(words.false_atom) ? fmt::format("not {}", feature)
                                           : fmt::format("{} is unknown", feature);
}

}  // namespace

std::string record_of(const Lesson& lesson) {
  if (lesson.trials == 0) return "it has not been tried";
  return fmt::format(
      "it has succeeded in {} of {} {}{}{}", lesson.successes, lesson.trials,
      lesson.trials == 1 ? "trial" : "trials", lesson.has_changed ? " since a change" : "",
      lesson.cost == 0 ? "" : fmt::format(", at a mean cost of {:.4g}", lesson.cost));
}

std::string plan_in_words(const Term& plan) {
  return plan.is_string() ? std::string(plan.text()) : "@" + in_words(plan);
}

Term Experience::key_for(const Plan& plan) {
  const Term& source = plan.source.term;
  const std::string context =
      source[2].identical(words.true_atom) ? "" : " : " + plan.source_text(source[2]);
  return Term::string(
      fmt::format("{}{} <- {}", plan.source_text(source[1]), context, plan.source_text(source[3])));
}

void Experience::add(Episode episode) {
  // The episodes of a plan share one copy of its text.
  const auto earlier = std::ranges::find(episodes_, code_of(episode.plan),
                                         [](const Episode& each) { return code_of(each.plan); });
  if (earlier != episodes_.end() && earlier->plan == episode.plan) episode.plan = earlier->plan;
  evidence_.add({code_of(episode.plan), episode.has_succeeded, episode.cost},
                readings_of(episode.situation));
  ++count_;
  if (episodes_.size() < Evidence::capacity) return episodes_.push_back(std::move(episode));
  episodes_[oldest_] = std::move(episode);
  oldest_ = (oldest_ + 1) % episodes_.size();
}

void Experience::end(const Term& plan) {
  if (--running_[plan] == 0) running_.erase(plan);
}

std::vector<Prospect> Experience::appraise(std::span<const Term> situation,
                                           std::span<const Term> plans) const {
  std::vector<Evidence::Candidate> candidates;
  for (const Term& plan : plans) {
    const auto running = running_.find(plan);
    candidates.push_back({code_of(plan), running != running_.end() ? running->second : 0});
  }
  return evidence_.appraise(readings_of(situation), candidates);
}

std::vector<Learned> Experience::lessons(Features features) const {
  std::set<Term, TermLess> plans;
  for (const Episode& episode : episodes_) plans.insert(episode.plan);
  std::vector<Learned> all;
  for (const Term& plan : plans)
    for (const Lesson& lesson : evidence_.lessons(code_of(plan)))
      all.push_back({plan, where(lesson, features), lesson});
  return all;
}

std::string Experience::where(const Lesson& lesson, Features features) const {
  std::vector<std::string> parts;
  for (const Lesson::Test& test : lesson.where) {
    const std::string& feature = features[test.feature];
    if (test.kind != Lesson::Test::Kind::Is) {
      parts.push_back(fmt::format("{} {} {:.4g}", feature,
                                  test.kind == Lesson::Test::Kind::Below ? "<" : ">=", test.value));
      continue;
    }
    const auto example = std::ranges::find_if(episodes_, [&](const Episode& each) {
      return test.passes(reading_of(each.situation[test.feature]));
    });
    parts.push_back(test_in_words(feature, example->situation[test.feature]));
  }
  return fmt::format("{}", fmt::join(parts, " & "));
}

}  // namespace tenet
