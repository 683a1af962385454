// What is asked about, and how it is matched with the terms of a trace or a program.
#pragma once

#include <string>

#include "term/bindings.hpp"

namespace tenet::why {

struct Question {
  // "!" for a goal; "+", "-", "+?" or "-?" for an event; empty for anything of that name.
  std::string mark;
  Term literal;      // Detached, without annotations.
  std::string text;  // The literal, with its variables named.
};

// Throws `Error` unless `text` is a literal or a trigger.
Question parse_question(std::string_view text);

// None if the text is no term.
Term parse_subject(std::string_view text);

// Arithmetic in `written`, a part of a program, matches anything: its value is not known.
bool match(Bindings& bindings, const Term& written, const Term& detached);
// For two detached terms, whatever the annotations of the whole.
bool matches(const Term& a, const Term& b);

// As in a source file. A variable past the end of `names` is `_`.
std::string spelled(const Term& term, std::span<const std::string> names = {});

}  // namespace tenet::why
