#include "runtime/rehearsal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "durable/notation.hpp"
#include "mind/restore.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

// What lasts so long has not crashed.
constexpr unsigned rehearsal_seconds = 3;
constexpr int max_set_aside = 100;
constexpr std::string_view offence = "crashed the process three times";

// Whether `work` ends a copy of this process.
bool crashes(const std::function<void()>& work) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) return false;
  if (child == 0) {
    // It holds the lock on the store as well, and must not outlive its parent.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    const int nowhere = open("/dev/null", O_WRONLY);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
    std::signal(SIGALRM, SIG_DFL);
    alarm(rehearsal_seconds);
    try {
      work();
    } catch (...) {
      _exit(1);
    }
    _exit(0);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status) != 0;
  return WTERMSIG(status) != SIGALRM && WTERMSIG(status) != SIGINT && WTERMSIG(status) != SIGTERM;
}

// Gives each agent one step a round, and leaves word of whose turn it is where a parent can read
// it.
class Prompter final : public Chooser {
 public:
  struct Cue {
    std::uint64_t rounds_done = 0;
    AgentId agent = no_agent;
  };

  explicit Prompter(AgentSystem& system)
      : system_(system),
        cue_(static_cast<Cue*>(mmap(nullptr, sizeof(Cue), PROT_READ | PROT_WRITE,
                                    MAP_SHARED | MAP_ANONYMOUS, -1, 0))) {
    if (cue_ == MAP_FAILED) throw std::bad_alloc();
  }
  Prompter(const Prompter&) = delete;
  Prompter& operator=(const Prompter&) = delete;
  ~Prompter() override { munmap(cue_, sizeof(Cue)); }

  void order(std::span<AgentId> /*agents*/) override {}
  std::int64_t slice() override {
    cue_->agent = system_.round()[turn_++];
    return 1;
  }

  void run(std::uint64_t rounds) {
    for (*cue_ = {}; cue_->rounds_done < rounds && system_.has_runnable() && !system_.stopped;
         ++cue_->rounds_done) {
      turn_ = 0;
      system_.run_rounds(1, never, *this, nullptr);
    }
  }
  Cue cue() const { return *cue_; }

 private:
  AgentSystem& system_;
  Cue* cue_;
  std::size_t turn_ = 0;
};

// Each takes away one thing that an agent's next step may use, and says what that was; or nothing.
using Removal = std::string (*)(Mind&);

std::string fail_intention(Mind& mind, Handle handle) {
  if (handle == no_handle || mind.agent.intention(handle).frames.empty()) return {};
  Intention& intention = mind.agent.intention(handle);
  std::string goal = "the goal " + Mind::describe_goal(intention, intention.event_frame());
  mind.abort(intention, StepError("crashed", fmt::format("this step {}", offence)));
  return goal;
}

std::string remove_message(Mind& mind) {
  if (mind.agent.mailbox.empty()) return {};
  const Message message = mind.agent.mailbox.pop();
  return fmt::format("the message {} {} from {}", in_words(message.performative),
                     readable(message.content), in_words(message.sender()));
}

std::string remove_event(Mind& mind) {
  if (mind.agent.events.empty()) return {};
  if (const Handle waiting = mind.agent.events.front().intention; waiting != no_handle)
    return fail_intention(mind, waiting);
  const Event event = mind.agent.events.pop();
  mind.discard(event);
  return "the event " + readable(Term::structure(functor_of(event.kind), {literal_of(event)}));
}

std::string remove_step(Mind& mind) {
  const Agent& agent = mind.agent;
  if (agent.preempted != no_handle) return fail_intention(mind, agent.preempted);
  if (agent.atomic != no_handle || agent.run_queue.empty())
    return fail_intention(mind, agent.atomic);
  return fail_intention(mind, agent.run_queue[0]);
}

void announce(Runtime& runtime, const Term& agent, const std::string& input) {
  const std::string text = durable::as_utf8(fmt::format("[{}] {}", agent.name(), input));
  std::string name;
  for (int number = 1; name.empty() || runtime.notes.find(name) != nullptr; ++number)
    name = fmt::format("set_aside/{}", number);
  runtime.notes.put(name, text);
  Desk(runtime.system)
      .report({.code = "set-aside",
               .message = fmt::format("{} {}, and is set aside", text.substr(0, 1000), offence),
               .help = fmt::format("the store keeps its text in tenet_notes, as {}", name)});
}

// The host's handler gets an idempotent action again after each crash, and may be the cause.
void set_aside_fatal_actions(Runtime& runtime, World& world) {
  std::vector<Effect>& effects = runtime.system.outbox.effects;
  for (std::size_t i = 0; i < effects.size();) {
    const auto* found = std::get_if<ActionRequest>(&effects[i]);
    if (found == nullptr || found->errand ||
        !crashes([&] { runtime.actions.begin(*found, world); })) {
      ++i;
      continue;
    }
    const ActionRequest request = *found;
    effects.erase(effects.begin() + static_cast<std::ptrdiff_t>(i));
    runtime.system.give(request.agent, [id = request.id](Mind& mind) {
      Deliberator(mind).give_up(id, "crashed", offence);
    });
    announce(runtime, request.agent, "the action " + readable(request.action));
  }
}

// False if the agents do not crash, or not through any one input.
bool set_aside_fatal_step(Runtime& runtime) {
  AgentSystem& system = runtime.system;
  Prompter prompter(system);
  if (!crashes([&] { prompter.run(~std::uint64_t{0}); })) return false;
  const Prompter::Cue fatal = prompter.cue();
  prompter.run(fatal.rounds_done);
  const Term agent = system.name_of(fatal.agent);
  for (const Removal remove : {remove_message, remove_event, remove_step}) {
    std::string input;
    const auto try_it = [&] { system.inspect(agent, [&](Mind& mind) { input = remove(mind); }); };
    const auto goes_on_without = [&] {
      try_it();
      system.inspect(agent, [](Mind& mind) { mind.run(1); });
    };
    if (crashes(goes_on_without)) continue;
    try_it();
    if (input.empty()) continue;
    announce(runtime, agent, input);
    return true;
  }
  return false;
}

}  // namespace

void set_aside_fatal_inputs(Runtime& runtime, World& world) {
  // A child cannot use its parent's connection to the store.
  for (const Term& names : {runtime.system.agent_names(), runtime.system.artifact_names()})
    for (const Term* rest = &names; rest->is_cons(); rest = &rest->tail())
      runtime.system.find(rest->head());
  AgentSystem& system = runtime.system;
  const auto progress = [&] { return std::pair(system.steps_taken(), runtime.notes.all().size()); };
  const auto before = progress();
  {
    // Nor may it write to its parent's recording.
    const Restore<Witness*> unrecorded(system.witness, nullptr);
    set_aside_fatal_actions(runtime, world);
    for (int count = 0; count < max_set_aside && set_aside_fatal_step(runtime);) ++count;
  }
  if (system.witness != nullptr && progress() != before)
    system.witness->note_gap("what had crashed the process three times was set aside");
}

}  // namespace tenet
