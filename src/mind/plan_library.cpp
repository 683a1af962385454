#include "mind/plan_library.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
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

// Building an index costs about as much as this many searches without.
constexpr std::uint32_t searches_worth_an_index = 40;

PlanSet::Candidate candidate_for(const Plan* plan) {
  return {plan, 0, static_cast<std::uint32_t>(plan->guards.size()),
          plan->functor ? plan->slots : ~std::size_t{0},
          plan->guards.empty() ? Guard() : plan->guards.front()};
}

template <class Sequence, class Item>
void replace_in(Sequence& sequence, const typename Sequence::iterator& place,
                const Plan* replacement, Item item_for) {
  if (replacement != nullptr) {
    *place = item_for(replacement);
  } else {
    sequence.erase(place);
  }
}

}  // namespace

// The positions of the plans, by the constant that they want as one argument.
struct PlanSet::Index {
  // The first is usually all that is needed, and stands apart to spare a cache miss.
  struct Places {
    std::uint32_t first = ~0U;
    std::unique_ptr<std::vector<std::uint32_t>> others;

    void add(std::uint32_t position) {
      if (first == ~0U) {
        first = position;
        return;
      }
      if (!others) others = std::make_unique<std::vector<std::uint32_t>>();
      others->push_back(position);
    }
    std::uint32_t first_from(std::uint32_t position) const {
      if (first >= position) return first;
      return others && others->back() >= position ? *std::ranges::lower_bound(*others, position)
                                                  : ~0U;
    }
  };

  std::uint32_t argument = 0;
  boost::unordered_flat_map<std::uint64_t, Places> keyed;
  Places unkeyed;
};

void PlanSet::add(const Plan* plan, bool at_end) {
  candidates_.insert(at_end ? candidates_.end() : candidates_.begin(), candidate_for(plan));
  note_change(at_end ? size_ : 0);
}

void PlanSet::replace(const Plan* old, const Plan* replacement) {
  const auto position = std::ranges::find(candidates_, old, &Candidate::plan) - candidates_.begin();
  replace_in(candidates_, candidates_.begin() + position, replacement, candidate_for);
  note_change(static_cast<std::size_t>(position));
}

void PlanSet::note_change(std::size_t from) {
  size_ = static_cast<std::uint32_t>(candidates_.size());
  for (auto i = static_cast<std::uint32_t>(from); i < size_; ++i) candidates_[i].position = i;
  index_.reset();
  searches_before_index_ = searches_worth_an_index;
}

// On the argument that tells most plans apart.
void PlanSet::build_index() const {
  if (index_ || size_ <= max_unindexed) return;
  std::map<std::uint32_t, boost::unordered_flat_set<std::uint64_t>> keys;
  for (const Plan* plan : plans())
    for (const Guard& guard : plan->guards)
      if (guard.pattern) keys[guard.position].insert(top_key(guard.pattern));
  const auto index = std::make_shared<Index>();
  index_ = index;
  if (keys.empty()) return;
  index->argument = std::ranges::max_element(keys, {}, [](const auto& each) {
                      return each.second.size();
                    })->first;
  for (std::uint32_t i = 0; i < size_; ++i) {
    const std::vector<Guard>& guards = candidates_[i].plan->guards;
    const auto guard = std::ranges::find_if(guards, [&](const Guard& each) {
      return each.pattern && each.position == index->argument;
    });
    (guard == guards.end() ? index->unkeyed : index->keyed[top_key(guard->pattern)]).add(i);
  }
}

const Plan* PlanSet::next_indexed(std::uint32_t& position, const Term* args) const {
  if (!index_ && searches_before_index_ > 0) {
    --searches_before_index_;
    return next_in_order(position, args);
  }
  if (!index_) build_index();
  if (index_->keyed.empty()) return next_in_order(position, args);
  const Term& argument = args[index_->argument];
  if (argument.is_variable() || argument.is_deferred()) return next_in_order(position, args);

  const auto keyed = index_->keyed.find(top_key(argument));
  while (true) {
    position =
        std::min({size_, index_->unkeyed.first_from(position),
                  keyed == index_->keyed.end() ? size_ : keyed->second.first_from(position)});
    if (position == size_) return nullptr;
    const Candidate& candidate = candidates_[position++];
    if (passes(candidate, args)) return candidate.plan;
  }
}

void PlanLibrary::freeze() {
  is_frozen = true;
  for (const PlanSet& set : for_any_functor_) set.build_index();
  for (const auto& [functor, sets] : by_functor_)
    for (const PlanSet& set : sets) set.build_index();
}

const Plan* PlanLibrary::named(const Term& name) const {
  const auto [first, last] = by_name_.equal_range(hash(name));
  for (auto entry = first; entry != last; ++entry)
    if (entry->second->name() == name) return entry->second.get();
  return nullptr;
}

const std::shared_ptr<const Plan>& PlanLibrary::owner_of(const Plan& plan) const {
  auto entry = by_name_.equal_range(hash(plan.label)).first;
  while (entry->second.get() != &plan) ++entry;
  return entry->second;
}

const Plan* PlanLibrary::equal_to(const Plan& plan) {
  if (by_content_.empty())
    for (const Plan* each : in_order_) by_content_.emplace(content_hash(*each), each);
  const auto [first, last] = by_content_.equal_range(content_hash(plan));
  for (auto entry = first; entry != last; ++entry)
    if (entry->second->same_as(plan)) return entry->second;
  return nullptr;
}

template <class Change>
void PlanLibrary::change_sets_of(const Plan& plan, Change change) {
  ++changes;
  const auto kind = static_cast<std::size_t>(plan.kind);
  if (plan.functor) {
    if (by_functor_.find(plan.functor) == nullptr) by_functor_[plan.functor] = for_any_functor_;
    return change(by_functor_[plan.functor][kind]);
  }
  change(for_any_functor_[kind]);
  for (auto& [functor, sets] : by_functor_) change(sets[kind]);
}

void PlanLibrary::note_abilities(const Plan& plan) {
  traits |= plan.traits & Builtin::Serves;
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
  if (!by_content_.empty()) by_content_.emplace(content_hash(*plan), plan.get());
  by_name_.emplace(hash(plan->label), std::move(plan));
}

std::shared_ptr<const Plan> PlanLibrary::replace(const Plan& old,
                                                 std::shared_ptr<const Plan> replacement) {
  change_sets_of(old, [&](PlanSet& set) { set.replace(&old, replacement.get()); });
  replace_in(in_order_, std::ranges::find(in_order_, &old), replacement.get(), std::identity());

  const auto extract = [&old](auto& map, std::uint64_t key) {
    const auto [first, last] = map.equal_range(key);
    return map.extract(
        std::find_if(first, last, [&](const auto& entry) { return &*entry.second == &old; }));
  };
  if (!by_content_.empty()) extract(by_content_, content_hash(old));
  std::shared_ptr<const Plan> removed = std::move(extract(by_name_, hash(old.label)).mapped());
  if (replacement) {
    if (!by_content_.empty()) by_content_.emplace(content_hash(*replacement), replacement.get());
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
