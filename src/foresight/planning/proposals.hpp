// `plan_with llm`: what a model is told, how its answer is read, and the answers that have worked.
// A proposal is a list of strings, each an action with its inputs. It is only ever read as data.
#pragma once

#include "foresight/planning/simulation.hpp"

namespace tenet::planning {

// All but those by which models are asked for plans.
bool is_offered(const Domain& domain, const ActionDeclaration& action);

// `rejections` is a list of `[Proposal | Reason]`, the latest first.
std::string prompt_for(Mind& mind, const Domain& domain, const Term& rejections);

// Sets `steps` unless there is a flaw.
Judgement judge_proposal(Simulation& simulation, const Term& proposal, Term& steps);

// They are facts of a hidden predicate, and so as durable as any belief. The latest comes first.
Vector<Term> kept_proposals(Mind& mind, const Term& goal);
void keep_proposal(Mind& mind, const Term& goal, const Term& proposal);
void forget_proposal(Mind& mind, const Term& goal, const Term& proposal);

}  // namespace tenet::planning
