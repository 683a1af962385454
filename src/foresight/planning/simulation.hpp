// Applies declared actions to a shadow of an agent. The search, the check of a model's plan and the
// review of a running plan all go through `apply`, so they cannot disagree.
#pragma once

#include "foresight/planning/domain.hpp"
#include "foresight/planning/space.hpp"
#include "mind/declared/supposition.hpp"

namespace tenet::planning {

inline constexpr Work work_of_action = 300;

using KeyId = std::uint32_t;
using AtomId = std::uint32_t;

// What a simulation keeps between two turns of its agent. It is plain data.
//
// Each key of a belief that actions change has one value: an atom, `no_id` or `absent`. A state is
// the pairs of a key and its value, in order, that differ from those at the start.
struct Situation {
  // For a belief with a `refresh`, nothing is known of a key until it has been found absent.
  static constexpr AtomId absent = no_id - 1;

  struct Key {
    Term literal;
    AtomId initial = no_id;
    AtomId present = no_id;
  };
  struct Atom {
    Term fact;
    KeyId key;
    bool is_stale = false;
  };

  // `left_out` is a list of calls that must not be made.
  Situation(Mind& mind, const Instance& instance, Domain::Scope scope, Term left_out);

  Domain domain;
  Term failed;
  Agent shadow;
  Vector<Key> keys;
  Vector<Atom> atoms;
  TermMap<KeyId> key_numbers;
  TermMap<AtomId> fresh_numbers;
  std::vector<std::uint32_t> state;  // The one that the shadow is in.
};

enum class Flaw : std::uint8_t {
  None,
  Mistyped,
  Unmet,
  Unknown,
  Unforeseeable,
  Forbidden,
  Failed,
};

struct Transition {
  Flaw flaw = Flaw::None;
  double cost = 1;
  std::vector<std::uint32_t> after{};
  Vector<Term> values{};  // Of the action's variables.
};

struct Judgement {
  Flaw flaw = Flaw::None;
  std::string reason{};
};

// A view, like `Mind`.
class Simulation {
 public:
  using Values = std::span<const Term>;

  Simulation(Situation& kept, Mind& real) : situation(kept), supposition(kept.shadow, real) {}

  void enter(State state);
  // These are about the state that was entered last.
  Transition apply(const Action& action, const Term& call, std::string* reason = nullptr);
  Truth goal_truth();
  // Whether the desire would be dropped there.
  bool is_dead_end();

  // From the start. `steps` is a detached list of declared actions. If they are more than
  // `horizon`, the rest and the goal are taken on trust.
  Judgement judge(const Term& steps, std::size_t horizon = ~std::size_t{0});

  KeyId key_for(const Term& fact);
  AtomId atom_for(const Term& fact);
  // Without annotations, and with its arithmetic done. Throws `StepError`.
  Term value_of(const Term& expression, Values values);
  // Gives each result of the call that has no value a term that stands for whatever it will be.
  static void suppose_results(const Action& action, const Term& call, std::span<Term> values);
  static bool is_supposed_result(const Term& term);

  Situation& situation;
  Supposition supposition;

 private:
  using Changes = std::vector<std::pair<KeyId, AtomId>>;

  void assign(KeyId key, AtomId value);
  Flaw solve_precondition(const Action& action, Transition& transition, std::string* reason);
  void work_out_effects(const Action& action, Transition& transition);
  std::vector<std::uint32_t> changed(const Changes& changes) const;
};

}  // namespace tenet::planning
