// How agents are made and removed.
#include <fmt/format.h>

#include "mind/copying.hpp"
#include "mind/declared/state.hpp"
#include "mind/restore.hpp"
#include "society/artifacts.hpp"
#include "term/hash.hpp"
#include "term/list.hpp"
#include "world/abroad.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

constexpr std::uint32_t any_number = 0;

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

Term name_of_instance(const AgentEntry& entry, std::uint32_t number) {
  const PermanentSymbols permanent;
  return Term::atom(entry.name_of(number));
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

void AgentSystem::set_trace_level(TraceLevel level) {
  trace_level = level;
  compiler->marks_contexts = level == TraceLevel::All;
  compiler->marks_desires = level != TraceLevel::None;
}

void AgentSystem::for_each_in_memory(const std::function<void(const Agent&)>& visit) const {
  for (const Seat& seat : seats_)
    if (seat.agent) visit(*seat.agent);
}

void AgentSystem::separate() {
  for (const Seat& seat : seats_)
    if (seat.agent) separate_collections(*seat.agent);
}

std::shared_ptr<const Blueprint> AgentSystem::design(const AgentEntry& entry, Compiled compiled,
                                                     Problems& problems, Desk& desk) {
  const std::shared_ptr<Blueprint> blueprint = draw_up(entry, compiled, problems, desk);
  if (keeper != nullptr && !has_errors(problems))
    keeper->take_design(
        {entry, entry.instances != any_number, compiled.program, blueprint->catalog},
        blueprint->prototype, problems);
  if (blueprint->varying) blueprint->varying = std::move(compiled.program);
  return blueprint;
}

// Its `varying`, if it is to have one, is left empty.
std::shared_ptr<Blueprint> AgentSystem::draw_up(const AgentEntry& entry, Compiled& compiled,
                                                Problems& problems, Desk& desk) {
  const PermanentSymbols permanent;
  auto& [program, labels] = compiled;
  // The project's beliefs are added before the source's and its goals posted before them.
  Program extra =
      compiler->compile({.beliefs = entry.beliefs, .plans = entry.plans}, labels, problems);
  program.plans.insert(program.plans.end(), extra.plans.begin(), extra.plans.end());
  program.beliefs.insert(program.beliefs.end(), extra.beliefs.rbegin(), extra.beliefs.rend());
  program.goals.insert(program.goals.begin(), entry.goals.begin(), entry.goals.end());

  auto blueprint = std::make_shared<Blueprint>();
  Agent& prototype = blueprint->prototype;
  prototype.name = Term::atom(entry.name);
  prototype.options = entry.options;
  prototype.plans->labels = labels;
  blueprint->source = program.source;
  if (program.declarations) {
    if (review) review(program, problems);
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
  desk.serve(prototype, no_agent);
  Mind mind(prototype, desk);
  if (varies(program) || trace_level == TraceLevel::All) blueprint->varying.emplace();
  try {
    mind.adopt_plans(program);
    mind.adopt_plans(*mail_plans_);
    if (!blueprint->varying) mind.adopt_beliefs_and_goals(program);
  } catch (const StepError& error) {
    problems.push_back({.code = "initial-state",
                        .span = entry.span,
                        .message = fmt::format("[{}] {}", entry.name, error.what())});
  }
  if (prototype.plans->is_artifact()) mediator = &society::mediator();
  if (entry.instances != 1) {
    prototype.beliefs.freeze();
    prototype.plans->freeze();
  }
  return blueprint;
}

Random AgentSystem::stream_for(const Term& name, std::uint64_t births) const {
  return Random(
      static_cast<std::int64_t>(mix_hash(mix_hash(seed_, hash_text(name.name())), births)));
}

void AgentSystem::name_and_seed(Agent& agent, Term name) const {
  agent.random = stream_for(name, births_);
  agent.name = std::move(name);
  agent.signature = Term();
}

Box<Agent> AgentSystem::instantiate(const Blueprint& blueprint, Term name, Desk& desk) const {
  auto agent = Box<Agent>::make(blueprint.prototype);
  name_and_seed(*agent, std::move(name));
  if (blueprint.varying) {
    desk.serve(*agent, no_agent);
    Mind mind(*agent, desk);
    if (blueprint.catalog ? desk.traces_declared : desk.tracing)
      desk.trace({.kind = TraceEntry::Kind::Agent,
                  .subject = readable(agent->name),
                  .to = "started",
                  .reason = "it was created",
                  .at = blueprint.source,
                  .level = blueprint.catalog ? TraceLevel::Declared : TraceLevel::All});
    if (blueprint.catalog) Deliberator::declare(mind, blueprint.catalog);
    mind.adopt_beliefs_and_goals(*blueprint.varying);
  }
  return agent;
}

void AgentSystem::add_agent(const AgentEntry& entry, const Unit& unit, Problems& problems) {
  if (witness != nullptr) witness->note_gap("the host added an agent");
  Compiled compiled;
  compiled.program = compiler->compile(unit, compiled.labels, problems);
  Desk desk(*this);
  populate({{&entry, design(entry, std::move(compiled), problems, desk)}}, problems, desk);
}

void AgentSystem::add_agents(const std::vector<AgentEntry>& entries, Problems& problems) {
  // A source that several entries share is compiled, and complained about, once.
  std::map<std::string, Compiled> programs;
  Designs designs;
  Desk desk(*this);
  for (const AgentEntry& entry : entries) {
    const auto [compiled, is_new] = programs.try_emplace(entry.source);
    auto& [program, labels] = compiled->second;
    if (const auto unit =
            is_new ? loader_.load({.path = entry.source, .from = entry.span, .is_program = true},
                                  problems)
                   : std::nullopt)
      program = compiler->compile(*unit, labels, problems);
    if (!has_errors(problems))
      designs.emplace_back(&entry, design(entry, compiled->second, problems, desk));
  }
  populate(designs, problems, desk);
}

void AgentSystem::populate(const Designs& designs, Problems& problems, Desk& desk) {
  if (has_errors(problems)) return;
  if (border.abroad != nullptr) {
    for (const auto& [entry, blueprint] : designs) border.abroad->enlist(*entry, blueprint);
    return;
  }
  std::vector<AgentId> admitted;
  for (const auto& [entry, blueprint] : designs) {
    try {
      add_instances(*entry, *blueprint, desk, admitted);
    } catch (const StepError& error) {
      problems.push_back(
          {.code = error.id() == "duplicate-agent" ? "duplicate-agent" : "initial-state",
           .span = entry->span,
           .message = error.what()});
      for (const AgentId id : admitted) remove(id);
      break;
    }
  }
  if (keeper != nullptr && !has_errors(problems)) keeper->resume_the_rest(problems);
  if (!has_errors(problems) || keeper == nullptr) publish_shared();
}

void AgentSystem::add_instances(const AgentEntry& entry, const Blueprint& blueprint, Desk& desk,
                                std::vector<AgentId>& admitted) {
  // A store gives each agent its old seat, and keeps each one whole.
  const bool is_crowd = entry.instances > 1 && keeper == nullptr;
  const AtomSeries* series = is_crowd ? AtomSeries::of(entry.name, entry.instances) : nullptr;
  if (series != nullptr) {
    numbered_seats_.push_back({series, seats_.size()});
  } else {
    if (entry.instances > ids_.size()) ids_.reserve(ids_.size() + entry.instances);
    expect_symbols(entry.instances);
  }
  const std::uint32_t cohort = is_crowd && !blueprint.varying && !percepts.is_in_use
                                   ? found_cohort(blueprint.prototype, desk)
                                   : no_cohort;
  for (std::uint32_t i = 0; i < entry.instances; ++i) {
    const Term name = series != nullptr ? (*series)[i] : name_of_instance(entry, i + 1);
    if (has_agent(name))
      throw StepError("duplicate-agent",
                      fmt::format("there already is an agent named {}", name.name()));
    if (keeper != nullptr && keeper->resume(name, blueprint.prototype)) continue;
    admitted.push_back(cohort == no_cohort ? admit(instantiate(blueprint, name, desk))
                                           : take_seat(name));
    seats_[admitted.back()].cohort = cohort;
  }
}

std::uint32_t AgentSystem::found_cohort(const Agent& prototype, Desk& desk) {
  Agent sample = prototype;
  // One that starts over its limit has to be told so.
  cohorts_.emplace_back(
      prototype, births_,
      Mind(sample, desk).has_work() || sample.memory_estimate > limits.agent_bytes);
  cohorts_have_work_ = true;
  return static_cast<std::uint32_t>(cohorts_.size() - 1);
}

std::shared_ptr<const Blueprint> AgentSystem::blueprint_for(const std::string& source,
                                                            const Span& from, Desk& desk) {
  std::shared_ptr<const Blueprint>& blueprint =
      blueprints_[{source, from.file ? from.file->path() : ""}];
  if (blueprint) return blueprint;
  Problems problems;
  Compiled compiled;
  const std::optional<Unit> unit =
      source.empty() ? Unit()
                     : loader_.load({.path = source, .from = from, .is_program = true}, problems);
  compiled.program = compiler->compile(unit.value_or(Unit()), compiled.labels, problems);
  auto designed = has_errors(problems)
                      ? nullptr
                      : design({.name = source, .span = from, .instances = any_number},
                               std::move(compiled), problems, desk);
  const bool failed = has_errors(problems);
  if (!unit) throw StepError("internal_action", problems.front().message);
  for (Problem& problem : problems) desk.outbox.effects.emplace_back(std::move(problem));
  if (failed) throw StepError("internal_action", fmt::format("{} has errors", source));
  return blueprint = std::move(designed);
}

Term AgentSystem::free_name(const Term& wanted) {
  Term name = wanted;
  while (has_agent(name) || promised_names_.contains(name) ||
         (keeper != nullptr && keeper->reserves(name)))
    name = Term::atom(fmt::format("{}_{}", wanted.name(), ++name_suffixes_[wanted]));
  return name;
}

AgentId AgentSystem::admit(Box<Agent> agent) {
  const AgentId id = take_seat(agent->name);
  seats_[id].agent = std::move(agent);
  if (percepts.is_in_use) {
    seats_[id].agent->mirrors_percepts = false;
    show_percepts(id, {});
  }
  return id;
}

// The clone has every intention but the one with the id `cloning`.
void AgentSystem::add_clone(const Term& original, const Term& name, std::uint64_t cloning) {
  const AgentId source = id_of(original);
  if (source == no_agent) return;
  auto clone = Box<Agent>::make(present(source));
  ++births_;
  name_and_seed(*clone, name);
  separate_collections(*clone);
  Desk desk(*this, &*clone);
  Mind mind(*clone, desk);
  if (clone->deliberation) Deliberator(mind).listen_to_shared(true);
  for (Intention* intention : mind.all_intentions()) {
    if (intention->id != cloning) continue;
    if (clone->preempted == intention->handle) clone->preempted = no_handle;
    mind.withdraw(*intention);
    mind.end(*intention, PlanEnd::Dropped);
  }
  const AgentId id = admit(std::move(clone));
  seats_[source].is_cloned = seats_[id].is_cloned = true;
}

void AgentSystem::remove(AgentId id) {
  if (mediator != nullptr) {
    Desk desk(*this, &present(id));
    Mind mind(present(id), desk);
    mediator->leave(mind);
    if (!is_moved_by_fate_) deliver_mail(outbox);
  }
  if (is_moved_by_fate_) discard_mail_for(id);
  Seat& seat = seats_[id];
  if (seat.has_alarm) alarms_.erase({present(id).extras->alarm, id});
  if (seat.agent && seat.agent->extras && seat.agent->extras->action_waits > 0) {
    Desk desk(*this, &*seat.agent, id);
    Mind mind(*seat.agent, desk);
    for (const Intention* intention : mind.all_intentions()) mind.cancel_plain_action(*intention);
  }
  if (keeper != nullptr && witness != nullptr) present(id);  // It is the last chance to see it.
  if (keeper != nullptr) keeper->note_end(id);
  directory_.forget(seat.name);
  for (const Term& key : shared.forget(seat.name)) shared.touch(key);
  name_suffixes_.erase(seat.name);
  if (border.abroad != nullptr)
    border.abroad->petition(seat.name, {Abroad::Petition::Kind::Ended, seat.name});
  vacate(id);
}

void AgentSystem::vacate(AgentId id) {
  Seat& seat = seats_[id];
  ids_.erase(seat.name.bits());
  delayed_inputs_.erase(id);
  deaths_.erase(id);
  end_rest(id);
  // It may still be listed as runnable; the round skips an empty seat.
  seat = {.is_scheduled = seat.is_scheduled};
  free_seats_.push_back(id);
}

const Agent* AgentSystem::find(const Term& name) {
  const AgentId id = id_of(name);
  return id != no_agent ? &present(id) : nullptr;
}

std::shared_ptr<const Catalog> AgentSystem::catalog_of(const Term& name) const {
  const AgentId id = id_of(name);
  if (id == no_agent) return nullptr;
  const Box<Agent>& agent = seats_[id].agent;
  if (!agent) return keeper != nullptr ? keeper->catalog_of(id) : nullptr;
  return agent->deliberation ? agent->deliberation->catalog : nullptr;
}

Term AgentSystem::names_of(bool artifacts) const {
  if (border.abroad != nullptr) return border.abroad->names_here(artifacts);
  ListBuilder list;
  for (const Seat& seat : seats_)
    if (seat.name && is_artifact(seat) == artifacts) list.add(seat.name);
  return list.finish();
}

}  // namespace tenet
