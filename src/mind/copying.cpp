#include "mind/copying.hpp"

#include "mind/agent_terms.hpp"
#include "term/collection.hpp"

namespace tenet {
namespace {

bool is_mutable(const Term& term) { return (term.flags() & Term::Mutable) != 0; }

// A plan or rule added at run time may have captured a collection, so it needs a copy too, and
// whatever is running it has to move over.
class Separator {
 public:
  explicit Separator(CollectionCopier& copier) : copier_(copier) {}

  void operator()(Term& term) {
    if (is_mutable(term)) term = copier_(term);
  }

  template <class Kind>
  std::shared_ptr<const Kind> copy(const Kind& code) {
    auto fresh = std::make_shared<Kind>(code);
    (*this)(fresh->source.term);
    for (Instruction& instruction : fresh->instructions) (*this)(instruction.constant);
    if constexpr (std::is_same_v<Kind, Plan>) {
      for (Plan::Step& step : fresh->steps) {
        (*this)(step.formula);
        (*this)(step.continuation);
      }
      for (Guard& guard : fresh->guards) (*this)(guard.pattern);
      for (auto& subplan : fresh->subplans) subplan = copy(*subplan);
    }
    moves_.emplace_back(&code, fresh.get());
    return fresh;
  }

  void move(Pc& pc) const {
    for (const auto& [old, fresh] : moves_) {
      const Pc first = old->instructions.data();
      if (!std::less()(pc, first) && std::less()(pc, first + old->instructions.size()))
        pc = &fresh->instructions[pc - first];
    }
  }

  void move(const Plan*& plan) const {
    for (const auto& [old, fresh] : moves_)
      if (plan == old) plan = static_cast<const Plan*>(fresh);
  }

  void move(Intention& intention) const {
    for (Frame& frame : intention.frames) {
      move(frame.plan);
      move(frame.step);
      move(frame.resume);
    }
    for (Choice& choice : intention.choices) move(choice.pc);
    for (Continuation& continuation : intention.continuations) move(continuation.pc);
    move(intention.pc);
    move(intention.poster);
    move(intention.wait.check);
    if (!intention.has_duties()) return;
    move(intention.duties().branches.code);
    for (Undo& undo : intention.duties().undos) {
      move(undo.routine.plan);
      move(undo.routine.code);
    }
  }

 private:
  CollectionCopier& copier_;
  std::vector<std::pair<const Code*, const Code*>> moves_;
};

void separate_beliefs(Agent& agent, Separator& separate) {
  Vector<Term> holders;
  for (const auto& [functor, table] : agent.beliefs.tables())
    if (table->is_mutable()) holders.push_back(functor);
  for (const Term& functor : holders) {
    BeliefTable& table = agent.beliefs.edit(functor);
    BeliefTable::visit_terms(table, separate);
    for (Row row = table.first(); row != no_row; row = table.next(row))
      if (const Rule* rule = table.entry(row).rule;
          rule != nullptr && is_mutable(rule->source.term))
        agent.extra().retired.push_back(table.replace_rule(row, separate.copy(*rule)));
  }
}

void separate_plans(Agent& agent, Separator& separate) {
  if (!agent.plans->holds_collections) return;
  // Those that were removed may still be running.
  for (auto& code : agent.extra().retired)
    if (code->source.term.has(words.plan) && is_mutable(code->source.term))
      code = separate.copy(static_cast<const Plan&>(*code));
  const auto plans = agent.plans->all();
  for (const Plan* plan : plans)
    if (is_mutable(plan->source.term))
      agent.extras->retired.push_back(agent.edit_plans().replace(*plan, separate.copy(*plan)));
}

}  // namespace

void separate_collections(Agent& agent) {
  CollectionCopier copier;
  separate_collections(agent, copier);
}

void separate_collections(Agent& agent, CollectionCopier& copier) {
  Separator separate(copier);
  separate_plans(agent, separate);
  separate_beliefs(agent, separate);
  visit_activity(agent, separate);
  for (const Box<Intention>& intention : agent.intentions)
    if (intention) separate.move(*intention);
}

}  // namespace tenet
