#pragma once

#include <deque>
#include <unordered_map>

#include "compile/program.hpp"
#include "mind/argument_key.hpp"
#include "mind/symbol_map.hpp"

namespace tenet {

// The plans for one kind of event on one predicate, in library order.
class PlanSet {
 public:
  bool empty() const { return plans_.empty(); }
  std::span<const Plan* const> plans() const { return plans_; }

  // The first plan from `position` on whose guards let these arguments through, or null. Leaves
  // `position` just after it.
  [[gnu::always_inline]] const Plan* next(std::uint32_t& position, const Term* args) const {
    if (plans_.size() > max_unindexed) [[unlikely]]
      return next_indexed(position, args);
    return next_in_order(position, args);
  }

  void add(const Plan* plan, bool at_end);
  // Removes `old` if `replacement` is null.
  void replace(const Plan* old, const Plan* replacement);

 private:
  static constexpr std::size_t max_unindexed = 8;

  // The positions of the plans, by the constant that they want as one argument.
  struct Index {
    std::uint32_t argument = 0;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> keyed;
    std::vector<std::uint32_t> unkeyed;
  };

  [[gnu::always_inline]] static bool passes(const Plan& plan, const Term* args) {
    // NOLINTNEXTLINE(readability-use-anyofallof): this is inlined into the VM, and that is not.
    for (const Guard& guard : plan.guards)
      if (!may_unify(guard.pattern, args[guard.position])) return false;
    return true;
  }
  [[gnu::always_inline]] const Plan* next_in_order(std::uint32_t& position,
                                                   const Term* args) const {
    while (position < plans_.size()) {
      const Plan* plan = plans_[position++];
      if (passes(*plan, args)) return plan;
    }
    return nullptr;
  }
  const Plan* next_indexed(std::uint32_t& position, const Term* args) const;
  Index build_index() const;

  std::vector<const Plan*> plans_;
  mutable std::shared_ptr<const Index> index_;
};

class PlanLibrary {
 public:
  // Includes the plans whose trigger is a variable.
  [[gnu::always_inline]] const PlanSet& plans_for(TriggerKind kind, const Term& functor) const {
    const Sets* sets = by_functor_.find(functor);
    return (sets != nullptr ? *sets : for_any_functor_)[static_cast<std::size_t>(kind)];
  }
  const std::deque<const Plan*>& all() const { return in_order_; }

  // By its label, without annotations.
  const Plan* named(const Term& name) const;
  // A plan that differs from this one only in its label.
  const Plan* equal_to(const Plan& plan) const;

  // No plan in the library may have its name.
  void add(std::shared_ptr<const Plan> plan, bool at_end);
  // Removes `old`, putting `replacement` in its place unless that is null. Returns the old plan,
  // since an intention may still be running it.
  std::shared_ptr<const Plan> replace(const Plan& old, std::shared_ptr<const Plan> replacement);

  // What any plan ever added can do. The VM takes short cuts where nothing could notice.
  unsigned traits = 0;
  bool has_meta_plans = false;
  bool has_idle_plans = false;
  bool has_own_mail_plans = false;
  bool has_subplans = false;
  bool has_script_plans = false;
  bool holds_collections = false;

  std::uint32_t labels = 0;
  std::vector<Clause> initial_goals;  // Only so that a failure can point at one.

 private:
  using Sets = std::array<PlanSet, trigger_kinds>;

  template <class Change>
  void change_sets_of(const Plan& plan, Change change);
  void note_abilities(const Plan& plan);

  SymbolMap<Sets> by_functor_;
  Sets for_any_functor_;
  std::deque<const Plan*> in_order_;
  std::unordered_multimap<std::uint64_t, std::shared_ptr<const Plan>> by_name_;
  std::unordered_multimap<std::uint64_t, const Plan*> by_content_;
};

}  // namespace tenet
