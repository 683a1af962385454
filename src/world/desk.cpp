#include "world/desk.hpp"

#include <thread>

#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/collection.hpp"
#include "term/list.hpp"
#include "world/abroad.hpp"
#include "world/agent_system.hpp"

namespace tenet {

using Plea = Abroad::Petition::Kind;

Desk::Desk(AgentSystem& system, const Agent* agent, AgentId id)
    : Desk(system, system.outbox, system.scratch_.own_spare_intentions, {}) {
  running_ = agent;
  running_id_ = id;
}

Desk::Desk(AgentSystem& system, Outbox& own_outbox, SpareIntentions& spares,
           std::span<const std::atomic<bool>> earlier)
    : Society(system, spares), outbox(own_outbox), system_(system), earlier_(earlier) {}

Desk::~Desk() {
  outbox.awaits_outside |= awaits_outside;
  outbox.drew_random |= drew_random;
}

Abroad* Desk::abroad() const { return system_.border.abroad; }

void Desk::await_turn() {
  for (const std::atomic<bool>& done : std::exchange(earlier_, {}))
    while (!done.load(std::memory_order_acquire)) std::this_thread::yield();
}

void Desk::print(std::string text, bool with_prefix, bool ends_line) {
  outbox.effects.emplace_back(PrintedLine{running_->name, std::move(text), with_prefix, ends_line});
}

void Desk::report(Problem problem) {
  const bool is_failure = problem.severity == Problem::Severity::Error;
  outbox.goal_failed_unhandled |= is_failure;
  if (is_failure && system_.is_moved_by_fate_ && running_id_ != no_agent)
    system_.seats_[running_id_].has_failed = true;
  outbox.effects.emplace_back(std::move(problem));
}

void Desk::write_file(std::string path, std::string text) {
  // The file may be the source of agents to come.
  await_turn();
  system_.blueprints_.clear();
  outbox.effects.emplace_back(FileToWrite{std::move(path), std::move(text)});
  awaits_outside = true;
}

bool Desk::request_action(std::uint64_t id, Term action) {
  if (has_environment)
    outbox.effects.emplace_back(ActionRequest{running_->name, id, std::move(action)});
  awaits_outside |= has_environment;
  return has_environment;
}

void Desk::request_errand(std::uint64_t id, Term action, std::shared_ptr<const Errand> errand) {
  outbox.effects.emplace_back(
      ActionRequest{running_->name, id, std::move(action), std::move(errand)});
  awaits_outside = true;
}

void Desk::ask_approval(std::uint64_t id, Term action) {
  outbox.effects.emplace_back(ApprovalAsked{running_->name, id, std::move(action)});
}

void Desk::cancel_action(std::uint64_t id) {
  outbox.effects.emplace_back(ActionCancelled{running_->name, id});
}

EntryId Desk::trace(TraceEntry entry) {
  await_turn();  // Entries are numbered in the order of the agents.
  const memory::Ceiling lifted(memory::unlimited);
  outbox.effects.emplace_back(Traced{++system_.entries_, clock.now - clock.start,
                                     running_ != nullptr ? running_->name : Term(),
                                     std::make_shared<TraceEntry>(std::move(entry))});
  return system_.entries_;
}

bool Desk::send(const Term& receiver, Message&& message) {
  if (abroad() != nullptr) [[unlikely]] {
    if (!abroad()->exists(receiver)) return false;
    abroad()->post(running_->name, receiver, std::move(message));
    return true;
  }
  const AgentId id = system_.id_of(receiver);
  if (id == no_agent) return false;
  new (outbox.mail.push_uninitialised(1)) Outbox::Delivery{running_id_, id, std::move(message)};
  // In company, another thread may be filling that seat.
  if (!memory::heap.has_company && system_.seats_[id].agent) system_.seats_[id].agent.prefetch();
  return true;
}

void Desk::broadcast(const Message& message) {
  // As it is now, though it is copied for each receiver later.
  Message posted = message;
  if ((posted.content.flags() & Term::Mutable) != 0)
    posted.content = CollectionCopier()(posted.content);
  if (abroad() != nullptr) return abroad()->post(running_->name, {}, std::move(posted));
  outbox.mail.push({running_id_, no_agent, std::move(posted)});
}

bool Desk::has_agent(const Term& name) const {
  return abroad() != nullptr ? abroad()->exists(name) : system_.has_agent(name);
}

Term Desk::agent_names() const {
  return abroad() != nullptr ? abroad()->all_names() : system_.agent_names();
}

Loader& Desk::loader() {
  await_turn();
  return system_.loader();
}

Term Desk::create_agent(const Term& name, const std::string& source, const Span& from) {
  await_turn();
  const Term creator_name = running_->name;
  const Restore creator(running_, running_);
  const Restore creator_id(running_id_, running_id_);
  const auto blueprint = system_.blueprint_for(source, from, *this);
  if (abroad() != nullptr) {
    abroad()->petition(creator_name, {Plea::Create, name, source, from});
    return name;
  }
  Term given = system_.free_name(name);
  ++system_.births_;
  outbox.requests.emplace_back(
      [agent = system_.instantiate(*blueprint, given, *this)](AgentSystem& system) mutable {
        system.admit(std::move(agent));
      });
  system_.promised_names_.insert(given);
  return given;
}

Term Desk::spare_name(const Term& stem) {
  return abroad() != nullptr ? abroad()->spare_name(running_->name, stem) : stem;
}

Term Desk::clone_agent(const Term& name, std::uint64_t cloning) {
  if (abroad() != nullptr)
    throw StepError("internal_action", "an agent cannot be cloned on a cluster; use .create_agent");
  await_turn();
  Term given = *system_.promised_names_.insert(system_.free_name(name)).first;
  outbox.requests.emplace_back([original = running_->name, given, cloning](AgentSystem& system) {
    system.add_clone(original, given, cloning);
  });
  return given;
}

bool Desk::kill_agent(const Term& name, double delay_ms) {
  if (!has_agent(name)) return false;
  if (abroad() != nullptr) {
    abroad()->petition(running_->name, {.kind = Plea::Kill, .name = name, .delay_ms = delay_ms});
    return true;
  }
  outbox.requests.emplace_back([name, delay_ms](AgentSystem& system) {
    if (const AgentId id = system.id_of(name); id != no_agent) system.kill(id, delay_ms);
  });
  return true;
}

void AgentSystem::kill(AgentId id, double delay_ms) {
  if (!(delay_ms > 0)) return remove(id);
  Time& death = deaths_.try_emplace(id, never).first->second;
  death = std::min(death, after(clock.now, delay_ms));
  seats_[id].is_dying = true;
  give_notice(id, delay_ms);
}

void Desk::stop(double delay_ms, int status) {
  if (abroad() != nullptr)
    return abroad()->petition(running_->name,
                              {.kind = Plea::Stop, .delay_ms = delay_ms, .status = status});
  outbox.requests.emplace_back(
      [delay_ms, status](AgentSystem& system) { system.stop(delay_ms, status); });
}

void AgentSystem::stop(double delay_ms, int status) {
  const Time when = after(clock.now, delay_ms);
  if (when >= stop_time_) return;
  stop_time_ = when;
  exit_status = status;
  stopped = when == clock.now;
  for (AgentId id = 0; !stopped && id < seats_.size(); ++id)
    if (seats_[id].name) give_notice(id, delay_ms);
}

void AgentSystem::tell_provider(const Term& subscriber, const Term& provider,
                                const std::string& service) {
  Message news{Term::atom("df"), names.tell,
               Term::structure("provider", {provider, Term::string(service)})};
  is_moved_by_fate_ ? void(outbox.mail.push({no_agent, id_of(subscriber), std::move(news)}))
                    : deliver(no_agent, id_of(subscriber), std::move(news));
}

void Desk::offer_service(const std::string& service, bool offered) {
  if (abroad() != nullptr)
    return abroad()->petition(running_->name,
                              {offered ? Plea::Offer : Plea::Withdraw, running_->name, service});
  outbox.requests.emplace_back([service, offered, name = running_->name](AgentSystem& system) {
    Directory& directory = system.directory_;
    if (!offered) return directory.remove(service, &Directory::Service::providers, name);
    if (!system.has_agent(name) || !directory.add(service, &Directory::Service::providers, name))
      return;
    for (const Term& subscriber : directory.find(service).subscribers)
      system.tell_provider(subscriber, name, service);
  });
}

void Desk::subscribe(const std::string& service) {
  if (abroad() != nullptr)
    return abroad()->petition(running_->name, {Plea::Subscribe, running_->name, service});
  outbox.requests.emplace_back([service, name = running_->name](AgentSystem& system) {
    if (!system.has_agent(name)) return;
    system.directory_.add(service, &Directory::Service::subscribers, name);
    for (const Term& provider : system.directory_.find(service).providers)
      system.tell_provider(name, provider, service);
  });
}

Term Desk::providers(const std::string& service) const {
  if (abroad() != nullptr) return abroad()->providers(service);
  ListBuilder list;
  for (const Term& provider : system_.directory_.find(service).providers) list.add(provider);
  return list.finish();
}

}  // namespace tenet
