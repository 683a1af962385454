#include "mind/plan_library.hpp"

#include <map>

#include "mind/names.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

// Equal for any two terms that `may_unify`, unless one is a variable or deferred.
std::uint64_t top_key(const Term& term) {
  if (term.is_cons()) return 1;
  return hash(term.has_functor() ? term.functor() : term);
}

std::uint64_t content_hash(const Plan& plan) { return key_of(plan.source.term.args(), 0b1110); }

template <class Sequence>
void replace_in(Sequence& plans, const Plan* old, const Plan* replacement) {
  const auto found = std::ranges::find(plans, old);
  if (replacement != nullptr) {
    *found = replacement;
  } else {
    plans.erase(found);
  }
}

}  // namespace

void PlanSet::add(const Plan* plan, bool at_end) {
  plans_.insert(at_end ? plans_.end() : plans_.begin(), plan);
  index_.reset();
}

void PlanSet::replace(const Plan* old, const Plan* replacement) {
  replace_in(plans_, old, replacement);
  index_.reset();
}

// On the argument that tells most plans apart.
PlanSet::Index PlanSet::build_index() const {
  std::map<std::uint32_t, Index> candidates;
  for (const Plan* plan : plans_)
    for (const Guard& guard : plan->guards)
      candidates[guard.position].keyed[top_key(guard.pattern)];
  Index index;
  if (candidates.empty()) return index;
  index.argument = std::ranges::max_element(candidates, {}, [](const auto& candidate) {
                     return candidate.second.keyed.size();
                   })->first;
  for (std::uint32_t i = 0; i < plans_.size(); ++i) {
    const auto guard = std::ranges::find(plans_[i]->guards, index.argument, &Guard::position);
    (guard == plans_[i]->guards.end() ? index.unkeyed : index.keyed[top_key(guard->pattern)])
        .push_back(i);
  }
  return index;
}

const Plan* PlanSet::next_indexed(std::uint32_t& position, const Term* args) const {
  if (!index_) index_ = std::make_shared<const Index>(build_index());
  if (index_->keyed.empty()) return next_in_order(position, args);
  const Term& argument = args[index_->argument];
  if (argument.is_variable() || argument.is_deferred()) return next_in_order(position, args);

  const auto end = static_cast<std::uint32_t>(plans_.size());
  const auto first_from = [&](const std::vector<std::uint32_t>& positions) {
    const auto found = std::ranges::lower_bound(positions, position);
    return found == positions.end() ? end : *found;
  };
  const auto keyed = index_->keyed.find(top_key(argument));
  while (true) {
    position = std::min(first_from(index_->unkeyed),
                        keyed == index_->keyed.end() ? end : first_from(keyed->second));
    if (position == end) return nullptr;
    const Plan* plan = plans_[position++];
    if (passes(*plan, args)) return plan;
  }
}

const Plan* PlanLibrary::named(const Term& name) const {
  const auto [first, last] = by_name_.equal_range(hash(name));
  for (auto entry = first; entry != last; ++entry)
    if (entry->second->name() == name) return entry->second.get();
  return nullptr;
}

const Plan* PlanLibrary::equal_to(const Plan& plan) const {
  const auto [first, last] = by_content_.equal_range(content_hash(plan));
  for (auto entry = first; entry != last; ++entry)
    if (entry->second->same_as(plan)) return entry->second;
  return nullptr;
}

template <class Change>
void PlanLibrary::change_sets_of(const Plan& plan, Change change) {
  const auto kind = static_cast<std::size_t>(plan.kind);
  if (plan.functor) {
    if (by_functor_.find(plan.functor) == nullptr) by_functor_[plan.functor] = for_any_functor_;
    return change(by_functor_[plan.functor][kind]);
  }
  change(for_any_functor_[kind]);
  for (auto& [functor, sets] : by_functor_) change(sets[kind]);
}

void PlanLibrary::note_abilities(const Plan& plan) {
  if (plan.is_builtin) return;
  traits |= plan.traits;
  has_meta_plans |= plan.kind >= TriggerKind::AchieveState;
  has_idle_plans |= plan.functor.identical(names.sleeping) || plan.functor.identical(names.awaking);
  has_own_mail_plans |= plan.functor && plan.functor.name() == names.received.name();
  has_subplans |= !plan.subplans.empty();
  holds_collections |= (plan.source.term.flags() & Term::Mutable) != 0;
  has_script_plans |= plan.functor && space_of(plan.functor).identical(names.script);
}

void PlanLibrary::add(std::shared_ptr<const Plan> plan, bool at_end) {
  note_abilities(*plan);
  change_sets_of(*plan, [&](PlanSet& set) { set.add(plan.get(), at_end); });
  at_end ? in_order_.push_back(plan.get()) : in_order_.push_front(plan.get());
  by_content_.emplace(content_hash(*plan), plan.get());
  by_name_.emplace(hash(plan->label), std::move(plan));
}

std::shared_ptr<const Plan> PlanLibrary::replace(const Plan& old,
                                                 std::shared_ptr<const Plan> replacement) {
  change_sets_of(old, [&](PlanSet& set) { set.replace(&old, replacement.get()); });
  replace_in(in_order_, &old, replacement.get());

  const auto extract = [&old](auto& map, std::uint64_t key) {
    const auto [first, last] = map.equal_range(key);
    return map.extract(
        std::find_if(first, last, [&](const auto& entry) { return &*entry.second == &old; }));
  };
  extract(by_content_, content_hash(old));
  std::shared_ptr<const Plan> removed = std::move(extract(by_name_, hash(old.label)).mapped());
  if (replacement) {
    by_content_.emplace(content_hash(*replacement), replacement.get());
    by_name_.emplace(hash(replacement->label), std::move(replacement));
  } else if (by_functor_.size() > in_order_.size() * 2 + 256) {
    by_functor_.erase_if([](const auto& entry) {
      return std::ranges::all_of(entry.value, [](const PlanSet& set) {
        return std::ranges::none_of(
            set.plans(), [](const Plan* plan) { return static_cast<bool>(plan->functor); });
      });
    });
  }
  return removed;
}

}  // namespace tenet
