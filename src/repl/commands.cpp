#include "repl/commands.hpp"

#include <fmt/format.h>

#include <sstream>

#include "runtime/diagnostics.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet::repl {
namespace {

constexpr std::string_view syntax_help =
    "+b  -b  !g  .print(X)   run steps, as in a plan's body\n"
    "?formula  formula       print each solution\n"
    "+!g <- body.  h :- b.   add a plan or a rule; it ends at a dot or an empty line\n"
    "Ctrl-C                  stop what is running\n";

std::string list_beliefs(Mind& mind) {
  std::multimap<std::string_view, std::string> by_name;
  for (const auto& [functor, table] : mind.agent.beliefs.tables()) {
    for (Row row = table->first(); row != no_row; row = table->next(row)) {
      const Rule* rule = table->entry(row).rule;
      by_name.emplace(functor.name(), rule != nullptr
                                          ? rule->source_text(strip_sources(rule->source.term))
                                          : to_text(table->literal(row)));
    }
  }
  std::string text;
  for (const auto& [name, belief] : by_name) text += belief + "\n";
  return text;
}

std::string list_plans(Mind& mind) {
  std::string text;
  for (const Plan* plan : mind.agent.plans->all())
    if (!plan->is_builtin && !is_typed_event(plan->functor))
      text += plan->source_text(plan->source.term) + "\n";
  return text;
}

std::string describe(Mind& mind, Intention& intention) {
  constexpr std::uint32_t max_goals = 5;
  const std::string_view state = intention.suspended                            ? "suspended"
                                 : intention.state == Intention::State::Waiting ? "waiting"
                                                                                : "running";
  std::vector<std::string> goals;
  for (std::uint32_t depth = intention.frames.size(); depth-- > 0 && goals.size() <= max_goals;) {
    const Frame& frame = intention.frames[depth];
    if (frame.has(Frame::Inline)) continue;
    goals.push_back(goals.size() == max_goals ? "..."
                    : is_typed_event(intention.functor(frame))
                        ? "the prompt"
                        : Mind::describe_goal(intention, depth));
  }
  const Span span = mind.current_span(intention);
  return fmt::format("{} {}{}: {}\n", intention.id, state,
                     span.file ? fmt::format(" at {}:{}", span.file->path(), span.line()) : "",
                     fmt::join(goals, " from "));
}

std::string list_intentions(Mind& mind) {
  std::string text;
  for (Intention* intention : mind.all_intentions()) text += describe(mind, *intention);
  return text;
}

template <std::string (*list)(Mind&)>
void show(Conversation& conversation, const std::string& /*argument*/) {
  conversation.with_mind([&](Mind& mind) {
    const std::string text = list(mind);
    conversation.console.write(stdout, text.empty() ? "none\n" : text);
  });
}

void show_agents(Conversation& conversation, const std::string& /*argument*/) {
  for (const std::string& name : conversation.world.agents())
    conversation.console.write(
        stdout, fmt::format("{} {}\n", name == conversation.agent() ? '*' : ' ', name));
}

void turn_to(Conversation& conversation, const std::string& name) { conversation.turn_to(name); }

void show_help(Conversation& conversation, const std::string& argument);

struct Command {
  std::string_view name;
  std::string_view argument;
  std::string_view help;
  void (*run)(Conversation&, const std::string&) = nullptr;
  Next next = Next::Prompt;
};

constexpr Command commands[] = {
    {":beliefs", "", "list the agent's beliefs and rules", show<list_beliefs>},
    {":plans", "", "list its plans", show<list_plans>},
    {":intentions", "", "list its intentions, each from the innermost goal", show<list_intentions>},
    {":agents", "", "list the agents", show_agents},
    {":agent", "NAME", "talk to another agent", turn_to},
    {":wait", "", "let the agents run until they are idle", nullptr, Next::WaitUntilIdle},
    {":help", "", "show this", show_help},
    {":quit", "", "leave, as does Ctrl-D", nullptr, Next::Quit},
};

std::string usage(const Command& command) {
  return fmt::format("{}{}{}", command.name, command.argument.empty() ? "" : " ", command.argument);
}

void show_help(Conversation& conversation, const std::string& /*argument*/) {
  conversation.console.write(stdout, syntax_help);
  for (const Command& command : commands)
    conversation.console.write(stdout, fmt::format("{:24}{}\n", usage(command), command.help));
}

[[noreturn]] void refuse_unknown(const std::string& name) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) names.push_back(command.name);
  const auto nearest = nearest_name(name, names);
  throw_usage_error("there is no command " + name,
                    nearest ? fmt::format("did you mean {}?", *nearest) : ":help lists them");
}

}  // namespace

Next run_command(Conversation& conversation, const std::string& line) {
  std::istringstream text(line);
  std::string name;
  std::string argument;
  std::getline(text >> name >> std::ws, argument);
  argument.erase(argument.find_last_not_of(" \t\r") + 1);

  const Command* const command = std::ranges::find(commands, name, &Command::name);
  if (command == std::end(commands)) refuse_unknown(name);
  if (argument.empty() != command->argument.empty())
    throw_usage_error(fmt::format("write it as '{}'", usage(*command)));
  if (command->run != nullptr) command->run(conversation, argument);
  return command->next;
}

}  // namespace tenet::repl
