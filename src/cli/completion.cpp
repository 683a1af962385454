#include "cli/completion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>

namespace tenet::cli {
namespace {

constexpr int leave_to_files = 1;

template <class Named>
const Named* named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? nullptr : &*found;
}

template <class Named>
int offer_names(const std::vector<Named>& all, std::string_view typed) {
  for (const Named& each : all)
    if (each.name.starts_with(typed)) fmt::print("{}\t{}\n", each.name, each.help);
  return 0;
}

bool takes_file(const Usage::Option& option) {
  const std::string& kind = option.name.starts_with('-') ? option.type : option.name;
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"FILE", "PATH", "DIR", "SOURCE", "STORE"},
      [&](std::string_view word) { return kind.starts_with(word); });
}

// `lead` is what stands before the value in the same word.
int offer_values(const Usage::Option& option, std::string_view typed, std::string_view lead = {}) {
  const std::size_t brace = option.type.find('{');
  if (brace == std::string::npos) return takes_file(option) ? leave_to_files : 0;
  for (std::string_view rest = std::string_view(option.type).substr(brace); rest.size() > 1;) {
    const std::string_view value = rest.substr(1, rest.find_first_of(",}", 1) - 1);
    if (value.starts_with(typed)) fmt::print("{}{}\n", lead, value);
    rest.remove_prefix(value.size() + 1);
  }
  return 0;
}

}  // namespace

int complete(Usage usage, std::span<char* const> words) {
  if (words.empty()) return offer_names(usage.commands, "");
  const Usage::Option* awaited = nullptr;
  std::size_t position = 0;
  for (const std::string_view word : words.first(words.size() - 1)) {
    if (awaited != nullptr) {
      awaited = nullptr;
    } else if (word.starts_with('-')) {
      const Usage::Option* option = named(usage.options, word);
      if (option != nullptr && option->takes_value) awaited = option;
    } else if (const Usage::Command* command = named(usage.commands, word)) {
      usage = command->usage();
    } else {
      ++position;
    }
  }

  const std::string_view typed = words.back();
  if (awaited != nullptr) return offer_values(*awaited, typed);
  if (typed.starts_with('-')) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string_view::npos) return offer_names(usage.options, typed);
    const Usage::Option* option = named(usage.options, typed.substr(0, equals));
    if (option == nullptr) return 0;
    return offer_values(*option, typed.substr(equals + 1), typed.substr(0, equals + 1));
  }
  if (!usage.commands.empty()) return offer_names(usage.commands, typed);
  if (usage.positionals.empty()) return offer_names(usage.options, typed);
  return offer_values(usage.positionals[std::min(position, usage.positionals.size() - 1)], typed);
}

int print_completion_script(const std::string& shell) {
  using std::literals::operator""sv;
  const std::map<std::string_view, std::string_view> scripts{
#include "completion_scripts.inc"
  };
  fmt::print("{}", scripts.at("tenet." + shell));
  return 0;
}

}  // namespace tenet::cli
