// How agents are made and removed.
#include <fmt/format.h>

#include "mind/copying.hpp"
#include "mind/restore.hpp"
#include "term/hash.hpp"
#include "world/agent_system.hpp"

namespace tenet {
namespace {

bool calls_function(const Term& term) {
  Stack<const Term*> pending;
  for (pending.push(&term); !pending.empty();) {
    const Term& next = *pending.pop();
    if (next.is(Role::Function)) return true;
    if (!next.has_parts() || !next.is_open()) continue;
    for (const Term& part : next.parts()) pending.push(&part);
  }
  return false;
}

bool varies(const Program& program) {
  return program.declarations ||
         std::ranges::any_of(program.beliefs, calls_function, &Program::Belief::fact) ||
         std::ranges::any_of(program.goals, calls_function, &Clause::term);
}

Program compile_mail_plans(Loader& loader, const Compiler& compiler) {
  Problems none;
  const Unit unit =
      loader.load_text("kqmlPlans.asl", std::string(*bundled_source("asl/kqmlPlans.asl")), none);
  std::uint32_t labels = 0;
  Program program = compiler.compile(unit, labels, none);
  for (const auto& plan : program.plans) std::const_pointer_cast<Plan>(plan)->is_builtin = true;
  return program;
}

}  // namespace

AgentSystem::AgentSystem(const Builtins& builtins, Loader loader, std::uint64_t seed)
    : loader_(std::move(loader)), seed_(seed) {
  compiler = std::make_shared<Compiler>(builtins);
  mail_plans_ = std::make_shared<Program>(compile_mail_plans(loader_, *compiler));
}

void AgentSystem::separate() {
  for (const Seat& seat : seats_)
    if (seat.agent) separate_collections(*seat.agent);
}

std::shared_ptr<const AgentSystem::Blueprint> AgentSystem::design(const AgentEntry& entry,
                                                                  Program program,
                                                                  std::uint32_t labels,
                                                                  Problems& problems) {
  // The project's beliefs are added before the source's and its goals posted before them.
  Program extra = compiler->compile({.beliefs = entry.beliefs}, labels, problems);
  program.beliefs.insert(program.beliefs.end(), extra.beliefs.rbegin(), extra.beliefs.rend());
  program.goals.insert(program.goals.begin(), entry.goals.begin(), entry.goals.end());

  auto blueprint = std::make_shared<Blueprint>();
  Agent& prototype = blueprint->prototype;
  prototype.name = Term::atom(entry.name);
  prototype.options = entry.options;
  prototype.plans->labels = labels;
  blueprint->source = program.source;
  if (program.declarations) {
    blueprint->catalog = Deliberator::catalog_for(program.declarations);
    for (const BeliefDeclaration& belief : program.declarations->beliefs) {
      const BeliefDeclaration* other =
          belief.shared ? shared.declare({program.declarations, &belief}) : nullptr;
      if (other == nullptr) continue;
      problems.push_back({.code = "shared-mismatch",
                          .span = belief.span,
                          .message = fmt::format("the agents that share {} do not declare it alike",
                                                 belief.head.name()),
                          .notes = {{other->span, "this is the other declaration"}}});
    }
  }
  const Restore acting(running_, static_cast<const Agent*>(&prototype));
  Mind mind(prototype, *this, spares_.intentions);
  try {
    mind.adopt_plans(program);
    mind.adopt_plans(*mail_plans_);
    varies(program) || tracing ? void(blueprint->varying = std::move(program))
                               : mind.adopt_beliefs_and_goals(program);
  } catch (const StepError& error) {
    problems.push_back({.code = "initial-state",
                        .span = entry.span,
                        .message = fmt::format("[{}] {}", entry.name, error.what())});
  }
  return blueprint;
}

void AgentSystem::name_and_seed(Agent& agent, Term name) const {
  agent.random =
      Random(static_cast<std::int64_t>(mix_hash(mix_hash(seed_, hash_text(name.name())), births_)));
  agent.name = std::move(name);
  agent.signature = Term();
}

Box<Agent> AgentSystem::instantiate(const Blueprint& blueprint, Term name) {
  auto agent = Box<Agent>::make(blueprint.prototype);
  name_and_seed(*agent, std::move(name));
  if (blueprint.varying) {
    const Restore acting(running_, static_cast<const Agent*>(&*agent));
    Mind mind(*agent, *this, spares_.intentions);
    if (tracing)
      trace({.kind = TraceEntry::Kind::Agent,
             .subject = readable(agent->name),
             .to = "started",
             .reason = "it was created",
             .at = blueprint.source});
    if (blueprint.catalog) Deliberator::declare(mind, blueprint.catalog);
    mind.adopt_beliefs_and_goals(*blueprint.varying);
  }
  return agent;
}

void AgentSystem::add_agent(const AgentEntry& entry, const Unit& unit, Problems& problems) {
  std::uint32_t labels = 0;
  Program program = compiler->compile(unit, labels, problems);
  populate({{&entry, design(entry, std::move(program), labels, problems)}}, problems);
}

void AgentSystem::add_agents(const std::vector<AgentEntry>& entries, Problems& problems) {
  // A source that several entries share is compiled, and complained about, once.
  std::map<std::string, std::pair<Program, std::uint32_t>> programs;
  Designs designs;
  for (const AgentEntry& entry : entries) {
    const auto [compiled, is_new] = programs.try_emplace(entry.source);
    auto& [program, labels] = compiled->second;
    if (const auto unit = is_new
                              ? loader_.load({.path = entry.source, .from = entry.span}, problems)
                              : std::nullopt)
      program = compiler->compile(*unit, labels, problems);
    if (!has_errors(problems))
      designs.emplace_back(&entry, design(entry, program, labels, problems));
  }
  populate(designs, problems);
}

void AgentSystem::populate(const Designs& designs, Problems& problems) {
  if (has_errors(problems)) return;
  const PermanentSymbols permanent;
  std::vector<AgentId> admitted;
  for (const auto& [entry, blueprint] : designs) {
    try {
      for (std::uint32_t i = 1; i <= entry->instances; ++i) {
        Term name =
            Term::atom(entry->instances == 1 ? entry->name : entry->name + std::to_string(i));
        if (has_agent(name))
          throw StepError("duplicate-agent",
                          fmt::format("there already is an agent named {}", name.name()));
        admitted.push_back(admit(instantiate(*blueprint, std::move(name))));
      }
    } catch (const StepError& error) {
      problems.push_back(
          {.code = error.id() == "duplicate-agent" ? "duplicate-agent" : "initial-state",
           .span = entry->span,
           .message = error.what()});
      for (const AgentId id : admitted) remove(id);
      break;
    }
  }
  publish_shared();
}

std::shared_ptr<const AgentSystem::Blueprint> AgentSystem::blueprint_for(const std::string& source,
                                                                         const Span& from) {
  std::shared_ptr<const Blueprint>& blueprint =
      blueprints_[{source, from.file ? from.file->path() : ""}];
  if (blueprint) return blueprint;
  Problems problems;
  const std::optional<Unit> unit =
      source.empty() ? Unit() : loader_.load({.path = source, .from = from}, problems);
  std::uint32_t labels = 0;
  Program program = compiler->compile(unit.value_or(Unit()), labels, problems);
  auto designed = has_errors(problems) ? nullptr
                                       : design({.name = source, .span = from}, std::move(program),
                                                labels, problems);
  const bool failed = has_errors(problems);
  if (!unit) throw StepError("internal_action", problems.front().message);
  for (Problem& problem : problems) effects.emplace_back(std::move(problem));
  if (failed) throw StepError("internal_action", fmt::format("{} has errors", source));
  return blueprint = std::move(designed);
}

Term AgentSystem::free_name(const Term& wanted) {
  Term name = wanted;
  while (has_agent(name) || promised_names_.contains(name))
    name = Term::atom(fmt::format("{}_{}", wanted.name(), ++name_suffixes_[wanted]));
  return name;
}

AgentId AgentSystem::admit(Box<Agent> agent) {
  if (free_seats_.empty()) {
    free_seats_.push_back(static_cast<AgentId>(seats_.size()));
    seats_.emplace_back();
  }
  const AgentId id = free_seats_.back();
  free_seats_.pop_back();
  ids_.emplace(agent->name.bits(), id);
  seats_[id].agent = std::move(agent);
  schedule(id);
  return id;
}

void AgentSystem::remove(AgentId id) {
  Seat& seat = seats_[id];
  ids_.erase(seat.agent->name.bits());
  directory_.forget(seat.agent->name);
  for (const Term& key : shared.forget(seat.agent->name)) shared.touch(key);
  name_suffixes_.erase(seat.agent->name);
  delayed_inputs_.erase(id);
  alarms_.erase({seat.alarm, id});
  // It may still be listed as runnable; the round skips an empty seat.
  seat = {.runnable = seat.runnable};
  free_seats_.push_back(id);
}

const Agent* AgentSystem::find(const Term& name) const {
  const auto id = ids_.find(name.bits());
  return id == ids_.end() ? nullptr : &*seats_[id->second].agent;
}

}  // namespace tenet
