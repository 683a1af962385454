#include "mind/declared/portrait.hpp"

#include <fmt/format.h>

#include <deque>

#include "mind/declared/state.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

// For the three titles, and the counts of what was left out.
constexpr std::size_t frame_bytes = 150;

// Strings are escaped, so no term can start a line of its own.
std::string line_for(const Term& term, std::size_t most_bytes) {
  return to_text(term, {.variable_name = [](std::uint32_t /*index*/) { return "_"; },
                        .readable = true,
                        .abbreviate_after = most_bytes});
}

class Section {
 public:
  Section(std::string_view title, std::size_t room) : text_(title), room_(room) {}

  bool add(const std::string& line) {
    if (line.size() >= room_) return false;
    room_ -= line.size() + 1;
    text_ += "\n" + line;
    ++shown_;
    return true;
  }
  std::string finish(std::size_t total) const {
    return total > shown_ ? fmt::format("{}\n({} more left out)", text_, total - shown_)
           : total == 0   ? text_ + " none"
                          : text_;
  }

 private:
  std::string text_;
  std::size_t room_;
  std::size_t shown_ = 0;
};

std::string portray_desires(Mind& mind, std::size_t room) {
  Section section("Desires:", room);
  const Vector<Term> statuses = Deliberator(mind).statuses(Term::variable(0));
  for (const Term& status : statuses)
    if (!section.add(
            fmt::format("{}: {}", line_for(status.head(), room / 2), status.tail().name())))
      break;
  return section.finish(statuses.size());
}

std::string portray_intentions(Mind& mind, std::size_t room) {
  constexpr std::size_t most_goals = 8;
  Section section("Intentions:", room);
  std::size_t total = 0;
  bool has_room = true;
  for (Intention* intention : mind.all_intentions()) {
    // Branches, scripts and refreshes are only the means to some other intention.
    std::vector<std::string> goals;
    for (std::uint32_t depth = 0; depth < intention->frames.size() && goals.size() < most_goals;
         ++depth) {
      const Frame& frame = intention->frames[depth];
      if (frame.kind != TriggerKind::Achieve || frame.has(Frame::Inline)) continue;
      const Term goal = Mind::goal_of(*intention, depth);
      if (goal.is_literal() && !goal.name().starts_with('#'))
        goals.push_back("!" + line_for(with_annotations(goal, Term::nil()), room / most_goals));
    }
    if (goals.empty()) continue;
    ++total;
    has_room = has_room && section.add(fmt::to_string(fmt::join(goals, " > ")));
  }
  return section.finish(total);
}

struct Predicate {
  const BeliefTable* table;
  std::vector<Row> unshown{};  // The latest is last.
  std::vector<std::string> lines{};
};

std::map<std::string, Predicate> predicates_of(Mind& mind) {
  std::map<std::string, Predicate> predicates;
  for (const auto& [functor, table] : visible_tables(mind)) {
    // A module's local namespace is its own business.
    if (space_of(functor).name().starts_with('#')) continue;
    Predicate& predicate =
        predicates[fmt::format("{} {} {}{}", space_of(functor).name(), functor.name(),
                               functor.arity(), functor.symbol().negated)] = {table};
    for (Row row = table->first(); row != no_row; row = table->next(row))
      if (table->entry(row).rule == nullptr) predicate.unshown.push_back(row);
    std::ranges::sort(predicate.unshown, {},
                      [&](Row row) { return std::abs(predicate.table->entry(row).order); });
  }
  return predicates;
}

}  // namespace

std::vector<std::pair<Term, const BeliefTable*>> visible_tables(Mind& mind) {
  std::vector<std::pair<Term, const BeliefTable*>> tables;
  for (const auto& [functor, table] : mind.agent.beliefs.tables())
    if (!functor.is_qualified() || space_of(functor).name() != "#for")
      tables.emplace_back(functor, table.get());
  if (mind.agent.deliberation) {
    for (const BeliefDeclaration& belief : mind.agent.deliberation->catalog->declarations->beliefs)
      if (const BeliefTable* table = Deliberator(mind).shared_table(belief.head.functor()))
        tables.emplace_back(belief.head.functor(), table);
  }
  std::ranges::sort(tables, {}, [](const auto& each) {
    const Symbol& symbol = each.first.symbol();
    return std::tuple(symbol.name, symbol.arity, symbol.negated,
                      symbol.space ? symbol.space.name() : "");
  });
  return tables;
}

// The predicates take turns, so that a large one crowds out no other.
std::string portray_beliefs(Mind& mind, std::size_t room) {
  std::map<std::string, Predicate> predicates = predicates_of(mind);
  Section section("Beliefs:", room);
  const std::size_t longest = room / 2;
  std::size_t total = 0;
  std::deque<Predicate*> turns;
  for (auto& [name, predicate] : predicates) {
    total += predicate.unshown.size();
    turns.push_back(&predicate);
  }
  for (; !turns.empty(); turns.pop_front()) {
    Predicate& predicate = *turns.front();
    if (predicate.unshown.empty()) continue;
    const Term fact = predicate.table->literal(predicate.unshown.back());
    std::string line =
        line_for(fact.annotations() == words.from_self ? with_annotations(fact, Term::nil()) : fact,
                 longest);
    if (line.size() >= room) continue;
    room -= line.size() + 1;
    predicate.unshown.pop_back();
    predicate.lines.push_back(std::move(line));
    turns.push_back(&predicate);
  }
  for (const auto& [name, predicate] : predicates)
    for (std::size_t i = predicate.lines.size(); i-- > 0;) section.add(predicate.lines[i]);
  return section.finish(total);
}

std::string portray(Mind& mind, std::size_t most_bytes) {
  const std::size_t room = most_bytes - frame_bytes;
  const std::string desires = portray_desires(mind, room / 4);
  const std::string intentions = portray_intentions(mind, room / 4);
  return fmt::format("{}\n{}\n{}", portray_beliefs(mind, room - desires.size() - intentions.size()),
                     desires, intentions);
}

}  // namespace tenet
