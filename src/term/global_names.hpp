#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace tenet {

// Names that the runtime gives a meaning. In source they stay in the default namespace whatever
// their prefix, unless they are in backquotes.
inline bool is_global_name(std::string_view name, std::uint32_t arity) {
  static constexpr std::string_view atoms[] = {
      "true",      "false",  "atomic",  "breakpoint", "all_unifs", "default",
      "this_ns",   "self",   "percept", "tell",       "untell",    "achieve",
      "unachieve", "askOne", "askAll",  "askHow",     "tellHow",   "untellHow"};
  return arity == 0 ? std::ranges::find(atoms, name) != std::end(atoms)
                    : arity == 1 && name == "source";
}

}  // namespace tenet
