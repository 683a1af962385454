// What outside input may reach: an agent's declared beliefs and desires, and nothing else.
#pragma once

#include <map>

#include "compile/types.hpp"
#include "serve/result.hpp"

namespace tenet {
struct Catalog;
}

namespace tenet {
class Mind;
}

namespace tenet::serve {

struct Signature {
  enum class Kind : std::uint8_t { Belief, Desire };

  // As in `{"name": ...}`: "latency", or "~open".
  std::string name() const;
  // "latency(Service: atom, Ms: number)".
  std::string text() const;
  // The arguments that a client gives: neither `out`, nor fixed by the declaration.
  std::vector<Parameter> inputs() const;
  Value schema() const;
  // These give a literal whose only variables are its `out` arguments, or throw `json::Misfit`.
  Term from_arguments(const Value& arguments) const;
  Term from_literal(const Term& literal, const std::vector<bool>& is_blank) const;

  Kind kind;
  Term head;
  // One for each argument. Those of a desire have the type that the program's use of them implies.
  std::vector<Parameter> parameters;
  bool maintains = false;
};

// Each is worked out once for a program.
class Signatures {
 public:
  const std::vector<Signature>& of(Mind& mind);
  // Null until `of` has seen an agent of that program.
  const std::vector<Signature>* known(const std::shared_ptr<const Catalog>& catalog) const;
  // Null if there is none.
  const Signature* find(Mind& mind, Signature::Kind kind, const Term& functor);
  // The literal that a request's body stands for: `{"term": TEXT}`, or
  // `{"name": NAME, "arguments": {...}}`. Throws `Refusal` or `json::Misfit`.
  Term read(Mind& mind, Signature::Kind kind, const Value& body);

 private:
  std::map<std::shared_ptr<const Catalog>, std::vector<Signature>> by_program_;
};

}  // namespace tenet::serve
