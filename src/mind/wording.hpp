// How terms and failures are put in the reasons that people read.
#pragma once

#include <array>
#include <string>

#include "syntax/source.hpp"
#include "term/bindings.hpp"

namespace tenet {

// With `_` for each variable. It is cut short unless it has to be `readable` by the parser.
std::string in_words(const Term& term, bool readable = false);
inline std::string readable(const Term& term) { return in_words(term, true); }

// These are about the annotations of a failure event.
Term failure_annotations(std::string_view error, const std::string& message);
// `code_src` and `code_line`.
std::array<Term, 2> annotations_for(const Span& span);
bool has_error(const Term& failure, std::string_view error);
// The most telling of its errors, or none.
Term error_of(const Term& failure);
std::string message_of(const Term& failure);
std::string cause_of(const Term& failure);

// How far the search for a solution of a conjunction got.
class Explanation {
 public:
  // Part `index` is next. `part` has its variables in `bindings`.
  void reach(std::size_t index, Term part, const Bindings& bindings);
  bool empty() const { return furthest_.empty(); }
  std::string text(bool is_unknown) const;

 private:
  Vector<Term> parts_;
  Vector<Term> furthest_;
};

}  // namespace tenet
