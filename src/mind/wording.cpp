#include "mind/wording.hpp"

#include <fmt/format.h>

#include "mind/names.hpp"
#include "term/code.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/order.hpp"
#include "term/print.hpp"

namespace tenet {

namespace {

std::string_view operator_of(const Term& formula) {
  const std::string_view name = formula.name().substr(formula.name().find_first_not_of(' '));
  return name.substr(0, name.find(' '));
}

// Printing puts brackets round every operator; a formula in a sentence has only those that it
// needs.
std::string formula_in_words(const Term& formula, bool is_operand) {
  if (formula.has(functor_of(Connective::Not))) return "not " + formula_in_words(formula[0], true);
  std::string text;
  if (formula.is(Role::Relation)) {
    text =
        fmt::format("{} {} {}", in_words(formula[0]), operator_of(formula), in_words(formula[1]));
  } else if (formula.is(Role::Connective)) {
    const Term* rest = &formula;
    const auto operand = [](const Term& part) {
      return formula_in_words(part, part.is(Role::Connective) && part.arity() == 2);
    };
    for (; rest->has(formula.functor()) && text.size() < 1000; rest = &(*rest)[1])
      text += fmt::format("{} {} ", operand((*rest)[0]), operator_of(formula));
    text += rest->has(formula.functor()) ? "..." : operand(*rest);
  } else {
    return in_words(formula);
  }
  return is_operand ? "(" + text + ")" : text;
}

// The predicate that stands for a `C for D` is named by that text, and a number if there are two.
std::string delay_in_words(const Term& hidden) {
  std::string text(hidden.name());
  if (text.ends_with(')')) text.erase(text.rfind(" ("));
  for (std::uint32_t i = 0; i < hidden.arity(); ++i)
    text += (i == 0 ? " (of " : ", ") + in_words(hidden[i]);
  return hidden.arity() > 0 ? text + ")" : text;
}

}  // namespace

std::string in_words(const Term& term, bool readable) {
  if (!readable && term.is_literal() && term.is_qualified() && space_of(term).name() == "#for")
    return delay_in_words(term);
  if (!readable && (term.is(Role::Relation) || term.is(Role::Connective)))
    return formula_in_words(term, false);
  return to_text(term, {.variable_name = [](std::uint32_t /*index*/) { return "_"; },
                        .readable = readable,
                        .bare_code = true,
                        .abbreviate_after = readable ? std::size_t{1} << 20 : 200});
}

Term failure_annotations(std::string_view error, const std::string& message) {
  return annotation_set(list_of({Term::structure(names.error, {Term::atom(error)}),
                                 Term::structure(names.error_msg, {Term::string(message)})}));
}

std::array<Term, 2> annotations_for(const Span& span) {
  return {Term::structure(names.code_line,
                          {span.file ? Term::number(span.line()) : Term::atom("no_code")}),
          Term::structure(names.code_src,
                          {span.file ? Term::string(span.file->url()) : Term::atom("no_code")})};
}

bool has_error(const Term& failure, std::string_view error) {
  return std::ranges::any_of(elements(failure), [error](const Term& each) {
    return each.has(names.error) && each[0].is_atom() && each[0].name() == error;
  });
}

// What `.fail` was given says more than the id that comes with it.
Term error_of(const Term& failure) {
  Term error;
  for (const Term& each : elements(failure))
    if (each.has(names.error) && (!error || each[0] != Term::atom("internal_action")))
      error = each[0];
  return error;
}

std::string message_of(const Term& failure) {
  const Term said = find_annotation(failure, names.error_msg);
  if (said && said[0].is_string() && !said[0].text().empty()) return std::string(said[0].text());
  const Term code = find_annotation(failure, names.code);
  return code ? in_words(code[0]) + " failed" : "";
}

std::string cause_of(const Term& failure) {
  const Term error = error_of(failure);
  if (!error) return "the program made it fail";
  std::string text(message_of(failure));
  return text.insert(std::min(text.find('\n'), text.size()),
                     fmt::format(" (error({}))", in_words(error)));
}

void Explanation::reach(std::size_t index, Term part, const Bindings& bindings) {
  parts_.resize(index);
  parts_.push_back(std::move(part));
  if (parts_.size() <= furthest_.size()) return;
  furthest_.clear();
  for (const Term& each : parts_) furthest_.push_back(bindings.resolve(each));
}

std::string Explanation::text(bool is_unknown) const {
  std::string text;
  for (std::size_t i = 0; i < furthest_.size(); ++i) {
    if (i > 0) text += i + 1 < furthest_.size() ? " & " : ", but ";
    text += in_words(furthest_[i]);
  }
  return text + (is_unknown ? " is unknown" : " does not hold");
}

}  // namespace tenet
