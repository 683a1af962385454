#pragma once

#include <cmath>
#include <deque>
#include <ranges>
#include <unordered_map>

#include "compile/builtin.hpp"
#include "compile/program.hpp"
#include "mind/argument_key.hpp"
#include "mind/symbol_map.hpp"

namespace tenet {

// The plans for one kind of event on one predicate, in library order.
class PlanSet {
 public:
  // A copy of the first guard spares most rejected plans a visit.
  struct Candidate {
    const Plan* plan;
    std::uint32_t position;
    std::uint32_t guards;
    // Its slots, if they start at the arguments; otherwise more than there can be.
    std::size_t cells_needed;
    Guard first_guard;
  };

  bool empty() const { return size_ == 0; }
  std::uint32_t size() const { return size_; }
  auto plans() const { return std::views::transform(candidates_, &Candidate::plan); }

  // The first plan from `position` on whose guards let these arguments through, or null. Leaves
  // `position` just after it.
  [[gnu::always_inline]] const Plan* next(std::uint32_t& position, const Term* args) const {
    if (is_indexed()) [[unlikely]]
      return next_indexed(position, args);
    return next_in_order(position, args);
  }

  bool is_indexed() const { return size_ > max_unindexed; }
  [[gnu::always_inline]] const Candidate* first_from(std::uint32_t position,
                                                     const Term* args) const {
    const Candidate* const end = std::to_address(candidates_.end());
    for (const Candidate* candidate = candidates_.data() + position; candidate < end; ++candidate)
      if (passes(*candidate, args)) return candidate;
    return nullptr;
  }

  void add(const Plan* plan, bool at_end);
  // Removes `old` if `replacement` is null.
  void replace(const Plan* old, const Plan* replacement);
  // Otherwise that happens once the set has been used enough since it last changed.
  void build_index() const;

 private:
  static constexpr std::size_t max_unindexed = 8;

  struct Index;

  [[gnu::always_inline]] static bool passes(const Guard& guard, const Term* args) {
    const Term& argument = args[guard.position];
    if (argument.is_number())
      return !std::isless(argument.number(), guard.least) &&
             !std::isgreater(argument.number(), guard.greatest);
    return !guard.pattern || may_unify(guard.pattern, argument);
  }
  [[gnu::always_inline]] static bool passes(const Candidate& candidate, const Term* args) {
    if (candidate.guards == 0) return true;
    if (!passes(candidate.first_guard, args)) return false;
    if (candidate.guards == 1) [[likely]]
      return true;
    // NOLINTNEXTLINE(readability-use-anyofallof): this is inlined into the VM, and that is not.
    for (const Guard& guard : std::span(candidate.plan->guards).subspan(1))
      if (!passes(guard, args)) return false;
    return true;
  }
  const Plan* next_in_order(std::uint32_t& position, const Term* args) const {
    const Candidate* found = position < size_ ? first_from(position, args) : nullptr;
    position = found != nullptr ? found->position + 1 : size_;
    return found != nullptr ? found->plan : nullptr;
  }
  void note_change(std::size_t from);
  const Plan* next_indexed(std::uint32_t& position, const Term* args) const;

  std::vector<Candidate> candidates_;
  std::uint32_t size_ = 0;
  mutable std::uint32_t searches_before_index_ = 0;
  mutable std::shared_ptr<const Index> index_;
};

class PlanLibrary {
 public:
  // Includes the plans whose trigger is a variable.
  [[gnu::always_inline]] const PlanSet& plans_for(TriggerKind kind, const Term& functor) const {
    const Sets* sets = by_functor_.find(functor);
    return (sets != nullptr ? *sets : for_any_functor_)[static_cast<std::size_t>(kind)];
  }
  [[gnu::always_inline]] bool reacts_to(const Term& functor) const {
    const PlanSet* sets = &plans_for(TriggerKind::BeliefAdded, functor);
    static_assert(static_cast<int>(TriggerKind::BeliefAdded) == 0 &&
                  static_cast<int>(TriggerKind::BeliefRemoved) == 1);
    return !sets[0].empty() || !sets[1].empty();
  }
  bool is_artifact() const { return (traits & Builtin::Serves) != 0; }
  const std::deque<const Plan*>& all() const { return in_order_; }

  // By its label, without annotations.
  const Plan* named(const Term& name) const;
  // For a plan of this library.
  const std::shared_ptr<const Plan>& owner_of(const Plan& plan) const;
  // A plan that differs from this one only in its label.
  const Plan* equal_to(const Plan& plan);

  // No plan in the library may have its name.
  void add(std::shared_ptr<const Plan> plan, bool at_end);
  // Removes `old`, putting `replacement` in its place unless that is null. Returns the old plan,
  // since an intention may still be running it.
  std::shared_ptr<const Plan> replace(const Plan& old, std::shared_ptr<const Plan> replacement);

  // From now on many agents may read it at once, and each changes only a copy of its own.
  void freeze();

  bool is_frozen = false;
  // What any plan ever added can do. The VM takes short cuts where nothing could notice.
  unsigned traits = 0;
  bool has_meta_plans = false;
  bool has_idle_plans = false;
  bool has_own_mail_plans = false;
  bool has_subplans = false;
  bool has_script_plans = false;
  bool holds_collections = false;

  std::uint64_t changes = 0;  // Tells a store whether to look at it again.
  std::uint32_t labels = 0;
  std::vector<Clause> initial_goals;  // Only so that a failure can point at one.

 private:
  using Sets = std::array<PlanSet, trigger_kinds>;

  template <class Change>
  void change_sets_of(const Plan& plan, Change change);
  void note_abilities(const Plan& plan);

  SymbolMap<Sets, 0> by_functor_;
  Sets for_any_functor_;
  std::deque<const Plan*> in_order_;
  std::unordered_multimap<std::uint64_t, std::shared_ptr<const Plan>> by_name_;
  std::unordered_multimap<std::uint64_t, const Plan*>
      by_content_;  // Empty until `equal_to` needs it.
};

}  // namespace tenet
