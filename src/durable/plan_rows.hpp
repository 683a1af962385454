// How an agent's plans differ from its program's. So an edit of the program reaches the agent, and
// what it has added, removed or relabelled stays so.
#pragma once

#include "durable/scribe.hpp"

namespace tenet::durable {

class PlanRows {
 public:
  void write(Scribe& scribe, Changes& changes);
  void read(Scribe& scribe, Dossier::Parts& parts);

 private:
  struct Own {
    std::shared_ptr<const Plan> plan;
    // Below zero it comes before the program's plans, and above zero after them.
    std::int64_t place = 0;
    Digest instead_of = 0;  // The program's plan that it is a relabelled copy of.
  };

  static void describe(Form& form, Scribe& scribe, Own& own);
  void write_removed(Scribe& scribe, Changes& changes, std::size_t kept) const;

  std::map<Term, Own, TermLess> own_;  // By label.
  std::optional<std::uint64_t> changes_seen_;
};

}  // namespace tenet::durable
