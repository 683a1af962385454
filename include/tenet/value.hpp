// AgentSpeak's terms as plain C++ values. They belong to no world, and may go to any thread.
#pragma once

#include <concepts>
#include <iosfwd>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tenet/error.hpp"

namespace tenet {

class Value;
using List = std::vector<Value>;

// A belief, goal or action: `space::~name(arguments)[annotations]`. With only a name, an atom.
struct Literal {
  Literal();
  // These two read AgentSpeak, as in `Literal("at(robot, kitchen)")`, or throw `Error`.
  Literal(const char* source);         // NOLINT(google-explicit-constructor)
  Literal(const std::string& source);  // NOLINT(google-explicit-constructor)
  // These read nothing, so they are for text from outside: `Literal("said", {user, message})`.
  Literal(std::string functor, List values);
  Literal(std::string functor, List values, List notes);

  // Throws `Error` if there is no such argument.
  const Value& operator[](std::size_t position) const;
  // As AgentSpeak.
  std::string text() const;
  friend bool operator==(const Literal& a, const Literal& b);

  std::string name;
  List arguments;
  List annotations;
  std::string space;  // Empty for the default namespace.
  bool is_negated = false;
};

// The atom with this name, whatever characters it has.
Literal atom(std::string name);

// Within one literal, variables with the same number are the same. A negative one is `_`.
struct Variable {
  int number = -1;

  bool operator==(const Variable&) const = default;
};

// Any other term, as AgentSpeak: a plan, a formula, or a list with an unbound tail.
struct Quoted {
  std::string source;

  bool operator==(const Quoted&) const = default;
};

class Value {
 public:
  using Content = std::variant<Variable, double, std::string, Literal, List, Quoted>;

  // Reads any term, or throws `Error`.
  static Value parse(std::string_view source);

  // NOLINTBEGIN(google-explicit-constructor)
  Value() = default;
  template <class Number>
    requires std::integral<Number> || std::floating_point<Number>
  Value(Number number) : content(static_cast<double>(number)) {}
  Value(bool truth) : content(atom(truth ? "true" : "false")) {}
  // Text is a string. It is never read as AgentSpeak.
  Value(const char* characters) : content(std::string(characters)) {}
  Value(std::string characters) : content(std::move(characters)) {}
  Value(Literal literal) : content(std::move(literal)) {}
  Value(List list) : content(std::move(list)) {}
  Value(Variable variable) : content(variable) {}
  Value(Quoted quoted) : content(std::move(quoted)) {}
  // NOLINTEND(google-explicit-constructor)

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(content);
  }
  // Each throws `Error` if the value is something else.
  double number() const;
  int integer() const;
  // The characters of a string, or the name of an atom.
  const std::string& string() const;
  const Literal& literal() const;
  const List& list() const;

  // As AgentSpeak.
  std::string text() const;
  friend bool operator==(const Value& a, const Value& b);

  Content content;
};

std::ostream& operator<<(std::ostream& out, const Literal& literal);
std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace tenet
