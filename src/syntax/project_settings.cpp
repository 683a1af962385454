#include "syntax/project_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>

namespace tenet::syntax {
namespace {

// These are what a project gets by naming no class.
constexpr std::string_view default_classes[] = {
    "jason.asSemantics.Agent",        "jason.architecture.AgArch",
    "jason.infra.local.LocalAgArch",  "jason.infra.centralised.CentralisedAgArch",
    "jason.bb.DefaultBeliefBase",     "jason.environment.Environment",
    "jason.control.ExecutionControl",
};

struct JavaRole {
  std::string_view keyword;
  std::string_view description;
  std::string_view help;
};

constexpr JavaRole java_roles[] = {
    {"environment", "the environment",
     "name its port in tenet.toml, under [environments.CLASS], or run with '--environment log' to "
     "print and accept every action"},
    {"executionControl", "the execution control",
     "remove it: Tenet runs agents in rounds, and a host program can step a tenet::World"},
    {"agentClass", "the agent class",
     "remove it; a 'select__option' rule can choose among plans, and '+!kqml_received' plans can "
     "filter messages; a host program can define the class with hooks"},
    {"agentArchClass", "the agent architecture",
     "remove it, and supply percepts and actions from a host program through tenet::World"},
    {"beliefBaseClass", "the belief base", "remove it: Tenet indexes beliefs by itself"},
    {"directives", "the directive", "write out the plans that it generates"},
    {"infrastructure", "the infrastructure", "write 'infrastructure: Local'"},
};

std::optional<std::uint64_t> digits_value(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (text.empty() || end != text.data() + text.size()) return std::nullopt;
  return error == std::errc() ? value : std::numeric_limits<std::uint64_t>::max();
}

// A count too large for the field means "as many as there is work for", and so does the largest.
void set_count(std::uint16_t& field, const Word& word, std::string_view what, Reporter& reporter) {
  constexpr std::uint64_t largest = std::numeric_limits<std::uint16_t>::max();
  if (const auto count = whole_number(word, 1, what, reporter))
    field = static_cast<std::uint16_t>(std::min(*count, largest));
}

// The value, after an error if it is none of `allowed`.
std::string_view choice(const Option& option, const std::vector<std::string_view>& allowed,
                        Reporter& reporter) {
  const std::string& value = option.value.text;
  if (std::ranges::find(allowed, value) == allowed.end()) {
    reporter.error(
        "option", option.value.span,
        fmt::format("{} is no value for '{}'", in_quotes(value), option.name.text),
        suggestion(value, allowed, fmt::format("use one of: {}", fmt::join(allowed, ", "))));
  }
  return value;
}

}  // namespace

std::optional<std::uint64_t> whole_number(const Word& word, std::uint64_t least,
                                          std::string_view what, Reporter& reporter) {
  const auto value = digits_value(word.text);
  if (value && *value >= least) return value;
  reporter.error("option", word.span,
                 fmt::format("{} must be a whole number from {} up, not {}", what, least,
                             in_quotes(word.text)));
  return std::nullopt;
}

AgentOptions infrastructure_defaults(const ClassUse& infrastructure, Project& project,
                                     Reporter& reporter) {
  AgentOptions options;
  const std::string& name = infrastructure.name.text;
  if (name != "Local" && name != "Centralised") {
    use_class("infrastructure", infrastructure.name, project);
    return options;
  }
  // Counts of threads come first, and how many there are depends on the mode.
  const std::vector<Word>& parameters = infrastructure.parameters;
  if (parameters.empty()) return options;
  const std::string& mode = parameters[0].text;
  const bool pooled = mode == "pool" || mode == "synch_scheduled" || mode == "asynch_shared";
  const std::size_t first = mode == "asynch" ? 4 : pooled ? 2 : 1;
  const bool one_for_all =
      parameters.size() == first + 1 && (first == 1 || mode == "synch_scheduled");
  if (!one_for_all && parameters.size() < first + 3) return options;

  constexpr std::string_view what = "a count of cycles";
  set_count(options.sense_cycles, parameters[first], what, reporter);
  options.deliberate_cycles = options.act_cycles = options.sense_cycles;
  if (one_for_all) return options;
  set_count(options.deliberate_cycles, parameters[first + 1], what, reporter);
  set_count(options.act_cycles, parameters[first + 2], what, reporter);
  return options;
}

void apply_option(const Option& option, AgentOptions& options, Project& project,
                  Reporter& reporter) {
  const std::string& name = option.name.text;
  const std::string what = in_quotes(name);
  if (name == "events") {
    const std::string_view value = choice(option, {"discard", "requeue", "retrieve"}, reporter);
    options.requeue_events = value == "requeue";
    if (value == "retrieve") {
      project.other_java.push_back(
          {{.code = "needs-java",
            .span = option.value.span,
            .message = "'events=retrieve' asks a Java class for the missing plans",
            .help = "use 'requeue', or fetch plans with an askHow message in a '-!goal' plan"}});
    }
  } else if (name == "intBels") {
    options.beliefs_new_focus = choice(option, {"sameFocus", "newFocus"}, reporter) == "newFocus";
  } else if (name == "tro") {
    options.tail_calls = choice(option, {"true", "false"}, reporter) == "true";
  } else if (name == "verbose") {
    const std::uint64_t level = whole_number(option.value, 0, what, reporter).value_or(1);
    options.verbosity = static_cast<std::uint8_t>(level <= 2 ? level : 1);
  } else if (name == "nrcbp") {
    set_count(options.cycles_between_mail, option.value, what, reporter);
  } else if (name == "cycles_sense") {
    set_count(options.sense_cycles, option.value, what, reporter);
  } else if (name == "cycles_deliberate") {
    set_count(options.deliberate_cycles, option.value, what, reporter);
  } else if (name == "cycles_act") {
    set_count(options.act_cycles, option.value, what, reporter);
  } else if (name == "cycles") {
    // It only says how long an agent keeps a thread, which no program can observe.
    whole_number(option.value, 1, what, reporter);
  }
}

void use_class(std::string_view role, const Word& name, Project& project) {
  if (std::ranges::find(default_classes, name.text) != std::end(default_classes)) return;
  const JavaRole& java = *std::ranges::find(java_roles, role, &JavaRole::keyword);
  Problem problem{.code = "needs-java",
                  .span = name.span,
                  .message = fmt::format("{} '{}' needs Java", java.description, name.text),
                  .help = std::string(java.help)};
  if (role == "environment") {
    project.java_environment = std::move(problem);
  } else {
    project.other_java.push_back({std::move(problem), java.keyword, name.text});
  }
}

// If the names of two entries overlap, the first name of one of them is among the other's.
void check_agent_names(const Project& project, Reporter& reporter) {
  std::map<std::string_view, const AgentEntry*> groups;
  for (const AgentEntry& agent : project.agents)
    if (agent.instances > 1) groups.try_emplace(agent.name, &agent);

  std::map<std::string, const AgentEntry*> first_names;
  for (const AgentEntry& agent : project.agents) {
    if (agent.instances == 0) continue;
    const std::string name = agent.instances > 1 ? agent.name + "1" : agent.name;
    const AgentEntry* other = first_names.try_emplace(name, &agent).first->second;
    for (std::size_t digits = 1; other == &agent && digits < name.size() && digits <= 10;
         ++digits) {
      const std::string_view suffix = std::string_view(name).substr(name.size() - digits);
      const auto group = groups.find(std::string_view(name).substr(0, name.size() - digits));
      const auto number = digits_value(suffix);
      if (group != groups.end() && number && suffix[0] != '0' &&
          *number <= group->second->instances)
        other = group->second;
    }
    if (other == &agent) continue;
    reporter.report({.code = "duplicate-agent",
                     .span = agent.span,
                     .message = "there are two agents named " + in_quotes(name),
                     .help = "rename one, or write 'name #2' for numbered copies",
                     .notes = {{other->span, "the other one is here"}}});
  }
}

}  // namespace tenet::syntax
