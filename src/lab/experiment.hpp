// What an experiment tells the command line about itself, and what it is told in return.
#pragma once

#include <map>
#include <optional>

#include "lab/measure.hpp"
#include "lab/parameter.hpp"

namespace tenet::lab {

// An option that cannot be swept.
struct Option {
  std::string_view name;
  std::string_view value;  // Such as `FILE`. Empty for a switch.
  std::string help;
};

// The parameters and options that were given, as typed.
struct Request {
  std::map<std::string, std::string, std::less<>> given;

  bool has(std::string_view name) const { return given.contains(name); }
  std::optional<std::string> text(std::string_view name) const;
  // The one value given, or the default.
  double number(const Parameter& parameter) const;
  // `--runs`.
  std::uint32_t runs(std::uint32_t usual) const;
  // `--seed` and `--threads`.
  Effort effort() const;
  // Refuses whichever of `others` was given, since the option `name` would ignore it.
  void exclude(std::string_view name, std::span<const std::string_view> others) const;
};

struct Experiment {
  std::string_view name;
  std::string_view help;
  std::span<const Parameter> parameters;
  std::vector<Option> options;
  // Writes its results, or throws `Refusal`.
  void (*run)(const Request& request);
};

// Each is defined in the folder of its name.
Experiment tileworld_experiment();
Experiment mdp_experiment();

// Makes the folders that lead to a file, and refuses a path that could not be written. Worth
// calling before a long run.
void prepare_output(const std::string& path);
// `-` is standard output.
void write_output(const std::string& path, std::string_view text);

}  // namespace tenet::lab
