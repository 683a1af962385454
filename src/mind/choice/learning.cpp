// `choose_by experience`: between a desire's plans and what has been learned of them.
#include <fmt/format.h>

#include "mind/choice/imagination.hpp"
#include "mind/choice/selector.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

// So that an episode stays small, and holds nothing that can change.
Term keepable(const Term& value) {
  constexpr std::size_t longest = 100;
  if (!value || value.is_variable()) return names.none;
  if (value.is_number()) return std::isfinite(value.number()) ? value : names.none;
  std::string text = in_words(value);
  if (text.size() <= longest && (value.flags() & (Term::Open | Term::Mutable)) == 0) return value;
  return Term::string(text);
}

// The annotation `by(...)`, or none.
Term variant_of(const Term& label) {
  for (const Term& annotation : elements(label.annotations()))
    if (annotation.is_literal() && annotation.name() == "by" && annotation.arity() > 0)
      return annotation;
  return {};
}

// Its label is made up, and an edit would give it another.
bool is_unlabelled(const Plan& plan) { return plan.label.name().starts_with("p__"); }

}  // namespace

Experience& Selector::experience_of(std::uint32_t desire) {
  const ChoiceRule& rule = state_.catalog->declarations->desires[desire].choice;
  return choices_.experiences.try_emplace(desire, rule.features.size()).first->second;
}

bool Selector::survey(const Instance& instance) {
  Stack<Term, 16> values;
  deliberator_.values_of(instance, values);
  for (const std::uint32_t variable : rule_->arguments)
    situation_.push_back(keepable(values[variable]));
  Vector<Topic>& reads = mind_.agent.extra().reads;
  for (const ChoiceRule::Given& given : rule_->given) {
    const std::size_t first = situation_.size();
    situation_.resize(first + std::max<std::size_t>(given.variables.size(), 1), names.none);
    const std::uint32_t unknowns = mind_.agent.unknowns;
    const Truth truth = deliberator_.solve(given.condition, values.from(0), [&](auto solution) {
      for (std::size_t i = 0; i < given.variables.size(); ++i)
        situation_[first + i] = keepable(solution[given.variables[i]]);
      return false;
    });
    if (given.variables.empty() && truth != Truth::Unknown)
      situation_[first] = truth == Truth::True ? words.true_atom : words.false_atom;
    const Awaited* awaited =
        truth == Truth::Unknown ? deliberator_.awaited_since(unknowns) : nullptr;
    if (awaited != nullptr && !awaited->failure) return false;
  }
  reads.clear();  // They make no plan apply, so their changes start no new pass.
  return true;
}

// Its label or else its text, with the values of its `by`. Both outlast an edit of the program.
Term Selector::key_in_experience(const Intention& intention) {
  const Plan& plan = *intention.top().plan;
  const Term variant = variant_of(Mind::label_in(intention, intention.top()));
  if (!is_unlabelled(plan))
    return keepable(variant ? make_literal(intern({plan.label.name(), variant.arity()}),
                                           variant.args(), Term::nil())
                            : plan.name());
  const Term text = Experience::key_for(plan);
  return variant ? Term::string(fmt::format("@[{}] {}", in_words(variant), text.text())) : text;
}

bool Selector::has_variants(const Plan& plan) {
  const Term variant = variant_of(plan.label);
  return variant && variant.is_open();
}

std::size_t Selector::recall() {
  const std::uint32_t desire = state_.instances[index_].desire;
  const Imagination* const imagination = mind_.society.imagination;
  if (imagination == nullptr) learn(index_, false);  // The plan before has not done the job.
  const Choices* const memories = imagination != nullptr ? imagination->memories() : nullptr;
  const Experience& experience = memories != nullptr && memories->experiences.contains(desire)
                                     ? memories->experiences.at(desire)
                                     : experience_of(desire);
  Vector<Term> plans;
  for (const Option& option : options_) plans.push_back(option.key);
  const std::vector<Prospect> prospects = experience.appraise(situation_, plans);

  double highest_cost = 0;
  for (const Prospect& each : prospects) highest_cost = std::max(highest_cost, std::abs(each.cost));
  const Preference preference = prefer(prospects, worth(highest_cost));
  const std::size_t chosen = preference.worth_trying;
  if (imagination != nullptr) return chosen;

  for (std::size_t i = 0; i < options_.size(); ++i) {
    if (i != chosen && !mind_.society.traces_declared) continue;
    const Term& key = options_[i].key;
    const std::string where = experience.where(prospects[i].lesson, rule_->features);
    options_[i].verdict =
        (key.is_string() || key.arity() == 0 ? "" : "as " + in_words(key) + ", ") +
        (where.empty() ? "" : "where " + where + ", ") + record_of(prospects[i].lesson);
  }
  explain(chosen, options_.size() == 1 ? "no other plan applies"
                  : chosen == preference.best && prospects[chosen].lesson.trials > 0
                      ? fmt::format("experience finds it the best of {} options", options_.size())
                      : "it is chosen so as to learn more of it");
  choices_.latest.attempt = {desire, {options_[chosen].key, std::move(situation_)}};
  return chosen;
}

std::optional<Attempt> Selector::end_attempt(std::uint32_t index) {
  if (!choices_.attempts.contains(index)) return std::nullopt;
  Attempt attempt = std::move(choices_.attempts.extract(index).mapped());
  experience_of(attempt.desire).end(attempt.episode.plan);
  return attempt;
}

void Selector::learn(std::uint32_t index, bool has_succeeded) {
  std::optional<Attempt> attempt = end_attempt(index);
  if (!attempt) return;
  const memory::Ceiling lifted(memory::unlimited);
  attempt->episode.has_succeeded = has_succeeded;
  experience_of(attempt->desire).add(std::move(attempt->episode));
}

Vector<Term> Selector::lessons(const Term& pattern) const {
  const Imagination* const imagination = mind_.society.imagination;
  const Choices* const memories = imagination != nullptr ? imagination->memories() : &choices_;
  Vector<Term> found;
  if (memories == nullptr) return found;
  for (const auto& [index, experience] : memories->experiences) {
    const DesireDeclaration& desire = state_.catalog->declarations->desires[index];
    if (pattern.is_literal() && !pattern.has(desire.head.functor())) continue;
    for (const auto& [plan, where, lesson] : experience.lessons(desire.choice.features))
      found.push_back(list_of({renumbered(desire.head), plan, Term::string(where),
                               Term::number(lesson.successes), Term::number(lesson.trials),
                               Term::number(lesson.cost)}));
  }
  return found;
}

}  // namespace tenet
