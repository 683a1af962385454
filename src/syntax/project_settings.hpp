// What the options and class names in a project file mean.
#pragma once

#include "syntax/project.hpp"
#include "syntax/reporter.hpp"

namespace tenet::syntax {

// A word, or a string without its quotes.
struct Word {
  std::string text;
  Span span;
};

// `name(parameter, ...)`. Nested parameters are only in the text of `arguments`.
struct ClassUse {
  ClassName as_written() const { return {name.text, name.span, arguments}; }

  Word name;
  std::vector<Word> parameters{};
  std::vector<std::string> arguments{};
};

struct Option {
  Word name;
  Word value;
};

// Nothing, and an error, unless `word` is a whole number of at least `least`. `what` names it.
std::optional<std::uint64_t> whole_number(const Word& word, std::uint64_t least,
                                          std::string_view what, Reporter& reporter);

// The options that agents start from. Notes in `project` an infrastructure that needs Java.
AgentOptions infrastructure_defaults(const ClassUse& infrastructure, Project& project,
                                     Reporter& reporter);
// Any option but `beliefs` and `goals`.
void apply_option(const Option& option, AgentOptions& options, Project& project,
                  Reporter& reporter);

// Notes in `project` a class that needs Java. `role` is the keyword that introduces it.
void use_class(std::string_view role, const Word& name, Project& project);

void check_agent_names(const Project& project, Reporter& reporter);

}  // namespace tenet::syntax
