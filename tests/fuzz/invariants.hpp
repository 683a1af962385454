// What must hold of the parsers' results, whatever the input.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "syntax/clause.hpp"
#include "syntax/diagnostic.hpp"
#include "term/print.hpp"
#include "term/stack.hpp"

namespace tenet::fuzz {

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "broken invariant: %s\n", what);
  std::abort();
}

inline void check(const Span& span) {
  require(span.file && span.begin <= span.end && span.end <= span.file->text().size(),
          "a span lies within its file");
}

inline void check(const Problem& problem) {
  check(problem.span);
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\n'; };
  require(std::ranges::none_of(render(problem), is_control), "no control character is echoed");
}

inline void check(const Clause& clause) {
  check(clause.span);
  require(!to_text(clause.term, {.readable = true}).empty(), "a clause prints");
  Stack<const Term*> pending;
  pending.push(&clause.term);
  while (!pending.empty()) {
    const Term& term = *pending.pop();
    require(static_cast<bool>(term), "no part is absent");
    require(!term.is_variable() || term.index() < clause.variables.size(), "variables have names");
    if (!term.has_parts()) continue;
    for (std::size_t i = 0; i < term.parts().size(); ++i) {
      check(clause.span_of(term, i));
      pending.push(&term.parts()[i]);
    }
  }
}

template <class Item>
void check(const std::vector<Item>& items) {
  for (const Item& item : items) check(item);
}

}  // namespace tenet::fuzz
