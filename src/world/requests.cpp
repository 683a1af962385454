// What the running agent asks of the world. It is carried out when the round ends.
#include "mind/copying.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/collection.hpp"
#include "term/list.hpp"
#include "world/agent_system.hpp"

namespace tenet {
namespace {

AgentSystem::Input warn_of_shutdown(double delay_ms) {
  return [delay_ms](Mind& mind) {
    mind.post({.literal = Term::structure(names.shutting_down, {Term::number(delay_ms)})});
  };
}

}  // namespace

void AgentSystem::print(std::string text, bool with_prefix, bool ends_line) {
  effects.emplace_back(PrintedLine{running_name(), std::move(text), with_prefix, ends_line});
}

void AgentSystem::report(Problem problem) {
  goal_failed_unhandled |= problem.severity == Problem::Severity::Error;
  effects.emplace_back(std::move(problem));
}

void AgentSystem::write_file(std::string path, std::string text) {
  // The file may be the source of agents to come.
  blueprints_.clear();
  effects.emplace_back(FileToWrite{std::move(path), std::move(text)});
  awaits_outside = true;
}

bool AgentSystem::request_action(std::uint64_t id, Term action) {
  if (has_environment) effects.emplace_back(ActionRequest{running_name(), id, std::move(action)});
  awaits_outside |= has_environment;
  return has_environment;
}

void AgentSystem::cancel_action(std::uint64_t id) {
  if (has_environment) effects.emplace_back(ActionCancelled{running_name(), id});
}

EntryId AgentSystem::trace(TraceEntry entry) {
  const memory::Ceiling lifted(memory::unlimited);
  effects.emplace_back(Traced{++entries_, clock.now - clock.start,
                              running_ != nullptr ? running_name() : Term(),
                              std::make_shared<TraceEntry>(std::move(entry))});
  return entries_;
}

bool AgentSystem::send(const Term& receiver, Message message) {
  const auto id = ids_.find(receiver.bits());
  if (id == ids_.end()) return false;
  outbox_.push_back({id->second, std::move(message)});
  return true;
}

void AgentSystem::broadcast(const Message& message) {
  for (AgentId id = 0; id < seats_.size(); ++id) {
    if (!seats_[id].agent || &*seats_[id].agent == running_) continue;
    outbox_.push_back({id, message});
    if ((message.content.flags() & Term::Mutable) != 0)
      outbox_.back().message.content = CollectionCopier()(message.content);
  }
}

Term AgentSystem::agent_names() const {
  ListBuilder list;
  for (const Seat& seat : seats_)
    if (seat.agent) list.add(seat.agent->name);
  return list.finish();
}

Term AgentSystem::create_agent(const Term& name, const std::string& source, const Span& from) {
  const std::shared_ptr<const Blueprint> blueprint = blueprint_for(source, from);
  Term given = free_name(name);
  ++births_;
  requests_.emplace_back([agent = instantiate(*blueprint, given)](AgentSystem& system) mutable {
    system.admit(std::move(agent));
  });
  promised_names_.insert(given);
  return given;
}

Term AgentSystem::clone_agent(const Term& name, std::uint64_t cloning) {
  Term given = *promised_names_.insert(free_name(name)).first;
  requests_.emplace_back([original = running_name(), given, cloning](AgentSystem& system) {
    const Agent* found = system.find(original);
    if (found == nullptr) return;
    auto clone = Box<Agent>::make(*found);
    ++system.births_;
    system.name_and_seed(*clone, given);
    separate_collections(*clone);
    const Restore acting(system.running_, static_cast<const Agent*>(&*clone));
    Mind mind(*clone, system, system.spares_.intentions);
    if (clone->deliberation) Deliberator(mind).listen_to_shared(true);
    for (Intention* intention : mind.all_intentions()) {
      if (intention->id != cloning) continue;
      if (clone->preempted == intention->handle) clone->preempted = no_handle;
      mind.withdraw(*intention);
      mind.end(*intention, PlanEnd::Dropped);
    }
    system.admit(std::move(clone));
  });
  return given;
}

bool AgentSystem::kill_agent(const Term& name, double delay_ms) {
  if (!has_agent(name)) return false;
  requests_.emplace_back([name, delay_ms](AgentSystem& system) {
    const auto found = system.ids_.find(name.bits());
    if (found == system.ids_.end()) return;
    const AgentId id = found->second;
    if (!(delay_ms > 0)) return system.remove(id);
    system.seats_[id].death = std::min(system.seats_[id].death, after(system.clock.now, delay_ms));
    system.give(id, warn_of_shutdown(delay_ms));
  });
  return true;
}

void AgentSystem::stop(double delay_ms, int status) {
  requests_.emplace_back([delay_ms, status](AgentSystem& system) {
    const Time when = after(system.clock.now, delay_ms);
    if (when >= system.stop_time_) return;
    system.stop_time_ = when;
    system.exit_status = status;
    system.stopped = when == system.clock.now;
    for (AgentId id = 0; !system.stopped && id < system.seats_.size(); ++id)
      if (system.seats_[id].agent) system.give(id, warn_of_shutdown(delay_ms));
  });
}

void AgentSystem::tell_provider(const Term& subscriber, const Term& provider,
                                const std::string& service) {
  deliver(ids_.at(subscriber.bits()),
          {list_of({Term::structure(words.source, {Term::atom("df")})}), names.tell,
           Term::structure("provider", {provider, Term::string(service)})});
}

void AgentSystem::offer_service(const std::string& service, bool offered) {
  requests_.emplace_back([service, offered, name = running_name()](AgentSystem& system) {
    Directory& directory = system.directory_;
    if (!offered) return directory.remove(service, &Directory::Service::providers, name);
    if (!system.has_agent(name) || !directory.add(service, &Directory::Service::providers, name))
      return;
    for (const Term& subscriber : directory.find(service).subscribers)
      system.tell_provider(subscriber, name, service);
  });
}

void AgentSystem::subscribe(const std::string& service) {
  requests_.emplace_back([service, name = running_name()](AgentSystem& system) {
    if (!system.has_agent(name)) return;
    system.directory_.add(service, &Directory::Service::subscribers, name);
    for (const Term& provider : system.directory_.find(service).providers)
      system.tell_provider(name, provider, service);
  });
}

Term AgentSystem::providers(const std::string& service) const {
  ListBuilder list;
  for (const Term& provider : directory_.find(service).providers) list.add(provider);
  return list.finish();
}

}  // namespace tenet
