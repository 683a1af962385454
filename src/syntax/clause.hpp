#pragma once

#include <memory>
#include <string>
#include <vector>

#include "syntax/source.hpp"
#include "term/term.hpp"

namespace tenet {

class SourceMap;

// A belief, rule, goal or plan, as a term of the shape that term/code.hpp describes.
struct Clause {
  // Its variables are numbered from zero. A plan and its sub-plans share one numbering.
  Term term;
  // The name of each variable. Each "_" or "_Hint" is a variable of its own. Empty for code built
  // at run time.
  std::vector<std::string> variables;
  Span span;
  std::shared_ptr<const SourceMap> map;

  // Where `parent.parts()[part]` was written. `parent` is a structure or list cell within `term`.
  // Gives the clause's own span when it does not know.
  Span span_of(const Term& parent, std::size_t part) const;
};

// One agent's source, with includes and directives expanded, each kind in source order.
struct Unit {
  std::vector<Clause> beliefs;  // Facts and rules.
  std::vector<Clause> goals;
  std::vector<Clause> plans;
  std::vector<Clause> declarations{};  // See declaration.hpp. No two are the same.
  Span source{};                       // The start of the outermost file.
};

}  // namespace tenet
