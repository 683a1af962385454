// Committing what agents have done, and carrying out their effects.
#include <cstdio>

#include "runtime/custody.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"
#include "runtime/runtime.hpp"

namespace tenet {

Transition to_transition(const Traced& traced) {
  constexpr std::array<std::string_view, 8> kinds{"belief",  "desire", "intention", "action",
                                                  "message", "agent",  "decision",  "request"};
  const TraceEntry& entry = *traced.entry;
  Transition transition{traced.id,
                        static_cast<double>(traced.time) / 1000,
                        traced.agent ? std::string(traced.agent.name()) : "",
                        kinds[static_cast<std::size_t>(entry.kind)],
                        entry.to,
                        entry.subject,
                        entry.reason,
                        {},
                        entry.at.file ? entry.at.file->path() : "",
                        entry.at.file ? entry.at.line() : 0,
                        entry.details};
  for (const EntryId cause : entry.causes)
    if (cause != 0 && std::ranges::count(transition.causes, cause) == 0)
      transition.causes.push_back(cause);
  return transition;
}

// Commits are grouped: lines to print can wait for the next, but what the outside answers cannot.
bool Runtime::must_commit() const {
  const auto is_awaited = [](const Effect& effect) {
    return std::holds_alternative<ActionRequest>(effect) ||
           std::holds_alternative<FileToWrite>(effect);
  };
  // The virtual clock is about to jump, which is no pause.
  const bool will_go_on = system.has_runnable() ||
                          (!system.clock.is_real && next_timer() != never && !awaits_outside());
  return !will_go_on || system.stopped || is_commit_awaited_ || custody_->is_due() ||
         std::ranges::any_of(std::span(system.outbox.effects).subspan(effects_told_), is_awaited);
}

void Runtime::settle(World& world, bool is_final) {
  const bool commits = !custody_ || is_final || must_commit();
  tell_listeners();
  if (!commits) return;
  const auto callbacks = std::exchange(callbacks_, {});
  is_commit_awaited_ = false;
  was_fenced_ = custody_ && !custody_->commit(!callbacks.empty() || effects_told_ > 0);
  if (was_fenced_) {
    system.outbox.effects.clear();
    effects_told_ = 0;
  }
  const bool holds_effects = brake && brake->holds_effects;
  if (!holds_effects) carry_out_effects(world);
  for (const auto& callback : callbacks) callback();
  if (custody_ && !holds_effects && !system.has_runnable() && !system.outbox.effects.empty() &&
      !is_put_off(system.outbox.effects.front()))
    settle(world, true);
}

void Runtime::show_effects(World& world, const std::function<void(const ActionRequest&)>& see) {
  tell_listeners();
  for (const Effect& effect : std::exchange(system.outbox.effects, {})) {
    if (const auto* line = std::get_if<PrintedLine>(&effect)) carry_out(*line, world);
    if (const auto* traced = std::get_if<Traced>(&effect)) carry_out(*traced, world);
    if (const auto* problem = std::get_if<Problem>(&effect)) carry_out(*problem, world);
    if (const auto* request = std::get_if<ActionRequest>(&effect)) see(*request);
  }
  effects_told_ = 0;
}

void Runtime::tell_listeners() {
  const std::vector<Effect>& effects = system.outbox.effects;
  for (; effects_told_ < effects.size(); ++effects_told_) {
    const auto* traced =
        listeners_.empty() ? nullptr : std::get_if<Traced>(&effects[effects_told_]);
    if (traced == nullptr) continue;
    const TraceLevel lowest = traced->entry->level;
    const Transition transition = to_transition(*traced);
    for (const auto& [level, handler] : listeners_)
      if (level >= lowest) handler(transition);
  }
}

// An interrupt does not wait for a thousand slow handlers. They are called when the world goes on.
bool Runtime::is_put_off(const Effect& effect) const {
  const auto* request = std::get_if<ActionRequest>(&effect);
  return request != nullptr && !request->errand && heeds_interrupts_ && is_interrupted_;
}

// A handler may throw, and then the effects after its own are carried out by the next call.
void Runtime::carry_out_effects(World& world) {
  if (system.outbox.effects.empty()) return;
  const std::size_t committed = effects_told_;
  std::size_t done = 0;
  const auto forget_done = [&] {
    system.outbox.effects.erase(system.outbox.effects.begin(),
                                system.outbox.effects.begin() + static_cast<std::ptrdiff_t>(done));
    effects_told_ -= done;
  };
  try {
    // What a handler makes the agents do waits for its own commit.
    while (done < (custody_ ? committed : system.outbox.effects.size()) &&
           !is_put_off(system.outbox.effects[done])) {
      if (done == effects_told_) tell_listeners();
      const Effect effect = std::move(system.outbox.effects[done++]);
      std::visit([&](const auto& each) { carry_out(each, world); }, effect);
    }
  } catch (...) {
    forget_done();
    throw;
  }
  forget_done();
  if (std::exchange(has_printed_, false)) std::fflush(stdout);
}

void Runtime::carry_out(const PrintedLine& line, World& /*world*/) {
  has_printed_ = true;
  line_.clear();
  if (line.with_prefix) line_.append("[").append(line.agent.name()).append("] ");
  line_.append(line.text).append(line.ends_line ? "\n" : "");
  on_output({line.agent.name(), line.text, line_});
}

void Runtime::carry_out(const ActionRequest& request, World& world) {
  request.errand ? services.begin(request) : actions.begin(request, world);
}

void Runtime::carry_out(const ApprovalAsked& asked, World& /*world*/) const {
  if (on_approval) on_approval(asked);
}

void Runtime::carry_out(const ActionCancelled& cancelled, World& /*world*/) {
  services.cancel(cancelled);
  actions.cancel(cancelled);
}

void Runtime::carry_out(const Traced& traced, World& /*world*/) const {
  if (on_trace_) on_trace_(to_transition(traced));
}

void Runtime::carry_out(const FileToWrite& file, World& /*world*/) {
  if (const auto reason = Disk::write(file.path, file.text))
    report("write-failed", "cannot write " + file.path + ": " + *reason);
}

void Runtime::carry_out(const Problem& problem, World& /*world*/) const {
  on_diagnostic(to_diagnostic(problem));
}

}  // namespace tenet
