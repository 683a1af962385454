// Terms that several threads hold.
//
// A term's count is not atomic, unless the term is *shared* and the thread that changes the count
// has company. So a term must be made shared, or permanent, before a second agent gets it. All that
// a shared term holds is shared too, except for collections, which never have two owners.
#pragma once

#include <algorithm>

#include "term/term.hpp"

namespace tenet {

void share_slowly(const Term& term);

// For a term that goes to another agent. The parts that nothing else refers to simply go with it.
// No other thread may be running agents.
inline void hand_over(const Term& term) {
  if (term.is_permanent()) return;
  const auto is_permanent = [](const Term& part) { return part.is_permanent(); };
  if (term.is_structure() && term.object()->references == 1 &&
      std::ranges::all_of(term.parts(), is_permanent))
    return;
  share_slowly(term);
}

// An equal term that is never freed and needs no counting, so that threads do not contend for it.
// There is one for each distinct term, as for symbols, so it is for constants of source files. No
// other thread may hold `term`, and it may hold no collection.
Term permanent(const Term& term);

// While it lives, other threads may hold the shared terms that this one does.
class Company {
 public:
  Company() : outer_(std::exchange(memory::heap.has_company, true)) {}
  ~Company() { memory::heap.has_company = outer_; }
  Company(const Company&) = delete;
  Company& operator=(const Company&) = delete;

 private:
  bool outer_;
};

}  // namespace tenet
