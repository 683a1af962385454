// What kind of thing has been typed, and whether there is more of it to come.
#pragma once

#include <cstdint>
#include <string_view>

namespace tenet::repl {

struct Entry {
  enum class Kind : std::uint8_t {
    Blank,
    Command,
    Clauses,  // Plans, rules or a directive, as in a file.
    Formula,  // A query, unless it turns out to be a step.
    Steps,
  };

  Kind kind = Kind::Blank;
  bool is_complete = true;
};

// `text` is the lines so far, without the end of the last.
Entry classify(std::string_view text);

}  // namespace tenet::repl
