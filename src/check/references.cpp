#include "check/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "term/code.hpp"

namespace tenet::checker {
namespace {

using Sets = std::initializer_list<const Predicates*>;

// How often each predicate is relied on.
class Tally {
 public:
  template <class Mentions>
  void count(const Mentions& mentions) {
    for (const Mention& mention : mentions) ++counts_[mention.predicate.bits()];
  }
  std::size_t operator[](const Term& predicate) const {
    const auto found = counts_.find(predicate.bits());
    return found == counts_.end() ? 0 : found->second;
  }

 private:
  std::unordered_map<std::uint64_t, std::size_t> counts_;
};

bool is_signal(const Term& predicate) {
  const std::string_view name = predicate.name();
  return name == "jag_sleeping" || name == "jag_awaking" || name == "jag_shutting_down";
}

// The closest predicate in `sets` that is `acceptable`: first by name, and then by arity.
template <class Acceptable>
const Mention* closest(const Term& predicate, Sets sets, Acceptable acceptable) {
  std::vector<const Mention*> similar;
  for (const Predicates* set : sets) set->add_similar(predicate, similar);
  std::erase_if(similar, [&](const Mention* other) { return !acceptable(other->predicate); });
  std::ranges::stable_partition(
      similar, [&](const Mention* other) { return other->predicate.arity() == predicate.arity(); });
  const auto name_of = [](const Mention* other) { return other->predicate.name(); };
  for (const Mention* other : similar)
    if (name_of(other) == predicate.name()) return other;

  constexpr std::size_t most_compared = 8;
  std::vector<std::string_view> names;
  for (const Mention* other : similar)
    if (names.size() < most_compared && std::ranges::find(names, name_of(other)) == names.end())
      names.push_back(name_of(other));
  const std::optional<std::string> nearest = nearest_name(predicate.name(), names);
  return nearest ? *std::ranges::find(similar, *nearest, name_of) : nullptr;
}

const Mention* suggestion(const Term& predicate, Sets sets) {
  return closest(predicate, sets, [](const Term& /*other*/) { return true; });
}

// A typo is seldom made twice, unless it leaves the right name unused.
const Mention* likely_meant(const Term& predicate, Sets sets, const Tally& uses) {
  return closest(predicate, sets, [&](const Term& other) {
    if (other.name() == predicate.name()) return uses[other] == 0;
    return (uses[predicate] == 1 || uses[other] == 0) && other.arity() == predicate.arity() &&
           looks_like_slip(predicate.name(), other.name());
  });
}

// For names that the program spells out as the right ones, however often the other is used.
const Mention* slip_of(const Term& predicate, Sets sets) {
  return closest(predicate, sets, [&](const Term& other) {
    if (other.symbol().negated != predicate.symbol().negated) return false;
    return other.name() == predicate.name() ||
           (other.arity() == predicate.arity() && looks_like_slip(predicate.name(), other.name()));
  });
}

Problem warning(std::string code, const Span& span, std::string message, const Mention* meant) {
  Problem problem{Problem::Severity::Warning, std::move(code), span, std::move(message)};
  if (meant == nullptr) return problem;
  const std::string name = describe(meant->predicate);
  problem.help = fmt::format("did you mean {}?", name);
  problem.notes.push_back({meant->span, name + " is here"});
  return problem;
}

class ReferenceCheck {
 public:
  explicit ReferenceCheck(const Cast& cast)
      : cast_(cast),
        has_strangers_(!cast.is_project || cast.has_custom_classes),
        has_unknown_beliefs_(cast.has_environment),
        has_unknown_plans_(cast.has_custom_classes) {
    for (const Member& member : cast.members) survey(member);
  }

  void run(Problems& problems) {
    for (const Member& member : cast_.members)
      if (!member.has_errors) check(member);
    for (auto& [place, problem] : verdicts_)
      if (problem) problems.push_back(std::move(*problem));
  }

 private:
  void survey(const Member& member) {
    const Facts& facts = member.facts;
    for (const std::string& name : member.names) by_name_.emplace(name, &member);
    for (const Mention& belief : facts.told.all()) told_.add(belief);
    for (const Mention& plan : facts.plans.all()) all_plans_.add(plan);
    for (const Mention& plan : facts.failure_plans.all()) all_plans_.add(plan);
    data_.insert(facts.data.begin(), facts.data.end());
    goal_uses_.count(facts.goals);
    goal_uses_.count(facts.requests);
    belief_uses_.count(facts.reads);
    has_strangers_ |= facts.creates_unknown_agents;
    has_unknown_beliefs_ |= facts.tells_unknown_beliefs || facts.has_environment;
    has_unknown_plans_ |= facts.passes_plans;
    someone_takes_any_request_ |= takes_any_request(member);
  }

  void check(const Member& member) {
    const Facts& facts = member.facts;
    for (const Mention& goal : facts.goals)
      judge('!', goal, [&] { return own_goal(member, goal); });
    for (const Facts::Request& request : facts.requests)
      judge('>', request, [&] { return requested_goal(member, request); });

    Predicates expected;
    for (const Facts::Read& read : facts.reads)
      if (read.is_trigger || belief_uses_[read.predicate] > 1) expected.add(read);
    for (const Facts::Read& read : facts.reads)
      judge('?', read, [&] { return belief(facts, read, expected); });

    for (const Mention& effect : facts.effects.all())
      judge('+', effect, [&] { return undeclared_effect(facts, effect); });
    for (const Predicates* actions : {&facts.refreshes, &facts.performed})
      for (const Mention& action : actions->all())
        judge('.', action, [&] { return undeclared_action(member, action); });
    for (const Predicates* named : {&facts.scripts, &facts.forbidden})
      for (const Mention& action : named->all())
        judge(':', action, [&] { return unused_action(facts, action); });
    for (const Mention& norm : facts.norms_awaited.all())
      judge('n', norm, [&] { return undeclared_norm(facts, norm); });
  }

  // Keeps the first finding about a name in a file, unless some other use of it there is fine.
  template <class Find>
  void judge(char kind, const Mention& use, Find find) {
    if (!use.span.file) return;
    const auto [entry, is_new] =
        verdicts_.try_emplace({use.predicate.bits(), kind, use.span.file->path()});
    std::optional<Problem>& kept = entry->second;
    if (!is_new && !kept) return;
    std::optional<Problem> found = find();
    if (is_new || !found || found->span.begin < kept->span.begin) kept = std::move(found);
  }

  // A file with no goal of its own may be a library, which leaves some plans to its user.
  bool knows_all_plans(const Member& member) const {
    const bool may_be_library =
        !cast_.is_project && !member.facts.adopts_desires &&
        std::ranges::all_of(member.units, [](const Unit& unit) { return unit.goals.empty(); });
    return !may_be_library && !has_unknown_plans_ && !member.facts.has_unknown_plans &&
           !member.facts.handles_any_goal;
  }

  static bool takes_any_request(const Member& member) {
    const Facts& facts = member.facts;
    return facts.handles_messages || facts.has_unknown_plans || facts.handles_any_goal;
  }

  std::optional<Problem> own_goal(const Member& member, const Mention& goal) const {
    const Facts& facts = member.facts;
    if (facts.plans.find(goal.predicate) || facts.failure_plans.find(goal.predicate)) return {};
    const bool is_sure = knows_all_plans(member);
    if (const Mention* disabled = facts.disabled_plans.find(goal.predicate)) {
      if (!is_sure) return {};
      return Problem{
          Problem::Severity::Warning,
          "unreachable-plan",
          disabled->span,
          fmt::format("this plan is never chosen, and {} has no other", describe(goal.predicate)),
          "",
          {{goal.span, "so this goal always fails"}}};
    }
    if (has_unknown_plans_ && all_plans_.find(goal.predicate)) return {};
    if (!is_sure && data_.contains(goal.predicate.name())) return {};
    return missing_plan(goal, facts.plans, is_sure, "there is no plan",
                        facts.desires.find(goal.predicate) != nullptr ? "desire" : "goal");
  }

  std::optional<Problem> requested_goal(const Member& sender, const Facts::Request& goal) const {
    const Member* receiver = member_named(goal.receiver, sender);
    if (receiver == nullptr || has_unknown_plans_) {
      if (all_plans_.find(goal.predicate)) return {};
      const bool is_sure = !has_strangers_ && !has_unknown_plans_ && !someone_takes_any_request_;
      return missing_plan(goal, all_plans_, is_sure, "no agent has a plan");
    }
    const Facts& facts = receiver->facts;
    if (receiver->has_errors || facts.plans.find(goal.predicate) ||
        facts.failure_plans.find(goal.predicate))
      return {};
    return missing_plan(goal, facts.plans, !takes_any_request(*receiver),
                        "the receiver has no plan");
  }

  const Member* member_named(const Term& name, const Member& sender) const {
    if (name.identical(words.self)) return &sender;
    if (!name.is_atom() && !name.is_string()) return nullptr;
    const auto found = by_name_.find(name.is_string() ? name.text() : name.name());
    return found == by_name_.end() ? nullptr : found->second;
  }

  std::optional<Problem> missing_plan(const Mention& goal, const Predicates& plans, bool is_sure,
                                      std::string_view lack, std::string_view kind = "goal") const {
    const Mention* meant = is_sure ? suggestion(goal.predicate, {&plans})
                                   : likely_meant(goal.predicate, {&plans}, goal_uses_);
    if (!is_sure && meant == nullptr) return {};
    return warning("no-plan", goal.span,
                   fmt::format("{} for the {} {}", lack, kind, describe(goal.predicate)), meant);
  }

  // An effect that something reads is meant as it is written.
  std::optional<Problem> undeclared_effect(const Facts& facts, const Mention& effect) const {
    const Term& predicate = effect.predicate;
    if (facts.declared_beliefs.find(predicate) || belief_uses_[predicate] > 0) return {};
    const Mention* meant = slip_of(predicate, {&facts.declared_beliefs});
    if (meant == nullptr) return {};
    return warning(
        "undeclared", effect.span,
        fmt::format("no belief {} is declared, and nothing reads it", describe(predicate)), meant);
  }

  // A step may well be an action of the environment, but nothing says what such a one senses.
  static std::optional<Problem> undeclared_action(const Member& member, const Mention& action) {
    const Facts& facts = member.facts;
    const Term& predicate = action.predicate;
    if (facts.declared_actions.find(predicate)) return {};
    const bool is_sure = facts.refreshes.find(predicate) != nullptr && !member.is_incomplete;
    const Mention* meant = is_sure ? suggestion(predicate, {&facts.declared_actions})
                                   : slip_of(predicate, {&facts.declared_actions});
    if (!is_sure && meant == nullptr) return {};
    Problem problem = warning("undeclared", action.span,
                              fmt::format("no action {} is declared", describe(predicate)), meant);
    if (meant == nullptr)
      problem.help = facts.plans.find(predicate) != nullptr
                         ? fmt::format("to post the goal, write 'refresh !{}'", predicate.name())
                         : "declare it, with 'yields' for what it senses";
    return problem;
  }

  static std::optional<Problem> unused_action(const Facts& facts, const Mention& action) {
    const Sets actions{&facts.declared_actions, &facts.performed, &facts.refreshes};
    for (const Predicates* each : actions)
      if (each->find(action.predicate)) return {};
    const Mention* meant = slip_of(action.predicate, actions);
    if (meant == nullptr) return {};
    return warning("undeclared", action.span,
                   fmt::format("no action {} is declared or performed", describe(action.predicate)),
                   meant);
  }

  // An organisation raises the same events, about an `obligation`.
  static std::optional<Problem> undeclared_norm(const Facts& facts, const Mention& norm) {
    if (facts.norms.all().empty() || facts.norms.find(norm.predicate) ||
        norm.predicate.name() == "obligation")
      return {};
    return warning("undeclared", norm.span,
                   fmt::format("no norm {} is declared", describe(norm.predicate)),
                   suggestion(norm.predicate, {&facts.norms}));
  }

  // `expected` holds the beliefs that the program plainly counts on, wherever they come from.
  std::optional<Problem> belief(const Facts& facts, const Facts::Read& read,
                                const Predicates& expected) const {
    const Term& predicate = read.predicate;
    if (facts.beliefs.find(predicate) || told_.find(predicate) || is_signal(predicate)) return {};
    const bool is_sure = !has_strangers_ && !has_unknown_beliefs_ && !has_unknown_plans_ &&
                         !facts.has_unknown_beliefs;
    const Mention* meant = nullptr;
    if (is_sure) {
      meant = suggestion(predicate, {&facts.beliefs, &told_});
    } else if (meant = slip_of(predicate, {&facts.declared_beliefs}); meant == nullptr) {
      meant = likely_meant(predicate, {&facts.beliefs, &told_}, belief_uses_);
      if (meant == nullptr && !read.is_trigger)
        meant = likely_meant(predicate, {&expected}, belief_uses_);
      if (meant == nullptr) return {};
      const bool same_name = meant->predicate.name() == predicate.name();
      // A message and the belief that records it often share a name.
      if (same_name && has_strangers_ &&
          (read.is_trigger || facts.beliefs.find(meant->predicate) == nullptr))
        return {};
      const bool may_travel =
          !same_name || facts.has_unknown_beliefs || facts.tells_unknown_beliefs;
      if (may_travel && data_.contains(predicate.name())) return {};
    }
    return warning(
        "no-belief", read.span,
        fmt::format("nothing {}adds the belief {}", is_sure ? "" : "here ", describe(predicate)),
        meant);
  }

  const Cast& cast_;
  bool has_strangers_;
  // These two hold for every member.
  bool has_unknown_beliefs_;
  bool has_unknown_plans_;
  bool someone_takes_any_request_ = false;

  std::map<std::string_view, const Member*> by_name_;
  Predicates told_;
  Predicates all_plans_;
  std::unordered_set<std::string_view> data_;
  Tally goal_uses_;
  Tally belief_uses_;
  std::map<std::tuple<std::uint64_t, char, std::string_view>, std::optional<Problem>> verdicts_;
};

}  // namespace

void check_references(const Cast& cast, Problems& problems) { ReferenceCheck(cast).run(problems); }

}  // namespace tenet::checker
