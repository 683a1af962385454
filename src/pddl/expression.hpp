// PDDL text as nested lists of words.
#pragma once

#include <span>

#include "syntax/diagnostic.hpp"

namespace tenet::pddl {

// Thrown for input that is wrong, unsupported or too large.
struct Refusal {
  Problem problem;
};

struct Expression {
  bool is_list() const { return word.empty(); }
  // The word that a list starts with, or nothing.
  std::string_view head() const {
    return items.empty() ? std::string_view() : std::string_view(items.front().word);
  }
  std::span<const Expression> rest() const {
    return std::span(items).subspan(items.empty() ? 0 : 1);
  }

  std::string word;  // In lower case.
  std::vector<Expression> items;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

// The one list that the file holds.
Expression read_expression(const std::shared_ptr<const SourceFile>& file);

[[noreturn]] void refuse(Span span, std::string message, std::string help = {});

}  // namespace tenet::pddl
