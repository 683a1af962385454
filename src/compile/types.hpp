// The types of declared beliefs' and actions' arguments.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "term/term.hpp"

namespace tenet {

struct Parameter;

struct Type {
  enum class Kind : std::uint8_t {
    Any,
    Atom,
    String,
    Number,
    Int,
    Bool,
    OneOf,
    List,
    Optional,
    Record
  };

  // As it is written: "list(optional(int))".
  std::string text() const;

  Kind kind = Kind::Any;
  std::vector<Term> choices;            // Of OneOf.
  std::shared_ptr<const Type> element;  // Of List and Optional.
  Term functor;                         // Of Record.
  std::shared_ptr<const std::vector<Parameter>> fields;
};

struct Parameter {
  std::string name;
  Type type;
  bool is_out = false;
  std::optional<std::string> pointer;  // `at "/price/total"`: where it is in JSON.
};

// Nothing if `value` is ground and of the type. Otherwise what is wrong, naming the argument, such
// as "argument Ms of latency must be a number, but is fast". `owner` is the belief or action.
std::optional<std::string> find_mismatch(const Term& owner, const Parameter& parameter,
                                         const Term& value);
// As that, for an argument in the source: a variable may be anything, and arithmetic is a number.
std::optional<std::string> find_visible_mismatch(const Term& owner, const Parameter& parameter,
                                                 const Term& written);

}  // namespace tenet
