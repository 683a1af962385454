#include <fmt/format.h>

#include "builtins/arguments.hpp"
#include "builtins/groups.hpp"
#include "builtins/regex.hpp"
#include "syntax/parse.hpp"
#include "syntax/plain_data.hpp"
#include "term/error.hpp"
#include "term/print.hpp"

namespace tenet::builtins {
namespace {

Term slice(const Call& call, const Term& whole) {
  const Term string = as_string(call, whole);
  const std::string_view text = string.text();
  const std::size_t start = offset_of(text, call.integer(2));
  const std::size_t end =
      call.size() == 4 && call[3].is_number() ? offset_of(text, call.integer(3)) : text.size();
  if (end == nowhere || start > end)
    call.error(fmt::format("the range does not lie within {} characters", count_characters(text)));
  return Term::string(text.substr(start, end - start));
}

bool give_occurrence(Call& call, std::string_view part, std::int64_t index) {
  if (!call.give(2, whole_number(index))) return false;
  const auto size = static_cast<std::int64_t>(call.size() == 4 ? count_characters(part) : 0);
  return call.size() == 3 || call.give(3, whole_number(index + size - 1));
}

bool occurs_at(Call& call, std::string_view part, std::string_view text, std::int64_t index) {
  const std::size_t offset = offset_of(text, index);
  return offset < text.size() && text.substr(offset).starts_with(part) &&
         give_occurrence(call, part, index);
}

bool next_occurrence(Call& call, std::string_view part, std::string_view text) {
  const auto from = TextPosition::from_state(call.state());
  const std::size_t offset = find_text(text, part, from.offset);
  if (offset >= text.size()) return false;
  const std::string_view skipped = text.substr(from.offset, offset - from.offset);
  const TextPosition found{offset, from.index + count_characters(skipped)};
  if (offset + part.size() < text.size()) call.retry(found.next(text).to_state());
  return give_occurrence(call, part, static_cast<std::int64_t>(found.index));
}

bool substring(Call& call) {
  const bool has_start = call.size() > 2 && call[2].is_number();
  if (has_start && is_unbound(call[0])) return call.give(0, slice(call, call[1]));
  if (has_start && is_unbound(call[1])) return call.give(1, slice(call, call[0]));

  const Term part_string = as_string(call, call[0]);
  const Term whole_string = as_string(call, call[1]);
  const std::string_view part = part_string.text();
  const std::string_view text = whole_string.text();
  if (call.size() == 2) return find_text(text, part) != nowhere;
  if (has_start) return occurs_at(call, part, text, call.integer(2));
  if (call.size() == 3 || !call[3].is_number()) return next_occurrence(call, part, text);
  const auto size = static_cast<std::int64_t>(count_characters(part));
  return occurs_at(call, part, text, call.integer(3) - size + 1);
}

bool replace(Call& call) {
  const std::string_view pattern = call.string(1);
  const Term whole = as_string(call, call[0]);
  return call.give(3, replace_all(pattern, whole.text(), call.string(2)));
}

template <Term (*convert)(std::string_view)>
bool change_case(Call& call) {
  return call.give(1, convert(as_string(call, call[0]).text()));
}

Term read_term(Call& call, std::string_view text) {
  if (Term data = read_plain_data(text)) return data;
  Problems problems;
  const std::optional<Clause> clause = parse_term(text, ".term2string", problems);
  try {
    if (clause) return call.instantiate(call.attach(clause->term));
  } catch (const StepError& error) {
    // A name such as `my-agent` parses, but only as a subtraction that has no value.
    if (error.id() == "memory_limit") throw;
  }
  return Term::atom(text);
}

Term write_term(Call& call, const Term& term) {
  if (term.is_atom() && !term.is_qualified() && reads_as_atom(term.name()))
    return Term::string(term.name());
  PrintOptions options{.readable = true};
  if (term.is_open()) {
    options.variable_name = [variables = call.variables()](std::uint32_t index) {
      for (const auto& [name, value] : variables)
        if (name != "_" && value.identical(Term::variable(index))) return name;
      return std::string_view();
    };
  }
  TextBuffer text;
  print(*text, term, options);
  const bool needs_no_quotes =
      term.is_atom() && *text != term.name() && read_term(call, term.name()).identical(term);
  return Term::string(needs_no_quotes ? term.name() : *text);
}

bool term2string(Call& call) {
  if (is_unbound(call[0])) return call.give(0, read_term(call, as_string(call, call[1]).text()));
  if (is_unbound(call[1])) return call.give(1, write_term(call, call[0]));
  if (!call[1].is_string()) call.error("the second argument must be a string or a variable");
  std::string printed;
  call.append_term(printed, call[0]);
  return call[1].text() == printed || call[1].text() == write_term(call, call[0]).text();
}

constexpr Builtin strings_table[] = {
    {.name = ".substring",
     .signature = "+Part, +Whole | ?Part, ?Whole, ?Start | ?Part, ?Whole, ?Start, ?End",
     .doc = "Finds each place where the text of `Part` occurs in the text of `Whole`: `Start` and "
            "`End` are the indices of its first and last characters. Given `Start` and only one "
            "of the texts, it cuts the other out of it, up to but not including `End`.",
     .example =
         R"(.substring("na", "banana", I); I == 2; .substring(S, "banana", 1, 3); S == "an")",
     .run = substring,
     .traits = Builtin::Backtracks},
    {.name = ".replace",
     .signature = "+Whole, +Pattern, +Replacement, -Result",
     .doc = "Replaces each match of a Java regular expression in the text of `Whole`. In "
            "`Replacement`, `$1` and `${name}` stand for groups, and a backslash quotes the next "
            "character. A lookbehind must have a fixed length; Unicode blocks and the flags `d` "
            "and `U` are refused; `(?i)` covers all letters.",
     .example = R"x(.replace("3-4", "([0-9])-([0-9])", "$2-$1", S); S == "4-3")x",
     .run = replace},
    {.name = ".lower_case",
     .signature = "+Term, -Lower",
     .doc = "The text of `Term` in small letters.",
     .example = R"(.lower_case("CAFÉ", S); S == "café")",
     .run = change_case<to_lower_case>},
    {.name = ".upper_case",
     .signature = "+Term, -Upper",
     .doc = "The text of `Term` in capitals.",
     .example = R"(.upper_case("café", S); S == "CAFÉ")",
     .run = change_case<to_upper_case>},
    {.name = ".term2string",
     .signature = "?Term, ?Text",
     .doc = "Writes `Term` as a string that reads back to an equal term or, if `Term` is unbound, "
            "reads it from `Text`. Text that is not a term becomes an atom.",
     .example = R"x(.term2string(at(1, 2), S); S == "at(1,2)"; .term2string(T, S); T == at(1, 2))x",
     .run = term2string},
};

}  // namespace

BuiltinGroup strings() { return {"Strings", strings_table}; }

}  // namespace tenet::builtins
