#include "world/cohort.hpp"

namespace tenet {
namespace {

template <class T>
void append(Queue<T>& to, const Queue<T>& from) {
  for (std::uint32_t i = 0; i < from.size(); ++i) to.push(from[i]);
}

}  // namespace

Box<Agent> Cohort::make(const Term& name, const Memo& memo, Spares* spares) const {
  Box<Agent> agent;
  if (spares != nullptr && spares->plans == pattern_->plans.get() && !spares->agents.empty()) {
    agent = spares->agents.pop();
    append(agent->mailbox, pattern_->mailbox);
    append(agent->events, pattern_->events);
    agent->memory_estimate = pattern_->memory_estimate;
  } else {
    agent = pattern_;
  }
  agent->name = name;
  agent->random = memo.random;
  agent->intentions_made = memo.intentions_made;
  agent->serials = memo.serials;
  return agent;
}

std::optional<Cohort::Memo> Cohort::put_away(Box<Agent>& agent, Spares& spares) const {
  if (!is_like_pattern(*agent)) return std::nullopt;
  const Memo memo{agent->random, static_cast<std::uint32_t>(agent->intentions_made),
                  static_cast<std::uint32_t>(agent->serials)};
  agent->intentions.clear();
  agent->free_handles.clear();
  if (std::exchange(spares.plans, agent->plans.get()) != agent->plans.get()) spares.agents.clear();
  if (spares.agents.size() < Spares::most) spares.agents.push(std::move(agent));
  agent = {};
  return memo;
}

// Every field is named, so that a new one cannot be overlooked.
bool Cohort::is_like_pattern(const Agent& agent) const {
  const auto& [name, signature, beliefs, plans, mailbox, events, run_queue, intentions,
               free_handles, atomic, preempted, extras, deliberation, journal, next_timer, random,
               intentions_made, serials, memory_estimate, conditional_intentions, event_waits,
               unknowns, options, rule_traits, stage, has_tasks, noting_reads, filters_options,
               mirrors_percepts, asleep] = agent;
  const Agent& pattern = *pattern_;
  static_assert(std::has_unique_object_representations_v<AgentOptions>);
  return &beliefs.tables() == &pattern.beliefs.tables() && plans == pattern.plans &&
         agent.backlog() == 0 && intentions.size() == free_handles.size() && !extras &&
         !pattern.extras && !deliberation && !signature && next_timer == never &&
         std::in_range<std::uint32_t>(intentions_made | serials) && unknowns == pattern.unknowns &&
         std::memcmp(&options, &pattern.options, sizeof(options)) == 0 &&
         rule_traits == pattern.rule_traits && stage == pattern.stage &&
         has_tasks == pattern.has_tasks && noting_reads == pattern.noting_reads &&
         filters_options == pattern.filters_options && asleep == pattern.asleep;
}

void Cohort::forget_work() {
  if (!std::exchange(has_work_, false)) return;
  pattern_->mailbox = {};
  pattern_->events = {};
  pattern_->memory_estimate = estimate_at_rest_;
}

}  // namespace tenet
