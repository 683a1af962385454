// A PDDL domain with one of its problems: typed STRIPS, with equality, negative conditions and
// action costs. Objects, predicates and functions go by their numbers.
#pragma once

#include <utility>

#include "syntax/source.hpp"

namespace tenet::pddl {

inline constexpr std::uint32_t equality = 0;  // The predicate `=`.

struct Argument {
  bool is_parameter;
  std::uint32_t index;  // Otherwise of an object.
};

// Or the call of a function.
struct Atom {
  std::uint32_t symbol;
  std::vector<Argument> arguments;
};

// A conjunction. As an effect, what is added and what is deleted.
struct Literals {
  std::vector<Atom> positive;
  std::vector<Atom> negative;
};

struct Schema {
  std::string name;
  Span span;
  std::vector<std::vector<std::uint32_t>> parameters;  // The objects that each can be, in order.
  Literals precondition;
  Literals effect;
  double cost = 0;
  std::vector<Atom> further_costs;
};

struct Model {
  std::vector<std::string> objects;
  std::uint32_t symbols = 0;
  std::vector<Schema> schemas;
  std::vector<Atom> initial;
  std::vector<std::pair<Atom, double>> values;
  Literals goal;
  bool has_metric = false;  // Otherwise each action costs 1.
};

// Throws `Refusal`.
Model read_model(const std::shared_ptr<const SourceFile>& domain,
                 const std::shared_ptr<const SourceFile>& problem);

}  // namespace tenet::pddl
