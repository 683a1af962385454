// Completion in a shell. The scripts in packaging/completion know nothing of the commands: at each
// press of Tab they run `tenet --complete WORD...`.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace tenet::cli {

// What a command accepts.
struct Usage {
  struct Option {
    std::string name;
    std::string help;
    bool takes_value = false;
    std::string type;  // As in the help: "FILE", "N", "{real,virtual}".
  };
  struct Command {
    std::string name;
    std::string help;
    std::function<Usage()> usage;
  };

  std::vector<Option> options;
  std::vector<Option> positionals;
  std::vector<Command> commands;
};

// Prints what the last of `words` may become, with a tab before any help. Returns 1 for a file.
int complete(Usage usage, std::span<char* const> words);

// `tenet completion`.
int print_completion_script(const std::string& shell);

}  // namespace tenet::cli
