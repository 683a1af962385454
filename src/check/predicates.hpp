// Beliefs and goals by name, sign and arity. The namespace is left out, since a module's may be
// known only when it runs.
#pragma once

#include <unordered_map>
#include <vector>

#include "syntax/source.hpp"
#include "term/term.hpp"

namespace tenet::checker {

// A belief or goal at some place in the source.
struct Mention {
  Term predicate;
  Span span;
};

// None if `literal` does not say, as a variable does not.
Term predicate_of(const Term& literal);

// `~name/2`
std::string describe(const Term& predicate);

// A set of predicates, each with the first place that names it.
class Predicates {
 public:
  void add(const Mention& mention);
  const Mention* find(const Term& predicate) const;
  const std::vector<Mention>& all() const { return mentions_; }

  // Appends a few others with the same name, or one that is about a keystroke away. The time does
  // not depend on the size of the set.
  void add_similar(const Term& predicate, std::vector<const Mention*>& similar) const;

 private:
  std::vector<Mention> mentions_;
  std::unordered_map<std::uint64_t, std::size_t> positions_;
  // Sorted pairs of a spelling's hash and a position. Made on first use.
  mutable std::vector<std::pair<std::uint64_t, std::size_t>> spellings_;
};

// Whether two similar names look like one name and a slip, and not like two of a family such as
// `task` and `tasks`, `step1` and `step2`, or `posX` and `posY`.
bool looks_like_slip(std::string_view a, std::string_view b);

}  // namespace tenet::checker
